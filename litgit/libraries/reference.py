"""A book's reference file."""

import re
from functools import cached_property
from typing import NamedTuple

from litgit.libraries.budgets import TECHNICAL_TABLE_ROWS, Depth, Mode
from litgit.libraries.markdown import Markdown

MENTAL_MODEL = "Mental Model"
FRAMEWORKS = "Frameworks & Structure"
WORKED_EXAMPLE = "Worked Example"
DECISION_RULES = "Decision Rules"
TAKEAWAYS = "Key Takeaways"

_SECTIONS = re.compile(r"\*\*Sections:?\*\*:?\s*~?(\d{1,6})", re.IGNORECASE)
_DEPTH = re.compile(r"\*\*Depth:?\*\*:?\s*(study|reference)", re.IGNORECASE)
_ITEM = re.compile(r"\s*(?:(?:[-*+]|\d+[.)])\s+)?\*\*([^*\n]+)\*\*")


class NamedItem(NamedTuple):
    name: str
    line: int


def facts_line(source_format: str, pages: int, sections: int, depth: Depth) -> str:
    return f"**Format**: {source_format} | **Pages**: {pages} | **Sections**: {sections} | **Depth**: {depth}"


class Reference(Markdown):
    @property
    def sections(self) -> int | None:
        """The book's own count, as the facts line gives it."""
        found = _SECTIONS.search(self.text)
        return int(found[1]) if found else None

    @property
    def depth(self) -> Depth:
        found = _DEPTH.search(self.text)
        return "reference" if found and found[1].lower() == "reference" else "study"

    @property
    def mode(self) -> Mode:
        rows = sum(line.lstrip().startswith("|") for line in self.prose)
        return "technical" if self.has_fence or rows >= TECHNICAL_TABLE_ROWS else "text"

    @cached_property
    def items(self) -> list[NamedItem]:
        """What Frameworks & Structure names: the bold words that open a bullet or a paragraph."""
        numbers = (number for part in self.named(FRAMEWORKS) for number in range(part.start + 1, part.end + 1))
        found = ((number, _ITEM.match(self.prose[number - 1])) for number in numbers)
        return [NamedItem(item[1].strip(" .:"), number) for number, item in found if item]
