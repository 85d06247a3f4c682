"""Listing and reading what git has stored, without checking anything out."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from litgit.git.entries import Blob as Blob
from litgit.git.entries import Entries
from litgit.git.repository import GitError, Repository, fields_in, git_environment, git_failure, run_git

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
ABSENT_MODE = "000000"

_LIST_INDEX = ("ls-files", "--stage", "-z", "--")
_DIFF_INDEX = (
    "diff-index",
    "--cached",
    "--raw",
    "-z",
    "--no-renames",
    "--ita-invisible-in-index",
    "--ignore-submodules=none",
)
_FITS_ANY_PIPE = 2048  # bytes


class StagedChange(NamedTuple):
    path: str
    before: Blob
    unmerged: bool


def list_index(
    repository: Repository, paths: Sequence[str], index: Path | None = None, *, any_case: bool = False
) -> Entries:
    """The index's entries at or under the paths."""
    options = ("--no-literal-pathspecs", "--noglob-pathspecs", "--icase-pathspecs") if any_case else ()
    return Entries.of_index(repository.read(*options, *_LIST_INDEX, *paths, index=index))


def list_tree(repository: Repository, commit: str, paths: Sequence[str]) -> Entries:
    return Entries.of_tree(repository.read("ls-tree", "-r", "-z", commit, "--", *paths))


def staged_changes(repository: Repository, index: Path | None = None, base: str | None = None) -> list[StagedChange]:
    """How the index differs from HEAD, or `base`. A file announced with `git add -N` is no change: no commit has it."""
    return _changes_in(repository.read(*_DIFF_INDEX, base or repository.head_or_empty_tree(), "--", index=index))


def survey_index(
    repository: Repository, index: Path, base: str, meanwhile: Callable[[], object]
) -> tuple[list[StagedChange], Entries]:
    """`staged_changes`, and all of `list_index`. git works on both while the caller does something else."""
    changes, listed = repository.read_together([(*_DIFF_INDEX, base, "--"), _LIST_INDEX], index, meanwhile)
    return _changes_in(changes), Entries.of_index(listed)


def _changes_in(output: bytes) -> list[StagedChange]:
    fields = fields_in(output)
    changes = []
    for facts, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, _, old_id, _, status = facts.removeprefix(":").split()
        changes.append(StagedChange(path, Blob(old_mode, old_id), status == "U"))
    return changes


def object_id(content: bytes, algorithm: str = "sha1", kind: bytes = b"blob") -> str:
    """What git would call this content, without asking git."""
    import hashlib

    return hashlib.new(algorithm, b"%b %d\0%b" % (kind, len(content), content), usedforsecurity=False).hexdigest()


def blob_sizes(repository: Repository, blob_ids: Sequence[str]) -> list[int]:
    if not blob_ids:
        return []
    asked = "".join(f"{blob_id}\n" for blob_id in blob_ids).encode()
    answers = repository.read("cat-file", "--batch-check=%(objectsize)", stdin=asked).splitlines()
    for blob_id, answer in zip(blob_ids, answers, strict=True):
        if not answer.isdigit():
            raise _unreadable(blob_id)
    return list(map(int, answers))


def read_blobs(repository: Repository, blob_ids: Sequence[str]) -> Iterator[bytes]:
    """The blobs in the order asked for, one in memory at a time."""
    if not blob_ids:
        return
    import subprocess

    command = ["git", "-C", str(repository.root), "cat-file", "--batch", "--buffer"]
    with (
        _as_input("".join(f"{blob_id}\n" for blob_id in blob_ids).encode()) as requests,
        subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, env=git_environment()) as process,
    ):
        assert process.stdout is not None
        for blob_id in blob_ids:
            header = process.stdout.readline().split()
            if len(header) != 3:
                raise _unreadable(blob_id)
            yield process.stdout.read(int(header[2]))
            process.stdout.read(1)


def _unreadable(blob_id: str) -> GitError:
    return GitError(f"git cannot read the object {blob_id}; run `git fsck`")


@contextmanager
def _as_input(requests: bytes) -> Iterator[IO[bytes]]:
    """They are all written before git starts, so that it can answer while we read, with no pipe to fill up."""
    if len(requests) <= _FITS_ANY_PIPE:
        outlet, inlet = os.pipe()
        with open(outlet, "rb") as source:
            with open(inlet, "wb") as sink:
                sink.write(requests)
            yield source
    else:
        import tempfile

        with tempfile.TemporaryFile() as file:
            file.write(requests)
            file.seek(0)
            yield file


def diff_files(old: Path, new: Path) -> str:
    """The hunks that turn one file into the other. On a book, git takes a moment where difflib takes minutes."""
    options = ("--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=0")
    # With no repository, since the nearest may be one that came with a clone, and its settings name programs.
    done = run_git(new.parent, "diff", *options, "--", str(old), str(new), variables={"GIT_DIR": os.devnull})
    if done.returncode > 1:
        raise git_failure("diff", done)
    _, start, hunks = done.stdout.decode(errors="replace").partition("\n@@")
    return start[1:] + hunks
