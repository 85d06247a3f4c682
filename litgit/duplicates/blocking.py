"""Which records are worth comparing: those that share one of several keys, so that no one wrong field hides a pair."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from litgit.duplicates.profiles import Profile
from litgit.duplicates.title_words import ARTICLES

LARGEST_BLOCK = 30
NEIGHBOURS = 4
_TITLE_END = 24  # letters
_VARYING = re.compile(r"[aeiouysz]|(?<=l)l")  # between British and American spelling, and with umlauts written out


class Block(NamedTuple):
    shared: str  # what its members have in common, for people
    members: list[int]


class Candidates(NamedTuple):
    pairs: list[tuple[int, int]]
    cut: list[Block]  # those in which a record was compared only with its neighbours


def find_candidates(profiles: Sequence[Profile]) -> Candidates:
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, profile in enumerate(profiles):
        for key in set(_keys(profile)):
            blocks[key].append(index)
    pairs: set[tuple[int, int]] = set()
    cut: dict[tuple[int, ...], str] = {}
    for key, members in blocks.items():
        if len(members) <= LARGEST_BLOCK:
            pairs.update(combinations(members, 2))
        else:
            cut[tuple(members)] = min(str(key[0]), cut.get(tuple(members), str(key[0])))
    for crowd in cut:
        row = sorted(crowd, key=lambda index: _shelf_order(profiles[index]))
        pairs.update((min(a, b), max(a, b)) for at, a in enumerate(row) for b in row[at + 1 : at + 1 + NEIGHBOURS])
    return Candidates(sorted(pairs), [Block(cut[crowd], list(crowd)) for crowd in sorted(cut)])


def _keys(profile: Profile) -> Iterator[tuple[object, ...]]:
    identifiers = {"a DOI": profile.doi, "a PubMed id": profile.pmid, "an arXiv id": profile.arxiv}
    yield from (item for item in (*identifiers.items(), ("a text", profile.text_hash)) if item[1])
    title, place, year = profile.title, profile.place, profile.year
    author = profile.people[0].family if profile.people else None
    yield from (("an ISBN", isbn) for isbn in profile.isbns if profile.kind == "book")
    if place.pages:
        # Every issue has a page 1, and so has every article of an online journal.
        if place.volume and place.pages.first > 1:
            yield "a year, volume and page", year, place.volume, place.pages.first
        if author:
            yield "an author and a page", author, place.pages.first, place.volume or year
        yield "a title and a page", title.key[:_TITLE_END], place.pages.first, year
    if profile.is_generic:
        if author and title.key:
            yield "a title, author and year", title.key, author, year
        return
    yield "a title", title.key
    yield "a title", "".join(title.words[title.words[0] in ARTICLES :])
    if author:
        yield "an author and a title's consonants", author, _VARYING.sub("", title.key)
        yield "an author and the start of a title", author, title.key[:_TITLE_END]
        yield "an author and the end of a title", author, title.key[-_TITLE_END:]
        yield "an author and a main title", author, title.words[: title.breaks[0] if title.breaks else None]


def _shelf_order(profile: Profile) -> tuple[object, ...]:
    """An order in which the records of one work stand together."""
    place, author = profile.place, profile.people[0].family if profile.people else ""
    where = (profile.year or 0, place.volume or 0, place.pages.first if place.pages else 0)
    return (author, profile.title.key, *where, profile.doi or "", profile.id)
