"""As much of TeX's syntax as it takes to find a command's arguments."""

import re
from functools import cached_property

from litgit.manuscripts.model import blank, without

COMMAND = re.compile(r"\\([a-zA-Z@]+|.)", re.DOTALL)
END_OF_FALSE = re.compile(r"\\(?:fi|else)(?![a-zA-Z@])|\Z")

_VERBATIM = r"(?:[BL]?[vV]erbatim|lstlisting|minted|comment|filecontents|spverbatim|luacode|pycode)\*?"
_UNREAD = re.compile(
    rf"\\begin *\{{(?P<environment>{_VERBATIM})\}}.*?(?:\\end *\{{(?P=environment)\}}|\Z)"
    r"|\\(?:[vV]erb\*?+|(?:lstinline|mintinline)(?:\[[^]\n]{0,200}\])?+(?:\{\w+\}(?=[{|]))?+)"
    r"(?:\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,500}+\}|(?P<mark>[^a-zA-Z@\s{])[^\n]{0,500}?(?P=mark))"
    r"|\\(?:url|href|path|nolinkurl) *\{[^{}\n]*\}"
    r"|(?P<keep>\\.)"
    r"|%[^\n]*",
    re.DOTALL,
)
_WITH_LINE_END = re.compile(rf"{_UNREAD.pattern}(?:\n[ \t]*+(?!\n))?", re.DOTALL)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_TO_DELIMITER = re.compile(r"(?:[^\\{}\])>]++|\\.)*+([{}\])>])", re.DOTALL)
_SPACE = re.compile(r"\s*")
_CLOSERS = {"[": "]", "(": ")", "<": ">"}
_LONGEST_OPTION = 1000


def without_comments(text: str) -> str:
    """Also without what TeX prints verbatim."""
    return without(_UNREAD, text)


def with_comments_as(filler: str, text: str) -> str:
    """A comment takes its line's end with it, as in TeX. Verbatim environments are blank."""

    def replacement(found: re.Match[str]) -> str:
        return filler * len(found[0]) if found[0][0] == "%" else blank(found[0]) if found["environment"] else found[0]

    return _WITH_LINE_END.sub(replacement, text)


class Cursor:
    """A place in TeX source. Each method moves past what it returns, and stays where it is if that is None."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.start = 0  # of the last argument's content

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self._next())
        self.at = found.end() if found else self.at
        return found

    def star(self) -> None:
        if self.text.startswith("*", start := self._next()):
            self.at = start + 1

    def group(self) -> str | None:
        """What stands in the next pair of braces."""
        start = self._next()
        return self._between(start, self._partners[start]) if start in self._partners else None

    def enter_group(self) -> int | None:
        """Moves past the next opening brace, and gives the offset of the one that closes it."""
        start = self._next()
        self.at = start + 1 if start in self._partners else self.at
        return self._partners.get(start)

    def option(self, opener: str = "[") -> str | None:
        start = self._next()
        at, limit = start + 1, start + _LONGEST_OPTION
        while self.text.startswith(opener, start) and (found := _TO_DELIMITER.match(self.text, at, limit)):
            if found[1] == _CLOSERS[opener]:
                return self._between(start, found.start(1))
            if found[1] == "}":
                break
            at = self._partners.get(found.start(1), found.start(1)) + 1
        return None

    def skip_options(self, openers: str = "[[") -> None:
        for opener in openers:
            self.option(opener)

    def command_name(self) -> str | None:
        """The name in `\\name` or `{\\name}`."""
        group = self.group()
        found = self.take(COMMAND) if group is None else COMMAND.fullmatch(group.strip())
        return found[1] if found else None

    def _between(self, start: int, end: int) -> str:
        self.start, self.at = start + 1, end + 1
        return self.text[start + 1 : end]

    def _next(self) -> int:
        space = _SPACE.match(self.text, self.at)
        return space.end() if space else self.at

    @cached_property
    def _partners(self) -> dict[int, int]:
        partners, still_open = {}, []
        for found in _BRACES.finditer(self.text):
            if found[0] == "{":
                still_open.append(found.start())
            elif found[0] == "}" and still_open:
                partners[still_open.pop()] = found.start()
        return partners
