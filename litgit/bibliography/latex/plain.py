"""LaTeX to plain Unicode text."""

import re
from functools import lru_cache

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.tree import (
    LOWERED,
    MATHS,
    QUOTED,
    RAISED,
    SORT_KEY,
    UNKNOWN,
    Node,
    Tree,
    parse,
    with_ligatures,
)
from litgit.bibliography.values import paragraphs
from litgit.text.superscripts import script

_NEEDS_PARSING = re.compile(r"[\\$^_`]")
_NEEDS_ANYTHING = re.compile(r"[\\$^_`{}~]|--|''")
_RAISED_SIGNS = {"∘": "°", "′′": "″"}
_INNER_QUOTATION = re.compile("“([^“”]*)”")


@lru_cache(maxsize=4096)  # years, journals and given names come again and again
def to_plain(latex: str) -> str:
    """The text that LaTeX would print, each paragraph on one line.

    An unknown command gives its arguments, or its own name if it has none or stands in maths.
    """
    if not _NEEDS_ANYTHING.search(latex):
        return paragraphs(latex)
    if not _NEEDS_PARSING.search(latex):
        return paragraphs(with_ligatures(latex).replace("{", "").replace("}", ""))
    return paragraphs(text_of(parse(latex)))


def text_of(tree: Tree, in_maths: bool = False) -> str:
    """With its spaces as they are."""
    return "".join(part if isinstance(part, str) else _node_text(part, in_maths) for part in tree)


def _node_text(node: Node, in_maths: bool) -> str:
    kind = node.kind
    texts = [text_of(argument, in_maths or kind == MATHS) for argument in node.arguments]
    if kind == UNKNOWN and not texts and not in_maths and node.source in symbols.JOURNALS:
        return symbols.JOURNALS[node.source]
    if kind == UNKNOWN and texts and not in_maths:
        return " ".join(texts)
    if kind == UNKNOWN:
        return f"\\{node.source}" + "".join(f"{{{text}}}" for text in texts)
    if kind == RAISED:
        return _RAISED_SIGNS.get(texts[0].strip()) or script(texts[0], "^")
    if kind == LOWERED:
        return script(texts[0], "_")
    if kind in symbols.ENCLOSING:
        before, after = symbols.ENCLOSING[kind]
        return before + (_INNER_QUOTATION.sub(r"‘\1’", texts[0]) if kind == QUOTED else texts[0]) + after
    if kind in symbols.FRACTIONS:
        return "/".join(map(_bracketed, texts))
    if kind == "sqrt":
        return f"{node.source or '√'}{_bracketed(texts[0])}"
    if kind in ("mathbb", "mathds", "mathbbm"):
        return "".join(map(symbols.double_struck, texts[0]))
    if kind == "cite":
        return f"[{', '.join(filter(None, texts))}]"
    return "" if kind == SORT_KEY else symbols.LOGOS.get(kind) or "".join(texts)


def _bracketed(term: str) -> str:
    term = term.strip()
    return term if len(term) < 2 or term.isdigit() else f"({term})"
