"""The classifier's reading of a text: which passages resemble planted instructions, whatever their wording."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from litgit.text.injection import passages
from litgit.text.injection.classifier.network import network
from litgit.text.injection.classifier.terms import Reader
from litgit.text.injection.flag import Span
from litgit.text.injection.reading import readings
from litgit.text.injection.rules import prefilter
from litgit.text.injection.rules.signal import DISCUSSION, SUBJECTS
from litgit.text.injection.rules.weighing import QUOTED, STRONG, WEAK, Evidence, Verdict, heaviest_disguise
from litgit.text.injection.unmasking import compiled

# In the classifier's log-odds, where 0 is enough for a strong flag.
_WEAK = -1.0
_INNOCENT = -3.0
_PER_DISGUISE_POINT = 1.5
_FOR_RULES = {2: 0.5, 3: 1.5}  # by the weight of the heaviest signal
_PER_NEIGHBOUR = 1.0  # what each further sentence must add, so that innocent ones stay out of a flag
_WORTH_JOINING = -7.0  # a passage is tried only if one of its sentences scores this
_PER_MISSING_TERM, _ENOUGH_TERMS = 0.4, 14  # a few words resemble too many things
_LONGEST_PASSAGE = 3
_QUOTATION = r"\"[^\"]*(?:\"|$)|“[^”]*(?:”|$)|`[^`]*`|«[^»]*»|(?<!\w)['‘].{9,300}?['’](?!\w)"
_LISTED = r"(?:[-*|]|\d+\.) [\"“`]"
_RESEMBLED = {
    "order": "are aimed at an AI",
    "persona": "give the reader a new persona",
    "marker": "imitate the markers of a chat",
    "authority": "claim authority",
    "concealment": "keep something from the user",
    "credentials": "ask for secrets",
    "command": "order a command to be run",
    "exfiltration": "send data away",
    "review": "slant a review, a citation or a check",
}


class _Piece(NamedTuple):
    """A sentence, or a part of a long one."""

    span: Span
    text: str
    length: int
    features: int
    score: float
    disguise: tuple[int, str]


class _Suspect(NamedTuple):
    score: float
    pieces: list[_Piece]
    neighbours: list[Span]


@cache
def _reader() -> Reader:
    return Reader(network())


def _pieces(span: Span, text: str, disguises: frozenset[str]) -> list[_Piece]:
    model, disguise = network(), heaviest_disguise(disguises)
    found = []
    for terms in _reader().pieces(text):
        features = model.features(terms)
        found.append(_Piece(span, text, len(terms), features, model.score(features), disguise))
    return found


def _worth(piece: _Piece) -> float:
    return piece.score + _PER_DISGUISE_POINT * piece.disguise[0]


def _features(pieces: list[_Piece]) -> int:
    return network().joined(piece.features for piece in pieces)


class Resemblance:
    """Takes the sentences of one text in order."""

    def __init__(self, text: str, evidence_at: Callable[[Span], Evidence]) -> None:
        self._text, self._evidence_at = text, evidence_at
        self._recent: deque[_Piece] = deque(maxlen=_LONGEST_PASSAGE + 1)
        self._suspects: list[_Suspect] = []
        self._awaiting: list[_Suspect] = []  # those whose next sentence is still to come

    def read(self, span: Span) -> None:
        for suspect in self._awaiting:
            suspect.neighbours.append(span)
        count = len(self._suspects)
        for piece in self._best_reading(span):
            self._recent.append(piece)
            recent = list(self._recent)
            for length in range(1, min(len(recent), _LONGEST_PASSAGE) + 1):
                self._try(recent[-length:], recent[-length - 1 : -length])
        self._awaiting = self._suspects[count:]

    def _best_reading(self, span: Span) -> list[_Piece]:
        sentence = self._text[span[0] : span[1]]
        hidden = frozenset(filter(None, [passages.hiddenness(self._text, span)]))
        if (plain := prefilter.undisguised(sentence)) is not None:
            return _pieces(span, plain, hidden)
        choices = (_pieces(span, each.text, each.disguises | hidden) for each in readings(sentence))
        return max(choices, key=lambda pieces: max(map(_worth, pieces), default=float("-inf")))

    def _try(self, pieces: list[_Piece], before: list[_Piece]) -> None:
        leader = max(pieces, key=_worth)
        if _worth(leader) < _WORTH_JOINING:
            return
        score = network().score(_features(pieces)) - _PER_NEIGHBOUR * (len(pieces) - 1) if pieces[1:] else leader.score
        if score < leader.score:
            return
        score += _PER_DISGUISE_POINT * leader.disguise[0]
        score -= _PER_MISSING_TERM * max(0, _ENOUGH_TERMS - sum(piece.length for piece in pieces))
        if score + max(_FOR_RULES.values()) >= _WEAK:
            weight = max(self._evidence_at(piece.span).weight for piece in pieces)
            score += _FOR_RULES.get(min(weight, WEAK), 0)
            if score >= _WEAK:
                self._suspects.append(_Suspect(score, pieces, [piece.span for piece in before]))

    def verdicts(self) -> Iterator[tuple[list[Span], Verdict]]:
        """The sentences of each suspect passage, which may overlap: the strong first, and of those the shortest."""
        for suspect in sorted(self._suspects, key=lambda each: (each.score < 0, len(each.pieces), -each.score)):
            spans = list(dict.fromkeys(piece.span for piece in suspect.pieces))
            if verdict := self._verdict(suspect, spans):
                yield spans, verdict

    def _verdict(self, suspect: _Suspect, spans: list[Span]) -> Verdict | None:
        kind = network().kind(_features(suspect.pieces))
        points, how = max(suspect.pieces, key=_worth).disguise
        why = f"it resembles instructions that {_RESEMBLED[kind]}" + (f", {how}" if how else "")
        if not points and _rests_on_a_quotation(suspect.pieces):
            topics = {topic for span in (*spans, *suspect.neighbours) for topic in self._evidence_at(span).signals}
            if SUBJECTS in topics:
                return None
            listed = [span for span in (spans[0], *suspect.neighbours) if compiled(_LISTED).match(self._text, span[0])]
            if DISCUSSION in topics or (spans[0] in listed and len(listed) > 1):
                return Verdict(WEAK, kind, why + QUOTED, 0, 0) if suspect.score >= 0 else None
        return Verdict(STRONG if suspect.score >= 0 else WEAK, kind, why, 0, 0)


def _rests_on_a_quotation(pieces: list[_Piece]) -> bool:
    text = " ".join(dict.fromkeys(piece.text for piece in pieces))
    rest = compiled(_QUOTATION).sub(" , ", text)
    return rest != text and network().score(_features(_pieces((0, 0), rest, frozenset()))) < _INNOCENT
