"""Whether a PDF is a given work: yes, no, or it cannot be told.

The reasons go into records, so they quote nothing of the file but identifiers and single words.
"""

import re
from dataclasses import dataclass
from typing import Literal

from litgit.convert.identity import Identity
from litgit.convert.identity.identifiers import ARXIV_STAMP
from litgit.corpus.record import WEAK_ORIGINS
from litgit.duplicates.notices import notices_in
from litgit.duplicates.title_wording import are_worded_alike, names_a_companion, slight_difference
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import Likeness, distinction, is_generic, likeness
from litgit.fetching.fronts import Front, Opening
from litgit.fetching.title_blocks import SUPPLEMENT, find_title_block, notice_around
from litgit.services.work import TextVersion
from litgit.text.folding import fold
from litgit.text.identifiers import is_preprint_doi
from litgit.text.names import family_name

_TELLING_TITLE = 20  # folded characters that chance does not supply
_ABSTRACT = 400  # so many folded characters of one are compared
_SLIDE_WORDS = 90
_AUTHORS_COMPARED = 5
_VERSION_OF_DOI = re.compile(r"(?:[./_-]?v\d{1,2}|(?<=\d{4})\.\d)$")
_SAYS_PREPRINT = re.compile(
    r"notcertifiedbypeerreview|(?:bio|med)rxivpreprintdoi|thispreprinthasnot|preprintsubmittedto"
)
_SAYS_ACCEPTED = re.compile(
    r"^(?:author'?s? |accepted )+manuscript$|journal pre-proof|this is (?:an|the) (?:author|accepted|peer.reviewed)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Sought:
    """A work, as its record and the services describe it. They may differ in its title and its DOI."""

    titles: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    dois: tuple[str, ...] = ()
    arxiv: str | None = None
    abstract: str | None = None


@dataclass(frozen=True)
class Judgement:
    answer: Literal["yes", "no", "unsure"]
    reason: str  # follows "it"
    by: Literal["doi", "arxiv", "title", "abstract", "address"] | None = None  # what makes it a yes
    is_near: bool = False  # the file bears the work's title or identifier, or nearly, and is not taken


def judge(front: Front, sought: Sought, *, is_vouched: bool = False) -> Judgement:
    """`is_vouched`: the file is what an archive keeps under the work's own identifier."""
    if not front.openings:
        if is_vouched:
            return Judgement("yes", "has no text to check, but is filed under the work's identifier", "address")
        return Judgement("unsure", "has no text by which to tell which work it is")
    judgements = [_judge_opening(front, opening, sought, is_vouched) for opening in front.openings]
    # A cover sheet describes the work, whatever was deposited under it.
    if near := next((one for one in reversed(judgements) if one.is_near and one.answer == "no"), None):
        is_only_the_cover = judgements[-1].answer == "yes" and judgements[-1].by != "title"
        return judgements[-1] if is_only_the_cover else near
    return min(judgements, key=lambda one: (one.answer != "yes", not one.is_near, one.answer == "no"))


def version_of(front: Front, judgement: Judgement, stated: TextVersion = "unknown") -> TextVersion:
    """Whose wording the file has. What it says itself counts for more than what a service has `stated`."""
    identities = [opening.identity for opening in front.openings]
    # Some journals print the arXiv id beside their DOI, but only arXiv's own copy has its stamp.
    is_stamped = any(map(ARXIV_STAMP.match, front.text.split("\n"))) and any(own.arxiv for own in identities)
    is_named_so = any(is_preprint_doi(own.doi) if own.doi else own.arxiv for own in identities)
    if is_stamped or is_named_so or _SAYS_PREPRINT.search(front.folded):
        return "preprint"
    if _SAYS_ACCEPTED.search(front.text):
        return "accepted"
    # A repository's cover sheet gives the publisher's DOI whatever it covers.
    is_typeset = judgement.by == "doi" and front.openings[-1].identity.doi is not None
    return "published" if stated == "unknown" and is_typeset else stated


def _judge_opening(front: Front, opening: Opening, sought: Sought, is_vouched: bool) -> Judgement:
    own = opening.identity
    has_doi = bool(own.doi) and any(_is_one_doi(own.doi or "", doi) for doi in sought.dois)
    has_arxiv = bool(own.arxiv) and own.arxiv == sought.arxiv
    likenesses = {title: _likeness(front, opening, title) for title in sought.titles}
    title, alike = max(likenesses.items(), key=lambda pair: pair[1], default=("", 0))
    has_authors = _has_authors(front, own, sought)
    is_related = has_doi or has_arxiv or is_vouched or alike >= Likeness.LOOSE
    if is_related and (other := _other_work(front, opening, title, is_identified=has_doi or has_arxiv)):
        is_near = has_doi or has_arxiv or alike >= Likeness.GARBLED or _prints(front, title)
        return Judgement("no", other, is_near=is_near)
    # Chapters print their book's DOI, and services have been wrong about identifiers, so each needs bearing out.
    is_silent = not title or not _printed_title(own)
    if (has_doi or has_arxiv) and (alike >= Likeness.GARBLED or has_authors or (is_silent and has_authors is None)):
        if has_arxiv or alike >= Likeness.LOOSE or is_silent or _is_translated(own.title, title):
            return Judgement("yes", f"bears its {'DOI' if has_doi else 'arXiv id'}", "doi" if has_doi else "arxiv")
        return _near("unsure", "bears the work's DOI and authors, but another title")
    if alike >= Likeness.SUBTITLE:
        return _by_title(front, own, sought, title, Likeness(alike), has_authors, is_vouched)
    if has_authors and _has_abstract(front, sought.abstract) and not _other_doi(front, own, sought):
        return Judgement("yes", "has another title, but the work's authors and abstract", "abstract")
    if is_vouched and has_authors is not False and (is_silent or (has_authors and alike >= Likeness.LOOSE)):
        return Judgement("yes", "is filed under the work's identifier", "address")
    if has_authors and alike >= Likeness.LOOSE and not _other_doi(front, own, sought):
        return _near("unsure", "has the work's authors, and a title that is only similar")
    if has_authors and (block := find_title_block(opening.page, title)) and block.stands_out:
        return _near("unsure", "has the work's title as a heading, but under another: it may be a review")
    if is_silent and has_authors is not False and not _other_doi(front, own, sought):
        return Judgement("unsure", "shows neither a title nor an identifier to compare")
    if has_doi or has_arxiv:
        return _near("no", "bears the work's identifier, but another title and other authors")
    return Judgement("no", "is another work" + (", which only mentions this one" if _prints(front, title) else ""))


def _near(answer: Literal["no", "unsure"], reason: str) -> Judgement:
    return Judgement(answer, reason, is_near=True)


def _by_title(
    front: Front, own: Identity, sought: Sought, title: str, alike: Likeness, has_authors: bool | None, is_vouched: bool
) -> Judgement:
    if has_authors is False:
        return _near("no", "has the work's title, but other authors")
    if is_vouched:
        return Judgement("yes", "bears its title", "title")
    if other := _other_doi(front, own, sought):
        return _near("unsure", f"has the work's title, but the DOI {other}: it may be another edition or version")
    is_telling = alike == Likeness.SAME and len(fold(title)) >= _TELLING_TITLE and not is_generic(parse_title(title))
    if not has_authors and sought.authors and own.authors:
        return _near("unsure", "has the work's title, but its authors cannot be matched to the work's")
    if not has_authors and not is_telling:
        return _near("unsure", "has a title that other works may bear, and no author to go by")
    if _are_slides(front):
        return _near("unsure", "has the work's title, but looks like the slides of a talk")
    return Judgement("yes", "bears its title", "title")


def _are_slides(front: Front) -> bool:
    is_landscape = all(page.width > page.height for page in front.pages)
    return is_landscape and len(front.text.split()) < _SLIDE_WORDS * len(front.pages)


def _printed_title(own: Identity) -> str:
    return "" if own.provenance.get("title") in WEAK_ORIGINS else own.title


def _likeness(front: Front, opening: Opening, title: str) -> int:
    """Between the title and what heads the file. litgit may have misread that, so the page has the last word."""
    own = opening.identity
    ours, theirs = parse_title(title), parse_title(own.title)
    if are_worded_alike(ours, theirs) and (_prints(front, own.title) or _prints(front, title) or front.is_scan):
        return Likeness.SAME
    block = find_title_block(opening.page, title, slips=front.is_scan)
    rival = find_title_block(opening.page, _printed_title(own))
    # A review or a comment sets its own title larger than the one that it discusses.
    is_outdone = block and rival and rival.size > 1.1 * block.size and own.authors and not _is_within(own, title)
    if block and block.stands_out and not is_outdone:
        return Likeness.SAME
    alike = likeness(ours, theirs)
    if (
        alike >= Likeness.SUBTITLE
        and not front.is_scan
        and (slight_difference(ours, theirs) or names_a_companion(ours, theirs))
    ):
        return Likeness.CLOSE
    return min(alike, Likeness.SPELLING)


def _is_within(own: Identity, title: str) -> bool:
    return fold(own.title) in fold(title)


def _other_work(front: Front, opening: Opening, title: str, *, is_identified: bool) -> str | None:
    """Why a file with the work's title or identifier is still not the work."""
    own = opening.identity
    block = find_title_block(opening.page, title, slips=front.is_scan) or find_title_block(opening.page, own.title)
    expected = notices_in(title.lower())
    notices = [*notices_in(_printed_title(own).lower()), notice_around(opening.page, block, front.text)]
    for notice in filter(None, notices):
        # Without a title, all that is known is that no DOI is asked for in order to get a supplement.
        if notice not in expected and (title or notice == SUPPLEMENT):
            return f"is {notice}, not the work itself"
    if not title:
        return None
    ours = parse_title(title)
    whole = find_title_block(opening.page, title)
    for printed in (own.title, f"{own.title}. Part {block.part}" if block and block.part else ""):
        theirs = parse_title(printed)
        found = distinction(ours, theirs) if likeness(ours, theirs) >= Likeness.LOOSE else None
        # What was taken for the title may be only the first lines of it, or be misread.
        is_misread = (whole and _is_within(own, title) and not whole.part) or (
            front.is_scan and printed == own.title and block and _prints(front, title)
        )
        if found and not is_misread and (found.is_firm or not is_identified):
            return f"is another work of a like title: {found.reason}"
    return None


def _has_authors(front: Front, own: Identity, sought: Sought) -> bool | None:
    """None if either side names nobody."""
    families = [family for author in sought.authors[:_AUTHORS_COMPARED] if (family := fold(family_name(author)))]
    if not families:
        return None
    byline = {fold(word) for author in own.authors for word in (family_name(author), *re.split(r"[\s,-]", author))}
    if _as_one_word(sought.authors[0]) & byline.union(*map(_as_one_word, own.authors)):
        return True
    head = "\n".join(line.text for opening in front.openings for line in opening.page.lines)
    # Digits and a letter or two stick to names as the marks of affiliations.
    words, folded = {fold(word) for word in re.findall(r"[^\W\d_]+", head)} | byline, fold(head)
    named = [family in words or (len(family) > 4 and family in folded) for family in families]
    if families[0] in byline or 2 * sum(named) > len(named) or (named[0] and not own.authors):
        return True
    is_comparable = own.authors and not _is_translated(own.authors[0], families[0])
    return False if is_comparable and not named[0] and not byline.intersection(families) else None


def _as_one_word(author: str) -> set[str]:
    """A Chinese, Japanese or Korean name is printed so. Written with a space, either half may pass for the family's."""
    first, _, rest = author.replace(",", " ").strip().partition(" ")
    return {fold(first + rest), fold(rest + first)} - {""}


def _is_translated(one: str, other: str) -> bool:
    """Databases give a title in English whatever the paper's script."""
    return fold(one).isascii() != fold(other).isascii()


def _has_abstract(front: Front, abstract: str | None) -> bool:
    from rapidfuzz.fuzz import partial_ratio

    start = fold(abstract or "")[:_ABSTRACT]
    return len(start) > _ABSTRACT / 2 and len(front.folded) > len(start) and partial_ratio(start, front.folded) >= 92


def _other_doi(front: Front, own: Identity, sought: Sought) -> str | None:
    """The file's DOI, if both it and the work were published, under different ones."""
    published = [doi for doi in sought.dois if not is_preprint_doi(doi)]
    if not own.doi or is_preprint_doi(own.doi) or not published or any(fold(d) in front.folded for d in published):
        return None
    return None if any(_is_one_doi(own.doi, doi) for doi in published) else own.doi


def _is_one_doi(one: str, other: str) -> bool:
    """A hyphen may be lost at the end of a line, and some publishers number a work's versions."""
    return fold(one) == fold(other) or _VERSION_OF_DOI.sub("", one) == other or one == _VERSION_OF_DOI.sub("", other)


def _prints(front: Front, title: str) -> bool:
    return bool(fold(title)) and fold(title) in front.folded
