"""Pairing the quotation marks of one paragraph."""

import re
from typing import NamedTuple

from litgit.manuscripts.prose import CLOSE, NOTE, OPEN
from litgit.text.sentences import UNSPACED

_CLOSERS = {
    "“": '”"',
    '"': '"”',
    "„": '“”"',
    "”": "”",
    "«": "»",
    "»": "«»",
    "「": "」",
    "『": "』",
    OPEN: CLOSE,
    "‘": "’'",
    "'": "'’",
    "‚": "‘’'",
    "‹": "›",
}
_SINGLE = "‘'‚’‹"
_MARK = re.compile(f"[{''.join(_CLOSERS)}{''.join(_CLOSERS.values())}]")
_BEFORE_OPENING = f" ([{{—–-/:“‘\"'«„{OPEN}{NOTE}"
_ELISION = re.compile(r"\d\d(?:s|\b(?! [a-z]))|(?:tis|twas|em|til|n|t|s)\b", re.IGNORECASE)
_DEEPEST = 8


class Span(NamedTuple):
    start: int  # of the opening mark
    end: int  # past the closing one


def pair_marks(text: str) -> tuple[list[Span], list[int]]:
    """The outermost pairs, and the offsets of double marks that are never closed."""
    pairs: list[Span] = []
    still_open: list[int] = []
    unclosed: list[int] = []
    for at in (found.start() for found in _MARK.finditer(text)):
        opener = next((start for start in reversed(still_open) if _closes(text, start, at)), None)
        if opener is None and pairs and _closes(text, pairs[-1].start, at) and _may_be_possessive(text, pairs[-1]):
            opener = pairs[-1].start
        if opener is not None:
            while still_open and still_open[-1] >= opener:
                still_open.pop()
            while pairs and pairs[-1].start >= opener:
                pairs.pop()
            pairs.append(Span(opener, at + 1))
        elif _opens(text, at):
            still_open.append(at)
            unclosed += [still_open.pop(0)] if len(still_open) > _DEEPEST else []
    return pairs, [at for at in unclosed + still_open if text[at] not in _SINGLE]


def _opens(text: str, at: int) -> bool:
    mark, following = text[at], text[at + 1 : at + 2]
    if mark not in _CLOSERS or (mark in "'‘" and _ELISION.match(text, at + 1)):
        return False
    if mark in f"“„«「『{OPEN}":
        return True
    return ((at == 0 or text[at - 1] in _BEFORE_OPENING) and following not in " .,;:)") or _starts_elided(text, at)


def _starts_elided(text: str, at: int) -> bool:
    return text.startswith(("...", ". . ."), at + 1) and text[at - 1 : at] in " (" and text[at] in "\"'‘"


def _closes(text: str, start: int, at: int) -> bool:
    mark, before, following = text[at], text[at - 1], text[at + 1 : at + 2]
    if mark not in _CLOSERS[text[start]]:
        return False
    if mark not in "\"'’" and mark != text[start]:
        return True
    # A mark that may also open, or be an apostrophe, is told by its neighbours.
    starts_word = before in " ([" and following not in " .,;:)"
    is_inside_word = following.isalpha() and not UNSPACED.match(following) and before not in ".,;:!?"
    return not (starts_word or is_inside_word)


def _may_be_possessive(text: str, pair: Span) -> bool:
    """As the first of the two closing marks is in `‘the basins’ depth grows’`."""
    return text[pair.start] in _SINGLE and text[pair.end - 2] == "s" and text[pair.end : pair.end + 1] == " "
