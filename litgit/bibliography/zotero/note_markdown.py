"""The HTML of Zotero's notes as Markdown, in which what the note says stays text."""

import html
import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from litgit.text.cleaning import clean_text
from litgit.text.invisible import strip_invisible
from litgit.text.superscripts import script

_HEADINGS = {f"h{level}": "#" * min(level + 3, 6) + " " for level in range(1, 7)}  # under the block's own heading
_CONTAINERS = ("blockquote", "ul", "ol", "li")
_BLOCKS = frozenset((*_HEADINGS, *_CONTAINERS, *"p div pre hr table tr dl dt dd section article".split()))
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
_SCRIPTS = {"sub": "_", "sup": "^"}
_INLINE = frozenset((*_MARKS, *_SCRIPTS, "a", "code", "span"))
_UNSEEN = ("script", "style", "title")
_DEEPEST = 20

# Python's own parser takes quadratic time over tags that are never finished.
_TAG = re.compile(r"""<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(/?)([A-Za-z][^\s/<>]*+)((?:"[^"<]*+"|[^<>])*+)>""", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s(class|style|href)\s*=\s*("[^"]*"|'[^']*'|\S+)""", re.IGNORECASE)
_ACTIVE = re.compile(r"[*`]|\\(?![^\W_])|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/?])|(?<=\])[(\[:]|~(?=~)|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#>|=]|[-+](?:[\s-]|$)))")
_TAG_START = re.compile(r"<(?=[A-Za-z/?])")
_CONFLICT = re.compile(r"^(?=<{7}|>{7}|={7}|\|{7})", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"(?:https?|zotero)://|mailto:", re.IGNORECASE)


def as_markdown(note: str) -> str:
    writer = _Writer()
    at = 0
    for tag in _TAG.finditer(note):
        writer.add_text(html.unescape(note[at : tag.start()]))
        at = tag.end()
        if tag[1]:
            writer.end(tag[2].lower())
        elif tag[2]:
            found = _ATTRIBUTE.findall(tag[3])
            writer.start(tag[2].lower(), {name.lower(): html.unescape(value.strip("\"'")) for name, value in found})
    writer.add_text(html.unescape(note[at:]))
    writer.end_block()
    return "\n".join(writer.lines)


def escaped(text: str) -> str:
    """Plain text within a line of Markdown."""
    return _ACTIVE.sub(r"\\\g<0>", text)


def defused(markdown: str) -> str:
    """With nothing that would pass for a comment, and so for a marker of litgit's, nor for one of git's."""
    return _CONFLICT.sub(" ", clean_text(markdown).replace("<!", "<\\!"))


@dataclass
class _Container:
    tag: str
    first: str  # what stands before its first line
    later: str
    items: int = 0
    is_begun: bool = False


class _Span(NamedTuple):
    tag: str
    kind: str  # the tag that says what it does, or `math`
    start: int  # among the pieces of the block
    address: str = ""


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._spans: list[_Span] = []
        self._containers: list[_Container] = []
        self._leaf = ""  # the heading, listing or table row that is open
        self._cells: list[str] = []
        self._rows = 0
        self._unseen = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _UNSEEN:
            self._unseen = True
        elif tag == "br" or (tag in _BLOCKS and self._leaf == "tr" and tag != "tr"):
            self._pieces.append("\n")
        elif tag == "img":
            self._pieces.append(" (picture) ")
        elif tag in ("td", "th"):
            self._end_cell()
        elif tag in _BLOCKS:
            self.end_block()
            self._open(tag, attributes)
        elif tag in _INLINE and len(self._spans) < _DEEPEST and not self._is_verbatim():
            is_struck = "line-through" in attributes.get("style", "")
            kind = "math" if attributes.get("class") == "math" else "s" if is_struck else tag
            self._spans.append(_Span(tag, kind, len(self._pieces), attributes.get("href", "")))

    def end(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = False
        elif tag in _BLOCKS and (self._leaf != "tr" or tag in ("tr", "table")):
            self.end_block()
            places = [at for at, container in enumerate(self._containers) if container.tag == tag]
            del self._containers[places[-1] if places else len(self._containers) :]
        elif places := [at for at, span in enumerate(self._spans) if span.tag == tag]:
            self._end_spans(places[-1])

    def add_text(self, data: str) -> None:
        if self._unseen or not data:
            return
        text = data if data.isascii() and data.isprintable() else clean_text(strip_invisible(data))
        if self._leaf not in ("pre", "math"):
            text = re.sub(r"\s+", " ", text)
        self._pieces.append(text if self._is_verbatim() else escaped(text))

    def end_block(self) -> None:
        if self._leaf == "tr":
            self._end_row()
        elif self._leaf in ("pre", "math"):
            self._write(_listing(self._taken().strip("\n"), is_math=self._leaf == "math"))
        elif self._leaf in _HEADINGS:
            words = self._taken().split()
            self._write([_HEADINGS[self._leaf] + " ".join(words)] if words else [])
        else:
            lines = [" ".join(line.split()) for line in self._taken().split("\n")]
            text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(_kept_as_text, lines))).strip()
            self._write(text.split("\n") if text else [])
        self._leaf = ""

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._leaf = "math" if tag == "pre" and attributes.get("class") == "math" else tag
        if tag == "table":
            self._rows = 0
        elif tag == "hr":
            self._write(["* * *"])
        elif tag in _CONTAINERS and len(self._containers) < _DEEPEST:
            if tag == "li" and self._containers and self._containers[-1].tag == "li":
                self._containers.pop()
            first = "> " if tag == "blockquote" else self._bullet() if tag == "li" else ""
            self._containers.append(_Container(tag, first, first if tag == "blockquote" else " " * len(first)))

    def _bullet(self) -> str:
        if not self._containers or self._containers[-1].tag != "ol":
            return "- "
        self._containers[-1].items += 1
        return f"{self._containers[-1].items}. "

    def _is_verbatim(self) -> bool:
        return self._leaf in ("pre", "math") or any(span.kind in ("code", "math") for span in self._spans)

    def _end_spans(self, depth: int) -> None:
        while len(self._spans) > depth:
            span = self._spans.pop()
            text = "".join(self._pieces[span.start :])
            core = text.strip()
            self._pieces[span.start :] = [text.replace(core, _marked(core, span), 1) if core else text]

    def _taken(self) -> str:
        self._end_spans(0)
        text, self._pieces = "".join(self._pieces), []
        return text

    def _end_cell(self) -> None:
        if self._leaf == "tr":
            self._cells.append(" ".join(self._taken().split()).replace("|", "\\|"))
        else:
            self._pieces.append(" ")

    def _end_row(self) -> None:
        self._end_cell()
        before, *cells = self._cells
        cells = [before, *cells] if before else cells
        self._cells = []
        if cells:
            rule = [] if self._rows else ["|" + " --- |" * len(cells)]
            self._write([f"| {' | '.join(cells)} |", *rule], is_tight=self._rows > 0)
            self._rows += 1

    def _write(self, lines: list[str], *, is_tight: bool = False) -> None:
        if not lines:
            return
        begun = [container for container in self._containers if container.is_begun]
        new = [container.tag for container in self._containers if not container.is_begun]
        is_next_item = "li" in new and any(container.tag in ("ul", "ol") for container in begun)
        if self.lines and not is_tight and not is_next_item:
            self.lines.append("".join(container.later for container in begun).rstrip())
        for line in lines:
            self.lines.append(("".join(c.later if c.is_begun else c.first for c in self._containers) + line).rstrip())
            for container in self._containers:
                container.is_begun = True


def _kept_as_text(line: str) -> str:
    """A line that begins like a heading, a quotation or a list is none."""
    start = _BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def _marked(text: str, span: _Span) -> str:
    kind = span.kind
    if kind == "math":
        return _inert(text)
    if kind == "code":
        fence, pad = _fence(text, 1), " " * ("`" in text)
        return f"{fence}{pad}{' '.join(text.split())}{pad}{fence}"
    if kind in _SCRIPTS:
        return script(text, _SCRIPTS[kind])
    if kind == "a" and _WEB_ADDRESS.match(span.address) and escaped(span.address) != text:
        return f"[{text}]({quote(span.address, safe='%/:?#@!$&+,;=', errors='replace')})"
    mark = _MARKS.get(kind, "")
    return "\n".join(f"{mark}{line.strip()}{mark}" if line.strip() else "" for line in text.split("\n"))


def _listing(text: str, *, is_math: bool) -> list[str]:
    if not text.strip():
        return []
    if is_math:
        return [_kept_as_text(line.strip()) for line in _inert(text).split("\n")]
    return [fence := _fence(text, 3), *text.split("\n"), fence]


def _inert(formula: str) -> str:
    """Spaces mean nothing to TeX, and keep Markdown from seeing a tag, a link or a listing."""
    return re.sub(r"(?<=\])(?=[(\[:])|(?<=([`~]))(?=\1)", " ", _TAG_START.sub("< ", formula))


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
