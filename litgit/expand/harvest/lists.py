"""`index/harvest.tsv`: how far each list of references or of citers has been collected."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, cast, get_args

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import HARVEST
from litgit.errors import LitgitError
from litgit.expand.tables import Table, dump_table, read_table, whole_number

State = Literal["complete", "truncated", "withheld", "hub", "unknown", "pending", "no-list"]
ListKey = tuple[str, str, str]

COLUMNS = ("seed", "direction", "service", "state", "got", "total", "asked")
LOOKUP = "lookup"
TEXT = "text"  # in place of a service: the seed's own reference list


@dataclass(frozen=True)
class ListRecord:
    seed: str  # empty where the direction is `lookup`: the details of works that the lists only name
    direction: str  # back, fwd or lookup
    service: str  # or `text`
    state: State
    got: int = 0
    total: int | None = None
    asked: str | None = None  # the identifier under which the service was asked
    other: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def key(self) -> ListKey:
        return self.seed, self.direction, self.service

    def as_json(self) -> dict[str, str | int | None]:
        return {column: getattr(self, column) for column in COLUMNS} | {"seed": self.seed or None}


def read_lists(corpus: Corpus) -> list[ListRecord]:
    """As the file has them. Empty if there is none."""
    return records_of(read_table(corpus, HARVEST))


def records_of(table: Table) -> list[ListRecord]:
    records = []
    for line, row in zip(table.lines, table.rows, strict=True):
        if row.get("state") not in get_args(State) or "direction" not in row or "service" not in row:
            states = ", ".join(get_args(State))
            raise LitgitError(f"{HARVEST}:{line}: a row needs a direction, a service and a state, one of {states}.")
        records.append(
            ListRecord(
                row.get("seed", ""),
                row["direction"],
                row["service"],
                cast(State, row["state"]),
                whole_number(row.get("got")) or 0,
                whole_number(row.get("total")),
                row.get("asked"),
                {key: value for key, value in row.items() if key not in COLUMNS},
            )
        )
    return records


def dump_lists(records: Iterable[ListRecord], before: Table | None = None) -> bytes:
    ordered = sorted(records, key=lambda record: record.key)
    return dump_table(COLUMNS, [{**record.other, **record.as_json()} for record in ordered], before)


def supersedes(fresh: ListRecord, earlier: ListRecord | None) -> bool:
    """Whether what was collected from this list before may go. A service that has less to say today removes nothing."""
    if fresh.state == "pending":
        return False
    is_another_work = earlier is not None and earlier.state != "pending" and earlier.asked != fresh.asked
    is_read_anew = fresh.service == TEXT
    return fresh.state in ("complete", "hub") or is_another_work or is_read_anew


def prevailing(fresh: ListRecord, earlier: ListRecord | None) -> ListRecord:
    """Of the two, the one that says what the candidates hold."""
    if earlier is None or supersedes(fresh, earlier) or earlier.state == "pending":
        return fresh
    return earlier if fresh.state == "pending" or earlier.got > fresh.got else fresh
