"""Printing what `find` found, and how sure that is."""

from collections.abc import Mapping, Sequence

from litgit.cli.output import say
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
from litgit.search.phrases.finder import FindResult
from litgit.search.phrases.locating import Hit
from litgit.text.wording import counted, printable, shorten, some_of


def print_hit(hit: Hit, *, colour: bool, has_context: bool, names_phrase: bool) -> None:
    match, place, plain = (MATCH_COLOUR, PLACE_COLOUR, NO_COLOUR) if colour else ("", "", "")
    text, at = "", 0
    for start, end in hit.spans:
        text += f"{printable(hit.text[at:start])}{match}{printable(hit.text[start:end])}{plain}"
        at = end
    text += printable(hit.text[at:])
    heading = (
        place + printable("  ".join(filter(None, [hit.location, _where(hit), *_marks(hit, names_phrase)]))) + plain
    )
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


def _where(hit: Hit) -> str:
    fields, pages = vars(hit), pages_mark(hit.page, hit.end_page, hit.page_label)
    if "in_index" in fields:
        return f"[{fields['kind']}{', draft' * fields['draft']}]"
    if "in_notes" in fields:
        return f"[notes, on {pages}]" if hit.page else "[notes]"
    return pages


def _marks(hit: Hit, names_phrase: bool) -> list[str]:
    differs = f"; differs in a {' and a '.join(hit.differs_in)}" if hit.differs_in else ""
    marks = [f"[near: {counted(hit.edits, 'edit')}{differs}]"] if hit.edits else []
    marks += [retraction_mark(hit.retracted)]
    marks += [f"[for {_quoted(hit.phrases)}]"] if names_phrase else []
    return [*marks, hidden_mark(hit.hidden), injection_mark(hit.injection)]


def _quoted(phrases: Sequence[str]) -> str:
    return some_of([f'"{shorten(phrase, 80)}"' for phrase in phrases])


def print_counts(result: FindResult) -> None:
    width = len(str(max(result.counts.values(), default=0)))
    for source in result.counts | result.near_counts:
        near = f"  (and {result.near_counts[source]:,} near)" if source in result.near_counts else ""
        mark = retraction_mark(result.retracted.get(source))
        say(f"{result.counts.get(source, 0):{width}}  {source}{near}  {mark}".rstrip())


def print_phrasings(traditions: Mapping[str, Sequence[str]], notes: Sequence[str]) -> None:
    for phrase, users in traditions.items():
        say(f'Tried: "{phrase}"' + (f" ({', '.join(users)})" if users else ""))
    for line in notes:
        say(line)


def print_summary(result: FindResult, *, shows_hits: bool, outside: int | None = None) -> None:
    """`outside` counts the sources that --project left out."""
    _print_totals(result, shows_hits)
    _print_near_coverage(result)
    left_out = [f"{counted(result.filtered_out, 'source')} that -f left out"] if result.filtered_out else []
    for without, what, flag in (
        (result.without_notes, "notes", "--notes"),
        (result.without_guides, "routing note or card", "--index"),
    ):
        left_out += [f"{counted(without, 'source')} with no {what}"] if without else []
        left_out += [] if without is None else [f"the works' own texts; leave out {flag} for those"]
    print_unsearched(
        result.unsearched, result.searched, left_out + outside_project(outside), 3 if outside is None else ALL_NAMES
    )
    if result.from_ocr:
        texts = counted(len(result.from_ocr), "text")
        say(f"Not certain: {texts} from OCR ({some_of(result.from_ocr)}){_ocr_risk(result)}")


def _print_totals(result: FindResult, shows_hits: bool) -> None:
    if result.filtered_out and not (
        result.searched or result.unsearched or result.without_notes or result.without_guides
    ):
        say("No source's id, key or author matches -f.")
        return
    noun = (
        "notes file" if result.without_notes is not None else "text" if result.without_guides is None else "index file"
    )
    searched, exact = f"{counted(result.searched, noun)} searched", "exact " * bool(result.near_counts)
    matches = counted(sum(result.counts.values()), f"{exact}match", f"{exact}matches")
    total = (
        f"{matches} in {len(result.counts):,} of the {searched}."
        if result.counts
        else f"No {exact}match in the {searched}."
    )
    if shows_hits and (inside := sum(not (hit.whole_words or hit.edits) for hit in result.hits)):
        total += f" In the last {counted(inside, f'{exact}hit')}, the match is only part of a word."
    if shows_hits and result.truncated:
        total += f" Cut after {counted(len(result.hits), 'hit')}; --limit 0 shows all."
    say(total)
    if result.near_counts:
        near = counted(sum(result.near_counts.values()), "near match", "near matches")
        texts = counted(len(result.near_counts), noun)
        say(f"{near} in {texts}. A near match is not the phrase, and may say something else.")


def _print_near_coverage(result: FindResult) -> None:
    if any(coverage.state == "skipped" for coverage in result.near):
        say("Near matches were not sought, since exact hits fill the limit.")
    for coverage in result.near:
        if coverage.state == "cut":
            missed = f"matches with more than {counted(coverage.edits, 'edit')}" if coverage.edits else "matches"
            phrase = _quoted([coverage.phrase])
            say(f"The near search for {phrase} was cut, and may have missed {missed}; -f narrows it.")


def _ocr_risk(result: FindResult) -> str:
    if short := [coverage.phrase for coverage in result.near if coverage.state == "too-short"]:
        return f", where a misread letter can hide a match: near matching needs a longer phrase than {_quoted(short)}"
    if any(coverage.state != "done" for coverage in result.near):
        return ", where a misread letter can hide a match: near matches were not sought in full"
    return (
        ". Near matching allows for about one misread letter in five, and fewer in a short phrase; "
        "worse damage, lost words and mixed columns can still hide a match"
    )
