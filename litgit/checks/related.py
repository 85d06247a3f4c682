"""The few sources that a change to some others can have to do with.

Two records can only clash, or lead to one another, through a name that both hold: an id, a key, a DOI or a hash. So
the checks between sources give the same verdict on all that is linked by names as on the whole catalog. Finding that
needs only a short mark for each name, which is cached by the record's blob and loads in a fraction of the time.
"""

import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.catalog import Catalog, Entry, read_entries
from litgit.corpus.layout import text_path
from litgit.corpus.snapshot import StoredTree

# Raise the number whenever a record's marks would come out differently.
_CACHE, _VERSION = "related-blobs.json", "related-1"
_MISSES_WORTH_SAVING = 16
# Beyond these, the whole catalog is the quicker way.
_MOST_MISSES, _MOST_LINKED = 256, 512


def related_entries(
    tree: StoredTree, starts: Sequence[Entry], nesting: int, whole: Callable[[], Catalog]
) -> Catalog | None:
    """Those that a chain of shared names links to the starts, in order of id. None if there are very many."""
    marks = _marks_by_source(tree, nesting, whole)
    sources, lines = list(marks), "\n".join(marks.values())
    found, seen = set[str](), set[str]()
    waiting = {mark for entry in starts for mark in _marks(entry).split()}
    while waiting:
        seen |= waiting
        found |= (holders := {sources[line] for mark in waiting for line in _lines_with(mark, lines)})
        waiting = {mark for source in holders for mark in marks[source].split()} - seen
        if len(seen) + len(waiting) + len(found) > _MOST_LINKED:
            return None
    entries = read_entries(tree, sorted(found), nesting)
    # A text with no record has an entry too, whose one name is its folder's.
    names = {name for entry in (*starts, *entries.values()) for name in _names(entry) if "/" not in name}
    names |= {unicodedata.normalize(form, name) for name in names for form in ("NFC", "NFD")}
    unrecorded = {name for name in names - found if tree.stamp(text_path(name))}
    return read_entries(tree, sorted(found | unrecorded), nesting) if unrecorded else entries


def _lines_with(mark: str, lines: str) -> Iterator[int]:
    line, counted_to = 0, 0
    while (at := lines.find(mark, counted_to)) >= 0:
        line, counted_to = line + lines.count("\n", counted_to, at), at + len(mark)
        yield line


def _marks_by_source(tree: StoredTree, nesting: int, whole: Callable[[], Catalog]) -> dict[str, str]:
    stamps, version = tree.recorded(), f"{_VERSION}/{nesting}"
    cached = zip(*(load_cache(tree.corpus, _CACHE, version) or ()), strict=True)
    marks = {source: line for source, stamp, line in cached if stamps.get(source) == stamp}
    missed = [source for source in stamps if source not in marks]
    entries = whole() if len(missed) > _MOST_MISSES else read_entries(tree, missed, nesting)
    marks |= {source: _marks(entries[source]) for source in missed}
    if len(missed) >= _MISSES_WORTH_SAVING:
        save_cache(tree.corpus, _CACHE, version, [list(marks), [stamps[s] for s in marks], list(marks.values())])
    return marks


def _names(entry: Entry) -> list[str]:
    own = (entry.id, entry.bib_key, *(entry.aliases or ()), entry.doi, entry.original_sha256, entry.text_sha256)
    others = (entry.parent_doc, entry.moved_to, *(entry.distinct_from or ()))
    return [name for name in (*own, *others) if name is not None]


def _marks(entry: Entry) -> str:
    """Names that any check takes for the same share a mark. That two others share one by chance costs only time."""
    forms = {form for name in _names(entry) for form in _forms(name)}
    return " ".join(sorted(f"{zlib.crc32(form.encode(errors='surrogatepass')):08x}" for form in forms))


def _forms(name: str) -> tuple[str, ...]:
    if name.isascii():
        return (name.lower(),)
    return name.lower(), name.casefold(), unicodedata.normalize("NFC", name).casefold()
