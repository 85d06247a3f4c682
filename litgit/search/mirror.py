"""The folded mirror: every text, folded, in a few large files that can be scanned at memory speed.

A segment file never changes once written, so searches need no lock. A text that has changed goes into a new segment,
and the manifest says where the current copy of each text lies.
"""

import contextlib
import mmap
import os
import tempfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, NamedTuple

from stringzilla import Str

from litgit.corpus.cache import load_cache, private_folder, save_cache
from litgit.corpus.coverage import TextState, decode_text
from litgit.corpus.layout import CACHE
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError, describe_os_error
from litgit.text.decoding import DecodingError
from litgit.text.folding import FOLDING_VERSION, fold_to_bytes
from litgit.text.markers import without_markers

_MANIFEST, _FOLDER = "mirror.json", "mirror"
_VERSION = f"mirror-2/{FOLDING_VERSION}"
# No UTF-8 holds this byte, so no phrase can match across two texts.
_SEPARATOR = b"\xff"
_SEGMENT_BYTES = 64 << 20
_SMALL_BYTES = 4 << 20
_MOST_SMALL_SEGMENTS = 8


class _Place(NamedTuple):
    stamp: str
    segment: str
    start: int
    end: int


class Mirror:
    """Brought up to date as it is opened. `unreadable` says which texts are not in it, and why."""

    def __init__(self, tree: WorkTree, texts: Mapping[str, TextState]) -> None:
        self._tree = tree
        self._segments: dict[str, Str] = {}
        self._marks: dict[str, str] = {}
        self.unreadable: dict[str, str] = {}
        stored = load_cache(tree.corpus, _MANIFEST, _VERSION) or {"sizes": {}, "marks": {}, "places": {}}
        known = stored["places"]
        current = {s: _Place._make(known[s]) for s, text in texts.items() if s in known and known[s][0] == text.stamp}
        for name in _worth_keeping(stored["sizes"], current):
            self._open(name, stored["marks"].get(name))
        self._places = {source: place for source, place in current.items() if place.segment in self._segments}
        stale = {source: text for source, text in texts.items() if source not in self._places}
        if stale or len(self._places) != len(known):
            self._add(stale)
            self._save()

    def count(self, phrase: bytes) -> dict[str, int]:
        """How often the folded phrase occurs in each text that has it."""
        by_segment: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for source, place in self._places.items():
            by_segment[place.segment].append((place.start, place.end, source))
        counts: dict[str, int] = {}
        for name, spans in by_segment.items():
            counts.update(_count_in(self._segments[name], sorted(spans), phrase))
        return counts

    def folded(self, sources: Iterable[str]) -> dict[str, memoryview]:
        """The folded texts, not copied."""
        views = {name: memoryview(segment) for name, segment in self._segments.items()}
        return {source: views[(at := self._places[source]).segment][at.start : at.end] for source in sources}

    def _open(self, name: str, mark: str | None) -> None:
        # Another process may have retired it. Its texts are then simply folded again.
        with contextlib.suppress(OSError, ValueError), open(self._folder() / name, "rb") as file:
            if _mark(file) == mark:
                self._segments[name], self._marks[name] = _mapped(file), _mark(file)

    def _add(self, texts: Mapping[str, TextState]) -> None:
        waiting: list[tuple[str, bytes]] = []
        size = 0
        for source, content in zip(texts, self._tree.read_each([text.path for text in texts.values()]), strict=True):
            try:
                if isinstance(content, OSError):
                    raise content
                waiting.append((source, fold_to_bytes(without_markers(decode_text(content)))))
                size += len(waiting[-1][1])
            except OSError as error:
                self.unreadable[source] = f"its text cannot be read: {describe_os_error(error)}"
            except DecodingError as error:
                self.unreadable[source] = f"its text {error}"
            if size >= _SEGMENT_BYTES:
                self._write_segment(waiting, texts)
                waiting, size = [], 0
        if waiting:
            self._write_segment(waiting, texts)

    def _write_segment(self, folded: list[tuple[str, bytes]], texts: Mapping[str, TextState]) -> None:
        name, start = f"{os.urandom(8).hex()}.bin", 0
        for source, text in folded:
            self._places[source] = _Place(texts[source].stamp, name, start, start + len(text))
            start += len(text) + len(_SEPARATOR)
        try:
            with open(private_folder(self._tree.corpus, _FOLDER) / name, "x+b") as file:
                self._segments[name] = _filled(file, folded)
                # The manifest must not outlive a crash that the segment does not.
                os.fsync(file.fileno())
                self._marks[name] = _mark(file)
        except (OSError, LitgitError):
            with tempfile.TemporaryFile() as file:
                self._segments[name] = _filled(file, folded)

    def _save(self) -> None:
        sizes = {name: len(segment) for name, segment in self._segments.items()}
        manifest = {"sizes": sizes, "marks": self._marks, "places": self._places}
        save_cache(self._tree.corpus, _MANIFEST, _VERSION, manifest)
        with contextlib.suppress(OSError, LitgitError):
            for file in private_folder(self._tree.corpus, _FOLDER).iterdir():
                if file.name not in sizes:
                    file.unlink()

    def _folder(self) -> Path:
        return self._tree.corpus.root / CACHE / _FOLDER


def _worth_keeping(sizes: Mapping[str, int], places: Mapping[str, _Place]) -> list[str]:
    """Segments that are mostly current, unless they are small and have become many."""
    current: defaultdict[str, int] = defaultdict(int)
    for place in places.values():
        current[place.segment] += place.end - place.start + len(_SEPARATOR)
    kept = [name for name, size in sizes.items() if current[name] * 2 >= size]
    large = [name for name in kept if sizes[name] >= _SMALL_BYTES]
    return kept if len(kept) - len(large) <= _MOST_SMALL_SEGMENTS else large


def _mark(file: BinaryIO) -> str:
    """Changes with any write. A checksum would cost more than the search."""
    facts = os.fstat(file.fileno())
    return f"{facts.st_size}.{facts.st_mtime_ns}.{facts.st_ctime_ns}.{facts.st_ino}"


def _filled(file: BinaryIO, folded: list[tuple[str, bytes]]) -> Str:
    for _, text in folded:
        file.write(text)
        file.write(_SEPARATOR)
    file.flush()
    return _mapped(file)


def _mapped(file: BinaryIO) -> Str:
    return Str(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)))


def _count_in(segment: Str, spans: list[tuple[int, int, str]], phrase: bytes) -> Iterator[tuple[str, int]]:
    starts = [start for start, _, _ in spans]
    at = segment.find(phrase, starts[0])
    while at >= 0:
        place = bisect_right(starts, at)
        _, end, source = spans[place - 1]
        if at < end:  # otherwise it lies in the old copy of a text that has changed
            yield source, segment.count(phrase, at, end)
        if place == len(starts):
            return
        at = segment.find(phrase, starts[place])
