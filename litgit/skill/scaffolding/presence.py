"""Whether a library has a book already, and the note that an addition leaves while it is under way."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.libraries.layout import Library
from litgit.libraries.manifest import BookEntry, Manifest
from litgit.libraries.markdown import Markdown
from litgit.skill.book import Book
from litgit.skill.naming import main_title, title_of
from litgit.text.folding import fold
from litgit.text.names import family_name

_NOTE = "adding.json"
_PLAIN = re.compile(r"\w[\w.-]*", re.ASCII)
_SOURCE_LINE = re.compile(r"\*\*(?:Sources?|Books?)\b", re.IGNORECASE)


class AlreadyThereError(LitgitError):
    """`entry` is None unless the manifest has this very text."""

    def __init__(self, message: str, entry: BookEntry | None = None) -> None:
        super().__init__(message)
        self.entry = entry


class UnderWay(NamedTuple):
    text_sha256: str
    title: str
    slug: str
    file_name: str
    suite_hash: str = ""  # of the suite with the book's tasks


def under_way(library: Library, text_sha256: str) -> UnderWay | None:
    """The addition of this text, if it was interrupted. That of another has to be finished first."""
    try:
        note = UnderWay(**json.loads(library.read_private(_NOTE) or ""))
        if not all(isinstance(field, str) for field in note):
            return None
    except (ValueError, TypeError):
        return None
    if not (_PLAIN.fullmatch(note.slug) and _PLAIN.fullmatch(note.file_name) and note.file_name.endswith(".md")):
        return None
    if note.text_sha256 != text_sha256:
        raise LitgitError(
            f"adding {note.title!r} was interrupted. Add that book again to finish it, or undo its changes with git "
            f"and delete {library.project / CACHE / _NOTE}."
        )
    return note


def begin(library: Library, note: UnderWay) -> None:
    library.write_private(_NOTE, json.dumps(note._asdict()))


def finish(library: Library) -> None:
    library.file(f"{CACHE}/{_NOTE}").unlink(missing_ok=True)


def require_other_work(book: Book, manifest: Manifest, references: Mapping[str, str]) -> None:
    """Another edition or conversion has another text, and the predecessor recorded none, so titles are compared."""
    entries = {entry.reference: entry for entry in manifest.books}
    for path, text in references.items():
        if _is_entry_of(book, entries[path]) if path in entries else _is_reference_of(book, text):
            raise AlreadyThereError(
                f"{book.title!r} seems to be there already, as {path}, though this text is not known to be the one "
                "that it was made from. To add it all the same, name it with --slug."
            )


def _is_entry_of(book: Book, entry: BookEntry) -> bool:
    if book.source and book.source == entry.source:
        return True
    authors, others = ({fold(family_name(author)) for author in one.authors} for one in (book, entry))
    return fold(book.title) == fold(entry.title) and (not authors or not others or bool(authors & others))


def _is_reference_of(book: Book, text: str) -> bool:
    heading, title = title_of(text), fold(main_title(book.title))
    sources = " ".join(line for line in Markdown(text).prose[:12] if _SOURCE_LINE.match(line))
    titles = [heading, *re.findall(r"(?<!\*)\*([^*]+)\*(?!\*)", sources)]
    authors = [fold(family_name(author)) for author in book.authors]
    is_by_them = not authors or any(author in fold(heading + sources) for author in authors)
    return bool(title) and is_by_them and any(fold(main_title(one)) == title for one in titles)
