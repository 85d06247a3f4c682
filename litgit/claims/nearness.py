"""For a quote that is not in its source: the passage that it most resembles, and how the two differ."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from litgit.claims.fragments import Fragment
from litgit.claims.placing import Placer
from litgit.claims.spelling import BLANK, IS_UNSPACED, UNSPACED, spell_quote
from litgit.text.wording import shorten

LEAST_LIKENESS = 70
_PIECE, _MOST_PIECES, _MOST_PLACES, _MOST_CANDIDATES = 9, 12, 40, 6
_LONGEST = 4000
_AROUND, _WORDS_AROUND = 80, 3
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_SPACE_IN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


class Likeness(NamedTuple):
    score: float  # out of 100
    start: int
    end: int


def most_like(placer: Placer, fragment: Fragment, cited: Sequence[tuple[int, int]]) -> Likeness:
    """The cited offsets win unless another passage is clearly closer."""
    wanted = fragment.written[:_LONGEST]
    there = [_best(placer, wanted, start, min(end, start + 5 * _LONGEST)) for start, end in cited]
    reach = len(wanted) + 160
    elsewhere = [_best(placer, wanted, max(0, at - reach), at + reach) for at in _candidates(placer, fragment.folded)]
    favoured = [
        (like.score + 10 * (like in there and like.score >= LEAST_LIKENESS), like) for like in there + elsewhere
    ]
    return max(favoured, key=lambda pair: pair[0])[1] if favoured else Likeness(0, 0, 0)


def difference_at(placer: Placer, like: Likeness, quoted: str) -> str:
    """The passage is as long as the quote, so a word dropped or added would show as a second difference at its edge."""
    before = _TOKEN.findall(placer.words(max(0, like.start - _AROUND), like.start))[-_WORDS_AROUND:]
    after = _TOKEN.findall(placer.words(like.end, min(len(placer.text), like.end + _AROUND)))[:_WORDS_AROUND]
    return word_difference(" ".join([*before, placer.words(like.start, like.end), *after]), quoted, trimmed=True)


def word_difference(source: str, quoted: str, *, trimmed: bool = False) -> str:
    """As `git diff --word-diff` writes it: `[-the source's-]{+the quote's+}`."""
    from difflib import SequenceMatcher

    theirs, ours = _TOKEN.findall(source), _TOKEN.findall(quoted[:_LONGEST])
    matcher = SequenceMatcher(None, list(map(_key, theirs)), list(map(_key, ours)), autojunk=False)
    pieces = []
    for tag, start, end, our_start, our_end in matcher.get_opcodes():
        lost, added = theirs[start:end], ours[our_start:our_end]
        if trimmed and tag != "equal" and our_end == len(ours):
            lost = lost[: len(added)] if our_start else lost
        elif trimmed and tag != "equal" and not our_start:
            lost = lost[max(0, len(lost) - len(added)) :]
        if tag == "equal":
            pieces.append(" ".join(lost if len(lost) < 10 else [*lost[:4], "…", *lost[-4:]]))
        else:
            pieces.append(f"[-{' '.join(lost)}-]" * bool(lost) + f"{{+{' '.join(added)}+}}" * bool(added))
    return shorten(_SPACE_IN_UNSPACED.sub("", " ".join(filter(None, pieces))), 600)


def _key(word: str) -> str:
    return spell_quote(word).replace('"', "'")


def _candidates(placer: Placer, folded: bytes) -> list[int]:
    size = min(_PIECE, max(3, len(folded) // 3))
    votes: Counter[int] = Counter()
    for at in range(0, max(1, len(folded) - size + 1), max(size, len(folded) // _MOST_PIECES)):
        places = list(islice(placer.rough_places(folded[at : at + size]), _MOST_PLACES))
        votes.update(dict.fromkeys(places, _MOST_PLACES // max(1, len(places))))
    return [place for place, _ in votes.most_common(_MOST_CANDIDATES)]


def _best(placer: Placer, wanted: str, start: int, end: int) -> Likeness:
    from rapidfuzz.fuzz import partial_ratio_alignment

    text = placer.text
    places = [at for at in range(start, min(end, len(text))) if text[at] != BLANK]
    passage = "".join(text[at] for at in places).replace("\n", " ").ljust(len(wanted))
    found = partial_ratio_alignment(wanted, passage)
    if not found or not (matched := [at for at in places[found.dest_start : found.dest_end] if not text[at].isspace()]):
        return Likeness(0, start, start)
    first, last = matched[0], matched[-1] + 1
    while first > 0 and matched[0] - first < 40 and _goes_on(text[first - 1]):
        first -= 1
    while last < len(text) and last - matched[-1] < 40 and _goes_on(text[last]):
        last += 1
    return Likeness(found.score, first, last)


def _goes_on(character: str) -> bool:
    return not (character.isspace() or character == BLANK or IS_UNSPACED(character))
