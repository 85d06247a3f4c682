"""lit-tools' tables: tabs, a header row, `-` for empty."""

import re
from typing import NamedTuple

from litgit.text.cleaning import clean_line

_QUOTED_BY_A_SPREADSHEET = re.compile(r'"(?:[^"]|"")*+"')


class Table(NamedTuple):
    columns: dict[str, str]  # each in lower case, with its heading as written
    rows: dict[int, dict[str, str]]  # by line: the cells that hold something


def parse_table(text: str) -> Table | None:
    """None if no row names the column `slug`. A cell under no heading gets one, so that it is not lost."""
    lines = [(at, [_cell(cell) for cell in line.split("\t")]) for at, line in enumerate(text.split("\n"), 1)]
    lines = [(at, cells) for at, cells in lines if any(cells) and not cells[0].startswith("```")]
    start = next((place for place, (_, cells) in enumerate(lines) if "slug" in map(_key, cells)), None)
    if start is None:
        return None if lines else Table({}, {})
    header = lines[start][1]
    body = [(at, cells) for at, cells in lines[start + 1 :] if cells != header and not cells[0].startswith("#")]
    columns: dict[str, str] = {}
    for place in range(max(len(cells) for _, cells in (lines[start], *body))):
        name = "".join(header[place : place + 1]).lstrip("# ")
        name = name if name and _key(name) not in columns else f"{name or 'column'}_{place + 1}"
        columns[_key(name)] = name
    rows = {at: {k: v for k, v in zip(columns, cells, strict=False) if v not in ("", "-")} for at, cells in body}
    used = {*map(_key, header), *(key for row in rows.values() for key in row)}
    return Table({key: name for key, name in columns.items() if key in used}, rows)


def dump_table(columns: dict[str, str], rows: list[dict[str, str]]) -> str:
    lines = [list(columns.values()), *([row.get(key, "-") for key in columns] for row in rows)]
    return "".join("\t".join(cells) + "\n" for cells in lines)


def _key(heading: str) -> str:
    return heading.lstrip("# ").lower()


def _cell(written: str) -> str:
    text = clean_line(written)
    return text[1:-1].replace('""', '"') if _QUOTED_BY_A_SPREADSHEET.fullmatch(text) else text
