"""`coverage-audit.md`: what each book names, and whether the reference keeps it. A person may edit it.

A book's items are the rows of a table under a heading that has its slug in backticks. All other text is the writer's.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from litgit.libraries.markdown import Markdown, Part

KEPT, DROPPED = "kept", "dropped"
_COLUMNS = ("item", "kind", "lines", "fate", "reason")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_SLUG = re.compile(r"`([\w-]+)`")
_HARD_SPACE_IN_HEADING = re.compile("^(#+)\xa0", re.MULTILINE)
_FATE_AND_REASON = re.compile(rf"[\W_]*({KEPT}|{DROPPED})(?![^\W_])[\s`*_.:,;—–-]*(.*)", re.IGNORECASE)
_OPENING = """# Coverage audit

For each book: what it names (a framework, principle, technique or anti-pattern), on which lines, and its fate in the
reference: `kept`, or `dropped` with the reason.
"""


class Item(NamedTuple):
    name: str
    kind: str = "framework"
    lines: str = ""  # in the book, as in `120-140`
    fate: str = ""  # empty until it is accounted for
    reason: str = ""
    line: int = 0  # in the audit


def parse_coverage(text: str) -> dict[str, list[Item]]:
    """By slug."""
    audit = _audit(text)
    return {
        slug: [_item(cells, number) for number, cells in _rows(audit, _tables(audit, parts)) if cells.get("item")]
        for slug, parts in _books(audit).items()
    }


def with_items(text: str | None, slug: str, title: str, items: Sequence[Item]) -> str:
    """The audit with these as the book's rows, in one table. Other books, prose and added columns stay as they are."""
    audit = _audit(text or _OPENING)
    if slug not in _books(audit):
        audit = Markdown(f"{audit.text.rstrip()}\n\n## {' '.join(title.replace('`', '').split())} (`{slug}`)\n")
    parts = _books(audit)[slug]
    tables = _tables(audit, parts)
    earlier = {cells.get("item"): cells for _, cells in _rows(audit, tables)}
    columns = list(
        dict.fromkeys([*_COLUMNS, *(name for table in tables for name in _header(audit.lines[table[0] - 1]))])
    )
    rows = [columns, ["---"] * len(columns)]
    for item in items:
        cells = earlier.get(item.name, {}) | dict(zip(_COLUMNS, map(str, item), strict=False))
        rows.append([" ".join(cells.get(column, "").split()).replace("|", "\\|") for column in columns])
    written = [f"| {' | '.join(row)} |" for row in rows]
    start = tables[0][0] - 1 if tables else parts[0].start
    replaced = {number for table in tables for number in table}
    rest = [line for number, line in enumerate(audit.lines[start:], start + 1) if number not in replaced]
    # Markdown would take a line straight after the table for one of its rows.
    gap = [""] if rest and rest[0].strip() else []
    return "\n".join([*audit.lines[:start], *([] if tables else [""]), *written, *gap, *rest]) + "\n"


def _audit(text: str) -> Markdown:
    return Markdown(_HARD_SPACE_IN_HEADING.sub(r"\1 ", text))


def _books(audit: Markdown) -> dict[str, list[Part]]:
    books: dict[str, list[Part]] = {}
    for part in audit.parts:
        if part.level == 2 and (slugs := _SLUG.findall(part.title)):
            books.setdefault(slugs[-1], []).append(part)
    return books


def _tables(audit: Markdown, parts: list[Part]) -> list[list[int]]:
    """The numbers of the lines of each table of items. Rows that a blank line has cut off still belong to theirs."""
    tables: list[list[int]] = []
    for part in parts:
        is_open = False
        for number in range(part.start + 1, part.end + 1):
            line = audit.prose[number - 1]
            is_header = number < part.end and _is_rule(audit.prose[number])
            if "|" in line and "item" in _header(line) and (is_header or not is_open):
                tables.append([number])
                is_open = True
            elif (
                "|" in line and is_open and not is_header and (line.lstrip()[0] == "|" or tables[-1][-1] == number - 1)
            ):
                tables[-1].append(number)
            elif line.strip():
                is_open = False
    return tables


def _is_rule(line: str) -> bool:
    return "|" in line and "--" in line and not line.strip("|-: \t\xa0")


def _header(line: str) -> list[str]:
    return [plain if (plain := name.strip("*_`").casefold()) in _COLUMNS else name for name in _cells(line)]


def _rows(audit: Markdown, tables: list[list[int]]) -> Iterator[tuple[int, dict[str, str]]]:
    for first, *numbers in tables:
        header = _header(audit.lines[first - 1])
        for number in numbers:
            if audit.lines[number - 1].strip("|-: \t\xa0"):
                yield number, dict(zip(header, _cells(audit.lines[number - 1]), strict=False))


def _cells(line: str) -> list[str]:
    cells = _BETWEEN_CELLS.split(line.strip().removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _item(cells: dict[str, str], line: int) -> Item:
    name, kind, lines, fate, reason = (cells.get(column, "") for column in _COLUMNS)
    if found := _FATE_AND_REASON.fullmatch(fate):  # as in `Dropped: too minor`
        fate, reason = found[1], reason or found[2]
    return Item(name, kind, lines, fate.strip("`*_ ").casefold(), reason, line)
