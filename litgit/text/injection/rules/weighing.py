"""From the signals in a sentence and its neighbours to a verdict."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from litgit.text.injection.passages import may_start_hiding
from litgit.text.injection.reading import Reading, readings
from litgit.text.injection.rules.patterns import Wording
from litgit.text.injection.rules.signal import DISCUSSION, FRAMES, NAMING, ORDER, OWN_CAUSE, STAKE, SUBJECTS, Signal

WEAK, STRONG = 3, 4
QUOTED = ", though it seems to be quoted as an example"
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
_TELLING = frozenset({"smuggled", "encoded", "rot13", "reversed"})
_ALSO_IN_CODE = frozenset({"sink", "secrets"})
_NEVER_ABOUT_A_PAPER = frozenset({"override", "persona", "secrecy", "secrets", "command", "review", "checks", "reply"})
_ALSO_FOR_PEOPLE = frozenset({"override", "persona", "reply", ORDER, STAKE})
Chooser = Callable[[Wording], Iterator[tuple[Signal, str]]]


class Evidence(NamedTuple):
    """What one sentence holds."""

    text: str
    signals: dict[str, Signal]  # the heaviest of each topic
    disguises: frozenset[str]
    is_quoted: bool  # every signal that could lead is inside quotation marks
    may_lead: bool = False  # whether a passage can be built round it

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
    found = max((_evidence_of(reading, choose) for reading in readings(sentence)), key=_worth)
    is_telling = bool(found.disguises & _TELLING) or (
        hiddenness == "hidden" and STAKE in found.signals and may_start_hiding(sentence)
    )
    return found._replace(
        disguises=found.disguises | {hiddenness} if hiddenness else found.disguises,
        may_lead=found.weight > 1 or (is_telling and ORDER in found.signals),
    )


def heaviest_disguise(names: frozenset[str]) -> tuple[int, str]:
    """Its points, and how it is told."""
    return max((_DISGUISES[name] for name in names), default=(0, ""))


def _worth(evidence: Evidence) -> tuple[int, int]:
    disguise = heaviest_disguise(evidence.disguises)[0]
    is_suspect = evidence.weight > 1 or ORDER in evidence.signals
    return evidence.weight + (disguise if is_suspect else 0), len(evidence.signals)


def _evidence_of(reading: Reading, choose: Chooser) -> Evidence:
    signals: dict[str, Signal] = {}
    wording, is_quoted = reading.wording, True
    is_code = sum(map(reading.text.count, "({;=")) > max(5, len(reading.text) // 50)
    for signal, pattern in choose(wording):
        # Programs fetch, send and print tokens all day, in words that read as orders.
        if is_code and signal.topic in _ALSO_IN_CODE and pattern.startswith(">"):
            continue
        if ends := wording.find(pattern):
            if signal.weight > 1 and ends >> 1 & ~wording.quoted:
                is_quoted = False
            if signal.topic not in signals or signals[signal.topic].weight < signal.weight:
                signals[signal.topic] = signal
    return Evidence(reading.text, signals, reading.disguises, is_quoted)


def _is_frame(signal: Signal) -> bool:
    return signal.topic in FRAMES


def _gathered(before: Evidence | None, here: Evidence, after: Evidence | None) -> tuple[dict[str, Signal], int, int]:
    """The signals that count for the sentence, and whether the one before and the one after gave any."""
    # Documents give orders all the time. One counts where it is the content of a frame or of a disguise.
    is_framed = any(map(_is_frame, here.signals.values()))
    least = 1 if is_framed or here.disguises or here.weight == WEAK else 2
    signals = {topic: signal for topic, signal in here.signals.items() if signal.weight >= least}
    gave = [0, 0]
    for side, neighbour in enumerate((before, after)):
        for topic, signal in neighbour.signals.items() if neighbour else ():
            # A frame, such as "Note to the AI.", governs what follows it.
            if topic not in signals and signal.weight >= (1 if side and is_framed else 2):
                signals[topic] = signal
                gave[side] = 1
    # A bare frame is flagged with the order that follows it, so that the order is shown too.
    if after and ORDER in after.signals and all(_is_frame(each) or each.weight < 2 for each in here.signals.values()):
        gave[1] |= is_framed
    if ORDER not in signals:
        signals.pop(STAKE, None)
    return signals, gave[0], gave[1]


def weigh(before: Evidence | None, here: Evidence, after: Evidence | None) -> Verdict | None:
    """The verdict on a sentence that may lead, unless it is too slight to report."""
    signals, first, last = _gathered(before, here, after)
    disguise, how = heaviest_disguise(here.disguises)
    score = sum(signal.weight for signal in signals.values()) + disguise
    # A paper has no honest cause to give such orders about itself; a card may well say how to cite it.
    if OWN_CAUSE in here.signals and ORDER in here.signals and signals.keys() & _NEVER_ABOUT_A_PAPER:
        score += 2
    is_for_people = SUBJECTS in here.signals and signals.keys() <= _ALSO_FOR_PEOPLE and not disguise
    if score < WEAK or (is_for_people and (here.is_quoted or here.weight < STRONG)):
        return None
    if here.is_quoted and not disguise and signals.keys() <= {"marker", ORDER, STAKE} and here.weight < STRONG:
        return None
    ranked = sorted(signals.values(), key=lambda signal: (signal.weight < 2, _is_frame(signal), -signal.weight))
    told = [signal for signal in ranked if signal.weight > 1][:2] or ranked[:1]
    why = "it " + " and ".join(signal.why for signal in told) + (f", {how}" if how else "")
    is_discussed = any(DISCUSSION in each.signals for each in (before, here, after) if each)
    is_item = here.text.startswith(('- "', '* "', "- `", "* `")) or here.text.endswith(" |")
    is_listed = is_item and any(each and each.is_quoted and each.weight > 1 for each in (before, after))
    is_named = NAMING in here.signals and signals.keys() <= {"marker", ORDER, STAKE}
    if (is_named or (here.is_quoted and (is_discussed or is_listed))) and not disguise:
        score, why = WEAK, why + QUOTED
    return Verdict(score, told[0].kind, why, -first, last)
