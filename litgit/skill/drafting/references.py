"""Drafting one book's reference, from the first read to the file."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from litgit.checks.skills.density import AIM, density_of
from litgit.corpus.layout import CACHE
from litgit.libraries.budgets import reference_budget
from litgit.libraries.coverage import DROPPED, Item
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import Markdown
from litgit.libraries.reference import Reference
from litgit.skill.drafting import guidance
from litgit.skill.drafting.assignments import Assignment
from litgit.skill.drafting.composing import compose
from litgit.skill.drafting.cutting import cap_of, cut, divided, is_over
from litgit.skill.drafting.desk import Desk
from litgit.skill.drafting.draft import Draft
from litgit.skill.drafting.extracts import WIDEST, Wanted, extracts_of
from litgit.skill.drafting.ledgering import peoples_items, write_audit
from litgit.skill.drafting.notes import ITEM_TOKENS, NOT_WRITTEN, Section, take_notes
from litgit.skill.drafting.reading import BookReader
from litgit.skill.drafting.repairing import Fault, Mendable, repair, withhold
from litgit.skill.drafting.replies import number
from litgit.skill.drafting.saving import enter_parts, is_untouched, part_of, save_file
from litgit.skill.drafting.surveying import list_book
from litgit.skill.markdown.templates import MOST_HEADINGS
from litgit.text.tokens import estimate_tokens

Status = Literal["drafted", "written", "begun", "not-chosen", "no-text", "empty", "over-cap", "edited"]

AROUND_THE_ITEMS = {"study": 1500, "reference": 1000}  # tokens of the other parts, at their fullest
_PART_OF_CAP = 0.75
_MOST_REREAD = 8
_PART = re.compile(r" \(part \d+ of \d+\)$")


@dataclass(frozen=True, kw_only=True)
class ReferenceOutcome:
    slug: str
    path: str  # from the project
    status: Status
    budget: int
    cap: int
    tokens: int | None = None
    kept: int = 0
    dropped: int = 0
    cuts: list[str] = field(default_factory=list)
    repairs: int = 0
    kept_draft: str | None = None  # where a draft that was not written is, from the project
    parts_needed: int | None = None


def outcome_of(path: str, book: BookEntry, status: Status) -> ReferenceOutcome:
    return ReferenceOutcome(slug=book.slug, path=path, status=status, budget=book.budget, cap=book.cap)


def room_for_items(book: BookEntry) -> int:
    """A reference counts as technical only by its own code, which it may turn out not to need."""
    budget = reference_budget(book.sections, book.depth, "text")
    return max((budget - AROUND_THE_ITEMS[book.depth] - 40 * min(book.sections, MOST_HEADINGS)) // ITEM_TOKENS, 10)


def draft_reference(desk: Desk, assignment: Assignment, *, split: bool) -> list[ReferenceOutcome]:
    assert assignment.text is not None
    library, book, reader = desk.library, assignment.book, BookReader(desk, assignment.book, assignment.text)
    blank = outcome_of(library.in_root(book.reference), book, "empty")
    peoples = peoples_items(library, assignment.parts)
    homes, gists = list_book(reader, reader.slices(desk.sizes.material), [item._replace(line=0) for item in peoples])
    homes = {span: [item for item in items if item.fate != DROPPED] for span, items in homes.items()}
    room = room_for_items(book)
    sections, dropped = take_notes(reader, homes, gists, room)
    if not sections:
        return [blank]
    if not any(section.entries for section in sections):
        reader.warn("the model kept no named item, so the reference has only core ideas. It may need a better model")
    whole = compose(reader, _titled(assignment.template, ""), sections, dropped)
    needed = max(math.ceil(estimate_tokens(text := whole.text()) / (_PART_OF_CAP * cap_of(text))), 2)
    count = max(needed if split and is_over(whole) else 1, len(assignment.parts))
    if split and count == 1:
        reader.warn("its reference fits its cap, so it was not split")
    drafts = _parts(reader, assignment, sections, dropped, count) if count > 1 else [whole]
    parts = [
        *assignment.parts,
        *(part_of(library, book, at) for at in range(len(assignment.parts) + 1, len(drafts) + 1)),
    ]
    for draft in drafts:
        draft.gaps = _gaps(reader, dropped)
        cut(draft)
    if over := next(filter(is_over, drafts), None):
        withhold(desk, _mendable(reader, over, book))
        return [replace(_kept_aside(desk, over, blank), status="over-cap", parts_needed=needed)]
    outcomes = [_finished(reader, draft, part) for draft, part in zip(drafts, parts, strict=False)]
    if not is_untouched(library, assignment):
        return [replace(_kept_aside(desk, drafts[0], blank), status="edited")]
    enter_parts(library, parts)
    # The first part goes last: while it is a template, a run that stopped here is taken up again.
    for draft, part in reversed(list(zip(drafts, parts, strict=False))):
        write_audit(library, part, _audited(draft, drafts, peoples), peoples)
        save_file(desk, part.reference, draft.text())
    reader.close_earlier_gaps()
    return outcomes


def _gaps(reader: BookReader, dropped: Sequence[Item]) -> str:
    lines = ", ".join(f"{start}-{end}" for start, end in reader.unread)
    gaps = [f"lines {lines} of the book's text"] if lines else []
    gaps += [item.name for item in dropped if item.reason == NOT_WRITTEN]
    return f"Not covered here, since the model that drafted this failed on them: {'; '.join(gaps)}." if gaps else ""


def _titled(template: str, suffix: str) -> Markdown:
    document = Markdown(template)
    lines, title = list(document.lines), next((part for part in document.parts if part.level == 1), None)
    if title:
        lines[title.start - 1] = _PART.sub("", lines[title.start - 1]) + suffix
    return Markdown("\n".join(lines) + "\n")


def _parts(
    reader: BookReader, assignment: Assignment, sections: Sequence[Section], dropped: list[Item], count: int
) -> list[Draft]:
    groups = divided(sections, count)
    templates = (_titled(assignment.template, f" (part {at} of {len(groups)})") for at in range(1, len(groups) + 1))
    return [
        compose(reader, template, group, dropped if group is groups[0] else [])
        for template, group in zip(templates, groups, strict=True)
    ]


def _audited(draft: Draft, drafts: Sequence[Draft], peoples: Sequence[Item]) -> list[Item]:
    """A fate that a person gave stands, and a row of theirs that the draft has no word on stays as it is."""
    decided = {item.name: item for item in peoples if item.fate}
    known = {item.name for one in drafts for item in one.items}
    others = [item for item in peoples if item.name not in known and draft is drafts[0]]
    items = [decided.get(item.name, item) for item in draft.items]
    return [*sorted(items, key=lambda item: number(item.lines) or 0), *others]


def _finished(reader: BookReader, draft: Draft, part: BookEntry) -> ReferenceOutcome:
    mendable = _mendable(reader, draft, part)
    repairs = repair(reader.desk, mendable)
    withhold(reader.desk, mendable)
    outcome = outcome_of(reader.desk.library.in_root(part.reference), part, "drafted")
    return replace(_measured(draft, outcome), repairs=repairs)


def _measured(draft: Draft, outcome: ReferenceOutcome) -> ReferenceOutcome:
    text = draft.text()
    counts = replace(outcome, kept=len(draft.entries), dropped=len(draft.dropped), cuts=draft.cuts)
    return replace(counts, tokens=estimate_tokens(text), cap=cap_of(text))


def _kept_aside(desk: Desk, draft: Draft, outcome: ReferenceOutcome) -> ReferenceOutcome:
    desk.library.write_private(path := f"drafts/{outcome.path.rpartition('/')[2]}", draft.text())
    return replace(_measured(draft, outcome), kept_draft=f"{CACHE}/{path}")


def _mendable(reader: BookReader, draft: Draft, part: BookEntry) -> Mendable:
    return Mendable(
        path=part.reference,
        text=draft.text,
        pieces=draft.pieces,
        names=[entry.item.name for entry in draft.entries],
        books={part.slug: reader.text},
        beside={},
        size_faults=partial(_size_faults, reader, draft),
    )


def _size_faults(reader: BookReader, draft: Draft, is_only_density: bool) -> list[Fault]:
    entries = sorted(draft.entries, key=lambda entry: estimate_tokens(entry.line))
    if not is_only_density or (density_of(Reference(draft.text())) or 0) >= AIM[0]:
        long = [entry for entry in reversed(entries) if estimate_tokens(entry.line) > AIM[1]]
        return [Fault(entry.text, f"It is too long. {guidance.ENTRY}", growth=-1) for entry in long]
    faults = []
    # More words must come from the book, or they would be padding.
    for entry in [entry for entry in entries if estimate_tokens(entry.line) < AIM[0]][:_MOST_REREAD]:
        width = min(WIDEST, reader.desk.sizes.material)
        ((span, _, passage),) = extracts_of(reader, [Wanted(entry.item, entry.span)], width)
        what = f"It says too little of {entry.item.name}. Add when and how to use it, if the passage says."
        question = f"What more does it say of {entry.item.name}?"
        done = partial(reader.record, span, passage, "repair", question, "the entry was written again")
        faults.append(Fault(entry.text, what, passage, 1, done))
    return faults
