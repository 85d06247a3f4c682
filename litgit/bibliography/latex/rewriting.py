"""LaTeX from a stranger's file, written again so that it can only print.

Nothing is passed on because it looks harmless. Text is escaped afresh, and a command is written only if it is listed.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.escaping import (
    capitals_are_evident,
    escaped,
    is_balanced,
    is_shouted,
    protected_maths,
    with_capitals_protected,
)
from litgit.bibliography.latex.plain import text_of, to_plain
from litgit.bibliography.latex.tree import GROUP, LINK, LOWERED, MATHS, RAISED, UNKNOWN, Node, Tree, parse

# Publishers' classes define these, and their own exports use them. Each only prints a name or sets its argument.
_PUBLISHERS_MACROS = frozenset(
    "aap aapr aaps actaa aj ao apj apjl apjs apss araa baas gca grl icarus jcap jcp jgr jqsrt memsai mnras na nar nat "
    "pasa pasj pasp physrep planss pra prb prc prd pre prl procspie psj rmxaa solphys ssr pkg proglang code".split()
)
_WITH_ARGUMENT = {*symbols.MATHS_ACCENTS, *symbols.MATHS_FONTS, *symbols.FRACTIONS, "sqrt"}
_BOXES = {"text", *symbols.STYLES.values()}
_IN_MATHS = {
    *(*symbols.MATHS_SYMBOLS, *symbols.OPERATORS, *symbols.MATHS_LAYOUT, *_WITH_ARGUMENT, *_BOXES),
    *(*" ,;:!|{}%&#_$", "quad", "qquad", "rm", "it", "bf", "sf", "tt"),
}
_COMMAND = re.compile(r"\\([A-Za-z]+|.|$)", re.DOTALL)
_SCRIPT_ARGUMENT = r"\s*(?:\{[^{}]*+\}|\\[A-Za-z]++|[^\\{}\s])\s*"
_BROKEN_MATHS = re.compile(
    r"(?<!\\)[%#&$]|[^ -~]|@"
    rf"|(?:(?<!\\)[\^_]|\\(?:{'|'.join(sorted(_WITH_ARGUMENT | _BOXES))}))\s*(?:[}}^_]|$)"
    rf"|\\(?:{'|'.join(sorted(_BOXES))})\s*\{{[^{{}}]*[\\^_]"
    rf"|\\.?frac{_SCRIPT_ARGUMENT}(?:\}}|$)"
    rf"|\^{_SCRIPT_ARGUMENT}(?:_{_SCRIPT_ARGUMENT})?[\^']|(?<!\\)_{_SCRIPT_ARGUMENT}(?:\^{_SCRIPT_ARGUMENT})?_"
)
# Inside another command's argument, as in biber's output, \url cannot take the others.
_SAFE_IN_LINK = re.compile(r"[\w:/.,;?=&~+*!()\[\]-]+", re.ASCII)
_SAFE_IN_CITATION = re.compile(r"[\w:/.,+ -]+", re.ASCII)
_BRACED = re.compile(r"\{([^{}]*)\}")
_ONLY_BRACES = re.compile(r"(?:[^\\{}$^_]++|\{\{[^\\{}$^_]*+\}\}|\{[^\\{}$^_]*+\})*+")
_MARKUP = re.compile(r"[\\{$]")


@dataclass
class Rewriter:
    ascii_only: bool
    macros: Collection[str] = ()  # the names of further commands that the user vouches for
    refused: set[str] = field(default_factory=set)  # the commands that were written as text

    def rewrite(self, latex: str, is_title: bool = False) -> str:
        """LaTeX with the same plain text, and as much of the markup as is safe."""
        if "^^" in latex:
            self.refused.add("^^")
        plain = to_plain(latex)
        written = self.write(parse(latex), is_title and not is_shouted(plain))
        return written if to_plain(written) == plain and is_balanced(written) else self.text(plain, is_title)

    def text(self, plain: str, is_title: bool = False) -> str:
        return with_capitals_protected(plain, self.ascii_only) if is_title else escaped(plain, self.ascii_only)

    def write(self, tree: Tree, is_title: bool = False) -> str:
        pieces = []
        for at, part in enumerate(tree):
            if isinstance(part, Node):
                pieces.append(self._node(part, is_last=at == len(tree) - 1))
            else:
                pieces.append(with_capitals_protected(part, self.ascii_only, at == 0) if is_title else self.text(part))
        return "".join(pieces)

    def _node(self, node: Node, is_last: bool) -> str:
        kind = node.kind
        if kind == MATHS:
            source = " ".join(node.source.split())
            return protected_maths(source) if self._is_sound(source) else self.text(text_of([node]))
        if kind in (LINK, "cite"):
            target = text_of(node.arguments[0])
            is_safe = (_SAFE_IN_LINK if kind == LINK else _SAFE_IN_CITATION).fullmatch(target)
            return f"\\{kind}{{{target}}}" if is_safe else self.text(text_of([node]))
        if kind == UNKNOWN:
            return self._unknown(node, is_last)
        if kind == GROUP or kind in symbols.STYLES:
            return ("" if kind == GROUP else f"\\{kind}") + self._arguments(node)
        if kind in symbols.DECLARATIONS:
            return f"\\{kind} "
        return f"{{\\{kind}}}" if kind in symbols.LOGOS else self.text(text_of([node]))

    def _arguments(self, node: Node, between: str = "") -> str:
        return between.join(f"{{{self.write(argument)}}}" for argument in node.arguments)

    def _unknown(self, node: Node, is_last: bool) -> str:
        name = node.source
        if name in _PUBLISHERS_MACROS or name in self.macros:
            written = f"\\{name}{self._arguments(node) or ('' if is_last else '{}')}"
            return written if name.islower() else f"{{{{{written}}}}}"
        self.refused.add(f"\\{name}")
        return self._arguments(node, " ") or self.text(f"\\{name}")

    def _is_sound(self, maths: str) -> bool:
        names = _COMMAND.findall(maths)
        unlisted = [name for name in names if name not in _IN_MATHS and name not in self.macros]
        self.refused.update(f"\\{name}" for name in unlisted if name.isalpha() and name not in symbols.SYMBOLS)
        is_whole = names.count("left") == names.count("right") and is_balanced(maths)
        return is_whole and not unlisted and not _BROKEN_MATHS.search(maths)


def says_more(latex: str, is_title: bool = True) -> bool:
    """Whether it has protected capitals, maths or markup that its plain text, escaped again, would lack."""
    if not _MARKUP.search(latex):
        return False
    protects_acronyms = is_title and not is_shouted(to_plain(latex))
    if _ONLY_BRACES.fullmatch(latex):  # most titles, which are not worth parsing
        return _has_markup([" ".join(_BRACED.findall(latex))], protects_acronyms, is_protected=True)
    return _has_markup(parse(latex), protects_acronyms)


def _has_markup(tree: Tree, protects_acronyms: bool, is_protected: bool = False) -> bool:
    for part in tree:
        if isinstance(part, str):
            found = is_protected and not (capitals_are_evident(part) if protects_acronyms else part == part.lower())
        elif part.kind == GROUP:
            found = _has_markup(part.arguments[0], protects_acronyms, is_protected=True)
        elif part.kind == MATHS:
            found = protected_maths(part.source.strip()) != escaped(text_of([part]), ascii_only=True)
        elif part.kind in (RAISED, LOWERED):
            found = Rewriter(ascii_only=True).write([part]) != escaped(text_of([part]), ascii_only=True)
        else:
            found = True
        if found:
            return True
    return False
