"""The trailers that mark litgit's commits, and finding those commits again."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from litgit.git.objects import ABSENT_MODE, Blob
from litgit.git.repository import Repository, fields_in

_ACTION = re.compile(r"^Litgit: ([a-z-]+)$", re.MULTILINE)
_UNDOES = re.compile(r"^Litgit-Undoes: ([0-9a-f]{40,64})$", re.MULTILINE)
_PAGE = 16


class MarkedCommit(NamedTuple):
    id: str
    subject: str
    action: str
    undoes: str | None


class FileChange(NamedTuple):
    before: Blob | None
    after: Blob | None


def with_trailers(message: str, action: str, undoes: str | None = None) -> str:
    return f"{message.rstrip()}\n\nLitgit: {action}\n" + (f"Litgit-Undoes: {undoes}\n" if undoes else "")


def marked_commits(repository: Repository, paths: Sequence[str]) -> Iterator[MarkedCommit]:
    """litgit's commits behind HEAD that changed something under the paths, the latest first."""
    options = ("--no-merges", "--date-order", "--grep=^Litgit: ", "--encoding=UTF-8", "--format=%x00%B%x00")
    for page in count():
        window = (f"--skip={page * _PAGE}", f"--max-count={_PAGE}")
        fields = repository.read("rev-list", *options, *window, "HEAD", "--", *paths).decode(errors="replace")
        parts = fields.split("\0")
        for header, message in zip(parts[:-1:2], parts[1::2], strict=True):
            # Not git's own reading of trailers, which a hook that appends a paragraph would defeat.
            subject, _, body = message.partition("\n")
            if actions := _ACTION.findall(body):
                yield MarkedCommit(header.split()[-1], subject, actions[-1], next(iter(_UNDOES.findall(body)), None))
        if len(parts) // 2 < _PAGE:
            return


def commit_changes(repository: Repository, commit: str, paths: Sequence[str]) -> dict[str, FileChange]:
    """What the commit did to the files under the paths."""
    options = ("-r", "--root", "--raw", "-z", "--no-renames", "--no-commit-id")
    return parse_changes(repository.read("diff-tree", *options, commit, "--", *paths))


def parse_changes(raw: bytes) -> dict[str, FileChange]:
    """What `git diff-tree --raw -z` prints."""
    fields = fields_in(raw)
    changes = {}
    for facts, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, _ = facts.removeprefix(":").split()
        sides = (Blob(old_mode, old_id), Blob(new_mode, new_id))
        changes[path] = FileChange(*(None if side.mode == ABSENT_MODE else side for side in sides))
    return changes


def is_ancestor(repository: Repository, commit: str) -> bool:
    return repository.ask("merge-base", "--is-ancestor", commit, "HEAD") is not None


def merge_base(repository: Repository, commits: Sequence[str]) -> str | None:
    """None for unrelated histories, and where a shallow clone ends too soon."""
    return repository.ask("merge-base", "--octopus", *commits)


def changed_in_work_tree(repository: Repository, commit: str, paths: Sequence[str]) -> list[str]:
    """The files that may differ from the commit's. Those that a sparse checkout leaves out do not."""
    output = repository.read("diff-index", "--name-only", "-z", "--no-renames", commit, "--", *paths)
    return fields_in(output)


def commits_touching(repository: Repository, paths: Sequence[str]) -> list[str]:
    """HEAD, and the commits behind it that changed one of the files, on whichever branch; the latest first."""
    head = repository.resolve("HEAD")
    if head is None:
        return []
    listed = repository.read("rev-list", "--full-history", "--date-order", head, "--", *paths).decode().split()
    return list(dict.fromkeys([head, *listed]))
