"""People's Markdown as headings, lists and paragraphs of plain text. Its links, images and HTML stay mere words."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from litgit.claims.hits import unescape
from litgit.corpus.references import split_lines
from litgit.report.plain import publishable

# One that starts in the middle of a line, and has no end of its own, takes only the rest of that line.
_COMMENT = re.compile(r"(?ms)^ {0,3}<!--.*?(?:-->|\Z)|(?<!\\)<!--(?:(?:(?!<!--).)*?-->|[^\n]*)")
_OWN_MARKER = re.compile(r"(<!-- /?litgit)\b.*-->")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_BULLET = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s+(.*)")
_RULE = re.compile(r"[\s|:=-]*")
_INLINE = re.compile(r"(?<!\\)`([^`]+)`|(?<!\\)\*\*([^*]+)\*\*")
_BETWEEN_CELLS = re.compile(r"\s*(?<!\\)\|\s*")


@dataclass
class Block:
    kind: Literal["heading", "paragraph", "list"]
    items: list[str]  # one, unless it is a list
    lines: list[list[int]]  # of each item


@dataclass
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)


def uncommented(markdown: str, *, keep_markers: bool = False) -> str:
    """With every line still in place. The markers are those around what litgit generates."""

    def remains(comment: re.Match[str]) -> str:
        marker = _OWN_MARKER.fullmatch(comment[0]) if keep_markers else None
        return f"{marker[1]} -->" if marker else "\n" * comment[0].count("\n")

    return _COMMENT.sub(remains, markdown)


def sections_of(markdown: str, left_out: Collection[int] = ()) -> list[Section]:
    """Divided at `##`. Comments and the numbered lines are left out. The first section has no title."""
    sections, is_open = [Section("")], False
    for number, line in enumerate(split_lines(uncommented(markdown)), 1):
        blocks, line = sections[-1].blocks, line.rstrip()
        if number in left_out or _RULE.fullmatch(line):
            is_open = False
        elif heading := _HEADING.match(line):
            if len(heading[1]) == 2:
                sections.append(Section(publishable(unescape(heading[2]))))
            else:
                blocks.append(Block("heading", [heading[2]], [[number]]))
            is_open = False
        elif (bullet := _BULLET.match(line)) or line.lstrip().startswith("|"):
            if not blocks or blocks[-1].kind != "list":
                blocks.append(Block("list", [], []))
            blocks[-1].items.append(bullet[1] if bullet else " · ".join(filter(None, _BETWEEN_CELLS.split(line))))
            blocks[-1].lines.append([number])
            is_open = True
        elif is_open:
            blocks[-1].items[-1] += f" {line.lstrip('> ')}"
            blocks[-1].lines[-1].append(number)
        else:
            blocks.append(Block("paragraph", [line.lstrip("> ")], [[number]]))
            is_open = True
    return sections


def inline_parts(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch after its kind: `plain`, `code` or `strong`."""
    for at, part in enumerate(_INLINE.split(publishable(text))):
        if part:
            kind = ("plain", "code", "strong")[at % 3]
            yield kind, part if kind == "code" else unescape(part)
