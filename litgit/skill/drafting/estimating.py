"""What a draft will send and get back. Unlike `skill plan`, this knows the model and counts each prompt."""

import math
from dataclasses import dataclass

from litgit.corpus.layout import CACHE
from litgit.libraries.budgets import master_budget
from litgit.libraries.layout import MASTER, Library
from litgit.libraries.master import Master
from litgit.skill.cost import Cost, Prices
from litgit.skill.drafting import guidance
from litgit.skill.drafting.assignments import Assignment, Standing
from litgit.skill.drafting.desk import STEPS, Sizes
from litgit.skill.drafting.extracts import width_for
from litgit.skill.drafting.master import NOTES_ON_A_BOOK, has_bare_core
from litgit.skill.drafting.notes import ITEM_TOKENS
from litgit.skill.drafting.reading import cleaned, sections_of, with_gaps
from litgit.skill.drafting.references import AROUND_THE_ITEMS, room_for_items
from litgit.skill.drafting.surveying import SAMPLE_TOKENS, SAMPLES
from litgit.skill.slicing import slices
from litgit.text.tokens import estimate_tokens
from litgit.text.uncluttering import Uncluttering

_INSTRUCTIONS = 330  # tokens in an average prompt, beside its material
_TOKENS_FOR_AN_ITEM = 120  # of a book, at its densest
_ITEM_IN_REPLIES, _GIST_IN_A_REPLY = 100, 90  # with the JSON around them
_ON_THE_WHOLE = 4  # prompts: the order, the mental model, the rules and the takeaways


@dataclass(frozen=True)
class FileEstimate:
    slug: str
    slices: int
    calls: int
    input_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class Estimate:
    jobs: list[FileEstimate]
    calls: int
    cost: Cost
    is_resumed: bool  # saved steps will make it less


def estimate_draft(library: Library, standing: Standing, sizes: Sizes, prices: Prices | None = None) -> Estimate:
    """Retries and repairs come on top."""
    jobs = [
        _reference(assignment, assignment.text, sizes) for assignment in standing.wanted if assignment.text is not None
    ]
    if master := _master(library, standing, sizes):
        jobs.append(master)
    sent, written = sum(job.input_tokens for job in jobs), sum(job.output_tokens for job in jobs)
    money = prices.money(sent, written) if prices else None
    is_resumed = library.file(f"{CACHE}/{STEPS}").is_dir()
    return Estimate(jobs, sum(job.calls for job in jobs), Cost(sent, written, money), is_resumed)


def _reference(assignment: Assignment, text: str, sizes: Sizes) -> FileEstimate:
    chapters, lines = sections_of(assignment.book, text), text.split("\n")
    spans, book = slices(text, with_gaps(chapters), sizes.material), Uncluttering(text)
    tokens, count = sum(estimate_tokens(cleaned(book, lines, span)) for span in spans), max(len(spans), 1)
    items, average = min(room_for_items(assignment.book), tokens // _TOKENS_FOR_AN_ITEM), tokens // count
    width = min(width_for(tokens, items), sizes.material // min(sizes.batch, 4))
    batches = math.ceil(items / min(sizes.batch, sizes.material // width))
    notes = min(sizes.notes, items * ITEM_TOKENS + 40 * len(chapters))
    has_example = assignment.book.depth == "study"
    joined = min(count - len(chapters), len(chapters)) if count > len(chapters) else 0
    calls = count + batches + SAMPLES + has_example + joined + _ON_THE_WHOLE
    read = tokens + min(items * width, tokens) + has_example * average + SAMPLES * min(SAMPLE_TOKENS, average)
    written = items * _ITEM_IN_REPLIES + count * _GIST_IN_A_REPLY + AROUND_THE_ITEMS[assignment.book.depth] // 2
    return FileEstimate(
        assignment.book.slug, len(spans), calls, read + _ON_THE_WHOLE * notes + calls * _INSTRUCTIONS, written
    )


def _master(library: Library, standing: Standing, sizes: Sizes) -> FileEstimate | None:
    ready = [
        assignment for assignment in standing.works if assignment.text is not None or assignment.state != "template"
    ]
    is_whole = MASTER in standing.redo or has_bare_core(Master(library.read(library.in_root(MASTER)) or ""))
    if not standing.wants_master or not ready or (is_whole and len(ready) < len(standing.works)):
        return None
    notes = [min(assignment.book.budget, assignment.book.tokens // 2, sizes.notes) for assignment in ready]
    if is_whole:
        whole = len(guidance.CORE) + 2
        sent = whole * min(sum(notes), sizes.material) + sum(min(one, sizes.material, NOTES_ON_A_BOOK) for one in notes)
        calls, written = whole + len(ready), master_budget(len(ready), len(guidance.CORE)) // 2
    else:
        calls = (len(guidance.CORE) + 2) * max(len(standing.wanted), 1)
        sent, written = calls * min(max(notes), sizes.material // 2, NOTES_ON_A_BOOK), calls * 50
    return FileEstimate(MASTER, 0, calls, sent + calls * _INSTRUCTIONS, written)
