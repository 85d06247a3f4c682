"""A book's reference file."""

import re
from functools import cached_property

from litgit.libraries.budgets import TECHNICAL_TABLE_ROWS, Depth, Mode
from litgit.libraries.labels import NamedItem, labels_in
from litgit.libraries.markdown import Markdown

MENTAL_MODEL = "Mental Model"
FRAMEWORKS = "Frameworks & Structure"
WORKED_EXAMPLE = "Worked Example"
DECISION_RULES = "Decision Rules"
TAKEAWAYS = "Key Takeaways"

_DEPTHS = ("study", "reference")
_SECTIONS = re.compile(r"\*\*Sections:?\*\*:?\s*~?(\d{1,6})", re.IGNORECASE)
_DEPTH = re.compile(r"\*\*Depth:?\*\*:?\s*[`*_]*([^\W_]+)", re.IGNORECASE)


def facts_line(source_format: str, pages: int, sections: int, depth: Depth) -> str:
    return f"**Format**: {source_format} | **Pages**: {pages} | **Sections**: {sections} | **Depth**: {depth}"


class Reference(Markdown):
    @property
    def sections(self) -> int | None:
        """The book's own count, as the facts line gives it."""
        found = _SECTIONS.search(self.text)
        return int(found[1]) if found else None

    @property
    def stated_depth(self) -> str | None:
        """The word on the facts line. Further down, `**Depth**` may be a term of the book."""
        sections = [part.start for part in self.parts if part.level == 2]
        found = _DEPTH.search("\n".join(self.lines[: min(sections, default=len(self.lines))]))
        return found[1] if found else None

    @property
    def depth(self) -> Depth:
        stated = (word.lower() for word in _DEPTH.findall(self.text))
        return "reference" if next((word for word in stated if word in _DEPTHS), None) == "reference" else "study"

    @property
    def mode(self) -> Mode:
        rows = sum(line.lstrip().startswith("|") for line in self.prose)
        return "technical" if self.has_fence or rows >= TECHNICAL_TABLE_ROWS else "text"

    @cached_property
    def items(self) -> list[NamedItem]:
        """The labels of Frameworks & Structure, without such signposts as `When` and `How`."""
        numbers = (number for part in self.named(FRAMEWORKS) for number in range(part.start + 1, part.end + 1))
        return [item for number in numbers for item in labels_in(self.prose[number - 1], number)]

    @property
    def item_count(self) -> int:
        """Each name counts once, however often it is bold; so does each core idea and nameless anti-pattern."""
        names = {name.casefold() for item in self.items if not item.is_nameless for name in item.names}
        nameless = (item for item in self.items if item.is_nameless and not self._introduces_names(item))
        return len(names) + len(list(nameless))

    def _introduces_names(self, item: NamedItem) -> bool:
        """As `**Frameworks**:` does, alone on its line or with a name straight after it."""
        rest = re.split(rf"{re.escape(item.name)}[\s.:*_—–-]*?(?:\*\*|__|$)", self.prose[item.line - 1], maxsplit=1)[-1]
        return rest.lstrip(" .:—–-")[:2] in ("", "**")
