"""The text of `index/CANDIDATES.md`, as people and their editors leave it. An edit touches only its own lines."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from litgit.corpus.layout import QUEUE
from litgit.errors import LitgitError
from litgit.knowledge.files import unescaped
from litgit.knowledge.tables import cells_of
from litgit.text.wording import shorten

Mark = Literal["fulltext", "stub", "skip", "reject"]

COLUMNS = ("", "ref", "tier", "score", "deg", "infl", "flags", "year", "title", "venue", "OA")
LITGITS_COLUMNS = frozenset(name.lower() for name in (*COLUMNS, "mark", "src", "doi"))  # and older queues'
DETAIL = "## Detail"
WRITTEN: dict[Mark, str] = {"fulltext": "`[x]`", "stub": "`[s]`", "skip": "`[ ]`", "reject": "`[r]`"}
LINKS = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "openalex": "https://openalex.org/",
}
BY, FIND_IT = "By: ", "Links: "

_MEANINGS: dict[str, Mark] = {"": "skip", "s": "stub", "r": "reject", **dict.fromkeys("x✓✔☑✅☒", "fulltext")}
_MARK = re.compile(r"(?:[-+] )?(?:\[\s*+(\S?)\s*+\]|(\S?)$)[\s:,-]*(.*)")
_DRESSING = re.compile("[`*\\\\\u200b\ufe0f]")
_STRAY_MARK = re.compile(r"[-#*+>\s`\\]*\[\s*[xsr]\s*\\?\]", re.IGNORECASE)
_RULE = re.compile(r"[\s|:–—-]*")
_SECTION = re.compile(r"#{1,2}\s")
_BLOCK = re.compile(r"###\s+`?([^\s`]+)`?")
_HOW = "Write [x] for the full text, [s] for a stub, [r] and a reason to reject, or [ ] to skip."


class QueueError(LitgitError):
    """The queue holds what cannot be understood. To go on could lose a person's choice."""

    def __init__(self, faults: Sequence[tuple[int, str]]) -> None:
        super().__init__("\n".join(f"{QUEUE}:{line}: {message}" for line, message in sorted(faults)))


@dataclass(frozen=True)
class Row:
    line: int
    ref: str
    mark: Mark
    reason: str  # of a rejection
    cells: Mapping[str, str]  # as written, by their columns' names
    mark_column: int

    def text(self, column: str) -> str:
        cell = next((cell for name, cell in self.cells.items() if name.lower() == column), "")
        return "" if cell == "-" else unescaped(cell)


@dataclass
class Sheet:
    lines: list[str]
    rows: list[Row] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    table_end: int = 0  # how many lines come before a row that is added
    blocks: dict[str, range] = field(default_factory=dict)  # each work's part of the detail, as places in `lines`
    detail_end: int | None = None
    own_sections: list[str] = field(default_factory=list)  # what people wrote under headings of their own

    @property
    def place_of_ref(self) -> int:
        """The marks are in the column before it."""
        return [name.lower() for name in self.columns].index("ref")

    def block_of(self, ref: str) -> list[str]:
        return [self.lines[at] for at in self.blocks.get(ref, ())]

    def edited(
        self,
        marks: Mapping[int, Mark] | None = None,
        dropped: Collection[Row] = (),
        rows: Sequence[str] = (),
        blocks: Sequence[str] = (),
    ) -> str:
        """With other marks on some lines, without some works, and with the lines of further ones."""
        lines = [[line] for line in self.lines]
        for row in self.rows:
            if marks and marks.get(row.line, row.mark) != row.mark:
                lines[row.line - 1] = [_with_mark(self.lines[row.line - 1], row.mark_column, marks[row.line])]
        for row in dropped:
            for at in (row.line - 1, *self.blocks.get(row.ref, ())):
                lines[at] = []
        lines[self.table_end - 1] += rows
        if blocks:
            opening = [] if self.detail_end else ["", DETAIL]
            end = self.detail_end or len(lines)
            last = next(line for group in reversed(lines[:end]) for line in reversed(group))
            lines[end - 1] += [*opening, *([""] if opening or last else []), *blocks]
        return "\n".join(line for group in lines for line in group).rstrip("\n") + "\n"


def parse_sheet(text: str) -> Sheet:
    """Raises `QueueError`, naming every line that might hold a choice and cannot be read."""
    sheet, faults = Sheet(text.split("\n")), list[tuple[int, str]]()
    section, block = "", None
    for at, line in enumerate(sheet.lines):
        if _SECTION.match(line):
            section, block = "detail" if line.split() == DETAIL.split() else "own" if line[1] == "#" else "", None
        if (cells := cells_of(line)) and _is_table(sheet, line, cells, section):
            try:
                _read_table_line(sheet, at, cells)
            except ValueError as error:
                faults.append((at + 1, str(error)))
        elif section == "own":
            sheet.own_sections.append(line)
        elif _STRAY_MARK.match(line) and (sheet.columns or "|" in line or "\t" in line):
            faults.append((at + 1, "this mark is in no row of the table. Put it in the first cell of the work's row."))
        elif section == "detail":
            block = heading[1] if (heading := _BLOCK.match(line)) else block
            if block:
                sheet.blocks[block] = range(at if heading else sheet.blocks[block].start, at + 1)
            sheet.detail_end = at + 1
    if faults:
        raise QueueError(faults)
    return sheet


def _is_header(cells: list[str]) -> bool:
    return "ref" in (_bare(cell).lower() for cell in cells[:3])


def _is_table(sheet: Sheet, line: str, cells: list[str], section: str) -> bool:
    if _is_header(cells) and (section != "own" or "tier" in cells):
        return True
    if section == "own":  # people sort rows under headings, and also keep tables of their own there
        return bool(re.match(r"\[.?\]", _bare(cells[0]))) and len(cells) >= len(sheet.columns) > 0
    # A formatter may take the backslash off a bar in prose, where it is not needed.
    is_prose = line.startswith(("#", "- ", "* ")) and not _STRAY_MARK.match(line)
    return line.lstrip().startswith("|") or (len(cells) >= max(len(sheet.columns) - 1, 3) and not is_prose)


def _read_table_line(sheet: Sheet, at: int, cells: list[str]) -> None:
    sheet.table_end = at + 1
    if _is_header(cells):
        names = list(map(_bare, cells))
        sheet.columns = ["", *names] if names[0].lower() == "ref" else names
        sheet.columns[sheet.place_of_ref - 1] = ""
        return
    if _RULE.fullmatch(sheet.lines[at]):
        return
    sheet.columns = sheet.columns or list(COLUMNS)
    place = sheet.place_of_ref
    written, ref = (_bare("".join(cells[column : column + 1])) for column in (place - 1, place))
    found = _MARK.fullmatch(written)
    mark = _MEANINGS.get((found[1] or found[2] or "").lower()) if found else None
    if not found or mark is None or (found[3] and mark != "reject"):
        raise ValueError(f"{shorten(written, 40)!r} is no mark. {_HOW}")
    if (
        "[" in ref
        or any(_STRAY_MARK.fullmatch(cell) for cell in cells[place + 1 : place + 3])
        or (not ref and mark != "skip")
    ):
        raise ValueError("the mark belongs in the first cell, and the work's ref in the second.")
    named = {name: cell for name, cell in zip(sheet.columns, cells, strict=False) if name}
    reason = unescaped(cells[place - 1].partition("]")[2]).strip(" `*:,-") if found[3] else ""
    if any(cells[len(sheet.columns) :]):
        raise ValueError("this row has more cells than the header. Name the further column there, and it is kept.")
    sheet.rows.append(Row(at + 1, ref, mark, reason, named, place - 1))


def _bare(cell: str) -> str:
    return _DRESSING.sub("", cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).strip()


def _with_mark(line: str, column: int, mark: Mark) -> str:
    parts = re.split(r"((?<!\\)[|｜])" if "|" in line else "(\t)", line)
    at = 2 * (column + line.lstrip().startswith("|"))
    parts[at] = f" {WRITTEN[mark]} ".ljust(len(parts[at]) if len(parts[at].strip()) <= 5 else 0)
    return "".join(parts).lstrip()
