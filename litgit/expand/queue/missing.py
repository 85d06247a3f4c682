"""The works that findings list as missing from the corpus, and the candidates that are those works."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from litgit.bibliography.values import find_doi
from litgit.claims.findings import load_findings
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import distinction
from litgit.expand.candidates import Candidate
from litgit.expand.matching.places import placed
from litgit.expand.matching.work_index import title_key
from litgit.knowledge.files import unescaped, without_comments
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold
from litgit.text.markers import GENERATED_BLOCK
from litgit.text.names import family_name

_SHORTEST_TITLE, _SIMILARITY = 20, 90
_HEADING = re.compile(r"^(#{1,6}) +(.*)$", re.MULTILINE)
_LISTS_MISSING = re.compile(r"\b(?:not[ -]in[ -](?:the )?corpus|wanted|missing)\b", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*+] |\d+[.)] |\|))")
_BULLET = re.compile(r"(?:[-*+]|\d+[.)]) +")
_SPAN = re.compile(
    r"\*+([^*]+)\*+|(?<!\w)_+([^_]+)_+(?!\w)|\"([^\"]+)\"|“([^”]+)”|„([^“”]+)[“”]|«([^»]+)»"
    r"|(?<!\w)['‘](?=\w)((?:[^'‘’]|['’](?=\w))+)['’]|\[(?![*_\"“]|https?:)([^\[\]]+)\]\([^\s()]*"
)
_SUBTITLE = re.compile(r"[:?.] | [-–—] |—")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


class MissingWork(NamedTuple):
    finding: str
    words: str
    is_title: bool  # or else a whole reference, with its title somewhere in it
    doi: str | None = None
    rest: str = ""  # of its item: many styles emphasise the journal, and print the title plain


def read_missing(corpus: Corpus) -> tuple[list[MissingWork], dict[str, str]]:
    """With the findings that cannot be read, and why."""
    findings, unreadable = load_findings(WorkTree(corpus))
    # What litgit itself lists there are stubs, which the corpus has.
    texts = ((finding.name, without_comments(GENERATED_BLOCK.sub("", finding.text))) for finding in findings)
    missing = (one for name, text in texts for body in _sections(text) for one in _listed(name, body))
    return list(dict.fromkeys(missing)), unreadable


def match_missing(
    missing: Sequence[MissingWork], candidates: Sequence[Candidate]
) -> dict[MissingWork, list[Candidate]]:
    titles = [title_key(candidate) for candidate in candidates] if missing else []
    by_doi = {candidate.doi: candidate for candidate in candidates if candidate.doi} if missing else {}
    return {
        one: [by_doi[one.doi]] if one.doi in by_doi else [candidates[at] for at in _matching(one, candidates, titles)]
        for one in missing
    }


def _matching(one: MissingWork, candidates: Sequence[Candidate], titles: list[str]) -> list[int]:
    if one.is_title:
        near = process.extract(fold(one.words), titles, scorer=fuzz.ratio, score_cutoff=_SIMILARITY, limit=None)
        title = parse_title(one.words)
        fits = {at: fit for _, fit, at in near if not distinction(title, parse_title(candidates[at].title or ""))}
        return _best(fits) or _with_a_subtitle(one, candidates, titles) or _referred_to(one.rest, candidates, titles)
    return _referred_to(one.words, candidates, titles)


def _with_a_subtitle(one: MissingWork, candidates: Sequence[Candidate], titles: list[str]) -> list[int]:
    """People leave subtitles out. Only a single work that begins so is taken."""
    folded, title = fold(one.words), parse_title(one.words)
    longer = ((at, candidates[at].title or "") for at, key in enumerate(titles) if key.startswith(folded))
    found = [(at, whole) for at, whole in longer if fold(_SUBTITLE.split(whole)[0]) == folded]
    return [at for at, whole in found if len(found) == 1 and not distinction(title, parse_title(whole))]


def _referred_to(reference: str, candidates: Sequence[Candidate], titles: list[str]) -> list[int]:
    """By the year and the whole title, a short one with its first author; or else by volume and page."""
    if not _YEAR.search(reference):
        return []
    folded, fits = fold(reference), dict[int, float]()
    for at in (at for at, title in enumerate(titles) if title and title in folded):
        work = candidates[at]
        if str(work.year or "") in reference and (len(titles[at]) >= _SHORTEST_TITLE or _names(reference, work)):
            fits[at] = len(titles[at])
    place = None if fits else placed(reference)
    return [at for at, work in enumerate(candidates) if place.is_of(work)] if place else _best(fits)


def _names(reference: str, work: Candidate) -> bool:
    """Whether it has the first author, and the title as a part of its own: a few words may stand in any other."""
    parts = map(fold, re.split(r"[.,;:?!()*_\"“”‘]", reference))
    has_author = bool(work.authors and work.year) and fold(family_name(work.authors[0])) in fold(reference)
    return has_author and title_key(work) in parts


def _best(fits: dict[int, float]) -> list[int]:
    best = max(fits.values(), default=0)
    return [at for at in sorted(fits) if fits[at] == best]


def _sections(text: str) -> Iterator[str]:
    headings, depth = list(_HEADING.finditer(text)), 0
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if not depth or len(heading[1]) <= depth:
            # The title is the claim, which may well be about missing data.
            is_claim = heading is headings[0] and len(heading[1]) == 1
            depth = len(heading[1]) if _LISTS_MISSING.search(heading[2]) and not is_claim else 0
        if depth:
            yield text[heading.end() : following.start() if following else len(text)]


def _listed(finding: str, body: str) -> Iterator[MissingWork]:
    for item in map(clean_line, _BETWEEN_ITEMS.split(body)):
        words = item[bullet.end() :] if (bullet := _BULLET.match(item)) else item
        spans = (unescaped(span[span.lastindex or 0]).strip(' ,."“”') for span in _SPAN.finditer(words))
        titles, doi = [span for span in spans if len(span) >= _SHORTEST_TITLE], find_doi(unescaped(words))
        if len(titles) == 1:
            yield MissingWork(finding, titles[0], True, doi, unescaped(words).replace(titles[0], "") if bullet else "")
        elif titles:
            yield from (MissingWork(finding, title, True) for title in titles)
        elif doi or (bullet and _YEAR.search(words)):
            yield MissingWork(finding, unescaped(words), False, doi)
