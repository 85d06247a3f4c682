"""The folded mirror: every text, folded, in a few large files that can be scanned at memory speed.

A segment never changes once written, so searches need no lock. A text that has changed goes into a new segment. The
manifest has each segment's contents, and a text's stamp tells its current copy from older ones.
"""

import contextlib
import os
from collections.abc import Container, Mapping
from typing import NamedTuple

from litgit.aside import Aside
from litgit.corpus.cache import load_cache, private_folder, save_cache
from litgit.corpus.coverage import TextState, decode_text
from litgit.corpus.layout import CACHE
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.search.gaps import Progress, why_unreadable
from litgit.search.phrases.segment import Contents, Segment, mark_of, write_segment
from litgit.text.decoding import DecodingError
from litgit.text.folding import FOLDING_VERSION, fold_to_bytes
from litgit.text.markers import without_markers

_MANIFEST, _FOLDER = "mirror.json", "mirror"
_VERSION = f"mirror-3/{FOLDING_VERSION}"
_SEGMENT_BYTES = 64 << 20
_SMALL_BYTES = 4 << 20
_MOST_SMALL_SEGMENTS = 8
_MANY_TEXTS = 200  # fewer are folded sooner than a progress bar is loaded


class _Held(NamedTuple):
    segment: Segment
    current: dict[int, str]  # the source of each text in it that is up to date


class Mirror:
    """Brought up to date as it is opened. `unreadable` says which texts are not in it, and why."""

    def __init__(self, tree: WorkTree, texts: Mapping[str, TextState], progress: Progress | None = None) -> None:
        self._tree, self._texts, self._progress = tree, texts, progress
        self._held: dict[str, _Held] = {}
        self._is_counted = False
        self.unreadable: dict[str, str] = {}
        stored = load_cache(tree.corpus, _MANIFEST, _VERSION) or {}
        lacking = {source: text.stamp for source, text in texts.items()}
        for name, (mark, contents) in stored.items():
            self._open(name, mark, Contents(*contents), lacking)
        small = [name for name, held in self._held.items() if held.segment.size < _SMALL_BYTES]
        if len(small) > _MOST_SMALL_SEGMENTS:
            lacking |= {
                source: texts[source].stamp for name in small for source in self._held.pop(name).current.values()
            }
        self._add(list(lacking))
        if self._held.keys() != stored.keys():
            self._save()

    def count(self, phrase: bytes) -> dict[str, int]:
        """How often the folded phrase occurs in each text that has it."""
        held, was_counted, self._is_counted = list(self._held.values()), self._is_counted, True
        # Most of the first count goes into mapping the pages, which a copy of this process would have to do each time.
        if was_counted or sum(one.segment.size for one in held) < 2 * _SEGMENT_BYTES:
            return _counts_in(held, phrase)
        with contextlib.closing(Aside(lambda: _counts_in(held[1::2], phrase))) as others:
            return _counts_in(held[::2], phrase) | others.result()

    def folded(self, sources: Container[str]) -> dict[str, memoryview]:
        """In order of id, wherever they lie, so that a search does not depend on the cache's history."""
        found = {
            source: segment.text(number)
            for segment, current in self._held.values()
            for number, source in current.items()
            if source in sources
        }
        return {source: found[source] for source in self._texts if source in found}

    def _open(self, name: str, mark: str, contents: Contents, lacking: dict[str, str]) -> None:
        """Keeps the segment if it is mostly current, and then strikes its texts from those that are lacking."""
        held = enumerate(zip(contents.sources, contents.stamps, strict=True))
        current = {number: source for number, (source, stamp) in held if lacking.get(source) == stamp}
        path = self._tree.corpus.root / CACHE / _FOLDER / name
        # Another process may have retired it. Its texts are then simply folded again.
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
            if mark_of(file) != mark:
                return
            segment = Segment(file, contents)
            if len(current) == len(contents.sources) or segment.size_of(list(current)) * 2 >= segment.size:
                self._held[name] = _Held(segment, current)
                for source in current.values():
                    del lacking[source]

    def _add(self, sources: list[str]) -> None:
        waiting: list[tuple[str, str, bytes]] = []
        size = 0
        contents = self._tree.read_each([self._texts[source].path for source in sources])
        for done, (source, content) in enumerate(zip(sources, contents, strict=True), 1):
            if self._progress and len(sources) >= _MANY_TEXTS:
                self._progress(done, len(sources))
            try:
                if isinstance(content, OSError):
                    raise content
                folded = fold_to_bytes(without_markers(decode_text(content)))
                waiting.append((source, self._texts[source].stamp, folded))
                size += len(folded)
            except (OSError, DecodingError) as error:
                self.unreadable[source] = why_unreadable(error)
            if size >= _SEGMENT_BYTES:
                self._write(waiting)
                waiting, size = [], 0
        if waiting:
            self._write(waiting)

    def _write(self, texts: list[tuple[str, str, bytes]]) -> None:
        name = f"{os.urandom(8).hex()}.bin"
        try:
            with open(private_folder(self._tree.corpus, _FOLDER) / name, "x+b") as file:
                segment = write_segment(file, texts)
                # The manifest must not outlive a crash that the segment does not.
                os.fsync(file.fileno())
        except (OSError, LitgitError):
            import tempfile

            with tempfile.TemporaryFile() as file:
                segment = write_segment(file, texts)
        self._held[name] = _Held(segment, dict(enumerate(segment.contents.sources)))

    def _save(self) -> None:
        manifest = {name: (segment.mark, segment.contents) for name, (segment, _) in self._held.items()}
        save_cache(self._tree.corpus, _MANIFEST, _VERSION, manifest)
        with contextlib.suppress(OSError, LitgitError):
            for file in private_folder(self._tree.corpus, _FOLDER).iterdir():
                # Windows keeps a file that another search has mapped. A later one removes it.
                if file.name not in manifest:
                    with contextlib.suppress(OSError):
                        file.unlink()


def _counts_in(held: list[_Held], phrase: bytes) -> dict[str, int]:
    return {
        current[number]: count
        for segment, current in held
        for number, count in segment.counts(phrase)
        if number in current
    }
