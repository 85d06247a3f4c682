"""Markdown's fenced code."""

import re
from collections.abc import Iterable

FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")


def outside_fences(lines: Iterable[str]) -> tuple[list[str], str]:
    """The lines, with fenced code blanked; and the fence that is still open at the end, if any."""
    lines = list(lines)
    if "```" not in (whole := "\n".join(lines)) and "~~~" not in whole:
        return lines, ""
    kept, fence = [], ""
    for line in lines:
        mark = FENCE.match(line) if line[:1] in ("`", "~", " ") else None
        kept.append("" if fence or mark else line)
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1].startswith(fence) and not line[mark.end() :].strip():
            fence = ""
    return kept, fence
