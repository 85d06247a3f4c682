"""LaTeX as tokens, in which every group and every piece of maths that opens also closes."""

import re

from litgit.bibliography.latex.symbols import OLD_NAMES

# No token of the text is one of these, since a backslash takes no more than one sign with it.
MATHS_OPENS, MATHS_CLOSES = "\\$(", "\\$)"
# Far more than any title needs, and far less than Python's stack holds.
DEEPEST = 40

_TOKEN = re.compile(
    r"\\(?:url|path|nolinkurl|href|doi)\s*\{(?:[^{}]|\{[^{}]*+\})*+\}"
    r"|\\(?:verb|path|url)(?P<fence>[|!+=])[^\n]{0,500}?(?P=fence)"
    r"|\\[A-Za-z]+|\\.|[{}$^_]|\s+|[^\\{}$^_\s][^\\{}$^_]*|\\",
    re.DOTALL,
)
_WORD = re.compile(r"\s[A-Za-z]{2,}\s")
_CLOSER = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_OPTION = re.compile(r"\[((?:[^\[\]{}$\\]|\\[A-Za-z]|\{[^\[\]{}$\\]*\})*)\]")
_LONGEST_OPTION = 30  # tokens


class Tokens:
    """Taken one by one."""

    def __init__(self, latex: str) -> None:
        self.ahead = tokenise(latex)[::-1]
        self.taken: list[str] = []

    def peek(self) -> str:
        return self.ahead[-1] if self.ahead else ""

    def take(self) -> str:
        self.taken.append(self.ahead.pop())
        return self.taken[-1]

    def skip_space(self) -> bool:
        if found := self.peek().isspace():
            self.take()
        return found

    def source(self, start: int) -> str:
        return "".join("$" if token in (MATHS_OPENS, MATHS_CLOSES) else token for token in self.taken[start:])

    def take_start(self, pattern: re.Pattern[str]) -> str:
        """What the pattern matches of the text that comes next."""
        if not (found := pattern.match(self.peek())):
            return ""
        self.ahead[-1:] = filter(None, (self.peek()[found.end() :], found[0]))
        return self.take()

    def take_sign(self, sign: str) -> bool:
        return bool(self.take_start(re.compile(re.escape(sign))))

    def option(self) -> str:
        """An argument in square brackets, as it was written."""
        if not self.peek().startswith("["):
            return ""
        found = _OPTION.match("".join(self.ahead[: -_LONGEST_OPTION - 1 : -1]))
        if not found:
            return ""
        while "]" not in self.peek():
            self.take()
        self.take_start(re.compile(r"[^\]]*\]"))
        return found[1]


def tokenise(latex: str) -> list[str]:
    """Braces that do not pair are left out, and a dollar sign that does not is `\\$`."""
    tokens = _with_paired_braces([OLD_NAMES.get(found[0], found[0]) for found in _TOKEN.finditer(latex)])
    if "$" in latex or "\\(" in latex or "\\[" in latex:
        _mark_maths(tokens)
    return [token for token in tokens if token]


def _with_paired_braces(tokens: list[str]) -> list[str]:
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token == "{":
            opened.append(at)
        elif token == "}" and not opened:
            tokens[at] = ""
        elif token == "}":
            start = opened.pop()
            if len(opened) >= DEEPEST:
                tokens[start] = tokens[at] = ""
    for at in opened:
        tokens[at] = ""
    return tokens


def _mark_maths(tokens: list[str]) -> None:
    starts: list[int | None] = [None]  # for each open group, where its maths began
    for at, token in enumerate(tokens):
        start = starts[-1]
        if token == "{":
            starts.append(None)
        elif token == "}":
            starts.pop()
        elif token in ("$", "\\(", "\\)", "\\[", "\\]"):
            if token == "$" and tokens[at + 1 : at + 2] == ["$"] and (start is None or tokens[start] == "$$"):
                token = tokens[at] = "$$"
                tokens[at + 1] = ""
            if start is not None and token == _CLOSER[tokens[start]] and not _are_prices(tokens, start, at):
                tokens[start], tokens[at], starts[-1] = MATHS_OPENS, MATHS_CLOSES, None
            elif token in _CLOSER:
                starts[-1] = at
    tokens[:] = [{"$": "\\$", "$$": "\\$"}.get(token, token) for token in tokens]


def _are_prices(tokens: list[str], start: int, end: int) -> bool:
    """`from $5 to $10`, as databases export it."""
    if tokens[start] != "$" or end != start + 2 or not tokens[start + 1][:1].isdigit():
        return False
    return "".join(tokens[end + 1 : end + 2])[:1].isdigit() or _WORD.search(tokens[start + 1]) is not None
