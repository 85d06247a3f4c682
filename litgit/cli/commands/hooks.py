from argparse import Namespace
from typing import Any

from litgit.cli.output import nearby, note, print_json, say, say_lines
from litgit.corpus.corpus import open_corpus
from litgit.git.hooks import HookStatus, hook_status, install_hooks, uninstall_hooks

_STATES = {
    "installed": "installed",
    "connected": "someone else's, and calls litgit",
    "missing": "not installed",
    "not-executable": "not executable, so git skips it",
    "litgit-gone": "cannot find litgit, so it refuses every commit",
}


def run(arguments: Namespace) -> int:
    repository = open_corpus(arguments.corpus).repository
    if arguments.action == "install":
        status = install_hooks(repository, shared=arguments.shared)
    else:
        status = uninstall_hooks(repository) if arguments.action == "uninstall" else hook_status(repository)
    if arguments.action == "install" and arguments.shared and status.shared:
        note("The hooks hold this machine's path to Python. Elsewhere they use the litgit on the PATH.")
    if arguments.json:
        print_json(hooks_as_json(status))
    else:
        for hook in status.hooks:
            chained = f"; {nearby(hook.chained)} runs too" if hook.chained else ""
            say(f"{nearby(hook.path)}: {_STATES[hook.state]}{chained}")
        say_lines(describe_guard(status))
    return 0 if status.active or arguments.action == "uninstall" else 2 if arguments.action == "install" else 1


def describe_guard(status: HookStatus) -> str:
    if status.active:
        return "Every commit is checked."
    if any(hook.state == "litgit-gone" for hook in status.hooks):
        return f"No hook is active: the one installed cannot find litgit, and refuses every commit. {status.remedy}"
    inactive = [hook.name for hook in status.hooks if not hook.active]
    if len(inactive) == len(status.hooks):
        return f"No hook is active, so commits are not checked. {status.remedy}"
    return f"No {inactive[0]} hook is active, so some commits are not checked. {status.remedy}"


def hooks_as_json(status: HookStatus) -> dict[str, Any]:
    hooks = [
        {"name": h.name, "path": str(h.path), "state": h.state, "chained": str(h.chained) if h.chained else None}
        for h in status.hooks
    ]
    return {"active": status.active, "folder": str(status.folder), "hooks": hooks, "remedy": status.remedy}
