"""What a command means to write. Nothing changes a corpus except by handing one of these to `Writer`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from litgit.corpus.originals import Original


@dataclass(frozen=True)
class Change:
    """One commit's worth of files. A file's content is bytes, or a draft in the writer's scratch folder."""

    message: str
    files: Mapping[str, bytes | Path]
    kept_out: frozenset[str] = frozenset()  # written but not committed, because the user has other edits in them

    @property
    def paths_to_commit(self) -> list[str]:
        return sorted(self.files.keys() - self.kept_out)


@dataclass(frozen=True)
class Plan:
    changes: list[Change] = field(default_factory=list)
    originals: list[Original] = field(default_factory=list)
    stale_links: list[Path] = field(default_factory=list)  # under `pdfs/`, and now leading to another work
    branch: str | None = None
