"""After a merge: which of the sources that it brought are works that the corpus had already, or took their keys.

Only the newcomers and the records that resemble them are read, since this runs at every pull.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from litgit.corpus.catalog import Catalog, Entry, ids_by_name, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import DEFAULT_NESTING
from litgit.corpus.layout import RECORD_NAME, SETTINGS_FILE, SOURCES, record_path, source_of
from litgit.corpus.record import Record
from litgit.corpus.settings import parse_settings
from litgit.corpus.snapshot import Snapshot, staged_snapshot
from litgit.errors import LitgitError
from litgit.git.merging import grep_staged, staged_since
from litgit.git.objects import list_index
from litgit.git.repository import find_repository
from litgit.text.folding import fold

_RECORD = re.compile(rf"((?:.*/)?){SOURCES}/([^/]+)/{re.escape(RECORD_NAME)}", re.DOTALL)
_OUTSIDE_NAMES = ("zotero_key", "pmid")
_TITLE_END = 20  # letters
# What so many records share tells nothing about any two.
_LARGEST_CROWD = 100


@dataclass(frozen=True)
class Twins:
    ids: list[str]  # the best one to keep first
    why: str
    certain: bool


@dataclass(frozen=True)
class SharedKey:
    key: str
    ids: list[str]  # the newcomers last


@dataclass(frozen=True)
class ArrivalsReport:
    corpus: Corpus
    arrived: int  # records that are new or changed
    twins: list[Twins]
    shared_keys: list[SharedKey]
    unchecked: list[str]  # newcomers whose records cannot be read


def check_arrivals(folder: Path, since: str) -> list[ArrivalsReport]:
    """For each corpus of the repository in which the index has records that the commit `since` has not."""
    repository = find_repository(folder)
    if repository is None:
        raise LitgitError(f"{folder} is not in a git repository")
    if (commit := repository.resolve(since)) is None:
        raise LitgitError(f"git knows no commit called {since!r}. Name the one that you had before the merge.")
    index, arrived = repository.index_to_commit(), defaultdict(set)
    for found in filter(None, map(_RECORD.fullmatch, staged_since(repository, commit, index))):
        arrived[found[1]].add(found[2])
    corpora = list_index(repository, [prefix + SETTINGS_FILE for prefix in arrived], index) if arrived else {}
    prefixes = [prefix for prefix in sorted(arrived) if prefix + SETTINGS_FILE in corpora]
    return [_check(Corpus.within(repository, prefix), arrived[prefix]) for prefix in prefixes]


def _check(corpus: Corpus, changed: set[str]) -> ArrivalsReport:
    snapshot = staged_snapshot(corpus)
    nesting = _nesting(snapshot)
    catalog = load_catalog(snapshot, nesting)
    entries = {entry.id: entry for entry in living(catalog) if not entry.fault}
    arrived = changed & entries.keys()

    def read(ids: set[str]) -> dict[str, Record]:
        contents = zip(sorted(ids), snapshot.read_each([record_path(id_) for id_ in sorted(ids)]), strict=True)
        return {id_: Record.parse(content, nesting) for id_, content in contents if isinstance(content, bytes)}

    records = read(arrived)
    has_outside_names = any(record.text(key) for record in records.values() for key in _OUTSIDE_NAMES)
    outside = _outside_names(corpus) if has_outside_names else {}
    crowds = _crowds(entries, arrived, lambda entry: _traits(entry, outside.get(entry.id, ())))
    near = {id_ for (kind, _), ids in crowds.items() if kind == "surely" or len(ids) <= _LARGEST_CROWD for id_ in ids}
    records = {id_: records[id_] for id_ in near & arrived} | read(near - arrived)
    twins = [one for one in _twins(records, catalog) if not arrived.isdisjoint(one.ids)] if records else []
    keys = _crowds(entries, arrived, lambda entry: (("key", key) for key in (entry.bib_key, *(entry.aliases or ()))))
    shared = [SharedKey(str(key), sorted(ids, key=arrived.__contains__)) for (_, key), ids in keys.items()]
    unchecked = sorted(id_ for id_ in changed if id_ in catalog and catalog[id_].fault)
    return ArrivalsReport(corpus, len(arrived), twins, sorted(shared, key=lambda one: one.key), unchecked)


def _crowds(
    entries: Mapping[str, Entry], arrived: set[str], traits: Callable[[Entry], Iterator[tuple[str, object]]]
) -> dict[tuple[str, object], list[str]]:
    """For each trait that a newcomer shares with another source, all that have it."""
    crowds: dict[tuple[str, object], list[str]] = {t: [] for id_ in arrived for t in traits(entries[id_]) if t[1]}
    for entry in entries.values() if crowds else ():
        for trait in crowds.keys() & traits(entry):
            crowds[trait].append(entry.id)
    return {trait: ids for trait, ids in crowds.items() if len(ids) > 1}


def _traits(entry: Entry, outside_names: Iterable[str]) -> Iterator[tuple[str, object]]:
    title = fold(entry.title or "")
    family = fold(entry.authors[0].partition(",")[0]) if entry.authors else ""
    identifiers = (entry.original_sha256, entry.text_sha256, (entry.doi or "").lower(), entry.arxiv, *outside_names)
    for value in (*identifiers, title):
        yield "surely", value
    yield "start", title[:_TITLE_END]
    yield "end", title[-_TITLE_END:]
    yield "byline", family and (family, entry.year)
    yield "author and start", family and (family, title[: _TITLE_END // 2])


def _outside_names(corpus: Corpus) -> dict[str | None, list[str]]:
    """By source. The catalog lacks them, and git finds them sooner than each record could be parsed."""
    pattern, names = f'"({"|".join(_OUTSIDE_NAMES)})" *: *"[^"]+"', defaultdict(list)
    for path, field in grep_staged(corpus.repository, pattern, corpus.prefix + SOURCES, RECORD_NAME):
        names[source_of(path.removeprefix(corpus.prefix))].append(field.replace(" ", ""))
    return names


def _nesting(snapshot: Snapshot) -> int:
    try:
        return parse_settings(snapshot.read(SETTINGS_FILE), SETTINGS_FILE).limits.nesting
    except LitgitError:
        return DEFAULT_NESTING


def _twins(records: Mapping[str, Record], catalog: Catalog) -> Iterator[Twins]:
    from litgit.duplicates.grouping import group_records

    id_of = ids_by_name(catalog).get
    certain = [group for group in group_records(records, id_of).groups if group.certainty == "certain"]
    yield from (Twins(group.ids, group.why, True) for group in certain)
    told = {pair for group in certain for pair in combinations(sorted(group.ids), 2)}

    def are_apart(one: str, other: str) -> bool:
        mine, yours = catalog[one], catalog[other]
        are_siblings = mine.parent_doc and mine.parent_doc == yours.parent_doc and mine.title != yours.title
        return bool(are_siblings) or other in map(id_of, [*(mine.distinct_from or ()), mine.parent_doc or ""])

    holders: defaultdict[tuple[str, object], list[str]] = defaultdict(list)
    for id_, record in sorted(records.items()):
        item = record.text("zotero_key") and (record.text("zotero_library"), record.text("zotero_key"))
        holders["the same file", catalog[id_].original_sha256].append(id_)
        holders["the same Zotero item", item].append(id_)
        holders["the same DOI", (catalog[id_].doi or "").lower()].append(id_)
    for (why, value), ids in sorted(holders.items(), key=lambda holder: "DOI" in holder[0][0]):
        pairs = [pair for pair in combinations(ids if value else (), 2) if pair not in told]
        if pairs := [pair for pair in pairs if not are_apart(*pair) and not are_apart(*reversed(pair))]:
            told.update(pairs)
            members = sorted({id_ for pair in pairs for id_ in pair})
            # Chapters often carry their book's DOI.
            yield Twins(sorted(members, key=lambda id_: catalog[id_].fulltext == "no"), why, "DOI" not in why)
