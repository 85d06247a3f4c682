"""A document's own style sheets, as far as they bear on its text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from litgit.convert.document import Heartbeat

Declarations = dict[str, str]

_SCREEN_WIDTH = 1280  # pixels
_DEEPEST_RULE = 8
_PROPERTIES = frozenset(
    "background background-color background-image bottom clip clip-path color content-visibility display font "
    "font-family font-size font-weight height left list-style list-style-type margin-left margin-top max-height "
    "max-width mso-hide mso-list opacity overflow position right text-decoration text-indent text-shadow top "
    "transform vertical-align visibility white-space width -webkit-text-fill-color".split()
)
_PARENTHESISED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAME = re.compile(r"[.#]([\w-]++)(?!\\)")
_WIDTH_QUERY = re.compile(r"\((min|max)-(?:device-)?width: ?([\d.]{1,8})(px|r?em)\)")
_FONT = re.compile(r"(?:^|\s)([\d.]+(?:px|pt|r?em|%)|0)(?:\s*/\s*\S+)?\s+(.+)")


class Rule(NamedTuple):
    selector: str
    specificity: tuple[int, int, int]
    names: frozenset[str]  # the classes and ids that a page must have for it to match
    normal: Declarations
    important: Declarations


StyleSheet = list[Rule]


class Cascade:
    """The declarations that win for each element of a page."""

    def __init__(self, page: LexborHTMLParser, sheets: list[StyleSheet], heartbeat: Heartbeat) -> None:
        self._normal: dict[int, Declarations] = {}
        self._important: dict[int, Declarations] = {}
        rules = sorted((rule for sheet in sheets for rule in sheet), key=lambda rule: rule.specificity)
        words = _names_in(page) if rules else set()
        for count, rule in enumerate(rule for rule in rules if rule.names <= words):
            if count % 200 == 199:
                heartbeat()
            try:
                elements = page.css(rule.selector)
            except SelectolaxError:  # a pseudo-element, or a state such as :target that no element is in
                continue
            for element in elements:
                self._normal.setdefault(element.mem_id, {}).update(rule.normal)
                if rule.important:
                    self._important.setdefault(element.mem_id, {}).update(rule.important)

    def style_of(self, element: LexborNode, inline: str) -> Declarations:
        normal, important = _inline(inline) if inline else ({}, {})
        return self._normal.get(element.mem_id, {}) | normal | self._important.get(element.mem_id, {}) | important


def parse_sheet(css: str, find_sheet: Callable[[str], StyleSheet] | None = None) -> StyleSheet:
    return list(_rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True), find_sheet, 0))


def applies_on_screen(media: str) -> bool:
    """Whether a media query holds for an ordinary desktop screen."""
    for query in media.lower().split(","):
        rest = re.sub(r"\b(?:only|screen|all|and|not print)\b", "", _WIDTH_QUERY.sub("", query))
        bounds = [
            (kind, _number(size) * (1 if unit == "px" else 16)) for kind, size, unit in _WIDTH_QUERY.findall(query)
        ]
        if not rest.strip() and all((size <= _SCREEN_WIDTH) == (kind == "min") for kind, size in bounds):
            return True
    return False


def _number(text: str) -> float:
    return float(text) if re.fullmatch(r"(?:\d*+\.)?\d++", text) else 0


def _names_in(page: LexborHTMLParser) -> set[str]:
    named = (element.attributes for element in page.css("[class], [id]"))
    return {name for attributes in named for name in f"{attributes.get('class')} {attributes.get('id')}".split()}


def _rules(parsed: Iterable[Any], find_sheet: Callable[[str], StyleSheet] | None, depth: int) -> Iterator[Rule]:
    for rule in parsed:
        if rule.type == "qualified-rule":
            normal, important = _declarations(rule.content)
            for selector in _selectors(rule.prelude) if normal or important else ():
                bare = _PARENTHESISED.sub("", selector)
                classes = bare.count(".") + bare.count(":") + selector.count("[")
                specificity = bare.count("#"), classes, len(re.findall(r"(?:^|[\s>+~])[A-Za-z]", bare))
                names = frozenset(() if "(" in bare or ")" in bare else _NAME.findall(bare))
                yield Rule(selector, specificity, names, normal, important)
        elif rule.type == "at-rule" and depth < _DEEPEST_RULE:
            name, prelude = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
            if name == "import" and find_sheet:
                yield from find_sheet(re.sub(r"""^url\(|["')]""", "", prelude).partition(" ")[0])
            elif rule.content and (
                (name == "media" and applies_on_screen(prelude))
                or (name in ("layer", "supports") and not prelude.startswith("not"))
            ):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True), find_sheet, depth + 1)


def _selectors(prelude: list[Any]) -> list[str]:
    groups: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    # To an HTML parser, the prefix of `epub:type` is part of the attribute's name.
    selectors = (re.sub(r"(?<=\[)(\w+)\|(?!=)", r"\1\\:", tinycss2.serialize(group).strip()) for group in groups)
    return [selector for selector in selectors if 0 < len(selector) < 1_000]


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declarations, Declarations]:
    return _declarations(style)


def _declarations(css: Any) -> tuple[Declarations, Declarations]:
    """The normal and the important ones."""
    found: tuple[Declarations, Declarations] = {}, {}
    for item in tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration" and (item.lower_name in _PROPERTIES or item.name.startswith("--")):
            value = tinycss2.serialize(token for token in item.value if token.type != "comment").strip().lower()
            found[item.important].update(_longhands(item.lower_name, value))
    return found


def _longhands(name: str, value: str) -> Declarations:
    if name == "font":
        font = _FONT.search(value)
        weight = "bold" if "bold" in value else "normal"
        return {"font-size": font[1], "font-family": font[2], "font-weight": weight} if font else {}
    if name == "background":
        return {"background-color": value, "background-image": value if re.search(r"url\(|gradient", value) else "none"}
    return {"list-style-type" if name == "list-style" else name: value}
