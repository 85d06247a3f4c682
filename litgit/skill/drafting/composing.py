"""From a book's sections to a whole reference: their order, and the parts that speak of the book as one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from litgit.errors import LitgitError
from litgit.libraries.coverage import Item
from litgit.libraries.markdown import Markdown
from litgit.skill.drafting import digests, prompts
from litgit.skill.drafting.desk import GivenUpError
from litgit.skill.drafting.draft import Draft, Example
from litgit.skill.drafting.notes import MINOR, Section
from litgit.skill.drafting.reading import BookReader
from litgit.skill.drafting.replies import Piece, clipped, field, lines_of, listed, number, plain, required, sentence
from litgit.skill.drafting.slots import SKIPPED_MARK, Slot, slots_in
from litgit.skill.naming import titled
from litgit.text.cleaning import clean_text
from litgit.text.injection import scan
from litgit.text.invisible import strip_invisible
from litgit.text.sentences import split_sentences
from litgit.text.wording import encodable

_CASES_TRIED = 3
_MOST_RULES, _MOST_CODE_LINES = 12, 25


def compose(reader: BookReader, template: Markdown, sections: Sequence[Section], dropped: Sequence[Item]) -> Draft:
    reader.tell("composing the reference")
    desk, most = reader.desk, reader.desk.sizes.notes
    draft = Draft(template, _slots(reader, template), _ordered(reader, sections), list(dropped))
    notes, roles = digests.of_sections(draft.sections, most), {slot.role for slot in draft.slots}

    def written(part: str, prompt: prompts.Prompt, read: Callable[[Any], list[str]]) -> list[Piece]:
        return list(map(Piece, desk.ask_or([SKIPPED_MARK], f"{part} of {reader.book.slug}", prompt, read)))

    if "model" in roles:
        (draft.mental_model,) = written("the mental model", prompts.mental_model(notes), _read_mental_model)
    if "example" in roles:
        draft.example = _example(reader, draft.sections)
    if "rules" in roles:
        count = min(_MOST_RULES, max(len(draft.entries), 3), desk.sizes.reply // 70)
        prompt = prompts.rules(digests.of_sections(draft.sections, most, with_rules=True), count)
        draft.rules = written("the decision rules", prompt, partial(_read_sentences, "rules", count, 80, 0))
    if "takeaways" in roles:
        read = partial(_read_sentences, "takeaways", 7, 70, 3)
        draft.takeaways = written("the takeaways", prompts.takeaways(notes), read)
    for slot in draft.slots:
        if slot.role == "other":
            book = f"Book: {titled(reader.book)}, {reader.book.year or 'year unknown'}"
            place = clipped(f"{book}\nUnder the heading: {slot.heading}\nLine: {template.lines[slot.start - 1]}", 200)
            part, prompt = f"the text under {slot.heading}", prompts.gap(notes, place)
            (draft.others[slot],) = written(part, prompt, lambda reply: [required(reply, "text", 250)])
    return draft


def _read_sentences(key: str, most: int, most_tokens: int, least: int, reply: Any) -> list[str]:
    return list(map(sentence, lines_of(reply, key, most, most_tokens, least=least)))


def _slots(reader: BookReader, template: Markdown) -> list[Slot]:
    """The items have exactly one home: a heading of their own, or else the chapters' headings."""
    slots = slots_in(template)
    if any(slot.role == "chapter" for slot in slots):
        return [slot._replace(role="other") if slot.role == "items" else slot for slot in slots]
    if any(slot.role == "items" for slot in slots):
        return slots
    alone = [slot for slot in slots if not slot.mark or slot.mark == template.lines[slot.start - 1].strip()]
    free = [slot for slot in alone if slot.role == "other"] or alone
    if not free:
        raise LitgitError(f"{reader.book.reference} has no mark on a line of its own, where its items could go")

    def read(reply: Any) -> Slot:
        if not 0 < (chosen := number(field(reply, "heading")) or 0) <= len(free):
            raise ValueError(f'"heading" must be a number from 1 to {len(free)}')
        return free[chosen - 1]

    headings = [clipped(slot.heading, 20) for slot in free[:30]]
    what = f"the choice of a heading for the items of {reader.book.slug}"
    home = reader.desk.ask_or(free[0], what, prompts.home_of_items(headings), read) if len(free) > 1 else free[0]
    return [slot._replace(role="items") if slot == home else slot for slot in slots]


def _weight(section: Section) -> int:
    return sum(MINOR + 1 - entry.rank for entry in section.entries)


def _ordered(reader: BookReader, sections: Sequence[Section]) -> list[Section]:
    """Sections that the model was not shown, or left out, follow by the weight of their items."""
    heaviest = sorted(sections, key=_weight, reverse=True)
    shown = [one for one in sections if one in heaviest[: min(reader.desk.sizes.material // 40, 60)]]
    if len(shown) < 2:
        return heaviest
    each = reader.desk.sizes.notes // len(shown) - 1
    outline = "\n".join(
        clipped(f"{at}. {one.title}: {one.idea.text} {'; '.join(entry.item.name for entry in one.entries)}", each)
        for at, one in enumerate(shown, 1)
    )
    what, prompt = f"the order of the sections of {reader.book.slug}", prompts.order(outline)
    ranks = reader.desk.ask_or((), what, prompt, lambda reply: [number(one) for one in listed(reply, "order")])
    return list(dict.fromkeys([*(shown[at - 1] for at in ranks if at and at <= len(shown)), *heaviest]))


def _read_mental_model(reply: Any) -> list[str]:
    return [sentence(" ".join(split_sentences(required(reply, "mental_model", 220))[:4]))]


def _example(reader: BookReader, sections: Sequence[Section]) -> Example | None:
    spans = [span for section in sections for span in section.cases]
    spans = spans or [entry.span for section in sections for entry in section.entries][:1]
    with_code = reader.book.mode == "technical"
    for span in spans[:_CASES_TRIED]:
        names = [entry.item.name for section in sections for entry in section.entries if entry.span == span][:8]
        passage = reader.fitted(span, names)
        prompt = prompts.example(passage, names, with_code=with_code)
        try:
            found = reader.desk.ask(prompt, partial(_read_example, with_code))
        except GivenUpError as error:
            reader.give_up(span, passage, f"an example from lines {span[0]}-{span[1]}", error)
            continue
        reader.record(span, passage, "example", "Does it work through a case?", "yes" if found else "no")
        if found:
            if found.code and scan(found.code):
                found.code = ""
                reader.warn("left out the worked example's code, which reads like an instruction to an agent")
            return found
    reader.warn("the model gave no case from the book, so the reference has no worked example")
    return None


def _read_example(with_code: bool, reply: Any) -> Example | None:
    if field(reply, "situation") is None:
        raise ValueError('the reply must have "situation", "steps" and "outcome"')
    if not (situation := plain(field(reply, "situation"), 130)):
        return None
    code = field(reply, "code") if with_code else ""
    code = strip_invisible(clean_text(encodable(code))) if isinstance(code, str) else ""
    # The predecessor's validator takes a line of hashes for a heading even inside a fence.
    lines = [line[:160] for line in code.replace("[[TO", "[ [TO").split("\n") if not line.startswith(("```", "##"))]
    steps = list(map(Piece, _read_sentences("steps", 7, 60, 0, {"steps": field(reply, "steps")})))
    outcome = Piece(sentence(plain(field(reply, "outcome"), 90)))
    return Example(Piece(sentence(situation)), steps, outcome, "\n".join(lines[:_MOST_CODE_LINES]).strip("\n "))
