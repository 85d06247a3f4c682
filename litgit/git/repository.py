"""Finding a repository, and asking it questions.

Reading goes straight to git's plumbing, because the hook cannot afford the time that GitPython takes to load.
Even `subprocess` loads only when git is run, which a search has no need to do.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from litgit.errors import LitgitError

if TYPE_CHECKING:
    from subprocess import CompletedProcess, Popen

# git exports these to its hooks. Left in place, they would aim our commands at whatever repository ran the hook.
LEAKED_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")

SPARSE_PATTERNS = "info/sparse-checkout"  # in git's folder
MOST_PATHS_IN_A_COMMAND = 200

# check-ignore takes plain paths, and refuses to be told that they are literal.
_NOT_LITERAL = {"GIT_LITERAL_PATHSPECS": "0"}
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


class GitError(LitgitError):
    """git is missing, or refused a command."""


def program_path() -> str:
    """The PATH without its relative folders, through which a corpus could supply a program."""
    return os.pathsep.join(filter(os.path.isabs, os.get_exec_path())) or os.defpath


def git_environment() -> dict[str, str]:
    """The user's environment, with git's messages in English and every path taken literally."""
    kept = {name: value for name, value in os.environ.items() if name not in LEAKED_VARIABLES}
    for name in ("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"):
        kept.pop(name, None)
    return {**kept, "PATH": program_path(), "LANGUAGE": "C", "GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0"}


def run_git(
    folder: Path, *words: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None
) -> "CompletedProcess[bytes]":
    import subprocess

    try:
        environment = {**git_environment(), **(variables or {})}
        return subprocess.run(["git", "-C", folder, *words], input=stdin, capture_output=True, env=environment)
    except FileNotFoundError:
        raise GitError("git is not installed, or is not on the PATH") from None


def git_failure(command: str, done: "CompletedProcess[bytes]") -> GitError:
    return GitError(f"git {command} failed: {done.stderr.decode(errors='replace').strip()}")


def fields_in(output: bytes) -> list[str]:
    """What a command printed under `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def as_fields(fields: Iterable[str]) -> bytes:
    """What a command reads under `-z --stdin`."""
    return b"".join(os.fsencode(field) + b"\0" for field in fields)


def _output(done: "CompletedProcess[bytes]") -> bytes:
    if done.returncode != 0:
        raise git_failure(done.args[3], done)
    return done.stdout


def _widen_output(process: "Popen[bytes]") -> None:
    """So that git gets further before it has to wait for a reader."""
    if sys.platform == "linux" and process.stdout:
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)


def _as_text(output: bytes) -> str:
    return os.fsdecode(output).removesuffix("\n")


class Repository(NamedTuple):
    root: Path
    git_dir: Path  # of this work tree
    common_dir: Path  # shared by all linked work trees

    def read(self, *words: str, stdin: bytes = b"", index: Path | None = None) -> bytes:
        """The output of a command that must succeed."""
        variables = {"GIT_INDEX_FILE": str(index)} if index else None
        return _output(run_git(self.root, *words, stdin=stdin, variables=variables))

    def read_together(
        self, commands: Sequence[Sequence[str]], index: Path, meanwhile: Callable[[], object]
    ) -> list[bytes]:
        """The outputs of commands that must succeed. They run beside each other, and beside `meanwhile`."""
        import subprocess

        environment, pipe = {**git_environment(), "GIT_INDEX_FILE": str(index)}, subprocess.PIPE
        with contextlib.ExitStack() as running:
            processes = []
            for words in commands:
                command = ["git", "-C", str(self.root), *words]
                process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment)
                processes.append(running.enter_context(process))
                _widen_output(process)
            meanwhile()
            streams = [process.communicate() for process in processes]
        return [
            _output(subprocess.CompletedProcess(process.args, process.returncode, *printed))
            for process, printed in zip(processes, streams, strict=True)
        ]

    def ask(self, *words: str) -> str | None:
        """The answer to a question, or None where git says no."""
        done = run_git(self.root, *words)
        return _as_text(done.stdout) if done.returncode == 0 else None

    def resolve(self, revision: str) -> str | None:
        """The id of the commit that a revision names."""
        return self.ask("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def head_or_empty_tree(self) -> str:
        """What the next commit will be compared with, also when it is the first."""
        return self.resolve("HEAD") or self.empty_tree()

    def empty_tree(self) -> str:
        return _as_text(self.read("hash-object", "-t", "tree", "--stdin"))

    def branch(self) -> str | None:
        """The current branch; None when HEAD is detached."""
        reference = self.ask("symbolic-ref", "--quiet", "HEAD")
        return reference.removeprefix("refs/heads/") if reference else None

    def operation_under_way(self) -> str | None:
        """`merge`, `rebase` and so on, if one is waiting to be finished."""
        return next((name for marker, name in _OPERATIONS.items() if (self.git_dir / marker).exists()), None)

    def index_to_commit(self) -> Path:
        """The index that is about to be committed. Under `commit -a` or `commit PATH`, git names a temporary one."""
        named = os.environ.get("GIT_INDEX_FILE")
        if named:
            index = (self.root / named).resolve()
            # Another repository's hook may be running us.
            if index.parent == self.git_dir or not (index.parent / "HEAD").exists():
                return index
        return self.git_dir / "index"

    def uncommitted(self, *paths: str) -> list[str]:
        """The files at or under the paths that differ from HEAD, are staged, or are new."""
        output = self.read("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", *paths)
        return sorted({row[3:] for row in fields_in(output)})

    def tracked(self, path: str) -> list[str]:
        """The files at or under the path that the index has."""
        return fields_in(self.read("ls-files", "-z", "--", path))

    def is_committed(self, path: str, revision: str = "HEAD") -> bool:
        return self.ask("cat-file", "-e", f"{revision}:{path}") is not None

    def ignores(self, path: str) -> bool:
        return run_git(self.root, "check-ignore", "--quiet", "--", f"./{path}", variables=_NOT_LITERAL).returncode == 0

    def has_rules_to_ignore(self, paths: Sequence[str]) -> bool:
        """Whether the ignore rules cover them all, tracked or not."""
        asked, words = as_fields(f"./{path}" for path in paths), ("check-ignore", "--no-index", "-z", "--stdin")
        return run_git(self.root, *words, stdin=asked, variables=_NOT_LITERAL).stdout == asked

    def ignored_files(self, paths: Sequence[str]) -> list[str]:
        """The untracked files at or under the paths that `git add` would pass over."""
        return fields_in(self.read("ls-files", "--others", "--ignored", "--exclude-standard", "-z", "--", *paths))

    def lfs_files(self, paths: Sequence[str]) -> list[str]:
        """Those that the attributes give to Git LFS, which commits a pointer in the place of each."""
        fields = fields_in(self.read("check-attr", "-z", "--stdin", "filter", stdin=as_fields(paths))) if paths else []
        return [path for path, value in zip(fields[::3], fields[2::3], strict=True) if value == "lfs"]

    def prefix_of(self, folder: Path) -> str:
        """A folder's path from the root, with a closing slash; empty for the root itself."""
        return _as_text(_output(run_git(folder, "rev-parse", "--show-prefix")))


def find_repository(folder: Path) -> Repository | None:
    """The repository whose work tree holds the folder."""
    questions = ("--show-toplevel", "--absolute-git-dir", "--git-common-dir")
    done = run_git(folder, "rev-parse", *questions)
    if done.returncode != 0 and b"not a git repository (or any" in done.stderr:
        return None
    answers = _as_text(_output(done)).split("\n")
    if len(answers) != len(questions):  # a folder's name holds a newline
        answers = [_as_text(_output(run_git(folder, "rev-parse", question))) for question in questions]
    repository = Repository(*((folder / answer).resolve() for answer in answers))
    # A commit can hold a folder that looks like git's own, with settings that name a work tree, and programs to run.
    if folder.resolve().is_relative_to(repository.git_dir):
        raise GitError(f"{repository.git_dir} poses as git's own folder, and litgit does not run git with its settings")
    return repository


def may_be_sparse(folder: Path) -> bool:
    """False only where that is plain without asking git: in an ordinary clone that has no sparse patterns."""
    real = folder.resolve()
    git_dir = next(filter(os.path.lexists, (step / ".git" for step in (real, *real.parents))), None)
    return git_dir is None or not os.path.isfile(git_dir / "HEAD") or os.path.lexists(git_dir / SPARSE_PATTERNS)


def create_repository(folder: Path) -> Repository:
    """A new repository, on the user's default branch, or else on `main`."""
    has_default = run_git(folder, "config", "init.defaultBranch").returncode == 0
    _output(run_git(folder, "init", "--quiet", *([] if has_default else ["--initial-branch=main"])))
    repository = find_repository(folder)
    assert repository is not None
    return repository
