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
    audit = Markdown(text)
    return {
        slug: [_item(cells, number) for number, cells in _rows(audit, part) if cells.get("item")]
        for slug, part in _books(audit).items()
    }


def with_items(text: str | None, slug: str, title: str, items: Sequence[Item]) -> str:
    """The audit with these as the book's rows. Other books, prose and added columns stay as they are."""
    audit = Markdown(text or _OPENING)
    if slug not in _books(audit):
        audit = Markdown(f"{audit.text.rstrip()}\n\n## {' '.join(title.replace('`', '').split())} (`{slug}`)\n")
    part = _books(audit)[slug]
    table, earlier = _table(audit, part), {cells.get("item"): cells for _, cells in _rows(audit, part)}
    columns = list(dict.fromkeys([*_COLUMNS, *(_header(audit, table) if table else ())]))
    rows = [columns, ["---"] * len(columns)]
    for item in items:
        cells = earlier.get(item.name, {}) | dict(zip(_COLUMNS, map(str, item), strict=False))
        rows.append([" ".join(cells.get(column, "").split()).replace("|", "\\|") for column in columns])
    written = [f"| {' | '.join(row)} |" for row in rows]
    start, end = (table[0] - 1, table[-1]) if table else (part.start, part.start)
    return "\n".join([*audit.lines[:start], *([] if table else [""]), *written, *audit.lines[end:]]) + "\n"


def _books(audit: Markdown) -> dict[str, Part]:
    found = ((part, _SLUG.findall(part.title)) for part in audit.parts if part.level == 2)
    return {slugs[-1]: part for part, slugs in found if slugs}


def _table(audit: Markdown, part: Part) -> list[int]:
    """The numbers of the lines of its first table of items."""
    numbers: list[int] = []
    for number in range(part.start + 1, part.end + 1):
        line = audit.prose[number - 1]
        if "|" in line and (numbers or "item" in map(str.casefold, _cells(line))):
            numbers.append(number)
        elif numbers:
            break
    return numbers


def _header(audit: Markdown, table: list[int]) -> list[str]:
    return [name.casefold() if name.casefold() in _COLUMNS else name for name in _cells(audit.lines[table[0] - 1])]


def _rows(audit: Markdown, part: Part) -> Iterator[tuple[int, dict[str, str]]]:
    table = _table(audit, part)
    for number in table[1:]:
        if audit.lines[number - 1].strip("|-: \t"):
            yield number, dict(zip(_header(audit, table), _cells(audit.lines[number - 1]), strict=False))


def _cells(line: str) -> list[str]:
    cells = _BETWEEN_CELLS.split(line.strip().removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _item(cells: dict[str, str], line: int) -> Item:
    name, kind, lines, fate, reason = (cells.get(column, "") for column in _COLUMNS)
    return Item(name, kind, lines, fate.strip("`*_ ").casefold(), reason, line)
