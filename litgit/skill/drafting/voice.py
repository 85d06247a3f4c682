"""What the model writes for the core, and the two things that it must not do there: boast, or review the books."""

import re
from collections.abc import Sequence
from typing import Any

from litgit.skill.drafting import prompts
from litgit.skill.drafting.desk import Desk
from litgit.skill.drafting.replies import field, is_yes, lines_of, required, sentence
from litgit.text.sentences import split_sentences
from litgit.text.wording import shorten

# These know English only. Other languages have the prompt's word alone.
_CREDENTIAL = re.compile(
    r"\b(?:I (?:have|bring|hold|earned|draw on)|I['’]ve|[Mm]y|[Ww]ith|[Aa]fter|[Ii]n my)\b[^.]{0,40}?"
    r"\b(?:(?:years|decades) (?:of (?:\w+ )?(?:experience|practice)|in the field|as an?\b)|Ph\.?D|doctorate"
    r"|degree (?:in|from)\b)"
    r"|\b(?:I am|I['’]m|As) an? (?:licen[cs]ed|certified|chartered|board-certified|seasoned|veteran|professor)\b"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")
_ENGLISH = re.compile(r"\b(?:the|and|that|with)\b")
_NOT_FIRST_PERSON = 'It is not in the first person. The expert speaks of their own reasoning: "I ask…".'


def section(desk: Desk, purpose: str, notes: str, question: str, written: str) -> list[str]:
    prompt = prompts.core_section(purpose, notes, question, written)
    return in_voice(desk, desk.ask(prompt, lambda reply: lines_of(reply, "paragraphs", 3, 170, least=1)))


def disagreements(desk: Desk, purpose: str, notes: str) -> list[str]:
    what, prompt = "the books' disagreements", prompts.disagreements(purpose, notes)
    found = desk.ask_or((), what, prompt, lambda reply: lines_of(reply, "disagreements", 3, 110))
    return _modest(desk, found)


def revision(desk: Desk, text: str, notes: str) -> list[str]:
    what = f'the review of "{text.splitlines()[0]}" against the new book'
    return _modest(desk, desk.ask_or((), what, prompts.revision(text, notes), _read_revision))


def in_voice(desk: Desk, paragraphs: Sequence[str]) -> list[str]:
    paragraphs = list(paragraphs)
    if _is_impersonal(paragraphs) and desk.repairs:
        asked = (prompts.rewrite(paragraph, _NOT_FIRST_PERSON, ()) for paragraph in paragraphs)
        what = "putting the core in the first person"
        again = [desk.ask_or("", what, prompt, lambda reply: required(reply, "text", 200)) for prompt in asked]
        paragraphs = again if all(again) and not _is_impersonal(again) else paragraphs
    if _is_impersonal(paragraphs):
        desk.warnings.append(f'the model wrote part of the core in the third person: "{shorten(paragraphs[0], 60)}"')
    return _modest(desk, paragraphs)


def _is_impersonal(paragraphs: Sequence[str]) -> bool:
    return any(map(_ENGLISH.search, paragraphs)) and not any(map(_FIRST_PERSON.search, paragraphs))


def _modest(desk: Desk, paragraphs: Sequence[str]) -> list[str]:
    sentences = [split_sentences(paragraph) for paragraph in paragraphs]
    claims = [one for some in sentences for one in some if _CREDENTIAL.search(one) and _FIRST_PERSON.search(one)]
    desk.warnings.extend(f'left a claim of credentials out of the core: "{shorten(one, 80)}"' for one in claims)
    return [sentence(kept) for some in sentences if (kept := " ".join(one for one in some if one not in claims))]


def _read_revision(reply: Any) -> list[str]:
    if (changes := field(reply, "changes_a_judgement")) is None:
        raise ValueError('the reply must have "changes_a_judgement", true or false')
    return [required(reply, "addition", 130)] if is_yes(changes) else []
