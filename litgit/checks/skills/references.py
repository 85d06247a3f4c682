"""A reference's size and sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.checks.skills.headings import near_miss
from litgit.libraries.budgets import TOLERANCE, Depth, Mode, reference_cap, uncapped_budget
from litgit.libraries.markdown import Part, is_unwritten
from litgit.libraries.reference import DECISION_RULES, FRAMEWORKS, MENTAL_MODEL, TAKEAWAYS, WORKED_EXAMPLE, Reference
from litgit.text.sentences import split_sentences
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, shorten

_SENTENCES, _TAKEAWAYS = range(2, 5), range(3, 8)
_BULLET = re.compile(r"( *)(?:[-*+]|\d{1,3}[.)])[ \t]+(?=\S)")
_RULE = re.compile(r"[-*_ ]*")
_EXAMPLE = re.compile(rf"(?i){WORKED_EXAMPLE}\b")
_CUT = "Cut the worked example, then merge thin sections, then drop minor anti-patterns; or split the book."


class ReferenceFacts(NamedTuple):
    """Under the names that `validation.json` has for them."""

    tokens: int
    cap: int
    depth: Depth
    type: Mode
    sections: int | None
    budget: int | None


def facts_of(reference: Reference) -> ReferenceFacts:
    sections, depth, mode = reference.sections, reference.depth, reference.mode
    budget = uncapped_budget(sections, depth, mode) if sections else None
    return ReferenceFacts(estimate_tokens(reference.text), reference_cap(depth, mode), depth, mode, sections, budget)


def check_size(path: str, facts: ReferenceFacts) -> Iterator[Problem]:
    size = f"it has {facts.tokens:,} tokens"
    if facts.tokens > facts.cap:
        message = f"{size}, over the cap of {facts.cap:,} for {facts.type} at {facts.depth} depth. {_CUT}"
        yield Problem(path, 1, "skill-cap", message)
    elif facts.budget and facts.tokens > facts.budget * TOLERANCE:
        yield Problem(path, 1, "skill-budget", f"{size}, more than 10% over its budget of {facts.budget:,}. {_CUT}")


def check_sections(path: str, reference: Reference, *, wants_rules: bool) -> Iterator[Problem]:
    if not reference.text.lstrip().startswith("# "):
        yield Problem(path, 1, "skill-section", "it does not open with a title. Start with `# Title — Author`.")
    for title in (MENTAL_MODEL, FRAMEWORKS, TAKEAWAYS):
        if not reference.named(title):
            line, remedy = near_miss(reference, title) or (1, "Every reference needs one.")
            yield Problem(path, line, "skill-section", f"it has no `## {title}`. {remedy}")
    if (stated := reference.stated_depth) and stated.lower() != reference.depth:
        message = f"its depth, “{shorten(stated, 30)}”, is neither study nor reference, and was taken as study."
        yield Problem(path, 1, "skill-shape", message)
    if not reference.sections:
        message = "it gives no count of sections, so it has no budget. Add `**Sections**: N` under the title."
        yield Problem(path, 1, "skill-shape", message)
    if wants_rules and not reference.named(DECISION_RULES):
        message = f"it has no `## {DECISION_RULES} & Judgment`. Add the author's rules for choosing."
        yield Problem(path, 1, "skill-shape", message)
    yield from _examples(path, reference)
    yield from _lengths(path, reference)
    yield from _hollow_or_doubled(path, reference)


def _hollow_or_doubled(path: str, reference: Reference) -> Iterator[Problem]:
    for part in (*reference.named(WORKED_EXAMPLE), *reference.named(DECISION_RULES)):
        if not reference.under(part).strip(" \t\n-"):
            yield Problem(path, part.start, "skill-shape", f"“{shorten(part.title, 60)}” is empty. Write it.")
    for title in (MENTAL_MODEL, FRAMEWORKS, DECISION_RULES, TAKEAWAYS):
        parts = reference.named(title)
        for part in [part for part in parts[1:] if part.title == parts[0].title][:1]:
            message = f"there is a `## {title}` on line {parts[0].start} already. Merge the two."
            yield Problem(path, part.start, "skill-shape", message)


def _examples(path: str, reference: Reference) -> Iterator[Problem]:
    deeper = [part for part in reference.parts if part.level > 2 and _EXAMPLE.match(part.title)]
    # A section that only gathers others is no example itself.
    own = [
        part for part in reference.named(WORKED_EXAMPLE) if not any(part.start < d.start <= part.end for d in deeper)
    ]
    examples = sorted(part.start for part in (*own, *deeper))
    if examples and reference.depth == "reference":
        message = f"at reference depth there is no {WORKED_EXAMPLE}. Take it out, or make the depth study."
        yield Problem(path, examples[0], "skill-example", message)
    elif len(examples) > 1:
        message = f"it has {len(examples)} worked examples. Keep the one that shows most of the book."
        yield Problem(path, examples[1], "skill-example", message)
    elif not examples and reference.depth == "study":
        yield Problem(path, 1, "skill-shape", f"it has no `## {WORKED_EXAMPLE}`. Add one, or make the depth reference.")


def _lengths(path: str, reference: Reference) -> Iterator[Problem]:
    for title, count, noun, fitting in (
        (MENTAL_MODEL, _sentences, "sentence", _SENTENCES),
        (TAKEAWAYS, _points, "point", _TAKEAWAYS),
    ):
        for part in reference.named(title)[:1]:
            found = count(_prose_under(reference, part))
            if found not in fitting and not is_unwritten(reference.under(part)):
                message = f"{title} has {counted(found, noun)}. Give it {fitting[0]} to {fitting[-1]}."
                yield Problem(path, part.start, "skill-shape", message)


def _prose_under(reference: Reference, part: Part) -> list[str]:
    lines = reference.prose[part.start : part.end]
    return ["" if line.startswith("#") or _RULE.fullmatch(line) else line.expandtabs(4) for line in lines]


def _paragraphs(lines: list[str]) -> list[str]:
    """An item of a list is one too."""
    parted = "\n".join(_BULLET.sub("\n", line, 1) if _BULLET.match(line) else line.lstrip("> ") for line in lines)
    return [" ".join(re.sub("[*_`]", "", one).split()) for one in parted.split("\n\n") if one.strip()]


def _sentences(lines: list[str]) -> int:
    return sum(len(split_sentences(paragraph)) for paragraph in _paragraphs(lines))


def _points(lines: list[str]) -> int:
    indents = [len(bullet[1]) for bullet in map(_BULLET.match, lines) if bullet]
    outermost = min(indents, default=0)
    return sum(indent < outermost + 2 for indent in indents) or len(_paragraphs(lines))
