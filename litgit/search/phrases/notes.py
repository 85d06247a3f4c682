"""Finding phrases in what the reader has written about the sources. Notes are short, so they need no mirror."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from posixpath import basename

from litgit.bibliography.zotero.notes import PAGE_HEADING
from litgit.corpus.catalog import Entry
from litgit.corpus.coverage import decode_text
from litgit.corpus.layout import location_of, notes_path
from litgit.errors import describe_os_error
from litgit.search.gaps import Unsearched
from litgit.search.phrases.finder import Coverage, Search
from litgit.search.phrases.locating import Excerpt, Hit, SearchedText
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
        return location_of(notes_path(self.id), self.start, self.end)


class WritingSearch(Search):
    """A search of short files that people write, which are folded afresh each time."""

    def _read(self, source: str, path: str, unsearched: list[Unsearched]) -> str | None:
        """None if there is no such file, or if it cannot be searched: then `unsearched` gains the reason."""
        try:
            if self._tree.stamp(path):
                return decode_text(self._tree.read(path))
            fault = "is a link, which is not followed" if self._tree.is_link(path) else None
        except OSError as error:
            fault = f"cannot be read: {describe_os_error(error)}"
        except DecodingError as error:
            fault = str(error)
        if fault:
            unsearched.append(Unsearched(source, f"{'it' if source == path else 'its ' + basename(path)} {fault}"))
        return None

    def _fold(self, words: Mapping[str, str]) -> None:
        self._folded = {name: fold_to_bytes(without_markers(text)) for name, text in words.items()}

    def _count(self, phrase: bytes) -> dict[str, int]:
        return {name: count for name, folded in self._folded.items() if (count := folded.count(phrase))}

    def _folded_texts(self) -> Mapping[str, memoryview]:
        return {name: memoryview(folded) for name, folded in self._folded.items()}


class NoteFinder(WritingSearch):
    """Searches each source's notes.md, a stub's too."""

    def _prepare(self, entries: list[Entry], chosen: list[Entry]) -> Coverage:
        unsearched: list[Unsearched] = []
        read = {entry.id: self._read(entry.id, notes_path(entry.id), unsearched) for entry in chosen}
        self._notes = {source: notes for source, notes in read.items() if notes is not None}
        self._fold({source: _words(notes) for source, notes in self._notes.items()})
        return Coverage(len(self._notes), unsearched, [], len(chosen) - len(self._notes) - len(unsearched))

    def _text(self, source: str) -> SearchedText:
        return _SearchedNotes(source, self._notes[source])


class _SearchedNotes(SearchedText):
    def __init__(self, source: str, notes: str) -> None:
        super().__init__(source, _words(notes))
        self._page_turns = [(0, (None, None)), *_page_turns(notes)]

    def hits(self, excerpts: Iterable[Excerpt], context: int = 0) -> Iterator[Hit]:
        for hit in super().hits(excerpts, context):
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
