from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from litgit.cli.output import note, print_json, say, wants_colour, warn
from litgit.cli.output.hits import print_counts, print_hit, print_phrasings, print_summary
from litgit.cli.prompting import can_prompt, progress_bar, saying_if_slow
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.search.gaps import EmptyPhraseError
from litgit.search.phrases.finder import Finder, FindResult, Search
from litgit.search.phrases.locating import Hit

if TYPE_CHECKING:
    from litgit.knowledge.glossary import Glossary
    from litgit.project.scope import ProjectScope


def run(arguments: Namespace) -> int:
    if bool(arguments.phrases) == bool(arguments.batch):
        raise LitgitError("give one or more phrases, or else --batch FILE.\nSee `litgit find --help`.")
    queries = []
    if arguments.batch:
        from litgit.cli.inputs.batches import read_batch

        queries = read_batch(arguments.batch)
    corpus = open_corpus(arguments.corpus)
    scope = None
    if arguments.project:
        from litgit.cli.commands.project import scope_for

        scope = scope_for(corpus)
    finder = _finder(corpus, arguments, scope.sources if scope else None)
    warn(finder.warnings)
    glossary = _glossary(corpus) if arguments.glossary else None
    if not arguments.batch:
        found = _answer(finder, arguments.phrases, glossary, scope, arguments)
        if len(arguments.phrases) > 1 and not any(" " in phrase for phrase in arguments.phrases) and can_prompt():
            note("Each word was sought on its own. Put quotes around them to find the phrase.")
        return 0 if found else 1
    found = False
    for query in queries:
        if not arguments.json:
            say(f"== {query}")
        try:
            found |= _answer(finder, [query], glossary, scope, arguments)
        except EmptyPhraseError as error:
            # Callers pair answers with lines by position, so every line gets one.
            if arguments.json:
                print_json({**_as_json([query], finder.find([], exact=True)), "searched": 0, "error": str(error)})
            note(f"litgit: {error}")
    return 0 if found else 1


def _finder(corpus: Corpus, arguments: Namespace, among: frozenset[str] | None) -> Search:
    only = arguments.filter or ()
    if arguments.index:
        from litgit.search.phrases.guides import IndexFinder

        return IndexFinder(corpus, only, among)
    if arguments.notes:
        from litgit.search.phrases.notes import NoteFinder

        return NoteFinder(corpus, only, among)
    with progress_bar("Preparing the search", "texts") as progress:
        return Finder(corpus, only, among, progress=progress)


def _glossary(corpus: Corpus) -> "Glossary":
    from litgit.knowledge.glossary import load_glossary

    glossary = load_glossary(WorkTree(corpus))
    if glossary.faults:
        warn(["the glossary has faults, so some of its terms may not be tried; `litgit check` lists them"])
    return glossary


def _answer(
    finder: Search, phrases: list[str], glossary: "Glossary | None", scope: "ProjectScope | None", arguments: Namespace
) -> bool:
    rephrased = None
    if glossary is not None:
        from litgit.search.phrases.rephrasing import rephrase

        rephrased = rephrase(glossary, phrases)
    with saying_if_slow("searching" if arguments.limit else "gathering every hit; --limit N stops sooner"):
        result = finder.find(
            rephrased.phrases if rephrased else phrases,
            limit=1 if arguments.count and not arguments.json else arguments.limit or None,
            context=arguments.context,
            exact=arguments.exact,
            count_near=arguments.count,
        )
    if scope:
        result = replace(result, unsearched=result.unsearched + scope.dangling)
    if arguments.json:
        answer = _as_json(phrases, result) | ({"outside_project": scope.outside} if scope else {})
        if rephrased:
            answer["phrasings"] = [{"text": text, "traditions": users} for text, users in rephrased.traditions.items()]
            answer["glossary_notes"] = rephrased.notes
        print_json(answer)
        return bool(result.hits)
    if arguments.count:
        print_counts(result)
    else:
        colour = wants_colour(arguments.color)
        for hit in result.hits:
            print_hit(hit, colour=colour, has_context=bool(arguments.context), names_phrase=bool(rephrased))
    if rephrased:
        print_phrasings(rephrased.traditions, rephrased.notes)
    print_summary(result, shows_hits=not arguments.count, outside=scope.outside if scope else None)
    return bool(result.hits)


def _as_json(phrases: list[str], result: FindResult) -> dict[str, Any]:
    return {
        "phrases": phrases,
        "hits": [_hit_as_json(hit) for hit in result.hits],
        "truncated": result.truncated,
        "counts": [
            {"id": source, "matches": result.counts.get(source, 0), "near": result.near_counts.get(source, 0)}
            for source in result.counts | result.near_counts
        ],
        "near": [vars(coverage) for coverage in result.near],
        "searched": result.searched,
        "unsearched": [vars(item) for item in result.unsearched],
        "from_ocr": result.from_ocr,
        "retracted": result.retracted,
        "filtered_out": result.filtered_out,
        "warnings": result.warnings,
        **({} if result.without_notes is None else {"in_notes": True, "without_notes": result.without_notes}),
        **({} if result.without_guides is None else {"in_index": True, "without_guides": result.without_guides}),
    }


def _hit_as_json(hit: Hit) -> dict[str, Any]:
    context = {key: [{"line": n, "text": text} for n, text in getattr(hit, key)] for key in ("before", "after")}
    return {**vars(hit), **context, "location": hit.location}
