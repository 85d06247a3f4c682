"""What LaTeX source prints."""

import re
from collections.abc import Callable
from functools import partial

from litgit.bibliography.latex import symbols, to_plain
from litgit.bibliography.latex.packages import EXPANSIONS
from litgit.manuscripts.prose import CLOSE, OPEN, UNPRINTED, ProseWriter, Reference
from litgit.manuscripts.tex import MOST_EXPANDED_CHARACTERS, Definitions
from litgit.manuscripts.tex_commands import DEFINERS, Shape, expand, key_lists, read_definition
from litgit.manuscripts.tex_syntax import END_OF_FALSE, Cursor, with_comments_as

_IN_PARAGRAPH = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n))"
_TOKEN = re.compile(
    r"(?P<blank>\n[ \t]*\n\s*)"
    rf"|(?P<display>\$\${_IN_PARAGRAPH}{{1,4000}}+\$\$|\\\[(?:[^\\]|\\[^][]){{0,4000}}+\\\])"
    rf"|(?P<plain>\${_IN_PARAGRAPH}{{1,1000}}+\$|\\\((?:[^\\]|\\[^()]){{0,1000}}+\\\)"
    r"|\\(?:url|path|nolinkurl)\{[^{}\n]*\}|\\verb(?P<fence>[|!+=])[^\n]{0,500}?(?P=fence)"
    r"|\\(?:[\"'`^~=.]|[Hbcdkruvt](?![a-zA-Z]) *)(?:\{[^{}]{0,9}\}|\\[ij](?![a-zA-Z]) ?|[^\W\d_]))"
    r"|\\(?P<command>[a-zA-Z@]+|.)|(?P<brace>[{}])|(?P<sign>---?|'''|``|''|,,(?=\w)|<<|>>|\"`|\"'|[`~&])",
    re.DOTALL,
)
_SIGNS = {"---": "—", "--": "–", "'''": "’”", "``": "“", "''": "”", "`": "‘", "~": " ", "&": " ", ",,": "„"}
_SIGNS |= {"<<": "«", ">>": "»"}
_BABEL_SIGNS = {'"`': "„", "\"'": "“"}
_PRINTED = {"og": "«", "fg": "»", "glqq": "„", "grqq": "“", "flqq": "«", "frqq": "»", "lq": "‘", "rq": "’"}
_PRINTED |= {"\\": " ", "newline": " ", "textelp": " … ", "xspace": "", "hfill": " ", "etal": "et al."}
_QUOTING = re.compile(
    r"(?P<language>foreign|hyphen)?(?:(?P<block>(?:hybrid)?block|display)|(?P<text>text)|en|mkbib|)(?P<cites>c)?quote|say"
)
_BLOCKS = {"quote", "quotation", "quoting", "verse"}
_UNREAD_ENVIRONMENTS = re.compile(
    r"thebibliography|tikzpicture|(?:equation|align|alignat|gather|multline|eqnarray|displaymath)\*?"
)
_NOTES = {"footnote", "endnote", "sidenote", "footnotetext", "marginpar", "thanks"}
_HEADINGS = {"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "caption", "title"}
# How many of their arguments are not prose.
_SILENT = {
    **dict.fromkeys("label index vspace hspace includegraphics input include subfile bibliography todo".split(), 1),
    **dict.fromkeys("bibliographystyle addbibresource usepackage color textcolor href foreignlanguage".split(), 1),
    **dict.fromkeys("selectlanguage nocite phantom deleted author date".split(), 1),
    **dict.fromkeys("setlength setcounter import subimport defcitealias".split(), 2),
    **dict.fromkeys(("newenvironment", "renewenvironment"), 3),
}
# These print nothing but their arguments.
_LAYOUT = (
    "uline ul hl mdseries indent centering raggedright raggedleft singlespacing onehalfspacing doublespacing "
    "smallskip medskip bigskip nolinebreak pagebreak nopagebreak newpage sloppy footnotemark fi"
).split()
_WORDLESS = {*symbols.STYLES, *symbols.DECLARATIONS, *symbols.SPACES, *symbols.SILENT, *symbols.RARE_ACCENTS, *_LAYOUT}
_INCLUDING = {"input", "include", "subfile", "import", "subimport"}
_TURNS = {"\\", "newline", "hfill"}
_LEFT_OVER = re.compile(r"\\[a-zA-Z]+")
_CROSS_REFERENCE = re.compile(r"(?:[cCv]|eq|page|auto)?ref")
_NARRATIVE = re.compile(r"textcites?|citet|citeauthor|citea|citeasnoun|newcite|possessivecite", re.IGNORECASE)
_SPACE_AFTER_NAME = re.compile(r"[ \t]*(?:\n(?![ \t]*\n)[ \t]*)?")
_PAGE_MACRO = re.compile(r"\\p?pno\b")
_DEEPEST = 12


def read_references(cursor: Cursor, shape: Shape, defined: Definitions) -> list[Reference]:
    """Those in the arguments of a command that cites. A note after several keys is about the last."""
    references = []
    for keys, _, note in key_lists(cursor, shape):
        *others, last = (key.strip().removeprefix("*") for key in defined.filled_in(keys).split(","))
        note = to_plain(_PAGE_MACRO.sub("p.", note).replace("\\psq", "f.").replace("f.q", "ff."))
        references += [*map(Reference, others), Reference(last, note)]
    return references


def is_narrative(command: str) -> bool:
    return _NARRATIVE.fullmatch(command) is not None


def is_known(command: str) -> bool:
    """Whether it is known to print a symbol, its arguments or nothing."""
    return not command[0].isalpha() or command in _WORDLESS or command in _PRINTED or _is_symbol(command)


def write_plain(latex: str, writer: ProseWriter, at: int) -> None:
    """A formula or the like. The commands in it that are not known come out as they went in."""
    plain = to_plain(latex)
    for name in () if latex.startswith("\\verb") else _LEFT_OVER.findall(plain):
        writer.unread(name, at)
    writer.add(plain, at)


def _is_symbol(name: str) -> bool:
    return name in symbols.SYMBOLS or name in symbols.LOGOS or name in symbols.OTHER_LOGOS


def write_tex(text: str, writer: ProseWriter, defined: Definitions) -> None:
    source = with_comments_as(UNPRINTED, text)
    signs = _SIGNS | _BABEL_SIGNS if '"`' in source else _SIGNS
    body = re.search(r"\\begin *\{document\}", source)
    _Printer(writer, defined, signs).print(source, body.end() if body else 0)


class _Printer:
    def __init__(self, writer: ProseWriter, defined: Definitions, signs: dict[str, str]) -> None:
        self._writer, self._defined, self._signs = writer, defined, signs
        self._depth, self._budget = 0, MOST_EXPANDED_CHARACTERS
        self._cursor, self._at = Cursor(""), 0
        self._at_brace: dict[int, Callable[[], None]] = {}  # what to do where an argument ends
        self._at_end: list[Callable[[], None]] = []  # the same for block quotations

    def print(self, source: str, start: int = 0) -> None:
        """What a macro expands to is all placed where the macro stands."""
        outer = self._cursor, self._at_brace
        cursor = self._cursor = Cursor(source)
        cursor.at, self._at_brace = start, {}
        self._depth += 1
        while cursor.at < len(source):
            token = _TOKEN.search(source, cursor.at)
            text = source[cursor.at : token.start() if token else None]
            if self._depth > 1:
                self._add(text.replace("\n", " "))
            else:
                self._writer.add(text, cursor.at)
            if token is None:
                break
            cursor.at, self._at = token.end(), token.start() if self._depth == 1 else self._at
            self._token(token)
        self._depth -= 1
        self._cursor, self._at_brace = outer

    def _token(self, token: re.Match[str]) -> None:
        if token["blank"]:
            self._writer.end_paragraph()
        elif token["display"]:
            self._add(" … ")
        elif token["plain"]:
            write_plain(token[0].replace(UNPRINTED, ""), self._writer, self._at)
        elif token["sign"]:
            self._add(self._signs.get(token[0], token[0]))
        elif token["command"]:
            self._command(token["command"])
        elif action := self._at_brace.pop(token.start(), None):
            action()

    def _command(self, name: str) -> None:
        cursor, writer = self._cursor, self._writer
        if name in DEFINERS:
            read_definition(name, cursor)
        elif name in _SILENT:
            if name in _INCLUDING:
                writer.unread(f"\\{name}", self._at)
            cursor.star()
            for _ in range(_SILENT[name]):
                cursor.skip_options()
                cursor.group()
        elif name in ("begin", "end"):
            self._environment(name, cursor.group() or "")
        elif name in self._defined.printing and name not in self._defined.shapes:
            self._expand(expand(self._defined.printing[name], cursor), name)
        elif name != "quote" and (quoting := _QUOTING.fullmatch(name)):
            self._quote(quoting)
        elif name in self._defined.shapes or "cite" in name.lower():
            references = read_references(cursor, self._defined.shapes.get(name, Shape()), self._defined)
            writer.cite(references, self._at, is_narrative=is_narrative(name))
            if not any(writer.is_key(reference.key) for reference in references):
                writer.unread(f"\\{name}", self._at)
        else:
            self._layout(name)

    def _layout(self, name: str) -> None:
        writer = self._writer
        if name in _NOTES:
            self._around(partial(writer.begin_note, self._at), writer.end_note)
        elif name in _HEADINGS:
            self._around(writer.end_paragraph, writer.end_paragraph)
        elif name == "epigraph":
            self._around(writer.begin_block, self._epigraph_source)
        elif name == "textins":
            self._around(partial(self._add, "["), partial(self._add, "]"))
        elif name in ("item", "par"):
            self._cursor.option()
            writer.end_paragraph()
        elif name == "iffalse" and (end := END_OF_FALSE.search(self._cursor.text, self._cursor.at)):
            self._cursor.at = end.end()
        elif _CROSS_REFERENCE.fullmatch(name) and self._cursor.group() is not None:
            self._add("[…]")
        else:
            self._symbol(name)

    def _symbol(self, name: str) -> None:
        cursor, start = self._cursor, self._cursor.at
        if name in EXPANSIONS or name in ("textsuperscript", "textsubscript", "ensuremath"):
            for _ in range(EXPANSIONS[name][0] if name in EXPANSIONS else 1):
                cursor.option()
                cursor.group()
            write_plain(f"\\{name}{cursor.text[start : cursor.at]}", self._writer, self._at)
            return
        if not is_known(name):
            self._writer.unread(f"\\{name}", self._at)
        elif name in _TURNS:
            self._writer.turn()
        self._add(_PRINTED.get(name, symbols.SYMBOLS.get(name, to_plain(f"\\{name}") if _is_symbol(name) else "")))
        if name == "\\" and cursor.text.startswith("[", start):
            cursor.option()
        elif name.isalpha() and symbols.SYMBOLS.get(name, "").isalpha():
            # As in `Bj\o rn`. TeX drops the space after any name, but elsewhere its author meant one.
            cursor.at = space.end() if (space := _SPACE_AFTER_NAME.match(cursor.text, start)) else start

    def _environment(self, command: str, name: str) -> None:
        cursor, writer = self._cursor, self._writer
        quoting = _QUOTING.fullmatch(name) if "display" in name else None
        if command == "begin" and (quoting or name in _BLOCKS):
            self._at_end.append(self._attribution(quoting) if quoting else lambda: None)
            writer.begin_block()
        elif quoting or name in _BLOCKS:
            if self._at_end:
                self._at_end.pop()()
            writer.end_block()
        elif name == "document" and command == "end":
            cursor.at = len(cursor.text)
        elif command == "begin" and _UNREAD_ENVIRONMENTS.fullmatch(name):
            end = re.compile(rf"\\(?:end|begin) *\{{{re.escape(name)}\}}").search(cursor.text, cursor.at)
            cursor.at = end.end() if end else cursor.at
            self._add(" … ")
        elif name.startswith(("flush", "center", "small", "em")):
            writer.turn()
            self._add(" ")
        else:
            writer.end_paragraph()

    def _quote(self, kind: re.Match[str]) -> None:
        writer, at = self._writer, self._at
        attribute = self._attribution(kind)

        def close() -> None:
            if not kind["block"]:
                writer.sign(CLOSE, at)
            attribute()
            if kind["block"]:
                writer.end_block()

        self._around(writer.begin_block if kind["block"] else partial(writer.sign, OPEN, at), close)

    def _attribution(self, kind: re.Match[str]) -> Callable[[], None]:
        """csquotes takes the source before the words, and prints it after them."""
        cursor = self._cursor
        cursor.star()
        if kind["language"]:
            cursor.group()
        if kind["cites"]:
            return partial(self._writer.cite, read_references(cursor, Shape(), self._defined), self._at)
        source = cursor.option() if kind["block"] or kind["text"] else None
        return partial(self._expand, f" ({source})" if source else "", kind[0])

    def _epigraph_source(self) -> None:
        self._writer.begin_source()
        self._around(partial(self._add, " — "), self._writer.end_block, always=True)

    def _around(self, before: Callable[[], None], after: Callable[[], None], *, always: bool = False) -> None:
        """Around the printing of the next argument."""
        cursor = self._cursor
        cursor.star()
        cursor.skip_options()
        if (end := cursor.enter_group()) is not None:
            self._at_brace[end] = after
            before()
        elif always:
            after()

    def _expand(self, source: str, name: str) -> None:
        self._budget -= len(source) + 20
        if self._depth < _DEEPEST and self._budget > 0:
            self.print(source)
        else:
            self._writer.unread(f"\\{name}", self._at)

    def _add(self, text: str) -> None:
        self._writer.add(text, self._at)
