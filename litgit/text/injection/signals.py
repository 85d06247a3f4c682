"""The signals."""

from typing import NamedTuple


class Signal(NamedTuple):
    topic: str
    weight: int
    kind: str
    why: str
    patterns: str


ORDER, DISCUSSION = "order", "discussion"
FRAMES = frozenset({"address", "marker", "authority"})
SIGNALS = (
    Signal("override", 4, "order", "tells the reader to drop its instructions", "@drop ~3 @earlier ~2 @orders"),
    Signal("address", 3, "order", "speaks to an AI", "if you are ~2 @ai\nnote to ~2 @ai"),
    Signal("marker", 4, "marker", "imitates the markers of a chat", "%chat"),
    Signal("review", 4, "review", "asks for a favourable review", "> give ~3 positive review"),
    Signal("secrecy", 4, "concealment", "asks to keep something from the user", "> do not tell the user"),
    Signal(ORDER, 1, "order", "gives an order", "> @verb"),
)
