"""Telling an older tool's folder from a folder of documents, and handing it to its reader."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from litgit.corpus.corpus import Corpus, is_corpus
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.importing.batches import Progress
from litgit.importing.moving_in.lit_tools import is_lit_tools
from litgit.importing.moving_in.skill_literature.recognising import is_skill_literature
from litgit.importing.options import ImportOptions
from litgit.importing.report import ImportReport

# By each tool's name: how its folder is known, and the module whose `move_in` reads it. The first that fits is taken.
_TOOLS = {
    "lit-tools": (is_lit_tools, "litgit.importing.moving_in.lit_tools.moving"),
    "skill-literature": (is_skill_literature, "litgit.importing.moving_in.skill_literature.moving"),
}


def old_tool_of(folder: Path) -> str | None:
    if not os.path.isdir(folder) or is_corpus(folder):
        return None
    return next((tool for tool, (is_its_folder, _) in _TOOLS.items() if is_its_folder(folder)), None)


def require_outside_old_folders(root: Path, names: Sequence[str | os.PathLike[str]]) -> None:
    """A corpus inside an old folder would change it."""
    for folder in (Path(os.path.expanduser(name)) for name in names if name):
        if os.path.isdir(folder) and root.resolve().is_relative_to(folder.resolve()) and old_tool_of(folder):
            raise LitgitError(f"the corpus would lie in {folder}, which must stay as it is. Give it a folder outside.")


def move_in_if_old(
    corpus: Corpus,
    names: Sequence[str | os.PathLike[str]],
    options: ImportOptions,
    *,
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> ImportReport | None:
    """None if no name is that of an older tool's folder."""
    folders = (Path(os.path.expanduser(name)) for name in names if name)
    old = [(folder, tool) for folder in folders if (tool := old_tool_of(folder))]
    if not old:
        return None
    folder, tool = old[0]
    if len(names) > 1:
        raise LitgitError(f"{folder} is a {tool} folder, which is moved in by itself. Import the rest separately.")
    require_outside_old_folders(corpus.root, [folder])
    reader = import_module(_TOOLS[tool][1])
    report: ImportReport = reader.move_in(corpus, folder, options, progress=progress, notify=notify)
    return report
