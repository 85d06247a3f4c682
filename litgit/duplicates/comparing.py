"""Two records side by side: what agrees, what differs, and what neither says. None means unknown."""

from typing import NamedTuple

from litgit.duplicates import places
from litgit.duplicates.bylines import Byline, compare_people
from litgit.duplicates.profiles import Profile
from litgit.duplicates.titles import Distinction, Likeness, distinction, likeness
from litgit.duplicates.venues import venues_agree


class Comparison(NamedTuple):
    one: Profile
    other: Profile
    title: Likeness
    distinction: Distinction | None
    authors: Byline
    years_apart: int | None
    venue: bool | None
    volume: bool | None
    issue: bool | None
    start: bool | None
    full_range: bool  # both give the same first and last page, and these hold one work
    doi: bool | None
    pmid: bool | None
    arxiv: bool | None
    isbn: bool | None
    text: bool

    @property
    def shares_identifier(self) -> bool:
        return bool(self.doi or self.pmid or self.arxiv)

    @property
    def is_generic(self) -> bool:
        return self.one.is_generic or self.other.is_generic

    @property
    def is_guessed(self) -> bool:
        return self.one.is_guessed or self.other.is_guessed

    @property
    def has_document(self) -> bool:
        return self.one.is_from_document or self.other.is_from_document

    @property
    def has_supplement(self) -> bool:
        return self.one.place.is_supplement or self.other.place.is_supplement

    @property
    def is_near_in_time(self) -> bool:
        """A paper is often online the year before it is in print."""
        return (self.years_apart or 0) <= 1


def compare(one: Profile, other: Profile) -> Comparison:
    here, there = places.unshifted(one.place, other.place), places.unshifted(other.place, one.place)
    return Comparison(
        one=one,
        other=other,
        title=likeness(one.title, other.title),
        distinction=None if one.is_guessed or other.is_guessed else distinction(one.title, other.title),
        authors=compare_people(one.people, other.people),
        years_apart=abs(one.year - other.year) if one.year and other.year else None,
        venue=venues_agree(one.venue, other.venue) if one.venue and other.venue else None,
        volume=places.same_volume(here, there),
        issue=places.same_issue(here, there),
        start=places.same_start(here, there),
        full_range=places.same_full_range(here, there),
        doi=_same(one.doi, other.doi),
        pmid=_same(one.pmid, other.pmid),
        arxiv=_same(one.arxiv, other.arxiv),
        isbn=bool(one.isbns & other.isbns) if one.isbns and other.isbns else None,
        text=bool(_same(one.text_hash, other.text_hash)),
    )


def _same(one: str | None, other: str | None) -> bool | None:
    return one == other if one and other else None
