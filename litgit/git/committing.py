"""Committing exactly some paths, and leaving whatever else is staged as it was."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Literal

from litgit.errors import LitgitError
from litgit.git.objects import ABSENT_MODE, Blob, list_index, staged_changes
from litgit.git.repository import LEAKED_VARIABLES, GitError, Repository, as_fields, program_path
from litgit.git.turns import IndexLockedError, Turn, taking_turn

Cause = Literal["identity", "signing", "lock", "hook", "merge", "branch", "git"]

_WORTH_A_PACK = 500
_ATTEMPTS = 4
# git runs its editor after it has chosen the commit's parent, and refuses the commit if HEAD moves later. So this
# "editor" closes the gap in which someone else's commit would become the parent of a tree that lacks their work.
_SAME_PARENT = 'test "$(git rev-parse --quiet --verify HEAD)" = "{parent}" || exit 1; :'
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


def load_git_library() -> None:
    """It takes a while, so a caller with time to spare does it before the commit."""
    import_module("git.cmd")


def commit_paths(
    repository: Repository, paths: Collection[str], message: str, *, timeout: float | None = None
) -> tuple[str | None, str]:
    """Commit the work tree's state of the paths, through the hooks.

    Returns the commit's id, or None if HEAD had it all already, and whatever the hooks printed.
    """
    require_no_operation(repository)
    wanted = set(paths)
    with taking_turn(repository) as turn:
        if len(wanted) >= _WORTH_A_PACK:
            from litgit.git.storing import store_ahead

            store_ahead(repository, wanted)
        before = list_index(repository, [os.path.commonpath(list(wanted)) or "."])
        for _ in range(_ATTEMPTS):
            if made := _attempt(turn, wanted, before, message, timeout):
                return made
    raise CommitError("lock", "other commits kept landing on this branch while litgit made its own.")


def _attempt(
    turn: Turn, wanted: set[str], before: Mapping[str, Blob], message: str, timeout: float | None
) -> tuple[str | None, str] | None:
    """None if another commit got in first."""
    repository = turn.repository
    parent = repository.resolve("HEAD")
    # Staged in the real index first: were we killed just after committing, an index without these files would
    # have the user's next commit delete them.
    with _editing_index(turn) as real:
        _change(turn, "update-index", "--add", "--remove", "-z", "--stdin", stdin=as_fields(sorted(wanted)), index=real)
        # The index notes the trees that are made from it. Were only the copy to learn them, every later commit and
        # `git status` would open the tree of each source that litgit has ever added.
        with contextlib.suppress(CommitError):  # a conflict elsewhere; the commit makes its own trees
            _change(turn, "write-tree", index=real)
        # `git commit --only` commits such a copy too, but is three times slower on a long list.
        index = turn.index_to_commit(real)
    changes = staged_changes(repository, index, parent)
    others = {change.path: change.before for change in changes if change.path not in wanted}
    if len(others) == len(changes):
        return (None, "") if repository.resolve("HEAD") == parent else None
    try:
        _set_entries(turn, others, index)
        # Under any other clean-up, a title that starts with # would be dropped as a comment.
        words = ("commit", "--quiet", "--cleanup=whitespace", "--file=-", "--edit", "--no-status", "--no-verbose")
        editor = _SAME_PARENT.format(parent=parent or "")
        printed = _change(turn, *words, stdin=message.encode(), index=index, timeout=timeout, editor=editor)
    except BaseException as error:
        if repository.resolve("HEAD") == parent:
            absent = Blob(ABSENT_MODE, "0" * len(changes[0].before.id))
            _reset_entries(turn, {path: before.get(path, absent) for path in wanted})
        elif isinstance(error, CommitError):
            return None
        raise
    # A hook may have reformatted or added files, in an index that is now gone. What the user staged meanwhile stays.
    if stale := {c.path: c.before for c in staged_changes(repository) if c.path not in others}:
        committed = wanted | {change.path for change in staged_changes(repository, index, parent)}
        _reset_entries(turn, {path: blob for path, blob in stale.items() if path in committed})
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
        with taking_turn(repository) as turn:
            _change(turn, "switch", "--quiet", *([] if existing_branch(repository, name) else ["--create"]), name)
    except CommitError as error:
        if error.cause == "lock":
            raise
        raise CommitError("branch", f"cannot switch to the branch {name}: {error}") from None


@contextlib.contextmanager
def _editing_index(turn: Turn) -> Iterator[Path]:
    try:
        with turn.editing_index() as index:
            yield index
    except IndexLockedError as error:
        raise _locked(str(error)) from None


def _reset_entries(turn: Turn, entries: Mapping[str, Blob]) -> None:
    """Tidy the real index, if it can be had."""
    if entries:
        with contextlib.suppress(CommitError, OSError), _editing_index(turn) as index:
            _set_entries(turn, entries, index)


def _set_entries(turn: Turn, entries: Mapping[str, Blob], index: Path) -> None:
    if entries:
        rows = (f"{blob.mode} {blob.id}\t{path}" for path, blob in entries.items())
        _change(turn, "update-index", "-z", "--index-info", stdin=as_fields(sorted(rows)), index=index)


def _change(
    turn: Turn,
    *words: str,
    stdin: bytes = b"",
    index: Path | None = None,
    timeout: float | None = None,
    editor: str | None = None,
) -> str:
    """Run a command that changes the repository, and return what it printed."""
    from git.cmd import Git  # takes 90 ms, which only a write should pay

    # GitPython would put the user's hooks in the C locale; English messages from git are all that we need.
    variables = {"LC_ALL": os.environ.get("LC_ALL", ""), "LANGUAGE": "C", "PATH": program_path()}
    repository = turn.repository
    if editor:
        variables["GIT_EDITOR"] = editor
    if any(name in os.environ for name in LEAKED_VARIABLES):
        variables["GIT_DIR"], variables["GIT_COMMON_DIR"] = str(repository.git_dir), str(repository.common_dir)
        variables["GIT_WORK_TREE"] = str(repository.root)
        index = index or repository.git_dir / "index"
    if index:
        variables["GIT_INDEX_FILE"] = str(index)
    given = turn.as_input(stdin)
    running = Git(repository.root).execute(["git", *words], istream=given, as_process=True, env=variables)
    process = running.proc
    assert process is not None
    try:
        printed = b"".join(process.communicate(timeout=timeout)).decode(errors="replace").strip()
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


def _locked(lock: str) -> CommitError:
    return CommitError("lock", f"git is locked by {lock}. If no other git command is running, delete that file.")


def _explain(command: str, status: int, printed: str) -> CommitError:
    quoted = "".join(f"\n  {line}" for line in printed.split("\n")) if printed else " (it printed nothing)"
    if status < 0:
        return CommitError("git", f"git {command} was ended: {signal.strsignal(-status)}")
    if "No space left on device" in printed or "Out of diskspace" in printed:
        return CommitError("git", f"the disk is full:{quoted}")
    # git dies with 128 for its own reasons, and exits with 1 when a hook says no.
    if command == "commit" and status == 1:
        return CommitError("hook", f"a git hook refused the commit:{quoted}")
    if ".lock': File exists" in printed:
        return _locked(printed.partition("Unable to create '")[2].partition("': File exists")[0])
    if "identity unknown" in printed or "empty ident name" in printed or "tell me who you are" in printed:
        return CommitError("identity", _NO_IDENTITY)
    if "failed to write commit object" in printed or "signingkey" in printed or "failed to sign" in printed:
        return CommitError("signing", f"git could not sign the commit. Mend the key, or unset commit.gpgsign:{quoted}")
    return CommitError("git", f"git {command} failed:{quoted}")
