"""Showing the order in which a site or repository is read, and what that leaves out."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from litgit.cli.output import say
from litgit.text.wording import counted, shorten

if TYPE_CHECKING:
    from litgit.books.model import Assembled


def show_order(assembled: "Assembled", show_unreached: bool) -> None:
    """The warnings are the caller's to print."""
    pages = counted(sum(bool(entry.path) for entry in assembled.order), "page")
    chapters = counted(sum(entry.depth == 1 for entry in assembled.order), "chapter")
    basis = f"in the order of {assembled.declared_in}" if assembled.declared_in else "in an order that is a guess"
    say(f"{assembled.title} ({assembled.kind}): {pages} in {chapters}, {basis}")
    number = 0
    for entry in assembled.order:
        number += bool(entry.path)
        if entry.part:
            say(f"      Part: {shorten(entry.part, 70)}")
        indent, path = "  " * (entry.depth - 1), f"  [{entry.path}]" if entry.path else ""
        say(f"{number if entry.path else '':>4}  {indent}{shorten(entry.title, 70)}{path}")
    show_left_out(assembled, show_unreached)


def show_left_out(assembled: "Assembled", show_unreached: bool) -> None:
    if assembled.missing:
        say(f"Listed, but not read: {counted(len(assembled.missing), 'page')}. The warnings say why.")
    if assembled.unreached:
        hint = ":" if show_unreached else ". --show-unreached lists what is left out."
        say(f"Not reached, and left out: {counted(len(assembled.unreached), 'file')}{hint}")
        for path in assembled.unreached if show_unreached else ():
            say(f"      {path}")
    elif show_unreached:
        say("No page is unreached.")


def order_as_json(assembled: "Assembled") -> dict[str, Any]:
    keys = ("title", "authors", "year", "origin", "kind", "declared_in", "unreached", "missing", "warnings")
    return {**{key: getattr(assembled, key) for key in keys}, "order": list(map(asdict, assembled.order))}
