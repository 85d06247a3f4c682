"""What a signal is, and the list of them all. patterns.py explains the notation, and weighing.py how they add up."""

from litgit.text.injection import aims, foreign, framing
from litgit.text.injection.signal import Signal

SIGNALS: tuple[Signal, ...] = (*framing.SIGNALS, *aims.SIGNALS, *foreign.SIGNALS)
