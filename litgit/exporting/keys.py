"""The key under which each source is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from litgit.corpus.catalog import Entry
from litgit.corpus.keys import NOT_FOR_ALL, KeyIndex
from litgit.exporting.formats import FORMATS
from litgit.text.cleaning import clean_line

# Whoever cites a key has a program that reads it, so a cited key need only leave the file's syntax whole.
_UNWRITABLE = {"bibtex": re.compile(r"[\s,{}]"), "biblatex": re.compile(r"""[\s,{}"#%'()=\\]""")}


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
    return [alias for alias in index.aliases_of(entry.id) if alias not in taken and not NOT_FOR_ALL.search(alias)]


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
    found = (_UNWRITABLE[format_] if wish.cited else NOT_FOR_ALL).search(wish.key)
    return found[0] if found else None
