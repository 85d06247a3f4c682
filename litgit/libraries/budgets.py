"""How many tokens a library's files should have, and may have. Planning, drafting and checking share these."""

import math
from typing import Literal

Depth = Literal["study", "reference"]
Mode = Literal["text", "technical"]

MASTER_CAP = 4500
TOLERANCE = 1.10  # a file is over its budget only past this
MOST_INLINE_TOPICS, MOST_INLINE_TOPIC_TOKENS = 40, 600
# One fenced block, or this many table rows, make a reference technical.
TECHNICAL_TABLE_ROWS = 12

_SCAFFOLDS: dict[Depth, int] = {"study": 2250, "reference": 1700}
_DEPTH_FACTORS: dict[Depth, float] = {"study": 1, "reference": 0.55}
_MODE_FACTORS: dict[Mode, float] = {"text": 1, "technical": 1.45}
_CAPS: dict[Depth, dict[Mode, int]] = {
    "study": {"text": 14_000, "technical": 19_500},
    "reference": {"text": 8_500, "technical": 11_000},
}


def reference_cap(depth: Depth, mode: Mode) -> int:
    return _CAPS[depth][mode]


def uncapped_budget(sections: int, depth: Depth, mode: Mode) -> int:
    """As `facts` reports it. For a book of many sections this passes the cap, and is then nothing to aim at."""
    return round(_SCAFFOLDS[depth] + (1050 + 1500 * math.sqrt(sections)) * _DEPTH_FACTORS[depth] * _MODE_FACTORS[mode])


def reference_budget(sections: int, depth: Depth, mode: Mode) -> int:
    return min(uncapped_budget(sections, depth, mode), reference_cap(depth, mode))


def master_budget(books: int, capabilities: int, topics: int = 0) -> int:
    return 1200 + 75 * books + 350 * capabilities + min(MOST_INLINE_TOPIC_TOKENS, 25 * topics)
