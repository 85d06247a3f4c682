"""The duplicates that a change brings."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from litgit.checks.sources.same_texts import are_apart, same_texts
from litgit.corpus.catalog import Catalog, Entry, ids_by_name, living, load_catalog
from litgit.corpus.layout import record_path, text_path
from litgit.duplicates.grouping import group_records
from litgit.duplicates.report import DuplicateGroup
from litgit.review.report import Duplicate, SourceChange
from litgit.review.sides import Side
from litgit.review.sources import read_records
from litgit.text.folding import fold
from litgit.text.names import family_name

_TITLE_END = 20  # letters


def new_duplicates(
    changes: list[SourceChange], base: Side, head: Side, merged: Side
) -> tuple[list[Duplicate], list[str]]:
    """Those in the merged corpus that the base has not got; and where there were too many to compare each pair."""
    found, crowds = _by_records(changes, base, head, merged)
    groups_of = defaultdict(list)
    for ids in (set(group.ids) for group in found):
        for source in ids:
            groups_of[source].append(ids)
    by_texts = _by_texts(changes, base, head, merged)
    copies = [copy for copy in by_texts if not any(ids.issuperset(copy.ids) for ids in groups_of[copy.ids[0]])]
    return copies + found, crowds


def _by_texts(changes: list[SourceChange], base: Side, head: Side, merged: Side) -> Iterator[Duplicate]:
    """A record's hash says nothing of a text that was put there by hand."""
    former = {change.id: change.former_id or change.id for change in changes}
    groups = [ids for _, ids in same_texts(merged.snapshot, {change.id for change in changes if change.text})]
    catalog = load_catalog(merged.snapshot) if groups else {}
    for ids in groups:
        earlier = {base.snapshot.stamp(text_path(former.get(source, source))) for source in ids}
        is_declared = all(are_apart(catalog[one], catalog[other]) for one, other in combinations(ids, 2))
        if (None in earlier or len(earlier) > 1) and not is_declared:
            after_merge = len({head.snapshot.stamp(text_path(source)) for source in ids}) > 1
            yield Duplicate(ids, "certain", "identical texts: one work, or one text copied over another", after_merge)


def _by_records(changes: list[SourceChange], base: Side, head: Side, merged: Side) -> tuple[list[Duplicate], list[str]]:
    suspects = {c.id: c.former_id or c.id for c in changes if c.kind != "removed" and c.fields}
    if not suspects:
        return [], []
    catalog = load_catalog(merged.snapshot)
    report = group_records(read_records(merged, _alike(catalog, set(suspects))), ids_by_name(catalog).get)
    groups = [group for group in report.groups if not suspects.keys().isdisjoint(group.ids)]
    known = _groups_in(base, {suspects.get(source, source) for group in groups for source in group.ids})
    holders = {source: set(group.ids) for group in known for source in group.ids}
    found = []
    for group in groups:
        earlier = {suspects.get(source, source) for source in group.ids}
        if not earlier <= holders.get(min(earlier), set()):
            after_merge = not all(head.snapshot.stamp(record_path(source)) for source in group.ids)
            found.append(Duplicate(group.ids, group.certainty, group.why, after_merge))
    return found, report.cut


def _groups_in(side: Side, ids: set[str]) -> list[DuplicateGroup]:
    records = read_records(side, ids)
    titled = {id_: record for id_, record in records.items() if record.text("title")}
    return group_records(titled, ids_by_name(load_catalog(side.snapshot)).get).groups if len(titled) > 1 else []


def _alike(catalog: Catalog, suspects: set[str]) -> list[str]:
    """The suspects, and the sources that share something with one. Comparing all the others would take seconds."""
    entries = [entry for entry in living(catalog) if not entry.fault]
    if len(suspects) > len(entries) // 4:
        return [entry.id for entry in entries]
    marks = {mark for entry in entries if entry.id in suspects for mark in _marks(entry)}
    return [entry.id for entry in entries if entry.id in suspects or not marks.isdisjoint(_marks(entry))]


def _marks(entry: Entry) -> Iterator[str]:
    title = fold(entry.title or "")
    author = fold(family_name(entry.authors[0])) if entry.authors else None
    doi = entry.doi.lower() if entry.doi else None
    return filter(None, (doi, entry.arxiv, entry.text_sha256, author, title[:_TITLE_END], title[-_TITLE_END:]))
