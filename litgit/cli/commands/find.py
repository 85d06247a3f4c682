import sys
from argparse import Namespace
from collections import defaultdict
from pathlib import Path
from typing import Any

from litgit.cli.output import note, print_json, say, wants_colour, warn
from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.search.finding import EmptyPhraseError, Finder, FindResult, Search
from litgit.search.locating import Hit
from litgit.text.decoding import DecodingError, decode
from litgit.text.wording import counted, printable, some_of

_MATCH, _PLACE, _PLAIN = "\x1b[1;31m", "\x1b[36m", "\x1b[0m"
_HIDDEN = "  [with text hidden in the original]"


def run(arguments: Namespace) -> int:
    if bool(arguments.phrases) == bool(arguments.batch):
        raise LitgitError("give one or more phrases, or else --batch FILE.\nSee `litgit find --help`.")
    queries = _read_batch(arguments.batch) if arguments.batch else []
    finder = _finder(arguments)
    warn(finder.warnings)
    if not arguments.batch:
        return 0 if _answer(finder, arguments.phrases, arguments) else 1
    found = False
    for query in queries:
        if not arguments.json:
            say(f"== {query}")
        try:
            found |= _answer(finder, [query], arguments)
        except EmptyPhraseError as error:
            # Callers pair answers with lines by position, so every line gets one.
            if arguments.json:
                print_json({**_as_json([query], finder.find([])), "searched": 0, "error": str(error)})
            note(f"litgit: {error}")
    return 0 if found else 1


def _finder(arguments: Namespace) -> Search:
    corpus, only = open_corpus(arguments.corpus), arguments.filter or ()
    if not arguments.notes:
        return Finder(corpus, only)
    from litgit.search.notes import NoteFinder

    return NoteFinder(corpus, only)


def _read_batch(name: str) -> list[str]:
    try:
        text = decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()).text
    except DecodingError as error:
        raise LitgitError(f"{name} {error}") from None
    if not text.strip():
        raise LitgitError(f"{name} holds no query")
    return [line.strip() for line in text.rstrip().split("\n")]


def _answer(finder: Search, phrases: list[str], arguments: Namespace) -> bool:
    limit = 1 if arguments.count and not arguments.json else arguments.limit or None
    result = finder.find(phrases, limit=limit, context=arguments.context)
    if arguments.json:
        print_json(_as_json(phrases, result))
        return bool(result.hits)
    if arguments.count:
        width = max((len(str(count)) for count in result.counts.values()), default=0)
        for source, count in result.counts.items():
            say(f"{count:{width}}  {source}")
    else:
        for hit in result.hits:
            _print_hit(hit, wants_colour(arguments.color), bool(arguments.context), in_notes=arguments.notes)
    _print_totals(result, shows_hits=not arguments.count)
    _print_unsearched(result)
    return bool(result.hits)


def _print_hit(hit: Hit, colour: bool, has_context: bool, *, in_notes: bool) -> None:
    match, place, plain = (_MATCH, _PLACE, _PLAIN) if colour else ("", "", "")
    text, at = "", 0
    for start, end in hit.spans:
        text += f"{printable(hit.text[at:start])}{match}{printable(hit.text[start:end])}{plain}"
        at = end
    text += printable(hit.text[at:])
    where = f"  [notes{', on' if hit.page else ''}{_pages(hit)[1:]}]" if in_notes else _pages(hit)
    heading = f"{place}{printable(hit.location)}{printable(where)}{_HIDDEN * hit.hidden}{plain}"
    if not has_context:
        print(f"{heading}  {text}")
        return
    print(heading)
    width = len(str(hit.after[-1][0] if hit.after else hit.end))
    for number, line in hit.before:
        say(f"  {number:{width}}  {line}".rstrip())
    print(f"> {hit.start:{width}}  {text}")
    for number, line in hit.after:
        say(f"  {number:{width}}  {line}".rstrip())
    print()


def _pages(hit: Hit) -> str:
    if hit.page is None:
        return ""
    pages = f"page {hit.page}" if hit.end_page == hit.page else f"pages {hit.page}-{hit.end_page}"
    return f"  {pages}" + (f" (printed {hit.page_label})" if hit.page_label else "")


def _print_totals(result: FindResult, *, shows_hits: bool) -> None:
    searched = f"{counted(result.searched, 'text' if result.without_notes is None else 'notes file')} searched"
    if result.filtered_out and not (result.searched or result.unsearched or result.without_notes):
        say("No source's id, key or author matches -f.")
        return
    if not result.counts:
        say(f"No match in the {searched}.")
        return
    total = f"{counted(sum(result.counts.values()), 'match', 'matches')} in {len(result.counts):,} of the {searched}."
    inside = sum(not hit.whole_words for hit in result.hits) if shows_hits else 0
    total += f" In the last {counted(inside, 'hit')}, the match is only part of a word." if inside else ""
    total += (
        f" Cut after {counted(len(result.hits), 'hit')}; --limit 0 shows all."
        if result.truncated and shows_hits
        else ""
    )
    say(total)


def _print_unsearched(result: FindResult) -> None:
    partly = [f"{item.id} ({item.reason})" for item in result.unsearched if item.partly]
    by_reason = defaultdict(list)
    for item in result.unsearched:
        if not item.partly:
            by_reason[item.reason].append(item.id)
    lines = [f"{counted(len(ids), 'source')} ({some_of(ids)}): {reason}" for reason, ids in by_reason.items()]
    lines += [f"parts of {counted(len(partly), 'source')}: {some_of(partly)}"] if partly else []
    lines += [f"{counted(result.filtered_out, 'source')} that -f left out"] if result.filtered_out else []
    lines += [f"{counted(result.without_notes, 'source')} with no notes"] if result.without_notes else []
    lines += [] if result.without_notes is None else ["the works' own texts; leave out --notes for those"]
    if not lines:
        say("Not searched: nothing in this corpus." if result.searched else "Not searched: the corpus has no sources.")
    for line in lines:
        say(f"Not searched: {line}")
    if result.from_ocr:
        texts = counted(len(result.from_ocr), "text")
        say(f"Not certain: {texts} from OCR ({some_of(result.from_ocr)}), where a misread letter can hide a match")


def _as_json(phrases: list[str], result: FindResult) -> dict[str, Any]:
    return {
        "phrases": phrases,
        "hits": [_hit_as_json(hit) for hit in result.hits],
        "truncated": result.truncated,
        "counts": [{"id": source, "matches": count} for source, count in result.counts.items()],
        "searched": result.searched,
        "unsearched": [vars(item) for item in result.unsearched],
        "from_ocr": result.from_ocr,
        "filtered_out": result.filtered_out,
        "warnings": result.warnings,
        **({} if result.without_notes is None else {"in_notes": True, "without_notes": result.without_notes}),
    }


def _hit_as_json(hit: Hit) -> dict[str, Any]:
    context = {key: [{"line": n, "text": text} for n, text in getattr(hit, key)] for key in ("before", "after")}
    return {**vars(hit), **context, "location": hit.location}
