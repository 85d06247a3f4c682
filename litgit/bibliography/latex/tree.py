"""LaTeX as a tree. Accents, symbols and ligatures are already text in it; only what text cannot say is a node."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from litgit.bibliography.latex import symbols
from litgit.bibliography.latex.packages import EXPANSIONS
from litgit.bibliography.latex.tokens import DEEPEST, MATHS_CLOSES, MATHS_OPENS, Tokens
from litgit.bibliography.latex.verbatim import from_verbatim

GROUP, MATHS, LINK, UNKNOWN = "{", "$", "url", "?"
RAISED, LOWERED = "textsuperscript", "textsubscript"
QUOTED, SORT_KEY, SHIFTED, EXPANDED = "mkbibquote", "vphantom", "raisebox", "="
# `{\relax Yu}ri` makes one letter of two, so that a style abbreviates it to `Yu.`
LETTER = "relax"


class Node(NamedTuple):
    kind: str  # one of the above, or the name of a command that is understood
    arguments: tuple["Tree", ...] = ()
    source: str = ""  # maths or what was expanded, as it was written; an unknown command's name; a length


Tree: TypeAlias = list[str | Node]

_ALL_ACCENTS = symbols.ACCENTS | symbols.RARE_ACCENTS | symbols.MATHS_ACCENTS
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "!`": "¡", "?`": "¿", "~": "\N{NO-BREAK SPACE}"}
_LIGATURE = re.compile(r"---?|``|''|[!?]`(?!`)|`(?:([^`']{1,200})'(?!\w|'(?!')))?|~")
_VERBATIM = re.compile(r"\\(url|path|nolinkurl|href|doi|verb)\s*[{|!+=](.*).", re.DOTALL)
_DOTTED = {"ı": "i", "ȷ": "j"}
_LENGTH = re.compile(r"[+-]?(?:[0-9]{1,2}(?:\.[0-9]{0,5})?|\.[0-9]{1,5}) ?(?:pt|ex|em|mm|mu)")
_SKIP = re.compile(rf"{_LENGTH.pattern}\s*")
_FORM_PART = re.compile(r"([\^_]?)#([0-9])|[^#^_]+")
_ROOTS = {"3": "∛", "4": "∜"}
_PRIMES = {"{}'": "ʹ", "{}''": "ʺ"}


def parse(latex: str) -> Tree:
    return _Parser(latex).sequence(in_maths=False)


def pieces(latex: str) -> Iterator[tuple[str, Tree]]:
    """Each run of text, group, command or piece of maths at the top: as it was written, and as it is read."""
    parser = _Parser(latex)
    while parser.ahead:
        start = len(parser.taken)
        tree = parser.item(in_maths=False)
        yield parser.source(start), tree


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


class _Parser(Tokens):
    def __init__(self, latex: str, expands: bool = True) -> None:
        super().__init__(latex)
        self.expands = expands
        self.depth = 0

    def sequence(self, in_maths: bool) -> Tree:
        """Up to the end of the group or the maths, and past it."""
        tree: Tree = []
        while self.ahead and self.peek() not in ("}", MATHS_CLOSES):
            tree += self.item(in_maths)
        if self.ahead:
            self.take()
        return _with_infix(joined(tree)) if in_maths else joined(tree)

    def written_argument(self) -> str:
        self.skip_space()
        start, is_braced = len(self.taken), self.peek() == "{"
        expands, self.expands = self.expands, False
        self.argument(in_maths=False)
        self.expands = expands
        return self.source(start)[1:-1] if is_braced else self.source(start)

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
        first = self.peek()
        tree = self.sequence(in_maths)
        if first == "\\relax" and tree and not in_maths:
            return [Node(LETTER, (tree,))]
        is_letter = len(tree) == 1 and first.startswith("\\")
        if is_letter and (isinstance(tree[0], str) or tree[0].kind in (MATHS, SORT_KEY, *symbols.LOGOS)):
            return tree
        return [Node(GROUP, (tree,))] if tree else []

    def maths(self, is_argument: bool = False) -> Tree:
        start = len(self.taken)
        tree = self.argument(in_maths=True) if is_argument else self.sequence(in_maths=True)
        tokens = self.taken[start:] if is_argument else self.taken[start:-1]
        if is_argument and tokens[:1] == ["{"]:
            tokens = tokens[1:-1]
        if (source := "".join(tokens)) in _PRIMES:
            return [_PRIMES[source]]
        return [Node(MATHS, (tree,), source)] if tree else []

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
            if name in ("left", "right"):
                self.take_sign(".")
            return [Node(name)]
        if name in symbols.OPERATORS:
            before = self.taken[-2] if len(self.taken) > 1 else "\\"
            return [f" {name}" if before[0] != "\\" and before[-1].isalnum() else name]
        if name in symbols.OTHER_LOGOS:
            return [symbols.OTHER_LOGOS[name]]
        if name.startswith("backslash"):  # Mendeley runs it into the next word
            return [f"\\{name.removeprefix('backslash')}"]
        if not name.isalpha() or not name.isascii():
            return [name if name in "()[]" else token]
        tree = self.in_any_mode(name, in_maths)
        tree = self.of_maths(name, in_maths) if tree is None else tree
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

    def in_any_mode(self, name: str, in_maths: bool) -> Tree | None:
        if name in symbols.STYLES:
            return [Node(symbols.STYLES[name], (self.argument(in_maths=False),))]
        if name in symbols.QUOTES or name in ("foreignquote", "hyphenquote"):
            return self.quotation(name)
        if name == "cite":
            where = _inner(self.option(), in_maths=False)
            return [Node(name, (self.argument(in_maths), where))]
        if name in symbols.ENCLOSING or name == "NoCaseChange":
            return [Node(GROUP if name == "NoCaseChange" else name, (self.argument(in_maths),))]
        if name in symbols.SORT_KEYS:
            return [Node(SORT_KEY, (self.argument(in_maths),))]
        if name in symbols.UNPRINTED or name in ("hspace", "mspace", "foreignlanguage", "textcolor"):
            self.take_sign("*")
            self.argument(in_maths)
            return [" "] if name in ("hspace", "mspace") else []
        if name in ("kern", "mkern", "hskip", "mskip"):
            self.skip_space()
            self.take_start(_SKIP)
            return []
        if name == SHIFTED:
            length, tree = self.written_argument(), self.argument(in_maths=False)
            return [Node(SHIFTED, (tree,), length)] if _LENGTH.fullmatch(length) and "mu" not in length else tree
        return self.expansion(name) if name in EXPANSIONS and self.expands else None

    def quotation(self, name: str) -> Tree:
        is_inner = self.take_sign("*")
        if name not in symbols.QUOTES:
            self.argument(in_maths=False)
        tree = self.argument(in_maths=False)
        return ["‘", *tree, "’"] if is_inner else [Node(QUOTED, (tree,))]

    def expansion(self, name: str) -> Tree | None:
        if not self.peek().startswith(("{", "[")):
            return None
        start, (count, expand) = len(self.taken) - 1, EXPANSIONS[name]
        option = self.option()
        latex = expand(*(self.written_argument() for _ in range(count)))
        # The package `units` has the number there, and siunitx its settings.
        latex = f"{option}\\,{latex}" if name == "unit" and option and "=" not in option else latex
        return [Node(EXPANDED, (_inner(latex, in_maths=False),), self.source(start))]

    def of_maths(self, name: str, in_maths: bool) -> Tree | None:
        start = len(self.taken) - 1
        if name == "ensuremath":
            return self.maths(is_argument=True)
        if name in symbols.INFIXES and in_maths:
            return [Node(name)]
        if name in symbols.MATHS_FORMS:
            form = symbols.MATHS_FORMS[name]
            option = _inner(self.option(), in_maths=True) if "#0" in form or name == "smash" else []
            count = len(re.findall("#[1-9]", form))
            tree = _filled(form, [option, *(self.argument(in_maths=True) for _ in range(count))])
        elif name == "sqrt":
            degree = self.option().strip()
            tree = [Node(name, (self.argument(in_maths=True),), _ROOTS.get(degree, ""))]
            tree[:0] = [Node(RAISED, (_inner(degree, in_maths=True),))] if degree and degree not in _ROOTS else []
        elif name in symbols.MATHS_FONTS or name in symbols.FRACTIONS:
            if name == "operatorname":
                self.take_sign("*")
            count = 2 if name in symbols.FRACTIONS else 1
            tree = [Node(name, tuple(self.argument(in_maths=True) for _ in range(count)))]
        else:
            return None
        return tree if in_maths else [Node(MATHS, (tree,), "".join(self.taken[start:]))]

    def unknown(self, name: str, in_maths: bool) -> Tree:
        arguments = []
        while self.peek() == "{":
            self.take()
            arguments.append(self.sequence(in_maths))
        return [Node(UNKNOWN, tuple(filter(None, arguments)), name)]


def _inner(latex: str, in_maths: bool) -> Tree:
    """Nothing in it is expanded again, since an expansion can repeat its argument."""
    return _Parser(latex, expands=False).sequence(in_maths) if latex else []


def _filled(form: str, arguments: list[Tree]) -> Tree:
    tree: Tree = []
    for part in _FORM_PART.finditer(form):
        inner: Tree = arguments[int(part[2])] if part[2] else [part[0]]
        tree += [Node(RAISED if part[1] == "^" else LOWERED, (inner,))] if part[1] and inner else inner
    return tree


def _with_infix(tree: Tree) -> Tree:
    """`a \\over b` as `\\frac{a}{b}`."""
    for at, part in enumerate(tree):
        if isinstance(part, Node) and (name := symbols.INFIXES.get(part.kind)):
            sides = (tree[:at], tree[at + 1 :])
            return [Node(name, sides)] if name == "frac" else _filled(symbols.MATHS_FORMS[name], [[], *sides])
    return tree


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
