"""The pre-commit framework takes unstaged edits out of the work tree while hooks run. A kill leaves them out."""

import contextlib
import os
import shlex
from pathlib import Path

from litgit.git.hooks import hook_status, is_frameworks
from litgit.git.repository import Repository


def where_edits_wait(repository: Repository, since: float) -> str | None:
    """What to tell after a commit was killed that began then. None without the framework's hook."""
    if not is_frameworks(hook_status(repository).hooks[0].path):
        return None
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = Path(os.environ.get("PRE_COMMIT_HOME") or os.path.join(cache, "pre-commit"))
    where = f"in a file named patch* under {folder}. `git apply FILE`"
    with contextlib.suppress(OSError, ValueError):
        # Other repositories' patches lie there too, so the first since then is only the likeliest.
        _, patch = min((made, file) for file in folder.glob("patch*") if (made := file.stat().st_mtime) >= since)
        where = f"in a patch under {folder}, most likely this one: `git apply {shlex.quote(str(patch))}`"
    return (
        "The pre-commit framework sets uncommitted edits aside during a commit, and may not have put them back. "
        f"If any of yours are missing, they are {where}, run in the repository's top folder, brings them back."
    )
