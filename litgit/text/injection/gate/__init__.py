"""Picking the few stretches of a text that are worth judging. Nearly all of the work is done at the speed of C."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from litgit.text.injection.flag import Span, require_time
from litgit.text.injection.gate.folding import LETTERS, PARTING, SMALL, folded, parted, table
from litgit.text.injection.gate.shapes import marked
from litgit.text.injection.gate.words import ENOUGH, likely_pieces, score_of
from litgit.text.injection.unmasking import compiled

_SLICE = 1 << 18
_CLEARLY, _PLAINLY = 2 * ENOUGH, 3 * ENOUGH
_FARTHEST = 4096  # characters, to the end of a neighbouring sentence
_JOINERS = b"-.~\n"
_NUMBER = r"[\d.-](?<![\w.-].)[\d.-]*+(?![\w.-])"  # it looks behind only once there is a digit, which is quicker
_JOINTS = table({LETTERS: b"a", b"0134579@$!" + _JOINERS: b"-"})
_LEET = table({LETTERS: SMALL, b"0134579@$!,:": b"oieastgasi,,"})


def excerpts(
    text: str, deadline: float, is_flagged: Callable[[str], object] = bool, *, sparing: bool = False
) -> Iterator[Span]:
    """Each suspect sentence with its neighbours, in order. Stretches that touch are one.

    Most suspects are slight. Those are first tried without their neighbours, at a third of the cost.
    """
    first = last = 0
    for start, end, is_slight in _suspect_spans(text, deadline, _CLEARLY if sparing else ENOUGH):
        if is_slight and start >= last and not is_flagged(text[start:end]):
            continue
        if start > last and (before := _start_of_neighbour(text, start)) > last:
            if last:
                yield first, last
            first = before
        last = max(last, _end_of_neighbour(text, end))
    if last:
        yield first, last


def _suspect_spans(text: str, deadline: float, least: int) -> Iterator[tuple[int, int, bool]]:
    start = 0
    while start < len(text):
        stop = _end_of_slice(text, start)
        if stop - start > 2 * _SLICE:
            yield start, stop, False  # no prose, and the judge reads it in less memory
        elif suspects := _suspects(folded(pieces := parted(text[start:stop])), least):
            lengths = list(accumulate(map(len, pieces.split("\0")), initial=start))
            firsts = sorted(number for number in suspects if number - 1 not in suspects)
            lasts = sorted(number for number in suspects if number + 1 not in suspects)
            for first, last in zip(firsts, lasts, strict=True):
                is_slight = all(suspects[number] < _PLAINLY for number in range(first, last + 1))
                yield lengths[first] + first, lengths[last + 1] + last, is_slight
        require_time(deadline)
        start = stop


def _end_of_slice(text: str, start: int) -> int:
    for at in range(start + _SLICE, len(text), _FARTHEST):
        if (found := parted(text[at : at + _FARTHEST + 1]).find("\0")) >= 0:
            return at + found + 1
    return len(text)


def _suspects(data: bytes, least: int) -> dict[int, int]:
    """The scores of the suspect pieces, by their numbers."""
    found = _telling(data, least) | dict.fromkeys(_numbers(data, sorted(marked(data))), _PLAINLY)
    # A second reading, for words that are cut in pieces or spelt with digits.
    shapes = data.translate(_JOINTS).split(PARTING)
    if cut := [number for number, shape in enumerate(shapes) if shape.count(b"-a") > 1 and number not in found]:
        pieces = data.split(PARTING)
        # Without numbers, or 41 would be an AI.
        words = compiled(_NUMBER).sub(" ", PARTING.join([pieces[number] for number in cut]).decode()).encode()
        for place, score in _telling(words.translate(_LEET, _JOINERS), least).items():
            piece = pieces[cut[place]]
            # Where the first reading tells anything, it stands.
            if score_of(piece) < ENOUGH <= score_of(piece.translate(_LEET, _JOINERS)):
                found[cut[place]] = score
    return found


def _telling(data: bytes, least: int) -> dict[int, int]:
    spans = list(likely_pieces(data, least))
    scores = (score_of(data[start:end], least) for start, end in spans)
    return {number: score for number, score in zip(_numbers(data, spans), scores, strict=True) if score >= least}


def _numbers(data: bytes, spans: list[Span]) -> Iterator[int]:
    """The pieces that the spans touch, which come in order of their starts."""
    number = counted = 0
    for start, end in spans:
        if end >= counted:
            number += data.count(0, counted, start)
            more = data.count(0, max(start, counted), end)
            yield from range(number, number + more + 1)
            number, counted = number + more, end


def _start_of_neighbour(text: str, start: int) -> int:
    """Where the sentence starts that comes before the one at this place."""
    from litgit.text.injection.passages import sentences

    reach = 300
    while True:
        first = max(0, start - reach)
        earlier = [span for span in sentences(text, (first, min(len(text), start + 8))) if span[1] <= start]
        if len(earlier) > 1:
            return earlier[-1][0]
        if reach > _FARTHEST or first == 0:
            return first
        reach *= 4


def _end_of_neighbour(text: str, end: int) -> int:
    from litgit.text.injection.passages import sentences

    reach = 300
    while True:
        stop = min(len(text), end + reach)
        later = [span for span in sentences(text, (max(0, end - 8), stop)) if span[0] >= end]
        if len(later) > 1:
            return later[0][1]
        if reach > _FARTHEST or stop == len(text):
            return stop
        reach *= 4
