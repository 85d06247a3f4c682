"""Files that nothing reads: links, backups, texts in the wrong place, and originals that have moved."""

import os
import re
from collections.abc import Iterator

from litgit.checks.files.reading import link_problem
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.layout import (
    LOCAL_TEXTS,
    ORIGINALS,
    OWN_FILES,
    RECORD_NAME,
    TEXT_NAME,
    WRITING_NAMES,
    name_in_source,
    record_path,
    source_of,
)
from litgit.corpus.snapshot import WorkTree

_KNOWN = (RECORD_NAME, TEXT_NAME, *WRITING_NAMES)
_QUARANTINED = re.compile(
    r"(?i)(?:\.(?:bak(?:[-._][^/]*)?|rejected|orig|rej|sw[op])|~|/\.DS_Store|/Thumbs\.db)\Z"
    r"|conflicted copy|\.sync-conflict-"
)
_TEXTS = (".md", ".markdown", ".txt", ".rst", ".adoc", ".html", ".htm", ".xhtml", ".rtf", ".docx")
_A_RECORD = re.compile(r"(?i)(?:^|/)source\b[^/]*\.json\Z")


def is_quarantined(path: str) -> bool:
    return name_in_source(path) not in _KNOWN and _QUARANTINED.search(path) is not None


def check(scope: Scope) -> Iterator[Problem]:
    yield from (link_problem(path) for path in scope.paths if scope.snapshot.is_link(path) and path not in OWN_FILES)
    yield from _unread(scope)
    yield from _on_this_machine(scope)


def _unread(scope: Scope) -> Iterator[Problem]:
    for path in (path for path in scope.paths if name_in_source(path) not in _KNOWN and scope.snapshot.stamp(path)):
        source = source_of(path)
        if is_quarantined(path):
            message = "this is a backup or a leftover, which no search reads. Delete it: git keeps earlier versions."
            yield Problem(path, 1, "files-quarantined", message)
        elif source and (path.lower().endswith(_TEXTS) or _A_RECORD.search(path)):
            if scope.snapshot.stamp(record_path(source)):
                remedy = f"In a source's folder litgit reads only {', '.join(_KNOWN)}. Rename it, or move it out."
            else:
                remedy = "Move it out of sources/, and `litgit import` it."
            yield Problem(path, 1, "files-unindexed", f"no record describes this file, so no search reads it. {remedy}")


def _on_this_machine(scope: Scope) -> Iterator[Problem]:
    """The ignored folders and a sparse checkout's gaps, of which no commit knows."""
    if isinstance(scope.snapshot, WorkTree):
        yield from _broken_links(scope)
        yield from _local_texts(scope, scope.snapshot)
    if absent := sorted(filter(scope.covers, scope.unseen)):
        others = f"this file and {len(absent) - 1:,} more are" if len(absent) > 1 else "this file is"
        message = f"{others} outside the sparse checkout, and so unchecked. `litgit check --at HEAD` covers everything."
        yield Problem(absent[0], 1, "files-unchecked", message)


def _broken_links(scope: Scope) -> Iterator[Problem]:
    root, around = scope.snapshot.corpus.root, scope.snapshot.surroundings
    paths = _files_in(scope, ORIGINALS)
    broken = [path for path in paths if not os.path.exists(f"{root}/{path}")]
    # Links that came with the clone were never meant to work on a machine that has no originals.
    if around and len(broken) == sum(not path.rpartition("/")[2].startswith(".") for path in paths):
        broken = [path for path in broken if not around.is_link(path)]
    for path in broken:
        if scope.sources is None or _stem(path) in scope.sources:
            message = "this link leads nowhere. `litgit relink FOLDER` finds originals that have moved."
            yield Problem(path, 1, "files-broken-link", message)


def _local_texts(scope: Scope, tree: WorkTree) -> Iterator[Problem]:
    for path in _files_in(scope, LOCAL_TEXTS):
        source = _stem(path)
        if not path.endswith(".md") or not (scope.sources is None or source in scope.sources):
            continue
        from litgit.corpus.coverage import LOCAL_DIFFERS, text_state

        # One that no record claims may well be another branch's.
        entry = scope.catalog.get(source)
        if (
            entry
            and entry.fulltext == "local"
            and not entry.is_tombstone
            and text_state(tree, entry).reason == LOCAL_DIFFERS
        ):
            yield Problem(path, 1, "files-unsearchable", f"every search leaves this source out: {LOCAL_DIFFERS}.")


def _files_in(scope: Scope, folder: str) -> list[str]:
    place = scope.snapshot.corpus.root / folder
    try:
        return [] if place.is_symlink() else [f"{folder}/{name}" for name in sorted(os.listdir(place))]
    except (FileNotFoundError, NotADirectoryError):
        return []


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]
