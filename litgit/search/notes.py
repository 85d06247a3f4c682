"""Finding phrases in what the reader has written about the sources. Notes are short, so they need no mirror."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from litgit.bibliography.zotero.notes import PAGE_HEADING
from litgit.corpus.catalog import Entry
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import notes_path
from litgit.errors import describe_os_error
from litgit.search.finding import Scope, Search, Unsearched
from litgit.search.locating import Hit, Passage, SearchedText
from litgit.text.decoding import DecodingError
from litgit.text.folding import fold_to_bytes
from litgit.text.markers import PAGE_MARKER, without_markers

_NOTE_MARKER = re.compile(r"<!-- (/?)imported note\b[^<>\n]*-->\s*")

_Page = tuple[int | None, str | None]


@dataclass(frozen=True)
class NoteHit(Hit):
    """Its lines are those of notes.md, and its page is the one that a highlight or comment was made on."""

    in_notes: bool = True

    @property
    def location(self) -> str:
        """Not `id:L12`, which means a line of the work's text wherever it is pasted."""
        return notes_path(self.id) + super().location.removeprefix(self.id)


class NoteFinder(Search):
    """Searches each source's notes.md, a stub's too."""

    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Scope:
        self._notes: dict[str, str] = {}
        unsearched = []
        for entry in chosen:
            if reason := self._read(entry.id):
                unsearched.append(Unsearched(entry.id, reason))
        self._folded = {source: fold_to_bytes(without_markers(_words(notes))) for source, notes in self._notes.items()}
        return Scope(len(self._notes), unsearched, [], len(chosen) - len(self._notes) - len(unsearched))

    def _read(self, source: str) -> str | None:
        """Why its notes cannot be searched, if it has any."""
        path = notes_path(source)
        try:
            if self._tree.stamp(path):
                self._notes[source] = decode_text(self._tree.read(path))
        except OSError as error:
            return f"its notes.md cannot be read: {describe_os_error(error)}"
        except DecodingError as error:
            return f"its notes.md {error}"
        return "its notes.md is a link, which is not followed" if self._tree.is_link(path) else None

    def _count(self, phrase: bytes) -> dict[str, int]:
        return {source: count for source, folded in self._folded.items() if (count := folded.count(phrase))}

    def _text(self, source: str) -> SearchedText:
        return _SearchedNotes(source, self._notes[source])


class _SearchedNotes(SearchedText):
    def __init__(self, source: str, notes: str) -> None:
        super().__init__(source, _words(notes))
        self._page_turns = [(0, (None, None)), *_page_turns(notes)]

    def hits(self, passages: Iterable[Passage], context: int = 0) -> Iterator[Hit]:
        for hit in super().hits(passages, context):
            _, (page, label) = self._page_turns[bisect_right(self._page_turns, hit.start, key=lambda t: t[0]) - 1]
            yield replace(NoteHit(**vars(hit)), page=page, end_page=page, page_label=label)


def _words(notes: str) -> str:
    """With every line in place. A page marker here was pasted from a text, and says nothing of the lines after it."""
    return PAGE_MARKER.sub("", _NOTE_MARKER.sub(lambda marker: "\n" * marker[0].count("\n"), notes))


def _page_turns(notes: str) -> Iterator[tuple[int, _Page]]:
    """The line of each imported note's start and end, and the page that the lines from there on are about."""
    line, counted_to = 1, 0
    for marker in _NOTE_MARKER.finditer(notes):
        line += notes.count("\n", counted_to, marker.start())
        counted_to = marker.start()
        heading = None if marker[1] else PAGE_HEADING.match(notes, marker.end())
        yield line, (int(heading[1]), heading[2]) if heading else (None, None)
