"""The sections of a finding that litgit writes: what was asked, what was read, what could not be, how sure that is."""

import re
from collections.abc import Collection, Iterable

from litgit.claims.findings import ABSENT, CONFIDENCE, DECOMPOSITION, NOTHING, Finding, is_same_claim
from litgit.claims.hits import escape, unescape
from litgit.claims.searching.decomposing import ALSO, AS_GIVEN, Decomposition
from litgit.claims.searching.routing import Routing
from litgit.claims.stock import SOURCE_BULLET, Stock
from litgit.text.wording import counted, shorten, some_of

_BRIEFED = "Briefed, and not yet reported on:"
# How the lines about a search begin, by which they are found again.
ONLY_SCANNED, MATCHED, QUERIES = "Only scanned", "A query also matched", "The queries: "
_FORMERLY = "formerly"
_MOST_NAMED = 20
_LEVELS = ("high", "medium", "low", "very low")


def phrasings_from(finding: Finding, origin: str) -> list[str]:
    start = f"- {origin}: "
    return [unescape(line.removeprefix(start)) for line in finding.block(DECOMPOSITION)[1] if line.startswith(start)]


def former_wordings(finding: Finding) -> list[str]:
    """What the title said when readers reported, if it has been reworded since."""
    has_reports = finding.hits or finding.read_in_vain
    wordings = [*phrasings_from(finding, _FORMERLY), *phrasings_from(finding, AS_GIVEN)] if has_reports else []
    return [wording for wording in dict.fromkeys(wordings) if not is_same_claim(wording, finding.claim)]


def write_search(finding: Finding, stock: Stock, decomposition: Decomposition, routing: Routing) -> None:
    origins = [*decomposition.phrasings, *((wording, _FORMERLY) for wording in former_wordings(finding))]
    phrasings = [f"- {escape(origin)}: {escape(text)}" for text, origin in origins]
    ideas = [f"- idea {escape(name)}: {escape('; '.join(ts))}" for name, ts in decomposition.ideas.items()]
    finding.set_block(DECOMPOSITION, phrasings + ideas, {"ideas": str(len(ideas))})
    briefed = [f"- `{choice.id}`: {choice.why}" for choice in routing.chosen]
    queries = f"{QUERIES}{'; '.join(map(escape, decomposition.phrases))}"
    facts = {"texts": stock.digest, "scanned": str(len(stock.searched)), "matched": str(len(routing.passed_over))}
    _write_reading(finding, stock, briefed, routing.passed_over, queries, facts)
    finding.set_block(ABSENT, _absent(stock, routing.unreadable))
    write_confidence(finding, stock)


def note_report(finding: Finding, stock: Stock) -> None:
    """After a reader has reported: their source waits no longer, and is no longer only scanned."""
    facts, lines = finding.block(NOTHING)
    if queries := next((line for line in lines if line.startswith(QUERIES)), None):
        reported = stock.reported_on(finding)
        briefed = [
            line for line in lines if (found := SOURCE_BULLET.match(line)) and stock.id_of(found[1]) not in reported
        ]
        named = [name for line in lines if line.startswith(MATCHED) for name in re.findall("`([^` ]+)`", line)]
        matched = [name for name in named if stock.id_of(name) not in reported]
        facts["matched"] = str(max(len(matched), fact_number(facts, "matched") - len(named) + len(matched)))
        _write_reading(finding, stock, briefed, matched, queries, facts)
    write_confidence(finding, stock)


def _write_reading(
    finding: Finding, stock: Stock, briefed: list[str], matched: list[str], queries: str, facts: dict[str, str]
) -> None:
    lines = [_BRIEFED, "", *briefed, ""] if briefed else []
    if (
        rest := fact_number(facts, "scanned") - len(stock.reported_on(finding) & stock.searched.keys()) - len(briefed)
    ) > 0:
        told = "A scan finds wording, and misses a claim in other words."
        lines += [f"{ONLY_SCANNED}, and not read: {counted(rest, 'other text')}. {told}", ""]
    if count := fact_number(facts, "matched"):
        names = ", ".join(f"`{source}`" for source in matched[:_MOST_NAMED])
        advice = "Run `litgit claim` again for the next briefs."
        lines += [f"{MATCHED} {count:,} of those{f', first {names}' if names else ''}. {advice}", ""]
    finding.set_block(NOTHING, [*lines, queries], facts)


def fact_number(facts: dict[str, str], name: str) -> int:
    return int(facts[name]) if facts.get(name, "").isdecimal() else 0


def write_confidence(finding: Finding, stock: Stock) -> None:
    read, doubts = stock.read_for(finding), list(_doubts(finding, stock))
    level = _LEVELS[min(len(doubts), len(_LEVELS) - 1)]
    lines = [
        f"Confidence that this corpus holds nothing more: **{level}**. {len(read & stock.searched.keys()):,} of "
        f"{counted(len(stock.searched), 'text')} were read. Nothing is known of works outside the corpus."
    ]
    lines += ["", "Lowered, because:", "", *(f"- {doubt}" for doubt in doubts)] if doubts else []
    if scanned := [source for source in sorted(stock.with_hits(finding)) if _quality(stock, source).startswith("ocr-")]:
        lines += ["", f"Compare the quotes from {_named(scanned)} with the originals: the text is from OCR."]
    finding.set_block(CONFIDENCE, lines)


def _doubts(finding: Finding, stock: Stock) -> Iterable[str]:
    if former_wordings(finding):
        yield f"The claim was reworded after readers reported. Check their verdicts, then delete `{_FORMERLY}` above."
    if waiting := stock.waiting_for(finding):
        yield f"{counted(len(waiting), 'briefed source has', 'briefed sources have')} not been reported on."
    if skimmed := stock.skimmed_for(finding):
        yield f"Only skimmed, which can miss a claim: {_named(skimmed)}."
    if poor := [source for source in stock.searched if _quality(stock, source) == "ocr-poor"]:
        yield f"Poor OCR can hide a claim from every query, in {_named(poor)}."
    if gaps := sum(state.reason is not None and source not in poor for source, state in stock.states.items()):
        yield f"{counted(gaps, 'source has', 'sources have')} no text, or only a part of it."
    if finding.block(DECOMPOSITION)[0].get("ideas", "0") == "0" and not phrasings_from(finding, ALSO):
        yield "The claim was searched in one wording only: the glossary has none of its ideas."
    if (searched := finding.block(NOTHING)[0].get("texts")) != stock.digest:
        yield "The corpus has changed since the search." if searched else "litgit has not searched for this claim."


def _absent(stock: Stock, near: list[str]) -> list[str]:
    gaps = {source: state for source, state in stock.states.items() if state.reason}
    if not gaps:
        return ["Every source of the corpus has its whole text."]
    # Where there are many, a bare stub is named only if it seems near. A text that failed or is partial comes next.
    troubled = [
        source for source, state in gaps.items() if state.path or stock.catalog[source].gap or state.kind != "stub"
    ]
    named = list(dict.fromkeys([*near, *troubled, *(gaps if len(gaps) <= _MOST_NAMED else ())]))[:_MOST_NAMED]
    lines = [f"{counted(len(gaps), 'source')} could not be searched, or only in part.", ""]
    for source in named:
        title, reason = shorten(stock.catalog[source].title or "", 100), gaps[source].reason or ""
        lines.append(f"- `{source}`, {escape(title)}: {escape(reason)}{'; it seems near' if source in near else ''}")
    if unnamed := len(gaps) - len(named):
        lines.append(f"- {unnamed:,} more; `litgit list --stub` names the stubs")
    return lines


def _quality(stock: Stock, source: str) -> str:
    return (stock.searched[source].quality or "") if source in stock.searched else ""


def _named(sources: Collection[str]) -> str:
    return some_of([f"`{source}`" for source in sources], _MOST_NAMED)
