"""What most jobs need to know of every source, without reading every record each time."""

import re
from typing import Any, NamedTuple

from litgit.corpus.cache import load_cache, rows_of, save_cache
from litgit.corpus.jsonfile import DEFAULT_NESTING, JsonError
from litgit.corpus.layout import record_path, text_path
from litgit.corpus.record import Record, people_of
from litgit.corpus.retractions import retraction_of
from litgit.corpus.snapshot import Snapshot
from litgit.errors import describe_os_error
from litgit.text.wording import page_ranges

# Raise this whenever an entry would come out differently.
_VERSION = "catalog-7"
# Reading a few changed records again costs less than writing the whole cache out.
_MISSES_WORTH_SAVING = 16
_NOT_IN_BRIEF: dict[str, Any] = dict.fromkeys(
    "original_sha256 original_name text_sha256 aliases authors doi arxiv attachments distinct_from".split()
)
_NO_RECORD = "it has no source.json"
_ORIGINAL_HASH = re.compile(rb'"sha256"\s*:\s*"([0-9a-f]{64})"')

# The reason in a tombstone that `undo` leaves. It keeps a folder in place, and lays no claim to the work or its keys.
UNDONE = "the commit that added it was undone"


class Entry(NamedTuple):
    """The gist of one source. `id` is its folder's name, whatever the record says."""

    id: str
    fault: str | None = None  # why there is no readable record
    original_sha256: str | None = None
    original_name: str | None = None
    bib_key: str | None = None
    aliases: list[str] | None = None
    title: str | None = None
    authors: list[str] | None = None
    year: int | None = None
    doi: str | None = None
    parent_doc: str | None = None
    fulltext: str | None = None
    text_sha256: str | None = None  # of a local text, or else of the text as it was converted
    removed: str | None = None
    moved_to: str | None = None
    gap: str | None = None  # why some or all of the original is not in the text
    quality: str | None = None
    arxiv: str | None = None
    attachments: list[str] | None = None  # the names of files that a stub's bibliography spoke of
    distinct_from: list[str] | None = None  # ids, keys or aliases
    retracted: str | None = None  # how and when, worded to follow "was"
    byline: str | None = None  # `Holm & Ek`, or `Holm et al.`

    @property
    def is_tombstone(self) -> bool:
        return self.removed is not None or self.moved_to is not None


Catalog = dict[str, Entry]


def load_catalog(snapshot: Snapshot, nesting: int = DEFAULT_NESTING, *, brief: bool = False) -> Catalog:
    """An entry, in order of id, for each folder that has a record or a text.

    A `brief` one lacks the fields in `_NOT_IN_BRIEF`, and loads in half the time.
    """
    name, version = f"catalog-{'brief-' * brief}{snapshot.stamp_kind}.json", f"{_VERSION}/{nesting}"
    known_stamps, columns = load_cache(snapshot.corpus, name, version) or ([], [[]])
    known = dict(zip(columns[0], rows_of(Entry, columns), strict=True))
    stamps = snapshot.record_stamps()
    if list(stamps.values()) == known_stamps and list(stamps) == columns[0]:
        return known
    stamp_of = dict(zip(known, known_stamps, strict=True))
    catalog: Catalog = {}
    missed = []
    for folder, stamp in stamps.items():
        if stamp is None:
            if snapshot.stamp(text_path(folder)):
                catalog[folder] = Entry(folder, fault=_NO_RECORD)
        elif stamp_of.get(folder) == stamp:
            catalog[folder] = known[folder]
        else:
            catalog[folder] = Entry(folder)
            missed.append(folder)
    for folder, content in zip(missed, snapshot.read_each(list(map(record_path, missed))), strict=True):
        entry = _entry(folder, content, nesting)
        # A local text is found by its hash and its source's former names.
        catalog[folder] = entry._replace(**_NOT_IN_BRIEF) if brief and entry.fulltext != "local" else entry
        if isinstance(content, OSError):
            stamps[folder] = None
    if len(missed) >= _MISSES_WORTH_SAVING:
        kept = {folder: stamp for folder, stamp in stamps.items() if stamp}
        if kept:
            columns = list(zip(*(catalog[folder] for folder in kept), strict=True))
            save_cache(snapshot.corpus, name, version, (list(kept.values()), columns))
    return catalog


def read_entries(snapshot: Snapshot, folders: list[str], nesting: int) -> Catalog:
    """The catalog's entries for a few sources, without the cache."""
    catalog = {folder: Entry(folder, fault=_NO_RECORD) for folder in folders}
    recorded = [folder for folder in folders if snapshot.stamp(record_path(folder))]
    for folder, content in zip(recorded, snapshot.read_each(list(map(record_path, recorded))), strict=True):
        catalog[folder] = _entry(folder, content, nesting)
    return catalog


def living(catalog: Catalog) -> list[Entry]:
    return [entry for entry in catalog.values() if entry.removed is None and entry.moved_to is None]


def by_original(catalog: Catalog) -> dict[str | None, Entry]:
    """By the hash of the imported file. A living source counts for more than a tombstone with the same."""
    return {entry.original_sha256: entry for entry in (*catalog.values(), *living(catalog))}


def follow_moves(catalog: Catalog, source_id: str) -> list[str]:
    """The id, and each that its tombstones lead on to. The last may be absent, or repeat an earlier one."""
    chain = [source_id]
    while chain[-1] not in chain[:-1] and (entry := catalog.get(chain[-1])) and entry.moved_to:
        chain.append(entry.moved_to)
    return chain


def is_undone(catalog: Catalog, source_id: str) -> bool:
    """Whether it is a tombstone that `undo` left, or leads to one."""
    entry = catalog.get(source_id)
    last = catalog.get(follow_moves(catalog, source_id)[-1]) if entry and entry.moved_to else entry
    return last is not None and last.removed == UNDONE


def without_undone(catalog: Catalog) -> Catalog:
    return {source_id: entry for source_id, entry in catalog.items() if not is_undone(catalog, source_id)}


def ids_by_name(catalog: Catalog) -> dict[str, str]:
    """Where each id, key and alias leads. An id counts for more than another source's key."""
    ends = {id_: follow_moves(catalog, id_)[-1] for id_ in catalog}
    names = ((name, entry.id) for entry in catalog.values() for name in (*(entry.aliases or ()), entry.bib_key))
    return {name: ends[id_] for name, id_ in names if name} | ends


def _entry(folder: str, content: bytes | OSError, nesting: int) -> Entry:
    if isinstance(content, OSError):
        return Entry(folder, fault=f"its source.json cannot be read: {describe_os_error(content)}")
    try:
        record = Record.parse(content, nesting)
    except JsonError as error:
        # With the hash, importing the same file again is seen for what it is, and makes no second source.
        salvaged = _ORIGINAL_HASH.search(content)
        fault = f"its source.json does not parse (line {error.line}: {error})"
        return Entry(folder, fault, salvaged[1].decode() if salvaged else None)
    return entry_of(folder, record)


def entry_of(folder: str, record: Record) -> Entry:
    return Entry(
        id=folder,
        original_sha256=record.text("original", "sha256") or record.text("sha256"),
        original_name=record.text("original", "name"),
        bib_key=record.text("bib_key"),
        aliases=record.texts("aliases"),
        title=record.text("title"),
        authors=record.texts("authors"),
        year=record.number("year"),
        doi=record.text("doi"),
        parent_doc=record.text("parent_doc"),
        fulltext=record.text("fulltext"),
        text_sha256=record.text("text_sha256") or record.text("conversion", "text_sha256"),
        removed=record.text("removed"),
        moved_to=record.text("moved_to"),
        gap=text_gap(record),
        quality=record.text("quality", "status"),
        arxiv=record.text("arxiv"),
        attachments=record.texts("attachments") if record.text("fulltext") == "no" else None,
        distinct_from=record.texts("distinct_from") or None,
        retracted=retraction_of(record),
        byline=_byline(record),
    )


def _byline(record: Record) -> str | None:
    from litgit.text.names import family_name

    people = people_of(record)
    if len(people) > 2 or (people and record.fields.get("more_authors")):
        return f"{family_name(people[0])} et al."
    return " & ".join(map(family_name, people)) or None


def text_gap(record: Record) -> str | None:
    """Why some or all of the original is not in the text."""
    if record.text("fulltext") == "no":
        return record.text("quality", "note")
    empty, garbled = record.numbers("quality", "empty_pages"), record.numbers("quality", "garbled_pages")
    gaps = [f"no text on {page_ranges(empty)}"] if empty else []
    gaps += [f"unreadable text on {page_ranges(garbled)}"] if garbled else []
    if doubtful := record.numbers("quality", "doubtful_pages"):
        gaps.append(f"poor OCR on {page_ranges(doubtful)}")
    elif record.text("quality", "status") == "ocr-poor":
        gaps.append("poor OCR")
    return "; ".join(gaps) or None
