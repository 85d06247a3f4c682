"""How common a run of letters is in a corpus, judged from a sample of its folded texts."""

import math
from collections.abc import Iterable, Iterator
from functools import cache

from stringzilla import Str

_SAMPLE_BYTES = 512 << 10
_SCANT_BYTES = 32 << 10
_SLICE_BYTES = 2 << 10
_LETTERS = 30  # of an alphabet of which nothing is known
_CONTEXTS = (0, 2, 4)
_DOUBT = 8  # how often a context must be seen to count as much as the shorter one


class Sample:
    """Evenly spaced slices, or the whole of a small corpus."""

    def __init__(self, texts: Iterable[memoryview]) -> None:
        listed = list(texts)
        total = sum(map(len, listed))
        content = b"\xff".join(listed if total <= _SAMPLE_BYTES else _slices(listed, total))
        self._size, self._characters = max(len(content), 1), len(content.decode(errors="ignore"))
        view = Str(content)
        self._count = cache(lambda letters: int(view.count(letters.encode())))
        self.is_scant = total < _SCANT_BYTES  # too little to say what is usual, or to hold much by chance
        # Twice the text holds twice the chance resemblances.
        self.bits_of_size = math.log2(max(total / _SAMPLE_BYTES, 1))

    def share(self, letters: str) -> float:
        """Occurrences for each byte of text."""
        return float(self._count(letters)) / self._size

    def bits(self, stretch: str) -> float:
        """How surprising a stretch of the corpus is, each letter after those before it. It is no witness for itself."""
        bits = 0.0
        for at in range(len(stretch)):
            chance = 1 / _LETTERS
            for size in (size for size in _CONTEXTS if size <= at):
                context = max(self._count(stretch[at - size : at]) - 1, 0) if size else self._characters
                chance = (max(self._count(stretch[at - size : at + 1]) - 1, 0) + _DOUBT * chance) / (context + _DOUBT)
            bits -= math.log2(chance)
        return bits


def _slices(texts: list[memoryview], total: int) -> Iterator[memoryview]:
    # A slice ends with its text, so short texts need more slices.
    size = max(min(_SLICE_BYTES, total // len(texts) // 4), 64)
    step, at = total * size // _SAMPLE_BYTES, 0
    for text in texts:
        while at < len(text):
            yield text[at : at + size]
            at += step
        at -= len(text)
