"""The files of a library as they are before anyone has written them. Each mark says what belongs in its place."""

from collections.abc import Sequence

from litgit.libraries.budgets import MASTER_CAP, Depth, master_budget
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import to_write
from litgit.libraries.reference import DECISION_RULES, FRAMEWORKS, MENTAL_MODEL, TAKEAWAYS, WORKED_EXAMPLE, facts_line
from litgit.skill.book import Chapter
from litgit.skill.markdown.escaping import as_text
from litgit.skill.markdown.linking import Trigger
from litgit.skill.markdown.master import compose_master
from litgit.skill.naming import main_title, titled
from litgit.text.wording import shorten

# A book of more sections cannot give each a heading and a named item within its cap.
MOST_HEADINGS = 60
_LONGEST_HEADING = 100
_LONGEST_PURPOSE = 800  # a description has at most 1,024 characters

GUIDANCE = {
    MENTAL_MODEL: "two to four sentences on how the author sees the subject, and what that changes in practice",
    FRAMEWORKS: (
        "under each section: the core idea; each framework as a bullet that opens with the author's exact term in "
        "bold, with when and how to use it; terms defined in place; anti-patterns. Give structure, not summary, in "
        "50 to 70 tokens for each named item"
    ),
    WORKED_EXAMPLE: "one case, in your own words, that takes the main frameworks from the question to the judgement",
    DECISION_RULES: "rules of the form 'when X, do Y, because Z', with the conditions under which each fails",
    TAKEAWAYS: "three to seven, numbered, the most important first",
}
CORE_HEADINGS = ("How I read a question", "How I judge an answer", "What changes my mind", "How I work with you")
_CORE_MARKS = (
    "what I notice first, the distinctions that I draw, and what I ask before I answer",
    "my standards, the trade-offs that I weigh, and which side I take where the books differ",
    "the evidence that reverses my advice, and the cases where my methods do not apply",
    "what I ask for and deliver, how I disagree, and how I say that I do not know",
)


def reference_template(entry: BookEntry, decision_rules: bool = True, chapters: Sequence[Chapter] = ()) -> str:
    aim = (
        f"The most important comes first. The whole file has a budget of {entry.budget:,} tokens and a cap of "
        f"{entry.cap:,}; a budget is never a reason to pad"
    )
    blocks = [
        f"# {as_text(titled(entry))}",
        facts_of(entry),
        f"## {MENTAL_MODEL} (read first)",
        to_write(GUIDANCE[MENTAL_MODEL]),
        f"## {FRAMEWORKS}",
        to_write(f"{GUIDANCE[FRAMEWORKS]}. {aim}"),
        *chapter_blocks(chapters, "###"),
    ]
    if entry.depth == "study":
        blocks += [f"## {WORKED_EXAMPLE}", to_write(GUIDANCE[WORKED_EXAMPLE])]
    if decision_rules:
        blocks += [f"## {DECISION_RULES} & Judgment", to_write(GUIDANCE[DECISION_RULES])]
    return "\n\n".join([*blocks, f"## {TAKEAWAYS}", to_write(GUIDANCE[TAKEAWAYS])]) + "\n"


def facts_of(entry: BookEntry) -> str:
    return facts_line(as_text(entry.format), entry.pages, entry.sections, entry.depth)


def runs_of(chapters: Sequence[Chapter]) -> list[Sequence[Chapter]]:
    """The chapters that share each heading."""
    size = -(-len(chapters) // MOST_HEADINGS) or 1
    return [chapters[at : at + size] for at in range(0, len(chapters), size)]


def ends_of(run: Sequence[Chapter]) -> list[str]:
    return [run[0].title, run[-1].title] if len(run) > 1 else [run[0].title]


def chapter_blocks(chapters: Sequence[Chapter], hashes: str, *, numbered: bool = False) -> list[str]:
    """A heading and a mark for each chapter, or for each run of chapters where they are too many."""
    blocks = []
    for number, run in enumerate(runs_of(chapters), 1):
        title = " to ".join(
            as_text(title, _LONGEST_HEADING // min(len(run), 2)) or "Untitled" for title in ends_of(run)
        )
        blocks.append(f"{hashes} {number}. {title}" if numbered and not title[0].isdigit() else f"{hashes} {title}")
        blocks.append(to_write(f"core idea, frameworks, terms, anti-patterns (lines {run[0].start}-{run[-1].end})"))
    return blocks


def trigger_template(entry: BookEntry) -> Trigger:
    task, contribution = to_write("the tasks that call for this book"), to_write("the depth that it adds")
    return Trigger(task, entry.reference, titled(entry), contribution)


def cited(entry: BookEntry) -> str:
    title = f"*{as_text(main_title(entry.title), 80) or entry.slug}*"
    return f"{title} ({entry.year or 'year unknown'})"


def scope_addition(entry: BookEntry) -> str:
    return f"Also draws on {cited(entry)}. {to_write('what this book adds to the scope, and what in it may be dated')}"


def master_template(name: str, purpose: str, books: Sequence[BookEntry], depth: Depth) -> dict[str, str]:
    budget = min(master_budget(len(books), len(CORE_HEADINGS)), MASTER_CAP)
    opening = to_write(
        "who I am as an expert, in first-person prose that joins the books into one way of reasoning. No book-by-book "
        f"summary and no invented credentials. The whole file has a budget of {budget:,} tokens and a cap of "
        f"{MASTER_CAP:,}"
    )
    sections = (f"## {heading}\n\n{to_write(what)}" for heading, what in zip(CORE_HEADINGS, _CORE_MARKS, strict=True))
    core = "\n\n".join([opening, *sections])
    description = f"{shorten(purpose, _LONGEST_PURPOSE)} {to_write('what this expert does, and when to use it')}"
    limits = to_write("what the books cover and leave out, and what in them may be dated")
    scope = f"Draws on {', '.join(map(cited, books))}. {limits}"
    return compose_master(name, description, core, [trigger_template(book) for book in books], scope, (), depth)
