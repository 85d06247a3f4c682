"""A library's book as a text to read, under its name in the ledgers."""

from litgit.corpus.corpus import Corpus
from litgit.corpus.reading import ReadableText, SourceText
from litgit.corpus.sources import show_source
from litgit.errors import LitgitError, NotFoundError
from litgit.libraries.layout import Library
from litgit.libraries.manifest import BookEntry, load_manifest
from litgit.libraries.reading_ledger import reading_report
from litgit.libraries.shelf import text_of
from litgit.text.wording import some_of


def has_book(library: Library, slug: str) -> bool:
    """A library that is broken must not stand in the way of reading the corpus around it."""
    try:
        return any(book.slug == slug for book in load_manifest(library).books)
    except LitgitError:
        return False


def book_text(library: Library, name: str, corpus: Corpus | None = None) -> ReadableText:
    """By its slug, the start of it or of a word in it, or by any name that it has in the corpus."""
    books = load_manifest(library).books
    book = _book_meant(books, name, corpus)
    if book is None:
        return _known_only_to_the_ledger(library, name, corpus)
    text = text_of(library, book, corpus)
    if text is None:
        raise LitgitError(
            f"the text of {book.slug} is not on this machine, or has changed: a library does not carry its books. "
            f"Give {book.origin or 'the book'} to `litgit skill add` to put it at hand again."
        )
    return ReadableText(book.slug, text, book.format)


def _book_meant(books: list[BookEntry], name: str, corpus: Corpus | None) -> BookEntry | None:
    found = [book for book in books if name and name in (book.slug, book.source, book.origin)]
    if not found and corpus and (source_id := _id_of(corpus, name)):
        found = [book for book in books if book.source and _id_of(corpus, book.source) == source_id]
    found = found or [book for book in books if name and book.slug.startswith(name.lower())]
    found = found or [book for book in books if name and f"-{name.lower()}" in book.slug]
    exact = [book for book in found if book.slug == name]
    if len(exact or found) > 1:
        raise LitgitError(f"{name!r} could be any of: {some_of([book.slug for book in found], 8)}")
    return next(iter(exact or found), None)


def _id_of(corpus: Corpus, name: str) -> str | None:
    try:
        return show_source(corpus, name).source.id
    except LitgitError:
        return None


def _known_only_to_the_ledger(library: Library, name: str, corpus: Corpus | None) -> ReadableText:
    """Another tool's library has no texts. The corpus's will do if it has the lines that the ledger counts."""
    sources = reading_report(library).sources
    if name not in sources:
        known = f"It has {some_of(list(sources), 12)}." if sources else "Its manifest and its ledger list none."
        raise NotFoundError(f"{library.name} has no book {name!r}. {known} `litgit skill add` adds one.")
    if corpus is None or _id_of(corpus, name) is None:
        raise LitgitError(f"the text of {name} is not at hand. Use a corpus that has it under that key or alias.")
    text = SourceText(corpus, name).whole
    lines, counted = text.removesuffix("\n").count("\n") + 1, sources[name].lines
    if counted not in (None, lines):
        raise LitgitError(f"the ledger counts {counted:,} lines in {name} and the corpus {lines:,}: it is another text")
    return ReadableText(name, text)
