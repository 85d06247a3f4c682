"""The places in a reference's template that wait for text, under litgit's headings or a repository's own."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from litgit.libraries.markdown import Markdown, Part, is_unwritten, to_write
from litgit.libraries.reference import FRAMEWORKS, MENTAL_MODEL, TAKEAWAYS

Role = Literal["model", "items", "example", "rules", "takeaways", "chapter", "other"]

MARK = re.compile(r"\[\[TO WRITE: *(.*?)(?:\]\]|$)", re.MULTILINE)
WITHHELD_MARK = to_write("the scan flagged what the model wrote here")
SKIPPED_MARK = to_write("the model could not write this, and the step was skipped")
_LINES = re.compile(r"\(lines (\d{1,9})-(\d{1,9})\)")
# The first that matches a heading gives its role. litgit's own words come before the likenesses.
_ROLES: tuple[tuple[Role, str], ...] = (
    ("model", "mental model"),
    ("items", "frameworks"),
    ("example", "worked example"),
    ("rules", "decision rules"),
    ("takeaways", "takeaways"),
    ("items", r"\b(?:framework|concepts|(?:key|core|main) ideas|techniques|principles)\b"),
    ("example", r"\b(?:examples?|case study)\b"),
    ("rules", r"\b(?:rules|heuristics)\b"),
)


class Slot(NamedTuple):
    """Lines `start` to `end` are replaced; or with a `mark`, only that."""

    start: int
    end: int
    role: Role
    heading: str
    mark: str = ""
    chapters_from: int = 0  # the line of the book


def has_own_headings(reference: Markdown) -> bool:
    return not all(map(reference.named, (MENTAL_MODEL, FRAMEWORKS, TAKEAWAYS)))


def is_bare(document: Markdown, start: int, end: int) -> bool:
    """Whether these lines hold only headings and marks."""
    headings = {part.start for part in document.parts}
    lines = (line for at, line in enumerate(document.lines[start - 1 : end], start) if at not in headings)
    return not any(MARK.sub("", line).strip(" \t-") for line in lines)


def emptied(reference: Markdown) -> str:
    """Its title and its own headings, as a template."""
    parts = [part for part in reference.parts if part.level == 2]
    opening = "\n".join(reference.lines[: parts[0].start - 1] if parts else reference.lines[:1]).strip()
    blocks = [f"## {part.title}\n\n{to_write(part.title)}" for part in parts] or [to_write("the reference")]
    return "\n\n".join([opening, *blocks]) + "\n"


def slots_in(template: Markdown) -> list[Slot]:
    parts = [part for part in template.parts if part.level == 2 and is_unwritten(template.under(part))]
    roles: dict[Part, Role] = {}
    for role, words in _ROLES:
        fitting = (part for part in parts if part not in roles and re.search(words, part.title, re.IGNORECASE))
        fitting = (part for part in fitting if role == "items" or not _LINES.search(template.under(part)))
        if role not in roles.values() and (part := next(fitting, None)) and not _is_chapter(template, part):
            roles[part] = role
    slots = [
        Slot(part.start + 1, part.end, role, part.title)
        for part, role in roles.items()
        if is_bare(template, part.start, part.end) and (role == "items" or "\n#" not in template.under(part))
    ]
    for number, line in enumerate(template.lines, 1):
        if not any(slot.start <= number <= slot.end and not slot.mark for slot in slots):
            slots += [_slot(template, number, mark, roles, slots) for mark in MARK.finditer(line)]
    return sorted(slots, key=lambda slot: slot.start)


def filled(template: Markdown, texts: Mapping[Slot, str | None]) -> str:
    """None takes the slot's heading away with it."""
    lines = list(template.lines)
    for slot in sorted(texts, key=lambda slot: -slot.start):
        text = texts[slot]
        if slot.mark:
            lines[slot.start - 1] = lines[slot.start - 1].replace(slot.mark, text or "", 1)
        elif text is None:
            del lines[slot.start - 2 : slot.end]
        else:
            lines[slot.start - 1 : slot.end] = ["", text, ""]
    return "\n".join(lines).rstrip() + "\n"


def _is_chapter(template: Markdown, part: Part) -> bool:
    under = template.under(part)
    return bool(_LINES.search(under)) and "\n#" not in under


def _slot(template: Markdown, number: int, mark: re.Match[str], roles: Mapping[Part, Role], found: list[Slot]) -> Slot:
    around = [part for part in template.parts if part.start <= number <= part.end]
    heading = around[-1].title if around else ""
    role: Role = "other"
    if mark[0] == mark.string.strip():
        if lines := _LINES.search(mark[1]):
            return Slot(number, number, "chapter", heading, mark[0], int(lines[1]))
        role = roles.get(around[-1], "other") if around else "other"
    is_taken = any(slot.role == role for slot in found)
    return Slot(number, number, "other" if is_taken else role, heading, mark[0])
