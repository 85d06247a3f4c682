"""A page's headings, moved to where the page stands in the book."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.text.cleaning import clean_line
from litgit.text.fences import FENCE

# As `text/headings.py` has them, since that decides what the book's sections are.
_ATX = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={2,}|-{3,})[ \t]*")
_NO_TITLE = re.compile(r" {4}|[#>|]|[-*+] ")
_HTML_TITLE = re.compile(r"\s*<h1\b[^<>]*>(.*)</h1>\s*", re.IGNORECASE)
_ANCHOR = re.compile(r"\{:? ?#[^{}]*\}|<a (?:id|name)=[^<>]*> ?</a>|\[[¶#🔗]?\]\([^()]*\)|¶")
_DEEPEST = 6


class _Line(NamedTuple):
    text: str
    level: int = 0  # of a heading


def placed(markdown: str, depth: int, fallback: str, part: str | None = None) -> tuple[str, str]:
    """The page under exactly one heading of level `depth`, and that heading's words.

    They are the page's own title if it has one, or else `fallback`.
    """
    lines = list(_lines(markdown.split("\n")))
    headings = [at for at, line in enumerate(lines) if line.level]
    title = fallback
    if headings and _is_title(lines, headings):
        title = lines.pop(headings[0]).text
    above: list[int] = []
    body = []
    for line in lines:
        if line.level:
            above = [*(level for level in above if level < line.level), line.level]
        body.append(heading(line.text, depth + len(above)) if line.level else line.text)
    title = clean_line(title) or "Untitled"
    opening = [heading(title, depth), f"*Part: {clean_line(part)}*" if part else ""]
    return "\n\n".join(filter(None, [*opening, "\n".join(body).lstrip("\n").rstrip()])) + "\n", title


def heading(words: str, level: int) -> str:
    return f"{'#' * min(level, _DEEPEST)} {words}"


def fenced(lines: list[str], language: str = "") -> list[str]:
    longest = max((len(run) for line in lines for run in re.findall(r"`{3,}", line)), default=2)
    fence = "`" * (longest + 1)
    return [fence + re.sub(r"[^\w+#.-]", "", language), *lines, fence]


def _is_title(lines: list[_Line], headings: list[int]) -> bool:
    first, *others = (lines[at].level for at in headings)
    opens_the_page = not any(line.text.strip() for line in lines[: headings[0]])
    return first == 1 or (opens_the_page and all(level > first for level in others))


def _lines(lines: list[str]) -> Iterator[_Line]:
    fence, is_underline, in_comment = "", False, False
    for at, line in enumerate(lines):
        mark = FENCE.match(line)
        if is_underline:
            is_underline = False
        elif fence or mark:
            closes = mark and fence and mark[1].startswith(fence) and not line[mark.end() :].strip()
            fence = "" if closes else fence or (mark[1] if mark else "")
            yield _Line(line)
        elif found := _heading_at(lines, at):
            is_underline = not (in_comment or _ATX.fullmatch(line) or _HTML_TITLE.fullmatch(line))
            yield _Line(f"    {line}") if in_comment else found
        else:
            in_comment = (in_comment or line.lstrip().startswith("<!--")) and "-->" not in line
            yield _Line(line)
    # Left open, either would swallow the pages that follow.
    yield from [_Line(fence)] if fence else []
    yield from [_Line("-->")] if in_comment else []


def _heading_at(lines: list[str], at: int) -> _Line | None:
    line = lines[at]
    if found := _ATX.fullmatch(line):
        words = _ANCHOR.sub("", found[2][:2000]).split()
        closed = len(words) > 1 and not words[-1].strip("#")
        return _Line(" ".join(words[:-1] if closed else words) or found[2], len(found[1]))
    if (found := _HTML_TITLE.fullmatch(line[:2000])) and (title := re.sub(r"<[^<>]*>", "", found[1]).strip()):
        return _Line(title, 1)
    rule = _UNDERLINE.fullmatch(lines[at + 1]) if at + 1 < len(lines) else None
    stands_alone = not at or not lines[at - 1].strip()
    if rule and stands_alone and any(map(str.isalnum, line)) and not _NO_TITLE.match(line):
        return _Line(line.strip(), 1 if "=" in rule[1] else 2)
    return None
