"""From what a user names to the places where books are. Nothing is converted or fetched here."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from litgit.convert.formats import is_named_as_a_document, named_format
from litgit.corpus.corpus import Corpus, is_corpus
from litgit.corpus.layout import SOURCES
from litgit.corpus.links import committed_links
from litgit.corpus.source_formats import KEEP_THEIR_LINES
from litgit.errors import LitgitError, describe_os_error
from litgit.skill.book import BookFailure
from litgit.skill.inputs.work_folder import is_work_folder

Kind = Literal["file", "folder", "git", "urls", "source", "extract"]

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_SAVED_PAGE_FOLDER = re.compile(r"(?:_files|-Dateien|_fichiers|_archivos)$")


@dataclass(frozen=True)
class Place:
    kind: Kind
    given: str
    path: str  # absolute; or an address, or a source's id


@dataclass(frozen=True)
class Skipped:
    """Met in a folder or matched by a glob, and no book."""

    given: str
    reason: str


Found = Place | BookFailure | Skipped


def find_places(
    inputs: Sequence[str], corpus: Corpus | None, *, urls_from: Sequence[str] = (), as_book: bool = False
) -> list[Found]:
    """In the order given, and by name within a folder. A file wins over a source of the same name."""
    finder = _Finder(corpus, as_book)
    found = [one for given in inputs for one in finder.named(os.fspath(given))]
    found += [Place("urls", given, os.path.abspath(os.path.expanduser(given))) for given in urls_from]
    once: dict[object, Found] = {}
    for one in found:
        once.setdefault((one.kind, one.path) if isinstance(one, Place) else one, one)
    return list(once.values())


class _Finder:
    def __init__(self, corpus: Corpus | None, as_book: bool) -> None:
        self._corpus, self._as_book = corpus, as_book

    def named(self, given: str) -> list[Found]:
        # `book [2].pdf` is a name before it is a pattern.
        path = given if os.path.lexists(given) else os.path.expanduser(given)
        is_named = os.path.lexists(path)
        matches = [path] if is_named else sorted(glob.glob(path, recursive=True), key=_naturally)
        if not matches:
            return [self._elsewhere(given)]
        seen: set[str] = set()
        found = [one for match in matches for one in self._at(match, seen, is_named=is_named)]
        if all(isinstance(one, Skipped) for one in found):
            match found:
                case [Skipped() as only] if only.given == path:
                    reason = only.reason
                case _:
                    reason = f"{'holds' if is_named else 'matches'} no document that litgit reads"
            return [BookFailure(given, None, reason, os.path.abspath(path))]
        return found

    def _elsewhere(self, given: str) -> Found:
        from litgit.books.assembling import is_git_url, without_credentials

        if is_git_url(given):
            return Place("git", without_credentials(given), given)
        reason = "matches no file" if glob.has_magic(given) else "does not exist"
        if self._corpus and given.strip():
            from litgit.corpus.sources import show_source

            try:
                return Place("source", given, show_source(self._corpus, given).source.id)
            except LitgitError as error:
                reason = reason if glob.has_magic(given) else f"is no file, and {error}"
        if _ADDRESS.match(given):
            given = without_credentials(given)
            reason = "is an address, but of no git repository; list a site's pages in a file, and pass --urls-from FILE"
        return BookFailure(given, None, reason, given)

    def _at(self, path: str, seen: set[str], *, is_named: bool = False) -> Iterator[Found]:
        absolute = os.path.abspath(path)
        if self._corpus and committed_links(self._corpus).way_out(path):
            yield Skipped(path, "is, or lies beyond, a committed link that leads out of the repository")
        elif source := self._source_at(path):
            yield Place("source", path, source)
        elif os.path.isdir(path):
            yield from self._folder(path, seen, is_named=is_named)
        elif is_named or is_named_as_a_document(path):
            yield Place("file", path, absolute)
        else:
            yield Skipped(path, "is not named as a document")

    def _folder(self, folder: str, seen: set[str], *, is_named: bool) -> Iterator[Found]:
        from litgit.books.assembling import is_declared_book

        absolute, real = os.path.abspath(folder), os.path.realpath(folder)
        if real in seen:  # a link leads back to it
            return
        seen.add(real)
        if is_work_folder(Path(folder)):
            yield Place("extract", folder, absolute) if is_named else Skipped(folder, "is an earlier extract")
        elif is_corpus(Path(folder)):
            yield Skipped(folder, "is a corpus; name the sources in it that you mean, with --corpus if need be")
        elif self._as_book or is_declared_book(Path(folder)):
            yield Place("folder", folder, absolute)
            if not self._as_book:
                yield from _books_beside(folder)
        else:
            yield from self._inside(folder, seen)

    def _inside(self, folder: str, seen: set[str]) -> Iterator[Found]:
        try:
            names = sorted(os.listdir(folder), key=_naturally)
        except OSError as error:
            yield BookFailure(folder, None, f"cannot be read: {describe_os_error(error)}", os.path.abspath(folder))
            return
        for name in names:
            page = _SAVED_PAGE_FOLDER.sub("", name)
            if page != name and {f"{page}.html", f"{page}.htm"} & set(names):
                yield Skipped(os.path.join(folder, name), "holds the pictures and frames of a saved web page")
            elif not name.startswith("."):
                yield from self._at(os.path.join(folder, name), seen)

    def _source_at(self, path: str) -> str | None:
        """A source's folder, or its text, stands for the source."""
        real = Path(os.path.realpath(path))
        folder = real.parent if real.name == "text.md" else real
        is_source = self._corpus and folder.parent == self._corpus.root / SOURCES and folder.is_dir()
        return folder.name if is_source else None


def _books_beside(folder: str) -> Iterator[Skipped]:
    """A shelf that has a site under `docs/` passes for that site."""
    for file in sorted(Path(folder).glob("*")):
        if named_format(file.name) not in (None, "html", *KEEP_THEIR_LINES):
            yield Skipped(str(file), "is in a folder that was taken as one book; name it to have it read")


def _naturally(name: str) -> tuple[list[str], str]:
    """`2` before `10`."""
    return [part.zfill(12) if part.isdecimal() else part.casefold() for part in re.split(r"(\d+)", name)], name
