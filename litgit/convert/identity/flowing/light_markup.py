"""reStructuredText and AsciiDoc, restated as Markdown with front matter so that they are identified as that is."""

import re
from dataclasses import replace

from litgit.convert.document import Document
from litgit.text.headings import find_headings

_OPENING = 100_000
_HEADER_LINES = 60
_FIELDS = {"revdate": "date", "created": "date", "doctitle": "title", "doctype": "type", "copyright": "copyright"}
_FIELDS |= {name: name for name in "title date year doi arxiv keywords tags abstract description".split()}
_AUTHOR_FIELD = re.compile(r"authors?(?:_\d+)?")
_FIELD = re.compile(r":([\w -]{1,40})!?:(?:\s+(.*))?")
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{2,}\s*")
_RST_ROLE = re.compile(r"(?::[\w:-]{1,30}:)?`{1,2}([^`<>]{1,300}?)(?: ?<[^`<>]{1,300}>)?`{1,2}_{0,2}|\[#?\w{0,20}\]_")
_ASCIIDOC_MACRO = re.compile(
    r"(?:footnote|image|icon):\S{0,200}?\[[^\]]{0,500}\]|(?:https?|link|xref|mailto):\S{0,300}?\[([^\]]{0,300})\]"
    r"|<<[^,<>]{1,100},?([^<>]{0,200})>>"
)
_ASCIIDOC_OWN_LINE = re.compile(r"//|\[.*\]$|\w+::[^\s\[]*+\[.*\]$|\.[^\s.]|\+$|\|")
_ASCIIDOC_BLOCK = re.compile(r"-{4,}|\.{4,}|/{4,}|\+{4,}|\|={3,}")
_REVISION = re.compile(r"v?\d[\w.]*(?:, ?(.*?))?(?::.*)?|(\d{4}-\d\d-\d\d)")

_Header = dict[str, list[str]]


def as_markdown(document: Document) -> Document:
    """The document's opening, with its header's fields as metadata."""
    lines = document.text[:_OPENING].split("\n")
    headings = [heading for heading in find_headings(lines, document.source_format) if heading.title]
    fields: _Header = {}
    is_rst = document.source_format == "rst"
    kept = _rst_lines(lines, fields) if is_rst else _asciidoc_lines(lines, fields)
    for heading in headings:
        at = heading.line - 1
        at += bool(is_rst and _RULE.fullmatch(lines[at]))
        if kept[at]:
            kept[at] = f"{'#' * heading.level} {kept[at].strip().strip('=#').strip()}"
    if "date" not in fields and "copyright" in fields:
        fields["date"] = fields["copyright"]
    metadata = {**document.metadata, **{name: tuple(values) for name, values in fields.items()}}
    return replace(document, source_format="markdown", text="\n".join(kept), metadata=metadata)


def _field_name(written: str) -> str:
    return "authors" if _AUTHOR_FIELD.fullmatch(written.lower()) else _FIELDS.get(written.lower(), "")


def _rst_lines(lines: list[str], fields: _Header) -> list[str]:
    """Each line as prose, or empty. An indented line belongs to the field, directive or `::` above it."""
    kept = []
    owner: str | None = None
    for number, line in enumerate(lines):
        text = _RST_ROLE.sub(lambda match: match[1] or "", line[:3_000]).rstrip()
        field = _FIELD.fullmatch(text.strip())
        if line[:1].isspace() or not line:
            if owner == "meta" and field and field[1].lower() in ("keywords", "author", "description"):
                fields.setdefault(_field_name(field[1]), []).append(field[2] or "")
            elif owner in fields and text:
                _continue_field(fields[owner], text.strip(), is_list=owner == "authors")
            kept.append(text if owner is None else "")
        elif field:
            owner = _field_name(field[1]) if number < _HEADER_LINES else ""
            if owner:
                fields.setdefault(owner, []).append(field[2] or "")
            kept.append("")
        elif line.startswith("..") and not _RULE.fullmatch(line):
            owner = "meta" if line.startswith(".. meta::") else ""
            kept.append("")
        else:
            owner = "" if text.endswith("::") and not _RULE.fullmatch(line) else None
            kept.append("" if _RULE.fullmatch(line) else text.removesuffix(":") if owner == "" else text)
    return kept


def _continue_field(values: list[str], text: str, *, is_list: bool) -> None:
    if is_list:
        values.append(text.lstrip("-*| "))
    elif len(values[-1]) < 3_000:
        values[-1] = f"{values[-1]} {text}".strip()


def _asciidoc_lines(lines: list[str], fields: _Header) -> list[str]:
    """Each line as prose, or empty. The two lines under the title give its authors and its revision."""
    kept = []
    block = ""
    header: list[str] | None = None  # what has followed the title, until the first blank line
    has_title = False
    for number, line in enumerate(line[:3_000].rstrip() for line in lines):
        text = ""
        if _ASCIIDOC_BLOCK.fullmatch(line):
            block = "" if line == block else block or line
        elif block or _ASCIIDOC_OWN_LINE.match(line):
            text = "Abstract" if line == "[abstract]" and not block else ""
        elif field := _FIELD.fullmatch(line):
            if number < _HEADER_LINES and (name := _field_name(field[1])) and "{" not in (field[2] or "{"):
                fields.setdefault(name, []).append(field[2])
        elif header is not None and line:
            _read_header_line(line, len(header), fields)
            header.append(line)
        else:
            header = [] if line.startswith("= ") and not has_title else None
            has_title |= header is not None
            text = "" if _RULE.fullmatch(line) else _ASCIIDOC_MACRO.sub(lambda match: match[1] or match[2] or "", line)
        kept.append(text)
    return kept


def _read_header_line(line: str, position: int, fields: _Header) -> None:
    if revision := _REVISION.fullmatch(line):
        fields.setdefault("date", []).append(revision[1] or revision[2] or "")
    elif position == 0 and "{" not in line and all(len(name.split()) < 7 for name in line.split(";")):
        fields.setdefault("authors", []).append(line.replace("_", " "))
    elif position == 1:
        fields.setdefault("date", []).append(line)
