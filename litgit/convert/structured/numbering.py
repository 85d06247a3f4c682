"""The numbers of list items and notes."""

from litgit.text.numerals import roman_numeral

_HAN_DIGITS = "〇一二三四五六七八九"


def numeral(number: int, system: str) -> str:
    """The number in the system that `system` is the first of: `1`, `a`, `A`, `i`, `I` or `一`."""
    if system in ("a", "A") and 0 < number <= 260:
        return chr(ord(system) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    if system in ("i", "I") and 0 < number < 4000:
        letters = roman_numeral(number)
        return letters if system == "i" else letters.upper()
    if system == "一" and 0 < number < 100:
        tens, units = divmod(number, 10)
        return (_HAN_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_HAN_DIGITS[units] if units else "")
    return str(number)


def item_label(text: str) -> str:
    """A number as it is printed, and `-` for every kind of bullet."""
    text = " ".join(text.split())
    return text if not text or (any(map(str.isalnum, text)) and text != "o") else "-"


def integer(text: str, default: int = 0) -> int:
    text = text.strip()
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else default
