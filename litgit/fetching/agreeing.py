"""Whether a work that a service offers is the one that was asked for. A wrong one costs more than none."""

import re
from difflib import SequenceMatcher

from rapidfuzz.distance import Indel

from litgit.duplicates.bylines import Byline, compare_people, each_names_another, parse_people
from litgit.duplicates.title_words import Title, parse_title, split_edition
from litgit.duplicates.titles import DENIALS, SMALL_WORDS, Likeness, distinction, is_generic, likeness
from litgit.duplicates.venues import parse_venue, venues_agree
from litgit.fetching.description import Description
from litgit.services.work import Work

LEAST_SIMILARITY = 0.80
# A paper is often online the year before it is in print, and a preprint earlier still.
_YEARS_APART, _YEARS_UNDER_ONE_IDENTIFIER, _YEARS_TO_PUBLISH = 1, 3, 3
_TELLING_WORDS = 4
_REVIEW = re.compile(
    r"^\W*(?:(?:book |peer )?reviews?(?: of| for)? ?[:\"“‘]|book reviews?\b|faculty opinions recommendation"
    r"|decision letter|author response|referee report|(?:data|dataset|code) (?:from|for) ?:)|\bbook review\W*$"
)


def title_similarity(one: str | None, other: str | None) -> float:
    """From 0 to 1: difflib's ratio of the folded titles, without the notes and tags that databases add."""
    return _ratio(parse_title(one or "").key, parse_title(other or "").key)


def shares_identifier(description: Description, work: Work) -> bool:
    pairs = ((description.doi, work.doi), (description.arxiv, work.arxiv), (description.pmid, work.pmid))
    return any(ours and ours == theirs for ours, theirs in pairs)


def disagreement(description: Description, work: Work, *, by_identifier: bool = False) -> str | None:
    """Why the work is not the one described, or cannot be told to be. None if it agrees.

    `by_identifier` says that the service gave it for one of the description's identifiers, which it need not repeat.
    """
    is_named = by_identifier or shares_identifier(description, work)
    (ours, our_edition), (theirs, their_edition) = _title(description.title), _title(work.title)
    our_edition = description.edition or our_edition
    their_edition = their_edition or _number(str(work.details.get("edition") or ""))
    byline = compare_people(parse_people(description.authors), parse_people(work.authors))
    is_titled = bool(ours.key and theirs.key) and not (is_named and description.is_guessed)
    if not is_titled and not is_named:
        return "there is no title to compare"
    if is_titled and (reason := _titles_differ(ours, theirs, is_named)):
        return reason
    if byline is Byline.DIFFERENT:
        return "the authors differ"
    if _years_differ(description, work, is_named):
        return f"the year is {work.year}, not {description.year}"
    if _editions_differ(description, work, our_edition, their_edition, is_named):
        return "the editions differ"
    if {description.doc_type, work.doc_type} == {"book", "chapter"} and not is_named:
        return "one is a book, the other a chapter"
    return None if is_named else _too_little(description, work, ours, theirs, byline)


def closeness(description: Description, work: Work) -> tuple[int, ...]:
    """Of several works that agree, the one meant has the greatest."""
    (ours, _), (theirs, _) = _title(description.title), _title(work.title)
    byline = compare_people(parse_people(description.authors), parse_people(work.authors))
    venues = parse_venue(description.venue or ""), parse_venue(work.venue or "")
    years_apart = abs(description.year - work.year) if description.year and work.year else _YEARS_TO_PUBLISH + 1
    return (
        shares_identifier(description, work),
        min(likeness(ours, theirs), Likeness.SPELLING),
        byline is Byline.SAME,
        work.is_preprint == description.is_preprint,
        -years_apart,
        all(venues) and bool(venues_agree(*venues)),
        ours.key == theirs.key,
    )


def _title(written: str | None) -> tuple[Title, str | None]:
    bare, edition = split_edition(written or "")
    return parse_title(bare), edition or None


def _number(edition: str) -> str | None:
    # Crossref has an edition 0 for many books of which it knows none.
    return next((word for word in parse_title(edition).words if word.isdecimal() and int(word[:9])), None)


def _ratio(one: str, other: str) -> float:
    if not one or not other:
        return 0.0
    # In a fixed order, since the ratio is not symmetric.
    return 1.0 if one == other else SequenceMatcher(None, min(one, other), max(one, other), autojunk=False).ratio()


def _titles_differ(ours: Title, theirs: Title, is_named: bool) -> str | None:
    # Where one lacks the subtitle, what it has is as good as the same.
    similarity = _ratio(ours.key, theirs.key)
    if similarity < LEAST_SIMILARITY and not (likeness(ours, theirs) >= Likeness.SUBTITLE and _is_part(ours, theirs)):
        return f"the titles differ (similarity {int(similarity * 100) / 100:.2f})"
    if (found := distinction(ours, theirs)) and (found.is_firm or not is_named):
        return found.reason
    if ours.key != theirs.key and bool(_REVIEW.search(ours.text)) != bool(_REVIEW.search(theirs.text)):
        return "only one is a review or a companion of the other"
    return None


def _is_part(one: Title, other: Title) -> bool:
    short, long = sorted((one.key, other.key), key=len)
    return max(_ratio(short, long[: len(short)]), _ratio(short, long[-len(short) :])) >= LEAST_SIMILARITY


def _years_differ(description: Description, work: Work, is_named: bool) -> bool:
    if not description.year or not work.year:
        return False
    later = work.year - description.year
    if abs(later) <= (_YEARS_UNDER_ONE_IDENTIFIER if is_named else _YEARS_APART):
        return False
    may_be_preprint = description.is_preprint or (description.arxiv and not description.doi)
    return not (abs(later) <= _YEARS_TO_PUBLISH and (may_be_preprint if later > 0 else work.is_preprint))


def _editions_differ(description: Description, work: Work, ours: str | None, theirs: str | None, named: bool) -> bool:
    if ours and theirs:
        return ours != theirs and ours.isdecimal()
    # Where only one names its edition, the year has to show that the other is the same.
    return not named and (ours or theirs or "1") != "1" and not (work.year and work.year == description.year)


def _too_little(description: Description, work: Work, ours: Title, theirs: Title, byline: Byline) -> str | None:
    """With no identifier in common: the less the titles tell, the more else has to agree."""
    alike, same_people = likeness(ours, theirs), byline is Byline.SAME
    is_dated, same_year = bool(description.year and work.year), bool(work.year and work.year == description.year)
    if is_generic(ours) or is_generic(theirs):
        is_enough = same_people and same_year and alike >= Likeness.SPELLING
        return None if is_enough else "any number of works bear such a title"
    # A journal's review bears the book's title, and often names its authors beside the reviewer.
    is_article = description.doc_type in ("book", "thesis") and work.doc_type == "paper"
    if is_article and not (same_people and len(work.authors) <= len(description.authors)):
        return f"one is a {description.doc_type}, the other an article"
    is_telling = min(len(ours.words), len(theirs.words)) >= _TELLING_WORDS
    if alike >= Likeness.SPELLING:
        is_enough = is_telling or same_people or (byline is Byline.OVERLAPPING and is_dated) or same_year
        return None if is_enough else "the title is short, and neither authors nor year bear it out"
    # One team writes many papers of nearly one title, so here the whole team has to be the same.
    is_one_team = same_people and not each_names_another(parse_people(description.authors), parse_people(work.authors))
    if alike is Likeness.SUBTITLE:
        is_borne_out = is_one_team and (is_dated or is_telling)
        is_enough = is_borne_out or (byline is Byline.UNKNOWN and is_telling and same_year)
        return None if is_enough else "only one has a subtitle, and authors and year do not bear it out"
    is_retitled = description.is_preprint != work.is_preprint and is_dated
    if not (is_retitled or _lacks_a_word_or_two(ours, theirs, alike)):
        return "the titles differ in their words"
    is_enough = is_one_team and (same_year or is_retitled or not is_dated)
    return None if is_enough else "the titles are only alike, and authors and year do not bear them out"


def _lacks_a_word_or_two(ours: Title, theirs: Title, alike: Likeness) -> bool:
    """A citation may drop or garble a word. One that stands in another's place makes another paper."""
    if Indel.distance(ours.key, theirs.key) <= 1:
        return True
    short, long = sorted((set(title.words) - SMALL_WORDS for title in (ours, theirs)), key=len)
    is_shortened = short <= long and not DENIALS & (long - short)
    return (alike is Likeness.GARBLED or is_shortened) and len(long - short) <= 2
