"""Which way text runs: a line on its page, and a script along its line."""

import re
from functools import lru_cache

from litgit.convert.layout.model import Row
from litgit.text.rare_characters import rare_characters

# The way a line runs on the unrotated page.
RIGHTWARDS, UPWARDS, LEFTWARDS, DOWNWARDS, SLANTED = range(5)

# Left, top, right and bottom, as seen by someone who has turned the page to read a line.
Box = tuple[float, float, float, float]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def turn_box(box: Box, seen: int, wanted: int) -> Box:
    """A box seen when reading in one direction, as it is seen when reading in another."""
    for _ in range((wanted % 4 - seen % 4) % 4):
        box = -box[3], box[0], -box[1], box[2]
    return box


def main_direction(rows: list[Row], shown: int) -> int:
    """The way that most of the text runs. A stamp up the margin of an almost empty page does not turn the page."""
    lengths = [0] * (SLANTED + 1)
    lengths[shown] = 200
    for row in rows:
        lengths[row.direction] += len(row.text)
    return max(range(SLANTED), key=lengths.__getitem__)


@lru_cache(maxsize=1)  # every line of a page asks about the page
def is_right_to_left(text: str) -> bool:
    """Whether most of the letters are of a script that runs from right to left."""
    letters = RIGHT_TO_LEFT.findall(rare_characters(text))
    return bool(letters) and 2 * len(letters) > sum(map(str.isalpha, text))
