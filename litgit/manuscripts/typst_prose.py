"""What Typst markup prints. Of its code, only content in brackets, `cite`, `quote` and text functions are read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from litgit.bibliography.latex import symbols
from litgit.manuscripts.prose import CLOSE, OPEN, ProseWriter, Reference
from litgit.manuscripts.typst import NAME, STRING, end_of_comment
from litgit.text.superscripts import script
from litgit.text.wording import encodable

_EVERYWHERE = r"//[^\n]*|(?P<comment>/\*)|(?P<ticks>`{3,}+|`)(?P<raw>.*?)(?:(?P=ticks)|\Z)"
_MARKUP = re.compile(
    r"\\u\{(?P<code>[0-9a-fA-F]{1,4})\}|\\(?P<kept>.)|(?P<address>https?://[^\s<>\[\]]*)|" + _EVERYWHERE + "|"
    r"(?P<break>\n[ \t]*\n(?:[ \t]*\n)*+|^[ \t]*(?:[-+/]|\d+\.) |^[ \t]*(?P<heading>=+) )|(?P<line>\n)"
    r"|\$(?P<maths>(?:[^$\\]|\\.){0,4000}+)\$|#(?P<shift>super|sub)\[(?P<shifted>[^][@#]{1,40})\]"
    rf"|#(?P<string>{STRING})"
    r"|#(?P<statement>let|set|show|import|include)(?![\w-])|#(?P<call>[\w-]++(?:\.[\w-]++)*+|(?=[({]))"
    rf"|<{NAME}>|@(?P<key>[\w-](?:[\w-]|[:.]++(?=[\w-]))*+)(?:\[(?P<locator>[^][]{{0,200}})\])?"
    r"|(?P<sign>---?|-\?|~)|(?P<bracket>[][])|(?<!\w)[*_]|[*_](?![^\W_])",
    re.DOTALL | re.MULTILINE,
)
_CODE = re.compile(
    rf"{_EVERYWHERE}|(?P<string>{STRING})|<(?P<label>{NAME})>|(?P<name>[\w-]++) *:|(?P<true>\btrue\b)"
    r"|(?P<call>[\w.-]++)(?=[(\[])|[\w.-]++|(?P<mark>[][(){},\n])",
    re.DOTALL,
)
_SIGNS = {"---": "—", "--": "–", "-?": "", "~": " ", "sym.dots": "…", "sym.dots.h": "…", "sym.percent": "%"}
_SIGNS |= {"linebreak": " ", "h": " ", "v": " ", "sym.dash.en": "–", "sym.dash.em": "—", "sym.space.nobreak": " "}
# These print their last argument, which may be a string.
_TEXT_FUNCTIONS = set(
    "emph strong text underline overline highlight smallcaps box block par align pad link raw".split()
)
_CHANGES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "super": lambda text: script(text, "^"),
    "sub": lambda text: script(text, "_"),
}
_KNOWN = {*_SIGNS, *_TEXT_FUNCTIONS, *_CHANGES, "quote", "footnote", "cite", "label", "pagebreak", "parbreak"}
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,4})\}|([nrt])|(.))")
_SHIFTED = re.compile(r"([_^])(?:\(([^()]{1,40})\)|(\w+))")
_ATTRIBUTION = re.compile(r"\[((?:[^][]|\[[^][]{0,200}+\]){0,500}+)\]")


@dataclass
class _Open:
    """A call, or a piece of content. `closer` is what ends the part that is being read."""

    closer: str
    function: str = ""
    argument: str = ""  # the name of the one being read
    is_block: bool = False
    is_printing: bool = False
    is_shown: bool = False  # it stands in the text, not in a definition or a setting
    position: int = 0  # of the argument being read
    keys: list[str] = field(default_factory=list)
    locator: str = ""
    source: tuple[int, int] | None = None  # an attribution, which is printed after the words


def write_typst(text: str, writer: ProseWriter, _: object = None) -> None:
    _Printer(text, writer).print(0, len(text))


class _Printer:
    def __init__(self, text: str, writer: ProseWriter) -> None:
        self._text, self._writer, self._at = text, writer, 0
        self._open = [_Open("")]
        self._in_heading = False

    def print(self, start: int, end: int) -> None:
        self._at = start
        while self._at < end:
            in_markup = self._open[-1].closer in ("", "]")
            token = (_MARKUP if in_markup else _CODE).search(self._text, self._at, end)
            if in_markup:
                self._writer.add(self._text[self._at : token.start() if token else end], self._at)
            if token is None:
                return
            self._at = end_of_comment(self._text, token.start()) if token["comment"] else token.end()
            (self._markup if in_markup else self._code)(token)

    def _markup(self, token: re.Match[str]) -> None:
        writer, at = self._writer, token.start()
        if token["break"] or (token["line"] and self._in_heading):
            writer.end_paragraph()
            self._in_heading = bool(token["heading"])
        elif token["key"] and writer.is_key(token["key"]):
            writer.cite([Reference(token["key"], token["locator"] or "")], at)
        elif token["statement"]:
            self._open.append(_Open("\n"))
        elif token["call"] is not None:
            writer.add(_SIGNS.get(token["call"], ""), at)
            if token["call"] not in _KNOWN:
                writer.unread(f"#{token['call'] or '(…)'}", at)
            self._go_on(_Open("", token["call"], is_shown=True))
        elif token["string"]:
            writer.add(_unescaped(token["string"][1:-1]), at)
        elif token["bracket"] == "[":
            writer.add("[", at)
            self._open.append(_Open("]", "["))
        elif token["bracket"] and self._open[-1].closer:
            self._close()
        else:
            writer.add(_printed(token), at)

    def _code(self, token: re.Match[str]) -> None:
        call, mark = self._open[-1], token["mark"]
        if call.is_printing and _takes_words(call) and _is_operand(token):
            self._writer.unread(f"#{call.function}(…)", self._at)
        if token["name"] or mark == ",":
            call.argument, call.position = token["name"] or "", call.position + (mark == ",")
        elif token["call"]:
            is_body = _takes_words(call) and call.function not in _CHANGES and token["call"] in _KNOWN
            if is_body:
                self._begin(call)
            self._go_on(_Open("", token["call"], is_shown=is_body))
        elif mark == call.closer:
            self._close()
        elif token["true"] and call.argument == "block":
            call.is_block = True
        elif token["label"] or token["string"]:
            self._value(call, token)
        elif mark == "[" and call.argument in ("supplement", "attribution"):
            self._set_aside(call, token.start())
        elif mark == "[" and (_takes_words(call) or (call.function == "footnote" and not call.argument)):
            self._begin_content(call)
            self._open.append(_Open("]"))
        elif mark in ("(", "{", "["):
            if mark == "[":
                self._writer.end_paragraph()
            self._open.append(_Open({"(": ")", "{": "}", "[": "]"}[mark]))

    def _value(self, call: _Open, token: re.Match[str]) -> None:
        string = (token["string"] or "")[1:-1]
        if token["label"] or call.function == "label":
            call.keys.append(token["label"] or string)
        elif call.argument == "supplement":
            call.locator = string
        elif call.argument == "attribution":
            call.source = token.start() + 1, token.end() - 1
        elif _takes_words(call) and (call.function != "link" or call.position):
            self._begin(call)
            self._writer.add(_CHANGES.get(call.function, str)(_unescaped(string)), token.start())
            if not self._text[max(token.start() - 200, 0) : token.start()].rstrip().endswith(("(", ",")):
                self._writer.unread(f"#{call.function}(…)", self._at)

    def _set_aside(self, call: _Open, start: int) -> None:
        found = _ATTRIBUTION.match(self._text, start)
        if found is None:
            self._open.append(_Open("]"))
        elif call.argument == "supplement":
            self._at, call.locator = found.end(), found[1]
        else:
            self._at, call.source = found.end(), found.span(1)

    def _go_on(self, call: _Open) -> None:
        """With the call's next list of arguments or piece of content, or else end it."""
        opener = self._text[self._at : self._at + 1]
        if opener == "[" or (opener in ("(", "{") and not call.closer):
            self._at, call.closer = self._at + 1, {"(": ")", "{": "}", "[": "]"}[opener]
            self._open.append(call)
            if opener == "[":
                self._begin_content(call)
        else:
            self._end(call)

    def _close(self) -> None:
        call = self._open.pop()
        if call.function == "[":
            self._writer.add("]", self._at)
        elif call.function:
            self._go_on(call)

    def _begin_content(self, call: _Open) -> None:
        self._begin(call)
        if call.function in _CHANGES:
            self._writer.unread(f"#{call.function}", self._at)

    def _begin(self, call: _Open) -> None:
        if call.is_printing:
            return
        call.is_printing = True
        if call.function == "footnote":
            self._writer.begin_note(self._at)
        elif call.function == "quote" and call.is_block:
            self._writer.begin_block()
        elif call.function == "quote":
            self._writer.sign(OPEN, self._at)

    def _end(self, call: _Open) -> None:
        outer = self._open[-1]
        if call.is_shown and not call.is_printing and call.function in (*_TEXT_FUNCTIONS, *_CHANGES, "quote"):
            self._begin(call)  # its words come from a variable or a computation
            self._writer.unread(f"#{call.function}(…)", self._at)
        if call.function == "label" or (call.function == "cite" and outer.argument == "attribution"):
            outer.keys, outer.locator = outer.keys + call.keys, call.locator or outer.locator
        elif call.function == "cite":
            self._cite(call)
        elif call.function == "footnote" and call.is_printing:
            self._writer.end_note()
        elif call.function == "quote" and call.is_printing:
            self._end_quote(call)

    def _end_quote(self, call: _Open) -> None:
        if not call.is_block:
            self._writer.sign(CLOSE, self._at)
        elif call.source:
            self._writer.begin_source()
        self._cite(call)
        if call.source:
            self._writer.add(" — ", self._at)
            _Printer(self._text, self._writer).print(*call.source)
        if call.is_block:
            self._writer.end_block()

    def _cite(self, call: _Open) -> None:
        self._writer.cite([Reference(key, call.locator) for key in call.keys], self._at - 1)


def _takes_words(call: _Open) -> bool:
    """Whether the argument being read may be what the call prints."""
    is_text = call.is_shown and (call.function in _TEXT_FUNCTIONS or call.function in _CHANGES)
    return (is_text or call.function == "quote") and not call.argument


def _is_operand(token: re.Match[str]) -> bool:
    """Whether an operator leads to it, as to `word` in `"a" + word`."""
    return token.string[max(token.start() - 200, 0) : token.start()].rstrip().endswith(("+", "*")) or token[0][0] == "."


def _unescaped(string: str) -> str:
    return _ESCAPE.sub(lambda found: _character(found[1]) if found[1] else found[3] or " ", string)


def _character(code: str) -> str:
    return encodable(chr(int(code, 16)))


def _printed(token: re.Match[str]) -> str:
    if token["maths"]:
        named = re.sub("[a-zA-Z]{2,}", lambda name: symbols.SYMBOLS.get(name[0], name[0]), token["maths"])
        return _SHIFTED.sub(lambda part: script(part[2] or part[3], part[1]), named).replace('"', "")
    if token["shift"]:
        return script(token["shifted"], "^" if token["shift"] == "super" else "_")
    if token["code"]:
        return _character(token["code"])
    if token["ticks"] == "`":
        return token["raw"].replace('"', "″")
    return "[…]" if token["key"] else token["kept"] or token["address"] or token["line"] or _SIGNS.get(token[0], "")
