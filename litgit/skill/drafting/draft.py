"""A reference while it is being made. The model supplies pieces of text; all the structure is made here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from litgit.libraries.coverage import KEPT, Item
from litgit.libraries.markdown import Markdown
from litgit.skill.drafting.notes import ItemEntry, Section
from litgit.skill.drafting.replies import Piece
from litgit.skill.drafting.slots import Slot, filled, has_own_headings
from litgit.skill.markdown.escaping import as_cell

_NOTHING = "The book gives nothing for this part."


@dataclass
class Example:
    situation: Piece
    steps: list[Piece]
    outcome: Piece
    code: str = ""

    @property
    def text(self) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.code))])
        code = f"{fence}\n{self.code}\n{fence}" if self.code else ""
        return "\n\n".join(filter(None, [self.situation.text, _numbered(self.steps), code, self.outcome.text]))


@dataclass
class Draft:
    template: Markdown
    slots: list[Slot]
    sections: list[Section]  # the most important first
    dropped: list[Item]
    mental_model: Piece = field(default_factory=lambda: Piece(""))
    example: Example | None = None
    rules: list[Piece] = field(default_factory=list)
    takeaways: list[Piece] = field(default_factory=list)
    others: dict[Slot, Piece] = field(default_factory=dict)
    cuts: list[str] = field(default_factory=list)
    gaps: str = ""  # tells an agent what of the book is missing here

    @property
    def entries(self) -> list[ItemEntry]:
        return [entry for section in self.sections for entry in section.entries]

    @property
    def items(self) -> list[Item]:
        return [*(entry.item._replace(fate=KEPT) for entry in self.entries), *self.dropped]

    @property
    def pieces(self) -> list[Piece]:
        example = [self.example.situation, *self.example.steps, self.example.outcome] if self.example else []
        notes = [*(section.idea for section in self.sections), *(entry.text for entry in self.entries)]
        pieces = [self.mental_model, *notes, *example, *self.rules, *self.takeaways, *self.others.values()]
        return [piece for piece in pieces if piece]

    def text(self) -> str:
        text = filled(self.template, {slot: self._text_for(slot) for slot in self.slots})
        if not self.gaps:
            return text
        document = Markdown(text)
        at = next((part.start - 1 for part in document.parts if part.level == 2), len(document.lines))
        return "\n".join([*document.lines[:at], self.gaps, "", *document.lines[at:]]).rstrip() + "\n"

    def _text_for(self, slot: Slot) -> str | None:
        if slot in self.others:
            text = self.others[slot].text
            return as_cell(text) if "|" in self.template.lines[slot.start - 1] else text
        if slot.role == "example" and not self.example and not slot.mark and not has_own_headings(self.template):
            return None
        match slot.role:
            case "model":
                text = self.mental_model.text
            case "items":
                text = "\n\n".join(f"### {section.title}\n\n{_body(section)}" for section in self.sections)
            case "chapter":
                text = "\n\n".join(_body(section) for section in self.sections if self._home_of(section) == slot)
            case "example":
                text = self.example.text if self.example else ""
            case "rules":
                text = "\n".join(f"- {rule.text}" for rule in self.rules)
            case _:
                text = _numbered(self.takeaways)
        return text or _NOTHING

    def _home_of(self, section: Section) -> Slot:
        slots = [slot for slot in self.slots if slot.role == "chapter"]
        begun = [slot for slot in slots if slot.chapters_from <= section.start]
        return max(begun, key=lambda slot: slot.chapters_from, default=slots[0])


def _body(section: Section) -> str:
    idea = f"**Core idea**: {section.idea.text}" if section.idea else ""
    return "\n\n".join(filter(None, [idea, "\n".join(entry.line for entry in section.entries)]))


def _numbered(pieces: Sequence[Piece]) -> str:
    return "\n".join(f"{number}. {piece.text}" for number, piece in enumerate(pieces, 1))
