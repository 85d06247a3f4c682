"""Knowing an article by where it appeared. Physicists and chemists print no titles."""

from typing import NamedTuple

from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import first_number
from litgit.text.folding import fold
from litgit.text.names import family_name

Place = tuple[int, str, str]  # year, volume and first page
_LETTERS_BEFORE_THE_FAMILY_NAME = 30


class Placed(NamedTuple):
    """A reference, as typed or typeset, that gives a volume and a page."""

    place: Place
    has_title: bool
    folded: str

    def is_of(self, work: Candidate) -> bool:
        """One page may hold two letters or abstracts by one author, so where both have a title, that must decide."""
        if self.place != place_in_print(work) or not work.authors or (self.has_title and work.title):
            return False
        family = fold(family_name(work.authors[0]))
        return bool(family) and 0 <= self.folded.find(family) <= _LETTERS_BEFORE_THE_FAMILY_NAME


def place_in_print(work: Candidate) -> Place | None:
    volume, page = first_number(work.volume), first_number(work.page)
    return (work.year, volume, page) if work.year and volume and page else None


def placed(reference: str) -> Placed | None:
    # The reader of references is slow to load, and most rankings have no use for it.
    from litgit.expand.printed import parse_reference

    read = parse_reference(reference)
    place = place_in_print(Candidate(id="", year=read.year, volume=read.volume, page=read.page))
    return Placed(place, read.title is not None, fold(read.text)) if place else None
