"""Which source a cited key means."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from litgit.corpus.catalog import Catalog, Entry, follow_moves, living
from litgit.corpus.sources import names_of

# All that BibTeX, Biber and pandoc each accept in a key.
NOT_FOR_ALL = re.compile(r"[^\w!$&*+./:;?@\[\]`-]")
_SUFFIXED = re.compile(r"(.*)-[0-9a-f]{4,64}")


class KeyIndex:
    """Exact names only: a manuscript must never come to cite another work because that starts alike."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        alive = living(catalog)
        self._tiers = [
            _index((entry.bib_key or entry.id, entry) for entry in alive),
            _index((alias, entry) for entry in alive for alias in entry.aliases or ()),
            _index((entry.id, entry) for entry in alive),
            _index((name, entry) for entry in catalog.values() if entry.is_tombstone for name in names_of(entry)),
        ]

    def meanings(self, key: str) -> list[Entry]:
        """The sources that go by this name, or else the tombstones that lead to none."""
        named = next((tier[key] for tier in self._tiers if key in tier), None)
        if named is None:
            return [entry for original in self.originals(key) for entry in self.meanings(original)]
        ends = (self.catalog.get(follow_moves(self.catalog, entry.id)[-1]) for entry in named)
        return list({end.id: end for end in ends if end and not end.is_tombstone}.values()) or named

    def originals(self, key: str) -> list[str]:
        """The names for which an export writes this key, if it is no name itself."""
        parts = _SUFFIXED.fullmatch(key)
        if parts is None or key.lower() in self._lowered:
            return []
        return [name for name in self._by_stem.get(parts[1].lower(), ()) if key in _substitutes(name)]

    def substitute(self, name: str) -> str:
        """A key that any format can hold. It depends on the name alone, unless another name would give it too."""
        alike = (other for other in self._by_stem.get(_stem(name).lower(), ()) if other != _composed(name))
        theirs = {key.lower() for other in alike for key in _substitutes(other)}
        return next(key for key in _substitutes(name) if key.lower() not in self._lowered and key.lower() not in theirs)

    def source_of(self, key: str) -> str | None:
        """The id of the one living source that the key means."""
        found = self.meanings(key)
        return found[0].id if len(found) == 1 and not found[0].is_tombstone else None

    def aliases_of(self, source_id: str) -> list[str]:
        """Those that mean nothing else."""
        aliases = dict.fromkeys(self.catalog[source_id].aliases or ())
        return [alias for alias in aliases if alias and self.source_of(alias) == source_id]

    @cached_property
    def _lowered(self) -> set[str]:
        return {name.lower() for tier in self._tiers for name in tier}

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        stems = defaultdict(list)
        for name in sorted({name for tier in self._tiers for name in tier}):
            stems[_stem(name).lower()].append(name)
        return stems


def _index(pairs: Iterable[tuple[str, Entry]]) -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for name, entry in pairs:
        index[_composed(name)].append(entry)
    return index


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _stem(name: str) -> str:
    return NOT_FOR_ALL.sub("", _composed(name)) or "key"


def _substitutes(name: str) -> list[str]:
    stem, digest = _stem(name), hashlib.sha256(_composed(name).encode()).hexdigest()
    return [f"{stem}-{digest[:length]}" for length in range(4, len(digest) + 1)]
