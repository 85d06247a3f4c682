"""How an element's text is set, and whether anyone can see it."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from tinycss2.color4 import parse_color

from litgit.convert.structured.characters import is_monospaced
from litgit.convert.structured.html.css import Declarations
from litgit.convert.structured.html.tree import Node
from litgit.convert.structured.model import BLACK, WHITE, Colour, Look, is_illegible
from litgit.convert.structured.numbering import integer

_FAINTEST = 0.06
_OFF_SCREEN = 500  # points to the left or above; ten times as far to the right
_DEEPEST_SCRIPT = 4
_LENGTH = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d+)?|\.\d+))([a-z]*|%)")
_POINTS = {"": 0.75, "px": 0.75, "pt": 1, "pc": 12, "in": 72, "cm": 28.35, "mm": 2.835, "vw": 9.6, "vh": 6}
_SIZES = dict(
    zip("xx-small x-small small medium large x-large xx-large".split(), (7, 7.5, 10, 12, 13.5, 18, 24), strict=True)
)
_FONT_TAG_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_BOLD = {"font-weight": "bold"}
_MONOSPACED = {"font-family": "monospace"}
_DEFAULTS: dict[str, Declarations] = {
    **{f"h{n}": {**_BOLD, "font-size": f"{size}em"} for n, size in enumerate((2, 1.5, 1.17, 1, 0.83, 0.67), 1)},
    **dict.fromkeys(("b", "strong", "th"), _BOLD),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), _MONOSPACED),
    **{tag: {**_MONOSPACED, "white-space": "pre"} for tag in ("pre", "listing", "xmp", "plaintext")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "big": {"font-size": "larger"},
    "small": {"font-size": "smaller"},
    "s": {"text-decoration": "line-through"},
    "del": {"text-decoration": "line-through"},
    "strike": {"text-decoration": "line-through"},
    "noscript": {"display": "none"},
}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:[5-9]\d|100)%\)|circle\(0")
_SHRUNK = re.compile(r"scale[xy]?\(0(?:\.0\d*)?[,)]|translate[xy]?\(-\d{4}")


class Setting(NamedTuple):
    """What an element hands down to those in it."""

    look: Look = Look()
    font: str = ""
    ink: Colour | None = BLACK
    ground: Colour | None = WHITE
    transparent: bool = False
    invisible: bool = False  # which an element inside may undo
    removed: bool = False  # which none can
    keeps_lines: bool = False
    root_size: float = 12
    variables: Declarations = {}  # noqa: RUF012 - never changed in place


def setting_of(node: Node, outer: Setting) -> Setting:
    style = _DEFAULTS.get(node.tag, {}) | _old_attributes(node) | node.style
    if not style:
        return outer
    variables = {name: value for name, value in style.items() if name.startswith("--")}
    variables = outer.variables | variables if variables and len(outer.variables) < 2_000 else outer.variables
    for name in [name for name, value in style.items() if "var(" in value and name[0] != "-"]:
        style[name] = _VARIABLE.sub(
            lambda match: variables.get(match[1], match[2] or "unknown")[:99], style[name][:200]
        )
    size = _font_size(style.get("font-size", ""), outer)
    ink, transparent = _ink(style, outer)
    ground = _ground(style, outer.ground)
    invisible = {"hidden": True, "collapse": True, "visible": False}.get(style.get("visibility", ""), outer.invisible)
    # Many pages hide their whole body until a script has run.
    is_page = node.tag in ("html", "body")
    invisible = invisible and not is_page
    removed = outer.removed or (not is_page and _is_removed(style, size))
    font = style.get("font-family", outer.font)
    weight = style.get("font-weight")
    look = Look(
        size=size,
        bold=outer.look.bold if weight is None else weight.startswith("bold") or integer(weight) >= 600,
        script=(outer.look.script + _script(node, style, size, outer.look.size))[:_DEEPEST_SCRIPT],
        hidden=removed or invisible or transparent or is_illegible(size, ink, ground),
        monospaced=is_monospaced(font),
        struck=outer.look.struck or node.tag == "del" or "line-through" in style.get("text-decoration", ""),
    )
    spacing = style.get("white-space")
    keeps_lines = outer.keeps_lines if spacing is None else spacing.startswith(("pre", "break"))
    root_size = size if node.tag == "html" else outer.root_size
    return Setting(look, font, ink, ground, transparent, invisible, removed, keeps_lines, root_size, variables)


def _old_attributes(node: Node) -> Declarations:
    """The styles that HTML had attributes for."""
    attributes = node.attributes
    style = {"display": "none"} if "hidden" in attributes and attributes["hidden"] != "until-found" else {}
    if node.tag == "dialog" and "open" not in attributes:
        style["display"] = "none"
    if node.tag == "a" and "href" in attributes:
        style["color"] = "unknown"  # the browser's own for links
    if "bgcolor" in attributes:
        style["background-color"] = _old_colour(attributes["bgcolor"])
    if node.get("background"):
        style["background-image"] = "url()"
    if colour := {"font": node.get("color"), "body": node.get("text")}.get(node.tag, node.get("mathcolor")):
        style["color"] = _old_colour(colour)
    if node.tag == "font":
        if size := node.get("size").strip():
            step = integer(size.lstrip("+"), 3) + (3 if size[0] in "+-" else 0)
            style["font-size"] = f"{_FONT_TAG_SIZES[min(max(step, 1), 7) - 1]}pt"
        if face := node.get("face"):
            style["font-family"] = face.lower()
    return style


def _old_colour(value: str) -> str:
    value = value.strip().lower()
    return f"#{value}" if re.fullmatch("[0-9a-f]{6}", value) else value


def _length(value: str, em: float, percent: float) -> float | None:
    """In points."""
    match = _LENGTH.fullmatch(value)
    scale = (_POINTS | {"em": em, "rem": em, "ex": em / 2, "%": percent / 100}).get(match[2]) if match else None
    return float(match[1]) * scale if match and scale is not None else None


def _font_size(value: str, outer: Setting) -> float:
    size = outer.look.size
    if value in ("smaller", "larger"):
        # Browsers keep such type legible, however many unclosed tags ask for smaller.
        return min(size * 1.2, 200) if value == "larger" else max(size / 1.2, min(size, 6))
    stated = _SIZES.get(value) or _length(value, outer.root_size if value.endswith("rem") else size, size)
    return size if stated is None or stated < 0 else min(stated, 1_000)


@lru_cache(maxsize=512)
def _colour(value: str) -> tuple[Colour, float] | None:
    """The colour and its opacity."""
    try:
        parsed: Any = parse_color(value)
        if parsed is None or isinstance(parsed, str):
            return None
        red, green, blue = (round(255 * min(max(part or 0, 0), 1)) for part in parsed.to("srgb").coordinates)
    except (NotImplementedError, ValueError, ArithmeticError):
        return None
    return (red, green, blue), parsed.alpha


def _ink(style: Declarations, outer: Setting) -> tuple[Colour | None, bool]:
    """The text's colour, and whether it is transparent."""
    value = style.get("-webkit-text-fill-color") or style.get("color", "inherit")
    if style.get("text-shadow", "none") != "none":
        return None, False
    if value in ("inherit", "currentcolor", "unset"):
        return outer.ink, outer.transparent
    colour = _colour(value)
    # Transparent letters over a gradient of their own are cut out of it.
    painted = style.get("background-image", "none") != "none"
    return (colour[0], colour[1] < _FAINTEST and not painted) if colour else (None, False)


def _ground(style: Declarations, outer: Colour | None) -> Colour | None:
    if style.get("background-image", "none") != "none":
        return None
    value = style.get("background-color", "none")
    colour = next(filter(None, map(_colour, [value, *value.split()])), None)
    if colour is None:
        return None if "unknown" in value or "(" in value else outer
    return colour[0] if colour[1] > 0.9 else outer if colour[1] < _FAINTEST else None


def _is_removed(style: Declarations, size: float) -> bool:
    if style.get("display") == "none" or style.get("content-visibility") == "hidden" or style.get("mso-hide") == "all":
        return True
    opacity = _LENGTH.fullmatch(style.get("opacity", ""))
    if opacity and float(opacity[1]) / (100 if opacity[2] else 1) < _FAINTEST:
        return True
    if _CLIPPED.match(style.get("clip") or style.get("clip-path", "")) or _SHRUNK.search(style.get("transform", "")):
        return True
    if style.get("overflow") in ("hidden", "clip"):
        sides = (_length(style.get(name, ""), size, 600) for name in ("width", "height", "max-width", "max-height"))
        if any(side is not None and side <= 1 for side in sides):
            return True
    positioned = style.get("position") in ("absolute", "fixed", "relative")
    for name in ("text-indent", "margin-left", "margin-top", *(("left", "top", "right") if positioned else ())):
        offset = (_length(style[name], size, 450) or 0) if name in style else 0
        if offset < -_OFF_SCREEN or (offset > 10 * _OFF_SCREEN and "top" not in name):
            return True
    return False


def picture_height(picture: Node) -> float | None:
    """In points, if it is stated."""
    return _length(picture.style.get("height") or picture.get("height").strip(), 12, 600)


def _script(node: Node, style: Declarations, size: float, outer_size: float) -> str:
    if node.tag in ("sup", "sub"):  # style sheets often move these by other means, and reset their alignment
        return "^" if node.tag == "sup" else "_"
    if node.tag not in ("span", "a", "font", "i", "em", "b", "small"):
        return ""
    alignment = style.get("vertical-align", "")
    if alignment in ("super", "sub"):
        return "^" if alignment == "super" else "_"
    rise = (_length(alignment, 12, 12) or 0) if "font-size" in style and "display" not in style else 0
    is_in_line = style.get("display", "inline").startswith("inline") and size <= outer_size
    if not rise and is_in_line and style.get("position") == "relative":
        top, bottom = (_length(style.get(side, ""), size, 0) for side in ("top", "bottom"))
        shift = (bottom or 0) if top is None else -top
        # A label is often nudged by a pixel or two. Type of full size must move further, and be short.
        is_script = abs(shift) > 0.18 * size if size < outer_size else abs(shift) > 0.25 * size and _is_short(node)
        rise = shift if is_script and abs(shift) < 1.5 * outer_size else 0
    if not rise and is_in_line and alignment in ("top", "text-top") and size < 0.85 * outer_size and _is_short(node):
        return "^"
    return "^" if rise > 2 else "_" if rise < -1 else ""


def _is_short(node: Node) -> bool:
    return len(node.text.strip()) <= 4
