"""Changes that know something of text: tokens, lines, numbers and quoted values. They need only a source of chance."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

SIGNS = [
    sign.encode()
    for sign in (
        *" \t\n\r\f\0\\{}[]()<>|\"'`*_-=+#%&$@~^:;,./!?01aA",
        *"“”‘’«»–…§²٣①ßİǅﬁé潮א\u0301\xa0\xad\x1c\x85\u200b\u2028\u202e\ufeff\U000e0041",
        *("\n\n", "<!--", "-->", "```", "---\n", "A. ", "a, ", "a ", "1.", "1 ", "\\\\", "<a ", "</", "[a](", " and "),
    )
]
_NUMBERS = (b"0", b"-1", b"65536", b"99999999999", b"9" * 30, b"9" * 4400, b"1e999", b"nan", "²".encode(), b"1.5", b"")
_VALUES = (
    *b'null true 0 -1 1.5 1e999 [] {} "" [null] [[]] [{}] [1] {"a":null} "\\ud800" "\\u0000" "\\n" "//[" "../"'.split(),
    *(b'" "', '"²"'.encode(), b'"&#xD800;"', b'"&#99999999999;"', b"2001-13-45"),
)
_TOKEN = re.compile(rb"\\?\w+|<[^<>]{0,80}>|[\xc0-\xff][\x80-\xbf]*|.", re.DOTALL)
_NUMBER = re.compile(rb"\d+")
_VALUE = re.compile(rb'(?<=[:=\[,]) ?(?:"[^"\n]*"(?!:)|\[[^\[\]]*\]|\{[^{}]*\}|\d+|true|false|null)|(?<=\w: ).+')
_OPENER = re.compile(rb"<\w[^<>]{0,80}>|(?:[\\#]\w+|\^)?[{\[(]")
_CLOSERS = bytes.maketrans(b"{[(", b"}])")
_LINE = re.compile(rb".*\n")


def mutated(data: bytes, chance: Random, words: Sequence[bytes] = ()) -> bytes:
    """`words` are those that the parser knows."""
    start, end = _span(_TOKEN, data, chance)
    match chance.randrange(9):
        case 0:
            new = b""
        case 1 | 2:
            new, end = chance.choice(SIGNS), chance.choice((start, end))
        case 3:
            new = chance.choice(words or SIGNS)
        case 4:
            (start, end), new = _span(_NUMBER, data, chance), chance.choice(_NUMBERS)
        case 5 | 6:
            (start, end), new = _span(_VALUE, data, chance), chance.choice(_VALUES)
        case 7:
            start, end = _span(_LINE, data, chance)
            new = data[slice(*_span(_LINE, data, chance))] * chance.randrange(3)
        case _:
            new = data[slice(*_span(_TOKEN, data, chance))]
    return data[:start] + new + data[end:]


class Gap(NamedTuple):
    """A place in an input where a unit is to be repeated."""

    before: bytes
    unit: bytes
    after: bytes
    closer: bytes = b""  # repeated as often, to nest

    def filled(self, size: int) -> bytes:
        count = max(size // len(self.unit + self.closer), 1)
        return self.before + self.unit * count + (self.closer and b"a" + self.closer * count) + self.after


def with_a_gap(data: bytes, chance: Random) -> Gap:
    start, end = _span(_TOKEN, data, chance)
    match chance.randrange(10):
        case 0:
            unit = chance.choice((b" ", b"\n"))
        case 1 | 2:
            unit = chance.choice(SIGNS)
        case 3:
            start, end = _span(_LINE, data, chance)
            unit = data[start:end]
        case 4 | 5:
            start, end = _span(_OPENER, data, chance)
            unit = data[start:end] or b"{"
            tag = re.match(rb"<([\w:]+)", unit)
            return Gap(data[:start], unit, data[start:], b"</%s>" % tag[1] if tag else unit[-1:].translate(_CLOSERS))
        case _:
            tokens = _TOKEN.findall(data, start, start + 400)
            unit = b"".join(tokens[: chance.choice((1, 1, 2, 2, 3, 4, 6, 10))])
    # A pattern backtracks when what it waits for never comes.
    rest = data[start:]
    return Gap(data[:start], unit or b" ", chance.choice((rest, rest, b"!" + rest, rest[rest.find(b"\n") :], b"!")))


def _span(pattern: re.Pattern[bytes], data: bytes, chance: Random) -> tuple[int, int]:
    start = chance.randrange(len(data) + 1)
    near = list(pattern.finditer(data, max(0, start - 200), start + 200))
    return chance.choice(near).span() if near else (start, start)
