"""Parsing a page as a browser does, into a tree that carries its styles."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from litgit.convert.document import Heartbeat
from litgit.convert.refusals import too_deep
from litgit.convert.structured.html.css import Cascade, Declarations, StyleSheet, applies_on_screen, parse_sheet
from litgit.convert.structured.xml_parts import without_doctype
from litgit.corpus.settings import Limits

# Finds the style sheet that an address names, if it is part of the same file.
FindSheet = Callable[[str], StyleSheet]

# Tags that are never closed pile up on a sloppy page, with text between them. That is not nesting as the limit
# means it, so it is allowed to go this many times as deep.
_UNCLOSED_ALLOWANCE = 25
_MOST_REOPENED = 1_000_000
_VOID = frozenset("area base basefont br col embed frame hr img input link meta param source track wbr".split())
_SELF_ENDING = frozenset("a dd dt li option p rp rt tbody td th tr".split())
_CONTAINERS = ("blockquote", "div", "dl", "ol", "section", "table", "ul")
_FORMATTING = frozenset("b big code em font i nobr s small strike strong tt u".split())
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*+)[^<>]*+>", re.I | re.S)
_EMPTY_ELEMENT = re.compile(r"""<([A-Za-z][^\s/<>]*+)((?:[^<>"'/]|"[^"<]*+"|'[^'<]*+')*+)/>""")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


@dataclass(slots=True, eq=False)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    style: Declarations = field(default_factory=dict)
    children: list["Node | str"] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    @property
    def kinds(self) -> list[str]:
        """What the element says it is, in its classes, its ARIA role and its EPUB type."""
        return f"{self.get('class')} {self.get('role')} {self.get('epub:type')}".lower().split()

    @property
    def text(self) -> str:
        return "".join(self._strings())

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self._strings()))

    def opening(self, most: int) -> str:
        """The start of its text. Unclosed tags nest deeply, and each holds all the rest of the page."""
        text = ""
        for string in self._strings():
            text += string[: most - len(text)]
            if len(text) == most:
                break
        return text

    def _strings(self) -> Iterator[str]:
        waiting: list[Node | str] = [self]
        while waiting:
            item = waiting.pop()
            if isinstance(item, str):
                yield item
            else:
                waiting += reversed(item.children)

    def walk(self) -> Iterator["Node"]:
        """This element and all in it, in the order of the markup."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += (child for child in reversed(node.children) if isinstance(child, Node))


def parse_page(
    markup: str, limits: Limits, heartbeat: Heartbeat, *, is_xml: bool = False, find_sheet: FindSheet | None = None
) -> Node:
    markup = without_doctype(markup)
    if is_xml:
        markup = _as_html(markup)
    _require_parsable(markup, limits)
    # The doctype chooses the standard's rules over those for pages of the 1990s.
    parsed = LexborHTMLParser(f"<!DOCTYPE html>{markup}")
    heartbeat()
    sheets = []
    has_unread_sheet = False
    for element in parsed.css("style, link[rel~=stylesheet i]:not([rel~=alternate i])"):
        if applies_on_screen(element.attributes.get("media") or ""):
            if element.tag == "style":
                sheets.append(parse_sheet(element.text(), find_sheet))
            elif find_sheet:
                sheets.append(find_sheet(element.attributes.get("href") or ""))
            else:
                has_unread_sheet = True
    assert parsed.root is not None
    root = _tree(parsed.root, Cascade(parsed, sheets, heartbeat), limits, heartbeat)
    # A dark ground that the page gives itself hides nothing if another file makes the text light.
    root.style = {"color": "unknown"} if has_unread_sheet else {}
    return root


def _as_html(markup: str) -> str:
    """An HTML parser takes `<title/>` for an opening tag, and CDATA for a comment."""
    markup = _CDATA.sub(lambda match: match[1].replace("&", "&amp;").replace("<", "&lt;"), markup)
    return _EMPTY_ELEMENT.sub(lambda m: m[0] if m[1].lower() in _VOID else f"<{m[1]}{m[2]}></{m[1]}>", markup)


def _require_parsable(markup: str, limits: Limits) -> None:
    """Follow the tags roughly before parsing, which takes time and memory as the square of their depth."""
    stack: list[tuple[str, str]] = []
    places: defaultdict[str, list[int]] = defaultdict(list)
    dangling: set[str] = set()  # formatting that was never closed, which the parser opens again in each new block
    reopened = 0
    for match in _TAG.finditer(markup):
        tag = (match[3] or "").lower()
        if not tag or tag in _VOID:
            continue
        if places[tag] and _closes(tag, places, is_end_tag=bool(match[2])):
            start = places[tag][-1]
            dangling.update(written for name, written in stack[start + 1 :] if name in _FORMATTING)
            for name, _ in stack[start:]:
                places[name].pop()
            del stack[start:]
            if tag in ("td", "th", "tr", "table") and not places["table"][1:]:
                dangling.clear()
        if not match[2] and not (match[0].endswith("/>") and (places["svg"] or places["math"])):
            places[tag].append(len(stack))
            stack.append((tag, match[0]))
            reopened += len(dangling)
            if len(stack) > _UNCLOSED_ALLOWANCE * limits.nesting or reopened > _MOST_REOPENED:
                raise too_deep(limits)


def _closes(tag: str, places: defaultdict[str, list[int]], *, is_end_tag: bool) -> bool:
    """Whether the tag ends the last open element of its name, and with it all that has been opened since."""
    if not is_end_tag and tag not in _SELF_ENDING:
        return False
    if is_end_tag and tag not in _FORMATTING and tag not in ("span", "p", "a"):
        return True
    barriers = ("table",) if tag in ("tbody", "td", "th", "tr") else _CONTAINERS
    return all(places[name][-1:] < places[tag][-1:] for name in barriers)


def _tree(root: LexborNode, cascade: Cascade, limits: Limits, heartbeat: Heartbeat) -> Node:
    top = Node("")
    waiting = [(top, iter([root]), 0)]
    bare_levels = count = 0  # the first counts those that have opened since the last text
    while waiting:
        parent, elements, depth = waiting[-1]
        element = next(elements, None)
        if element is None:
            waiting.pop()
            bare_levels = max(bare_levels - 1, 0)
            continue
        tag = element.tag or "-"
        if tag == "-text":
            text = element.text_content or ""
            parent.children.append(text)
            bare_levels = bare_levels if text.isspace() else 0
        elif not tag.startswith("-"):
            attributes = {name: value or "" for name, value in element.attributes.items()}
            node = Node(_local(tag), attributes, cascade.style_of(element, attributes.get("style", "")))
            parent.children.append(node)
            waiting.append((node, element.iter(include_text=True), depth + 1))
            bare_levels += 1
            count += 1
            if bare_levels > limits.nesting or depth > _UNCLOSED_ALLOWANCE * limits.nesting:
                raise too_deep(limits)
            if count % 5_000 == 0:
                heartbeat()
    return top


def _local(tag: str) -> str:
    prefix, _, name = tag.rpartition(":")
    return name if prefix in ("m", "mml", "math", "svg", "html", "xhtml") else tag
