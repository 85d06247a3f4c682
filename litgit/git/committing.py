"""Committing exactly some paths, and leaving whatever else is staged as it was."""

import contextlib
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from litgit.errors import LitgitError
from litgit.git.objects import ABSENT_MODE, Blob, StagedChange, list_index, staged_changes
from litgit.git.repository import LEAKED_VARIABLES, GitError, Repository

Cause = Literal["identity", "signing", "lock", "hook", "merge", "branch", "git"]

_WORTH_A_PACK = 500
_SMALL_FILE = 1 << 14
_NO_IDENTITY = (
    "git does not know who you are. Tell it once:\n"
    '  git config --global user.name "Your Name"\n'
    "  git config --global user.email you@example.org"
)


class CommitError(LitgitError):
    """git made no commit. The files are untouched."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def signs_commits(repository: Repository) -> bool:
    return repository.ask("config", "--type=bool", "commit.gpgsign") == "true"


def commit_paths(
    repository: Repository, paths: Collection[str], message: str, *, timeout: float | None = None
) -> tuple[str | None, str]:
    """Commit the work tree's state of the paths, through the hooks.

    Returns the commit's id, or None if HEAD had it all already, and whatever the hooks printed.
    """
    require_no_operation(repository)
    wanted = set(paths)
    before = list_index(repository, [os.path.commonpath(list(wanted)) or "."])
    _pack_small_files(repository, wanted)
    # Staged in the real index first: were we killed just after committing, an index without these files would
    # have the user's next commit delete them.
    _change(repository, "update-index", "--add", "--remove", "-z", "--stdin", stdin=_nul_separated(sorted(wanted)))
    changes = staged_changes(repository)
    others = [change for change in changes if change.path not in wanted]
    if len(others) == len(changes):
        return None, ""
    parent = repository.resolve("HEAD")
    try:
        printed = _commit_without(repository, others, message, timeout)
    except BaseException:
        if repository.resolve("HEAD") == parent:
            absent = Blob(ABSENT_MODE, "0" * len(changes[0].before.id))
            with contextlib.suppress(CommitError):
                _set_entries(repository, {path: before.get(path, absent) for path in wanted})
        raise
    # A hook may have reformatted or added files, in an index that is now gone.
    theirs = {change.path for change in others}
    _set_entries(repository, {c.path: c.before for c in staged_changes(repository) if c.path not in theirs})
    return repository.resolve("HEAD"), printed


def require_no_operation(repository: Repository) -> None:
    operation = repository.operation_under_way()
    if operation:
        remedy = f"Finish it (git {operation} --continue) or give it up (git {operation} --abort)."
        raise CommitError("merge", f"a {operation} is under way. {remedy}")


def require_branch_name(repository: Repository, name: str) -> None:
    if repository.ask("check-ref-format", "--branch", name) != name:
        raise GitError(f"{name!r} is not a name that git allows for a branch")


def existing_branch(repository: Repository, name: str) -> str | None:
    """The reference of the local branch with that name, or else of the one remote branch that `git switch` takes."""
    listed = repository.ask("for-each-ref", "--format=%(refname)", f"refs/heads/{name}", f"refs/remotes/*/{name}")
    references = (listed or "").split("\n")
    if f"refs/heads/{name}" in references:
        return f"refs/heads/{name}"
    remote = [reference for reference in references if reference.split("/", 3)[3:] == [name]]
    return remote[0] if len(remote) == 1 and remote[0].startswith("refs/remotes/") else None


def switch_branch(repository: Repository, name: str) -> None:
    """Go to the branch, creating it here if need be. Staged and unstaged work comes along."""
    if repository.branch() == name:
        return
    require_no_operation(repository)
    try:
        _change(repository, "switch", "--quiet", *([] if existing_branch(repository, name) else ["--create"]), name)
    except CommitError as error:
        if error.cause == "lock":
            raise
        raise CommitError("branch", f"cannot switch to the branch {name}: {error}") from None


def _pack_small_files(repository: Repository, paths: Collection[str]) -> None:
    """Store a big batch as one pack, where staging would make a file for each blob and the hook open each again.

    This only saves time. Staging still reads every file, and stores whatever it does not find.
    """
    if len(paths) < _WORTH_A_PACK:
        return
    root, blobs = os.path.join(repository.root, ""), []
    for path in sorted(paths):
        with contextlib.suppress(OSError):
            facts = os.lstat(root + path)
            if stat.S_ISREG(facts.st_mode) and facts.st_size <= _SMALL_FILE:
                with open(root + path, "rb", buffering=0) as file:
                    content = file.readall()
                blobs.append(b"blob\ndata %d\n%b\n" % (len(content), content))
    with contextlib.suppress(CommitError):
        _change(repository, "-c", "pack.compression=1", "fast-import", "--quiet", "--depth=0", stdin=b"".join(blobs))


def _commit_without(repository: Repository, others: Sequence[StagedChange], message: str, timeout: float | None) -> str:
    """Commit a copy of the index. `git commit --only` does the same, but three times slower on a long list."""
    handle, name = tempfile.mkstemp(prefix="litgit-index-", dir=repository.git_dir)
    os.close(handle)
    index = Path(name)
    try:
        shutil.copy2(repository.git_dir / "index", index)
        _set_entries(repository, {change.path: change.before for change in others}, index)
        # Under any other clean-up, a title that starts with # would be dropped as a comment.
        words = ("commit", "--quiet", "--cleanup=whitespace", "--file=-")
        return _change(repository, *words, stdin=message.encode(), index=index, timeout=timeout)
    finally:
        index.unlink(missing_ok=True)


def _set_entries(repository: Repository, entries: Mapping[str, Blob], index: Path | None = None) -> None:
    if entries:
        rows = (f"{blob.mode} {blob.id}\t{path}" for path, blob in entries.items())
        _change(repository, "update-index", "-z", "--index-info", stdin=_nul_separated(rows), index=index)


def _nul_separated(rows: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(row) + b"\0" for row in rows)


def _change(
    repository: Repository, *words: str, stdin: bytes = b"", index: Path | None = None, timeout: float | None = None
) -> str:
    """Run a command that changes the repository, and return what it printed."""
    from git.cmd import Git  # takes 90 ms, which only a write should pay

    # GitPython would put the user's hooks in the C locale; English messages from git are all that we need.
    variables = {"LC_ALL": os.environ.get("LC_ALL", ""), "LANGUAGE": "C"}
    if any(name in os.environ for name in LEAKED_VARIABLES):
        variables["GIT_DIR"], variables["GIT_COMMON_DIR"] = str(repository.git_dir), str(repository.common_dir)
        variables["GIT_WORK_TREE"] = str(repository.root)
        index = index or repository.git_dir / "index"
    if index:
        variables["GIT_INDEX_FILE"] = str(index)
    running = Git(repository.root).execute(["git", *words], istream=subprocess.PIPE, as_process=True, env=variables)
    process = running.proc
    assert process is not None
    try:
        printed = b"".join(process.communicate(stdin, timeout)).decode(errors="replace").strip()
    except subprocess.TimeoutExpired:
        problem = f"signing had not finished after {timeout:.0f} s, and may be waiting for a passphrase."
        raise CommitError("signing", f"{problem} Unlock your key.") from None
    finally:
        if process.poll() is None:
            process.terminate()
            process.wait()
    if process.returncode != 0:
        raise _explain(words[0], process.returncode, printed)
    return printed


def _explain(command: str, status: int, printed: str) -> CommitError:
    quoted = "".join(f"\n  {line}" for line in printed.split("\n")) if printed else " (it printed nothing)"
    # git dies with 128 for its own reasons, and exits with 1 when a hook says no.
    if command == "commit" and status == 1:
        return CommitError("hook", f"a git hook refused the commit:{quoted}")
    if ".lock': File exists" in printed:
        lock = printed.partition("Unable to create '")[2].partition("': File exists")[0]
        return CommitError("lock", f"git is locked by {lock}. If no other git command is running, delete that file.")
    if "identity unknown" in printed or "empty ident name" in printed or "tell me who you are" in printed:
        return CommitError("identity", _NO_IDENTITY)
    if "failed to write commit object" in printed or "signingkey" in printed or "failed to sign" in printed:
        return CommitError("signing", f"git could not sign the commit. Mend the key, or unset commit.gpgsign:{quoted}")
    return CommitError("git", f"git {command} failed:{quoted}")
