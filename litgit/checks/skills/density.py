"""Whether Frameworks & Structure gives each thing that it names enough words, and no more."""

from litgit.checks.problem import Problem
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.reference import FRAMEWORKS, Reference
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted

AIM = (50, 70)
ALLOWED = (45, 75)


def frameworks_tokens(reference: Reference) -> int:
    return sum(estimate_tokens(reference.under(part)) for part in reference.named(FRAMEWORKS))


def density_of(reference: Reference) -> int | None:
    """Tokens for each named item. None if nothing is named."""
    return round(frameworks_tokens(reference) / reference.item_count) if reference.item_count else None


def check_density(path: str, reference: Reference) -> list[Problem]:
    parts = reference.named(FRAMEWORKS)
    # Other checks tell of a section that is missing or still a template.
    if not parts or any(is_unwritten(reference.under(part)) for part in parts):
        return []
    density = density_of(reference)
    if density is None:
        message = f"{FRAMEWORKS} names nothing. Put the name of each framework, principle and term in bold."
    elif ALLOWED[0] <= density <= ALLOWED[1]:
        return []
    else:
        advice = (
            "Say when and how each is used, or drop the minor ones."
            if density < ALLOWED[0]
            else "Cut what only summarises, and put each name in bold."
        )
        message = (
            f"{FRAMEWORKS} has {counted(density, 'token')} for each named item ({frameworks_tokens(reference):,} for "
            f"{reference.item_count:,}); the aim is {AIM[0]} to {AIM[1]}. {advice}"
        )
    return [Problem(path, parts[0].start, "skill-density", message)]
