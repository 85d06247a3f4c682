"""The text that `read` and `toc` are asked for: a source of the corpus, or a book of a skill library."""

from argparse import Namespace

from litgit.cli.commands import corpus_if_any
from litgit.corpus.corpus import Corpus, NoCorpusError, open_corpus
from litgit.corpus.reading import ReadableText, SourceText
from litgit.errors import LitgitError
from litgit.libraries.layout import Library, open_library


def text_named(arguments: Namespace, name: str, place: str | None) -> tuple[ReadableText, Library | None]:
    """`place` is a library's path or name, or empty for the one here. Without it, the one here is tried first."""
    corpus = corpus_if_any(arguments)
    library = _library_here() if place is None else open_library(place or None, corpus.root if corpus else None)
    if library:
        from litgit.libraries.book_reading import book_text, has_book

        if place is not None or corpus is None or has_book(library, name):
            return book_text(library, name, corpus), library
    return SourceText(corpus or _required_corpus(), name), None


def _library_here() -> Library | None:
    try:
        return open_library()
    except LitgitError:
        return None


def _required_corpus() -> Corpus:
    try:
        return open_corpus(None)
    except NoCorpusError as error:
        raise NoCorpusError(f"{error} For a book of a skill library, pass --library.") from None
