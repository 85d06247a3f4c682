"""reStructuredText as Markdown. Prose keeps its lines; headings, code, directives and roles are rewritten."""

import re
import textwrap

from litgit.books.directives import Directive, render
from litgit.books.including import PageReading
from litgit.books.levels import fenced, heading

_RULE = re.compile(r"([!-/:-@\[-`{-~])\1+")
_DIRECTIVE = re.compile(r"\.\. +(?:\|([^|]+)\| +)?(\w[\w:.+-]*?) ?::(?: +(.*))?")
_NOTE = re.compile(r"\.\. +\[([^\]\s]+)\](?: +(.*))?")
_OPTION = re.compile(r":([\w-]+):(?: +(.*))?")
_BULLET = re.compile(r" *(?:(?:[-*+]|#\.|\d+[.)]) +)?")
_WOULD_BE_MARKUP = re.compile(r"^( {0,3})(?=#{1,6}\s|```|~~~|<!--|={2,}$|-{3,}$)")
_INLINE = re.compile(
    r"``(?P<code>.{1,500}?)``(?!`)"
    r"|(?<![\w`]):(?P<role>[\w:.+-]{1,40}):`(?P<target>[^`]{1,500})`"
    r"|`(?P<link>[^`]{1,500})`__?"
    r"|(?<![^\s(])(?P<reference>[A-Za-z0-9]{1,60})__?(?=[\s,;:)]|\.?$|\.\s)"
    r"|\|(?P<substitution>[^|\s][^|\n]{0,80})\|_{0,2}",
    re.DOTALL,
)
_IN_WORDS = ("ref", "doc", "term", "numref", "abbr", "dfn", "guilabel", "menuselection", "download", "emphasis")


def rst_lines(lines: list[str], reading: PageReading, depth: int = 0) -> list[str]:
    reading.files.require_depth(depth, reading.current)
    lines = [line.expandtabs(8).rstrip() for line in lines]
    for found in filter(None, map(_DIRECTIVE.fullmatch, lines)):
        if found[1] and found[2] == "replace" and found[3]:
            reading.substitutions[found[1]] = found[3][:200]
    made: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at].lstrip()
        if not line:
            block, at = [], at + 1
        elif title := _title_at(lines, at):
            words, style, at = title
            reading.styles += [] if style in reading.styles else [style]
            block = [heading(_inline(words, reading), reading.styles.index(style) + 1)]
        elif line == ".." or line.startswith((".. ", "__ ")):
            body, at = _indented(lines, at + 1, _indent(lines[at]))
            block = _explicit(line, body, reading, depth)
        else:
            block, at = _paragraph(lines, at, reading)
        made += [*block, ""] if block and block[-1] else block
    return made


def _title_at(lines: list[str], at: int) -> tuple[str, tuple[str, bool], int] | None:
    """Its words, its style, and the line after it."""
    first, second, third = [*lines[at : at + 3], "", ""][:3]
    if _RULE.fullmatch(first) and first == third and second.strip() and first != "..":
        return second.strip(), (first[0], True), at + 3
    is_long_enough = len(second) >= min(4, len(first))
    if _RULE.fullmatch(second) and is_long_enough and not (first.startswith((" ", ".. ")) or _RULE.fullmatch(first)):
        return first, (second[0], False), at + 2
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _indented(lines: list[str], start: int, beyond: int) -> tuple[list[str], int]:
    end = start
    while end < len(lines) and (not lines[end] or _indent(lines[end]) > beyond):
        end += 1
    return textwrap.dedent("\n".join(lines[start:end])).rstrip().split("\n"), end


def _explicit(line: str, body: list[str], reading: PageReading, depth: int) -> list[str]:
    """Comments, targets and the definitions of substitutions show nothing."""
    if note := _NOTE.fullmatch(line):
        return rst_lines([f"[{note[1]}] {note[2] or ''}", *body], reading, depth + 1)
    found = _DIRECTIVE.fullmatch(line)
    if not found or found[1]:
        return []
    options: dict[str, str] = {}
    argument, at, key = found[3] or "", 0, ""
    if not argument and "include" in found[2] and not _OPTION.fullmatch(body[0]):
        argument, at = body[0].strip(), 1
    while at < len(body) and ((option := _OPTION.fullmatch(body[at].strip())) or (key and body[at].startswith(" "))):
        key = option[1] if option else key
        options[key] = (option[2] or "") if option else f"{options[key]} {body[at].strip()}".strip()
        at += 1
    name = found[2].lower()
    argument = argument if "include" in name or name == "math" else _inline(argument, reading)
    return render(
        Directive(name, argument, options, body[at:]), reading, lambda inner: rst_lines(inner, reading, depth + 1)
    )


def _paragraph(lines: list[str], start: int, reading: PageReading) -> tuple[list[str], int]:
    end = start + 1
    while end < len(lines) and lines[end] and not _DIRECTIVE.fullmatch(lines[end].lstrip()):
        end += 1
    written = textwrap.dedent("\n".join(lines[start:end]))
    if written.startswith(">>>"):
        return fenced(written.split("\n")), end
    if _RULE.fullmatch(written) and len(written) > 3:
        return ["* * *"], end
    code: list[str] = []
    if written.endswith("::"):
        bullet = _BULLET.match(lines[end - 1])
        body, end = _indented(lines, end, bullet.end() if bullet else 0)
        code = ["", *fenced("\n".join(body).strip("\n").split("\n"))] if any(body) else []
        written = written[:-1] if written[-3:-2].strip() else written[:-2].rstrip()
    # A table's columns would not survive a change of its cells.
    prose = written if re.match(r"\+[-=]|=+ +=", written) else _inline(written, reading)
    # Three spaces show that it belongs to what is above, and four would make it code.
    margin = " " * min(_indent(lines[start]), 3)
    kept = [_WOULD_BE_MARKUP.sub(r"\1\\", margin + line) for line in prose.split("\n")] if prose else []
    return kept + code if kept else code[1:], end


def _inline(text: str, reading: PageReading) -> str:
    def plain(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0] if "`" in found["code"] else f"`{found['code']}`"
        if found["reference"]:
            return found["reference"]
        if found["substitution"]:
            return reading.substitutions.get(found["substitution"], found[0])
        written = found["target"] or found["link"]
        if found["role"] == "math":
            return f"${written}$"
        words, _, target = written[:-1].rpartition("<") if written.endswith(">") else ("", "", "")
        words = words.strip() or written
        if found["link"]:
            return f"[{words}]({target})" if "://" in target and words != written else words
        if found["role"] in ("pep", "rfc"):
            return f"{found['role'].upper()} {words}" if words == written else words
        return words if found["role"] in _IN_WORDS else f"`{words.lstrip('~!')}`"

    return _INLINE.sub(plain, text)
