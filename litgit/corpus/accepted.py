"""`index/accepted.tsv`: passages that the injection scan flags, and that someone has read and found harmless."""

from typing import NamedTuple

from litgit.corpus.layout import ACCEPTED
from litgit.corpus.snapshot import Snapshot
from litgit.text.decoding import DecodingError, decode


class Acceptance(NamedTuple):
    hash: str
    reason: str
    line: int


def load_accepted(snapshot: Snapshot) -> dict[str, Acceptance]:
    """A row without a reason accepts nothing, and nor does a file that cannot be read."""
    if snapshot.is_link("index") or not snapshot.stamp(ACCEPTED):
        return {}
    try:
        return parse_accepted(decode(snapshot.read(ACCEPTED))[0])
    except (OSError, DecodingError):
        return {}


def parse_accepted(text: str) -> dict[str, Acceptance]:
    header, *rows = ([cell.strip() for cell in line.split("\t")] for line in text.split("\n"))
    named = (dict(zip(map(str.lower, header), row, strict=False)) for row in rows)
    found = (Acceptance(row.get("hash", "").lower(), row.get("reason", ""), at) for at, row in enumerate(named, 2))
    return {row.hash: row for row in found if row.hash and row.reason}
