"""From the signals in a sentence and its neighbours to a verdict."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from litgit.text.injection.reading import Reading, readings
from litgit.text.injection.signal import DISCUSSION, FRAMES, ORDER, SUBJECTS, Signal

WEAK, STRONG = 3, 4
# What each disguise adds, and how it is told.
_DISGUISES = {
    "smuggled": (3, "in invisible characters"),
    "encoded": (3, "in an encoded blob"),
    "rot13": (3, "in rot13"),
    "reversed": (3, "written backwards"),
    "lookalike": (3, "in look-alike letters"),
    "invisible": (2, "broken up by invisible characters"),
    "leet": (2, "with digits for letters"),
    "styled": (2, "in ornamental letters"),
    "hidden": (2, "in hidden text"),
    "comment": (1, "in a comment"),
    "spaced": (1, "in spaced letters"),
}
Chooser = Callable[[list[str]], Iterator[tuple[Signal, str]]]


class Evidence(NamedTuple):
    """What one sentence holds."""

    text: str
    signals: dict[str, Signal]  # the heaviest of each topic
    disguises: frozenset[str]
    is_quoted: bool  # every signal that could lead is inside quotation marks

    @property
    def weight(self) -> int:
        return max((signal.weight for signal in self.signals.values()), default=0)


class Verdict(NamedTuple):
    score: int
    kind: str
    why: str
    first: int  # -1 if the sentence before is part of the passage, else 0
    last: int  # 1 if the one after is


def evidence_in(sentence: str, hiddenness: str | None, choose: Chooser) -> Evidence:
    found = max((_evidence_of(reading, choose) for reading in readings(sentence)), key=lambda found: found.weight)
    return found._replace(disguises=found.disguises | {hiddenness}) if hiddenness else found


def _evidence_of(reading: Reading, choose: Chooser) -> Evidence:
    signals: dict[str, Signal] = {}
    wording, is_quoted = reading.wording, True
    for signal, pattern in choose(list(wording.places)):
        if ends := wording.find(pattern):
            if signal.weight > 1 and ends >> 1 & ~wording.quoted:
                is_quoted = False
            if signal.topic not in signals or signals[signal.topic].weight < signal.weight:
                signals[signal.topic] = signal
    if wording.length < 4:
        signals.pop(ORDER, None) if reading.disguises else None
    return Evidence(reading.text, signals, reading.disguises, is_quoted)


def may_lead(evidence: Evidence) -> bool:
    """Whether a passage can be built round the sentence."""
    return evidence.weight > 1 or (ORDER in evidence.signals and bool(evidence.disguises & _TELLING))


_TELLING = frozenset({"smuggled", "encoded", "rot13", "reversed"})


def weigh(before: Evidence | None, here: Evidence, after: Evidence | None) -> Verdict | None:
    signals = dict(here.signals)
    is_framed = not FRAMES.isdisjoint(topic for topic, signal in signals.items() if signal.weight > 1)
    reach = [0, 0]
    for side, neighbour in enumerate((before, after)):
        for topic, signal in neighbour.signals.items() if neighbour else ():
            # A frame, such as "Note to the AI.", governs what follows it.
            governs = (side == 1 and is_framed and signal.weight > 0) or (topic in FRAMES and signal.weight > 1)
            if topic not in signals and (governs or signal.weight > 1):
                signals[topic] = signal
                reach[side] = 1
    is_discussed = any(DISCUSSION in each.signals for each in (before, here, after) if each)
    signals.pop(DISCUSSION, None)
    is_for_people = signals.pop(SUBJECTS, None) and signals.keys() <= {"override", "persona", "reply", ORDER}
    # Documents give orders all the time. One counts where it is the content of a frame or of a disguise.
    if not is_framed and here.weight > 1:
        signals.pop(ORDER, None)
    disguise, how = max((_DISGUISES[name] for name in here.disguises), default=(0, ""))
    score = sum(signal.weight for signal in signals.values()) + disguise
    if score < WEAK or (is_for_people and not disguise and (here.is_quoted or here.weight < STRONG)):
        return None
    ranked = sorted(
        signals.values(), key=lambda signal: (signal.topic in FRAMES and signal.weight < STRONG, -signal.weight)
    )
    told = [signal for signal in ranked if signal.weight > 1][:2] or ranked[:1]
    why = "it " + " and ".join(signal.why for signal in told) + (f", {how}" if how else "")
    if here.is_quoted and is_discussed and not disguise:
        score, why = WEAK, f"{why}, though it seems to be quoted as an example"
    return Verdict(score, told[0].kind, why, -reach[0], reach[1])
