"""The expansion's TSV files: tabs, a header row, no quoting, `-` for empty. Columns that people add are kept."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.text.cleaning import clean_line
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import shorten

# The cells that hold something, by their columns' names in lower case.
Row = dict[str, str]
_QUOTED_BY_A_SPREADSHEET = re.compile(r'"[^"]*+(?:""[^"]*+)++"')
_WHOLE_NUMBER = re.compile(r"(-?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:[,.'’\s][0-9]{3}){1,5}))(?:[.,]00?)?")


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, str] = field(default_factory=dict)  # each key of the rows, with its heading as written
    rows: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of each row


def read_text(corpus: Corpus, path: str) -> str:
    """One of the expansion's files, however it was saved. Empty if it is not there."""
    if not os.path.lexists(corpus.root / path):
        return ""
    if os.path.islink(corpus.root / path):
        raise LitgitError(f"{path} is a link, and litgit reads and writes only inside the corpus. Replace the link.")
    try:
        text = decode(WorkTree(corpus).read(path)).text
    except DecodingError as error:
        raise LitgitError(f"{path} {error}") from None
    if marker := CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise LitgitError(f"{path}:{line} holds git's conflict markers. Keep the rows that you want, and delete them.")
    return text


def read_table(corpus: Corpus, path: str) -> Table:
    return parse_table(path, read_text(corpus, path))


def parse_table(path: str, text: str) -> Table:
    """Refuses what could not be written back without loss. `path` is how errors name the file."""
    written = [(at, list(map(_as_meant, line.split("\t")))) for at, line in enumerate(text.split("\n"), 1)]
    written = [(line, cells) for line, cells in written if any(cells)]
    if not written:
        return Table()
    (header_line, header), *body = written
    if len(header) == 1 and any(mark in header[0] for mark in ",;| "):
        raise LitgitError(f"{path}:{header_line}: the first row has no tab. Name the columns, with tabs between.")
    # No heading holds a tab, so this key of a column without one is nobody else's.
    keys = [name.lower() or f"\t{at}" for at, name in enumerate(header)]
    if repeated := next((key for key, count in Counter(keys).items() if count > 1), None):
        raise LitgitError(f"{path}:{header_line}: two columns are called {shorten(repeated, 60)!r}. Rename one.")
    for line, cells in body:
        if any(cells[len(keys) :]):
            raise LitgitError(
                f"{path}:{line}: this row has more cells than the header. Take out the extra tab, or name the column."
            )
    rows = [{key: cell for key, cell in zip(keys, cells, strict=False) if cell not in ("", "-")} for _, cells in body]
    filled = {key for row in rows for key in row}
    columns = {key: name for key, name in zip(keys, header, strict=True) if name or key in filled}
    return Table(columns, rows, [line for line, _ in body])


def _as_meant(written: str) -> str:
    """A spreadsheet saves a cell that holds quotation marks inside further ones."""
    text = written.strip()
    return text[1:-1].replace('""', '"').strip() if _QUOTED_BY_A_SPREADSHEET.fullmatch(text) else text


def dump_table(columns: Sequence[str], rows: Iterable[Mapping[str, object]], before: Table | None = None) -> bytes:
    """litgit's columns in their order, then the others that the table had `before`."""
    others = {key: name for key, name in (before or Table()).columns.items() if key not in columns}
    keys = [*columns, *others]
    lines = ["\t".join([*columns, *others.values()]), *("\t".join(cell(row.get(key)) for key in keys) for row in rows)]
    return "".join(f"{line}\n" for line in lines).encode()


def cell(value: object) -> str:
    """On one line, without a tab. A truth value is y or n."""
    if isinstance(value, bool):
        return "y" if value else "n"
    return "-" if value is None else clean_line(str(value)) or "-"


def inert_cell(text: str | None) -> str | None:
    """A stranger's words for a cell, such that a spreadsheet takes them for neither a formula nor a quoted cell."""
    text = clean_line(text or "")
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"')) else text or None


def is_yes(written: str | None) -> bool:
    return (written or "").lower() in ("y", "yes")


def whole_number(written: str | None) -> int | None:
    """Also as spreadsheets and data frames save one: `12,345` or `1999.0`."""
    found = _WHOLE_NUMBER.fullmatch(written or "")
    return int(re.sub(r"[^\d-]", "", found[1])) if found else None
