"""What git knows of files besides their content: their sizes, and whether it ignores them or hands them to LFS."""

import os
from collections.abc import Sequence

from litgit.git.repository import GitError, Repository


def blob_sizes(repository: Repository, blob_ids: Sequence[str]) -> list[int]:
    if not blob_ids:
        return []
    asked = "".join(f"{blob_id}\n" for blob_id in blob_ids).encode()
    answers = repository.read("cat-file", "--batch-check=%(objectsize)", stdin=asked).splitlines()
    for blob_id, answer in zip(blob_ids, answers, strict=True):
        if not answer.isdigit():
            raise GitError(f"git cannot read the object {blob_id}; run `git fsck`")
    return list(map(int, answers))


def ignored_files(repository: Repository, paths: Sequence[str]) -> list[str]:
    """The untracked files at or under the paths that `git add` would pass over."""
    return _rows(repository.read("ls-files", "--others", "--ignored", "--exclude-standard", "-z", "--", *paths))


def lfs_files(repository: Repository, paths: Sequence[str]) -> list[str]:
    """Those that the attributes give to Git LFS, which commits a pointer in the place of each."""
    asked = b"".join(os.fsencode(path) + b"\0" for path in paths)
    fields = _rows(repository.read("check-attr", "-z", "--stdin", "filter", stdin=asked)) if paths else []
    return [path for path, value in zip(fields[::3], fields[2::3], strict=True) if value == "lfs"]


def _rows(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]
