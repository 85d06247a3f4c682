"""Checks of TSV and JSON Lines files: each row against its schema, or for its shape alone if the file has none."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from litgit.checks.files.absolute_paths import paths_in_row
from litgit.checks.problem import Problem
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.layout import ACCEPTED, SEEDS
from litgit.corpus.schema import required_fields, schema_of, violations
from litgit.text.wording import counted, shorten

# The first of these that a row fills names its source.
SEED_COLUMNS = ("id", "slug", "bibkey")

_Row = tuple[int, list[str]]


def check_json_lines(path: str, text: str, nesting: int) -> Iterator[Problem]:
    schema = schema_of(path)
    for line, value in json_lines(text, nesting):
        if isinstance(value, JsonError) and value.kind == "repeat":
            yield Problem(path, line, "duplicate-field", f"{value}, and one would be lost. Keep only one.")
        elif isinstance(value, JsonError):
            why = str(value).replace("the file ends", "it ends")
            yield Problem(path, line, "schema-syntax", f"this line is not valid JSON: {why}. Put one value on a line.")
        elif schema and not isinstance(value, dict):
            yield Problem(path, line, "schema-invalid", "this line holds no JSON object. Make it one, in braces.")
        else:
            faults = violations(schema, value) if schema else ()
            yield from (Problem(path, line, "schema-invalid", fault.message) for fault in faults)
            yield from paths_in_row(path, line, value)


def json_lines(text: str, nesting: int) -> Iterator[tuple[int, Any]]:
    """Each line that is not blank, with its value or its `JsonError`."""
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield number, parse_json(line.encode(), nesting)
        except JsonError as error:
            yield number, error


def check_table(path: str, text: str) -> Iterator[Problem]:
    schema, rows = schema_of(path), _rows(path, text)
    if not rows:
        return
    (header_line, header), columns = rows[0], _columns(rows)
    for name in sorted(name for name, times in Counter(columns).items() if name and times > 1):
        message = f"two columns are called {shorten(name, 60)!r}, and one would be lost. Rename one."
        yield Problem(path, header_line, "duplicate-field", message)
    if schema and len(header) == 1 and any(mark in header[0] for mark in ",;| "):
        yield Problem(path, header_line, "schema-row", "the first row has no tab. Name the columns, with tabs between.")
        return
    if missing := _missing_columns(path, columns):
        message = f"the first row names no column {' or '.join(missing)}. Name the columns there, without quotes."
        yield Problem(path, header_line, "schema-invalid", message)
        return
    for line, cells in rows[1:]:
        counts = f"this row has {counted(len(cells), 'cell')}, and the header {len(header)}"
        if any(cells[len(header) :]):
            yield Problem(path, line, "schema-row", f"{counts}. Take out the extra tab, or name the further column.")
            continue
        # An editor that trims lines drops the empty cells at their ends, which this table is meant to have.
        if any(header[len(cells) :]) and path != ACCEPTED:
            yield Problem(path, line, "schema-short-row", f"{counts}, so some may have shifted. Write - in empty ones.")
        faults = violations(schema, _named(columns, cells)) if schema else ()
        yield from (Problem(path, line, "schema-invalid", fault.message) for fault in faults)


def table_rows(path: str, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line, and the cells that hold something, by their columns' names in lower case."""
    rows = _rows(path, text)
    columns = _columns(rows)
    return ((line, _named(columns, cells)) for line, cells in rows[1:])


def _missing_columns(path: str, columns: list[str]) -> list[str]:
    if path == SEEDS:
        return list(SEED_COLUMNS) if set(columns).isdisjoint(SEED_COLUMNS) else []
    schema = schema_of(path)
    return [name for name in required_fields(schema) if name not in columns] if schema else []


def _columns(rows: list[_Row]) -> list[str]:
    return [name.lower() for name in rows[0][1]] if rows else []


def _named(columns: list[str], cells: list[str]) -> dict[str, str]:
    return {name: cell for name, cell in zip(columns, cells, strict=False) if cell not in ("", "-")}


def _rows(path: str, text: str) -> list[_Row]:
    """From the header on. A table that litgit does not read may also have quoted cells, comments and a title."""
    rows = [(number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1)]
    is_free = schema_of(path) is None
    if is_free and '"' in text:
        rows = _with_quoted_cells(text) or rows
    rows = [(number, cells) for number, written in rows if any(cells := [cell.strip() for cell in written])]
    if not is_free:
        return rows
    rows = [(number, cells) for number, cells in rows if len(cells) > 1 or not cells[0].startswith("#")]
    return rows[next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0) :]


def _with_quoted_cells(text: str) -> list[_Row] | None:
    """As a spreadsheet writes them. None if the quotation marks are only part of the text."""
    import csv

    reader, rows, line = csv.reader((f"{line}\n" for line in text.split("\n")), delimiter="\t", strict=True), [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        return None
    return rows
