"""Which format of bibliography a file is in, from its first bytes. The name only settles what they cannot."""

import json
import re
from pathlib import Path, PurePath

from litgit.bibliography.formats import FORMATS, ZOTERO
from litgit.text.decoding import DecodingError, decode, looks_like_text

HEAD_BYTES = 1 << 16

_BY_SUFFIX = {suffix: name for name, format_ in FORMATS.items() if format_.reader for suffix in format_.suffixes}
_TABLES, _TAGGED = ("csv", "tsv"), ("ris", "medline", "wos")
_UNREAD = frozenset((".enw", ".enl", ".enlx", ".rdf", ".xls", ".xlsx", ".ods", ".numbers", ".sqlite"))
# Under any other name, such as paper.md, a file is a bibliography only if it holds nothing else.
_NEUTRAL = frozenset((".txt", ".text", ".dat", ".cgi", ""))

_START = r"^[ \t\ufeff]{0,12}"
# These formats need more than a signature: other text may come before their first entry, and a document may quote one.
_OPENINGS = {
    "bibtex": re.compile(rf"{_START}@[ \t]*[A-Za-z]{{2,30}}\s{{0,9}}[{{(]", re.MULTILINE),
    "ris": re.compile(rf"{_START}TY[ \t\xa0]{{1,3}}[-–—]", re.MULTILINE | re.IGNORECASE),
    "medline": re.compile(rf"{_START}(?:PMID ?[-–]\s?\d|PMC - PMC|OWN - [A-Z])", re.MULTILINE),
    "wos": re.compile(rf"{_START}(?:FN .{{0,80}}\n+VR \d|PT [A-Z] *\n+[A-Z][A-Z\d] \S)", re.MULTILINE),
}
_MAY_OPEN = re.compile(r"\n[ \t\ufeff]{0,12}(?:@|[Tt][Yy][ \t\xa0]|PMID|PMC -|OWN -|FN |PT )")
_RIS_WITHOUT_TYPE = re.compile(r"^(?:TI|T1)  - ", re.MULTILINE)
_TAGGED_LINE = re.compile(r"\s{0,12}[A-Za-z][A-Za-z\d]{1,3}[ \t\xa0]{0,3}[-–—]|[A-Z][A-Z\d](?: |$)| {3}")
_EXPORTER_LINE = re.compile(r"<?\d+[.>]|Link to |Record #|(?:Provider|Database|Content|Tagformat) ?:", re.IGNORECASE)
_BIBTEX_TOKEN = re.compile(r"@[ \t]*[A-Za-z]+\s*[{(]|[{}()]|^[ \t]*%.*", re.MULTILINE)
_ENDNOTE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:%0 [A-Z].*\n%\w |(?:<\?xml[^>]*>\s*)?<xml>\s*<records>\s*<record>)")
_JSON_START = re.compile(r"\s*(?:\[\s*[{\]]|\{\s*\")")
_ZOTERO_ITEMS = re.compile(r'"BetterBibTeX JSON"|"itemType"\s*:')
_CSL_MARK = re.compile(
    r'"(?:issued|container-title|citation-key|date-parts)"\s*:|"author"\s*:\s*\[\s*\{\s*"(?:family|given|literal)"'
    r'|"type"\s*:\s*"(?:article-\w+|paper-conference|book|chapter|thesis|webpage)"'
)
CSL_WRAPPER = re.compile(r'"(?:items|references)"\s*:\s*(?=\[\s*[{\]])')


def recognise_bibliography(path: Path, name: str) -> str | None:
    """A key of `FORMATS`, or `ZOTERO`, or None.

    Or `endnote`, for exports that would pass for documents, and of which `read_bibliography` says what to do instead.
    """
    try:
        # Zotero keeps old copies of its database beside it, and JabRef of a .bib.
        if suffix_of(name) == ".bak" or not path.is_file():
            return None
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return None
    return format_of(head, name) or ("endnote" if _ENDNOTE.match(head) else None)


def is_named_as_a_bibliography(name: str) -> bool:
    """Whether someone who names this file means it as one, so that `read_bibliography` should say what is wrong."""
    return suffix_of(name) in _BY_SUFFIX or suffix_of(name) in _UNREAD


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def format_of(head: bytes, name: str) -> str | None:
    if head.startswith(b"SQLite format 3\0"):
        is_zoteros = name.lower().startswith("zotero.sqlite") or b"itemAttachments" in head or b"itemTypes" in head
        return ZOTERO if is_zoteros else None
    if head.startswith((b"%PDF-", b"PK\3\4", b"{\\rtf")) or not looks_like_text(head):
        return None
    text, suffix = head_as_text(head), suffix_of(name)
    if signed := [key for key, format_ in FORMATS.items() if format_.signature and re.match(format_.signature, text)]:
        return signed[0]
    named_as, may_be_data = _BY_SUFFIX.get(suffix), is_named_as_a_bibliography(name) or suffix in _NEUTRAL
    if _JSON_START.match(text):
        return _json_format(text) if may_be_data else None
    if named_as in _TABLES and _is_table(text, 2):
        return "csv"
    if (format_name := _first_opening(text)) and not re.match(r"\s*<[!?A-Za-z]", text):
        is_meant = named_as in ("bibtex", "biblatex", *_TAGGED)
        return format_name if is_meant or _is_little_else(text, format_name, may_be_data) else None
    return "csv" if may_be_data and _is_table(text, 3) else None


def likeliest_format(text: str, name: str) -> str | None:
    """For a file that is meant as a bibliography, though its head is not plainly one: the reader that can say why."""
    named_as = _BY_SUFFIX.get(suffix_of(name))
    if _JSON_START.match(text):
        return "better-bibtex" if _is_zoteros_json(text) else "csl-json"
    if named_as in _TABLES:
        return "csv"
    if format_name := _first_opening(text) or ("ris" if _RIS_WITHOUT_TYPE.search(text) else None):
        return format_name
    # A tagged format's reader has nothing to say of a text without its tags.
    return None if named_as in _TAGGED else named_as


def head_as_text(head: bytes) -> str:
    """Good enough to see tags in, even if the head ends inside a character or the encoding is unknown."""
    for end in (len(head), len(head) - 1, len(head) - 2):
        try:
            return decode(head[:end]).text
        except DecodingError:
            continue
    return head.decode("latin-1").replace("\r", "")


def _first_opening(text: str) -> str | None:
    # A pattern that starts with ^ is tried at every character, and every document that is imported comes by here.
    hint = _MAY_OPEN.search(f"\n{text}")
    found = (
        ((format_name, opening.search(text, hint.start())) for format_name, opening in _OPENINGS.items())
        if hint
        else ()
    )
    starts = [(match.start(), format_name) for format_name, match in found if match]
    if not starts:
        return "ris" if "\nER  -" in text and _RIS_WITHOUT_TYPE.search(text) else None
    return min(starts)[1]


def _is_little_else(text: str, format_name: str, allows_some: bool) -> bool:
    """Whether the text is a bibliography, rather than prose that quotes an entry."""
    prose = _outside_bibtex(text) if format_name == "bibtex" else _outside_tags(text)
    if not prose:
        return True
    is_several = len(_OPENINGS[format_name].findall(text)) > 1 or len(text) > HEAD_BYTES // 4
    return allows_some and is_several and len(prose) < max(100, len(text) // 10) and "```" not in prose


def _outside_bibtex(text: str) -> str:
    outside, depth, end, brackets = [], 0, 0, "{}"
    for token in _BIBTEX_TOKEN.finditer(text):
        written = token[0]
        if written[0] == "@" and (not depth or text[token.start() - 1] == "\n"):
            outside.append("" if depth else text[end : token.start()])
            depth, brackets = 1, "{}" if written[-1] == "{" else "()"
        elif depth:
            # In an entry, a line that starts with a percent sign is text, and its brackets count.
            depth = max(0, depth + written.count(brackets[0]) - written.count(brackets[1]))
            end = token.end()
        elif written.lstrip().startswith("%"):
            outside.append(text[end : token.start()])
            end = token.end()
    return "".join("".join([*outside, "" if depth else text[end:]]).replace(",", "").split())


def _outside_tags(text: str) -> str:
    """The lines that neither have a tag nor go on from one that has."""
    outside, is_inside = [], False
    for line in text.replace("\ufeff", "").split("\n"):
        if _TAGGED_LINE.match(line):
            is_inside = not line.lstrip().startswith(("ER", "EF"))
        elif not line.strip():
            is_inside = False
        elif not is_inside and not _EXPORTER_LINE.match(line):
            outside.append(line[:200])
    return "".join(outside)


def _is_zoteros_json(text: str) -> bool:
    return text.lstrip().startswith("{") and _ZOTERO_ITEMS.search(text) is not None


def _json_format(text: str) -> str | None:
    if _is_zoteros_json(text):
        return "better-bibtex"
    if text.lstrip().startswith("{") and not CSL_WRAPPER.search(text):
        # One item. Other JSON may hold an item deep inside, so only its own fields count.
        try:
            item = json.JSONDecoder().raw_decode(text.lstrip())[0]
            text = json.dumps(
                {key: item[key] for key in ("type", "author", "issued", "container-title") if key in item}
            )
        except (ValueError, RecursionError):
            return None
        return "csl-json" if "title" in item and _CSL_MARK.search(text) else None
    return "csl-json" if _CSL_MARK.search(text) else None


def _is_table(text: str, least_known: int) -> bool:
    if not re.search("tit[lruoe]|títu", text[:8192], re.IGNORECASE):
        return False
    from litgit.bibliography.tables.header import find_header

    header = find_header(text)
    return header is not None and header.known >= least_known
