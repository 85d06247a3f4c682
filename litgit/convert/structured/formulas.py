"""Formulas on one line: Unicode where it is unambiguous, and TeX's notation where it is not."""

import re
import unicodedata
from collections.abc import Iterable

from litgit.text.superscripts import script

MISSING_FORMULA = "[formula]"

_RELATIONS = frozenset("=≠<>≤≥≈≡∼≃≅∝∈∉⊂⊆⊃⊇→←↔⇒⇐⇔⟹⟺↦")
_ATOM = re.compile(r"[\d.]+|[^\W\d_]+|.")
_ACCENTS = {
    "overline": "¯‾―_\u0304\u0305",
    "hat": "^ˆ\u0302",
    "tilde": "~˜\u0303",
    "vec": "→\u20d7",
    "dot": "˙\u0307",
    "ddot": "¨\u0308",
}
_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "FRAKTUR"}


def operator(sign: str) -> str:
    return f" {sign} " if sign in _RELATIONS else sign


def fraction(above: str, below: str, *, ruled: bool = True) -> str:
    # The outer spaces keep 2½ from reading as 21/2, and ½x as 1/2x.
    return f" {_grouped(above)}/{_grouped(below)} " if ruled else f"{{{above.strip()} \\atop {below.strip()}}}"


def root(radicand: str, degree: str = "") -> str:
    return f"\\sqrt[{degree.strip()}]{{{radicand.strip()}}}" if degree.strip() else f"√({radicand.strip()})"


def with_scripts(base: str, below: str = "", above: str = "") -> str:
    base = f"({base.strip()})" if base.endswith(" ") and "/" in base and base.strip()[-1] not in ")]" else base.rstrip()
    # In a formula, a star on the line is a product.
    raised = f"^{{{above.strip()}}}" if above.strip() in ("*", "∗") else script(_tight(above), "^")
    return base + script(_tight(below), "_") + raised


def accented(base: str, mark: str) -> str:
    name = next((name for name, marks in _ACCENTS.items() if mark.strip() and mark.strip() in marks), None)
    return f"\\{name}{{{base.strip()}}}" if name else with_scripts(base, above=mark)


def matrix(rows: Iterable[Iterable[str]]) -> str:
    return "; ".join(", ".join(filter(None, map(str.strip, row))) for row in rows)


def in_alphabet(letters: str, variant: str) -> str:
    """ℝ is not R."""
    alphabet = _ALPHABETS.get(variant)
    return "".join(_letter(letter, alphabet) for letter in letters) if alphabet else letters


def finished(formula: str) -> str:
    """Without the invisible operators, which MathML has for machines to read."""
    formula = re.sub("[\u2062-\u2064]", "", formula.replace("\u2061", " "))
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", " ".join(formula.split()))


def from_tex(tex: str) -> str:
    tex = " ".join(tex.split()).strip("$ ")
    wrapped = re.fullmatch(r"\{\\(?:display|text)style (.*)\}|\\[(\[](.*)\\[)\]]", tex)
    tex = (wrapped[1] or wrapped[2] or "").strip() if wrapped else tex
    return f"${tex}$" if tex else ""


def _grouped(term: str) -> str:
    term = term.strip()
    return term if _ATOM.fullmatch(term) else f"({term})"


def _tight(text: str) -> str:
    return re.sub(r" (\W) ", r"\1", finished(text))


def _letter(letter: str, alphabet: str) -> str:
    name = f"{'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
    for candidate in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
