"""A DOCX file's styles and list numbers."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from litgit.convert.structured.characters import is_monospaced
from litgit.convert.structured.model import BLACK, WHITE, Colour, Look, Role, is_illegible
from litgit.convert.structured.numbering import integer, item_label, numeral
from litgit.convert.structured.word_styles import heading_level, style_role
from litgit.convert.structured.xml_parts import Element, attribute, child, children, local_name

# Each setting of a run or a paragraph, by the name of its element.
Properties = dict[str, str]

_LONGEST_CHAIN = 50
_OFF = ("0", "false", "off")
_BODY_TEXT = 9  # as an outline level
_SYSTEMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SYSTEMS |= dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting"), "一")
_HIGHLIGHTS = {"white": WHITE, "black": BLACK}


class Style(NamedTuple):
    run: Properties
    paragraph: Properties
    level: int = 0
    role: Role = "prose"
    is_shaded: bool = False  # a table's, in some of its parts


def properties(element: Element | None) -> Properties:
    found: Properties = {}
    for setting in element if element is not None else ():
        name = local_name(setting)
        if name == "numPr":
            found |= properties(setting)
        elif name == "rFonts":
            font = attribute(setting, "asciiTheme") or attribute(setting, "ascii")
            found |= {name: font} if font else {}
        elif name == "shd":
            found[name] = attribute(setting, "color" if attribute(setting, "val") == "solid" else "fill")
        else:
            found[name] = attribute(setting, "val")
    return found


def is_on(settings: Mapping[str, str], name: str) -> bool:
    return name in settings and settings[name] not in _OFF


def colour(value: str | None) -> Colour | None:
    if value is None or not re.fullmatch("[0-9A-Fa-f]{6}", value):
        return None
    return int(value[:2], 16), int(value[2:4], 16), int(value[4:], 16)


def look_of(run: Properties, ground: Colour | None) -> Look:
    size = integer(run.get("sz", ""), 20) / 2
    ground = colour(run.get("shd")) or ground
    if run.get("highlight", "none") != "none":
        ground = _HIGHLIGHTS.get(run["highlight"])
    way = {"superscript": "^", "subscript": "_"}.get(run.get("vertAlign", ""), "")
    struck = is_on(run, "strike") or is_on(run, "dstrike")
    # The automatic colour is whichever shows on its ground.
    hidden = is_on(run, "vanish") or is_illegible(size, colour(run.get("color")), ground)
    return Look(size, is_on(run, "b"), way, hidden, is_monospaced(run.get("rFonts", "")), struck)


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in children(root, "style")}
        self.run_defaults = properties(child(root, "docDefaults", "rPrDefault", "rPr"))
        defaults = (name for name, style in self._elements.items() if _is_default_paragraph(style))
        self.default = next(defaults, "")
        self._resolved: dict[str, Style] = {}

    def __getitem__(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            self._resolved[style_id] = self._resolve(style_id)
        return self._resolved[style_id]

    def _resolve(self, style_id: str) -> Style:
        if style_id not in self._elements:
            # Programs that write DOCX often use a built-in style without defining it.
            return Style({}, {}, heading_level(style_id), style_role(style_id) or "prose")
        chain: list[Element] = []
        while (element := self._elements.get(style_id)) is not None and len(chain) < _LONGEST_CHAIN:
            chain.append(element)
            style_id = attribute(child(element, "basedOn"), "val") or "\0"
        style = Style({}, {})
        for element in reversed(chain):
            name = attribute(child(element, "name"), "val")
            paragraph = properties(child(element, "pPr"))
            role = style_role(name)
            level = heading_level(name) or outline_level(paragraph, 0 if role or "toc" in name.lower() else style.level)
            inherited = "prose" if level or style.role in ("title", "subtitle", "author", "date") else style.role
            shaded = style.is_shaded or any(colour(attribute(shade, "fill")) for shade in element.iter("{*}shd"))
            run = style.run | properties(child(element, "rPr"))
            style = Style(run, style.paragraph | paragraph, level, role or inherited, shaded)
        return style


def outline_level(paragraph: Properties, otherwise: int) -> int:
    if "outlineLvl" not in paragraph:
        return otherwise
    level = integer(paragraph["outlineLvl"], _BODY_TEXT)
    return level + 1 if 0 <= level < _BODY_TEXT else 0


def _is_default_paragraph(style: Element) -> bool:
    return attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true", "on")


class Numbers:
    """Word stores no item's number, and counts them as it lays out the page."""

    def __init__(self, root: Element | None) -> None:
        abstracts = {attribute(item, "abstractNumId"): item for item in children(root, "abstractNum")}
        linked = {attribute(child(item, "styleLink"), "val"): key for key, item in abstracts.items()}
        linked.pop("", None)
        self._lists: dict[str, tuple[str, dict[int, Properties]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for number in children(root, "num"):
            name, key = attribute(number, "numId"), attribute(child(number, "abstractNumId"), "val")
            key = linked.get(attribute(child(abstracts.get(key), "numStyleLink"), "val"), key)
            defined = [*list(children(abstracts.get(key), "lvl"))[:9], *number.iter("{*}lvl")]
            self._lists[name] = key, {integer(attribute(level, "ilvl")): properties(level) for level in defined}
            for override in children(number, "lvlOverride"):
                if start := attribute(child(override, "startOverride"), "val"):
                    self._restarts[name, integer(attribute(override, "ilvl"))] = integer(start, 1)

    def next_label(self, paragraph: Properties, style_id: str) -> tuple[str, int]:
        """The paragraph's label and its depth in the list, which is 0 outside any."""
        name = paragraph.get("numId", "")
        if name not in self._lists:
            return "", 0
        key, levels = self._lists[name]
        own = next((at for at, level in levels.items() if level.get("pStyle") == style_id), 0)
        depth = min(max(integer(paragraph.get("ilvl", ""), own), 0), 8)
        level = levels.get(depth, {})
        counts = {at: count for at, count in self._counts.get(key, {}).items() if at <= depth}
        following = counts[depth] + 1 if depth in counts else integer(level.get("start", ""), 1)
        counts[depth] = self._restarts.pop((name, depth), following)
        self._counts[key] = counts

        def written(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            outer = levels.get(at, {})
            count = counts.setdefault(at, integer(outer.get("start", ""), 1))
            return numeral(count, "1" if is_on(level, "isLgl") else _SYSTEMS.get(outer.get("numFmt", ""), "1"))

        if level.get("numFmt", "bullet") == "bullet":
            return "-" if level.get("lvlText", "-").strip() else "", depth + 1
        return item_label(re.sub("%([1-9])", written, level.get("lvlText", "")[:60])), depth + 1
