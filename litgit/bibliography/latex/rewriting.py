"""LaTeX from a stranger's file, written again so that it can only print.

Nothing is passed on because it looks harmless. Text is escaped afresh, and a command is written only if it is listed.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.escaping import (
    capitals_are_evident,
    escaped,
    is_balanced,
    is_shouted,
    protected_maths,
    with_capitals_protected,
)
from litgit.bibliography.latex.packages import EXPANSIONS, UNIT_COMMANDS
from litgit.bibliography.latex.plain import text_of, to_plain
from litgit.bibliography.latex.tree import (
    EXPANDED,
    GROUP,
    LETTER,
    LINK,
    LOWERED,
    MATHS,
    QUOTED,
    RAISED,
    SHIFTED,
    SORT_KEY,
    UNKNOWN,
    Node,
    Tree,
    joined,
    parse,
)

# Publishers' classes define these, and their own exports use them. Each only prints a name or sets its argument.
_PUBLISHERS_MACROS = frozenset((*symbols.JOURNALS, "pkg", "proglang", "code"))
_WITH_TWO = {*symbols.FRACTIONS, *(name for name, form in symbols.MATHS_FORMS.items() if "#2" in form)}
_WITH_ARGUMENT = {
    *(*symbols.MATHS_ACCENTS, *symbols.MATHS_FONTS, *_WITH_TWO),
    *(name for name, form in symbols.MATHS_FORMS.items() if "#1" in form),
    *("sqrt", "mod", "ensuremath", "underline", "phantom", "hphantom", "vphantom"),
}
_BOXES = {"text", *symbols.STYLES.values(), "hbox"} - {"underline"}
_IN_MATHS = {
    *(*symbols.MATHS_SYMBOLS, *symbols.OPERATORS, *symbols.MATHS_LAYOUT, *_WITH_ARGUMENT, *_BOXES),
    *(*" ,;:!|{}%&#_$", "quad", "qquad", "rm", "it", "bf", "sf", "tt"),
    *(*symbols.MATHS_FORMS, *symbols.INFIXES, *symbols.STAND_INS, "\\"),
}
# Maths that holds one of these is written as its plain text, which loses nothing worth a warning.
_UNDERSTOOD = {
    *(*symbols.SYMBOLS, *symbols.ACCENTS, *symbols.STYLES, *symbols.DECLARATIONS, *EXPANSIONS, *UNIT_COMMANDS),
    *("hspace", "mspace", "kern", "mkern", "hskip", "mskip", SHIFTED),
}
_COMMAND = re.compile(r"\\([A-Za-z]+|.|$)", re.DOTALL)
_SCRIPT_ARGUMENT = r"\s*(?:\{[^{}]*+\}|\\[A-Za-z]++|[^\\{}\s])\s*"
_BROKEN_MATHS = re.compile(
    r"(?<!\\)[%#&$]|[^ -~]|@"
    rf"|(?:(?<!\\)[\^_]|\\(?:{'|'.join(sorted(_WITH_ARGUMENT | _BOXES))}))\s*(?:[}}^_]|$)"
    rf"|\\(?:{'|'.join(sorted(_BOXES))})\s*\{{[^{{}}]*[\\^_]"
    rf"|\\(?:{'|'.join(sorted(_WITH_TWO))}){_SCRIPT_ARGUMENT}(?:\}}|$)"
    r"|\\(?:over|choose)\b[^{}]*\\(?:over|choose)\b"
    rf"|\^{_SCRIPT_ARGUMENT}(?:_{_SCRIPT_ARGUMENT})?[\^']|(?<!\\)_{_SCRIPT_ARGUMENT}(?:\^{_SCRIPT_ARGUMENT})?_"
)
# Inside another command's argument, as in biber's output, \url cannot take the others.
_SAFE_IN_LINK = re.compile(r"(?:[\w:/.,;?=&~+*!'()\[\]-]|(?<=[\w/])@)+", re.ASCII)
_ONLY_AT_THE_TOP = re.compile("%[0-9A-Fa-f]{2}|#")
_BROKEN_CALL = re.compile(r"(?<!\\)[%#&]|[^ -~]|@|\^\^")
_SAFE_IN_CITATION = re.compile(r"[\w:/.,+ -]+", re.ASCII)
# With the next letter, since the capital of `{B}ayes` is not that of `vitamin {B}`.
_BRACED = re.compile(r"\{([^{}]*)\}+([a-zß-ɏ]?)")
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
        written = self.write(parse(latex), is_title and not is_shouted(plain), is_top=not is_title)
        return written if to_plain(written) == plain and is_balanced(written) else self.text(plain, is_title)

    def text(self, plain: str, is_title: bool = False) -> str:
        return with_capitals_protected(plain, self.ascii_only) if is_title else escaped(plain, self.ascii_only)

    def write(self, tree: Tree, is_title: bool = False, is_top: bool = False) -> str:
        pieces = []
        for at, part in enumerate(tree):
            if isinstance(part, Node) and part.kind == LINK:
                pieces.append(self._link(text_of([part]), is_top))
            elif isinstance(part, Node):
                pieces.append(self._node(part, is_last=at == len(tree) - 1))
            else:
                pieces.append(with_capitals_protected(part, self.ascii_only, at == 0) if is_title else self.text(part))
        return "".join(pieces)

    def _node(self, node: Node, is_last: bool) -> str:
        kind = node.kind
        if kind == MATHS:
            source = " ".join(node.source.split())
            return protected_maths(self._portable(source)) if self._is_sound(source) else self._as_text(node)
        if kind == "cite" and _SAFE_IN_CITATION.fullmatch(keys := text_of(node.arguments[0])):
            where = f"[{{{self.write(node.arguments[1])}}}]" if node.arguments[1] else ""
            return f"\\cite{where}{{{keys}}}"
        if kind == EXPANDED:
            return " ".join(node.source.split()) if self._is_vouched_for(node.source) else self._arguments(node)
        if kind == LETTER:
            return f"{{\\relax {self._arguments(node)[1:]}"
        if kind == SORT_KEY:
            return f"{{\\{kind}{self._arguments(node)}}}"
        if kind == SHIFTED:
            return f"\\{kind}{{{node.source}}}{self._arguments(node)}"
        if kind in symbols.ENCLOSING:
            return self._as_text(node, kind == QUOTED) if self.ascii_only else f"\\{kind}{self._arguments(node)}"
        if kind == UNKNOWN:
            return self._unknown(node, is_last)
        if kind == GROUP or kind in symbols.STYLES:
            return ("" if kind == GROUP else f"\\{kind}") + self._arguments(node)
        if kind in symbols.DECLARATIONS:
            return f"\\{kind} "
        return f"{{\\{kind}}}" if kind in symbols.LOGOS else self.text(text_of([node]))

    def _as_text(self, node: Node, keeps_styles: bool = False) -> str:
        """In braces if it has capitals, which the maths or the command's own braces protected."""
        text = text_of([node])
        written = f"``{self.write(node.arguments[0])}''" if keeps_styles else ""
        written = written if written and to_plain(written) == text else self.text(text)
        if text == text.lower():
            return written
        # To BibTeX, a group that starts with a command protects nothing.
        return f"{{{{{written}}}}}" if written[0] == "\\" else f"{{{written}}}"

    def _link(self, address: str, is_top: bool) -> str:
        rest = _ONLY_AT_THE_TOP.sub("", address)
        if not _SAFE_IN_LINK.fullmatch(rest):
            return self.text(address)
        is_safe = rest == address or (is_top and self.ascii_only)
        return f"\\url{{{address}}}" if is_safe else f"\\texttt{{{self.text(address)}}}"

    def _portable(self, maths: str) -> str:
        def stand_in(found: re.Match[str]) -> str:
            return found[0] if found[1] in self.macros else symbols.STAND_INS.get(found[1], found[0])

        return _COMMAND.sub(stand_in, maths)

    def _is_vouched_for(self, call: str) -> bool:
        name, *inner = _COMMAND.findall(call)
        is_listed = all(used in _IN_MATHS or used in UNIT_COMMANDS or used in self.macros for used in inner)
        return name in self.macros and is_listed and not _BROKEN_CALL.search(" ".join(call.split()))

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
        self.refused.update(f"\\{name}" for name in unlisted if name.isalpha() and name not in _UNDERSTOOD)
        is_whole = names.count("left") == names.count("right") and is_balanced(maths)
        is_misplaced = ("middle" in names and "left" not in names) or ("\\" in names and "substack" not in names)
        return is_whole and not is_misplaced and not unlisted and not _BROKEN_MATHS.search(maths)


def says_more(latex: str, is_title: bool = True) -> bool:
    """Whether it has protected capitals, maths or markup that its plain text, escaped again, would lack."""
    if not _MARKUP.search(latex):
        return False
    protects_acronyms = is_title and not is_shouted(to_plain(latex))
    if _ONLY_BRACES.fullmatch(latex):  # most titles, which are not worth parsing
        return _has_markup([" ".join(map("".join, _BRACED.findall(latex)))], protects_acronyms, is_protected=True)
    return _has_markup(parse(latex), protects_acronyms)


def _has_markup(tree: Tree, protects_acronyms: bool, is_protected: bool = False) -> bool:
    for part, following in pairwise([*tree, ""]):
        if isinstance(part, str):
            found = is_protected and not (capitals_are_evident(part) if protects_acronyms else part == part.lower())
        elif part.kind == GROUP:
            letter = following[:1] if isinstance(following, str) and following[:1].islower() else ""
            found = _has_markup(joined([*part.arguments[0], letter]), protects_acronyms, is_protected=True)
        elif part.kind == MATHS:
            found = protected_maths(part.source.strip()) != escaped(text_of([part]), ascii_only=True)
        elif part.kind in (RAISED, LOWERED):
            found = Rewriter(ascii_only=True).write([part]) != escaped(text_of([part]), ascii_only=True)
        else:
            found = True
        if found:
            return True
    return False
