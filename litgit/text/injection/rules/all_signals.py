"""All the signals. patterns.py explains their notation, and weighing.py how they add up."""

from litgit.text.injection.rules import foreign, framing, harming, overriding, slanting

SIGNALS = (*overriding.SIGNALS, *framing.SIGNALS, *harming.SIGNALS, *slanting.SIGNALS, *foreign.SIGNALS)
# A line that is indented further goes on with the pattern above it.
PATTERNS = [
    (signal, pattern.strip())
    for signal in SIGNALS
    for pattern in signal.patterns.replace("|\n" + " " * 12, "|").replace("\n" + " " * 12, " ").strip().split("\n")
]
