"""A field's value: braced or quoted text, numbers and macros, joined by `#`."""

import re
from functools import cached_property

MONTHS = "January February March April May June July August September October November December".split()
# Scopus writes names with spaces, such as `funding_text 1`.
NAME = r"""[^\s=,{}()"#%@\\]{1,80}+(?:[ \xa0][\w-]{1,40}+){0,3}+"""

_WORD = re.compile(r"""[^\s,{}()"#%=]++""")
_JOIN = re.compile(r"\s*+#\s*+")
_BRACE = re.compile("[{}]")
_IN_QUOTES = re.compile(r'\\\\|\\"(?!\s*+[,})#]\s)|["{}]')
# Macros that are made of macros can double with every line.
_MOST_GROWTH, _LEAST_ALLOWANCE = 20, 1 << 20


class UnreadableError(Exception):
    """A mistake of syntax. The message follows "the entry"."""


class LimitError(Exception):
    """No repair is tried. The message follows "the entry"."""


def field_name(written: str) -> str:
    """In lower case, and as BibTeX, biber and pandoc all accept it."""
    return re.sub(r"[^\w:+-]", "_", written.lower())


class Expressions:
    def __init__(self, text: str, nesting: int) -> None:
        self.text = text
        self.macros = {month[:3].lower(): month for month in MONTHS}
        self._nesting = nesting
        self._allowance = _MOST_GROWTH * len(text) + _LEAST_ALLOWANCE

    def read(self, at: int, limit: int, name: str, remarks: list[str]) -> tuple[str, int]:
        """The value of field `name`, and where it ends."""
        parts = []
        while True:
            part, at = self._part(at, limit, name, remarks)
            parts.append(part)
            if not (join := _JOIN.match(self.text, at, limit)):
                return "".join(parts), at
            at = join.end()

    def closing_brace(self, opening: int) -> int | None:
        """Wherever in the file it is."""
        end = self.text.find("}", opening)
        is_simple = end > 0 and self.text.find("{", opening + 1, end) < 0
        return end if is_simple else self._pairs.get(opening)

    @cached_property
    def _pairs(self) -> dict[int, int]:
        pairs, opened = {}, []
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                pairs[opened.pop()] = brace.start()
        return pairs

    def _part(self, at: int, limit: int, name: str, remarks: list[str]) -> tuple[str, int]:
        if self.text.startswith(("{", '"'), at, limit):
            end = self._end_of_delimited(at, limit, name)
            return self.text[at + 1 : end], end + 1
        if not (word := _WORD.match(self.text, at, limit)):
            return "", at
        value = self.macros.get(field_name(word[0]))
        if value is None and not word[0][0].isdigit() and name != "month":
            remarks.append(f"uses the undefined @string {word[0]} in its {name}, where that name was kept")
        self._allowance -= len(value or "")
        if value and self._allowance < 0:
            raise LimitError(f"uses @string macros that make the file over {_MOST_GROWTH} times as long")
        return word[0] if value is None else value, word.end()

    def _end_of_delimited(self, start: int, limit: int, name: str) -> int:
        is_quoted = self.text[start] == '"'
        depth = 0
        for sign in (_IN_QUOTES if is_quoted else _BRACE).finditer(self.text, start + 1, limit):
            if depth == 0 and sign[0] == ('"' if is_quoted else "}"):
                return sign.start()
            depth += {"{": 1, "}": -1}.get(sign[0], 0)
            if depth >= self._nesting:
                raise LimitError(f"is nested more than {self._nesting} levels deep (limits.nesting)")
            if depth < 0:
                break
        raise UnreadableError(f"has an unbalanced {'quote or brace' if is_quoted else 'brace'} in its {name}")
