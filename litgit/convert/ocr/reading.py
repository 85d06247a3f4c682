"""What OCR made of one page, and whether that is text or noise."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from litgit.convert.layout.quality import FAIR_CONFIDENCE
from litgit.convert.layout.words import Word, Words
from litgit.text.sentences import UNSPACED

_NOISE_CONFIDENCE = 58.0
_SPECK_CONFIDENCE = 50.0
_PROSE_LINE_LETTERS = 25
_PROSE_LETTERS = 100


@dataclass(frozen=True)
class Reading:
    """The page's blocks of lines, after it was turned clockwise by `quarters`. Its size is in points."""

    blocks: tuple[tuple[Words, ...], ...]
    width: float
    height: float
    quarters: int = 0

    @cached_property
    def words(self) -> list[Word]:
        return [word for block in self.blocks for line in block for word in line]

    @cached_property
    def lines(self) -> list[Words]:
        """The lines, without the blocks that tesseract made of specks and of the strokes of drawings."""
        return [line for block in self.blocks if not _is_specks(block) for line in block]

    @cached_property
    def confidence(self) -> float:
        return mean_confidence(self.words)

    @property
    def length(self) -> int:
        return sum(len(word.text) for word in self.words)

    @property
    def is_noise(self) -> bool:
        return self.confidence < _NOISE_CONFIDENCE or not any(letters_in(line) > 2 for line in self.lines)

    @property
    def has_prose(self) -> bool:
        """Whether some lines are long and well read, as the labels of a figure are not."""
        return sum(letters_in(line) for line in self.lines if is_prose(line)) >= _PROSE_LETTERS


def mean_confidence(words: Iterable[Word]) -> float:
    """Tesseract's confidence, out of 100, with each word weighed by its length."""
    weighed = [(word.confidence * len(word.text), len(word.text)) for word in words]
    return sum(total for total, _ in weighed) / sum(length for _, length in weighed) if weighed else 0.0


def letters_in(line: Words) -> int:
    """How many letters the line has. A Chinese character says as much as three."""
    text = "".join(word.text for word in line)
    return sum(map(str.isalpha, text)) + 2 * len(UNSPACED.findall(text))


def is_prose(line: Words) -> bool:
    gaps = sum(b.left - a.right > 3 * (a.bottom - a.top) for a, b in pairwise(line))
    return letters_in(line) >= _PROSE_LINE_LETTERS and gaps < 2 and mean_confidence(line) >= FAIR_CONFIDENCE


def _is_specks(block: tuple[Words, ...]) -> bool:
    words = [word for line in block for word in line]
    if not any(character.isalnum() for word in words for character in word.text):
        return True
    sure = any(word.confidence >= FAIR_CONFIDENCE and len(word.text) > 2 for word in words)
    return not sure and mean_confidence(words) < _SPECK_CONFIDENCE
