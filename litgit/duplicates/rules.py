"""When two records are one work's. A false merge costs far more than a miss, so every doubt makes it only possible."""

from enum import IntEnum
from typing import NamedTuple

from litgit.duplicates.bylines import Byline, each_names_another
from litgit.duplicates.comparing import Comparison
from litgit.duplicates.look_alikes import doubt_without_identifier
from litgit.duplicates.particulars import other_rendition
from litgit.duplicates.places import is_abstract_and_paper, ranges_overlap
from litgit.duplicates.profiles import Profile
from litgit.duplicates.title_wording import are_worded_alike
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
    if pair.full_range and not (pair.volume is False and pair.years_apart):
        return False
    if pair.shares_identifier and not pair.is_generic:
        return False
    if pair.volume is False:
        # A record that is in press may have the day of the month for a volume.
        is_in_press = any(not (side.place.pages or side.place.issue) for side in (pair.one, pair.other))
        return not ((pair.start or is_in_press) and pair.venue and pair.years_apart == 0)
    if pair.start is False:
        one_is_abstract = is_abstract_and_paper(pair.one.place, pair.other.place)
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
        # Letters about one article may share its title and a DOI.
        return pair.authors is not Byline.DIFFERENT or pair.has_document
    is_chapter = pair.one.kind or pair.other.kind
    is_garbled = pair.title is Likeness.GARBLED and not is_chapter and pair.start is not False
    return same_authors and bool(is_garbled or (pair.pmid and pair.title))


def _is_in_one_place(pair: Comparison) -> bool:
    """The same first page of the same volume. The less the titles agree, the more else has to."""
    if not pair.start or not (pair.is_near_in_time or (pair.volume and pair.venue and pair.title)):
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
        are_titled = pair.one.title.key and pair.other.title.key
        is_one_issue = same_serial or (pair.issue and pair.years_apart == 0)  # a journal's name is translated too
        return bool(pair.title or (is_one_issue and are_titled and not pair.has_supplement))
    is_long = pair.one.place.is_full_length or pair.other.place.is_full_length
    same_team = len(pair.one.people) == len(pair.other.people)
    return bool(same_serial) and (
        pair.title >= Likeness.CLOSE if is_long else pair.title is Likeness.GARBLED and same_team
    )


def _is_described_alike(pair: Comparison) -> bool:
    """For records of which one, at least, does not give its pages."""
    if pair.title < Likeness.SUBTITLE or pair.is_generic or pair.is_guessed:
        return False
    is_overlapping = pair.start is False and ranges_overlap(pair.one.place, pair.other.place)
    if not is_overlapping and not are_worded_alike(pair.one.title, pair.other.title):
        return False
    if pair.authors is not Byline.SAME:
        return pair.authors is Byline.UNKNOWN and _is_one_article_of_an_issue(pair)
    if pair.start is False:
        return (is_overlapping or _is_one_abstract(pair)) and bool(pair.venue and pair.volume)
    if False in (pair.volume, pair.issue, pair.venue) or each_names_another(pair.one.people, pair.other.people):
        return False
    if pair.title is Likeness.SUBTITLE and not (pair.venue and pair.volume):
        return False
    if _may_be_abstract_and_paper(pair):
        return False
    if pair.venue:
        return pair.years_apart == 0 or (pair.is_near_in_time and bool(pair.volume or _is_ahead_of_print(pair)))
    if pair.years_apart != 0:
        return False
    if pair.volume and (pair.issue or not pair.has_supplement):
        return True
    return pair.venue is None and (pair.has_document or not (pair.one.venue or pair.other.venue))


def _is_one_article_of_an_issue(pair: Comparison) -> bool:
    """Letters share a title within an issue, but a full article does not share a long one."""
    is_article = any(side.place.is_full_length and len(side.title.words) > 7 for side in (pair.one, pair.other))
    return is_article and bool(
        pair.venue and pair.volume and pair.issue and pair.start is None and not pair.years_apart
    )


def _is_one_abstract(pair: Comparison) -> bool:
    """The book of a meeting may list an abstract under two sessions."""
    sides = (pair.one, pair.other)
    is_short = all(side.place.pages and side.place.pages.length <= 2 for side in sides)
    is_meeting = pair.has_supplement or all(side.place.pages and side.place.pages.letters for side in sides)
    is_telling = pair.title > Likeness.SUBTITLE and all(len(s.people) > 1 and len(s.title.words) > 7 for s in sides)
    return is_short and is_meeting and is_telling and len(pair.one.people) == len(pair.other.people)


def _may_be_abstract_and_paper(pair: Comparison) -> bool:
    here, there = pair.one.place, pair.other.place
    if here.is_supplement == there.is_supplement or (pair.volume and pair.issue):
        return False
    pages = (there if here.is_supplement else here).pages
    return is_abstract_and_paper(here, there) or not (pair.volume or (pair.venue and pages and pages.length <= 2))


def _is_ahead_of_print(pair: Comparison) -> bool:
    early, late = sorted((pair.one, pair.other), key=lambda profile: profile.year or 0)
    return not (early.place.volume or early.place.issue) and bool(late.place.volume and late.place.pages)


def _is_worth_a_look(pair: Comparison) -> bool:
    may_be_same_authors = pair.authors is not Byline.DIFFERENT
    if pair.shares_identifier:
        is_unnamed = pair.is_guessed or not pair.one.title.key or not pair.other.title.key
        is_chapter = bool(pair.one.kind or pair.other.kind) or pair.start is False
        return is_unnamed or pair.title >= Likeness.SUBTITLE or (may_be_same_authors and not is_chapter)
    if pair.full_range and pair.volume and pair.authors is Byline.SAME:
        return True
    if pair.is_generic:
        return pair.title >= Likeness.SUBTITLE and _generic_titles_may_agree(pair)
    if pair.start and pair.volume:
        return pair.title >= (Likeness.LOOSE if pair.authors is Byline.SAME else Likeness.SUBTITLE)
    if pair.one.is_preprint or pair.other.is_preprint:
        return pair.title >= Likeness.CLOSE and may_be_same_authors and (pair.years_apart or 0) <= _YEARS_TO_PUBLISH
    if pair.authors is Byline.SAME:
        if pair.title in (Likeness.CLOSE, Likeness.GARBLED):
            return pair.start is not False and pair.venue is not False and not pair.years_apart
        return pair.title >= Likeness.SUBTITLE and (pair.is_near_in_time or pair.title > Likeness.SUBTITLE)
    is_telling = len(pair.one.title.words) > 2 and len(pair.other.title.words) > 2
    in_one_place = pair.is_near_in_time and False not in (pair.start, pair.venue, pair.issue)
    return may_be_same_authors and pair.title > Likeness.SUBTITLE and is_telling and in_one_place


def _generic_titles_may_agree(pair: Comparison) -> bool:
    if pair.years_apart != 0 or pair.venue is False:
        return False
    if pair.authors is Byline.SAME:
        return bool(pair.venue or pair.start) or pair.has_document
    return pair.authors is Byline.UNKNOWN and bool(pair.venue and pair.volume and pair.start)


def _doubt(pair: Comparison, support: Support) -> str | None:
    """What a person has to look at, however much else agrees."""
    one, other = pair.one, pair.other
    for name, same in (("DOIs", pair.doi), ("PubMed ids", pair.pmid), ("arXiv ids", pair.arxiv)):
        if same is False:
            return f"the {name} differ"
    if rendition := other_rendition(one.particulars, other.particulars):
        return rendition
    if pair.text:
        return _doubt_about_one_text(pair)
    if one.is_preprint != other.is_preprint and not pair.doi:
        return "only one is a preprint"
    if support is Support.PLACE and (_may_be_updated(pair) or _may_be_a_column(pair)):
        return "the title may recur from issue to issue"
    if support < Support.IDENTITY and (doubt := doubt_without_identifier(pair)):
        return doubt
    if support >= Support.PLACE:
        is_misplaced = pair.start is False and (pair.volume is False or pair.has_supplement or bool(one.kind))
        return "the pages differ" if is_misplaced else None
    return _doubt_about_a_description(pair, support)


def _doubt_about_a_description(pair: Comparison, support: Support) -> str | None:
    one, other = pair.one, pair.other
    if one.kind != other.kind and not pair.has_document and not pair.venue:
        return "they are different kinds of work"
    if pair.isbn is False and one.kind == other.kind == "book":
        return "the ISBNs differ"
    if pair.start is False and support < Support.DESCRIPTION:
        return "the pages differ"
    if not pair.start and (pair.volume is False or pair.issue is False or not pair.is_near_in_time):
        return "they may be two versions"
    return None


def _may_be_updated(pair: Comparison) -> bool:
    """A living review keeps its title and its article number from one issue to another."""
    return not pair.volume and not pair.full_range and bool(pair.issue is False or pair.years_apart)


def _may_be_a_column(pair: Comparison) -> bool:
    """A regular feature has the same title, author and page in each issue, where each issue starts at page 1."""
    pages = pair.one.place.pages
    is_short = min(len(pair.one.title.words), len(pair.other.title.words)) < 8
    return pair.issue is False and pages is not None and pages.first < (100 if is_short else 10)


def _doubt_about_one_text(pair: Comparison) -> str | None:
    """A book's PDF is often attached to each of its chapters."""
    stand_apart = pair.distinction or pair.start is False or pair.volume is False
    are_titled_apart = pair.title < Likeness.SUBTITLE and not pair.has_document
    return "the records describe different works" if stand_apart or are_titled_apart else None
