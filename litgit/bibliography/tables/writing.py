"""Entries to CSV that a spreadsheet shows as text."""

from collections.abc import Iterable
from typing import Any

from litgit.bibliography.entry import BibEntry, Written, other_fields
from litgit.bibliography.name_lists import ET_AL
from litgit.bibliography.overflow import as_text, exported_fields, overflow_of
from litgit.bibliography.tables.cells import guarded
from litgit.bibliography.tables.columns import column_name
from litgit.bibliography.tables.reading import Table

_COLUMNS = (
    "ID title authors year entry_type doc_type journal booktitle volume number pages doi url publisher address "
    "editors translators series edition genre journal_short date date_text isbn issn pmid pmcid arxiv accessed "
    "language keywords note abstract"
).split()
_OVERFLOW = "litgit"
_TAKEN = frozenset(map(column_name, [*_COLUMNS, _OVERFLOW]))
_MOST_IN_A_CELL = 32_767  # in Excel


def write_csv(entries: Iterable[BibEntry]) -> Written:
    records = [(entry.key, exported_fields(entry.fields, "csv")) for entry in entries]
    others = sorted({name for _, f in records for name in other_fields(f, "csv") if column_name(name) not in _TAKEN})
    header = [guarded(heading) for heading in (*_COLUMNS, *others)]
    table, rows, warnings = Table(header), [], []
    for key, fields in records:
        cells = [guarded(cell) for cell in _cells(key, fields, others)]
        rows.append([*cells, overflow_of(key, fields, table.entry(cells))])
        if max(map(len, rows[-1])) > _MOST_IN_A_CELL:
            warnings.append(f"{key} has a cell of more than {_MOST_IN_A_CELL:,} characters, which Excel cannot hold")
    width = len(header) + any(row[-1] for row in rows)
    # The mark makes Excel read UTF-8. The quotes keep a cell whole where it expects semicolons.
    lines = (",".join(map(_quoted, row[:width])) + "\n" for row in [[*header, _OVERFLOW], *rows])
    return Written("\ufeff" + "".join(lines), warnings)


def _cells(key: str | None, fields: dict[str, Any], others: list[str]) -> list[str]:
    shown = fields | {"ID": key, "authors": fields.get("authors", []) + [ET_AL] * fields.get("more_authors", False)}
    if len(keywords := fields.get("keywords", [])) == 1 and "," in keywords[0]:
        shown["keywords"] = f"{keywords[0]};"
    other = other_fields(fields, "csv")
    return [as_text(shown.get(name)) for name in _COLUMNS] + [as_text(other.get(name)) for name in others]


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell else ""
