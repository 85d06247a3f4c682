"""What a library made of these books would come to: its budgets and its cost. Nothing is written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise

from litgit.corpus.writes.outcome import Notify, ignore
from litgit.libraries.budgets import (
    MASTER_CAP,
    Depth,
    Mode,
    master_budget,
    reference_budget,
    reference_cap,
    uncapped_budget,
)
from litgit.libraries.coverage import Item
from litgit.models.model import UNUSABLE, Model, ModelError
from litgit.skill.book import Book, BookFailure, Chapter, Shape
from litgit.skill.choices import chosen_mode, chosen_sections, is_chosen_for, mode_warning
from litgit.skill.cost import Cost, Prices, estimate_cost
from litgit.skill.markdown.templates import CORE_HEADINGS
from litgit.skill.shape.measuring import shape_of
from litgit.skill.shape.probe import Strategy, probe
from litgit.skill.slicing import slices
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted

_EXAMPLES = 3
_LISTED_TOKENS = 150  # for one slice: some ten names


@dataclass(frozen=True)
class Score:
    strategy: str
    score: float
    hits: int
    spread: float
    evenness: float
    ascent: float
    examples: list[str]


@dataclass(frozen=True)
class ReferencePart:
    """Sections `first` to `last`. Their lines are unknown if the user's count is not litgit's."""

    first: int
    last: int
    budget: int
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, kw_only=True)
class BookPlan:
    given: str
    title: str
    authors: list[str]
    year: int | None
    format: str
    pages: int
    lines: int
    tokens: int
    sections: int
    sections_from: str  # a strategy, `none`, or `given`
    doubt: str | None
    chapters: list[Chapter]
    left_out: list[str]
    strategies: list[Score]
    mode: Mode
    technical_share: float
    budget: int
    uncapped_budget: int
    cap: int
    parts: list[ReferencePart]  # a split that brings each under the cap, if the whole is over it
    warnings: list[str]
    items: list[Item] | None = None  # None unless a model has listed them
    items_error: str | None = None


@dataclass(frozen=True, kw_only=True)
class LibraryPlan:
    depth: Depth
    books: list[BookPlan]
    failures: list[BookFailure] = field(default_factory=list)
    master_budget: int
    master_cap: int = MASTER_CAP
    source_tokens: int
    cost: Cost
    warnings: list[str] = field(default_factory=list)


def plan_library(
    books: Sequence[Book],
    failures: Sequence[BookFailure] = (),
    *,
    depth: Depth = "study",
    modes: Sequence[str] = (),
    sections: Sequence[str] = (),
    prices: Prices | None = None,
) -> LibraryPlan:
    """`modes` and `sections` hold choices such as `technical` and `BOOK=12`."""
    plans = [_plan_book(book, depth, modes, sections) for book in books]
    wanted = master_budget(len(plans), len(CORE_HEADINGS)) if plans else 0
    master, tokens = min(wanted, MASTER_CAP), sum(plan.tokens for plan in plans)
    crowded = (
        f"the master's budget of {wanted:,} was lowered to its cap; so many books may serve better as two libraries"
    )
    return LibraryPlan(
        depth=depth,
        books=plans,
        failures=list(failures),
        master_budget=master,
        source_tokens=tokens,
        cost=estimate_cost(tokens, master + sum(plan.budget for plan in plans), prices),
        warnings=[crowded] if wanted > master else [],
    )


def listing_cost(books: Sequence[Book], model: Model, prices: Prices | None = None) -> Cost:
    """Of `with_items`, which reads every book once."""
    from litgit.skill.inventory import slice_tokens

    calls = sum(len(slices(book.text, shape_of(book).chapters, slice_tokens(model))) for book in books)
    return estimate_cost(sum(estimate_tokens(book.text) for book in books), calls * _LISTED_TOKENS, prices)


def with_items(plan: LibraryPlan, books: Sequence[Book], model: Model, notify: Notify = ignore) -> LibraryPlan:
    """The plan with what each book names. A model that fails costs no list that is finished."""
    from litgit.skill.inventory import inventory_of

    listed, is_down = [], False
    for one, book in zip(plan.books, books, strict=True):
        if is_down:
            listed.append(replace(one, items_error="the model was not asked, having failed on an earlier book"))
            continue
        try:
            listed.append(replace(one, items=inventory_of(model, book, shape_of(book), notify)))
        except ModelError as error:
            listed.append(replace(one, items_error=str(error)))
            is_down = error.cause not in UNUSABLE
    return replace(plan, books=listed)


def _plan_book(book: Book, depth: Depth, modes: Sequence[str], counts: Sequence[str]) -> BookPlan:
    shape, lines = shape_of(book), book.text.removesuffix("\n").split("\n")
    mode, sections = chosen_mode(book, shape, modes), chosen_sections(book, shape, counts)
    is_given = is_chosen_for(book, counts)
    plan = BookPlan(
        given=book.given,
        title=book.title,
        authors=book.authors,
        year=book.year,
        format=book.format,
        pages=book.pages,
        lines=len(lines),
        tokens=estimate_tokens(book.text),
        sections=sections,
        sections_from="given" if is_given else shape.strategy,
        doubt=None if is_given else shape.doubt,
        chapters=shape.chapters,
        left_out=shape.left_out,
        strategies=list(map(_score, probe(lines))),
        mode=mode,
        technical_share=round(shape.technical_share, 3),
        budget=reference_budget(sections, depth, mode),
        uncapped_budget=uncapped_budget(sections, depth, mode),
        cap=reference_cap(depth, mode),
        parts=_parts(shape, sections, depth, mode),
        warnings=[],
    )
    return replace(plan, warnings=[*book.warnings, *filter(None, [mode_warning(book, shape, modes)]), *_cautions(plan)])


def _cautions(plan: BookPlan) -> list[str]:
    cautions = []
    if plan.doubt:
        advice = "If the book counts otherwise, pass --sections BOOK=N"
        cautions.append(f"its count of {counted(plan.sections, 'section')} is a guess: {plan.doubt}. {advice}")
    if plan.parts:
        lowered = f"its budget of {plan.uncapped_budget:,} tokens was lowered to the cap of {plan.cap:,}"
        cautions.append(f"{lowered}; in {len(plan.parts)} parts, with a reference each, it would fit")
    if plan.tokens < plan.budget:
        cautions.append("is shorter than its reference's budget, which is never a reason to pad")
    return cautions


def _score(one: Strategy) -> Score:
    examples = [mark.title for mark in one.marks[:_EXAMPLES]]
    return Score(one.name, one.score, len(one.marks), one.spread, one.evenness, one.ascent, examples)


def _parts(shape: Shape, sections: int, depth: Depth, mode: Mode) -> list[ReferencePart]:
    cap = reference_cap(depth, mode)
    fewest = next(parts for parts in count(1) if uncapped_budget(math.ceil(sections / parts), depth, mode) <= cap)
    if fewest == 1:
        return []
    edges = [sections * at // fewest for at in range(fewest + 1)]
    parts = [
        ReferencePart(first + 1, last, reference_budget(last - first, depth, mode)) for first, last in pairwise(edges)
    ]
    if sections != len(shape.chapters):
        return parts
    return [replace(p, start=shape.chapters[p.first - 1].start, end=shape.chapters[p.last - 1].end) for p in parts]
