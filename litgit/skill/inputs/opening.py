"""Opening books, wherever they are. One that fails is told of, and the rest go on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from litgit.convert.document import ReadOptions
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.settings import Limits
from litgit.corpus.sources import Source, show_source
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError, describe_os_error
from litgit.skill.book import Book, BookFailure
from litgit.skill.inputs.places import Found, Place, Skipped, find_places
from litgit.skill.inputs.work_folder import pages_of, read_work_folder
from litgit.text.cleaning import clean_line, clean_text
from litgit.text.markers import without_markers
from litgit.text.wording import counted, some_of

if TYPE_CHECKING:
    from litgit.books.assembling import Assembled


def open_books(
    inputs: Sequence[str],
    corpus: Corpus | None,
    *,
    urls_from: Sequence[str] = (),
    options: ReadOptions | None = None,
    offline: bool = False,
    jobs: int | None = None,
    notify: Notify = ignore,
    as_book: bool = False,
) -> tuple[list[Book], list[BookFailure]]:
    """In the order given. A folder that declares no order is many books, unless `as_book`."""
    from litgit.skill.inputs.converting import convert_books

    found = find_places(inputs, corpus, urls_from=urls_from, as_book=as_book)
    tell_skipped(found, notify)
    options = options or ReadOptions()
    options = replace(options, limits=corpus.settings.limits) if corpus else options
    files = [one for one in found if isinstance(one, Place) and one.kind == "file"]
    converted = convert_books(files, options, corpus.settings.substitutions if corpus else {}, jobs)
    opened: list[Book | BookFailure] = []
    for one in found:
        if isinstance(one, BookFailure):
            opened.append(one)
        elif isinstance(one, Place):
            opened += [converted[one]] if one in converted else open_place(one, corpus, options.limits, offline, notify)
    books = _each_once([one for one in opened if isinstance(one, Book)], notify)
    return books, [one for one in opened if isinstance(one, BookFailure)]


def tell_skipped(found: Sequence[Found], notify: Notify) -> None:
    by_reason: dict[str, list[str]] = {}
    for one in found:
        if isinstance(one, Skipped):
            by_reason.setdefault(one.reason, []).append(one.given)
    for reason, names in by_reason.items():
        notify(f"Skipped {counted(len(names), 'path')} ({reason}): {some_of(names)}")


def open_place(
    place: Place, corpus: Corpus | None, limits: Limits, offline: bool, notify: Notify
) -> list[Book | BookFailure]:
    """Any place but a file."""
    try:
        if place.kind == "extract":
            return read_work_folder(Path(place.path), place.given, limits.file_bytes, notify)
        if place.kind == "source" and corpus:
            return [_from_source(place, corpus, show_source(corpus, place.path).source)]
        return [_from_pages(place, assemble(place, limits, offline, notify))]
    except (LitgitError, OSError) as error:
        return [failure_at(place, error)]


def failure_at(place: Place, error: LitgitError | OSError) -> BookFailure:
    reason = f"cannot be read: {describe_os_error(error)}" if isinstance(error, OSError) else str(error)
    return BookFailure(place.given, None, reason, _shown_path(place))


def _shown_path(place: Place) -> str:
    """A git URL may hold a password."""
    return place.given if place.kind == "git" else place.path


def assemble(place: Place, limits: Limits, offline: bool, notify: Notify) -> "Assembled":
    from litgit.books.assembling import assemble_book, assemble_urls

    if place.kind == "urls":
        return assemble_urls(Path(place.path), limits=limits, offline=offline, notify=notify)
    return assemble_book(place.path, limits=limits, offline=offline, notify=notify)


def _from_pages(place: Place, book: "Assembled") -> Book:
    left_out = f"leaves out {counted(len(book.unreached), 'file')}, which `skill extract --show-unreached` lists"
    return Book(
        given=place.given,
        origin=book.origin,
        text=book.text,
        format=book.kind,
        title=book.title,
        authors=list(book.authors),
        year=book.year,
        pages=pages_of(book.text),
        warnings=[*book.warnings, *([left_out] if book.unreached else [])],
        path=_shown_path(place),
        unreached=list(book.unreached),
        missing=list(book.missing),
    )


def _from_source(place: Place, corpus: Corpus, source: Source) -> Book | BookFailure:
    record, state = source.record, source.text
    source_format = record.text("source_format")
    if not state.path:
        return BookFailure(place.given, source_format, f"has no text to read: {state.reason}", source.id)
    text = decode_text((corpus.root / state.path).read_bytes())
    if not without_markers(text).strip():
        return BookFailure(place.given, source_format, "has an empty text", source.id)
    return Book(
        given=source.id,
        origin=source.id,
        text=clean_text(text),
        format=source_format or "markdown",
        title=clean_line(record.text("title") or source.id),
        authors=record.texts("authors"),
        year=record.number("year"),
        pages=record.number("original", "pages") or pages_of(text),
        source=source.id,
        warnings=[state.reason] if state.reason else [],
        path=str(corpus.root / state.path),
    )


def _each_once(books: Sequence[Book], notify: Notify) -> list[Book]:
    """A second copy would be paid for twice, and would agree with the first on everything."""
    by_text: dict[str, Book] = {}
    for book in books:
        if (first := by_text.setdefault(book.text, book)) is not book:
            notify(f"Skipped {book.given}, which has the same text as {first.given}")
    return list(by_text.values())
