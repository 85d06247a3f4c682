from argparse import Namespace
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import books_from, prices_from, tell_of
from litgit.cli.inputs.models import model_from
from litgit.cli.output import note, print_json, say, warn
from litgit.cli.prompting import can_prompt, confirm
from litgit.corpus.cache import saving_no_cache
from litgit.models.model import Model
from litgit.skill.cost import Cost
from litgit.skill.inventory import KINDS
from litgit.skill.planning import BookPlan, LibraryPlan, listing_cost, plan_library, with_items
from litgit.text.wording import counted, shorten, some_of

_CHAPTERS_SHOWN = 20


def run(arguments: Namespace) -> int:
    prices, model = prices_from(arguments), model_from(arguments)
    with saving_no_cache():
        books, failures = books_from(arguments, corpus_if_any(arguments))
    plan = plan_library(
        books, failures, depth=arguments.depth, modes=arguments.mode, sections=arguments.sections, prices=prices
    )
    if not arguments.json:
        _describe(plan, verbose=arguments.verbose)
    warn([*(f"{book.given}: {warning}" for book in plan.books for warning in book.warnings), *plan.warnings])
    tell_of([], failures)
    listing = listing_cost(books, model, prices) if model and books else None
    is_agreed = _agrees(model, listing, arguments) if model and listing else False
    if model and is_agreed:
        plan = with_items(plan, books, model, note)
        for book in plan.books:
            _list_items(book, quietly=arguments.json)
    if arguments.json:
        rest = {"listing_cost": listing and asdict(listing), "books": list(map(_as_json, plan.books))}
        print_json(asdict(plan) | rest)
    return 2 if is_agreed is None else int(bool(failures) or any(book.items_error for book in plan.books))


def _agrees(model: Model, cost: Cost, arguments: Namespace) -> bool | None:
    """None where nobody can be asked."""
    note(f"Listing what the books name sends their text to {model.name}, and takes {cost.describe()}.")
    if arguments.yes:
        return True
    if can_prompt() and not arguments.json:
        return confirm("Go on?")
    note("Nothing was sent. Pass --yes to agree, or leave the model out (--no-model, if the environment names it).")
    return None


def _describe(plan: LibraryPlan, *, verbose: bool) -> None:
    if not plan.books:
        say("No book could be read, so there is nothing to plan.")
        return
    for book in plan.books:
        _describe_book(book, plan, verbose=verbose)
        say()
    say(f"Books    {len(plan.books):,}, with {counted(plan.source_tokens, 'token')}")
    say(f"Master   budget {plan.master_budget:,} tokens, cap {plan.master_cap:,}; a topic index adds up to 600")
    say(f"Cost     {plan.cost.describe()}")
    say("         Prompts add to that, most for short books. `litgit skill draft --dry-run` counts them.")
    say("Nothing was written. Next: litgit skill new NAME, with the same books.")


def _describe_book(book: BookPlan, plan: LibraryPlan, *, verbose: bool) -> None:
    say(f"{shorten(book.title, 100)} ({book.given})")
    say(f"  size       {book.format}, {counted(book.pages, 'page')}, {counted(book.tokens, 'token')}")
    how = ", as you said" if book.sections_from == "given" else ", a guess" if book.doubt else ""
    say(f"  sections   {book.sections:,}{how}")
    if verbose or book.sections_from not in ("given", "none"):
        _list_chapters(book, verbose=verbose)
    if book.doubt or verbose:
        say("  strategy   score   hits  first hits")
        for one in book.strategies:
            examples = " | ".join(shorten(example, 24) for example in one.examples)
            say(f"    {one.strategy:9}{one.score:5.2f} {one.hits:6,}  {examples}".rstrip())
    say(f"  mode       {book.mode}; {book.technical_share:.0%} of its lines are code or table rows")
    lowered = f" (lowered from {book.uncapped_budget:,})" if book.parts else ""
    say(f"  reference  budget {book.budget:,} tokens{lowered}, cap {book.cap:,}, at {plan.depth} depth")
    for number, part in enumerate(book.parts, 1):
        lines = f", lines {part.start}-{part.end}" if part.start else ""
        say(f"    as part {number}: sections {part.first}-{part.last}{lines}, budget {part.budget:,}")


def _list_chapters(book: BookPlan, *, verbose: bool) -> None:
    shown = book.chapters if verbose or len(book.chapters) <= _CHAPTERS_SHOWN else book.chapters[:5]
    width = len(f"{shown[-1].start}-{shown[-1].end}")
    for one in shown:
        say(f"    {f'{one.start}-{one.end}':>{width}} {one.tokens:7,}  {shorten(one.title, 80)}")
    if len(shown) < len(book.chapters):
        say(f"    … and {len(book.chapters) - len(shown):,} more, which --verbose lists")
    if book.left_out:
        say(f"    not counted: {some_of([shorten(title, 30) for title in book.left_out], 1000 if verbose else 4)}")


def _list_items(book: BookPlan, *, quietly: bool) -> None:
    if book.items is None:
        note(f"failed: {book.given}: what it names was not listed: {book.items_error}")
    elif not quietly:
        say()
        say(f"{shorten(book.title, 100)} names {counted(len(book.items), 'item')}, by the model's reading")
        for item in (item for kind in KINDS for item in book.items if item.kind == kind):
            say(f"  {item.kind:14}{item.name} (lines {item.lines})")


def _as_json(book: BookPlan) -> dict[str, Any]:
    items = [{"name": item.name, "kind": item.kind, "lines": item.lines} for item in book.items or ()]
    return asdict(book) | {"items": None if book.items is None else items}
