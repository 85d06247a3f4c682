"""The books' texts, where they are at hand. A library that is shared does not carry them."""

import hashlib

from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.libraries.manifest import BookEntry


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def keep_text(library: Library, text: str) -> None:
    library.write_private(f"books/{text_hash(text)}.md", text)


def text_of(library: Library, book: BookEntry, corpus: Corpus | None = None) -> str | None:
    """The very text that the book was planned from, whose lines the ledgers count. None if it is not here."""
    if not book.text_sha256:
        return None
    kept = library.read_private(f"books/{book.text_sha256}.md")
    if kept is None and corpus and book.source:
        kept = _in_corpus(corpus, book.source)
    return kept if kept is not None and text_hash(kept) == book.text_sha256 else None


def _in_corpus(corpus: Corpus, name: str) -> str | None:
    from litgit.corpus.sources import show_source

    try:
        path = show_source(corpus, name).source.text.path
    except LitgitError:
        return None
    return decode_text((corpus.root / path).read_bytes()) if path else None
