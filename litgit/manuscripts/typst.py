"""Typst, in which `@name` cites only in markup, and only if the document has no label of that name."""

import re
from pathlib import Path
from typing import NamedTuple

from litgit.manuscripts.model import File, Manuscript

NAME = r"[\w-][\w:.-]*+"
STRING = r'"(?:[^"\\]|\\.)*+"'
_EVERYWHERE = r"//[^\n]*|(?P<comment>/\*)|``(?!`)|(?P<ticks>`{3,}+|`).*?(?:(?P=ticks)|\Z)"
_EMBEDDED = (
    r"\#(?=(?P<statement>let|set|show|import|include|if|for|while|context)(?![\w-]))"
    rf"|\#{STRING}|\#(?P<call>[\w.-]*+)(?P<opener>[({{])"
)
_MARKUP = re.compile(
    rf"\\.|https?://[^\s<>\[\]]*|{_EVERYWHERE}|{_EMBEDDED}|<(?P<label>{NAME})>|@(?P<reference>{NAME})|[\[\]$]",
    re.DOTALL,
)
_MATHS = re.compile(rf"\\.|{STRING}|{_EVERYWHERE}|{_EMBEDDED}|\#[\w.-]*+\[|\$", re.DOTALL)
_CODE = re.compile(
    rf'\b(?P<loads>include|import)\s*"(?P<path>[^"\n]*)"|\blabel\(\s*"(?P<quoted>[^"\n]*)"\s*\)|{STRING}|{_EVERYWHERE}'
    rf"|<(?P<value>{NAME})>|(?P<full>\bfull:\s*true\b)|(?<![\w-])(?P<call>[\w-]*+)(?P<opener>[({{])|[\[\])}}$;\n]",
    re.DOTALL,
)
_COMMENT_MARKS = re.compile(r"/\*|\*/")
_STATEMENT = "\n"


class _Open(NamedTuple):
    closer: str
    function: str = ""


_TOKENS = {"": _MARKUP, "]": _MARKUP, "$": _MATHS, ")": _CODE, "}": _CODE, _STATEMENT: _CODE}


class TypstReader:
    def __init__(self, manuscript: Manuscript, main: Path) -> None:
        self._manuscript, self._main = manuscript, main

    def scan_file(self, file: File) -> None:
        self._manuscript.prose.append((file, "typst"))
        at, still_open = 0, [_Open("")]
        while token := _TOKENS[still_open[-1].closer].search(file.text, at):
            at = end_of_comment(file.text, token.start()) if token["comment"] else token.end()
            if token.re is _CODE:
                self._read_code(token, still_open[-1].function, file)
            elif token.re is _MARKUP and token["label"]:
                self._manuscript.labels.add(token["label"])
            elif token.re is _MARKUP and token["reference"]:
                self._manuscript.cite(token["reference"].rstrip(".:"), file.place(token.start()))
            _track(token, still_open)

    def _read_code(self, token: re.Match[str], function: str, file: File) -> None:
        if key := token["value"] or token["quoted"]:
            # Elsewhere it may be on its way to the author's own function that cites.
            certain = function.rpartition(".")[2] in ("cite", "ref")
            self._manuscript.cite(key, file.place(token.start()), certain=certain)
        elif token["full"] and function == "bibliography":
            self._manuscript.cites_all = True
        elif (name := token["path"]) and not name.startswith("@"):
            folders = self._main.absolute().parents if name.startswith("/") else [file.path.parent]
            paths = [folder / name.lstrip("/") for folder in folders]
            self._manuscript.include(name, paths, file.place(token.start()), self.scan_file)


def _track(token: re.Match[str], still_open: list[_Open]) -> None:
    mark = token[0]
    if token["opener"]:
        still_open.append(_Open(")" if token["opener"] == "(" else "}", token["call"]))
    elif token.re is not _CODE and token["statement"]:
        still_open.append(_Open(_STATEMENT))
    elif mark == "[" or (mark.startswith("#") and mark.endswith("[")):
        still_open.append(_Open("]"))
    elif mark == "$" and token.re is not _MATHS:
        still_open.append(_Open("$"))
    elif mark in ("]", ")", "}", "$", ";", "\n"):
        if still_open[-1].closer == _STATEMENT:
            still_open.pop()
        if still_open[-1].closer == mark != _STATEMENT:
            still_open.pop()


def end_of_comment(text: str, start: int) -> int:
    depth = 0
    for mark in _COMMENT_MARKS.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return len(text)
