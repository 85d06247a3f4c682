"""What a change loses of its parents: folders, keys, the meaning of either, texts, and what people wrote."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial

from litgit.checks.history.changes import SourceChange, changed_sources
from litgit.checks.history.files import check_emptied_writing, check_shared_files
from litgit.checks.history.identity import FORMER_TITLES, described, is_another_work
from litgit.checks.history.keys import check_keys
from litgit.checks.history.slips import check_slips
from litgit.checks.history.texts import check_texts
from litgit.checks.history.writing import check_writing
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.catalog import Catalog, load_catalog
from litgit.corpus.layout import SOURCES, record_path, source_of
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import Snapshot, commit_snapshot
from litgit.git.history import merge_base

_OF_NAMES = ("history-id", "history-key", "history-identity")


def check(scope: Scope) -> Iterable[Problem]:
    return check_history(scope.snapshot, scope.parents, scope.given, scope.nesting, scope.catalog_since)


def check_history(
    snapshot: Snapshot,
    parents: Sequence[str],
    touched: Collection[str] | None,
    nesting: int,
    catalog: Callable[[str], Catalog] | None = None,
) -> Iterable[Problem]:
    """`parents` are commit ids, the branch's own first. `catalog` gives the snapshot's, if the caller has it:
    for each parent, at least the part that is linked to the change from there.

    A merge answers for every name that its own branch loses. For anything else, it answers only if neither branch
    had lost it already.
    """
    sources = None if touched is None else {source for path in touched if (source := source_of(path))}
    whole = cache(partial(load_catalog, snapshot, nesting))
    problems: dict[Problem, None] = {}
    for place, parent in enumerate(parents):
        get_catalog = partial(catalog, parent) if catalog else whole
        # What a merge drops of the other branch is no change to this one, and so is among no touched paths.
        found = list(_since(parent, snapshot, None if place else sources, nesting, get_catalog))
        found += check_shared_files(snapshot, parent, None if place else touched)
        inherited = _inherited(snapshot, parents, parent, nesting) if found and len(parents) > 1 else set()
        for problem in found:
            if (not place and problem.code in _OF_NAMES) or problem._replace(line=1) not in inherited:
                problems[problem] = None
    return list(problems)


def _since(
    parent: str, snapshot: Snapshot, sources: set[str] | None, nesting: int, catalog: Callable[[], Catalog]
) -> Iterator[Problem]:
    changes = changed_sources(snapshot, parent, sources, nesting)
    for change in changes.values():
        yield from _folder(snapshot, change)
    yield from check_keys(snapshot, changes, catalog, nesting)
    yield from check_writing(snapshot, changes, catalog, nesting)
    yield from check_emptied_writing(snapshot, changes)
    yield from check_texts(snapshot, changes)
    yield from check_slips(changes)


def _inherited(snapshot: Snapshot, parents: Sequence[str], parent: str, nesting: int) -> set[Problem]:
    """The losses that the other branches had already, since they parted from this one."""
    base = merge_base(snapshot.corpus.repository, parents)
    if base is None:
        return set()
    others = (commit_snapshot(snapshot.corpus, other) for other in parents if other != parent)
    return {problem._replace(line=1) for other in others for problem in check_history(other, [base], None, nesting)}


def _folder(snapshot: Snapshot, change: SourceChange) -> Iterator[Problem]:
    path, old, new = record_path(change.id), change.old, change.new
    if change.has_vanished:
        # A folder under a wrong name can hold no tombstone, and must be free to go.
        is_misnamed = old and old.text("id") not in (None, change.id)
        is_link = snapshot.is_link(path) or snapshot.is_link(f"{SOURCES}/{change.id}")
        if is_misnamed or is_link or violations("source", {"id": change.id, "removed": "yes"}):
            return
        if old and old.is_tombstone:
            message = "this tombstone is gone, so its names lead nowhere. Restore it with git."
        else:
            message = (
                "this source is gone, and no tombstone says where. Restore its folder with git, "
                "and then use `litgit remove` or `litgit rename`."
            )
        yield Problem(path, 1, "history-id", message)
    elif old and new and not new.text("moved_to") and is_another_work(old, new):
        message = (
            f"{change.id} was {described(old)}, and is now {described(new)}, so what cites it would cite another work. "
            f"Import that as a source of its own. If the old description was wrong, put its title in {FORMER_TITLES}: "
            "`litgit edit --force` does."
        )
        yield Problem(path, change.line_of("title"), "history-identity", message)
