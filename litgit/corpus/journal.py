"""The journal: files on their way into the corpus, and commits that are still owed.

Files are first written whole under `.litgit/staging/`. Then the journal names them, and only then are they moved.
After a crash, the moves that remain can always be finished.
"""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from litgit.corpus.cache import private_folder, write_atomically
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE, is_own
from litgit.errors import LitgitError

_JOURNAL = "journal.json"
STAGING = "staging"


@dataclass(frozen=True)
class PendingCommit:
    message: str
    paths: list[str]
    branch: str | None = None


@dataclass
class Journal:
    moves: list[str] = field(default_factory=list)
    pending: list[PendingCommit] = field(default_factory=list)


def load_journal(corpus: Corpus) -> Journal:
    """An unreadable journal counts as empty: files are never in it, and `commit --all` needs none."""
    try:
        stored = json.loads((corpus.root / CACHE / _JOURNAL).read_bytes())
        pending = [PendingCommit(str(p["message"]), list(p["paths"]), p["branch"]) for p in stored["pending"]]
        journal = Journal(list(stored["moves"]), pending)
        # One that came with a clone or an archive is a stranger's, and may name any path.
        trusted = stored["folder"] == os.lstat(corpus.root / CACHE).st_ino
    except (OSError, ValueError, LookupError, TypeError):
        return Journal()
    return journal if trusted else Journal()


def save_journal(corpus: Corpus, journal: Journal) -> None:
    folder = private_folder(corpus)
    if journal.moves or journal.pending:
        stored = {"folder": os.lstat(folder).st_ino, **asdict(journal)}
        write_atomically(folder / _JOURNAL, json.dumps(stored).encode(), durable=True)
    else:
        (folder / _JOURNAL).unlink(missing_ok=True)


def finish_moves(corpus: Corpus, journal: Journal) -> None:
    staging = private_folder(corpus, STAGING)
    for path in journal.moves:
        if os.path.lexists(staging / path):
            target = safe_target(corpus, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            _move(staging / path, target)
    journal.moves = []
    save_journal(corpus, journal)


def safe_target(corpus: Corpus, path: str) -> Path:
    """Where a path lies on disk, provided that writing there stays inside the corpus."""
    parts = path.split("/")
    if not is_own(path) or any(part in ("", ".", "..") or "\\" in part for part in parts):
        raise LitgitError(f"{path!r} is not a path that litgit writes")
    target = corpus.root
    for part in parts:
        target /= part
        if target.is_symlink():
            raise LitgitError(f"{target} is a link, and litgit writes only inside the corpus. Replace the link.")
        if len(target.parts) < len(corpus.root.parts) + len(parts) and target.is_file():
            raise LitgitError(f"{target} is a file, where litgit needs a folder. Move it away.")
    return target


def _move(staged: Path, target: Path) -> None:
    if staged.is_dir() and target.is_dir():
        for child in list(staged.iterdir()):
            _move(child, target / child.name)
    else:
        staged.replace(target)
