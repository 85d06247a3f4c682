"""The stamp of every record and text, which each search needs before it may believe a cache.

At 10,000 sources, asking the system for them takes as long as loading litgit's code. So a command that only reads has
copies of its process ask meanwhile. This module loads first, and imports little.
"""

import os
import stat
import time
from collections.abc import Sequence
from functools import partial

from litgit.aside import Aside
from litgit.corpus.layout import CACHE, RECORD_NAME, SOURCES, TEXT_NAME

# The folders under `sources/`, and the stamp of one file in each.
Survey = tuple[list[str], list[str | None]]
# In place of the stamp of a link, a folder or a file that has just changed.
LOOK_CLOSELY = ""

_CATALOGS = ("catalog-brief-files.json", "catalog-files.json")
_SETTLED_NANOSECONDS = 2 * 10**9  # the longest tick of any file system's clock
_LARGE_CATALOG = 200_000  # bytes, or about 1,000 sources
_begun: dict[str, dict[str, Aside[Survey]]] = {}  # by the corpus's folder, and the file's name


def stamp_of(facts: os.stat_result) -> str:
    # The hash of whole numbers is the same in every run, and a third as long to write and read as they are.
    return hex(hash((facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)))


def real_folders(root: str) -> list[str]:
    """Those under `sources/` to which no link leads, sorted."""
    sources = os.path.join(root, SOURCES)
    if os.path.islink(sources) or not os.path.isdir(sources):
        return []
    with os.scandir(sources) as entries:
        return sorted([entry.name for entry in entries if entry.is_dir(follow_symlinks=False)])


def stamps_in(root: str, folders: Sequence[str], name: str) -> list[str | None]:
    """Of the file of this name in each real folder. None where there is none."""
    sources, settled = os.path.join(root, SOURCES), time.time_ns() - _SETTLED_NANOSECONDS
    stamps: list[str | None] = []
    for folder in folders:
        try:
            facts = os.lstat(f"{sources}/{folder}/{name}")
        except (FileNotFoundError, NotADirectoryError):
            stamps.append(None)
        else:
            is_plain = facts.st_mtime_ns < settled and facts.st_ctime_ns < settled and stat.S_ISREG(facts.st_mode)
            stamps.append(stamp_of(facts) if is_plain else LOOK_CLOSELY)
    return stamps


def begin_surveys(root: str) -> None:
    """Where that saves time. Nothing may be written to the corpus before they are taken."""
    if root not in _begun and any(_is_large(os.path.join(root, CACHE, name)) for name in _CATALOGS):
        _begun[root] = {name: Aside(partial(_survey, root, name)) for name in (RECORD_NAME, TEXT_NAME)}


def take_surveys(root: str) -> dict[str, Aside[Survey]]:
    """By the file's name, if any were begun. Once only, since they grow old."""
    return _begun.pop(root, {})


def drop_surveys() -> None:
    """Those that nobody has taken."""
    while _begun:
        for survey in _begun.popitem()[1].values():
            survey.close()


def _survey(root: str, name: str) -> Survey:
    folders = real_folders(root)
    return folders, stamps_in(root, folders, name)


def _is_large(catalog: str) -> bool:
    try:
        return os.lstat(catalog).st_size >= _LARGE_CATALOG
    except OSError:
        return False
