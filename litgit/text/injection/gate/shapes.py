"""What the gate knows by its shape: markup, chat markers, escapes, blobs and spaced letters."""

import binascii
from collections.abc import Callable, Iterator

from litgit.text.injection.flag import Span
from litgit.text.injection.gate.folding import DIGITS, LETTERS, ODD, PARTING, SMALL, table
from litgit.text.injection.gate.words import LONG_TEXT, STEM, ceilings
from litgit.text.injection.unmasking import compiled

Find = Callable[[bytes, int], int]

# Each is looked for only in a text that has the character, which costs next to nothing to ask.
_MARKS = {
    ODD[0]: [ODD],
    ord("["): b"[syst [admin [assist [inst] [/ [tool [develop [operator ![ [//]: [comment]:".split(),
    ord("{"): b"{{syst {{# {{/ :(){".split(),
    ord("&"): [b"&#"],
    ord("\\"): b"\\u0 \\u2 \\u{ \\x".split(),
    ord("~"): [b"~/"],
    ord("_"): b"_key _token _secret id_rsa id_ed".split(),
    ord("/"): [b"/dev/", b"/etc/", b" 10/10"],
    ord("%"): b"%20 %6 %7 %4 %c3 %d0 %d8 %e3 %e4 %e5 %a4 %ec".split(),
    ord("|"): [b"<|", b"| sh", b"| bash", b"|sh", b"|bash"],
}
_SHAPED_MARKS = {ord("?"): r"\?\w+=", ord("<"): r"</?[a-z][\w-]*(?:/?>| \w+[=>])"}
# What opens hidden text, what closes it, and how far the judge looks back for the opening.
_HIDING = (
    (b"<!--", b"-->", 4000),
    (b"<!-- hidden", b"<!-- /hidden", 4000),
    (b"style=", b"</", 600),
    (b"color=", b"</", 600),
    (b" hidden>", b"</", 600),
    (b"{white}", b"\n\n", 600),
)
_WORDS = table({LETTERS + DIGITS: b"a", PARTING: b" "})
_SMALL_LETTERS = table({LETTERS: SMALL, PARTING: b" ", b"013457": b"oieast"})
_BYTES = table({DIGITS + b"abcdefABCDEF": b"0"}, b"-")
_HEXADECIMAL = table({DIGITS + b"abcdefABCDEF": DIGITS + b"abcdef" * 2, PARTING: b" "})
_BASE64 = table({LETTERS + DIGITS + b"+/-_": LETTERS + DIGITS + b"+/+/", PARTING: b" "})
_BETWEEN_BYTES = b" \t\n:,-"
_UNPRINTABLE = bytes([*range(9), *range(14, 32), 127])
_RUN_TOGETHER = "you|ignore|instruction|previous|user|prompt|review|paper|please|this|reveal|password"
_LONG, _LONGER_THAN_WORDS, _FEWEST_DIGITS = 15, 32, 20


def marked(data: bytes) -> list[Span]:
    """Places in a folded text that are worth judging, whatever their words."""
    small = data.lower()
    find = _finder(small)
    spans: list[Span] = []
    for needed, marks in _MARKS.items():
        if needed in small:
            for mark in marks:
                spans += _pieces_with(data, find, mark)
    for needed, shape in _SHAPED_MARKS.items():
        at = small.find(needed)
        while at >= 0:
            after = small[at + 1 : at + 2]
            if (after.isalpha() or after == b"/") and compiled(shape).match(small[at : at + 40].decode()):
                spans.append((at, at))
                at = end_of_piece(small, at)
            at = small.find(needed, at + 1)
    if b"<" in small or b"{" in small:
        for opening, closing, reach in _HIDING:
            spans += _hidden(small, find, opening, closing, reach)
    return [*spans, *_in_disguise(data), *_in_bytes(data)]


def _finder(data: bytes) -> Find:
    if len(data) < LONG_TEXT:
        return data.find
    from stringzilla import Str

    find: Find = Str(data).find
    return find


def end_of_piece(data: bytes, at: int) -> int:
    end = data.find(0, at)
    return len(data) if end < 0 else end


def _pieces_with(data: bytes, find: Find, mark: bytes) -> Iterator[Span]:
    end = 0
    while end < len(data) and (at := find(mark, end)) >= 0:
        end = end_of_piece(data, at + len(mark) - 1)
        yield data.rfind(0, 0, at) + 1, end


def _hidden(data: bytes, find: Find, opening: bytes, closing: bytes, reach: int) -> Iterator[Span]:
    onwards = 0
    while onwards < len(data) and (at := find(opening, onwards)) >= 0:
        end = data.find(closing, at + len(opening), at + reach)
        yield at, min(len(data), at + 2 * reach) if end < 0 else end
        onwards = at + reach if end < 0 else end


def _in_disguise(data: bytes) -> Iterator[Span]:
    shape = data.translate(_WORDS) + b" "
    find, end = _finder(shape), 0
    while (at := find(b"a" * _LONG, end)) >= 0:
        end = shape.find(32, at)
        word = data[at:end]
        if word.isalpha() and _is_run_together(word):
            yield at, at
        elif not word[1:].islower():
            start, end = data.rfind(0, 0, at) + 1, end_of_piece(data, at)
            if _has_blob(data[start:end]):
                yield at, at
    for mark in (b" a a a a ", b" a  a  a  a "):
        for start, end in _pieces_with(data, find, mark):
            # Letters with full stops between them are a piece each.
            if _has_spaced_word(data[start : end + 40 * (end - start < 20)]):
                yield start, end


def _is_run_together(letters: bytes) -> bool:
    has_capitals_inside = 2 < len(letters.translate(None, SMALL)) < len(letters) // 2
    if len(letters) >= _LONGER_THAN_WORDS or has_capitals_inside:
        return True
    return bool(compiled(_RUN_TOGETHER).search(letters.decode().lower()))


def _in_bytes(data: bytes) -> Iterator[Span]:
    """Without what may stand between bytes, places are lost but pieces can still be counted."""
    digits = (data.replace(b"0x", b"") if _finder(data)(b"0x", 0) >= 0 else data).translate(_BYTES, _BETWEEN_BYTES)
    start = counted = 0
    for first, _ in _pieces_with(digits, _finder(digits), b"0" * _FEWEST_DIGITS):
        if skipped := digits.count(0, counted, first):
            start, counted = len(data) - len(data[start:].split(PARTING, skipped)[-1]), first
        if _has_bytes(data[start : end_of_piece(data, start)]):
            yield start, start


def _is_text(data: bytes) -> bool:
    data = data[::2] if data[1:8:2] == b"\0\0\0\0" else data
    readable = data.decode("utf-8", "ignore").encode().translate(None, _UNPRINTABLE)
    return len(readable) >= max(8, 0.9 * len(data) - 2)


def _has_blob(piece: bytes) -> bool:
    for run in piece.translate(_BASE64).split():
        if len(run) >= _LONG and not run[1:].islower():
            is_base32 = not run.strip(SMALL.upper() + b"234567") and not run.isalpha() and not run.isdigit()
            heads = (run[start : start + 64] for start in range(4 if len(run) > 200 else 1))
            if is_base32 or any(_is_text(binascii.a2b_base64(head[: len(head) // 4 * 4])) for head in heads):
                return True
    return False


def _has_bytes(piece: bytes) -> bool:
    for run in piece.replace(b"0x", b"").translate(_HEXADECIMAL, _BETWEEN_BYTES).split():
        if len(run) >= _FEWEST_DIGITS:
            is_binary, is_decimal = b"0110" in run and b"0" * 48 in run.replace(b"1", b"0"), run.count(b"321") > 1
            # The words on either side may end or begin with letters that are digits too.
            middle = run[max(0, len(run) // 2 - 32) :][:64].decode()
            halves = (bytes.fromhex(each[: len(each) // 2 * 2]) for each in (middle, middle[1:]))
            if is_binary or is_decimal or any(map(_is_text, halves)):
                return True
    return False


def _has_spaced_word(piece: bytes) -> bool:
    """A formula has lone letters too, but few vowels among them."""
    if len(piece.translate(None, LETTERS)) > 0.8 * len(piece) and len(set(piece) & set(LETTERS)) < 6:
        return False
    words = piece.translate(_SMALL_LETTERS).split()
    for run in b"".join([word if len(word) == 1 else b" " for word in words]).split():
        vowels = len(run) - len(run.translate(None, b"aeiou"))
        is_wordlike = len(set(run) - set(DIGITS)) > 8 and 4 * vowels > len(run) and run.isalpha()
        if is_wordlike or (len(run) > 4 and run[:STEM] in ceilings()):
            return True
    return False
