"""A copy of a text without what a reader would skip, and an account of what was left out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from litgit.errors import LitgitError
from litgit.text.headings import find_headings
from litgit.text.markers import PAGE_MARKER
from litgit.text.tokens import estimate_tokens
from litgit.text.uncluttering import clutter, page_furniture
from litgit.text.wording import shorten, some_of

FILTERS = ("pdf", "rst", "nav", "quiz", "repeats", "blanks")
_EMPTY_SHARE = 0.6
_PAGE_COMMENT = re.compile(f"{PAGE_MARKER.pattern} ?")


@dataclass(frozen=True)
class Uncluttered:
    text: str
    line_numbers: list[int]  # of its lines, in the original
    tokens_before: int
    tokens: int
    removed: dict[str, int]  # lines dropped or shortened, by filter
    notes: list[str]  # on what was left out that had words of the author's

    @property
    def saved_tokens(self) -> int:
        return self.tokens_before - self.tokens


def unclutter(text: str, filters: Iterable[str] | None = None) -> Uncluttered:
    """With no filters named, all of them; but `rst` only where there are directives."""
    return Uncluttering(text, filters).span(text)


class Uncluttering:
    """Judges a whole text once, since a span cannot tell that it starts in code, or that a line is on every page."""

    def __init__(self, text: str, filters: Iterable[str] | None = None) -> None:
        self._filters = set(FILTERS if filters is None else filters)
        if unknown := sorted(self._filters - set(FILTERS)):
            raise LitgitError(f"there is no filter {unknown[0]!r}. There are {', '.join(FILTERS)}.")
        self._lines = _lines_of(text)
        lines = [_PAGE_COMMENT.sub("", line).removesuffix("\r") for line in self._lines]
        self._code, indented = clutter.code_in(lines), clutter.indented_in(lines)
        is_rst = clutter.has_directives(lines, self._code)
        if filters is None and not is_rst:
            self._filters.remove("rst")
        tables = list(clutter.tables_in(lines, self._code | indented))
        rows = {at for table in tables for at in table}
        headings = find_headings(lines, None)
        headings = sorted({*headings, *find_headings(lines, "rst")}) if is_rst else headings
        self._literal = self._code | indented
        spared = self._literal | rows | {heading.line - 1 for heading in headings}
        self._dropped: dict[int, str] = {}
        self._unwrapped: dict[int, str] = {}
        self._quizzes = list(clutter.quizzes_in(lines, headings, self._code)) if "quiz" in self._filters else []
        free = [at for at, line in enumerate(lines) if at not in spared and line.strip()]
        for table in tables if "pdf" in self._filters else ():
            self._thin(table, lines)
        self._drop("pdf", (at for at in free if clutter.is_link_or_image(lines[at])))
        # Only in Markdown is a tag markup. In a text from paper it is an example.
        if "<!-- page " not in text and any(lines[heading.line - 1].startswith("#") for heading in headings):
            self._drop("pdf", (at for at in free if page_furniture.is_layout(lines[at])))
        self._heads = set(page_furniture.numbered_heads_in(lines, self._code | rows))
        self._drop("pdf", self._heads)
        # In reStructuredText, what is indented is as a rule a directive's body; its code is known as such.
        self._drop("rst", clutter.directives_in(lines, self._code | rows, set() if is_rst else indented))
        self._drop("nav", (at for at in free if clutter.is_navigation(lines[at], _stands_alone(lines, at))))
        self._drop("quiz", (at for quiz in self._quizzes for at in quiz))
        chapter_heads = {one.line - 1 for one in headings if page_furniture.is_chapter_head(lines[one.line - 1])}
        self._drop("repeats", clutter.repeats_in(lines, spared - chapter_heads))

    def span(self, text: str, start: int = 1) -> Uncluttered:
        """`text` is the whole text's from line `start` on. Its first and last lines may be partial."""
        kept: dict[int, str] = {}
        removed: Counter[str] = Counter()
        seen: Counter[str] = Counter()
        lines, follows_blank = _lines_of(text), True
        for at, line in enumerate(lines, start - 1):
            cause, shown = self._dropped.get(at), self._shown(at, line)
            if cause == "repeats":
                seen[shown.strip()] += 1
                cause = cause if seen[shown.strip()] > 1 else None
            if not cause and not shown.strip():
                is_spare = follows_blank and "blanks" in self._filters and at not in self._literal
                cause = "pdf" if line.strip() else "blanks" if is_spare else None
            if cause or shown != line:
                removed[cause or "pdf"] += 1
            if not cause:
                kept[at + 1], follows_blank = shown, not shown.strip()
        copy = "".join(f"{line}\n" for line in kept.values())
        copy = copy if text.endswith("\n") else copy.removesuffix("\n")
        counts = {name: removed[name] for name in FILTERS if removed[name]}
        notes = self._notes(start, start + len(lines) - 1, seen)
        return Uncluttered(copy, list(kept), estimate_tokens(text), estimate_tokens(copy), counts, notes)

    def _drop(self, name: str, places: Iterable[int]) -> None:
        if name in self._filters:
            self._dropped = dict.fromkeys(places, name) | self._dropped

    def _thin(self, table: Sequence[int], lines: Sequence[str]) -> None:
        """A grid that only placed words on a page is reduced to them. In a real table, an empty cell is a fact."""
        if not all(lines[at].lstrip().startswith("|") and lines[at].count("|") > 1 for at in table):
            return
        rules = [at for at in table if "-" in lines[at] and not lines[at].strip("|-: ")]
        cells = {at: lines[at].strip()[1:].removesuffix("|").split("|") for at in table if at not in rules}
        words = {at: [cell.strip() for cell in row if cell.strip()] for at, row in cells.items()}
        if all(len(words[at]) <= min(1, (1 - _EMPTY_SHARE) * len(row)) for at, row in cells.items()):
            self._unwrapped |= {at: "".join(words.get(at, ())) for at in table}
        else:
            self._unwrapped |= {at: "" for at in cells if not words[at] and at != table[0]}

    def _shown(self, at: int, line: str) -> str:
        if "pdf" not in self._filters or at in self._code:
            return line
        if at in self._unwrapped and line == self._lines[at]:
            return self._unwrapped[at]
        return _PAGE_COMMENT.sub("", line if at in self._literal else page_furniture.PERMALINK.sub("", line))

    def _notes(self, start: int, end: int, seen: Counter[str]) -> list[str]:
        spans = [(max(start, quiz.start + 1), min(end, quiz.stop)) for quiz in self._quizzes]
        notes = [f"Lines {first}-{last} were left out as a quiz." for first, last in spans if first <= last]
        heads = [_quoted(self._lines[at]) for at in sorted(self._heads) if start <= at + 1 <= end]
        if heads and "pdf" in self._filters:
            notes.append(f"Left out as running heads: {some_of(heads)}.")
        if repeated := [f"{_quoted(line)} ({count} times)" for line, count in seen.most_common() if count > 1]:
            notes.append(f"Shown once: {some_of(repeated, 5)}.")
        return notes


def _quoted(line: str) -> str:
    return '"' + shorten(" ".join(line.split()), 50) + '"'


def _lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _stands_alone(lines: Sequence[str], at: int) -> bool:
    neighbours = [*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]]
    return all(not line.strip() or clutter.is_navigation(line, True) for line in neighbours)
