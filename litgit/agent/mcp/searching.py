"""The tools that search: find and search. Each says what it did not search."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from litgit.agent.mcp.calls import Authors, Call, FromYear, Tags, Text, ToYear, Traditions, selection_of
from litgit.agent.mcp.replies import ToolReply, row
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import named_sources
from litgit.environment import is_switched_on
from litgit.errors import LitgitError
from litgit.knowledge.glossary import load_glossary
from litgit.project.scope import ProjectScope, project_scope
from litgit.search.gaps import Unsearched
from litgit.search.phrases.finder import Finder, FindResult, Search
from litgit.search.phrases.guides import IndexFinder
from litgit.search.phrases.locating import Hit
from litgit.search.phrases.notes import NoteFinder
from litgit.search.phrases.rephrasing import rephrase
from litgit.search.ranked.embedding import Embedder, load_embedder
from litgit.search.ranked.ranker import RankedHit, Ranker, SearchResult
from litgit.text.wording import counted, shorten, some_of

_FINDERS: dict[str, type[Search]] = {"texts": Finder, "notes": NoteFinder, "index": IndexFinder}
InProject = Annotated[bool, Field(description="Only the sources that the project's sub-index names.")]
_NO_SUB_INDEX = "The project has no sub-index, so the whole corpus was searched."
_SHOWN = 5
_LINES_SHOWN, _WIDTH_SHOWN = 3, 600


def find(
    call: Call,
    phrases: Annotated[list[Text], Field(min_length=1, max_length=20, description="A hit is of any one of them.")],
    only: Annotated[
        list[Text] | None, Field(max_length=50, description="Only sources whose id, key or author holds one of these.")
    ] = None,
    project: InProject = False,
    within: Annotated[
        Literal["texts", "notes", "index"],
        Field(description="The works' texts, the reader's notes, or the index: routes, cards and glossary."),
    ] = "texts",
    glossary: Annotated[bool, Field(description="Also try each tradition's words for the same ideas.")] = False,
    exact: Annotated[bool, Field(description="Leave out near matches.")] = False,
    context: Annotated[int, Field(ge=0, le=10, description="Lines to give before and after each hit.")] = 0,
    limit: Annotated[int, Field(ge=1, le=1000, description="Most hits, over all pages.")] = 50,
) -> ToolReply:
    """Finds a phrase whose wording you know: a term, a name, a remembered quote. Use it instead of grep, which misses
    ligatures, hyphenation, line breaks and misread letters. Case, spacing and punctuation are ignored. A hit with
    `edits` is only near the phrase, and may say something else. For a topic or a question use `search`. No hit is no
    proof of absence: pass on what was not searched."""
    scope = project_scope(call.corpus, call.project) if project else None
    finder, notes = _FINDERS[within](call.corpus, only or (), scope.sources if scope else None), []
    if glossary:
        terms = load_glossary(WorkTree(call.corpus))
        rephrased = rephrase(terms, phrases)
        phrases = rephrased.phrases
        faults = ["The glossary has faults, so some of its terms may not be tried."] * bool(terms.faults)
        notes.append(row(tried=phrases, glossary=[*rephrased.notes, *faults]))
    result = finder.find(phrases, limit=limit, context=context, exact=exact)
    exactly, near = sum(result.counts.values()), sum(result.near_counts.values())
    searched = counted(result.searched, "text" if within == "texts" else "file")
    said = [f"Matches: {exactly:,} exact and {near:,} near, in the {searched} searched."]
    said += [f"More match than these {len(result.hits):,} hits: raise limit, or narrow it."] * result.truncated
    said += _near_gaps(result)
    if within != "texts":
        without = result.without_notes or result.without_guides or 0
        said.append(f"Not searched: the works' own texts. Sources with no such file: {without:,}.")
    said += [_NO_SUB_INDEX] * (project and not scope)
    gaps = _coverage(result, scope, is_whole=within == "texts")
    return ToolReply(said + gaps.said, [*gaps.rows, *notes, *(_found(hit, len(phrases) > 1) for hit in result.hits)])


def search(
    call: Call,
    query: Annotated[Text, Field(description="A few telling words, or a question. No word is required.")],
    sources: Annotated[list[Text] | None, Field(max_length=200, description="Only these ids, keys or DOIs.")] = None,
    project: InProject = False,
    authors: Authors = None,
    from_year: FromYear = None,
    to_year: ToYear = None,
    tags: Tags = None,
    traditions: Traditions = None,
    per_source: Annotated[int | None, Field(ge=1, le=200, description="Most passages of one source.")] = None,
    full: Annotated[bool, Field(description="Give whole passages, not only their best lines.")] = False,
    limit: Annotated[int, Field(ge=1, le=200, description="Most passages, over all pages.")] = 10,
) -> ToolReply:
    """Ranks passages for a topic or a question, best first, when you do not know the wording. Then `read` around the
    locations. For a known phrase use `find`; to learn who has made a claim, `claim_search`. No hit is no proof of
    absence: pass on what was not searched."""
    if sources and project:
        raise LitgitError("give sources or project, not both")
    scope = project_scope(call.corpus, call.project) if project else None
    named = frozenset(source.id for source in named_sources(call.corpus, sources)) if sources else None
    among = scope.sources if scope else named
    embedder = _embedder() if is_switched_on("LITGIT_SEMANTIC") else None
    ranker = Ranker(call.corpus, selection_of(authors, from_year, to_year, tags, traditions), embedder)
    result = ranker.search(query, limit=limit, sources=among, per_source=per_source)
    said = [f"{counted(len(result.hits), 'passage')} from the {counted(result.searched, 'text')} searched."]
    said += ["More match: raise limit, or narrow it."] * result.truncated
    said += ["Not searched: every source but those named."] * bool(named) + [_NO_SUB_INDEX] * (project and not scope)
    gaps = _coverage(result, scope, is_whole=not named)
    unknown = [row(in_no_text=result.unknown_words)] * bool(result.unknown_words)
    return ToolReply(said + gaps.said, [*gaps.rows, *unknown, *(_ranked(hit, full) for hit in result.hits)])


def _coverage(result: FindResult | SearchResult, scope: ProjectScope | None, *, is_whole: bool) -> ToolReply:
    gaps = not_searched(result.unsearched)
    if scope and scope.outside:
        gaps.said.append(f"Not searched: {counted(scope.outside, 'source')} outside the project.")
    if scope and scope.dangling:
        gaps.said.append(f"Not searched: {counted(len(scope.dangling), 'name')} in the sub-index with no source.")
        gaps.rows += not_searched(scope.dangling).rows
    if result.filtered_out:
        gaps.said.append(f"Not searched: {counted(result.filtered_out, 'source')} that the filters left out.")
    if is_whole and not gaps.said:
        gaps.said.append(f"Not searched: {'nothing in this corpus' if result.searched else 'it has no sources'}.")
    if result.from_ocr:
        gaps.said.append(f"Not certain: {counted(len(result.from_ocr), 'text')} from OCR, which can hide a word.")
        gaps.rows.append(row(from_ocr=some_of(result.from_ocr, _SHOWN)))
    if result.warnings:
        gaps.rows.append(row(warnings=some_of(result.warnings, _SHOWN)))
    return gaps


def not_searched(unsearched: Sequence[Unsearched]) -> ToolReply:
    """The count stands on every page; the names are grouped, so that thousands of stubs do not crowd out the hits."""
    by_reason = defaultdict(list)
    for item in unsearched:
        by_reason[item.reason].append(item.id)
    groups = sorted(by_reason.items(), key=lambda group: -len(group[1]))[:_SHOWN]
    said = f"Not searched, or only in part: {counted(len(unsearched), 'source')}; `list` with not_searched names all."
    return ToolReply(
        [said] * bool(unsearched), [row(not_searched=some_of(ids, _SHOWN), reason=why) for why, ids in groups]
    )


@cache
def _embedder() -> Embedder:
    # The server tells clients that it reaches nothing outside, so the model must be here already.
    return load_embedder(os.environ.get("LITGIT_EMBEDDING_MODEL") or None, offline=True)


def _near_gaps(result: FindResult) -> list[str]:
    told = {
        "skipped": "Near matches were not sought, since exact hits fill the limit.",
        "cut": "The near search was cut, and may have missed some; `only` narrows it.",
        "too-short": "A phrase is too short for near matching.",
    }
    return [words for state, words in told.items() if any(near.state == state for near in result.near)]


def _found(hit: Hit, names_phrase: bool) -> str:
    return row(
        location=hit.location,
        page=hit.page,
        printed_page=hit.page_label,
        edits=hit.edits or None,
        differs_in=hit.differs_in,
        inside_a_word=not (hit.whole_words or hit.edits),
        phrases=hit.phrases if names_phrase else None,
        hidden=hit.hidden,
        draft=vars(hit).get("draft"),
        retracted=hit.retracted,
        injection=hit.injection,
        before={f"L{number}": line for number, line in hit.before if line},
        text=hit.text,
        after={f"L{number}": line for number, line in hit.after if line},
    )


def _ranked(hit: RankedHit, full: bool) -> str:
    best = {f"L{number}": shorten(line, _WIDTH_SHOWN) for number, line in sorted(hit.best_lines[:_LINES_SHOWN])}
    start = None if best else shorten(hit.text, _WIDTH_SHOWN)
    return row(
        location=hit.location,
        page=hit.page,
        printed_page=hit.page_label,
        title=shorten(hit.title or "", 120),
        section=shorten(hit.section or "", 120),
        hidden=hit.hidden,
        retracted=hit.retracted,
        injection=hit.injection,
        best_lines=None if full else best,
        text=hit.text if full else start,
    )
