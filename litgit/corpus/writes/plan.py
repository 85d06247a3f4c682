"""What a command means to write. Nothing changes a corpus except by handing one of these to `Writer`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from litgit.corpus.layout import is_own
from litgit.corpus.originals import Original


@dataclass(frozen=True)
class Change:
    """One commit's worth of files. A file's content is bytes, or a draft in the writer's scratch folder.

    The message starts with the command's name and a colon. That name goes into the commit's trailer.
    """

    message: str
    files: Mapping[str, bytes | Path]
    kept_out: frozenset[str] = frozenset()  # written but not committed, because the user has other edits in them
    removed: frozenset[str] = frozenset()
    undoes: str | None = None  # the commit that this one reverses

    @property
    def paths_to_commit(self) -> list[str]:
        """A local text is written like any file, and never committed."""
        return sorted(filter(is_own, (self.files.keys() | self.removed) - self.kept_out))


@dataclass(frozen=True)
class Plan:
    changes: list[Change] = field(default_factory=list)
    originals: list[Original] = field(default_factory=list)
    stale_links: list[Path] = field(default_factory=list)  # under `pdfs/`, and now leading to another work
    branch: str | None = None
    # Files that git does not track, each with its new path: originals, local texts, drafts. None is overwritten.
    carried: Mapping[str, str] = field(default_factory=dict)
