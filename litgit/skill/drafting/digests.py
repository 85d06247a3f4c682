"""Notes cut down to what one prompt holds, with the most important kept."""

from collections.abc import Iterable, Sequence

from litgit.libraries.markdown import is_unwritten
from litgit.libraries.reference import DECISION_RULES, MENTAL_MODEL, TAKEAWAYS, Reference
from litgit.skill.drafting.notes import Section
from litgit.skill.drafting.replies import clipped
from litgit.text.tokens import estimate_tokens


def of_sections(sections: Sequence[Section], most_tokens: int, *, with_rules: bool = False) -> str:
    lines: list[tuple[float, str]] = []
    for section in sections:
        lines.append((0, f"Section: {section.title}. {section.idea.text}"))
        # Counting each line's place lets every section have its first before any has its fifth.
        lines += [(1 + entry.rank + at / 4, entry.line) for at, entry in enumerate(section.entries)]
        lines += [(at / 4 - 1, f"Rule: {rule}") for at, rule in enumerate(section.rules) if with_rules]
    return _bounded(lines, most_tokens)


def of_reference(title: str, reference: Reference, most_tokens: int) -> str:
    names = "; ".join(dict.fromkeys(item.name for item in reference.items if not item.is_nameless))
    lines: list[tuple[float, str]] = [(-1, clipped(f"Book: {title}", 40))]
    lines += [(1, clipped(f"Terms: {names}", most_tokens // 4))] if names else []
    ranks = {
        number: rank + (number - part.start) / 8
        for rank, words in enumerate((MENTAL_MODEL, TAKEAWAYS, DECISION_RULES))
        for part in reference.named(words)
        for number in range(part.start + 1, part.end + 1)
    }
    for number, line in enumerate(reference.prose, 1):
        if line.strip() and not line.startswith(("#", "**Format")) and not is_unwritten(line):
            lines.append((ranks.get(number, 5), clipped(line, most_tokens // 2)))
    return _bounded(lines, most_tokens)


def _bounded(lines: Iterable[tuple[float, str]], most_tokens: int) -> str:
    """The lines of the lowest ranks that fit, in their own order."""
    kept = {}
    for at, (_, line) in sorted(enumerate(lines), key=lambda one: one[1][0]):
        if (tokens := estimate_tokens(line) + 1) <= most_tokens:
            kept[at], most_tokens = line, most_tokens - tokens
    return "\n".join(kept[at] for at in sorted(kept))
