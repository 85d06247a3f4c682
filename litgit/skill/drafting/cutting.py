"""What gives way when a reference is over its cap, and dividing one that is over it still."""

from collections.abc import Sequence
from dataclasses import replace

from litgit.libraries.budgets import reference_cap
from litgit.libraries.coverage import DROPPED
from litgit.libraries.reference import Reference
from litgit.skill.drafting.draft import Draft
from litgit.skill.drafting.notes import ANTI_PATTERN, MINOR, ItemEntry, Section
from litgit.skill.drafting.replies import Piece
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted

_THIN = 2  # items
_MERGED = "Shorter sections"


def cap_of(text: str) -> int:
    """As the check will see it, which goes by the reference and not by the book."""
    reference = Reference(text)
    return reference_cap(reference.depth, reference.mode)


def is_over(draft: Draft) -> bool:
    return estimate_tokens(text := draft.text()) > cap_of(text)


def cut(draft: Draft) -> None:
    """No more than it takes, and the least important first."""
    if draft.example and is_over(draft):
        draft.example = None
        draft.cuts.append("cut the worked example")
    if merged := _merge_thin(draft):
        draft.cuts.append(f"merged {counted(merged, 'thin section')}")
    if dropped := _drop_anti_patterns(draft):
        draft.cuts.append(f"dropped {counted(dropped, 'minor anti-pattern')}")


def _merge_thin(draft: Draft) -> int:
    if any(slot.role == "chapter" for slot in draft.slots):
        return 0  # the headings are the repository's
    thin = [section for section in draft.sections if len(section.entries) <= _THIN]
    others, taken = list(draft.sections), 0
    while taken < len(thin) and is_over(draft):
        taken += 1
        entries = [entry for section in thin[-taken:] for entry in section.entries]
        merged = [Section(_MERGED, Piece(""), entries)] if entries else []
        draft.sections = [*(section for section in others if section not in thin[-taken:]), *merged]
    return taken


def _drop_anti_patterns(draft: Draft) -> int:
    minor = [entry for entry in draft.entries if entry.item.kind == ANTI_PATTERN and entry.rank == MINOR]
    dropped = 0
    while minor and is_over(draft):
        entry, dropped = minor.pop(), dropped + 1
        draft.sections = [replace(one, entries=[e for e in one.entries if e is not entry]) for one in draft.sections]
        draft.sections = [section for section in draft.sections if section.idea or section.entries]
        draft.dropped.append(entry.item._replace(fate=DROPPED, reason="a minor anti-pattern, cut to fit the cap"))
    return dropped


def divided(sections: Sequence[Section], parts: int) -> list[list[Section]]:
    """Even runs in the book's order. A section is itself divided only if it is more than a quarter of a part."""
    share = sum(map(_tokens, sections)) / parts
    units = [unit for section in sections for unit in _units(section, share / 4)]
    groups: list[list[Section]] = [[] for _ in range(parts)]
    passed = 0
    for unit in units:
        group = groups[min(int((passed + _tokens(unit) / 2) / share), parts - 1)]
        passed += _tokens(unit)
        if group and (group[-1].title, group[-1].start) == (unit.title, unit.start):
            group[-1] = replace(group[-1], entries=[*group[-1].entries, *unit.entries])
        else:
            group.append(replace(unit, idea=Piece(unit.idea.text)))
    return [group for group in groups if group]


def _units(section: Section, most_tokens: float) -> list[Section]:
    if _tokens(section) <= most_tokens or len(section.entries) < 2:
        return [section]
    return [replace(section, entries=[entry]) for entry in section.entries]


def _tokens(section: Section) -> int:
    return sum(map(_entry_tokens, section.entries)) or estimate_tokens(section.idea.text) + 1


def _entry_tokens(entry: ItemEntry) -> int:
    return estimate_tokens(entry.line) + 1
