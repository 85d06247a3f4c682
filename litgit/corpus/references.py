"""Where people's own writing names a source: in findings, the index, cards, routes and notes.

A name counts only as a whole token, and never in a quotation. One that could be an ordinary word counts only where
nothing but a source can be meant.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from litgit.corpus.catalog import Catalog, follow_moves, living
from litgit.corpus.layout import (
    EXPANSION_OUTPUTS,
    LOCAL_TEXTS,
    ORIGINALS,
    SOURCES,
    TOPIC_TERMS,
    TRAPS,
    record_path,
    source_of,
    text_path,
)
from litgit.corpus.snapshot import Snapshot
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError, decode
from litgit.text.folding import fold
from litgit.text.markers import GENERATED_BLOCK

# `location` is `id:L12`; `folder` and `file` are paths into `sources/` and into `pdfs/` or `local/`; `citation` is
# `@key` or `\cite{key}`; `lines` is a bare `L12`, beside the source's text or in a table's row about it.
Kind = Literal["name", "location", "folder", "file", "citation", "lines"]
_Role = Literal["prose", "data", "listing", "quote", "bullet"]

_WRITING = (".md", ".markdown", ".txt", ".tsv", ".csv", ".jsonl", ".json", ".yaml", ".yml", ".org", ".tex", ".qmd")
# Chinese and Japanese put no space around a name, so their characters do not continue one.
_LETTER = r"[^\W\u2e80-\U0010ffff]"
_TOKEN = re.compile(rf"{_LETTER}+|\w")
_GOES_ON = re.compile(rf"{_LETTER}|\\_|[-.:+]{_LETTER}")
_CAME_BEFORE = re.compile(rf"(?:{_LETTER}[-.+@]|[/\\])\Z")
_NO_WORD = re.compile(r"(?=.*[^\W\d_]).*(?:[_:]|\d{4})")
_AUTHOR_AND_YEAR = re.compile(r"([^\W\d]{2,})-?\d\d")
_RANGE = re.compile(r"L(\d{1,9})(?:[-–]L?(\d{1,9}))?\b")
_RANGES = rf"{_RANGE.pattern}(?:[,;] ?{_RANGE.pattern})*"
_LOCATION = re.compile(rf":{_RANGES}")
_ANCHOR = re.compile(rf"/text\.md[#:]{_RANGES}")
# The L2 norm and the L1-cache are no lines.
_BARE_RANGE = re.compile(rf"(?<![\w:#/.-])(?!L[0-3][ -](?!L\d)[^\W\d])(?:{_RANGE.pattern})")
_INTO_SOURCES = re.compile(rf"(?<![\w-]){SOURCES}/\Z")
_INTO_FILES = re.compile(rf"(?<![\w-])(?:{ORIGINALS}|{LOCAL_TEXTS})/\Z")
_EXTENSION = re.compile(r"\.\w{2,4}\b")
_CITING = re.compile(r"(?:(?<![\w/])@|\\[a-zA-Z]*cite[a-zA-Z]*\*?(?:\[[^\]]*\]){0,2}\{(?:[^{}]*, ?)?)\Z")
_ADDRESS = re.compile(r"://[^\s)\]>]*\Z")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+[*`\[]*")
_LABEL_ENDS = re.compile(r"[*`\]]*(?::|,| [-–—(]|\.?\s*$)")
_CELL = re.compile(r"(?:\\.|[^|\\])+|(?<=\|)(?=\|)")
_CELLS_BETWEEN = {
    mark: re.compile(rf'(?:^|(?<={mark}))(?:"(?:[^"]|"")*+"(?![^{mark}\r])|[^{mark}]*)') for mark in "\t;,"
}
_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»')
_QUOTE_LABEL = re.compile(r"quot|excerpt", re.IGNORECASE)
_SOURCE_LABEL = re.compile(
    r"(?:(?:source|doc|bib|cite|citation)[ _-]?)?(?:id|key)s?|(?:source|ref|reference|slug|work|paper|seed)s?"
    r"|parent(?:_doc)?|related|see[ _-]also|cites",
    re.IGNORECASE,
)
_FRONT_KEY = re.compile(r"([\w -]+):")
_LOOKS_BACK = 400


class Lines(NamedTuple):
    """`L12-L14`, and where that is written in the file's text."""

    first: int
    last: int
    start: int
    end: int


class Reference(NamedTuple):
    path: str
    line: int
    source: str  # the id that the work has now
    name: str  # as written; empty for bare lines
    kind: Kind
    start: int  # of the name, in the text that `exact_text` gives
    lines: tuple[Lines, ...] = ()
    is_generated: bool = False  # it stands in what litgit writes, and will write again

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"


class _Stretch(NamedTuple):
    """A line, or a cell of one. `listing` holds sources; `quote` is a source's own words."""

    line: int
    start: int
    text: str
    role: _Role


def find_references(snapshot: Snapshot, catalog: Catalog, ids: Collection[str]) -> list[Reference]:
    """Every reference to these sources, by any of their names, in order of path and place."""
    names = _Names(catalog)
    wanted = {token[0] for name, owner in names.owners.items() if owner in ids and (token := _TOKEN.search(name))}
    paths = [path for path in snapshot.paths() if _is_writing(path) and snapshot.stamp(path)]
    found: list[Reference] = []
    for path, content in zip(paths, snapshot.read_each(paths), strict=True):
        if isinstance(content, OSError):
            raise LitgitError(f"{path} may refer to a source, but cannot be read: {describe_os_error(content)}")
        text = exact_text(content)[0]
        if source_of(path) in ids or not wanted.isdisjoint(_TOKEN.findall(text)):
            blocks = [block.span() for block in GENERATED_BLOCK.finditer(text)] if path.startswith("findings/") else []
            blocks += [(-1, len(text))] if path in EXPANSION_OUTPUTS else []
            found += (
                reference._replace(is_generated=any(start < reference.start < end for start, end in blocks))
                for reference in _references(path, text, names)
                if reference.source in ids
            )
    return found


def _is_writing(path: str) -> bool:
    """Whether the file is one in which people refer to sources."""
    if source := source_of(path):
        return path.endswith(_WRITING) and path not in (text_path(source), record_path(source))
    return "/" in path and path.endswith(_WRITING) and path != TOPIC_TERMS


def exact_text(content: bytes) -> tuple[str, str]:
    """The text and its encoding, such that encoding it with `surrogateescape` gives the same bytes again."""
    try:
        encoding = decode(content).encoding
        if (text := content.decode(encoding)).encode(encoding) == content:
            return text, encoding
    except (DecodingError, UnicodeError, LookupError):
        pass
    return content.decode(errors="surrogateescape"), "utf-8"


class _Names:
    """All sources' names, since only the longest one that fits is meant."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, alive = catalog, living(catalog)
        self.owners = {name: follow_moves(catalog, name)[-1] for name in catalog}
        self.owners |= {name: entry.id for entry in alive for name in (*(entry.aliases or ()), entry.bib_key) if name}
        self.owners |= {entry.id: entry.id for entry in alive}
        self._by_token: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for name in sorted(self.owners, key=len, reverse=True):
            if token := _TOKEN.search(name):
                self._by_token[token[0]].append((token.start(), name))

    def is_no_word(self, name: str) -> bool:
        """`holm_tides`, `Holm1998`, or Holm's `holm98`; but not `tides` or `covid19`."""
        if _NO_WORD.match(name):
            return True
        entry, start = self._catalog.get(self.owners[name]), _AUTHOR_AND_YEAR.match(name)
        return bool(start and entry and any(fold(start[1]) in fold(author) for author in entry.authors or ()))

    def within(self, text: str) -> Iterator[tuple[int, str]]:
        done = 0
        for token in _TOKEN.finditer(text):
            for offset, name in self._by_token.get(token[0], ()):
                start = token.start() - offset
                if start >= done and text.startswith(name, start) and _ends_here(text, start, start + len(name)):
                    done = start + len(name)
                    yield start, name
                    break


def _ends_here(text: str, start: int, end: int) -> bool:
    if not _GOES_ON.match(text, end) or _LOCATION.match(text, end):
        return True
    return bool(_EXTENSION.match(text, end) and _INTO_FILES.search(text, max(0, start - 16), start))


def _references(path: str, text: str, names: _Names) -> Iterator[Reference]:
    row_owner: tuple[int, str | None] = (0, None)
    for stretch in _stretches(path, text):
        quotes = [q.span() for q in _QUOTED.finditer(stretch.text)] if stretch.role in ("prose", "bullet") else []
        spoken_for: set[int] = set()
        for start, name in names.within(stretch.text):
            end = start + len(name)
            cited = _LOCATION.match(stretch.text, end) or _ANCHOR.match(stretch.text, end)
            lines = tuple(_lines(m, stretch) for m in _RANGE.finditer(stretch.text, *cited.span())) if cited else ()
            spoken_for.update(span.start for span in lines)
            kind = _kind(path, stretch, start, end)
            if kind == "name" and _is_quoted(stretch, start, end, quotes):
                continue
            if kind and (kind != "name" or names.is_no_word(name) or _stands_apart(path, stretch, start, end)):
                yield Reference(path, stretch.line, names.owners[name], name, kind, stretch.start + start, lines)
                row_owner = (stretch.line, names.owners[name]) if stretch.role == "listing" else row_owner
        owner = row_owner[1] if row_owner[0] == stretch.line else source_of(path)
        for found in _BARE_RANGE.finditer(stretch.text) if owner and stretch.role != "quote" else ():
            span = _lines(found, stretch)
            if owner and span.start not in spoken_for and not any(a < found.start() < b for a, b in quotes):
                yield Reference(path, stretch.line, owner, "", "lines", span.start, (span,))


def _lines(found: re.Match[str], stretch: _Stretch) -> Lines:
    return Lines(int(found[1]), int(found[2] or found[1]), stretch.start + found.start(), stretch.start + found.end())


def _kind(path: str, stretch: _Stretch, start: int, end: int) -> Kind | None:
    text, before = stretch.text, stretch.text[max(0, start - _LOOKS_BACK) : start]
    if _ADDRESS.search(before):
        return None
    if _INTO_SOURCES.search(before) or (source_of(path) and before.endswith("../") and text.startswith("/", end)):
        return "folder"
    if _INTO_FILES.search(before) and _EXTENSION.match(text, end):
        return "file"
    if _CAME_BEFORE.search(before):
        return None
    return "location" if _LOCATION.match(text, end) else "citation" if _CITING.search(before) else "name"


def _is_quoted(stretch: _Stretch, start: int, end: int, quotes: list[tuple[int, int]]) -> bool:
    """Quotation marks around a name alone make no quotation."""
    return stretch.role == "quote" or any(a + 1 < start < b or a < end < b - 1 for a, b in quotes)


def _stands_apart(path: str, stretch: _Stretch, start: int, end: int) -> bool:
    """Whether a name that could be a word stands where only a source can be meant."""
    text = stretch.text
    if stretch.role == "listing":
        return _is_an_item(text[:start], text[end:])
    if (text.endswith("`", 0, start) and text.startswith("`", end)) or text.endswith("[[", 0, start):
        return True
    if stretch.role != "bullet" or not _BULLET.fullmatch(text, 0, start):
        return False
    return path == TRAPS or (path.startswith("findings/") and bool(_LABEL_ENDS.match(text, end)))


def _is_an_item(before: str, after: str) -> bool:
    wrapping = " \t\r\"'`*[]"
    return before.rstrip(wrapping)[-1:] in ",;:-" and after.lstrip(wrapping)[:1] in ",;(#"


def split_lines(text: str) -> list[str]:
    """As `decode` counts them: a CR alone ends a line only in a file that is written that way."""
    return text.split("\r" if text.count("\r") > 2 * text.count("\n") and "\r\n" not in text else "\n")


def _stretches(path: str, text: str) -> Iterator[_Stretch]:
    lines = split_lines(text)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    if path.endswith((".md", ".markdown", ".qmd")):
        return _markdown(lines, starts)
    if path.endswith((".tsv", ".csv")):
        return _table(lines, starts, "\t" if "\t" in text else max(",;", key=lines[0].count))
    return (_Stretch(at + 1, starts[at], line, "data") for at, line in enumerate(lines))


def _markdown(lines: list[str], starts: list[int]) -> Iterator[_Stretch]:
    front, key = _front_matter_length(lines), ""
    header: list[str] = []
    for at, line in enumerate(lines):
        cells = list(_CELL.finditer(line, len(line) - len(line.lstrip("\ufeff \t")))) if "|" in line else []
        if at < front:
            key = found[1] if (found := _FRONT_KEY.match(line)) else key
            if not _QUOTE_LABEL.search(key):
                yield _Stretch(at + 1, starts[at], line, "listing" if _SOURCE_LABEL.fullmatch(key) else "data")
        elif cells and not header and _RULE.fullmatch("".join(lines[at + 1 : at + 2])):
            header = _labels(cells)
            yield from _row(at + 1, starts[at], cells, [])
        elif cells and (header or line.lstrip().startswith("|")):
            yield from _row(at + 1, starts[at], cells, header)
        else:
            header = []
            role: _Role = "quote" if line.lstrip().startswith(">") else "bullet" if _BULLET.match(line) else "prose"
            yield _Stretch(at + 1, starts[at], line, role)


def _table(lines: list[str], starts: list[int], separator: str) -> Iterator[_Stretch]:
    """A title may stand above the header, which is the first row to name a column of sources or of quotes."""
    header: list[str] = []
    for at, line in enumerate(lines):
        cells = list(_CELLS_BETWEEN[separator].finditer(line))
        yield from _row(at + 1, starts[at], cells, header)
        if not header and any(_SOURCE_LABEL.fullmatch(name) or name.lower() == "quote" for name in _labels(cells)):
            header = _labels(cells)


def _front_matter_length(lines: list[str]) -> int:
    if lines[0].strip("\ufeff \r") != "---":
        return 0
    return next((at + 1 for at, line in enumerate(lines) if at and line.rstrip() in ("---", "...")), 0)


def _labels(cells: list[re.Match[str]]) -> list[str]:
    return [cell[0].strip(' \r*`"\ufeff') for cell in cells]


def _row(number: int, start: int, cells: list[re.Match[str]], header: list[str]) -> Iterator[_Stretch]:
    for at, cell in enumerate(cells):
        label, content = "".join(header[at : at + 1]), cell[0].strip()
        if _SOURCE_LABEL.fullmatch(label):
            yield _Stretch(number, start + cell.start(), cell[0], "listing")
        elif not _QUOTE_LABEL.search(label) and not (_QUOTED.fullmatch(content) and " " in content):
            yield _Stretch(number, start + cell.start(), cell[0], "prose")
