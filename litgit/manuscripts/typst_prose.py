"""What Typst markup prints. Of its code, only content in brackets, `cite` and `quote` are read."""

import re
from dataclasses import dataclass, field

from litgit.bibliography.latex import symbols
from litgit.manuscripts.prose import CLOSE, OPEN, ProseWriter, Reference
from litgit.manuscripts.typst import NAME, STRING, end_of_comment
from litgit.text.scripts import script

_EVERYWHERE = r"//[^\n]*|(?P<comment>/\*)|(?P<ticks>`{3,}+|`)(?P<raw>.*?)(?:(?P=ticks)|\Z)"
_MARKUP = re.compile(
    r"\\u\{(?P<code>[0-9a-fA-F]{1,4})\}|\\(?P<kept>.)|(?P<address>https?://[^\s<>\[\]]*)|" + _EVERYWHERE + "|"
    r"(?P<break>\n[ \t]*\n(?:[ \t]*\n)*+|^[ \t]*(?:[-+/]|\d+\.) |^[ \t]*(?P<heading>=+) )|(?P<line>\n)"
    r"|\$(?P<maths>(?:[^$\\]|\\.){0,4000}+)\$|#(?P<shift>super|sub)\[(?P<shifted>[^][@#]{1,40})\]"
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
            self._go_on(_Open("", token["call"]))
        elif token["bracket"] == "[":
            writer.add("[", at)
            self._open.append(_Open("]", "["))
        elif token["bracket"] and self._open[-1].closer:
            self._close()
        else:
            writer.add(_printed(token), at)

    def _code(self, token: re.Match[str]) -> None:
        call, mark = self._open[-1], token["mark"]
        if token["name"] or mark == ",":
            call.argument = token["name"] or ""
        elif token["call"]:
            self._go_on(_Open("", token["call"]))
        elif mark == call.closer:
            self._close()
        elif token["true"] and call.argument == "block":
            call.is_block = True
        elif token["label"] or token["string"]:
            self._value(call, token)
        elif mark == "[" and call.argument in ("supplement", "attribution"):
            self._set_aside(call, token.start())
        elif mark == "[" and call.function in ("quote", "footnote") and not call.argument:
            self._begin(call)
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
        elif call.function == "quote" and not call.argument:
            self._begin(call)
            self._writer.add(string.replace('\\"', '"'), token.start())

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
                self._begin(call)
        else:
            self._end(call)

    def _close(self) -> None:
        call = self._open.pop()
        if call.function == "[":
            self._writer.add("]", self._at)
        elif call.function:
            self._go_on(call)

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
        self._cite(call)
        if call.source:
            self._writer.add(" — ", self._at)
            _Printer(self._text, self._writer).print(*call.source)
        if call.is_block:
            self._writer.end_block()

    def _cite(self, call: _Open) -> None:
        self._writer.cite([Reference(key, call.locator) for key in call.keys], self._at - 1)


def _printed(token: re.Match[str]) -> str:
    if token["maths"]:
        named = re.sub("[a-zA-Z]{2,}", lambda name: symbols.SYMBOLS.get(name[0], name[0]), token["maths"])
        return _SHIFTED.sub(lambda part: script(part[2] or part[3], part[1]), named).replace('"', "")
    if token["shift"]:
        return script(token["shifted"], "^" if token["shift"] == "super" else "_")
    if token["code"]:
        return chr(int(token["code"], 16)).encode(errors="replace").decode()
    if token["ticks"] == "`":
        return token["raw"].replace('"', "″")
    return "[…]" if token["key"] else token["kept"] or token["address"] or token["line"] or _SIGNS.get(token[0], "")
