"""How superscripts and subscripts are written in a text: 10³ is not 103."""

_RAISED = dict(
    zip("0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)
)
_LOWERED = dict(zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
# Signs that read the same wherever they stand.
_SELF_EVIDENT = "*∗⁎†‡§¶′″'’‘\"“”°◦®©™,.;:⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ºª "


def script(text: str, way: str) -> str:
    """The text raised (`way` is `^`) or lowered (`_`): in Unicode's forms where it has them all, else as in TeX."""
    core = text.strip()
    if not core.strip(_SELF_EVIDENT):
        return text
    forms = _RAISED if way == "^" else _LOWERED
    # A dash between numbers is a range of references, and must not turn into a minus.
    if all(character in forms for character in core) and "–" not in core[1:]:
        return text.replace(core, "".join(forms[character] for character in core))
    return text.replace(core, f"{way}{{{core}}}")
