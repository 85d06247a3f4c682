"""Finding the headings of a stored text, in whatever markup it came."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from litgit.text.divisions import CHAPTER_WORDS, CJK_CHAPTER, CJK_NUMBER, CJK_PART, CJK_SECTION, NUMBER, PART_WORDS
from litgit.text.fences import outside_fences
from litgit.text.markers import HIDDEN_TEXT, without_markers

_ATX = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_SETEXT = re.compile(r" {0,3}(={2,}|-{3,})[ \t]*")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}[ \t]*")
_ASCIIDOC = re.compile(r"(={1,6}|#{1,6})[ \t]+(\S.*)")
_ASCIIDOC_BLOCK = re.compile(r"(-{4,}|\.{4,}|/{4,}|\+{4,}|`{3})")
_DECORATION = re.compile(r"\{#[\w:.-]+\}|\[\[[\w:.-]+\]\]|\]\([^()]*\)|\[(?=[^\[\]]*\]\()|\*\*|`|\\(?=[^\w\s])")
_LONGEST_HEADING = 120

_ORDINAL = r"(?:\d{1,3}|(?-i:[IVXLC]{1,7}))\.|(?:ers|zwei|drit|sieb|ach|neun|\w*zehn|vier|fünf|sechs|elf|zwölf)te[sr]"


@cache  # slow to compile, and a text that states its headings needs none
def _division(words: str, characters: str) -> re.Pattern[str]:
    european = rf"(?:{words})\s+{NUMBER}(?![.,]\d|,| (?-i:[a-z]))|(?:{_ORDINAL}) (?:{words})\b"
    return re.compile(rf"{european}|{CJK_NUMBER}{characters}(?:$|[\s:：、.])", re.IGNORECASE)


_DIVISIONS = ((PART_WORDS, CJK_PART), (CHAPTER_WORDS, CJK_CHAPTER), ("section|§", CJK_SECTION))
_DIVISION_STARTS = tuple(word[:3] for words, _ in _DIVISIONS for word in words.split("|"))
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,4})\.?\s+(?=[^\W\d_])")


class Heading(NamedTuple):
    line: int
    level: int
    title: str


def find_headings(lines: Sequence[str], source_format: str | None) -> list[Heading]:
    """Those that the markup states; where it states none or only a title, those that the numbering shows."""
    shown = [without_markers(HIDDEN_TEXT.sub("", line)) if "<!--" in line else line for line in lines]
    if source_format == "rst":
        stated = list(_adorned(shown))
    elif source_format == "asciidoc":
        stated = list(_asciidoc(shown))
    else:
        shown = _outside_code(shown)
        stated = list(_markdown(shown, underlines=source_format in (None, "markdown", "text", "manual")))
    # In a plain text, `# ` more often starts a comment in some code than a heading.
    if len(stated) > 1 and source_format != "text":
        return stated
    return max(stated, _by_numbering(shown), key=len)


def _outside_code(lines: list[str]) -> list[str]:
    """The lines, with fenced code and front matter blanked."""
    kept, _ = outside_fences(lines)
    if len(lines) > 1 and lines[0].rstrip() == "---" and lines[1].strip():
        end = next((at for at, line in enumerate(lines[1:500], 1) if line.rstrip() in ("---", "...")), -1)
        kept[: end + 1] = [""] * (end + 1)
    return kept


def _markdown(lines: list[str], *, underlines: bool) -> Iterator[Heading]:
    for at, line in enumerate(lines):
        if line[:1] not in ("#", " ", "=", "-"):
            continue
        if heading := _ATX.fullmatch(line):
            yield Heading(at + 1, len(heading[1]), _title(heading[2], "#"))
        elif underlines and at and _SETEXT.fullmatch(line):
            above, stands_alone = lines[at - 1], at == 1 or not lines[at - 2].strip()
            if stands_alone and _could_be_title(above) and not re.match(r" {4}|[#>|]|[-*+] ", above):
                yield Heading(at, 1 if "=" in line else 2, _title(above))


def _adorned(lines: list[str]) -> Iterator[Heading]:
    """reStructuredText ranks its styles of underline in the order in which they first appear."""
    levels: dict[tuple[str, bool], int] = {}
    for at in range(1, len(lines)):
        title, rule = lines[at - 1], lines[at].rstrip()
        if _ADORNMENT.fullmatch(rule) and _could_be_title(title) and len(rule) >= min(4, len(title.strip())):
            overlined = at > 1 and lines[at - 2].rstrip() == rule
            if overlined or (not title[0].isspace() and (at == 1 or not lines[at - 2].strip())):
                level = levels.setdefault((rule[0], overlined), len(levels) + 1)
                yield Heading(at - overlined, level, _title(title))


def _asciidoc(lines: list[str]) -> Iterator[Heading]:
    block = ""
    for number, line in enumerate(lines, 1):
        if mark := _ASCIIDOC_BLOCK.match(line):
            block = "" if line.rstrip() == block else block or mark[1]
        elif not block and (heading := _ASCIIDOC.fullmatch(line)):
            yield Heading(number, len(heading[1]), _title(heading[2], "="))


def _by_numbering(lines: list[str]) -> list[Heading]:
    """`Chapter 3`, `第三章` and `2.1 Methods`, each on a short line that starts a paragraph."""
    divisions, numbered = [], []
    for at, line in enumerate(lines):
        title = line.strip()
        if not title or (at and lines[at - 1].strip() and title[0] not in "第제") or not _could_be_title(title):
            continue
        rank = _rank_of_division(title)
        ends_paragraph = at + 1 == len(lines) or not lines[at + 1].strip() or _ADORNMENT.fullmatch(lines[at + 1])
        if rank is not None and not title.endswith((",", "。")):
            divisions.append(Heading(at + 1, rank, _title(title)))
        elif (number := _NUMBERED.match(title)) and ends_paragraph and title[-1] not in ".,;:。":
            numbered.append(Heading(at + 1, len(_DIVISIONS) - 2 + len(number[1].split(".")), _title(title)))
    divisions = _without_contents(divisions, lines)
    numbered = [
        h for h in _in_sequence(_without_contents(numbered, lines)) if h.level > 1 or h.level + len(divisions) < 3
    ]
    found = sorted(divisions + numbered)
    ranks = sorted({heading.level for heading in found})
    return [heading._replace(level=ranks.index(heading.level) + 1) for heading in found] if len(found) > 1 else []


def _rank_of_division(title: str) -> int | None:
    # Most short lines are plainly none, and so the patterns are seldom needed.
    if title.isascii() and not any(word.startswith(_DIVISION_STARTS) for word in title.lower().split(None, 2)[:2]):
        return None
    return next((rank for rank, kind in enumerate(_DIVISIONS) if _division(*kind).match(title)), None)


def _without_contents(headings: list[Heading], lines: list[str]) -> list[Heading]:
    """A table of contents names headings again, and a list numbers its items; neither has any text between them."""
    following = [heading.line for heading in headings[1:]] + [len(lines) + 1]
    has_text = [any(map(str.strip, lines[h.line : end - 1])) for h, end in zip(headings, following, strict=False)]
    listed: set[int] = set()
    for at, (first, second) in enumerate(pairwise(headings)):
        if not has_text[at] and second.level <= first.level:
            is_in_list = not at or at in listed
            listed.add(at)
            if is_in_list or any(later.title == second.title for later in headings[at + 2 :]):
                listed.add(at + 1)
    return [heading for at, heading in enumerate(headings) if at not in listed]


def _in_sequence(headings: list[Heading]) -> list[Heading]:
    """Those whose number follows closely on the last one's."""
    kept: list[Heading] = []
    last: list[int] = [0]
    for heading in headings:
        number = [int(part) for part in heading.title.split()[0].strip(".").split(".")]
        if number > last and number[0] <= last[0] + 2:
            kept.append(heading)
            last = number
    return kept


def _could_be_title(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and any(map(str.isalnum, line))


def _title(written: str, closing: str = "") -> str:
    words = _DECORATION.sub("", written[:1000]).split()
    return " ".join(words[:-1] if closing and len(words) > 1 and not words[-1].strip(closing) else words)
