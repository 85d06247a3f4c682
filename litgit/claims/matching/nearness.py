"""For a quote that is not in its source: the passage that it most resembles, and how the two differ."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from litgit.claims.matching.edges import case_is_free
from litgit.claims.matching.fragments import Fragment
from litgit.claims.matching.placing import Placer
from litgit.claims.matching.spelling import BLANK, IS_UNSPACED, UNSPACED, Spelling, spell_quote
from litgit.text.wording import shorten

LEAST_LIKENESS = 70
_PIECE, _MOST_PIECES, _MOST_PLACES, _MOST_CANDIDATES = 9, 12, 40, 6
_LONGEST = 4000
_AROUND, _WORDS_AROUND = 80, 3
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_MOST_LOOK_ALIKES = 3
_SENTENCE_BREAK = re.compile(r"""[.!?。]["'”’)\]]*\s*\n|\n\s*\n""")
_SPACE_IN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


class Likeness(NamedTuple):
    score: float  # out of 100
    start: int
    end: int


class Difference(NamedTuple):
    """As `git diff --word-diff` writes it: `[-the source's-]{+the quote's+}`. The offsets are of the words shown."""

    text: str
    start: int
    end: int


class _Step(NamedTuple):
    theirs: list[re.Match[str]]
    ours: list[str]
    agree: bool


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


def difference_at(placer: Placer, like: Likeness, quoted: str) -> Difference:
    """The passage is as long as the quote, so a word dropped or added would show as a second difference at its edge."""
    before = _tokens(placer.text, max(0, like.start - _AROUND), like.start)[-_WORDS_AROUND:]
    after = _tokens(placer.text, like.end, like.end + _AROUND)[:_WORDS_AROUND]
    steps = _steps([*before, *_tokens(placer.text, like.start, like.end), *after], quoted)
    if len(steps) > 1:
        steps[0], steps[-1] = _trimmed(steps[0], steps[1], -1), _trimmed(steps[-1], steps[-2], 1)
    shown = [token for step in steps for token in step.theirs]
    if not shown:
        return Difference(_written(steps), like.start, like.end)
    start = shown[0].end() - len(shown[0][0].lstrip(BLANK))
    return Difference(_written(steps), start, shown[-1].start() + len(shown[-1][0].rstrip(BLANK)))


def word_difference(source: str, quoted: str) -> str:
    return _written(_steps(_tokens(source, 0, len(source)), quoted))


def _tokens(text: str, start: int, end: int) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text, start, end) if token[0].strip(BLANK)]


def _steps(theirs: list[re.Match[str]], quoted: str) -> list[_Step]:
    from difflib import SequenceMatcher

    ours = _TOKEN.findall(quoted[:_LONGEST])
    matcher = SequenceMatcher(None, [_rough(token[0]) for token in theirs], list(map(_rough, ours)), autojunk=False)
    steps: list[_Step] = []
    for tag, start, end, our_start, our_end in matcher.get_opcodes():
        found = [_Step(theirs[start:end], ours[our_start:our_end], False)]
        if tag == "equal":
            pairs = zip(theirs[start:end], range(our_start, our_end), strict=True)
            found = [_Step([token], [ours[at]], _agrees(token[0], ours, at)) for token, at in pairs]
        for step in found:
            # A word that nearly agrees stays apart from the padding, so that it is not trimmed away with it.
            if steps and steps[-1].agree and step.agree:
                steps[-1].theirs.extend(step.theirs)
                steps[-1].ours.extend(step.ours)
            else:
                steps.append(step)
    return steps


def _agrees(word: str, ours: list[str], at: int) -> bool:
    """A fragment may differ in the case of its first letter, and stop short of punctuation."""
    own, quoted = _key(word), _key(ours[at])
    if at == len(ours) - 1 or ours[at + 1] == "…":
        own, quoted = own.rstrip(".,;:"), quoted.rstrip(".,")
    if own != quoted and (at == 0 or ours[at - 1].endswith(("…", "]"))) and case_is_free(Spelling(own), 0):
        return own[:1].swapcase() + own[1:] == quoted
    return own == quoted


def _trimmed(step: _Step, inner: _Step, way: int) -> _Step:
    """At an edge, the source has no more words to blame than the quote, and none beyond a line that ends a sentence."""
    if step.agree or not inner.theirs:
        return step
    kept, last = [], inner.theirs[-1 if way > 0 else 0]
    for token in step.theirs[::way][: len(step.ours)]:
        left, right = (last, token)[::way]
        is_a_match = _rough(token[0]) in map(_rough, step.ours)
        if not is_a_match and _SENTENCE_BREAK.search(token.string[left.start() : right.start()].replace(BLANK, "")):
            break
        kept.append(last := token)
    return step._replace(theirs=kept[::way])


def _written(steps: list[_Step]) -> str:
    pieces, notes = [], list[str]()
    for step in steps:
        words = [token[0].replace(BLANK, "") for token in step.theirs]
        lost, added = " ".join(words), " ".join(step.ours)
        if step.agree:
            pieces.append(lost if len(words) < 10 else " ".join([*words[:4], "…", *words[-4:]]))
        else:
            pieces.append((f"[-{lost}-]" if lost else "") + (f"{{+{added}+}}" if added else ""))
            notes += _look_alikes(_key(lost), _key(added))
    text = shorten(_SPACE_IN_UNSPACED.sub("", " ".join(filter(None, pieces))), 600)
    return f"{text} ({'; '.join(list(dict.fromkeys(notes))[:_MOST_LOOK_ALIKES])})" if notes else text


def _look_alikes(lost: str, added: str) -> Iterator[str]:
    """Words of one length that differ only in characters of another script or kind may look the same."""
    lost, added = lost.rstrip(".,;:"), added.rstrip(".,;:")
    pairs = [(own, quoted) for own, quoted in zip(lost, added, strict=False) if own.lower() != quoted.lower()]
    if len(lost) == len(added) and all(_may_look_alike(*pair) for pair in pairs):
        yield from (f"the source has {_named(own)}, the quote {_named(quoted)}" for own, quoted in pairs)


def _may_look_alike(own: str, quoted: str) -> bool:
    scripts = {unicodedata.name(character, "").partition(" ")[0] for character in (own, quoted)}
    return not (own + quoted).isascii() and (len(scripts) > 1 or not own.isalpha())


def _named(character: str) -> str:
    return f"{character} U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()


def _key(word: str) -> str:
    return spell_quote(word).replace('"', "'")


def _rough(word: str) -> str:
    return _key(word).lower().rstrip(".,;:")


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
