"""What an extract would read, and in which order. No document is converted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from litgit.corpus.corpus import Corpus
from litgit.corpus.settings import Limits
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.errors import LitgitError
from litgit.importing.inputs import LeftOut, examine_file
from litgit.skill.book import BookFailure
from litgit.skill.inputs.converting import refusal
from litgit.skill.inputs.opening import assemble, failure_at, open_place, tell_skipped
from litgit.skill.inputs.places import Place, find_places


class Page(NamedTuple):
    """A page of a site, or a file of a repository."""

    path: str
    depth: int
    title: str | None


@dataclass(frozen=True)
class Preview:
    given: str
    format: str
    order: list[Page] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


def preview_books(
    inputs: Sequence[str],
    corpus: Corpus | None,
    *,
    urls_from: Sequence[str] = (),
    as_book: bool = False,
    offline: bool = False,
    notify: Notify = ignore,
) -> tuple[list[Preview], list[BookFailure]]:
    """A repository has to be cloned, and a site's pages fetched, for their order to be known."""
    found = find_places(inputs, corpus, urls_from=urls_from, as_book=as_book)
    tell_skipped(found, notify)
    seen: list[Preview | BookFailure] = []
    for one in found:
        if isinstance(one, Place):
            seen += _preview(one, corpus, offline, notify)
        elif isinstance(one, BookFailure):
            seen.append(one)
    return [one for one in seen if isinstance(one, Preview)], [one for one in seen if isinstance(one, BookFailure)]


def _preview(place: Place, corpus: Corpus | None, offline: bool, notify: Notify) -> list[Preview | BookFailure]:
    limits = corpus.settings.limits if corpus else Limits()
    if place.kind == "file":
        file = examine_file(Path(place.path), limits)
        return [refusal(place, file) if isinstance(file, LeftOut) else Preview(place.given, file.source_format)]
    if place.kind in ("source", "extract"):
        opened = open_place(place, corpus, limits, offline, notify)
        return [one if isinstance(one, BookFailure) else Preview(one.given, one.format) for one in opened]
    try:
        book = assemble(place, limits, offline, notify)
    except (LitgitError, OSError) as error:
        return [failure_at(place, error)]
    order = [Page(entry.path, entry.depth, entry.title) for entry in book.order]
    return [Preview(place.given, book.kind, order, list(book.unreached), list(book.warnings), list(book.missing))]
