"""The sections of a finding that litgit writes: what was asked, what was read, what could not be, how sure that is."""

import hashlib
import re
from collections.abc import Collection, Iterable
from functools import cached_property

from litgit.claims.decomposing import ALSO, Decomposition
from litgit.claims.findings import ABSENT, CONFIDENCE, DECOMPOSITION, NOTHING, Finding
from litgit.claims.hits import escape, unescape
from litgit.claims.locations import parse_location
from litgit.claims.routing import Routing
from litgit.corpus.catalog import Entry, ids_by_name, living, load_catalog
from litgit.corpus.coverage import text_state
from litgit.corpus.snapshot import WorkTree
from litgit.text.wording import counted, shorten, some_of

_BRIEFED = "Briefed, and not yet reported on:"
_SOURCE_BULLET = re.compile(r"- `([^`]+)`")
_MOST_NAMED = 20
_LEVELS = ("high", "medium", "low", "very low")


class Stock:
    """What the corpus has to search just now."""

    def __init__(self, tree: WorkTree) -> None:
        self.tree, self.catalog = tree, load_catalog(tree, tree.corpus.settings.limits.nesting)
        self.states = {entry.id: text_state(tree, entry) for entry in living(self.catalog)}
        self.searched = {source: self.catalog[source] for source, state in self.states.items() if state.path}

    @cached_property
    def digest(self) -> str:
        """Changes when a text comes or goes, but not when a source is renamed."""
        return digest_of(set(map(text_mark, self.searched.values())))

    @cached_property
    def _ids(self) -> dict[str, str]:
        return ids_by_name(self.catalog)

    def id_of(self, name: str) -> str:
        return self._ids.get(name, name)

    def with_hits(self, finding: Finding) -> set[str]:
        names = (cited.name or row.source for row in finding.hits for cited in parse_location(row.location) or ())
        return {self.id_of(name) for name in names if name}

    def read_for(self, finding: Finding) -> set[str]:
        return self.with_hits(finding) | set(map(self.id_of, finding.read_in_vain))

    def waiting_for(self, finding: Finding) -> list[str]:
        """The sources that were briefed, and on which nobody has reported."""
        read = self.read_for(finding)
        briefed = (found[1] for line in finding.block(NOTHING)[1] if (found := _SOURCE_BULLET.match(line)))
        return [source for source in map(self.id_of, briefed) if source not in read]


def text_mark(entry: Entry) -> str:
    return entry.text_sha256 or entry.id


def digest_of(marks: set[str]) -> str:
    return hashlib.sha256(" ".join(sorted(marks)).encode()).hexdigest()[:12]


def earlier_phrasings(finding: Finding) -> list[str]:
    start = f"- {ALSO}: "
    return [unescape(line.removeprefix(start)) for line in finding.block(DECOMPOSITION)[1] if line.startswith(start)]


def write_search(finding: Finding, stock: Stock, decomposition: Decomposition, routing: Routing) -> None:
    phrasings = [f"- {escape(origin)}: {escape(text)}" for text, origin in decomposition.phrasings]
    ideas = [f"- idea {escape(name)}: {escape('; '.join(ts))}" for name, ts in decomposition.ideas.items()]
    finding.set_block(DECOMPOSITION, phrasings + ideas, {"ideas": str(len(ideas))})
    queries = "; ".join(map(escape, decomposition.phrases))
    scanned = [
        f"Only scanned, and not read: the rest of the {counted(len(stock.searched), 'text')}. A scan finds wording, "
        f"and misses a claim in other words. The queries: {queries}"
    ]
    if routing.passed_over:
        scanned += [
            "",
            f"A query also matched {_named(routing.passed_over)}. Run `litgit claim` again for the next briefs.",
        ]
    briefed = [_BRIEFED, "", *(f"- `{choice.id}`: {choice.why}" for choice in routing.chosen), ""]
    finding.set_block(NOTHING, (briefed if routing.chosen else []) + scanned, {"texts": stock.digest})
    finding.set_block(ABSENT, _absent(stock, routing.unreadable))
    write_confidence(finding, stock)


def note_report(finding: Finding, stock: Stock) -> None:
    """After a reader has reported: their source waits no longer."""
    facts, lines = finding.block(NOTHING)
    waiting = stock.waiting_for(finding)
    kept = [line for line in lines if not (found := _SOURCE_BULLET.match(line)) or stock.id_of(found[1]) in waiting]
    if lines:
        text = "\n".join(line for line in kept if waiting or line != _BRIEFED)
        finding.set_block(NOTHING, text.strip().split("\n"), facts)
    write_confidence(finding, stock)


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
    if waiting := stock.waiting_for(finding):
        yield f"{counted(len(waiting), 'briefed source has', 'briefed sources have')} not been reported on."
    if poor := [source for source in stock.searched if _quality(stock, source) == "ocr-poor"]:
        yield f"Poor OCR can hide a claim from every query, in {_named(poor)}."
    if gaps := sum(state.reason is not None and source not in poor for source, state in stock.states.items()):
        yield f"{counted(gaps, 'source has', 'sources have')} no text, or only a part of it."
    if finding.block(DECOMPOSITION)[0].get("ideas", "0") == "0" and not earlier_phrasings(finding):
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
        lines.append(f"- `{source}`, {escape(title)}: {escape(reason)}" + "; it seems near" * (source in near))
    return lines + (
        [f"- {len(gaps) - len(named):,} more; `litgit list --stub` names the stubs"] * (len(gaps) > len(named))
    )


def _quality(stock: Stock, source: str) -> str:
    return (stock.searched[source].quality or "") if source in stock.searched else ""


def _named(sources: Collection[str]) -> str:
    return some_of([f"`{source}`" for source in sources], _MOST_NAMED)
