"""Which source a cited key means, and the key under which each source is written."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from litgit.corpus.catalog import Catalog, Entry, follow_moves, living
from litgit.corpus.sources import names_of
from litgit.exporting.formats import FORMATS
from litgit.text.cleaning import clean_line

# All that BibTeX, Biber and pandoc each accept in a key.
_NOT_FOR_ALL = re.compile(r"[^\w!$&*+./:;?@\[\]`-]")
# Whoever cites a key has a program that reads it, so a cited key need only leave the file's syntax whole.
_UNWRITABLE = {"bibtex": re.compile(r"[\s,{}]"), "biblatex": re.compile(r"""[\s,{}"#%'()=\\]""")}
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
        if named is None and (parts := _SUFFIXED.fullmatch(key)):
            originals = (name for name in self._by_stem.get(parts[1].lower(), ()) if key in _substitutes(name))
            return [entry for original in originals for entry in self.meanings(original)]
        ends = (self.catalog.get(follow_moves(self.catalog, entry.id)[-1]) for entry in named or ())
        return list({end.id: end for end in ends if end and not end.is_tombstone}.values()) or named or []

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


class Wish(NamedTuple):
    """A source to be written, and the key that it should have."""

    key: str
    id: str
    cited: bool = False


class Grant(NamedTuple):
    wish: Wish
    key: str
    reason: str | None = None  # why the key is not the one wished for


def grant_keys(
    wishes: Iterable[Wish], format_: str, index: KeyIndex, keys_on_file: Callable[[], Collection[str]]
) -> list[Grant]:
    """A valid key for each, all different, in the order of the export."""
    rivals = defaultdict(list)
    for wish in wishes:
        rivals[comparable(wish.key, format_)].append(wish)
    grants: list[Grant] = []
    for group in rivals.values():
        if len(group) > 1:
            # A key must not pass to another work in a file that a manuscript may already rely on.
            on_file = keys_on_file()
            group.sort(key=lambda wish: (not wish.cited, wish.key not in on_file, wish.key.swapcase(), wish.id))
        grants += _settle(group, format_, index)
    # A manuscript may cite both a key and its substitute. The grant that says why is the one to keep.
    distinct = {grant.key: grant for grant in sorted(grants, key=lambda grant: grant.reason is not None)}
    return in_order(distinct.values())


def in_order(grants: Iterable[Grant]) -> list[Grant]:
    return sorted(grants, key=lambda grant: (grant.key.lower(), grant.key))


def comparable(key: str, format_: str) -> bytes:
    """BibTeX ignores case, of ASCII letters only."""
    return key.encode().lower() if format_ == "bibtex" else key.encode()


def usable_aliases(entry: Entry, taken: Collection[str], index: KeyIndex) -> list[str]:
    """Those that BibLaTeX's `ids` can hold, and that mean nothing else."""
    return [alias for alias in index.aliases_of(entry.id) if alias not in taken and not _NOT_FOR_ALL.search(alias)]


def _settle(group: list[Wish], format_: str, index: KeyIndex) -> Iterator[Grant]:
    holder, claims = None, Counter(wish.key for wish in group)
    for wish in group:
        if flaw := key_flaw(wish, format_):
            reason = f"a key in {FORMATS[format_]} cannot hold {flaw!r}"
        elif holder is None:
            holder = wish
            yield Grant(wish, wish.key)
            continue
        elif holder.key == wish.key:
            reason = f"{holder.id} has the same key"
        else:
            reason = f"BibTeX takes it for {holder.key}"
        yield Grant(wish, index.substitute(wish.key if claims[wish.key] == 1 else wish.id), reason)


def key_flaw(wish: Wish, format_: str) -> str | None:
    if format_ not in _UNWRITABLE:
        return None if clean_line(wish.key) == wish.key else "stray spaces or invisible characters"
    found = (_UNWRITABLE[format_] if wish.cited else _NOT_FOR_ALL).search(wish.key)
    return found[0] if found else None


def _index(pairs: Iterable[tuple[str, Entry]]) -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for name, entry in pairs:
        index[_composed(name)].append(entry)
    return index


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _stem(name: str) -> str:
    return _NOT_FOR_ALL.sub("", _composed(name)) or "key"


def _substitutes(name: str) -> list[str]:
    stem, digest = _stem(name), hashlib.sha256(_composed(name).encode()).hexdigest()
    return [f"{stem}-{digest[:length]}" for length in range(4, len(digest) + 1)]
