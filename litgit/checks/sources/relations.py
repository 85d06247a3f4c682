"""Checks between sources: references that lead nowhere, and keys or DOIs that two of them share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.corpus.catalog import Catalog, Entry, follow_moves, ids_by_name, living
from litgit.corpus.jsonfile import Pointer, line_of
from litgit.corpus.layout import record_path
from litgit.text.wording import some_of


class Clash(NamedTuple):
    """A problem in one record that a change to any of `depends_on` can bring about."""

    source: str
    pointer: Pointer
    code: str
    message: str
    depends_on: list[str]


class _Work(NamedTuple):
    """What a record says that tells it from another with the same DOI."""

    id: str
    title: str
    whole: str  # the outermost work that holds it, or itself
    apart_from: set[str]  # the works that hold it, and those in its `distinct_from`


def check(scope: Scope) -> Iterator[Problem]:
    touched = scope.sources
    if touched is not None and not touched:
        return
    clashes = [c for c in check_relations(scope.related) if scope.knows_every_name or c.code != "dangling-distinct"]
    if touched is not None:
        remote = [clash for clash in clashes if clash.source not in touched and touched.isdisjoint(clash.depends_on)]
        # A record can also be broken from further off, through a parent's parent or another source's key.
        may_be_new = remote and scope.is_change and scope.earlier
        old = {clash[:3] for clash in (check_relations(scope.as_it_was(scope.related)) if may_be_new else remote)}
        old &= {clash[:3] for clash in remote}
        clashes = [clash for clash in clashes if clash[:3] not in old]
    paths = [record_path(clash.source) for clash in clashes]
    for clash, path, content in zip(clashes, paths, scope.snapshot.read_each(paths), strict=True):
        line = 1 if isinstance(content, OSError) else line_of(content, clash.pointer)
        yield Problem(path, line, clash.code, clash.message)


def check_relations(catalog: Catalog) -> Iterator[Clash]:
    alive = living(catalog)
    for entry in [entry for entry in catalog.values() if entry.moved_to or entry.parent_doc]:
        if entry.moved_to:
            yield from _move(catalog, entry)
        elif entry.parent_doc and not entry.removed:
            yield from _parent(catalog, entry, entry.parent_doc)
    yield from _shared_keys(_with_a_repeated_key(alive))
    yield from _aliases(catalog, alive)
    yield from _kept_apart(catalog, alive)
    yield from _shared_dois(catalog, alive)
    for entry in [entry for entry in alive if entry.bib_key in catalog]:
        other = catalog.get(entry.bib_key or "")
        if other and other is not entry and not other.is_tombstone and other.bib_key != entry.bib_key:
            message = f'the key "{entry.bib_key}" is another source\'s id, so commands take it for that one. Change it.'
            yield Clash(entry.id, ("bib_key",), "duplicate-key-id", message, [other.id])


def _aliases(catalog: Catalog, alive: list[Entry]) -> Iterator[Clash]:
    for entry in (entry for entry in alive if entry.aliases):
        for place, alias in enumerate(entry.aliases or ()):
            chain = follow_moves(catalog, alias)
            other = catalog.get(chain[-1])
            if other and other is not entry and not other.is_tombstone and alias not in _keys(other):
                message = f'the alias "{alias}" is an id that leads to {other.id}, and not to this source. Take it out.'
                yield Clash(entry.id, ("aliases", place), "dangling-alias", message, chain)


def _keys(entry: Entry) -> list[str | None]:
    return [entry.bib_key, *(entry.aliases or ())]


def _kept_apart(catalog: Catalog, alive: list[Entry]) -> Iterator[Clash]:
    named = ((entry, *pair) for entry in alive if entry.distinct_from for pair in enumerate(entry.distinct_from))
    unknown = [(entry, place, name) for entry, place, name in named if name not in catalog]
    ids = ids_by_name(catalog) if unknown else {}
    for entry, place, name in unknown:
        if name not in ids:
            message = f'distinct_from has "{name}", which is no source\'s id, key or alias. Correct it, or take it out.'
            yield Clash(entry.id, ("distinct_from", place), "dangling-distinct", message, [name])


def _move(catalog: Catalog, entry: Entry) -> Iterator[Clash]:
    chain = follow_moves(catalog, entry.id)
    if chain[-1] not in catalog or chain[-1] in chain[:-1]:
        message = f'moved_to leads to "{chain[-1]}", which is no source. Give the id that the work has now.'
        yield Clash(entry.id, ("moved_to",), "dangling-moved", message, chain)


def _parent(catalog: Catalog, entry: Entry, parent: str) -> Iterator[Clash]:
    fault, visited = _parent_fault(catalog, entry.id, parent)
    if fault:
        keyed = [other.id for other in catalog.values() if other.bib_key == parent != other.id]
        remedy = f'Write its id, "{keyed[0]}".' if keyed else "Give the id of the work that holds this one, or null."
        yield Clash(entry.id, ("parent_doc",), "dangling-parent", f'parent_doc "{parent}" {fault}. {remedy}', visited)


def _parent_fault(catalog: Catalog, child: str, parent: str) -> tuple[str | None, list[str]]:
    visited = follow_moves(catalog, parent)
    found = catalog.get(visited[-1])
    if found is None or found.moved_to:
        return "is no source's id", visited
    if found.removed:
        return "was removed", visited
    while found and found.id != child and found.parent_doc and found.parent_doc not in visited:
        visited += follow_moves(catalog, found.parent_doc)
        found = catalog.get(visited[-1])
    return ("leads back to this source" if found and found.id == child else None), visited


def _with_a_repeated_key(alive: list[Entry]) -> list[Entry]:
    """Nearly always none, which counting shows sooner than grouping."""
    keys = [entry.bib_key for entry in alive if entry.bib_key]
    keys += [alias for entry in alive if entry.aliases for alias in entry.aliases]
    return alive if len(set(map(str.casefold, keys))) < len(keys) else []


def _shared_keys(alive: list[Entry]) -> Iterator[Clash]:
    holders: defaultdict[str, list[tuple[str, str, Pointer]]] = defaultdict(list)
    for entry in alive:
        if entry.bib_key:
            holders[entry.bib_key.casefold()].append((entry.id, entry.bib_key, ("bib_key",)))
        for place, alias in enumerate(entry.aliases or ()):
            holders[alias.casefold()].append((entry.id, alias, ("aliases", place)))
    for group in (group for group in holders.values() if len(group) > 1):
        for source, key, pointer in group:
            same = [other for other, theirs, _ in group if other != source and theirs == key]
            alike = [other for other, _, _ in group if other != source]
            if same:
                message = (
                    f'the key "{key}" also belongs to {some_of(same)}. If they are one work, `litgit merge` them. If '
                    "not, give the later another key. During a merge, `litgit arrivals` shows the way."
                )
                yield Clash(source, pointer, "duplicate-key", message, same)
            elif alike:
                message = (
                    f'the key "{key}" differs only in case from that of {some_of(alike)}, '
                    "and BibTeX takes the two for one. An export that holds both gives one a suffix."
                )
                yield Clash(source, pointer, "duplicate-key-case", message, alike)


def _shared_dois(catalog: Catalog, alive: list[Entry]) -> Iterator[Clash]:
    dois = [entry.doi.lower() for entry in alive if entry.doi]
    counts = Counter(dois if len(set(dois)) < len(dois) else ())
    groups: dict[str, list[Entry]] = {doi: [] for doi, count in counts.items() if count > 1}
    for entry in alive if groups else ():
        groups.get((entry.doi or "").lower(), []).append(entry)
    ids = ids_by_name(catalog) if any(entry.distinct_from for group in groups.values() for entry in group) else {}
    for doi, group in groups.items():
        works = [_work(catalog, entry, ids) for entry in group]
        for work in works:
            if others := [other.id for other in works if other is not work and not _are_apart(work, other)]:
                message = (
                    f"{some_of(others)} also has the DOI {doi}. If they are one work, `litgit merge` them. If not, "
                    "give each chapter its book's id as parent_doc, or put the other's id in distinct_from."
                )
                yield Clash(work.id, ("doi",), "duplicate-doi", message, others)


def _work(catalog: Catalog, entry: Entry, ids: dict[str, str]) -> _Work:
    line, parent = [entry.id], entry.parent_doc
    while parent and (holder := catalog.get(follow_moves(catalog, parent)[-1])) and holder.id not in line:
        line.append(holder.id)
        parent = holder.parent_doc
    named = [ids.get(name, name) for name in entry.distinct_from or ()]
    return _Work(entry.id, " ".join(re.findall(r"\w+", (entry.title or "").casefold())), line[-1], {*line, *named})


def _are_apart(one: _Work, other: _Work) -> bool:
    # One chapter that was imported twice has the same book too.
    are_siblings = one.whole == other.whole and one.title != other.title
    return are_siblings or other.id in one.apart_from or one.id in other.apart_from
