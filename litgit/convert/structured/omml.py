"""Word's equations as one line of text."""

from litgit.convert.structured import formulas
from litgit.convert.structured.xml_parts import Element, attribute, child, children, local_name


def read_omml(equation: Element) -> str:
    return formulas.finished(_linear(equation))


def _linear(element: Element | None) -> str:
    if element is None:
        return ""
    name = local_name(element)
    if name in ("del", "moveFrom") or name.endswith("Pr"):
        return ""
    if name == "r":
        text = "".join(part.text or "" for part in children(element, "t"))
        variant = next((attribute(alphabet, "val") for alphabet in element.iter("{*}scr")), "")
        return "".join(map(formulas.operator, formulas.in_alphabet(text, variant)))
    if name in ("m", "eqArr"):
        rows = [children(row, "e") for row in children(element, "mr")] or [iter([e]) for e in children(element, "e")]
        return formulas.matrix(map(_linear, row) for row in rows)
    if name == "oMathPara":
        return " ; ".join(filter(None, map(_linear, element)))
    if name == "d":
        inside = _setting(element, "sepChr", "|").join(map(_linear, children(element, "e")))
        return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
    parts = [(local_name(part), _linear(part)) for part in element]
    laid_out = _laid_out(name, element, dict(parts))
    return "".join(text for _, text in parts) if laid_out is None else laid_out


def _laid_out(name: str, element: Element, parts: dict[str, str]) -> str | None:
    base, below, above = parts.get("e", ""), parts.get("sub", ""), parts.get("sup", "")
    match name:
        case "f":
            ruled = _setting(element, "type", "bar") != "noBar"
            return formulas.fraction(parts.get("num", ""), parts.get("den", ""), ruled=ruled)
        case "sSub" | "sSup" | "sSubSup":
            return formulas.with_scripts(base, below, above)
        case "sPre":
            return formulas.with_scripts("", below, above) + base
        case "rad":
            return formulas.root(base, parts.get("deg", ""))
        case "nary":
            return f"{formulas.with_scripts(_setting(element, 'chr', '∫'), below, above)} {base}"
        case "func":
            return f" {parts.get('fName', '')}{'' if base.startswith('(') else ' '}{base}"
        case "acc":
            return formulas.accented(base, _setting(element, "chr", "^"))
        case "bar":
            return formulas.accented(base, "¯") if _setting(element, "pos", "") == "top" else f"\\underline{{{base}}}"
        case "limLow":
            return formulas.with_scripts(base, parts.get("lim", ""))
        case "limUpp":
            return formulas.with_scripts(base, above=parts.get("lim", ""))
    return None


def _setting(element: Element, name: str, default: str) -> str:
    setting = child(element, f"{local_name(element)}Pr", name)
    return default if setting is None else attribute(setting, "val")
