"""The passages of a cited source that share most words with the sentence that cites it."""

import re
from collections.abc import Iterable, Iterator

from litgit.citing.report import Evidence, EvidencePassage
from litgit.citing.resolving import Resolver, name_of
from litgit.citing.sources import CitableSources, CitedSource
from litgit.manuscripts.quote_marks import Span
from litgit.manuscripts.sentences import Anchor, Sentences
from litgit.search.gaps import EmptyPhraseError
from litgit.search.ranked.ranker import Ranker

_SIGNAL = re.compile(r"\b(?:see|also|cf|e\.g|vgl)\b", re.IGNORECASE)
_PASSAGES = 3
_LONGEST_QUERY = 2000


def gather_evidence(
    sources: CitableSources, resolver: Resolver, paragraphs: Iterable[Sentences], notes: list[str]
) -> list[Evidence]:
    ranker, evidence = Ranker(sources.corpus), []
    for sentences in paragraphs:
        for span, anchors in _citing(sentences):
            query, shown = _without(sentences.text, span, anchors), sentences.shown(span)
            following = sentences.paragraph.after
            if span.end == len(sentences.text) and following and following.block and not sentences.paragraph.block:
                query += f" {following.text[:_LONGEST_QUERY]}"  # the block quotation that it leads to
            cited = {source: one for anchor in anchors for one in anchor.named for source in resolver.sources_of(one)}
            place = sentences.paragraph.place(anchors[0].start)
            if not any(map(str.isalpha, _SIGNAL.sub("", query))):
                continue  # a note that only cites is shown with the sentence that it belongs to
            for source, named in cited.items():
                evidence.append(Evidence(*place, shown, name_of(named), source.id, *_passages(ranker, source, query)))
    if not evidence:
        notes.append("no sentence cites a work of the corpus, so there are no passages to show")
    return evidence


def _citing(sentences: Sentences) -> Iterator[tuple[Span, list[Anchor]]]:
    by_sentence: dict[Span, list[Anchor]] = {}
    for anchor in sentences.anchors:
        by_sentence.setdefault(sentences.around(anchor.end - 1), []).append(anchor)
    yield from by_sentence.items()


def _without(text: str, span: Span, anchors: list[Anchor]) -> str:
    """An author's name would only find the title page."""
    starts, ends = [span.start, *(one.end for one in anchors)], [*(one.start for one in anchors), span.end]
    return " ".join(text[start:end] for start, end in zip(starts, ends, strict=True))[:_LONGEST_QUERY]


def _passages(ranker: Ranker, source: CitedSource, query: str) -> tuple[list[EvidencePassage], str | None]:
    if not source.state.path:
        return [], f"not searched: {source.state.reason}"
    try:
        result = ranker.search(query, limit=_PASSAGES, sources=[source.id])
    except EmptyPhraseError:
        return [], "not searched: the sentence has no word to search for"
    passages = [
        EvidencePassage(hit.location, hit.page, hit.page_label, hit.section, hit.text, hit.injection)
        for hit in result.hits
    ]
    remarks = [] if passages or not result.searched else ["no passage shares a word with the sentence"]
    remarks += [one.reason for one in result.unsearched if one.id == source.id]
    if source.early_version:
        remarks.append(f"the text is {source.early_version}")
    return passages, "; ".join(remarks) or None
