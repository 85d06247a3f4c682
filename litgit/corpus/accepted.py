"""`index/accepted.tsv`: passages that the injection scan flags, and that someone has read and found harmless."""

from pathlib import Path
from typing import NamedTuple

from litgit.corpus.layout import ACCEPTED, LOOSE_QUOTES
from litgit.corpus.snapshot import Snapshot
from litgit.git.repository import find_repository
from litgit.text.decoding import DecodingError, decode

STANDALONE_FILE = ".litgit-accepted.tsv"


class Acceptance(NamedTuple):
    hash: str
    reason: str
    line: int


def load_accepted(snapshot: Snapshot, path: str = ACCEPTED) -> dict[str, Acceptance]:
    """A row without a reason accepts nothing, and nor does a file that cannot be read."""
    if snapshot.is_link("index") or not snapshot.stamp(path):
        return {}
    try:
        return parse_accepted(decode(snapshot.read(path)).text)
    except (OSError, DecodingError):
        return {}


def load_loose_quotes(snapshot: Snapshot) -> frozenset[str]:
    """The hashes of the quotes that moved in under an older rule. Their table has the same columns."""
    return frozenset(load_accepted(snapshot, LOOSE_QUOTES))


def standalone_file() -> Path:
    """Where a project that has no corpus keeps the same table."""
    repository = find_repository(Path.cwd())
    return (repository.root if repository else Path.cwd()) / STANDALONE_FILE


def parse_accepted(text: str) -> dict[str, Acceptance]:
    rows = [(at, list(map(str.strip, line.split("\t")))) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    header = [name.lower() for name in rows[0][1]] if rows else []
    named = ((at, dict(zip(header, cells, strict=False))) for at, cells in rows[1:])
    found = (Acceptance(row.get("hash", "").lower(), row.get("reason", ""), at) for at, row in named)
    return {row.hash: row for row in found if row.hash and row.reason}
