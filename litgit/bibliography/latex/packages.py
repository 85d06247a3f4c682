"""Formulae of mhchem, quantities of siunitx and the astronomers' ions, as LaTeX that needs no package."""

import re
from collections.abc import Callable
from typing import NamedTuple

from litgit.bibliography.latex.symbols import table

_PREFIXES = table(
    "atto a femto f pico p nano n micro µ milli m centi c deci d hecto h kilo k mega M giga G tera T peta P"
)
_UNITS = table(r"""
    metre m meter m gram g kilogram kg second s ampere A kelvin K mole mol candela cd hertz Hz newton N pascal Pa
    joule J watt W coulomb C volt V farad F ohm Ω siemens S weber Wb tesla T henry H lumen lm lux lx becquerel Bq
    gray Gy sievert Sv katal kat radian rad steradian sr degreeCelsius °C celsius °C degree ° arcminute ′ arcsecond ″
    minute min hour h day d litre L liter L tonne t hectare ha electronvolt eV dalton Da astronomicalunit au bel B
    decibel dB neper Np bar bar barn b angstrom Å percent \% bit bit byte B mmHg mmHg knot kn um µm us µs uL µL ug µg
""") | {name: name for name in "nm mm cm km mg kg ms ns ps fs Hz kHz MHz GHz THz eV meV keV MeV GeV TeV mL kW".split()}
_POWERS_BEFORE, _POWERS_AFTER = {"square": "2", "cubic": "3"}, {"squared": "2", "cubed": "3"}
UNIT_COMMANDS = frozenset((*_PREFIXES, *_UNITS, *_POWERS_BEFORE, *_POWERS_AFTER, "per", "tothe"))

_UNIT_PART = re.compile(r"\\tothe\s*\{([^{}]*)\}|\\([A-Za-z]+)\s*|(\\.|[^\\]+)")
_BARE_POWER = re.compile(r"([\^_])(-?[0-9]+|[A-Za-z])")
_ARROWS = table("<=>> ⇌ <<=> ⇌ <=> ⇌ <--> ⇄ <-> ↔ -> → <- ←")
_FORMULA_PART = re.compile(
    rf"(?P<kept>\$[^$]*\$|\\[A-Za-z]+|\\.)|(?P<arrow>{'|'.join(_ARROWS)})"
    r"|(?P<way>[\^_])(?:\{(?P<braced>[^{}]*)\}|(?P<bare>[0-9]+(?:[+-](?![A-Za-z]))?|[A-Za-z+-]))"
    r"|(?<=[A-Za-z)\]])(?P<count>[0-9]+(?:\.[0-9]+(?![0-9]|H2O))?)"
    r"|(?<=[A-Za-z0-9)\]])(?P<charge>[+-])(?=$|[\s,/)]|\([a-z]+\))|(?P<bond>[*#]|(?<=\w)\.(?=\w))"
)
_NUMERALS = (
    "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv xxvi".split()
)


def _formula(written: str) -> str:
    return _FORMULA_PART.sub(_formula_part, written)


def _formula_part(part: re.Match[str]) -> str:
    if part["way"] or part["count"] or part["charge"]:
        way = part["way"] or ("_" if part["count"] else "^")
        return f"{way}{{{part['braced'] or part['bare'] or part['count'] or part['charge'] or ''}}}"
    return part["kept"] or _ARROWS.get(part[0]) or ("≡" if part[0] == "#" else "·")


def _number(written: str) -> str:
    digits = written.strip().replace("+-", "±")
    power = re.fullmatch(r"(.*?)[eE]\+?(-?[0-9]+)", digits)
    return f"{power[1]}{' × ' if power[1] else ''}10^{{{power[2]}}}" if power else digits


def _unit(written: str) -> str:
    factors: list[list[str]] = []  # each a symbol, a sign and a power
    prefix = sign = power = ""
    for exponent, name, literal in _UNIT_PART.findall(written):
        if name in _PREFIXES:
            prefix = _PREFIXES[name]
        elif name == "per":
            sign = "-"
        elif name in _POWERS_BEFORE:
            power = _POWERS_BEFORE[name]
        elif (exponent or name in _POWERS_AFTER) and factors:
            factors[-1][2] = exponent or _POWERS_AFTER[name]
        elif name or literal.strip():
            symbol = _UNITS.get(name, f"\\{name}{{}}") if name else _BARE_POWER.sub(r"\1{\2}", literal.strip())
            factors.append([prefix + re.sub(r"(?<![0-9])\.", r"\\,", symbol), sign, power])
            prefix = sign = power = ""
    return "\\,".join(f"{unit}^{{{sign}{power or 1}}}" if sign or power else unit for unit, sign, power in factors)


def _quantity(number: str, unit: str) -> str:
    symbol = _unit(unit)
    return _number(number) + ("" if symbol in ("°", "′", "″") else "\\,") + symbol


def _angle(written: str) -> str:
    return "".join(f"{part.strip()}{sign}" for part, sign in zip(written.split(";"), "°′″", strict=False) if part)


def _ion(element: str, stage: str) -> str:
    numeral = {str(number): numeral for number, numeral in enumerate(_NUMERALS, 1)}.get(stage.strip(), stage)
    return f"{element}\\,{numeral.upper() if numeral.isalpha() else numeral}"


class Expansion(NamedTuple):
    arguments: int
    expand: Callable[..., str]


EXPANSIONS = {
    "ce": Expansion(1, _formula),
    **dict.fromkeys(("SI", "qty"), Expansion(2, _quantity)),
    **dict.fromkeys(("si", "unit"), Expansion(1, _unit)),
    **dict.fromkeys(
        ("SIrange", "qtyrange"),
        Expansion(3, lambda low, high, unit: f"{_quantity(low, unit)} to {_quantity(high, unit)}"),
    ),
    "num": Expansion(1, _number),
    "numrange": Expansion(2, lambda low, high: f"{_number(low)} to {_number(high)}"),
    "ang": Expansion(1, _angle),
    "ion": Expansion(2, _ion),
}
