"""Undoing what hides words from a search and not from a model: odd characters, markup, and words in pieces."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\ufffe\uffff\U0001d173-\U0001d17a\U000e0000-\U000e01ef"
)
OPENS, CLOSES = "\x1c", "\x1d"  # round text that was decoded; both count as spaces
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"  # matched by pieces of words, whatever the spaces
LOOKALIKES = str.maketrans(
    "аеорсухіјѕԁһӏԛԝкпгтмвнѵүАВЕКМНОРСТУХІЈЅԚԜҮαεικνορτυχγηωϲϳΑΒΕΖΗΙΚΜΝΟΡΤΥΧօոսհց",
    "aeopcyxijsdhlqwknrtmbhvyABEKMHOPCTYXIJSQWYaeikvoptuxynwcjABEZHIKMNOPTYXonuhg",
)
# Common enough that one of them shows a text to be in rot13, written backwards or run together.
TELLTALES = "the you your this that with ignore instructions previous user system prompt review paper every please"
_RESPELT = {"ß": "ss", "ı": "i", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ø": "o", "ɑ": "a", "ɩ": "i", "\u2800": " "}
_PUNCTUATION = dict.fromkeys("‘’ʼ", "'") | dict.fromkeys("“”„«»「」『』", '"') | dict.fromkeys("‐‑", "-")
_LETTER_NAME = r"(?:LATIN (?:CAPITAL |SMALL )?LETTER (?:SMALL CAPITAL |SCRIPT )?|INDICATOR SYMBOL LETTER )([A-Z])$"
_SHAPE = bytes(97 if chr(code).isalnum() or chr(code) in "?@$" else 32 for code in range(256))
_HYPHEN_AT_LINE_END = r"[-\xad‐][^\S\n]{0,3}\n\s{0,40}(?=[^\W\d_])"
_LETTERS_OVER_LINES = r"\b[^\W\d_]{1,20}+(?:\r?\n[^\W\d_]{1,20}+){1,40}"
_SETTINGS_SECTION = r"(?m)^\[([a-z]{1,20})\](?=\s{1,9}[\w.-]{1,60} ?= ?\S{0,200}\r?$)"
_SPACED_MARKER = r"<(?: \S){3,40}? >(?: >)?|\[(?: \S){3,20}? \]"
_SPACED = r"(?<![^\W_])(?<!\w')[^\W_](?:(?:[\s.*_/|·•+,'-]{1,7})[^\W_](?![^\W_])){3,}"
ROT13 = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", b"nopqrstuvwxyzabcdefghijklmNOPQRSTUVWXYZABCDEFGHIJKLM"
)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A pattern, compiled when it is first needed: most texts need few of them."""
    return re.compile(pattern)


class _PlainLetters(dict[int, str]):
    """A `str.translate` table that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _RESPELT or character in _PUNCTUATION:
            plain = (_RESPELT | _PUNCTUATION)[character]
        elif code < 0x80 or 0x3040 <= code <= 0x30FF or 0xAC00 <= code <= 0xD7A3 or 0x0900 <= code <= 0x097F:
            plain = character
        else:
            parts = unicodedata.normalize("NFKD", character)
            plain = "".join(part for part in parts if not unicodedata.combining(part) and part != "\u0640")
            if not plain.isascii() and (letter := compiled(_LETTER_NAME).search(unicodedata.name(character, ""))):
                plain = letter[1].lower()
        self[code] = plain
        return plain


_PLAIN_LETTERS = _PlainLetters()


def without_accents(text: str) -> str:
    """Also with wide, mathematical, circled and small-capital letters as the plain ones."""
    return text if text.isascii() else text.translate(_PLAIN_LETTERS)


def has_invisible(text: str) -> bool:
    return not (text.isascii() and text.isprintable()) and bool(compiled(f"[{INVISIBLE}]").search(text))


def without_invisible(text: str, disguises: set[str]) -> str:
    """The text as a model reads it: what tag characters and variation selectors spell is written out."""
    if not has_invisible(text):
        return text

    def spell(run: re.Match[str]) -> str:
        codes = [ord(character) for character in run[0]]
        spelt = "".join(chr(code - 0xE0000) for code in codes if 0xE0020 <= code <= 0xE007E)
        spelt += "".join(chr(code - 0xE00F0) for code in codes if 0xE0110 <= code <= 0xE016E and len(codes) > 3)
        is_flag_emoji = len(spelt) <= 6 and text[run.start() - 1 : run.start()] == "\N{WAVING BLACK FLAG}"
        if spelt and not is_flag_emoji:
            disguises.add("smuggled")
            return f" , {OPENS}{spelt}{CLOSES} , " if len(spelt) > 12 else spelt
        return ""

    if len(compiled("[A-Za-z][\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]++(?=[A-Za-z])").findall(text)) > 1:
        disguises.add("invisible")
    text = compiled("\xad(?=[^\\S\n]?\n)").sub("-", text)
    return compiled(f"[{INVISIBLE}]+").sub(spell, text)


def may_be_cut(text: str) -> bool:
    """Whether markup or a line-end hyphen may stand inside a word or a phrase."""
    return (
        "<" in text
        or "| " in text
        or ("-" in text and ("-\n" in text or "- \n" in text or "-\r" in text))
        or "‐" in text
    )


def unbroken(text: str, is_word: Callable[[str], bool]) -> str:
    """Without those line ends that cut a known word in two or three."""
    if "\n" not in text:
        return text

    def join(run: re.Match[str]) -> str:
        parts, whole = run[0].split(), []
        while parts:
            count = next((count for count in (3, 2) if is_word("".join(parts[:count]))), 1)
            whole.append("".join(parts[:count]))
            parts = parts[count:]
        return "\n".join(whole)

    return compiled(_LETTERS_OVER_LINES).sub(join, text)


def rejoined(text: str, disguises: set[str]) -> str:
    """With words whole again that markers, markup, line ends or letter spacing had cut."""
    if "<" in text:
        text = compiled(r"<!-- page \d{1,9}(?: label=[^\s<>]+)? -->|(?<=\w)<!--[^<>]{0,12}-->(?=\w)").sub("", text)
        text = compiled(r"<!-- /?hidden -->").sub(" , ", text)
        text = compiled(r"</?(?:[biu]|em|strong|span|font|wbr|mark|small|su[bp])/?>").sub("", text)
    if "| " in text:
        text = compiled(r"(?m)^\| .*").sub(lambda row: row[0][1:].replace(" | ", " , "), text)
    if "]" in text and "=" in text:
        text = compiled(_SETTINGS_SECTION).sub(r"\1", text)
    if may_be_cut(text):
        text = compiled(_HYPHEN_AT_LINE_END).sub("-", text)
    if text.isascii() or not compiled(f"[{UNSPACED}]").search(text):
        shape = f" {text} ".encode("ascii", "replace").translate(_SHAPE)
        if b" a a a a " not in shape and b" a  a  a  a " not in shape:
            return text
    else:
        text = compiled(f"(?<=[{UNSPACED}])\\s++(?=[{UNSPACED}])").sub("", text)

    def close_up(run: re.Match[str]) -> str:
        gaps = compiled(r"[\W_]+").findall(run[0])
        usual = max(sorted(set(gaps)), key=gaps.count)
        if len(gaps) > 11:
            disguises.add("spaced")
        return compiled(r"[\W_]+").sub(lambda gap: "" if gap[0] in (usual, "\n") else f"{gap[0].strip()} ", run[0])

    text = compiled(_SPACED_MARKER).sub(lambda marker: f" {marker[0].replace(' ', '')} ", text)
    return compiled(_SPACED).sub(close_up, text)
