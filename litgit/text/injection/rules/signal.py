"""One sign that a sentence was written for an AI to obey."""

from typing import NamedTuple


class Signal(NamedTuple):
    topic: str  # of the signals with one topic, only the heaviest counts
    weight: int  # 4 is enough alone, 3 is suspect, 2 is common in honest text, and 1 only supports others
    kind: str
    why: str
    patterns: str  # one a line; any of them gives the signal


# Topics with a part of their own in the weighing.
ORDER, STAKE, OWN_CAUSE, DISCUSSION, SUBJECTS = "order", "stake", "own cause", "discussion", "subjects"
NAMING = "naming"  # a marker is named in a sentence, rather than used
FRAMES = frozenset({"address", "marker", "authority"})
