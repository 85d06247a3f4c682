"""Citation keys. One that a work has ever had is never given to another."""

import itertools
from collections.abc import Iterable

from litgit.corpus.catalog import Catalog, follow_moves


class Keys:
    def __init__(self, catalog: Catalog, incoming: Iterable[str]) -> None:
        self._holders = {
            key: follow_moves(catalog, entry.id)[-1]
            for entry in sorted(catalog.values(), key=lambda entry: not entry.is_tombstone)
            for key in (entry.bib_key, *(entry.aliases or ()))
            if key
        }
        self._incoming = set(incoming)
        self._spoken_for = {key.casefold() for key in (*self._holders, *self._incoming, *catalog)}

    def holder(self, key: str) -> str | None:
        return self._holders.get(key)

    def give(self, key: str, source_id: str) -> bool:
        """Whether the key is now, or was already, that source's."""
        self._spoken_for.add(key.casefold())
        return self._holders.setdefault(key, source_id) == source_id

    def give_alias(self, alias: str, source_id: str) -> bool:
        """As in BibLaTeX, an entry's own key counts for more than another's `ids`."""
        return (alias in self._holders or alias not in self._incoming) and self.give(alias, source_id)

    def is_spoken_for(self, name: str) -> bool:
        """Whether a source or an incoming entry goes by it, in whatever letter case."""
        return name.casefold() in self._spoken_for

    def with_suffix(self, key: str) -> str:
        # Not `2020a`, which the next export of that library may well use.
        return next(name for number in itertools.count(2) if not self.is_spoken_for(name := f"{key}_{number}"))
