"""From a skill command's arguments to its books and prices."""

from argparse import Namespace

from litgit.cli.inputs.reading import read_options
from litgit.cli.output import note, warn
from litgit.corpus.corpus import Corpus
from litgit.environment import is_switched_on
from litgit.errors import LitgitError
from litgit.skill.book import Book, BookFailure
from litgit.skill.choices import require_known_books
from litgit.skill.cost import Prices
from litgit.skill.inputs.opening import open_books


def books_from(arguments: Namespace, corpus: Corpus | None) -> tuple[list[Book], list[BookFailure]]:
    """Telling of the failures, and of each book's warnings, is left to the command: see `tell_of`."""
    require_inputs(arguments)
    books, failures = open_books(
        arguments.inputs,
        corpus,
        urls_from=arguments.urls_from,
        options=read_options(arguments),
        offline=is_offline(arguments),
        jobs=arguments.jobs,
        notify=note,
        as_book=arguments.as_book,
    )
    if books:
        require_known_books(books, [*getattr(arguments, "mode", ()), *getattr(arguments, "sections", ())], failures)
    return books, failures


def require_inputs(arguments: Namespace) -> None:
    if not arguments.inputs and not arguments.urls_from:
        raise LitgitError("name at least one book: a file, a folder, a glob, a source, a git URL or --urls-from FILE")


def is_offline(arguments: Namespace) -> bool:
    return bool(arguments.offline) or is_switched_on("LITGIT_OFFLINE")


def tell_of(books: list[Book], failures: list[BookFailure]) -> None:
    warn([f"{book.given}: {warning}" for book in books for warning in book.warnings])
    for failure in failures:
        note(f"failed: {failure.given}: {failure.reason}")


def prices_from(arguments: Namespace) -> Prices | None:
    if arguments.price_in is None and arguments.price_out is None:
        return None
    if arguments.price_in is None or arguments.price_out is None:
        raise LitgitError("give both --price-in and --price-out; either may be 0")
    return Prices(arguments.price_in, arguments.price_out)
