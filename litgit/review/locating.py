"""Finding the commits of a review, and the corpus in them."""

import contextlib
import os
from pathlib import Path

from litgit.corpus.corpus import Corpus, NoCorpusError, locate_corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.errors import LitgitError
from litgit.git.comparing import folders_holding, is_shallow
from litgit.git.history import merge_base
from litgit.git.repository import GitError, Repository, find_repository, run_git
from litgit.text.wording import some_of

_SEVERAL = "the repository has several corpora: {}. Name one with --corpus PATH."
_DEEPEN = "This clone is shallow. Run `git fetch --unshallow`, or in CI fetch with a depth of 0."


def resolve_commits(repository: Repository, base: str, head: str) -> tuple[str, str, str]:
    """The ids of the base, the head and their merge base."""
    base_id, head_id = _resolve(repository, base), _resolve(repository, head)
    fork = merge_base(repository, [base_id, head_id])
    if fork is None:
        cause = _DEEPEN if is_shallow(repository) else "Their histories are unrelated, so there is no change to review."
        raise LitgitError(f"git finds no commit that {base!r} and {head!r} have in common. {cause}")
    return base_id, head_id, fork


def locate_reviewed(path: str | os.PathLike[str] | None, base: str, head: str = "HEAD") -> Corpus:
    """The corpus that the commits hold. The work tree may be the change's own, and have it deleted or disguised."""
    folder = Path(os.path.abspath(os.path.expanduser(path))) if path is not None else Path.cwd()
    folder = folder.parent if folder.name == SETTINGS_FILE else folder
    if bare := _bare(folder):
        return _in_bare(bare, folder if path is not None else None, base, head)
    found = _enclosing(folder)
    if found is None:
        return locate_corpus(path)
    repository, prefix = found
    if path is None and repository.resolve(base) is None:
        # The corpus may have a repository of its own.
        with contextlib.suppress(NoCorpusError):
            return locate_corpus()
    commits = [_resolve(repository, base), _resolve(repository, head)]
    if any(repository.is_committed(prefix + SETTINGS_FILE, commit) for commit in commits[: 2 if path else 1]):
        return Corpus.within(repository, prefix)
    if path is not None:
        return locate_corpus(path) if folder.is_symlink() else Corpus.within(repository, prefix)
    held = _corpora_in(repository, commits)
    chosen = [other for other in held if prefix.startswith(other)][-1:] or held
    if len(chosen) > 1:
        raise LitgitError(_SEVERAL.format(some_of(chosen)))
    return Corpus.within(repository, chosen[0]) if chosen else locate_corpus()


def _corpora_in(repository: Repository, commits: list[str]) -> list[str]:
    """Their prefixes. The base's count first, or a change could put a decoy nearer by."""
    in_base = folders_holding(repository, commits[:1], SETTINGS_FILE)
    return sorted(in_base or folders_holding(repository, commits[1:], SETTINGS_FILE))


def _bare(folder: Path) -> Repository | None:
    """The bare repository that the folder is, or would lie in."""
    nearest = next(step for step in (folder, *folder.parents) if step.is_dir())
    if not any((step / "HEAD").is_file() for step in (nearest, *nearest.parents)):
        return None
    answer = os.fsdecode(run_git(nearest, "rev-parse", "--is-bare-repository", "--absolute-git-dir").stdout)
    if not answer.startswith("true\n"):
        return None
    git_dir = Path(answer.removeprefix("true\n").removesuffix("\n"))
    # A commit can hold a folder that looks like one, with settings that name programs to run.
    if find_repository(git_dir.parent):
        raise GitError(
            f"{git_dir} is a bare repository inside a work tree, and litgit does not run git with its settings"
        )
    return Repository(git_dir, git_dir, git_dir)


def _in_bare(repository: Repository, folder: Path | None, base: str, head: str) -> Corpus:
    commits = [_resolve(repository, base), _resolve(repository, head)]
    if folder is not None and (inner := folder.resolve().relative_to(repository.root).parts):
        held = ["".join(f"{part}/" for part in inner)]
    else:
        held = _corpora_in(repository, commits) or [""]
    if len(held) > 1 and held[0]:
        raise LitgitError(_SEVERAL.format(some_of(held)))
    # A folder that does not exist, so that no cache is written among git's own files.
    corpus = Corpus(repository.root / "(bare)" / held[0])
    vars(corpus).update(repository=repository, prefix=held[0])
    return corpus


def _enclosing(folder: Path) -> tuple[Repository, str] | None:
    """The folder's repository and its prefix there. It need not exist, and a link inside that is not followed."""
    way = [*reversed(folder.parents), folder]
    for at, step in enumerate(way):
        if (step.is_symlink() or not step.is_dir()) and (repository := find_repository(way[at - 1])):
            return repository, f"{repository.prefix_of(way[at - 1])}{folder.relative_to(way[at - 1]).as_posix()}/"
        if not step.is_dir():
            return None
    repository = find_repository(folder)
    return (repository, repository.prefix_of(folder)) if repository else None


def _resolve(repository: Repository, revision: str) -> str:
    commit = repository.resolve(revision)
    if commit is None:
        remedy = _DEEPEN if is_shallow(repository) else "Fetch it, or name it with its remote, as in origin/main."
        remedy = f"Did you mean origin/{revision}?" if repository.resolve(f"origin/{revision}") else remedy
        remedy = "Give the base and the head as two words." if ".." in revision else remedy
        raise LitgitError(f"git knows no commit called {revision!r}. {remedy}")
    return commit
