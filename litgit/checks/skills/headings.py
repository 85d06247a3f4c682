"""Telling a writer why a heading that seems to be there does not count."""

import re

from litgit.libraries.markdown import Markdown
from litgit.text.wording import shorten


def near_miss(page: Markdown, title: str) -> tuple[int, str] | None:
    """Where a heading that is not found seems to be, and what keeps it from counting."""
    words = r"(?:\W+(?:and|amp)\b)?\W+".join(re.findall(r"\w+", title))
    alike = re.compile(rf"(?i)\s*(?:#|\*\*)[\W\d]*{words}\b.{{0,40}}")
    for number, (line, prose) in enumerate(zip(page.lines, page.prose, strict=False), 1):
        if alike.fullmatch(line):
            if line != prose:
                return number, "That heading lies inside a code fence. Close the fence before it, or take it away."
            return number, f"Change “{shorten(line.strip(), 60)}” to that."
    return None
