"""The steps of a draft as briefs, for a person's own agent where no model is named."""

import shlex
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate

from litgit.libraries.budgets import MASTER_CAP, master_budget
from litgit.libraries.layout import COVERAGE, LEDGER, MASTER, Library
from litgit.libraries.markdown import Markdown
from litgit.libraries.master import Master
from litgit.skill.book import Chapter
from litgit.skill.drafting import guidance
from litgit.skill.drafting.assignments import Assignment, Standing
from litgit.skill.drafting.master import has_bare_core
from litgit.skill.drafting.reading import chapters_of, with_gaps
from litgit.skill.drafting.references import room_for_items
from litgit.skill.drafting.replies import clipped, plain
from litgit.skill.drafting.slots import has_own_headings
from litgit.skill.drafting.surveying import SAMPLE_QUESTION, SAMPLE_TOKENS, VERIFICATION
from litgit.skill.slicing import Span, slices
from litgit.text.injection import scan

GROUND_RULES = (
    f"{guidance.DATA} {guidance.FAITHFUL} Do not open the acceptance suite or its results in {LEDGER}/: a library "
    "that is written to its test proves nothing. Leave alone whatever a person has written."
)
_SLICE_TOKENS = 3800  # under what `read` prints at once


@dataclass(frozen=True)
class Step:
    title: str
    instructions: str
    commands: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Brief:
    slug: str
    path: str  # from the project
    budget: int
    cap: int
    chapters: list[Chapter] = field(default_factory=list)
    steps: list[Step]


def briefs_for(library: Library, standing: Standing, place: str) -> list[Brief]:
    """`place` is the library as the commands should name it."""
    place = shlex.quote(f"./{place}" if place.startswith("-") else place)
    briefs = [
        _reference(library, standing, assignment, assignment.text, place)
        for assignment in standing.wanted
        if assignment.text
    ]
    return [*briefs, *([_master(library, standing, place)] if standing.wants_master else [])]


def _reference(library: Library, standing: Standing, assignment: Assignment, text: str, place: str) -> Brief:
    book, chapters = assignment.book, chapters_of(assignment.book, text)

    def read(span: Span) -> str:
        return f"litgit read {shlex.quote(book.slug)} --lines {span[0]}-{span[1]} --clean --ledger {place}"

    again = " --question 'What does this span name? (second draft)'" if book.slug in standing.redo else ""
    samples = _samples(text, chapters)
    asking = f"--reason {VERIFICATION} --question"
    own = "Keep the file's own headings, and put each of these where it fits. "
    parts = [
        f"{own * has_own_headings(Markdown(assignment.template))}Replace each [[TO WRITE: …]] mark.",
        guidance.MENTAL_MODEL,
        guidance.CORE_IDEA,
        f"Each item is a bullet that opens with its name in bold. {guidance.ENTRY} {guidance.ORDER}",
        *([guidance.EXAMPLE] if book.depth == "study" else []),
        *([guidance.RULES] if standing.manifest.decision_rules else []),
        guidance.TAKEAWAYS,
    ]
    steps = [
        Step(
            "Read, and list what the book names",
            f"Read each slice once, and take notes. Enter each item in {COVERAGE}, under `{book.slug}`, with its kind "
            f"and lines. {guidance.NAMED} To read lines again, add --question with what you need to settle.",
            [read(span) + again for span in slices(text, chapters, _SLICE_TOKENS)],
        ),
        Step(
            "Sample for what the list missed",
            "Add what you find to the list. Then close each question that the ledger shows as open, with --resolve N "
            "--resolution TEXT.",
            [
                *(f"{read(s)} {asking} {shlex.quote(f'{SAMPLE_QUESTION} (lines {s[0]}-{s[1]})')}" for s in samples),
                f"litgit skill ledger {place}",
            ],
        ),
        Step("Write the reference", f"{' '.join(parts)} The budget holds about {room_for_items(book)} items."),
        Step("Account for the list", f"{guidance.FATE} Write `kept` or `dropped` in the audit's fate column."),
        Step("Fit the cap", guidance.CUTS),
        _check(place),
    ]
    titled = [Chapter(_title(one), one.start, one.end, one.tokens) for one in chapters]
    path = library.in_root(book.reference)
    return Brief(slug=book.slug, path=path, budget=book.budget, cap=book.cap, chapters=titled, steps=steps)


def _samples(text: str, chapters: list[Chapter]) -> list[Span]:
    """Where a third and two thirds of the chapters' text have passed, so never a title page and seldom a stub."""
    lines, spans = text.split("\n"), slices(text, with_gaps(chapters), SAMPLE_TOKENS)
    spans = [span for span in spans if any(one.start <= span[0] <= one.end for one in chapters)] or spans
    totals = list(accumulate(sum(map(len, lines[start - 1 : end])) for start, end in spans))
    return list(dict.fromkeys(spans[bisect_left(totals, totals[-1] * third / 3)] for third in (1, 2) if spans))


def _title(chapter: Chapter) -> str:
    """A brief is an instruction, and a heading is the book's own words."""
    return "(title withheld by the scan)" if scan(chapter.title) else clipped(plain(chapter.title), 20)


def _master(library: Library, standing: Standing, place: str) -> Brief:
    master = Master(library.read(path := library.in_root(MASTER)) or "")
    if MASTER in standing.redo or has_bare_core(master):
        questions = "; ".join(f"{heading} ({question})" for heading, question in guidance.CORE)
        core = Step(
            "Write the core",
            f"Do this last, from the references and not from the books. {guidance.VOICE} {guidance.DISAGREEMENT} Its "
            f"sections are: {questions}.",
        )
    else:
        core = Step("Revise the core only where needed", f"{guidance.REVISION} {guidance.DISAGREEMENT}")
    note = f"{guidance.DESCRIPTION} {guidance.TRIGGER} {guidance.SCOPE} {guidance.TOPICS} Drop no link."
    steps = [core, Step("Fill in the remaining marks", note), _check(place)]
    budget = master_budget(len(standing.manifest.books), len(master.capabilities) or len(guidance.CORE))
    return Brief(slug=MASTER, path=path, budget=min(budget, MASTER_CAP), cap=MASTER_CAP, steps=steps)


def _check(place: str) -> Step:
    advice = "Mend what it finds in this file, without losing a name. After two rounds, report what remains."
    return Step("Check", advice, [f"litgit skill check {place}"])
