"""Reading text as people really save it."""

import codecs
import re
from typing import NamedTuple

from litgit.errors import LitgitError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 1 << 16
_BINARY_BYTES = bytes([*range(0x08), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_HIGH_BYTE_RUNS = re.compile(rb"[\x80-\xff]{4,}")
_SIGN_IN_WORD = re.compile(rb"(?<=[a-z\xe0-\xff])[\xa3\xa5\xaf\xb1\xb3\xb6\xb9\xbc\xbe\xbf](?=[a-z\xe0-\xff])")
_LINE_END = re.compile(r"\r(?<!\r\r)\r*+\n")
_UNKNOWN_ENCODING = "is in an encoding other than UTF-8, UTF-16 and Windows-1252; save it as UTF-8"


class DecodingError(LitgitError):
    """The bytes are not text in an encoding that litgit can tell. The message follows the file's name."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """The text, with LF line ends and no byte-order mark."""
    text, encoding = _decode_characters(data)
    if "\r" in text:
        # A stray CR is no line end, lest line numbers differ from every other tool's; in a classic Mac file it is.
        text = _LINE_END.sub("\n", text)
        if text.count("\r") > text.count("\n"):
            text = text.replace("\r", "\n")
    return Decoded(text, encoding)


def looks_like_text(head: bytes) -> bool:
    """Whether a file that starts with these bytes is text."""
    return _wide_encoding(head) is not None or _binary_bytes_in(head) <= max(2, len(head) // 100)


def _binary_bytes_in(data: bytes) -> int:
    return len(data) - len(data.translate(None, _BINARY_BYTES))


def _decode_characters(data: bytes) -> Decoded:
    wide = _wide_encoding(data[:_SAMPLE_BYTES])
    if wide:
        try:
            return Decoded(data.decode(wide).removeprefix("\ufeff"), wide)
        except UnicodeDecodeError as error:
            raise DecodingError(f"is {wide[:6].upper()} that is cut short or damaged at byte {error.start}") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return None if encoding == "utf-8" else encoding
    if 0 not in head:
        return None
    # Without a mark, UTF-16 shows in its spaces and line ends: their zero bytes all fall on one side.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) < max(2, len(head) // 40) or min(even, odd) * 4 > max(even, odd):
        return _wide_ideographs(head) if even or odd else None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    sample = head.decode(encoding, "ignore")
    return encoding if _binary_bytes_in(sample.encode()) <= len(sample) // 100 else None


def _wide_ideographs(head: bytes) -> str | None:
    """CJK has no spaces to go by, but only the right byte order gives line ends and nothing unprintable."""
    for encoding in ("utf-16-le", "utf-16-be"):
        sample = head[:4096].decode(encoding, "ignore")
        if "\n" in sample and "".join(sample.split()).isprintable() and "\ufffd" in head.decode(errors="replace")[:-1]:
            return encoding
    return None


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("litgit.windows-1252", _as_windows_1252)


def _decode_legacy(data: bytes) -> Decoded:
    high_bytes = len(data) - len(data.decode("ascii", "ignore"))
    not_utf8 = len(data) - len(data.decode("utf-8", "ignore").encode())
    if not_utf8 * 2 <= high_bytes:
        # UTF-8 into which someone pasted a few characters from an older program.
        return Decoded(data.decode("utf-8", "litgit.windows-1252"), "utf-8 and windows-1252")
    # Western languages have an accent here and there. Whole words of high bytes are Cyrillic, Greek or CJK.
    in_runs = sum(len(run) for run in _HIGH_BYTE_RUNS.findall(data) if len(set(run)) > 2)
    # Central European letters come out as signs such as ³ and ¿ in the middle of words.
    if in_runs * 2 > high_bytes or len(_SIGN_IN_WORD.findall(data)) * 12 > high_bytes:
        raise DecodingError(_UNKNOWN_ENCODING)
    # Turkish comes out as Icelandic's þ, ð and ý, but without Icelandic's vowels.
    if len(re.findall(rb"[\xf0\xfd\xfe]", data)) * 4 > high_bytes and not re.search(rb"[\xe1\xe6\xed\xf3\xfa]", data):
        raise DecodingError(_UNKNOWN_ENCODING)
    try:
        return Decoded(data.decode("cp1252"), "windows-1252")
    except UnicodeDecodeError:
        raise DecodingError(_UNKNOWN_ENCODING) from None
