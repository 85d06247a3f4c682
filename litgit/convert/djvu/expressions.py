"""The parenthesised syntax in which djvused prints text layers, outlines and metadata."""

import re
from typing import TypeAlias

from litgit.convert.document import ConversionError

# Symbols stay bytes, to tell them from strings.
Expression: TypeAlias = "int | str | bytes | list[Expression]"

_TOKEN = re.compile(rb'(\()|(\))|(-?\d{1,12})(?![^\s()])|"((?:[^"\\]++|\\.)*+)"|([^\s()"]+)', re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-3]?[0-7]{1,2}|.)", re.DOTALL)
_ESCAPED = dict(zip(b"abtnvfr", b"\a\b\t\n\v\f\r", strict=True))


def parse(printed: bytes, deepest: int) -> list[Expression]:
    """The expressions at the top level."""
    stack: list[list[Expression]] = [[]]
    for match in _TOKEN.finditer(printed):
        opening, closing, number, string, symbol = match.groups()
        if opening:
            inner: list[Expression] = []
            stack[-1].append(inner)
            stack.append(inner)
            if len(stack) > deepest + 2:
                raise ConversionError(f"the DjVu file's outline is nested deeper than limits.nesting, {deepest:,}")
        elif closing:
            if len(stack) > 1:
                stack.pop()
        else:
            stack[-1].append(int(number) if number else symbol or _ESCAPE.sub(_byte, string).decode("utf-8", "replace"))
    return stack[0]


def _byte(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) if code[0] in b"01234567" else _ESCAPED.get(code[0], code[0])])
