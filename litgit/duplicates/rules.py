"""When two records are one work's. A false merge costs far more than a miss, so every doubt makes it only possible."""

from enum import IntEnum
from typing import NamedTuple

from litgit.duplicates.bylines import Byline
from litgit.duplicates.comparing import Comparison
from litgit.duplicates.places import ranges_overlap
from litgit.duplicates.profiles import Profile
from litgit.duplicates.titles import Likeness

_YEARS_TO_PUBLISH = 5


class Support(IntEnum):
    """What speaks for one work."""

    NONE = 0
    SOME = 1
    DESCRIPTION = 2  # title, authors and year, which an abstract and its paper share too
    PLACE = 3
    IDENTITY = 4


class Verdict(NamedTuple):
    support: Support
    doubt: str | None = None  # keeps the two out of one certain group, whatever links them
    are_different: bool = False

    @property
    def is_certain(self) -> bool:
        return self.support > Support.SOME and not self.doubt


def judge(pair: Comparison) -> Verdict:
    if reason := _difference(pair):
        return Verdict(Support.NONE, reason, are_different=True)
    support = _support(pair)
    return Verdict(support, _doubt(pair, support))


def _difference(pair: Comparison) -> str | None:
    """What shows them to be two works."""
    one, other = pair.one, pair.other
    if _is_kept_from(one, other) or _is_kept_from(other, one):
        return "the records say that they are different works"
    if pair.text:
        return None
    if pair.distinction and (pair.distinction.is_firm or not (pair.start or pair.shares_identifier)):
        return pair.distinction.reason
    if one.edition != other.edition and (
        (one.edition and other.edition) or (pair.years_apart and "1" not in (one.edition, other.edition))
    ):
        return "the editions differ"
    if {one.kind, other.kind} == {"book", "chapter"} and not pair.start:
        return "one is a book, the other a chapter"
    if one.is_preprint or other.is_preprint:
        return None
    return "they were published in different places" if _stand_apart(pair) else None


def _is_kept_from(one: Profile, other: Profile) -> bool:
    return other.id in one.distinct_from or one.record.text("parent_doc") == other.id


def _stand_apart(pair: Comparison) -> bool:
    """Whether the places differ by more than one slip. So an abstract differs from its paper, and from its encore."""
    if pair.full_range:
        return False
    if pair.shares_identifier and not pair.is_generic:
        return False
    if pair.volume is False:
        return not (pair.start and pair.venue and pair.years_apart == 0)
    if pair.start is False:
        one_is_abstract = pair.one.place.is_supplement != pair.other.place.is_supplement
        return (
            pair.is_generic or pair.venue is False or pair.issue is False or one_is_abstract or bool(pair.years_apart)
        )
    if pair.start and pair.volume:
        return pair.is_generic and False in (pair.issue, pair.venue)
    if pair.venue is False:
        return not pair.is_near_in_time or (pair.has_supplement and not pair.volume)
    return pair.is_generic and pair.issue is False


def _support(pair: Comparison) -> Support:
    if pair.text or _is_identified(pair):
        return Support.IDENTITY
    if _is_in_one_place(pair):
        return Support.PLACE
    if _is_described_alike(pair):
        return Support.DESCRIPTION
    return Support.SOME if _is_worth_a_look(pair) else Support.NONE


def _is_identified(pair: Comparison) -> bool:
    """An identifier is not enough: chapters carry their book's, and abstracts their supplement's."""
    same_authors = pair.authors is Byline.SAME
    if not pair.shares_identifier:
        is_book = pair.isbn and pair.one.kind == pair.other.kind == "book"
        return bool(is_book) and pair.title >= Likeness.SUBTITLE and pair.authors is not Byline.DIFFERENT
    if pair.is_generic and pair.title:
        return pair.title >= Likeness.SUBTITLE and (same_authors or bool(pair.start))
    if pair.title >= Likeness.SUBTITLE:
        return pair.authors is not Byline.DIFFERENT or pair.start is not False
    return bool(pair.pmid and pair.title and same_authors)


def _is_in_one_place(pair: Comparison) -> bool:
    """The same first page of the same volume. The less the titles agree, the more else has to."""
    if not pair.start or not (pair.is_near_in_time or (pair.full_range and pair.volume and pair.venue)):
        return False
    same_authors = pair.authors is Byline.SAME
    same_serial = pair.venue or pair.shares_identifier
    if pair.title >= Likeness.SUBTITLE and not pair.is_generic:
        if pair.full_range:
            return bool(pair.volume or same_serial or same_authors)
        if same_authors:
            return bool(pair.volume or (same_serial and pair.volume is None))
        # Letters about one article share its title and a page.
        return bool(pair.volume and same_serial and pair.authors is Byline.UNKNOWN and pair.title > Likeness.SUBTITLE)
    if not same_authors or not (pair.volume or (same_serial and pair.volume is None)):
        return False
    if pair.title >= Likeness.SUBTITLE:
        return bool(same_serial and pair.years_apart == 0)
    # One team may have two abstracts on a page, but not two articles on the same three pages.
    if pair.full_range:
        return bool(pair.title or (same_serial and not pair.has_supplement))
    is_long = any(side.place.pages and side.place.pages.hold_one_work for side in (pair.one, pair.other))
    return pair.title is Likeness.CLOSE and is_long and bool(same_serial)


def _is_described_alike(pair: Comparison) -> bool:
    """For records of which one, at least, does not give its pages."""
    if pair.title < Likeness.SUBTITLE or pair.is_generic or pair.is_guessed or pair.authors is not Byline.SAME:
        return False
    if pair.start is False:
        return bool(pair.venue and pair.volume) and ranges_overlap(pair.one.place, pair.other.place)
    if pair.volume is False or pair.issue is False:
        return False
    if pair.title is Likeness.SUBTITLE and not (pair.venue and pair.volume):
        return False
    one, other = pair.one, pair.other
    if one.place.is_supplement != other.place.is_supplement and not (pair.volume and pair.issue):
        return False
    if pair.venue:
        return pair.years_apart == 0 or (pair.is_near_in_time and bool(pair.volume or _is_ahead_of_print(pair)))
    if pair.years_apart != 0:
        return False
    if pair.volume and pair.issue:
        return True
    return pair.venue is None and (one.is_from_document or other.is_from_document or not (one.venue or other.venue))


def _is_ahead_of_print(pair: Comparison) -> bool:
    early, late = sorted((pair.one, pair.other), key=lambda profile: profile.year or 0)
    return not (early.place.volume or early.place.issue) and bool(late.place.volume and late.place.pages)


def _is_worth_a_look(pair: Comparison) -> bool:
    may_be_same_authors = pair.authors is not Byline.DIFFERENT
    if pair.shares_identifier:
        is_unnamed = pair.is_guessed or not pair.one.title.key or not pair.other.title.key
        is_chapter = bool(pair.one.kind or pair.other.kind) or pair.start is False
        return is_unnamed or pair.title >= Likeness.SUBTITLE or (may_be_same_authors and not is_chapter)
    if pair.is_generic:
        return pair.title >= Likeness.SUBTITLE and _generic_titles_may_agree(pair)
    if pair.start and pair.volume:
        return pair.title >= (Likeness.LOOSE if pair.authors is Byline.SAME else Likeness.SUBTITLE)
    if pair.one.is_preprint or pair.other.is_preprint:
        return pair.title >= Likeness.CLOSE and may_be_same_authors and (pair.years_apart or 0) <= _YEARS_TO_PUBLISH
    if pair.authors is Byline.SAME:
        if pair.title is Likeness.CLOSE:
            return pair.start is not False and pair.venue is not False and not pair.years_apart
        return pair.title >= Likeness.SUBTITLE and (pair.is_near_in_time or pair.title > Likeness.SUBTITLE)
    is_telling = len(pair.one.title.words) > 2 and len(pair.other.title.words) > 2
    in_one_place = pair.is_near_in_time and False not in (pair.start, pair.venue, pair.issue)
    return may_be_same_authors and pair.title > Likeness.SUBTITLE and is_telling and in_one_place


def _generic_titles_may_agree(pair: Comparison) -> bool:
    if pair.years_apart != 0 or pair.venue is False:
        return False
    if pair.authors is Byline.SAME:
        return bool(pair.venue or pair.start) or pair.one.is_from_document or pair.other.is_from_document
    return pair.authors is Byline.UNKNOWN and bool(pair.venue and pair.volume and pair.start)


def _doubt(pair: Comparison, support: Support) -> str | None:
    """What a person has to look at, however much else agrees."""
    one, other = pair.one, pair.other
    for name, same in (("DOIs", pair.doi), ("PubMed ids", pair.pmid), ("arXiv ids", pair.arxiv)):
        if same is False:
            return f"the {name} differ"
    if pair.text:
        return _doubt_about_one_text(pair)
    if one.is_preprint != other.is_preprint and not pair.doi:
        return "only one is a preprint"
    if support >= Support.PLACE:
        is_misplaced = pair.start is False and (pair.volume is False or pair.has_supplement or bool(one.kind))
        return "the pages differ" if is_misplaced else None
    if one.kind != other.kind and not (one.is_from_document or other.is_from_document) and not pair.venue:
        return "they are different kinds of work"
    if pair.isbn is False and one.kind == other.kind == "book":
        return "the ISBNs differ"
    if pair.start is False and support < Support.DESCRIPTION:
        return "the pages differ"
    if not pair.start and (pair.volume is False or pair.issue is False or not pair.is_near_in_time):
        return "they may be two versions"
    return None


def _doubt_about_one_text(pair: Comparison) -> str | None:
    """A book's PDF is often attached to each of its chapters."""
    if pair.distinction or pair.start is False or pair.volume is False:
        return "the records describe different works"
    if pair.title < Likeness.SUBTITLE and not (pair.one.is_from_document or pair.other.is_from_document):
        return "the records describe different works"
    return None
