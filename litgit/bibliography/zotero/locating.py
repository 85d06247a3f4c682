"""Finding the user's Zotero library."""

import os
from pathlib import Path

from litgit.bibliography.zotero.profiles import DATABASE_NAME, data_folders
from litgit.errors import LitgitError

EXPORT_NAME = "zotero-library.json"

_HOW_TO_SET_UP = (
    "To set one up, do one of these:\n"
    "  - give Zotero's data directory, as in --zotero ~/Zotero (see Settings > Advanced > Files and Folders);\n"
    "  - set ZOTERO_LIBRARY to that directory, or to an export;\n"
    '  - in Zotero with Better BibTeX, choose File > Export Library, "BetterBibTeX JSON" and "Keep updated",\n'
    f"    and save it as {EXPORT_NAME} in the corpus."
)


class NoLibraryError(LitgitError):
    """There is no Zotero library where one was named, or in any usual place. The message says how to set one up."""


def locate_library(given: str | None, corpus_root: Path) -> Path:
    """The zotero.sqlite or the export. A place that the user has named is the only one tried."""
    if given:
        return _named(given, "")
    if variable := os.environ.get("ZOTERO_LIBRARY"):
        return _named(variable, ", which ZOTERO_LIBRARY names")
    folders = [corpus_root, Path(), *map(_expanded, filter(None, [os.environ.get("LITERATURE_DIR")]))]
    places = [folder / EXPORT_NAME for folder in folders] + [folder / DATABASE_NAME for folder in data_folders()]
    if found := next(filter(os.path.isfile, places), None):
        return found
    raise NoLibraryError(f"no Zotero library was found. {_HOW_TO_SET_UP}")


def _named(name: str, named_by: str) -> Path:
    path = _expanded(name)
    if found := next(filter(os.path.isfile, (path, path / DATABASE_NAME, path / EXPORT_NAME)), None):
        return found
    cause = f"it holds no {DATABASE_NAME}" if os.path.isdir(path) else "there is no such file or folder"
    raise NoLibraryError(f"no Zotero library is at {name}{named_by}: {cause}. {_HOW_TO_SET_UP}")


def _expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))
