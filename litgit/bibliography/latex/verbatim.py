"""Addresses and DOIs, which LaTeX reads letter for letter, although many programs escape them."""

import re
from urllib.parse import quote

from litgit.bibliography.latex.symbols import SYMBOLS

_WRAPPED = re.compile(r"\\(?:url|doi|path)\s*\{(.*)\}", re.DOTALL)
_ESCAPE = re.compile(r"\$\\(sim|backslash)\$|\\(text[a-z]+) ?|\\([_%&#$~^])|[{}]")
_UNSAFE = re.compile(r"[\\{}^][\u0300-\u036f]*")


def from_verbatim(written: str) -> str:
    """Without escapes and braces. A tilde and a double hyphen stay what they are."""
    if "\\" not in written and "{" not in written:
        return written
    wrapped = _WRAPPED.fullmatch(written.strip())
    return _ESCAPE.sub(_unescaped, wrapped[1] if wrapped else written)


def to_verbatim(text: str) -> str:
    """Percent-encoded wherever a style that prints it as LaTeX could be made to run a command."""
    return _UNSAFE.sub(lambda found: quote(found[0]), text)


def _unescaped(found: re.Match[str]) -> str:
    if name := found[1] or found[2]:
        return "~" if name == "sim" else SYMBOLS.get(name, found[0])
    return found[3] or ""
