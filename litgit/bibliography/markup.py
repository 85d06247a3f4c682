"""The rich text of CSL, Zotero and PubMed: a few HTML tags and entities in what is otherwise plain text."""

import html
import re
from collections.abc import Mapping
from html.entities import html5
from typing import Any

from litgit.bibliography.bibtex.forms import current_form
from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.escaping import SCRIPT, escaped, with_unicode_scripts
from litgit.bibliography.latex.plain import text_of, to_plain
from litgit.bibliography.latex.rewriting import Rewriter, says_more
from litgit.bibliography.latex.tokens import DEEPEST
from litgit.bibliography.latex.tree import EXPANDED, GROUP, LOWERED, MATHS, RAISED, Node, Tree, joined, parse
from litgit.bibliography.values import paragraphs

_KINDS = {
    **dict.fromkeys(("i", "em", "italic"), "emph"),
    **dict.fromkeys(("b", "strong", "bold"), "textbf"),
    **dict.fromkeys(("sc", "scp"), "textsc"),
    **dict.fromkeys(("sub", "inf"), LOWERED),
    **dict.fromkeys(("u", "underline"), "underline"),
    "sup": RAISED,
    "nc": GROUP,
}
_BREAKS = {"p": "\n\n", "div": "\n\n", "sec": "\n\n", "title": "\n\n", "br": " "}
_NAMES = "|".join([*_KINDS, *_BREAKS, "span", "a", "font"])
_TAG = re.compile(
    rf"""<(/?)(?:(?:jats:)?({_NAMES})|(?:jats|mml):[\w-]+)((?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*)\s*/?>""",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_TAGS = {
    **dict.fromkeys(("emph", "textit", "textsl"), ("<i>", "</i>")),
    "textbf": ("<b>", "</b>"),
    "textsc": ('<span style="font-variant:small-caps;">', "</span>"),
    RAISED: ("<sup>", "</sup>"),
    LOWERED: ("<sub>", "</sub>"),
}


def from_html(text: str) -> tuple[str, str | None]:
    """The plain text, and its form in LaTeX if that says more. What only looks like a tag, as in `a<b`, is text."""
    if "<" not in text:
        return _unescaped(text), None
    tree = _parse_html(text)
    plain = text_of(tree)
    if all(isinstance(part, str) for part in tree):
        return plain, None
    latex = paragraphs(Rewriter(ascii_only=False).write(tree))
    return plain, latex if says_more(latex) and to_plain(latex) == paragraphs(plain) else None


def to_html(fields: Mapping[str, Any], key: str) -> str:
    """A record's field as CSL's rich text. `<` and `&` are escaped only where they would be read as markup."""
    plain = with_unicode_scripts(str(fields.get(key) or ""))
    if latex := current_form(fields, key) or (SCRIPT.search(plain) and escaped(plain, ascii_only=False)):
        rich = paragraphs(_html(parse(latex)))
        if paragraphs(from_html(rich)[0]) == plain:
            return rich
    return _escaped(plain)


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]) if _is_entity(found) else found[0], text)


def _is_entity(found: re.Match[str]) -> bool:
    return found[1].startswith("#") or f"{found[1]};" in html5


def _escaped(text: str) -> str:
    text = _ENTITY.sub(lambda found: f"&amp;{found[1]};" if _is_entity(found) else found[0], text)
    return _TAG.sub(lambda found: f"&lt;{found[0][1:]}", text)


def _parse_html(text: str) -> Tree:
    """A tag that is never closed, or never opened, is text: `<a>` and `<b>` are also averages and vectors."""
    opened: list[tuple[re.Match[str], int]] = []  # each with its place in the tree
    tree: Tree = []
    start = 0
    for tag in _TAG.finditer(text):
        tree.append(_unescaped(text[start : tag.start()]))
        start, name = tag.end(), (tag[2] or "").lower()
        names = [earlier[2].lower() for earlier, _ in opened]
        if not name or name in _BREAKS:
            tree.append(_BREAKS.get(name, ""))
        elif tag[1] and name in names:
            level = len(names) - 1 - names[::-1].index(name)
            first, place = opened[level]
            del opened[level:]
            kind, inner = _kind(first), joined(tree[place + 1 :])
            tree[place:] = [Node(kind, (inner,))] if kind and inner else inner
        else:
            if not tag[1] and len(opened) < DEEPEST:
                opened.append((tag, len(tree)))
            tree.append(tag[0])
    return joined([*tree, _unescaped(text[start:])])


def _kind(tag: re.Match[str]) -> str | None:
    hints = (("nocase", GROUP), ("small-caps", "textsc"), ("italic", "emph"))
    return _KINDS.get(tag[2].lower()) or next((kind for hint, kind in hints if hint in tag[3]), None)


def _html(tree: Tree, is_protected: bool = False, in_maths: bool = False) -> str:
    pieces, closers = [], []
    for part in tree:
        if isinstance(part, str):
            pieces.append(_escaped(part))
        elif part.kind in symbols.DECLARATIONS:
            opener, closer = _TAGS.get(symbols.DECLARATIONS[part.kind], ("", ""))
            pieces.append(opener)
            closers.append(closer)
        else:
            pieces.append(_node_html(part, is_protected, in_maths))
    return "".join([*pieces, *reversed(closers)])


def _node_html(node: Node, is_protected: bool, in_maths: bool) -> str:
    text = text_of([node], in_maths)
    if node.kind in (GROUP, MATHS, EXPANDED):
        first = next(iter(node.arguments[0]), "")
        is_styled = isinstance(first, Node) and first.kind in symbols.DECLARATIONS and node.kind == GROUP
        protects = not is_protected and not is_styled and text != text.lower()
        inner = _html(node.arguments[0], is_protected or protects, in_maths or node.kind == MATHS)
        return f'<span class="nocase">{inner}</span>' if protects else inner
    if node.kind in symbols.STYLES and text not in ("", "°"):
        opener, closer = _TAGS.get(node.kind, ("", ""))
        return opener + _html(node.arguments[0], is_protected, in_maths) + closer
    if node.kind in symbols.ENCLOSING and (rich := _html(node.arguments[0], is_protected, in_maths)):
        enclosed = rich.join(symbols.ENCLOSING[node.kind])
        return enclosed if from_html(enclosed)[0] == text else _escaped(text)
    return _escaped(text)
