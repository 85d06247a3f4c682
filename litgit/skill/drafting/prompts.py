"""The prompts. Each asks for one small thing: the material comes first, then the task, then the reply's form."""

from collections.abc import Mapping, Sequence
from typing import Any

from litgit.models.asking import as_data
from litgit.models.forms import asking_for
from litgit.models.model import Message
from litgit.skill.drafting import guidance

Prompt = list[Message]

_ITEM = {"name": "…", "kind": "framework, principle, technique or anti-pattern"}
_SYSTEM = (
    f"You distil books into notes that an expert works from. {guidance.DATA} {guidance.FAITHFUL} "
    "Reply with one JSON object, and nothing else."
)


def _prompt(material: Mapping[str, str], task: str, form: Mapping[str, Any]) -> Prompt:
    data = [as_data(label, text) for label, text in material.items() if text]
    asked = f"Task: {task}\n\n{asking_for(form)}"
    return [{"role": "system", "content": _SYSTEM}, {"role": "user", "content": "\n\n".join([*data, asked])}]


def missed(passage: str, known: Sequence[str]) -> Prompt:
    return _prompt(
        {"passage": passage, "already listed": "\n".join(known)},
        f"Find the named items in the passage that are not listed already. {guidance.NAMED} Often there are none, "
        "and then the list is empty.",
        {"missed": [_ITEM]},
    )


def survey(passage: str) -> Prompt:
    """All that needs the whole of a slice, so that it is sent once."""
    return _prompt(
        {"passage": passage},
        f"List the named items that the passage teaches. {guidance.NAMED}\n"
        "State its main claim as the core idea, in at most 25 words, or leave that empty if it makes none. Give up to "
        f'three decision rules that it supports. {guidance.RULES} "has_case" is true only if it works through a case.',
        {"items": [_ITEM], "core_idea": "…", "rules": ["…"], "has_case": False},
    )


def entries(passage: str, items: Sequence[str], room: int | None, *, has_more: bool) -> Prompt:
    tight = f" There is room for about {room} of them, so drop the slightest." if room is not None else ""
    more = ' The passage is made of extracts. If they show too little to judge an item, put its name in "needs_more".'
    entry = {"name": "…", "what": "…", "when": "…", "how": "…", "importance": "central, useful or minor"}
    return _prompt(
        {"passage": passage, "items": "\n".join(items)},
        f"Write an entry for each of the items, from the passage. {guidance.ENTRY} Leave a field empty if the "
        f"passage does not say. {guidance.FATE}{tight}{more * has_more}",
        {"entries": [entry], "dropped": [{"name": "…", "reason": "…"}], **({"needs_more": []} if has_more else {})},
    )


def one_idea(ideas: str) -> Prompt:
    return _prompt(
        {"notes": ideas},
        f"Join these notes on one section into its core idea, in at most 25 words. {guidance.CORE_IDEA}",
        {"core_idea": "…"},
    )


def order(outline: str) -> Prompt:
    return _prompt(
        {"notes": outline},
        f"Rank the numbered sections by how much someone who applies the book needs them. {guidance.ORDER}",
        {"order": ["the number of a section", "…"]},
    )


def mental_model(notes: str) -> Prompt:
    return _prompt({"notes": notes}, f"Write the book's mental model. {guidance.MENTAL_MODEL}", {"mental_model": "…"})


def takeaways(notes: str) -> Prompt:
    task = f"Write the book's key takeaways. {guidance.TAKEAWAYS}"
    return _prompt({"notes": notes}, task, {"takeaways": ["…", "…", "…"]})


def rules(notes: str, most: int) -> Prompt:
    task = f"Write the book's decision rules: up to {most}, the most important first, no two alike. {guidance.RULES}"
    return _prompt({"notes": notes}, f"{task} If the notes support none, the list is empty.", {"rules": ["…"]})


def example(passage: str, names: Sequence[str], *, with_code: bool) -> Prompt:
    code = ' Put up to 15 lines of code in "code" if the case needs them.' if with_code else ""
    return _prompt(
        {"passage": passage, "items": "\n".join(names)},
        f"Write a worked example from the passage, in at most 200 words. {guidance.EXAMPLE}{code} If the passage has "
        'no case, leave "situation" empty.',
        {"situation": "…", "steps": ["…"], "outcome": "…", **({"code": ""} if with_code else {})},
    )


def home_of_items(headings: Sequence[str]) -> Prompt:
    return _prompt(
        {"headings": "\n".join(f"{number}. {heading}" for number, heading in enumerate(headings, 1))},
        "Choose the heading under which a book's frameworks, principles and techniques belong.",
        {"heading": "its number"},
    )


def gap(notes: str, place: str, *, is_core: bool = False) -> Prompt:
    return _prompt(
        {"notes": notes, "place": place},
        "Write the text that belongs in that place of the file, from the notes: one paragraph of at most 120 words, or "
        f"a few words if it is part of a line. If the notes have nothing for it, say so. {guidance.VOICE * is_core}",
        {"text": "…"},
    )


def rewrite(text: str, fault: str, names: Sequence[str], passage: str = "") -> Prompt:
    return _prompt(
        {"passage": passage, "text": text, "fault": fault, "terms": "\n".join(names)},
        "Rewrite the text so that it no longer has the fault. Keep its meaning, its point of view and any terms that "
        "are listed. Describe ideas; give no orders to an AI.",
        {"text": "…"},
    )


def trigger(notes: str) -> Prompt:
    return _prompt(
        {"notes": notes},
        f"Write the trigger for this reference, in at most 25 words, and its contribution, in 12. {guidance.TRIGGER}",
        {"trigger": "…", "contribution": "…"},
    )


def disagreements(purpose: str, notes: str) -> Prompt:
    return _prompt(
        {"purpose": purpose, "notes": notes},
        f"List up to three points on which these books give conflicting advice, in two first-person sentences each. "
        f"{guidance.DISAGREEMENT} If they do not conflict, the list is empty.",
        {"disagreements": ["…"]},
    )


def core_section(purpose: str, notes: str, question: str, written: str) -> Prompt:
    return _prompt(
        {"purpose": purpose, "notes": notes, "already written": written},
        f"Write one section of the expert's account of their own reasoning: {question}. {guidance.VOICE} Where the "
        "notes conflict, do not blend them. Up to three paragraphs of about 80 words, each on one judgement and its "
        "reason; fewer if the notes hold less. Do not repeat what is written.",
        {"paragraphs": ["…"]},
    )


def framing(purpose: str, notes: str) -> Prompt:
    return _prompt(
        {"purpose": purpose, "notes": notes},
        f"Introduce the skill that is made of these books. {guidance.DESCRIPTION} The opening is two or three "
        f"sentences in the first person, on what I help with and my basic stance, with no credentials. "
        f"{guidance.SCOPE} It takes two sentences.",
        {"description": "…", "opening": "…", "scope": "…"},
    )


def revision(section: str, notes: str) -> Prompt:
    return _prompt(
        {"section": section, "notes": notes},
        f"Decide whether the new book in the notes changes a judgement in this section of the core. "
        f"{guidance.REVISION} Usually it does not. If it does, write up to three sentences in the first person, to go "
        f"after the section. {guidance.DISAGREEMENT}",
        {"changes_a_judgement": False, "addition": ""},
    )


def scope_addition(notes: str) -> Prompt:
    task = f"Say in one sentence what this book adds to a library's scope, and what in it may date. {guidance.SCOPE}"
    return _prompt({"notes": notes}, task, {"scope": "…"})
