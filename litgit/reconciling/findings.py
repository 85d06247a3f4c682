"""Joining a finding. What people wrote is merged; what litgit wrote is worked out again from the result."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from litgit.claims.findings import ABSENT, CONFIDENCE, DECOMPOSITION, NOTHING, Finding
from litgit.claims.sections import MATCHED, ONLY_SCANNED, QUERIES, fact_number, note_report
from litgit.claims.stock import Stock
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.reconciling.markdown import join_markdown
from litgit.reconciling.pieces import BASE, OURS, THEIRS, Piece, reading, with_parts
from litgit.reconciling.sequences import joined_set
from litgit.text.markers import GENERATED_BLOCK

_GENERATED = (DECOMPOSITION, NOTHING, ABSENT, CONFIDENCE)
_TEXTS_AT_HAND = re.compile(r"of [\d,]+ texts? were read|[\d,]+ sources? ha\w+ no text|The corpus has changed")
_SOURCE = re.compile(r"`([^` ]+)`")
_NOT_KNOWN = (
    "Confidence that this corpus holds nothing more: **not known**. Reports from two branches were joined here, and "
    "could not be counted. Run `litgit claim` again."
)


class _Search(NamedTuple):
    """What one version says was searched."""

    facts: dict[str, str]
    queries: list[str]
    briefed: dict[str, str]  # the line for each source
    matched: list[str]

    def number(self, fact: str) -> int:
        return fact_number(self.facts, fact)


def join_findings(corpus: Corpus, tell: Callable[[str], None], *texts: str) -> list[Piece]:
    sides = [Finding("", text) for text in texts]
    if not any(GENERATED_BLOCK.search(text) for text in texts):
        return join_markdown(*texts)
    stock = Stock(WorkTree(corpus))
    written = [_hollowed(side) for side in sides]
    for name in _overruled(sides, stock):
        tell(f"{name} has a hit, so the line which says that it holds nothing was taken out")
        for side in (side for side in written if name in side.read_in_vain):
            side.drop_read_in_vain(name)
    pieces = join_markdown(*(side.text for side in written))
    mine, yours = (_regenerated("\n".join(reading(pieces, side)), sides, stock) for side in (OURS, THEIRS))
    finding = min(mine, yours, key=lambda one: len(stock.read_for(one)))
    if mine.block(CONFIDENCE) != yours.block(CONFIDENCE) or not _stock_will_hold(stock, sides, finding):
        facts, lines = finding.block(NOTHING)
        kept = "\n".join(line for line in lines if not line.startswith((ONLY_SCANNED, MATCHED)))
        finding.set_block(NOTHING, [re.sub(r"\n{3,}", "\n\n", kept).strip()], facts)
        finding.set_block(CONFIDENCE, [_NOT_KNOWN])
    return with_parts(pieces, {_stand_in(section): _block(finding, section) for section in _GENERATED})


def _stand_in(section: str) -> str:
    return f"\0block {section}"


def _hollowed(finding: Finding) -> Finding:
    hollow = Finding("", finding.text)
    for section in (section for section in _GENERATED if finding.block(section)[1]):
        hollow.set_block(section, [_stand_in(section)])
    hollow.text = GENERATED_BLOCK.sub(lambda found: found[2].strip() if "\0" in found[2] else found[0], hollow.text)
    return hollow


def _block(finding: Finding, section: str) -> list[str]:
    facts, lines = finding.block(section)
    alone = Finding("", "")
    alone.set_block(section, lines, facts)
    return next(GENERATED_BLOCK.finditer(alone.text))[0].split("\n")


def _overruled(sides: Sequence[Finding], stock: Stock) -> list[str]:
    """As with `claim add`, a new hit takes the place of a report that its source holds nothing."""
    hits = [stock.with_hits(side) for side in sides]
    return [
        name
        for one, other in ((OURS, THEIRS), (THEIRS, OURS))
        for name in sides[one].read_in_vain
        if stock.id_of(name) in hits[other] - hits[one] - hits[BASE]
    ]


def _search_of(finding: Finding) -> _Search:
    facts, lines = finding.block(NOTHING)
    return _Search(
        facts,
        [query for line in lines if line.startswith(QUERIES) for query in line.removeprefix(QUERIES).split("; ")],
        {found[1]: line for line in lines if line.startswith("- ") and (found := _SOURCE.match(line, 2))},
        [name for line in lines if line.startswith(MATCHED) for name in _SOURCE.findall(line)],
    )


def _regenerated(text: str, sides: Sequence[Finding], stock: Stock) -> Finding:
    finding, searches = Finding("", text), list(map(_search_of, sides))
    old, queries = searches[BASE], joined_set(*(search.queries for search in searches))

    def precedence(side: int) -> tuple[object, ...]:
        """Only the texts that every query went through count as scanned."""
        search = searches[side]
        is_whole, is_new = set(queries) <= set(search.queries), search.facts.get("texts") != old.facts.get("texts")
        is_stale = sides[side].block(ABSENT) == sides[BASE].block(ABSENT)
        order = (not is_new, -search.number("scanned")) if is_whole else (is_new, search.number("scanned"))
        return not is_whole, *order, is_stale, sides[side].text

    first, second = sorted((OURS, THEIRS), key=precedence)
    phrasings = joined_set(*(side.block(DECOMPOSITION)[1] for side in sides))
    finding.set_block(DECOMPOSITION, phrasings, {"ideas": str(sum(line.startswith("- idea ") for line in phrasings))})
    finding.set_block(ABSENT, sides[first].block(ABSENT)[1])
    reasons = searches[second].briefed | searches[first].briefed
    briefed = joined_set(*(list(search.briefed) for search in searches))
    matched = [name for name in joined_set(*(search.matched for search in searches)) if name not in briefed]
    unnamed = max(0, searches[first].number("matched") - len(searches[first].matched))
    lines = [*(reasons[source] for source in briefed), " ".join([MATCHED, *(f"`{name}`" for name in matched)])]
    facts = {**searches[first].facts, "matched": str(len(matched) + unnamed)}
    finding.set_block(NOTHING, [*lines, QUERIES + "; ".join(queries)] if queries else [], facts)
    note_report(finding, stock)
    return finding


def _stock_will_hold(stock: Stock, sides: Sequence[Finding], joined: Finding) -> bool:
    """git has not yet brought in the other side's sources, so the counts hold only if that side knew no others."""

    def texts_at_hand(finding: Finding) -> tuple[str | None, list[str]]:
        return finding.block(NOTHING)[0].get("texts"), _TEXTS_AT_HAND.findall(" ".join(finding.block(CONFIDENCE)[1]))

    recounted = Finding("", sides[THEIRS].text)
    note_report(recounted, stock)
    is_known = stock.reported_on(joined) <= stock.catalog.keys()
    is_alike = texts_at_hand(sides[THEIRS]) in (texts_at_hand(sides[BASE]), texts_at_hand(recounted))
    return is_known and is_alike
