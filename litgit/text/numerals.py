"""Roman numerals, read and written."""

from itertools import pairwise

_SYMBOLS = dict(
    zip("m cm d cd c xc l xl x ix v iv i".split(), (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), strict=True)
)


def roman_numeral(number: int) -> str:
    """In lower case."""
    letters = ""
    for symbol, value in _SYMBOLS.items():
        count, number = divmod(number, value)
        letters += symbol * count
    return letters


def roman_value(numeral: str) -> int:
    """In either case. Whether it is well formed is the caller's to check: any other letter counts for nothing."""
    values = [_SYMBOLS.get(letter, 0) for letter in numeral.lower()]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
