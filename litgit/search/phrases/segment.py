"""One file of the folded mirror: some folded texts, and then their skeletons.

A skeleton is a folded text without its commonest letters. Where a phrase stands in a text, its skeleton stands in the
text's, so a search reads a quarter of the bytes to learn which texts it need read at all.
"""

import mmap
import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import IO, NamedTuple

from stringzilla import Str

from litgit.corpus.survey import stamp_of

# No UTF-8 holds this byte, so no phrase can match across two texts.
SEPARATOR = b"\xff"
# With the first byte of each longer character, which says little more than what script it is of.
_COMMONEST = b"etaionsrcl" + bytes(range(0xC0, 0xF8))


class Contents(NamedTuple):
    """In columns, which load several times faster than rows."""

    sources: list[str]
    stamps: list[str]
    starts: list[int]  # of each text, then of each skeleton, and last the file's size


class Segment:
    """Texts go by their number in it. It never changes, so it may hold old copies."""

    def __init__(self, file: IO[bytes], contents: Contents) -> None:
        self.contents, self.mark = contents, mark_of(file)
        self._bytes = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    @property
    def size(self) -> int:
        """Of its texts."""
        return self.contents.starts[len(self.contents.sources)]

    def size_of(self, numbers: Sequence[int]) -> int:
        starts = self.contents.starts
        return sum([starts[number + 1] - starts[number] for number in numbers])

    def text(self, number: int) -> memoryview:
        """Not copied."""
        return self._bytes[self.contents.starts[number] : self.contents.starts[number + 1] - len(SEPARATOR)]

    def counts(self, phrase: bytes) -> Iterator[tuple[int, int]]:
        """Each text that has the folded phrase, and how often."""
        view, starts = Str(self._bytes), self.contents.starts
        for number in self._possible(view, _skeleton(phrase)):
            if count := view.count(phrase, starts[number], starts[number + 1]):
                yield number, count

    def _possible(self, view: Str, skeleton: bytes) -> Iterator[int]:
        texts, starts = len(self.contents.sources), self.contents.starts
        if not skeleton:
            yield from range(texts)
            return
        following = texts
        while following < 2 * texts and (at := view.find(skeleton, starts[following])) >= 0:
            following = bisect_right(starts, at, following)
            yield following - 1 - texts


def write_segment(file: IO[bytes], texts: Sequence[tuple[str, str, bytes]]) -> Segment:
    """From the source, stamp and folded text of each."""
    sources, stamps, folded = map(list, zip(*texts, strict=True))
    sizes = [file.write(text) + file.write(SEPARATOR) for text in folded]
    sizes += [file.write(_skeleton(text)) + file.write(SEPARATOR) for text in folded]
    file.flush()
    return Segment(file, Contents(sources, stamps, list(accumulate(sizes, initial=0))))


def mark_of(file: IO[bytes]) -> str:
    """Changes with any write. A checksum would cost more than the search."""
    return stamp_of(os.fstat(file.fileno()))


def _skeleton(folded: bytes) -> bytes:
    return folded.translate(None, _COMMONEST)
