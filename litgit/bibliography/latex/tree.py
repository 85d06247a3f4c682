"""LaTeX as a tree. Accents, symbols and ligatures are already text in it; only what text cannot say is a node."""

import re
import unicodedata
from typing import NamedTuple, TypeAlias

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.tokens import DEEPEST, MATHS_CLOSES, MATHS_OPENS, tokenise
from litgit.bibliography.latex.verbatim import from_verbatim

GROUP, MATHS, LINK, UNKNOWN = "{", "$", "url", "?"
RAISED, LOWERED = "textsuperscript", "textsubscript"


class Node(NamedTuple):
    kind: str  # one of the above, or the name of a command that is understood
    arguments: tuple["Tree", ...] = ()
    source: str = ""  # maths as it was written; an unknown command's name


Tree: TypeAlias = list[str | Node]

_ALL_ACCENTS = symbols.ACCENTS | symbols.RARE_ACCENTS | symbols.MATHS_ACCENTS
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "!`": "¡", "?`": "¿", "~": "\N{NO-BREAK SPACE}"}
_LIGATURE = re.compile(r"---?|``|''|[!?]`(?!`)|`(?:([^`']{1,200})'(?!\w|'(?!')))?|~")
_VERBATIM = re.compile(r"\\(url|path|nolinkurl|href|doi|verb)\s*[{|!+=](.*).", re.DOTALL)
_DOTTED = {"ı": "i", "ȷ": "j"}


def parse(latex: str) -> Tree:
    return _Parser(tokenise(latex)).sequence(in_maths=False)


def with_ligatures(text: str) -> str:
    """Dashes, quotes and ties, in text that has no commands."""
    return _LIGATURE.sub(lambda found: f"‘{with_ligatures(found[1])}’" if found[1] else _LIGATURES[found[0]], text)


def joined(tree: Tree) -> Tree:
    """With each run of text as one string."""
    result: Tree = []
    run: list[str] = []
    for part in tree:
        if isinstance(part, str):
            run.append(part)
        else:
            result += ["".join(run), part]
            run = []
    return [part for part in (*result, "".join(run)) if part]


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.ahead = tokens[::-1]
        self.taken: list[str] = []
        self.depth = 0

    def sequence(self, in_maths: bool) -> Tree:
        """Up to the end of the group or the maths, and past it."""
        tree: Tree = []
        while self.ahead and self.peek() not in ("}", MATHS_CLOSES):
            tree += self.item(in_maths)
        if self.ahead:
            self.take()
        return joined(tree)

    def peek(self) -> str:
        return self.ahead[-1] if self.ahead else ""

    def take(self) -> str:
        self.taken.append(self.ahead.pop())
        return self.taken[-1]

    def skip_space(self) -> bool:
        if found := self.peek().isspace():
            self.take()
        return found

    def item(self, in_maths: bool) -> Tree:
        token = self.take()
        if token == "{":
            return self.group(in_maths)
        if token == MATHS_OPENS:
            return self.maths()
        if token in ("^", "_") and (in_maths or self.peek() == "{"):
            return [Node(RAISED if token == "^" else LOWERED, (self.argument(in_maths),))]
        if token[0] == "\\" and len(token) > 1:
            return self.command(token, in_maths)
        return [token.replace("~", " ") if in_maths else with_ligatures(token)]

    def group(self, in_maths: bool) -> Tree:
        # To BibTeX, a group that starts with a command is one letter, and protects nothing.
        is_letter = self.peek().startswith("\\")
        tree = self.sequence(in_maths)
        if len(tree) == 1 and is_letter and (isinstance(tree[0], str) or tree[0].kind in (MATHS, *symbols.LOGOS)):
            return tree
        return [Node(GROUP, (tree,))] if tree else []

    def maths(self, is_argument: bool = False) -> Tree:
        start = len(self.taken)
        tree = self.argument(in_maths=True) if is_argument else self.sequence(in_maths=True)
        tokens = self.taken[start:] if is_argument else self.taken[start:-1]
        if is_argument and tokens[:1] == ["{"]:
            tokens = tokens[1:-1]
        return [Node(MATHS, (tree,), "".join(tokens))] if tree else []

    def argument(self, in_maths: bool) -> Tree:
        self.skip_space()
        token = self.peek()
        if token in ("", "}", MATHS_CLOSES) or self.depth >= DEEPEST:
            return []
        if token[0] != "\\" and len(token) > 1:
            words = token[1:].lstrip()
            self.ahead[-1:] = filter(None, (words, token[1 : len(token) - len(words)], token[0]))
        self.depth += 1
        if token == "{":
            self.take()
        tree = self.sequence(in_maths) if token == "{" else self.item(in_maths)
        self.depth -= 1
        return tree

    def command(self, token: str, in_maths: bool) -> Tree:
        name = token[1:]
        if name in _ALL_ACCENTS:
            return _accented(self.argument(in_maths), name)
        if name in symbols.SYMBOLS:
            return [self.symbol(name, in_maths)]
        if verbatim := _VERBATIM.fullmatch(token):
            return self.verbatim(verbatim[1], verbatim[2])
        if name in symbols.DECLARATIONS or name in symbols.LOGOS or name in symbols.MATHS_LAYOUT:
            self.skip_space()
            return [Node(name)]
        if name in symbols.OPERATORS or name in symbols.OTHER_LOGOS:
            return [symbols.OTHER_LOGOS.get(name, name)]
        if name.startswith("backslash"):  # Mendeley runs it into the next word
            return [f"\\{name.removeprefix('backslash')}"]
        if not name.isalpha() or not name.isascii():
            return [name if name in "()[]" else token]
        tree = self.with_arguments(name, in_maths)
        return self.unknown(name, in_maths) if tree is None else tree

    def symbol(self, name: str, in_maths: bool) -> str:
        text = symbols.SYMBOLS[name]
        # TeX drops the space after a command's name, but sets one of its own on both sides of `a \leq b`.
        is_spaced = len(self.taken) > 1 and self.taken[-2][-1].isspace() and text and not text.isalpha()
        is_sign = in_maths or (name in symbols.MATHS_SYMBOLS and name not in symbols.TEXT_SYMBOLS)
        keeps_space = (is_spaced and is_sign) or name == "xspace"
        return f"{text} " if name.isalpha() and self.skip_space() and keeps_space else text

    def verbatim(self, name: str, text: str) -> Tree:
        if name == "verb":
            return [Node("texttt", ([text],))]
        link = Node(LINK, ([from_verbatim(text)],)) if name != "doi" else f"doi:{from_verbatim(text)}"
        label = self.argument(in_maths=False) if name == "href" else []
        return [*label, " (", link, ")"] if label and label != [from_verbatim(text)] else [link]

    def with_arguments(self, name: str, in_maths: bool) -> Tree | None:
        if name in symbols.STYLES:
            return [Node(symbols.STYLES[name], (self.argument(in_maths=False),))]
        if name in symbols.ENCLOSING:
            before, after = symbols.ENCLOSING[name]
            return [before, *self.argument(in_maths), after]
        if name in symbols.UNPRINTED or name in ("hspace", "foreignlanguage", "textcolor"):
            self.argument(in_maths)
            return [" "] if name == "hspace" else []
        if name in ("NoCaseChange", "cite"):
            return [Node("cite" if name == "cite" else GROUP, (self.argument(in_maths),))]
        if name == "ensuremath":
            return self.maths(is_argument=True)
        if name in symbols.MATHS_FONTS or name in symbols.FRACTIONS or name == "sqrt":
            return self.maths_command(name, in_maths)
        return None

    def maths_command(self, name: str, in_maths: bool) -> Tree:
        start = len(self.taken) - 1
        if name == "sqrt" and self.peek().startswith("["):
            return ["√"]
        node = Node(name, tuple(self.argument(in_maths=True) for _ in range(2 if name in symbols.FRACTIONS else 1)))
        return [node if in_maths else Node(MATHS, ([node],), "".join(self.taken[start:]))]

    def unknown(self, name: str, in_maths: bool) -> Tree:
        arguments = []
        while self.peek() == "{":
            self.take()
            arguments.append(self.sequence(in_maths))
        return [Node(UNKNOWN, tuple(filter(None, arguments)), name)]


def _accented(tree: Tree, accent: str) -> Tree:
    mark = _ALL_ACCENTS[accent]
    if not tree:
        return [symbols.BARE_ACCENTS.get(accent, mark)]
    first = tree[0]
    if isinstance(first, Node):
        inner = first.arguments[0] if first.kind == GROUP else None
        return [*_accented(inner, accent), *tree[1:]] if inner else [*tree, mark]
    if accent == "overline" and len(first) > 1:
        return ["".join(f"{letter}\N{COMBINING OVERLINE}" for letter in first), *tree[1:]]
    end = next((at for at in range(1, len(first)) if not unicodedata.combining(first[at])), len(first))
    letter = _DOTTED.get(first[:1], first[:1]) + first[1:end]
    return [unicodedata.normalize("NFC", letter + mark) + first[end:], *tree[1:]]
