"""Listing and reading what git has stored, without checking anything out."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from litgit.git.repository import GitError, Repository, git_environment, run_git

LINK_MODE = "120000"
SUBMODULE_MODE = "160000"
ABSENT_MODE = "000000"


class Blob(NamedTuple):
    mode: str
    id: str


class StagedChange(NamedTuple):
    path: str
    before: Blob
    unmerged: bool


def list_index(
    repository: Repository, paths: Sequence[str], index: Path | None = None, *, any_case: bool = False
) -> dict[str, Blob]:
    """The index's entries at or under the paths. An unmerged file appears with one of its sides."""
    entries = {}
    options = ("--no-literal-pathspecs", "--noglob-pathspecs", "--icase-pathspecs") if any_case else ()
    listed = repository.read(*options, "ls-files", "--stage", "-z", "--", *paths, index=index)
    for row in os.fsdecode(listed).split("\0")[:-1]:
        facts, _, path = row.partition("\t")
        entries[path] = Blob(facts[:6], facts[7:-2])
    return entries


def list_tree(repository: Repository, commit: str, paths: Sequence[str]) -> dict[str, Blob]:
    entries = {}
    for row in os.fsdecode(repository.read("ls-tree", "-r", "-z", commit, "--", *paths)).split("\0")[:-1]:
        facts, _, path = row.partition("\t")
        mode, _, blob_id = facts.split()
        entries[path] = Blob(mode, blob_id)
    return entries


def staged_changes(repository: Repository, index: Path | None = None, base: str | None = None) -> list[StagedChange]:
    """How the index differs from HEAD, or `base`. A file announced with `git add -N` is no change: no commit has it."""
    options = ("--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none")
    output = repository.read("diff-index", *options, base or repository.head_or_empty_tree(), "--", index=index)
    fields = os.fsdecode(output).split("\0")[:-1]
    changes = []
    for facts, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, _, old_id, _, status = facts.removeprefix(":").split()
        changes.append(StagedChange(path, Blob(old_mode, old_id), status == "U"))
    return changes


def read_blobs(repository: Repository, blob_ids: Sequence[str]) -> Iterator[bytes]:
    """The blobs in the order asked for, one in memory at a time."""
    if not blob_ids:
        return
    # Asking through a file lets git answer while we read, with no pipe to fill up.
    with tempfile.TemporaryFile() as requests:
        requests.write("".join(f"{blob_id}\n" for blob_id in blob_ids).encode())
        requests.seek(0)
        command = ["git", "-C", str(repository.root), "cat-file", "--batch", "--buffer"]
        with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, env=git_environment()) as process:
            assert process.stdout is not None
            for blob_id in blob_ids:
                header = process.stdout.readline().split()
                if len(header) != 3:
                    raise GitError(f"git cannot read the object {blob_id}; run `git fsck`")
                yield process.stdout.read(int(header[2]))
                process.stdout.read(1)


def diff_files(old: Path, new: Path) -> str:
    """The hunks that turn one file into the other. On a book, git takes a moment where difflib takes minutes."""
    options = ("--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--unified=0")
    # With no repository, since the nearest may be one that came with a clone, and its settings name programs.
    done = run_git(new.parent, "diff", *options, "--", str(old), str(new), variables={"GIT_DIR": os.devnull})
    if done.returncode > 1:
        raise GitError(f"git diff failed: {done.stderr.decode(errors='replace').strip()}")
    _, start, hunks = done.stdout.decode(errors="replace").partition("\n@@")
    return start[1:] + hunks
