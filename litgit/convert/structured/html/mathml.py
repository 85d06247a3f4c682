"""MathML as one line of text."""

from litgit.convert.structured import formulas
from litgit.convert.structured.html.tree import Node

_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})


def read_mathml(math: Node) -> str:
    """What the formula shows. Its TeX source, which no reader sees, serves only where it shows nothing."""
    is_content_markup = any(node.tag == "apply" for node in math.children if isinstance(node, Node))
    shown = "" if is_content_markup else formulas.finished(_linear(math))
    if shown:
        return shown
    annotations = (
        node.text for node in math.walk() if node.tag == "annotation" and "tex" in node.get("encoding").lower()
    )
    return formulas.from_tex(next(annotations, math.get("alttext"))) or (
        formulas.MISSING_FORMULA if math.text.strip() else ""
    )


def _linear(node: Node) -> str:
    tag = node.tag
    if tag in _UNSHOWN:
        return ""
    if tag in ("mi", "mn", "mo", "mtext", "ms"):
        return _token(node)
    elements = [child for child in node.children if isinstance(child, Node)]
    if tag == "mtable":
        return formulas.matrix([_linear(cell) for cell in row.children if isinstance(cell, Node)] for row in elements)
    parts = [_linear(child) for child in elements]
    if tag == "mfenced":
        separator = node.attributes.get("separators", ",").strip()[:1]
        return node.attributes.get("open", "(") + separator.join(parts) + node.attributes.get("close", ")")
    if tag == "mmultiscripts" and parts:
        cut = next((at for at, child in enumerate(elements) if child.tag == "mprescripts"), len(parts))
        before, after = parts[cut + 1 :], parts[1:cut]
        lead = formulas.with_scripts("", "".join(before[::2]), "".join(before[1::2]))
        return lead + formulas.with_scripts(parts[0], "".join(after[::2]), "".join(after[1::2]))
    if not elements:
        return " " if tag == "mspace" else node.text.strip()
    return _laid_out(node, parts)


def _token(node: Node) -> str:
    text = node.text if node.tag == "mtext" else node.text.strip()
    if node.tag == "mo":
        return f" {text} " if len(text) > 1 and text.isalpha() else formulas.operator(text)
    return formulas.in_alphabet(text, node.get("mathvariant"))


def _laid_out(node: Node, parts: list[str]) -> str:
    match node.tag, parts:
        case "mfrac", [above, below]:
            return formulas.fraction(above, below, ruled=node.get("linethickness").rstrip("emptx") not in ("0", "0.0"))
        case "msup", [base, above]:
            return formulas.with_scripts(base, above=above)
        case "mover", [base, above]:
            return formulas.accented(base, above)
        case "msub" | "munder", [base, below]:
            return formulas.with_scripts(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return formulas.with_scripts(base, below, above)
        case "mroot", [radicand, degree]:
            return formulas.root(radicand, degree)
        case "msqrt", _:
            return formulas.root("".join(parts))
        case "menclose", _ if node.get("notation") == "top":
            return formulas.accented("".join(parts), "¯")
        case "semantics" | "maction", _:
            return parts[0]
    return "".join(parts)
