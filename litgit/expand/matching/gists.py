"""Whether two descriptions are one work's. A wrong yes hides a work, and a wrong no only lists it twice."""

import re
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from litgit.duplicates.bylines import Byline, Person, compare_people, parse_people
from litgit.duplicates.spellings import is_typo, may_be_two_words
from litgit.duplicates.title_wording import are_worded_alike, names_a_companion
from litgit.duplicates.title_words import Title, parse_title
from litgit.duplicates.titles import SMALL_WORDS, Likeness, changes, distinction, is_generic, likeness
from litgit.expand.candidates import Candidate
from litgit.text.folding import fold
from litgit.text.identifiers import ARXIV_DOI, is_preprint_doi
from litgit.text.names import family_name

_YEARS_TO_PUBLISH = 6
_SHARED_START = 9  # letters, for a title that may be the start of another
# What a scanner takes for one another.
_LOOK_ALIKES = str.maketrans("i1jtf0cbu58", "llllloehnsh")
_DIGIT_IN_A_WORD = re.compile(r"(?<=[A-Za-z])[015](?=[a-z])|(?<=[a-z]{3})[015]\b|\b[015](?=[a-z]{3})")
_LETTER_FOR = {"0": "o", "1": "l", "5": "s"}
_LESS_ALIKE = [set(pair) for pair in "ao co as rt gq vy".split()]
_LIGATURE = re.compile("ff[il]?|f[il]")
_ARTICLE = re.compile(r"\A(?:the|an?) ", re.IGNORECASE)
_NUMBER = re.compile("[0-9]{1,12}")
_KINDS_APART = ("book", "thesis", "dataset", "software")


def is_preprint(work: Candidate) -> bool:
    return bool(is_preprint_doi(work.doi) if work.doi else work.arxiv) or work.type == "preprint"


def identifiers_of(work: Candidate) -> list[str]:
    """Each with its kind, as in `doi:10.1000/x`. One that is absent is none, and joins nothing."""
    doi, arxiv = (work.doi or "").lower(), work.arxiv
    if doi.startswith(ARXIV_DOI):
        doi, arxiv = "", arxiv or doi.removeprefix(ARXIV_DOI)
    known = (
        ("doi", doi),
        ("arxiv", arxiv),
        ("pmid", work.pmid),
        ("pmcid", work.pmcid),
        ("openalex", work.openalex),
        ("s2", work.semantic_scholar),
    )
    return [f"{kind}:{value}" for kind, value in known if value]


def place_of(work: Candidate) -> str | None:
    """Physicists and chemists print no titles. First author, year, volume and first page name their articles."""
    if not (work.volume and work.page and work.authors and work.year):
        return None
    return f"place:{outline(fold(family_name(work.authors[0])))} {work.year} {work.volume} {work.page}"


def first_number(written: object) -> str | None:
    """Of a volume such as `D 71`, or of pages."""
    return found[0] if (found := _NUMBER.search(str(written or ""))) else None


def outline(folded: str) -> str:
    """The form in which a word and its likely misreadings are equal."""
    return folded.replace("rn", "m").replace("vv", "w").translate(_LOOK_ALIKES).replace("el", "d")


class Gist:
    """What is compared of a work. The costly parts are worked out for the few that have a near neighbour."""

    def __init__(self, work: Candidate) -> None:
        self.work, self.year, self.is_guessed = work, work.year, work.printed is not None
        self.is_preprint = is_preprint(work)
        self.published_doi = None if self.is_preprint else work.doi
        self.outline = outline(fold(_ARTICLE.sub("", work.title or "")))
        self.author = outline(fold(family_name(work.authors[0]))) if work.authors else ""

    @property
    def sort_keys(self) -> tuple[str, str, str]:
        """Damage to a title's start, to its end, or to both leaves it beside its like in one of these orders."""
        byline = f"{self.author[:4]} {self.year}"
        return f"{self.outline} {byline}", f"{self.outline[::-1]} {byline}", f"{byline} {self.outline}"

    @cached_property
    def title(self) -> Title:
        return parse_title(self.work.title or "")

    @cached_property
    def mended_title(self) -> Title:
        return parse_title(_DIGIT_IN_A_WORD.sub(lambda digit: _LETTER_FOR[digit[0]], self.work.title or ""))

    @cached_property
    def people(self) -> tuple[Person, ...]:
        return parse_people(self.work.authors)


def look_alike(one: str, other: str) -> bool:
    """A quick test of two outlines, which nearly all pairs of different works fail."""
    if ratio(one, other, score_cutoff=84):
        return True
    if one[:_SHARED_START] != other[:_SHARED_START] or min(len(one), len(other)) <= _SHARED_START:
        return False
    return one.startswith(other[:-1]) or other.startswith(one[:-1])


def doubts(one: Gist, other: Gist) -> int | None:
    """None unless title, authors and year say that they are one work. The smaller the number, the surer that is."""
    if are_apart(one, other) or is_generic(one.title) or (wording := _title_doubts(one, other)) is None:
        return None
    byline = compare_people(one.people, other.people)
    if byline is Byline.DIFFERENT and have_other_authors(one, other):
        return None
    gap = abs(one.year - other.year) if one.year and other.year else None
    if byline is Byline.UNKNOWN:
        # With no author to go by, the title has to be a telling one.
        is_telling = len(one.title.key) >= (20 if gap == 0 else 30) or (gap == 0 and len(one.title.words) >= 6)
        if not is_telling or wording > 1:
            return None
    is_slight = wording > 1 or len(one.title.words) < 2
    if is_slight and gap != 0 and not (one.is_preprint or other.is_preprint):
        return None
    return wording + (2 if gap is None else min(gap, 1)) + (byline is not Byline.SAME)


def are_apart(one: Gist, other: Gist) -> bool:
    """Whether something shows them to be two works, so that no third description may join them either."""
    ours, theirs = one.work, other.work
    if _have_other_dois(one, other) or _differ(ours.arxiv, theirs.arxiv):
        return True
    kinds = {ours.type, theirs.type} - {None, "misc", "preprint"}
    if len(kinds) == 2 and not kinds.isdisjoint(_KINDS_APART):
        return True
    are_chapters = ours.type == theirs.type == "chapter"
    if are_chapters and ours.venue and theirs.venue and not look_alike(fold(ours.venue), fold(theirs.venue)):
        return True
    if one.year and other.year:
        has_preprint = one.is_preprint or other.is_preprint or bool(ours.arxiv or theirs.arxiv)
        # A book of another year is another edition; an article is often online a year before it is in print.
        if abs(one.year - other.year) > (_YEARS_TO_PUBLISH if has_preprint else 0 if "book" in kinds else 1):
            return True
    return distinction(*_titles(one, other)) is not None


def have_other_authors(one: Gist, other: Gist) -> bool:
    if compare_people(one.people, other.people) is not Byline.DIFFERENT:
        return False
    return not ((one.is_guessed or other.is_guessed) and _is_misread(one.author, other.author))


def contradict(one: Gist, other: Gist) -> bool:
    """Whether they are two works although they share an identifier, as chapters that bear their book's DOI do."""
    if not one.outline or not other.outline or one.work.title == other.work.title:
        return False
    titles = _titles(one, other)
    if (found := distinction(*titles)) and found.is_firm:
        return True
    if likeness(*titles) is not Likeness.UNLIKE:
        return False
    return one.work.type == other.work.type == "chapter" or compare_people(one.people, other.people) is Byline.DIFFERENT


def _titles(one: Gist, other: Gist) -> tuple[Title, Title]:
    is_scanned = one.is_guessed or other.is_guessed
    return (one.mended_title, other.mended_title) if is_scanned else (one.title, other.title)


def _title_doubts(one: Gist, other: Gist) -> int | None:
    ours, theirs = _titles(one, other)
    if not ours.key or not theirs.key or names_a_companion(ours, theirs):
        return None
    if ours.key == theirs.key or are_worded_alike(ours, theirs):
        return 0
    if (one.is_guessed or other.is_guessed) and all(
        _is_damage(*change) for change in changes(ours.words, theirs.words)
    ):
        return 1
    short, long = sorted((ours, theirs), key=lambda title: len(title.words))
    lacks_subtitle = len(short.words) in long.breaks and long.words[: len(short.words)] == short.words
    return 2 if lacks_subtitle else None


def _is_damage(left: Sequence[str], right: Sequence[str]) -> bool:
    """Whether a scanner or a typist could have made the one of the other, and not another word."""
    if SMALL_WORDS.issuperset([*left, *right]) and not (left and right):
        return True
    if len(left) == len(right) > 1 and all(_is_damage([a], [b]) for a, b in zip(left, right, strict=True)):
        return True
    one, other = "".join(left), "".join(right)
    if outline(one) == outline(other) or _LIGATURE.sub("", one) == _LIGATURE.sub("", other):
        return True
    short, long = sorted((one, other), key=len)
    if len(short) == len(long) and all(_may_be_misread(*pair) for pair in zip(short, long, strict=True)):
        return len(short) > 1
    return is_typo(one, other) and (len(short) < len(long) or not may_be_two_words(one, other))


def _may_be_misread(one: str, other: str) -> bool:
    return outline(one) == outline(other) or {one, other} in _LESS_ALIKE


def _is_misread(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 2 and OSA.distance(one, other) <= len(one) // 5


def _have_other_dois(one: Gist, other: Gist) -> bool:
    """A printed DOI may be cut at the end of its line, or misread."""
    if not (one.published_doi and other.published_doi) or one.published_doi == other.published_doi:
        return False
    short, long = sorted((one, other), key=lambda gist: (len(gist.published_doi or ""), not gist.is_guessed))
    ours, theirs = (outline(fold(gist.published_doi or "")) for gist in (short, long))
    is_cut = (long.published_doi or "").startswith(short.published_doi or "")
    return not ((short.is_guessed and is_cut) or ((short.is_guessed or long.is_guessed) and ours == theirs))


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
