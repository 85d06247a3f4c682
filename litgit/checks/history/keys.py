"""Keys and aliases that no longer lead to the work that they led to."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping

from litgit.checks.history.changes import SourceChange
from litgit.checks.history.identity import have_like_titles
from litgit.checks.problem import Problem, quoted
from litgit.corpus.catalog import Catalog, Entry, entry_of, follow_moves, is_undone
from litgit.corpus.jsonfile import line_of
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record, record_or_none
from litgit.corpus.snapshot import Snapshot

RETIRED_KEYS = "retired_keys"


def check_keys(
    snapshot: Snapshot, changes: Mapping[str, SourceChange], catalog: Callable[[], Catalog], nesting: int
) -> Iterator[Problem]:
    """The catalog is asked for only if some source's names or fate have changed."""
    moving = {source: change for source, change in changes.items() if _may_move_a_name(change)}
    if not moving:
        return
    now = catalog()
    then = {source: entry for source, entry in now.items() if source not in moving}
    then |= {source: entry_of(source, change.old) for source, change in moving.items() if change.old}
    names = {
        name for side in (then, now) for source in moving if source in side for name in composed_names(side[source])
    }
    held_then = _holders(then, names)
    held_now = _holders(now, held_then)
    judge = _Judge(snapshot, changes, then, now, nesting)
    for name, holders in sorted(held_then.items()):
        yield from judge.name(name, holders, held_now.get(name, []))


def composed_names(entry: Entry) -> list[str]:
    """Its id, key and aliases, with accents in one form."""
    names = (entry.id, entry.bib_key, *(entry.aliases or ()))
    return [unicodedata.normalize("NFC", name) for name in names if name]


def _may_move_a_name(change: SourceChange) -> bool:
    if change.old and change.new:
        keys = ("bib_key", "aliases", "removed", "moved_to")
        return any(change.old.fields.get(key) != change.new.fields.get(key) for key in keys)
    return change.before is None or change.has_vanished


def _holders(catalog: Catalog, names: Collection[str]) -> dict[str, list[str]]:
    """The sources that go by each name. A tombstone's claim counts only where no living source has one."""
    alive: dict[str, list[str]] = {}
    dead: dict[str, list[str]] = {}
    for entry in catalog.values() if names else ():
        for name in composed_names(entry):
            if name in names:
                (dead if entry.is_tombstone else alive).setdefault(name, []).append(entry.id)
    return dead | alive


class _Judge:
    def __init__(
        self, snapshot: Snapshot, changes: Mapping[str, SourceChange], then: Catalog, now: Catalog, nesting: int
    ) -> None:
        self._snapshot, self._changes, self._then, self._now, self._nesting = snapshot, changes, then, now, nesting

    def name(self, name: str, holders: list[str], heirs: list[str]) -> Iterator[Problem]:
        # A source that is gone or broken is reported as that.
        holders = [h for h in holders if h in self._now and not self._now[h].fault and not is_undone(self._then, h)]
        works = [follow_moves(self._then, holder)[-1] for holder in holders]
        expected = {follow_moves(self._now, work)[-1] for work in works}
        if not holders or not expected.isdisjoint(follow_moves(self._now, heir)[-1] for heir in heirs):
            return
        if not expected & self._now.keys() or self._is_given_up(name, {*holders, *expected}):
            return
        shown = quoted(name)
        way_out = f"To give it up on purpose, put it in {RETIRED_KEYS}"
        if not heirs:
            message = f"the key {shown} no longer leads anywhere, and a manuscript may cite it. Keep it in aliases."
            yield self._problem(holders[0], name, "history-key", f"{message} {way_out}.")
        elif not any(self._may_take(heir, works[0]) for heir in heirs):
            heir = follow_moves(self._now, heirs[0])[-1]
            message = f"{shown} meant {works[0]}, and now means {heir}, so what cites it would cite another work."
            blamed = heirs[0] if heirs[0] in self._changes else holders[0]
            remedy = f"Give this source another name. {way_out} of {holders[0]}."
            yield self._problem(blamed, name, "history-identity", f"{message} {remedy}")

    def _is_given_up(self, name: str, sources: set[str]) -> bool:
        records = (self._record(source) for source in sorted(sources))
        return any(name == unicodedata.normalize("NFC", key) for r in records for key in r.texts(RETIRED_KEYS))

    def _may_take(self, heir: str, work: str) -> bool:
        """Whether a merge is being taken apart, or the name goes to another record of the same work."""
        end = follow_moves(self._now, heir)[-1]
        was_merged = end in self._then and end != work and follow_moves(self._then, end)[-1] == work
        if (
            was_merged
            and work in self._now
            and end in {*composed_names(self._then[work])} - {*composed_names(self._now[work])}
        ):
            return True
        change = self._changes.get(work)
        old, new = (change.old if change else None) or self._record(work), self._record(end)
        return end not in self._now or have_like_titles(old, new)

    def _record(self, source: str) -> Record:
        change, path = self._changes.get(source), record_path(source)
        if change and change.new:
            return change.new
        return record_or_none(
            self._snapshot.read(path) if self._snapshot.stamp(path) else None, self._nesting
        ) or Record({})

    def _problem(self, source: str, name: str, code: str, message: str) -> Problem:
        change, path = self._changes.get(source), record_path(source)
        pointer = ("aliases",) if name in (self._now[source].aliases or ()) else ("bib_key",)
        content = change.after if change and change.after else self._snapshot.read(path)
        return Problem(path, 1 if self._now[source].fault else line_of(content, pointer), code, message)
