"""A corpus on disk, and how one is found."""

import os
import stat
import warnings
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.layout import CACHE, JOURNAL, OWN_FOLDERS, SETTINGS_FILE
from litgit.corpus.settings import Settings, parse_settings
from litgit.errors import LitgitError
from litgit.git.repository import Repository, find_repository

_PROJECT_INDEX = "specs/literature-index.json"
HALF_WRITTEN = "Some files may be from before its change and some from after, so this answer may be wrong."


class HalfWrittenWarning(UserWarning):
    """A write is under way, or was cut short. `recover` waits for it, finishes it or rolls it back."""


class NoCorpusError(LitgitError):
    """No corpus was named, and none lies nearby."""


class Corpus:
    """A folder with a `litgit.json`. git is asked nothing until a job needs it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Corpus) and other.root == self.root

    def __hash__(self) -> int:
        return hash(self.root)

    def __repr__(self) -> str:
        return f"Corpus({self.root!r})"

    @classmethod
    def within(cls, repository: Repository, prefix: str) -> "Corpus":
        """The corpus at a known place in a repository. Its folder need not be in the work tree."""
        corpus = cls(repository.root / prefix)
        vars(corpus).update(repository=repository, prefix=prefix)
        return corpus

    @cached_property
    def settings(self) -> Settings:
        path = self.root / SETTINGS_FILE
        _require_no_link(path)
        return parse_settings(path.read_bytes(), str(path))

    @property
    def is_half_written(self) -> bool:
        if not os.path.lexists(self.root / CACHE / JOURNAL):
            return False
        from litgit.corpus.writes.journal import load_journal

        return load_journal(self).is_under_way

    @property
    def name(self) -> str:
        return self.settings.name or self.root.name

    @cached_property
    def repository(self) -> Repository:
        repository = find_repository(self.root)
        if repository is None:
            raise LitgitError(f"{self.root} is not in a git repository. Run `litgit init` there to make one.")
        return repository

    @cached_property
    def prefix(self) -> str:
        """What turns a path in the corpus into one in the repository."""
        return "" if self.repository.root == self.root else self.repository.prefix_of(self.root)


def open_corpus(path: str | os.PathLike[str] | None = None) -> Corpus:
    """The corpus at the path, or else the one that serves the working directory. Its settings must be readable."""
    corpus = locate_corpus(path)
    _ = corpus.settings
    for name in OWN_FOLDERS:
        _require_no_link(corpus.root / name)
    if corpus.is_half_written:
        warnings.warn(f"A write to {corpus.root} is not finished. {HALF_WRITTEN}", HalfWrittenWarning, stacklevel=2)
    return corpus


def locate_corpus(path: str | os.PathLike[str] | None = None) -> Corpus:
    """Like `open_corpus`, but without reading the settings."""
    if path is not None:
        return _named(Path(path), "")
    here = Path.cwd()
    upwards = [here, *here.parents]
    for folder in upwards:
        if is_corpus(folder):
            return Corpus(folder)
    found = _from_variable("LITGIT_CORPUS") or _from_variable("LIT_CORPUS") or _from_project(upwards)
    found = found or _directly_under(upwards) or _from_variable("LITERATURE_DIR")
    if found is None:
        raise NoCorpusError("there is no corpus here. Make one with `litgit init`, or name one with --corpus PATH.")
    return found


def is_corpus(folder: Path) -> bool:
    return os.path.isfile(folder / SETTINGS_FILE)


def _require_no_link(path: Path) -> None:
    if os.path.islink(path):
        raise LitgitError(f"{path} is a link, and litgit reads and writes only inside the corpus. Replace the link.")


def _named(path: Path, named_by: str) -> Corpus:
    folder = Path(os.path.expanduser(path)).resolve()
    if folder.name == SETTINGS_FILE:
        folder = folder.parent
    if not is_corpus(folder):
        cause = f"it has no {SETTINGS_FILE}" if os.path.isdir(folder) else "there is no such folder"
        remedy = "Clone it there, or name it with --corpus PATH; " if named_by else ""
        raise LitgitError(f"{path}{named_by} is not a corpus: {cause}. {remedy}`litgit init` makes one.")
    return Corpus(folder)


def _from_variable(name: str) -> Corpus | None:
    value = os.environ.get(name)
    return _named(Path(value), f" (from ${name})") if value else None


def _from_project(upwards: list[Path]) -> Corpus | None:
    for folder in upwards:
        index = folder / _PROJECT_INDEX
        if not os.path.isfile(index):
            continue
        try:
            fields = parse_json(index.read_bytes())
        except JsonError as error:
            raise LitgitError(f"{index} may name the corpus, but does not parse: line {error.line}: {error}") from None
        named = fields.get("literature_dir") if isinstance(fields, dict) else None
        if not named or not isinstance(named, str):
            return None
        return _named(folder / os.path.expanduser(named), f" (from {index})")
    return None


def _directly_under(upwards: list[Path]) -> Corpus | None:
    for folder in upwards:
        # What lies in /tmp is anybody's.
        if folder != upwards[0] and folder.stat().st_mode & stat.S_ISVTX:
            return None
        found = sorted(set(_corpora_in(folder)))
        if len(found) > 1:
            names = "".join(f"\n  {root}" for root in found)
            raise LitgitError(f"there are several corpora nearby. Name one with --corpus or $LITGIT_CORPUS:{names}")
        if found:
            return Corpus(found[0])
    return None


def _corpora_in(folder: Path) -> Iterator[Path]:
    try:
        children = list(folder.iterdir())
    except OSError:
        return
    yield from (child.resolve() for child in children if is_corpus(child))
