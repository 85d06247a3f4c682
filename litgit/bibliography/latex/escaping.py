"""Plain text to LaTeX that prints it, and that `to_plain` reads back exactly."""

import re
import unicodedata
from functools import lru_cache

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.plain import to_plain
from litgit.text.superscripts import script

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    '"': '{"}',
    "@": "{@}",
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": "\\,",
}
_LIGATURES = {"–": "--", "—": "---", "“": "``", "”": "''"}
_TEXT = {sign: f"{{\\{name}}}" for name, sign in reversed(symbols.TEXT_SYMBOLS.items())}
_MATHS = {sign: f"\\{name}" for name, sign in reversed(symbols.MATHS_SYMBOLS.items()) if sign not in _TEXT}
_MATHS = {sign: command for sign, command in _MATHS.items() if not sign.isascii() or not sign.isalnum()}
_MATHS |= {symbols.double_struck(letter): f"\\mathbb{{{letter}}}" for letter in "CHNPQRZ"}
_MATHS |= {"′": "^{\\prime}", "″": "^{\\prime\\prime}", "ʹ": "{}'", "ʺ": "{}''", "∛": "\\sqrt[3]{}", "∜": "\\sqrt[4]{}"}
_ACCENTS = {mark: name for name, mark in symbols.ACCENTS.items() if name != "t"} | {"\u0326": "textcommabelow"}
_LONE_MARKS = {0x304: "$\\bar{}$", 0x338: "$\\not{}$"}
_RAISED, _LOWERED = (
    {form: sign for sign in "0123456789+-=()abcdefghijklmnoprstuvwxyz" if len(form := script(sign, way)) == 1}
    for way in "^_"
)
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
_SPECIAL = re.compile(
    # Between two signs that TeX would join into one.
    r"(?<=[-–—])(?=[-–—])|(?<=['”])(?=['”])|(?<=[!?“])(?=“)"
    rf"|(?P<word>[{_GREEK}]{{4,}}|[{_GREEK}]*[ά-ΰϊ-ώ\u1f00-\u1fff][{_GREEK}]*)"
    rf"|(?P<raised>[{''.join(_RAISED)}]+)|(?P<lowered>[{''.join(_LOWERED)}]+)"
    # An @ that begins a word could be taken for the start of an entry.
    r"""|[A-Za-z0-9\u00c0-\u024f\u1e00-\u1eff][\u0300-\u036f]+|[&%$#_{}\\~^`<>|"]|(?<![A-Za-z0-9])@|[^\x00-\x7f]"""
)
_MAY_BE_SPECIAL = re.compile(r"""[&%$#_{}\\~^`<>|"@\x80-\U0010ffff]|--|''""")
_WORD = re.compile(r"((?:[^\W_][\u0300-\u036f]*)+)")
_ESCAPED_BRACE = re.compile(r"\\[{}]")
# How plain text has a script for which Unicode has no letters.
SCRIPT = re.compile(r"([\^_])\{((?:[^{}\n]|\{[^{}\n]*+\})++)\}")


def escaped(text: str, ascii_only: bool) -> str:
    """Signs of maths and lone Greek letters become maths either way, since pdfLaTeX cannot set them otherwise."""
    if not _MAY_BE_SPECIAL.search(text):
        return text
    return ("{" in text and _with_scripts(text, ascii_only)) or _letter_by_letter(text, ascii_only)


def with_unicode_scripts(text: str) -> str:
    """`x²` for a typed `x^{2}`, which is how it would be read back."""
    return SCRIPT.sub(lambda found: script(found[2], found[1]), text)


def _with_scripts(text: str, ascii_only: bool) -> str | None:
    pieces, start = [], 0
    for found in SCRIPT.finditer(text):
        latex = f"\\text{'super' if found[1] == '^' else 'sub'}script{{{escaped(found[2], ascii_only)}}}"
        if to_plain(latex) == found[0]:
            pieces += [_letter_by_letter(text[start : found.start()], ascii_only), latex]
            start = found.end()
    return "".join([*pieces, _letter_by_letter(text[start:], ascii_only)]) if pieces else None


def _letter_by_letter(text: str, ascii_only: bool) -> str:
    latex = _SPECIAL.sub(lambda found: _replacement(found, ascii_only), text)
    # BibTeX counts a brace even after a backslash.
    return latex if is_balanced(text) else _ESCAPED_BRACE.sub(lambda found: _TEXT[found[0][1]], latex)


def with_capitals_protected(text: str, ascii_only: bool, starts_title: bool = True) -> str:
    """Escaped, with braces round each word that a style must not put in lower case."""
    if is_shouted(text):
        return escaped(text, ascii_only)
    pieces, start = [], 0
    # A script gets braces anyway.
    for word in _WORD.finditer(SCRIPT.sub(lambda found: " " * len(found[0]), text) if "{" in text else text):
        if needs_protection(word[0]) and not (starts_title and word.end() == 1):
            pieces += [escaped(text[start : word.start()], ascii_only), f"{{{escaped(word[0], ascii_only)}}}"]
            start = word.end()
    return "".join([*pieces, escaped(text[start:], ascii_only)])


def needs_protection(word: str) -> bool:
    """`DNA`, `ZnO`, `3D`, and the `D` of `vitamin D`."""
    return word[1:] != word[1:].lower() or (len(word) == 1 and "B" <= word <= "Z")


def capitals_are_evident(text: str) -> bool:
    """Whether `with_capitals_protected` would protect every capital of this part of a title."""
    return all(word == word.lower() or needs_protection(word) for word in _WORD.findall(text))


def is_shouted(text: str) -> bool:
    """Whether it is a title in capitals, in which an acronym cannot be told from a word."""
    return text.isupper() and text.count(" ") > 2


def is_balanced(text: str) -> bool:
    """Whether its braces pair, as BibTeX counts them."""
    depth = 0
    for brace in re.findall("[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def protected_maths(source: str) -> str:
    """In braces if a style's change of case would alter it."""
    return f"${source}$" if source == source.lower() else f"{{${source}$}}"


def _replacement(found: re.Match[str], ascii_only: bool) -> str:
    text = found[0]
    if not text:
        return "{}"
    if found["raised"] or found["lowered"]:
        command, signs = ("textsuperscript", _RAISED) if found["raised"] else ("textsubscript", _LOWERED)
        return f"\\{command}{{{escaped(''.join(map(signs.__getitem__, text)), ascii_only)}}}"
    return text if found["word"] else _character(text, ascii_only)


@lru_cache(maxsize=4096)
def _character(character: str, ascii_only: bool) -> str:
    """One character, with any marks that follow it."""
    if character in _SIGNS:
        return _SIGNS[character]
    if character in _MATHS:
        return protected_maths(_MATHS[character])
    if not ascii_only and not character.isascii():
        return character
    return _LIGATURES.get(character) or _TEXT.get(character) or _with_accents(character)


def _with_accents(character: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", character))
    is_latin = (base.isascii() and base.isalnum()) or base in "æÆøØ"
    if not marks or not is_latin or not all(mark in _ACCENTS for mark in marks):
        return character.translate(_LONE_MARKS)
    # LaTeX knows to drop the dot only under the commonest accents.
    latex = "\\i" if base == "i" and _ACCENTS[marks[0]] in "=~uv" else _TEXT.get(base, base).strip("{}")
    for accent in map(_ACCENTS.__getitem__, marks):
        latex = f"\\{accent}{latex}" if len(latex) == 1 and not accent.isalpha() else f"\\{accent}{{{latex}}}"
    return f"{{{latex}}}"
