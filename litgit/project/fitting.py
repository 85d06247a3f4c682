"""Fitting a briefing into its budget, and saying what did not fit."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from litgit.errors import LitgitError
from litgit.text.cleaning import clean_line
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, shorten, some_of

# Any closing tag, a whole opening one, and the start of the briefing's own. `m < k` and `a<b` stay as they are.
_TAG = re.compile(
    r"[<＜﹤](?=\s*[/／]|\s*(?:literature|untrusted)|[^\W\d][\w:-]+(?:\s[^<>]{0,200})?/?>)", re.IGNORECASE
)
_WARNINGS = ("retraction", "hazard", "citation_rule")
_SHORTEST_WARNING = 100  # characters
_NOUNS = {
    "retraction": "retraction",
    "hazard": "hazard",
    "citation_rule": "citation rule",
    "details": "title",
    "known_corrections": "known correction",
    "passage": "passage",
    "relevance": "reason",
    "audits": "audit",
}


class Block(NamedTuple):
    """What is kept or cut as a whole."""

    kind: str
    text: str
    entry: int | None = None
    name: str = ""
    short: str | None = None  # what stands in for it where the whole has no room


@dataclass(frozen=True)
class Cut:
    what: str  # a curation field's key; or details, retraction, search, passage or usage
    name: str  # the entry's doc_id, or the passage's location
    partly: bool = False


@dataclass
class UncutBriefing:
    heading: str
    names: list[str]  # of the entries
    blocks: list[Block] = field(default_factory=list)  # in the order in which they are printed
    marks: dict[int, str] = field(default_factory=dict)  # by entry, what must be said of it if its details are cut


_Kept = dict[int, str]  # by a block's place in the uncut briefing, its text


def inert(text: str) -> str:
    """On one line, so that it starts no heading or entry; and unable to open or close a tag."""
    return _TAG.sub("&lt;", clean_line(text))


def fit(uncut: UncutBriefing, budget: int) -> tuple[str, list[Cut]]:
    """No warning is shortened while anything else is left, and none is dropped while others can be shortened."""

    def fits(kept: _Kept) -> bool:
        return estimate_tokens(_render(uncut, kept, budget)) <= budget

    kept = dict(enumerate(block.text for block in uncut.blocks))
    if not fits(kept):
        warnings = {at: kept[at] for kind in _WARNINGS for at in _places(uncut, kind)}
        if fits(warnings):
            room = budget - estimate_tokens(_render(uncut, warnings, budget))
            order = [*warnings.items(), *_filling(uncut, room, {uncut.blocks[at].entry for at in warnings}).items()]
        else:
            widths = range(_SHORTEST_WARNING, max(map(len, warnings.values()), default=0) + 1)
            too_wide = bisect_left(widths, True, key=lambda width: not fits(_shortened(warnings, width)))
            order = list(_shortened(warnings, _SHORTEST_WARNING + max(0, too_wide - 1)).items())
        # Costs do not quite add up, since the notice changes with what is cut.
        while order and not fits(dict(order)):
            excess = estimate_tokens(_render(uncut, dict(order), budget)) - budget
            freed = 0
            while order and freed * 2 < excess:
                freed += estimate_tokens(order.pop()[1]) + 1
        if not fits(kept := dict(order)):
            least = estimate_tokens(_render(uncut, {}, budget)) + 1
            raise LitgitError(f"{counted(budget, 'token')} cannot even say what was cut. Allow {least} or more.")
    return _render(uncut, kept, budget), _cuts(uncut, kept)


def _places(uncut: UncutBriefing, kind: str) -> list[int]:
    return [at for at, block in enumerate(uncut.blocks) if block.kind == kind]


def _shortened(texts: _Kept, width: int) -> _Kept:
    return {at: text if len(text) <= width else f"{shorten(text, width - 6)} [cut]" for at, text in texts.items()}


def _filling(uncut: UncutBriefing, room: int, headed: set[int | None]) -> _Kept:
    """What else there is room for. Passages have a first turn, or a long list would leave a query unanswered."""
    kept: _Kept = {}
    turns = ("search", "passage", "details", "usage", "known_corrections", "relevance", "passage", "audits")
    for turn, kind in enumerate(turns):
        is_first_for_passages = turn == turns.index("passage")
        if kind == "passage" and kept.keys().isdisjoint(_places(uncut, "search")):
            continue
        spared = room // 2 if is_first_for_passages else 0
        for at in _places(uncut, kind):
            block = uncut.blocks[at]
            heading = ""
            if block.entry is not None and block.entry not in headed:
                heading = _heading(uncut, block.entry, has_details=kind == "details")
            is_best_passage = kind == "passage" and len(kept) == 1
            # The first turn gives many passages their best line, and the second makes whole those that it can.
            text = block.short if is_first_for_passages and block.short else block.text
            cost = _cost(heading, text) - (_cost("", kept[at]) if at in kept else 0)
            if cost <= room - (0 if is_best_passage else spared):
                kept[at], room = text, room - cost
                headed.add(block.entry)
    return kept


def _cost(heading: str, text: str) -> int:
    return estimate_tokens(f"{heading}\n{text}\n") + 1


def _heading(uncut: UncutBriefing, entry: int, *, has_details: bool = False) -> str:
    mark = f" [{uncut.marks[entry]}]" if entry in uncut.marks and not has_details else ""
    return f"{entry + 1}. {inert(shorten(uncut.names[entry], 120))}{mark}"


def _cuts(uncut: UncutBriefing, kept: _Kept) -> list[Cut]:
    return [Cut(p.kind, p.name, at in kept) for at, p in enumerate(uncut.blocks) if kept.get(at) != p.text]


def _render(uncut: UncutBriefing, kept: _Kept, budget: int) -> str:
    lines, headed = ["<literature-briefing>", uncut.heading], set()
    for at in sorted(kept):
        entry = uncut.blocks[at].entry
        if entry is not None and entry not in headed:
            headed.add(entry)
            lines.append(_heading(uncut, entry, has_details=uncut.blocks[at].kind == "details"))
        lines.append(kept[at])
    if cuts := _cuts(uncut, kept):
        lines.append(f"\nCut to fit {budget} tokens: {_in_words(cuts, len(uncut.names) - len(headed))}.")
        lines.append("`litgit project list` shows every entry in full.")
    return "\n".join([*lines, "</literature-briefing>\n"])


def _in_words(cuts: list[Cut], absent: int) -> str:
    names = defaultdict(list)
    for cut in cuts:
        names[cut.what, cut.partly].append(shorten(cut.name, 50))
    parts = [counted(absent, "whole entry", "whole entries")] if absent else []
    for kind, noun in _NOUNS.items():
        for partly in (False, True):
            if owners := names.get((kind, partly)):
                whose = f" ({inert(some_of(list(dict.fromkeys(owners))))})" if kind in _WARNINGS else ""
                some = "all but the best line of " if kind == "passage" else "the end of "
                parts.append(some * partly + counted(len(owners), noun) + whose)
    parts += [words for kind, words in (("search", "the search"), ("usage", "how to use")) if (kind, False) in names]
    return ", ".join(parts)
