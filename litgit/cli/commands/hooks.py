from argparse import Namespace
from pathlib import Path
from typing import Any

from litgit.checks.skills.in_corpus import holds_library
from litgit.cli.output import nearby, note, print_json, say, say_lines
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.layout import SETTINGS_FILE
from litgit.errors import LitgitError
from litgit.git.driver import names_driver
from litgit.git.hooks import Hook, HookStatus, hook_status, install_hooks, uninstall_hooks
from litgit.git.repository import Repository, find_repository

_STATES = {
    "installed": "installed",
    "connected": "someone else's, and calls litgit",
    "missing": "not installed",
    "not-executable": "not executable, so git skips it",
    "litgit-gone": "cannot find litgit, so it refuses every commit",
}
_MERGE_STATES = {**_STATES, "litgit-gone": "cannot find litgit"}


def run(arguments: Namespace) -> int:
    repository, corpus = _guarded(arguments)
    if arguments.action == "install":
        status = install_hooks(repository, shared=arguments.shared)
    else:
        status = uninstall_hooks(repository) if arguments.action == "uninstall" else hook_status(repository)
    if arguments.action == "install" and arguments.shared and status.shared:
        note("The hooks hold this machine's path to Python. Elsewhere they use the litgit on the PATH.")
    is_named = corpus is not None and names_driver(repository, corpus.prefix + SETTINGS_FILE)
    if arguments.json:
        print_json({**hooks_as_json(status), "driver_named": is_named})
    else:
        for hook in (*status.hooks, *status.notices):
            chained = f"; {nearby(hook.chained)} runs too" if hook.chained else ""
            say(f"{nearby(hook.path)}: {(_STATES if hook in status.hooks else _MERGE_STATES)[hook.state]}{chained}")
        unused = "" if is_named or corpus is None else "; .gitattributes does not name it, which `litgit init` mends"
        say(f"merge driver: {_MERGE_STATES[status.driver]}{unused}")
        say_lines(describe_guard(status))
    return 0 if status.active or arguments.action == "uninstall" else 2 if arguments.action == "install" else 1


def _guarded(arguments: Namespace) -> tuple[Repository, Corpus | None]:
    """A repository that holds a skill library needs no corpus, and comes before one that merely lies nearby."""
    try:
        corpus = open_corpus(arguments.corpus)
    except LitgitError:
        if here := _with_library(arguments):
            return here, None
        raise
    if here := _with_library(arguments, corpus):
        return here, None
    return corpus.repository, corpus


def _with_library(arguments: Namespace, corpus: Corpus | None = None) -> Repository | None:
    is_chosen = arguments.corpus is not None or (corpus is not None and corpus.root == Path.cwd())
    here = None if is_chosen else find_repository(Path.cwd())
    return here if here and not (corpus and corpus.root.is_relative_to(here.root)) and holds_library(here) else None


def describe_guard(status: HookStatus) -> str:
    if status.active:
        gaps = ["git merges records by lines"] * (status.driver in ("missing", "litgit-gone"))
        gaps += ["no hook tells of works that a merge brings twice"] * (not status.notices[0].active)
        remedy = f"Run `litgit hooks install{' --shared' * (status.shared and not status.notices[0].active)}`."
        return "Every commit is checked." + (f"\nBut {', and '.join(gaps)}. {remedy}" if gaps else "")
    if any(hook.state == "litgit-gone" for hook in status.hooks):
        return f"No hook is active: the one installed cannot find litgit, and refuses every commit. {status.remedy}"
    inactive = [hook.name for hook in status.hooks if not hook.active]
    if len(inactive) == len(status.hooks):
        return f"No hook is active, so commits are not checked. {status.remedy}"
    return f"No {inactive[0]} hook is active, so some commits are not checked. {status.remedy}"


def hooks_as_json(status: HookStatus) -> dict[str, Any]:
    return {
        "active": status.active,
        "folder": str(status.folder),
        "hooks": list(map(_as_json, status.hooks)),
        "notices": list(map(_as_json, status.notices)),
        "driver": status.driver,
        "remedy": status.remedy,
    }


def _as_json(hook: Hook) -> dict[str, Any]:
    chained = str(hook.chained) if hook.chained else None
    return {"name": hook.name, "path": str(hook.path), "state": hook.state, "chained": chained}
