import csv
from pathlib import Path

import pytest

from litgit.bibliography.reading import read_bibliography
from litgit.corpus.record import Record
from litgit.corpus.settings import Limits
from litgit.duplicates.grouping import group_records

COLUMNS = ("ID", "title", "year", "author", "pages", "volume", "number", "journal")
# The rows alone do not prove these, so a person has to look.
ONLY_POSSIBLE = {
    "same in press with a date for a volume",
    "same no journal and no pages",
    "same lost signs",
    "same online first",
}


def pairs():
    for line in Path(__file__).with_name("database_renderings.txt").read_text("utf-8").splitlines():
        label, *cells = (cell.strip() for cell in line.split("|"))
        if label == "first":
            first = cells
        elif label.startswith(("same", "other")):
            row = [above if cell == "~" else cell for above, cell in zip(first, cells, strict=True)]
            yield pytest.param(label, first, row, id=f"{first[2][:4]} {label}")


@pytest.mark.parametrize(("label", "first", "second"), list(pairs()))
def test_two_rows_of_a_search(label, first, second, tmp_path):
    with (path := tmp_path / "search.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([(*COLUMNS, "ENTRYTYPE"), ("a", *first, "article"), ("b", *second, "article")])
    entries = read_bibliography(path, path.name, Limits()).entries
    found = [group.certainty for group in group_records({e.key: Record(e.fields) for e in entries}).groups]
    if label.startswith("other"):
        assert "certain" not in found
    else:
        assert found == ["possible" if label in ONLY_POSSIBLE else "certain"]
