"""Which source each old work is, or is to be. Its old id is kept wherever the corpus allows."""

import itertools
import re
from collections import defaultdict

from litgit.corpus.catalog import follow_moves, ids_by_name, living
from litgit.corpus.schema import violations
from litgit.importing.holdings import Holdings
from litgit.importing.moving_in.skill_literature.folder import is_absolute
from litgit.importing.moving_in.skill_literature.works import OldWork, words
from litgit.text.folding import fold

MOVED_IN = "moved_in"


class Naming:
    def __init__(self, holdings: Holdings, titles: dict[OldWork, str], *, restore: bool) -> None:
        self._holdings, self._catalog, self._restore = holdings, dict(holdings.catalog), restore
        self._holders = {name.casefold(): source for name, source in ids_by_name(self._catalog).items()}
        self._earlier: defaultdict[str, list[str]] = defaultdict(list)
        for entry in living(self._catalog):
            if not entry.fault and (name := holdings.record(entry.id).text(MOVED_IN, "id")):
                self._earlier[name].append(entry.id)
        self.ids: dict[OldWork, str] = {}
        self._given: set[str] = set()
        for work, title in titles.items():
            if source := self._known(work, title):
                self._give(work, source)
        # An id that can stay as it is counts for more than one that has to be respelt.
        for work in sorted(titles, key=lambda work: _as_id(work.name) != work.name):
            if work not in self.ids:
                stem = _as_id(work.name)
                names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
                self._give(work, next(n for n in names if n not in self._holders and not holdings.has_folder(n)))

    def holder(self, name: str) -> str | None:
        return self._holders.get(name.casefold())

    def claim(self, name: str, source: str) -> bool:
        """Whether the name is now, or was already, that source's."""
        return self._holders.setdefault(name.casefold(), source) == source

    def _give(self, work: OldWork, source: str) -> None:
        self.ids[work], self._holders[source] = source, source
        self._given.add(source)

    def _known(self, work: OldWork, title: str) -> str | None:
        # Two old folders may use one id for two works.
        for source in (source for source in self._earlier.get(work.name, ()) if source not in self._given):
            record = self._holdings.record(source)
            paths = {record.text(MOVED_IN, "path"), place_of(work)}
            if len(paths) == 1 or None in paths or fold(title) == self._title(source):
                return source
        entry = self._catalog.get(_as_id(work.name))
        if entry is None or entry.id in self._given:
            return None
        if entry.fault or (entry.is_tombstone and not (self._restore and entry.removed)):
            return entry.id
        is_empty = entry.removed or entry.fulltext == "no"
        return entry.id if is_empty and (entry.removed or fold(title) == self._title(entry.id)) else None

    def _title(self, source: str) -> str:
        return fold(self._catalog[source].title or "")

    def heir(self, work: OldWork) -> str | None:
        """The living source that stands for the work."""
        last = follow_moves(self._catalog, self.ids[work])[-1]
        entry = self._catalog.get(last)
        return None if entry and entry.is_tombstone and not (self._restore and last == self.ids[work]) else last


def place_of(work: OldWork) -> str | None:
    said = words(work.fields.get("path"))
    return words(work.file or work.folder) or (said if said and not is_absolute(said) else None)


def _as_id(name: str) -> str:
    if not violations("source", {"id": name, "removed": "-"}):
        return name
    from anyascii import anyascii

    stem = re.sub(r"[^a-z0-9_-]+", "_", anyascii(name).lower())[:110].strip("_-") or "source"
    return f"{stem}_" if violations("source", {"id": stem, "removed": "-"}) else stem
