import os
import re
from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from litgit.cli.options.filters import has_filters, selection_from
from litgit.cli.output import note, print_json, say, wants_colour, warn
from litgit.cli.output.coverage import ALL_NAMES, outside_project, print_unsearched
from litgit.cli.output.marks import (
    MATCH_COLOUR,
    NO_COLOUR,
    PLACE_COLOUR,
    hidden_mark,
    injection_mark,
    pages_mark,
    retraction_mark,
)
from litgit.cli.prompting import progress_bar, saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.environment import is_switched_on
from litgit.errors import LitgitError
from litgit.search.gaps import EmptyPhraseError
from litgit.search.ranked.ranker import RankedHit, Ranker, SearchResult, check_query
from litgit.search.ranked.terms import terms
from litgit.text.wording import counted, printable, shorten, some_of

if TYPE_CHECKING:
    from litgit.search.ranked.embedding import Embedder

_WORD = re.compile(r"\w+")
_LINES_SHOWN, _WIDTH_SHOWN = 2, 400


def run(arguments: Namespace) -> int:
    if bool(arguments.words) == bool(arguments.batch):
        raise LitgitError("give some words, or else --batch FILE.\nSee `litgit search --help`.")
    if arguments.batch:
        from litgit.cli.inputs.batches import read_batch

        queries = read_batch(arguments.batch)
    else:
        queries = [check_query(" ".join(arguments.words))]
    corpus, embedder = open_corpus(arguments.corpus), _embedder(arguments)
    scope = None
    if arguments.project:
        from litgit.cli.commands.project import scope_for

        scope = scope_for(corpus)
    sources, outside = (scope.sources, scope.outside) if scope else (None, None)
    selection = selection_from(arguments) if has_filters(arguments) else None
    with progress_bar("Indexing") as indexing, progress_bar("Embedding") as embedding:
        ranker = Ranker(corpus, selection, embedder, indexing=indexing, embedding=embedding)
    said = list(ranker.warnings)
    warn(said)
    found = False
    for query in queries:
        if arguments.batch and not arguments.json:
            say(f"== {query}")
        try:
            with saying_if_slow("searching" if arguments.limit else "gathering every hit; --limit N stops sooner"):
                result = ranker.search(
                    query, limit=arguments.limit or None, sources=sources, per_source=arguments.per_source
                )
        except EmptyPhraseError as error:
            # Callers pair answers with lines by position, so every line gets one.
            if arguments.json:
                print_json({**_as_json(query, SearchResult([], False, 0, [], said), embedder), "error": str(error)})
            note(f"litgit: {error}")
            continue
        if scope:
            result = replace(result, unsearched=result.unsearched + scope.dangling)
        found |= bool(result.hits)
        warn(result.warnings[len(said) :])
        if arguments.json:
            print_json(_as_json(query, result, embedder) | ({"outside_project": outside} if scope else {}))
        else:
            _print_result(query, result, arguments, outside)
    return 0 if found else 1


def _embedder(arguments: Namespace) -> "Embedder | None":
    if arguments.semantic is False or not (arguments.semantic or arguments.model or is_switched_on("LITGIT_SEMANTIC")):
        return None
    from litgit.search.ranked.embedding import load_embedder

    return load_embedder(arguments.model or os.environ.get("LITGIT_EMBEDDING_MODEL") or None, offline=arguments.offline)


def _print_result(query: str, result: SearchResult, arguments: Namespace, outside: int | None) -> None:
    asked, colour = set(terms(query)), wants_colour(arguments.color)
    for hit in result.hits:
        print(f"{PLACE_COLOUR}{_heading(hit)}{NO_COLOUR}" if colour else _heading(hit))
        for line in _shown(hit, asked, full=arguments.full):
            print(f"  {_highlighted(line, asked) if colour else printable(line)}")
        print()
    searched = f"{counted(result.searched, 'text')} searched"
    if result.hits:
        sources = len({hit.id for hit in result.hits})
        cut = " More match; --limit 0 shows all." if result.truncated else ""
        say(f"{counted(len(result.hits), 'passage')} from {sources:,} of the {searched}.{cut}")
    else:
        say(f"No match in the {searched}.")
    if result.unknown_words:
        say(f"In no text{' that was searched' * bool(result.unsearched)}: {some_of(result.unknown_words, 12)}")
    left_out = [f"{counted(result.filtered_out, 'source')} that the filters left out"] if result.filtered_out else []
    print_unsearched(
        result.unsearched, result.searched, left_out + outside_project(outside), 3 if outside is None else ALL_NAMES
    )
    if result.from_ocr:
        texts = counted(len(result.from_ocr), "text")
        say(f"Not certain: {texts} from OCR ({some_of(result.from_ocr)}), where a misread letter can hide a word")


def _heading(hit: RankedHit) -> str:
    parts = [hit.location, pages_mark(hit.page, hit.end_page, hit.page_label)]
    parts.append(" › ".join(shorten(name, 60) for name in dict.fromkeys((hit.title, hit.section)) if name))
    parts.append(hidden_mark(hit.hidden))
    return printable("  ".join(filter(None, [*parts, retraction_mark(hit.retracted), injection_mark(hit.injection)])))


def _shown(hit: RankedHit, asked: set[str], *, full: bool) -> list[str]:
    if full:
        return [hit.text]
    lines = [f"L{number}  {_excerpt(line, asked)}" for number, line in sorted(hit.best_lines[:_LINES_SHOWN])]
    return lines or [shorten(hit.text, _WIDTH_SHOWN)]


def _excerpt(line: str, asked: set[str]) -> str:
    """Of a line that is a whole paragraph, the part with the most of the query."""
    starts = range(0, max(1, len(line) - _WIDTH_SHOWN // 2), _WIDTH_SHOWN // 2)
    start = max(starts, key=lambda at: len(asked.intersection(terms(line[at : at + _WIDTH_SHOWN]))))
    return "…" * bool(start) + shorten(line[start:], _WIDTH_SHOWN)


def _highlighted(line: str, asked: set[str]) -> str:
    return _WORD.sub(
        lambda word: word[0] if asked.isdisjoint(terms(word[0])) else f"{MATCH_COLOUR}{word[0]}{NO_COLOUR}",
        printable(line),
    )


def _as_json(query: str, result: SearchResult, embedder: "Embedder | None") -> dict[str, Any]:
    return {
        "query": query,
        **vars(result),
        "hits": [_hit_as_json(hit) for hit in result.hits],
        "unsearched": [vars(item) for item in result.unsearched],
        "model": embedder.name if embedder else None,
    }


def _hit_as_json(hit: RankedHit) -> dict[str, Any]:
    return {**vars(hit), "best_lines": [number for number, _ in hit.best_lines], "location": hit.location}
