"""Taking a paper's sections out from under its abstract, where a page's heading levels put them."""

import re

from litgit.convert.structured.model import Block, Paragraph

_LONGEST_PART = 1_500
_LONGEST_LEAD_IN = 100
_ABSTRACT = re.compile(r"(?:abstract|zusammenfassung|kurzfassung|résumé|resumen|resumo|аннотация|摘 ?要|要 ?旨)[:.]?")
_TRAILER = re.compile(r"key ?words|(?:graphical|video) abstract|highlights|funding|.{0,30}registration|level of evid")
_OPENING = re.compile(r"introduction|background")
_NEVER_A_PART = re.compile(r"[\divx]+[. ]|references|acknowledg")


def close_abstracts(blocks: list[Block]) -> None:
    """An abstract keeps only the parts of a structured abstract. The headings after those move up beside it."""
    headings = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Paragraph) and block.level]
    ends = [at for at, _ in headings[1:]] + [len(blocks)]
    for index, (start, abstract) in enumerate(headings):
        if not _ABSTRACT.fullmatch(abstract.seen.lower()):
            continue
        last = next((n for n in range(index + 1, len(headings)) if headings[n][1].level <= abstract.level), len(ends))
        under = [(headings[n][1], _length(blocks[headings[n][0] + 1 : ends[n]])) for n in range(index + 1, last)]
        has_text = _length(blocks[start + 1 : ends[index]]) > _LONGEST_LEAD_IN
        rest = [heading for heading, _ in under[_own_parts(under, is_complete=has_text) :]]
        top = rest[0].level if rest else 0
        for heading in rest:
            top = min(top, heading.level)
            heading.level -= top - abstract.level


def _own_parts(sections: list[tuple[Paragraph, int]], *, is_complete: bool) -> int:
    """How many of the sections are the abstract's. Once it `is_complete`, only keywords and the like can follow."""
    seen: set[str] = set()
    for count, (heading, length) in enumerate(sections):
        name = f"{heading.label} {heading.seen}".lower().strip(" :.")
        starts_again = name in seen or (count > 0 and _OPENING.match(name)) or heading.level < sections[0][0].level
        if length > _LONGEST_PART or starts_again or _NEVER_A_PART.match(name):
            return count
        if is_complete and not _TRAILER.match(name):
            return count
        seen.add(name)
        is_complete = is_complete or name.startswith(("conclusion", "interpretation"))
    return len(sections)


def _length(blocks: list[Block]) -> int:
    return sum(len(block.seen) for block in blocks if isinstance(block, Paragraph))
