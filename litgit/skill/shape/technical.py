"""How much of a text is code or tables."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from litgit.text.markers import without_markers

TECHNICAL_SHARE = 0.1

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_ASCIIDOC_FENCE = re.compile(r"(-{4,}|\.{4,}|`{3})(?=\w*\s*$)")
_TABLE_ROW = re.compile(r"\s*(?:\|.*\||\+(?:[-=]+\+)+\s*$)|[^\t|]+(?:\t[^\t]+){2}|[^|]+(?: \| [^|]+){2}")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s")
_CODE_SIGN = re.compile(
    r"[={}\\]|\w\(|\w\[|[a-z]_[a-z]|[<-]-|->|>>>|^\s*[$#%] |\s--?[a-z]|\w/\w+/|\w\.[a-z]{2}|\S {3}\S"
)
_INDENT = 4


def technical_share(lines: Sequence[str], source_format: str | None = None) -> float:
    """Of the lines that are not blank. Indented verse, quotations and lists are prose."""
    shown = [without_markers(line) if "<!--" in line else line for line in lines]
    fence = _ASCIIDOC_FENCE if source_format == "asciidoc" else _FENCE
    # There a row of tildes underlines a heading.
    outside = shown if source_format == "rst" else without_fenced_code(shown, fence)
    filled = sum(bool(line.strip()) for line in shown)
    technical = filled - sum(bool(line.strip()) for line in outside)
    margin = _margin(outside) + (2 if source_format == "rst" else _INDENT)
    for is_indented, group in groupby(outside, lambda line: bool(line.strip()) and _indent(line) >= margin):
        block = list(group)
        if is_indented and _is_code(block):
            technical += len(block)
        else:
            technical += sum(
                bool(_TABLE_ROW.match(line)) for line in block if "|" in line or "\t" in line or "+-" in line
            )
    return technical / filled if filled else 0.0


def without_fenced_code(lines: Sequence[str], fence: re.Pattern[str] = _FENCE) -> list[str]:
    """The lines, with fenced code blanked. A fence that never closes is taken for none."""
    kept, opened, mark = list(lines), 0, ""
    for at, line in enumerate(lines):
        found = fence.match(line)
        if found and not mark:
            opened, mark = at, found[1]
        elif found and found[1].startswith(mark) and not line[found.end() :].strip():
            kept[opened : at + 1] = [""] * (at + 1 - opened)
            mark = ""
    return kept


def _is_code(block: list[str]) -> bool:
    if _LIST_ITEM.match(block[0]):
        return False
    is_terse = sum(len(line.split()) for line in block) <= 12 * len(block)
    return is_terse and 3 * sum(bool(_CODE_SIGN.search(line)) for line in block) >= len(block)


def _margin(lines: Sequence[str]) -> int:
    """A typescript may indent all its prose."""
    indents = Counter(_indent(line) for line in lines if len(line.split()) > 9)
    return indents.most_common(1)[0][0] if indents else 0


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(_INDENT))
