"""What Markdown and Org print. Both set their blocks line by line, and let LaTeX through."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from litgit.bibliography.latex import symbols
from litgit.manuscripts import markdown, org
from litgit.manuscripts.prose import ProseWriter, Reference
from litgit.manuscripts.tex import Definitions
from litgit.manuscripts.tex_commands import CITE_COMMANDS
from litgit.manuscripts.tex_prose import is_known, is_narrative, read_references, write_plain
from litgit.manuscripts.tex_syntax import Cursor
from litgit.text.superscripts import script

_SHARED = (
    r"|(?P<display>\$\$[^$]{1,4000}+\$\$)|(?P<maths>\$(?!\s)[^$]{1,1000}+(?<!\s)\$(?!\d)|\\\([^\n()]{1,500}\\\))"
    r"|\\(?P<command>[a-zA-Z]+)(?:\{\})?|(?P<dash>---?)|(?P<bracket>[][])"
)
_DASHES = {"---": "—", "--": "–"}
_BRACKETED = r"(?:[^][]|\[[^][]{0,300}+\]){1,1500}+"


class _LightPrinter(ABC):
    _tokens: re.Pattern[str]

    def __init__(self, writer: ProseWriter, defined: Definitions) -> None:
        self._writer, self._defined = writer, defined
        self._lines: list[str] = []
        self._start = 0
        self._in_block = self._in_note = False
        self._brackets: list[Callable[[], None]] = []  # what to do as each closes

    def print(self, text: str) -> None:
        at = 0
        for line in text.split("\n"):
            kept = self._line(line, at)
            if kept.strip():
                self._start = self._start if self._lines else at
                self._lines.append(kept.rjust(len(line)))
            else:
                self._flush()
            at += len(line) + 1
        self._flush()

    @abstractmethod
    def _line(self, line: str, at: int) -> str:
        """Acts on the marks that start a line, and gives the rest of it."""

    @abstractmethod
    def _inline(self, token: re.Match[str], at: int) -> None: ...

    def _set_block(self, wanted: bool) -> None:
        if wanted != self._in_block:
            self._flush()
            self._in_block = wanted
            (self._writer.begin_block if wanted else self._writer.end_block)()

    def _set_note(self, label: str | None, at: int) -> None:
        if self._in_note or label:
            self._flush()
            self._set_block(False)
            self._writer.end_note()
        if label:
            self._writer.begin_note(at, label)
        self._in_note = bool(label)

    def _open_note(self, at: int) -> None:
        self._writer.begin_note(at)
        self._brackets.append(self._writer.end_note)

    def _flush(self) -> None:
        cursor, self._lines = Cursor("\n".join(self._lines)), []
        while token := self._tokens.search(cursor.text, cursor.at):
            self._writer.add(cursor.text[cursor.at : token.start()], self._start + cursor.at)
            cursor.at = token.end()
            self._token(token, cursor, self._start + token.start())
        self._writer.add(cursor.text[cursor.at :], self._start + cursor.at)
        for close in reversed(self._brackets):
            if close == self._writer.end_note:
                close()
        self._brackets.clear()
        self._writer.end_paragraph()

    def _token(self, token: re.Match[str], cursor: Cursor, at: int) -> None:
        writer, command = self._writer, token["command"]
        if command in self._defined.shapes:
            references = read_references(cursor, self._defined.shapes[command], self._defined)
            writer.cite(references, at, is_narrative=is_narrative(command))
        elif token["computed"] or (command and not is_known(command)):
            writer.unread(token["computed"] or f"\\{command}", at)
        elif command:
            writer.add(symbols.SYMBOLS.get(command, ""), at)
        elif token["maths"]:
            write_plain(token[0], writer, at)
        elif token["display"] or token["dash"]:
            writer.add(_DASHES.get(token[0], " … "), at)
        elif token["bracket"] == "[":
            writer.add("[", at)
            self._brackets.append(partial(writer.add, "]", at))
        elif token["bracket"] and self._brackets:
            self._brackets.pop()()
        else:
            self._inline(token, at)


class _MarkdownPrinter(_LightPrinter):
    _tokens = re.compile(
        r"(?P<computed>`(?:r|\{\w{1,20}\})\s[^`]{1,2000}+`|`[^`]{1,2000}+`\{=\w{1,20}\}"
        r"|\{\{[^{}]{1,300}+\}\}|\{%[^{}%]{1,300}+%\})"
        r"|\\(?P<escaped>[^a-zA-Z0-9(]|\((?![^\n()]{1,500}\\\)))|(?P<ticks>`++)(?P<code>[^`]{1,2000}+)(?P=ticks)"
        r"|\[\^(?P<called>[^][\s]{1,100})\]|(?P<note>\^\[)"
        r"|!?\[(?P<link>[^][@]{0,1000}+)\](?:\((?:[^()]|\([^()]{0,200}+\)){0,2000}+\)|\{[^{}]{0,200}\})"
        rf"|\[(?=[^][@]{{0,300}}+@)(?P<cited>{_BRACKETED})\]"
        rf"|(?P<narrative>{markdown.CITATION.pattern})"
        r"(?:\s?\[(?P<locator>[^][@^]{1,200})\](?!\()|, (?P<page>(?:pp?|S)\.\s?\d+(?:[-–]+\d+)?))?"
        r"|<(?P<tag>su[bp])>(?P<tagged>[^<>]{1,40})</su[bp]>|(?P<shift>[~^])(?P<shifted>[^\s~^\[]{1,40})(?P=shift)"
        r"|(?P<entity>&#?\w{1,20};)|(?P<gap><(?:br ?/?|footer|cite)>)"
        r"|</?[a-zA-Z][\w-]*+(?:\s[^<>]{0,500})?>|\{[#.{][^{}]{0,300}\}\}?"
        r"|(?<![\s*])\*{1,3}(?!\d)|(?<![\d*])\*{1,3}(?![\s*])|(?<!\w)_{1,3}(?!\s)|(?<!\s)_{1,3}(?!\w)|~~" + _SHARED
    )
    _QUOTED = re.compile(r"[ \t]*+(?:> ?)++")
    _NOTE = re.compile(r" {0,3}\[\^([^][\s]{1,100})\]:")
    _STARTS = re.compile(r"\s*+(?:(?P<alone>#{1,6} |:::+|\||\[[^]\n^@]++\]: )|[-*+] |\d{1,3}[.)] |[-=*_]{3,}\s*$)")
    _HTML_BLOCK = re.compile(r"\s*<(/?)blockquote\b[^<>]*>\s*$")
    _ends_paragraph = _in_html_block = False

    def _line(self, line: str, at: int) -> str:
        if self._ends_paragraph:
            self._flush()
        if note := self._NOTE.match(line):
            self._set_note(note[1], at)
            line = line[note.end() :]
        elif not self._lines and line[:1].strip():
            self._set_note(None, at)
        if tag := self._HTML_BLOCK.match(line):
            self._in_html_block, line = not tag[1], ""
        quoted = self._QUOTED.match(line)
        line = line[quoted.end() :] if quoted else line
        if start := self._STARTS.match(line):
            self._flush()
        # A line without the mark goes on with the quoted paragraph before it.
        self._set_block(bool(quoted or self._in_html_block or (self._in_block and self._lines and line.strip())))
        self._ends_paragraph = bool(start and start["alone"])
        return line[start.end() :] if start else line

    def _inline(self, token: re.Match[str], at: int) -> None:
        writer = self._writer
        if token["called"]:
            writer.call_note(token["called"], at)
        elif token["note"]:
            self._open_note(at)
        elif token["cited"] or token["narrative"]:
            self._cite(token, at)
        elif token["tag"] or token["shift"]:
            is_raised = token["tag"] == "sup" or token["shift"] == "^"
            writer.add(script(token["tagged"] or token["shifted"], "^" if is_raised else "_"), at)
        elif token["entity"]:
            writer.add(html.unescape(token["entity"]), at)
        elif token["gap"]:
            writer.turn()
            writer.add(" ", at)
        else:
            writer.add(token["escaped"] or token["code"] or (token["link"] or "").replace("*", ""), at)

    def _cite(self, token: re.Match[str], at: int) -> None:
        references = []
        for part in (token["cited"] or token["narrative"]).split(";"):
            for found in markdown.CITATION.finditer(part):
                references.append(
                    Reference(found[1] or found[2], token["locator"] or token["page"] or part[found.end() :])
                )
        if any(self._writer.is_key(reference.key) for reference in references):
            self._writer.cite(references, at, is_narrative=bool(token["narrative"]))
        else:
            self._writer.add(token[0], at)


class _OrgPrinter(_LightPrinter):
    _tokens = re.compile(
        r"(?P<computed>\{\{\{[^{}]{1,300}+\}\}\}|\bsrc_[\w-]{1,30}(?:\[[^][]{0,200}\])?\{[^{}]{0,500}+\}"
        r"|\bcall_[\w-]{1,60}(?:\[[^][]{0,200}\])?\([^()]{0,300}+\)|@@\w{1,20}:[^@]{0,500}+@@)"
        r"|\[fn:(?P<called>[\w-]+)\]|(?P<note>\[fn:[\w-]*:)"
        rf"|(?:{org.CITATION.pattern})(?(linked)(?:\[(?P<described>[^][]{{0,300}})\])?\]?)"
        r"|\[\[[^][]{1,2000}+\](?:\[(?P<link>[^][]{1,1000}+)\])?\]"
        r"|(?P<shift>[_^])\{(?P<shifted>[^{}]{1,40})\}"
        r"|(?<![^\s(\"'“‘{-])[*/_=~](?=[^\s*/_=~])|(?<=\S)[*/_=~](?![^\s.,;:!?'\"”’)}\[-])|(?P<gap>\\\\)" + _SHARED
    )
    _BLOCK = re.compile(r"\s*#\+(begin|end)_(?:quote|verse)\b", re.IGNORECASE)
    _NOTE = re.compile(r"\[fn:([\w-]+)\]")
    _STARTS = re.compile(r"(?P<heading>\*+ )|\s*+(?:[-+] |\d{1,3}[.)] |\||(?P<keyword>#\+.*|:\w+:.*))")
    _after_heading = False

    def _line(self, line: str, at: int) -> str:
        start = self._STARTS.match(line)
        if start or self._after_heading:
            self._flush()
        self._after_heading = bool(start and start["heading"])
        if block := self._BLOCK.match(line):
            self._set_block(block[1].lower() == "begin")
        elif note := self._NOTE.match(line):
            self._set_note(note[1], at)
            return line[note.end() :]
        elif self._after_heading:
            self._set_note(None, at)
            self._set_block(False)
        return line[start.end() :] if start else line

    def _inline(self, token: re.Match[str], at: int) -> None:
        writer, command = self._writer, token["linked"] or token["plain"]
        if token["called"]:
            writer.call_note(token["called"], at)
        elif token["note"]:
            self._open_note(at)
        elif token["own"] or command in CITE_COMMANDS:
            self._cite(token, at)
        elif token["shift"]:
            writer.add(script(token["shifted"], token["shift"]), at)
        elif token["plain"]:
            writer.add(token[0], at)
        elif token["gap"]:
            writer.turn()
            writer.add(" ", at)
        elif words := token["link"] or token["described"]:
            writer.add(words, at)
        elif token[0].startswith("[["):
            writer.unread(token[0], at)

    def _cite(self, token: re.Match[str], at: int) -> None:
        references, end = [], token.end("own" if token["own"] else "path" if token["linked"] else "keys")
        for key, offset in org.keys_in(token):
            after = token.string[token.string.index(key, offset) + len(key) : end].partition(";")[0]
            references.append(Reference(key, (token["described"] or after).rpartition("::")[2]))
        narrative = is_narrative(token["linked"] or token["plain"] or "") or token[0].startswith(("[cite/t", "[cite/a"))
        self._writer.cite(references, at, is_narrative=narrative)
        if token["plain"]:
            self._writer.add(token[0][len(token[0].rstrip(".,;:!?'\"")) :], at)


def write_markdown(text: str, writer: ProseWriter, defined: Definitions) -> None:
    _MarkdownPrinter(writer, defined).print(markdown.printed_blocks(text))


def write_org(text: str, writer: ProseWriter, defined: Definitions) -> None:
    _OrgPrinter(writer, defined).print(org.printed_blocks(text))
