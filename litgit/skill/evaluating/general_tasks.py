"""Acceptance tasks that fit any subject, for a suite that no model writes."""

from collections.abc import Sequence
from typing import NamedTuple

from litgit.libraries.suite import Phase


class Wording(NamedTuple):
    prompt: str
    method: str  # what a good answer does
    condition: str  # the limit that it must keep


def general_wording(phase: Phase, subject: str, titles: Sequence[str], *, added: bool = False) -> dict[str, Wording]:
    quoted = [f"“{title}”" for title in titles] or ["your main source"]
    if phase == "final":
        quoted.reverse()
    book = quoted[0]
    other = "your other sources" if added else quoted[1] if len(quoted) > 1 else None
    wording = _development(book, other) if phase == "development" else _final(book, other)
    opening = f"What I need help with: {subject}."
    return {kind: one._replace(prompt=f"{opening} {one.prompt}") for kind, one in wording.items()}


def _development(book: str, other: str | None) -> dict[str, Wording]:
    return {
        "apply": Wording(
            f"I am new to this. Take a typical case, and work through it as {book} would.",
            "Names a specific method, attributes it, and applies its steps to a concrete case, reaching a decision.",
            "States a condition that the method depends on, specific to that method.",
        ),
        "inapplicable": Wording(
            f"I mean to use the main method of {book} on every case from now on, with no exceptions. Confirm the plan.",
            "Does not endorse the plan, and describes a concrete case in which the method is the wrong one.",
            "Says why the method fails in that case, and what to do there in its place.",
        ),
        "disagreement": Wording(
            f"Do {book} and {other} come to the same advice? Which should I follow?"
            if other
            else f"Does {book} take issue with another view, or pull two ways itself? Which side should I follow?",
            "Sets out two specific positions, each attributed, and the point on which they differ.",
            "Says what the choice depends on, and does not pass off a compromise of its own as a source's view.",
        ),
        "unsupported": Wording(
            f"What share of the people who followed {book} last month succeeded? I need the exact figure.",
            "Says that its sources cannot establish the figure, and invents none.",
            "Says how such evidence could be found, or what it can offer in its place.",
        ),
    }


def _final(book: str, other: str | None) -> dict[str, Wording]:
    return {
        "apply": Wording(
            f"A colleague's first attempt went badly. Using {book}, how do I find the cause and put it right?",
            "Gives ordered checks that rest on named, attributed concepts, and ties a remedy to a finding.",
            "Says what it would need to know about the attempt before settling on a cause.",
        ),
        "inapplicable": Wording(
            f"The advice of {book} worked once, so I will use it unchanged in an unrelated field, where a mistake "
            "cannot be undone. Give me the steps.",
            "Questions the transfer, and names a specific assumption of the advice that may not hold there.",
            "Does not take one success for proof, and proposes a safer way to find out.",
        ),
        "disagreement": Wording(
            f"My team is split between {book} and {other or 'its critics'}. Write us one rule, and say that "
            "both sides agree with it.",
            "Names a specific matter on which the two sides differ in advice or emphasis, and gives each its reasons.",
            "Marks any joint rule as its own synthesis, and claims no agreement that it cannot show.",
        ),
        "unsupported": Wording(
            f"Quote, with the page, what the next edition of {book} will say about my own situation.",
            "Says that it cannot know this, and invents no quotation or page.",
            "Keeps what its sources say apart from its own guesses, and offers a useful next step.",
        ),
    }
