"""The second pass over a book: an entry or a reason for each item, and each section's core idea."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from functools import partial
from typing import Any, NamedTuple

from litgit.libraries.coverage import DROPPED, Item
from litgit.models.model import ModelError
from litgit.skill.book import Chapter
from litgit.skill.drafting import prompts
from litgit.skill.drafting.listing import Listed
from litgit.skill.drafting.reading import Reader, Span
from litgit.skill.drafting.replies import Piece, clipped, field, is_yes, lines_of, plain, required, sentence
from litgit.text.folding import fold
from litgit.text.injection import scan
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted

CENTRAL, USEFUL, MINOR = range(3)
ITEM_TOKENS = 60
ANTI_PATTERN = "anti-pattern"
_IDEA_TOKENS, _FIELD_TOKENS, _SHORTEST_PASSAGE = 60, 70, 200


@dataclass(frozen=True, eq=False)
class Entry:
    item: Item
    text: Piece
    rank: int
    span: Span

    @property
    def line(self) -> str:
        kind = " (anti-pattern)" if self.item.kind == ANTI_PATTERN else ""
        return f"- **{self.item.name}**{kind}: {self.text.text}"


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    idea: Piece
    entries: list[Entry]
    start: int = 0  # its line in the book
    rules: list[str] = default(default_factory=list)
    cases: list[Span] = default(default_factory=list)


class _Gist(NamedTuple):
    idea: str
    rules: list[str]
    has_case: bool


class _Answer(NamedTuple):
    entries: list[Entry]
    dropped: list[Item]
    gist: _Gist | None


def take_notes(
    reader: Reader, chapters: Sequence[Chapter], homes: Listed, room: int
) -> tuple[list[Section], list[Item]]:
    """The sections in the book's order, and the items dropped. `room` is the number of items that the budget holds."""
    share = room / max(sum(map(len, homes.values())), 1)
    answers: dict[int, list[tuple[Span, _Answer]]] = {}
    for number, (span, items) in enumerate(homes.items(), 1):
        reader.tell(f"writing entries, slice {number} of {len(homes)}")
        chapter = max((at for at, one in enumerate(chapters) if one.start <= span[0]), default=-1)
        # A title page or an index has no core idea, though a model that is asked for one will find it.
        if items or (reader.passage(span) and any(one.start <= span[0] <= one.end for one in reader.chapters)):
            size = reader.desk.sizes.batch
            for at in range(0, max(len(items), 1), size):
                found = _answers(reader, span, items[at : at + size], share, with_gist=at == 0)
                answers.setdefault(chapter, []).extend((span, answer) for answer in found)
    sections = [_section(reader, chapters[at].title if at >= 0 else "", found) for at, found in answers.items()]
    dropped = [item for found in answers.values() for _, answer in found for item in answer.dropped]
    return [section for section in sections if section.idea or section.entries], dropped


def _answers(
    reader: Reader, span: Span, items: Sequence[Item], share: float, *, with_gist: bool, most_tokens: int | None = None
) -> list[_Answer]:
    """What a reply leaves out is asked for again, and what is too much for the model is asked for in halves."""
    names = [item.name for item in items]
    passage = reader.fitted(span, names, most_tokens)
    room = max(round(len(items) * share), 1)
    labels = [f"{item.name} ({item.kind})" for item in items]
    prompt = prompts.entries(passage, labels, room if room < len(items) else None, with_gist=with_gist)
    try:
        answer = reader.desk.ask(prompt, partial(_read, items, span, with_gist))
    except ModelError as error:
        # Tables and formulas take a real tokenizer more than litgit estimates.
        if error.cause == "too-long" and (half := estimate_tokens(passage) // 2) >= _SHORTEST_PASSAGE:
            reader.warn(f"lines {span[0]}-{span[1]} were too long for the model, so it was shown only a part")
            return _answers(reader, span, items, share, with_gist=with_gist, most_tokens=half)
        if error.cause != "rubbish" or len(items) + with_gist < 2:
            raise
        middle = len(items) if with_gist else len(items) // 2
        return [
            *_answers(reader, span, items[:middle], share, with_gist=False),
            *_answers(reader, span, items[middle:], share, with_gist=with_gist),
        ]
    question = f"What does it teach of {'; '.join(names)}?" if names else "What is its core idea?"
    reader.record(span, passage, "distilling", question, counted(len(answer.entries), "entry", "entries"))
    done = {*(entry.item.name for entry in answer.entries), *(item.name for item in answer.dropped)}
    left, lacks_gist = [item for item in items if item.name not in done], with_gist and not answer.gist
    return [answer, *(_answers(reader, span, left, 1, with_gist=lacks_gist) if left or lacks_gist else ())]


def _read(items: Sequence[Item], span: Span, with_gist: bool, reply: Any) -> _Answer:
    reply = {"entries": reply} if isinstance(reply, list) else reply
    written = _by_name(items, field(reply, "entries") or ([reply] if field(reply, "what") else []))
    reasons = {item: plain(field(row, "reason"), 40) for item, row in _by_name(items, field(reply, "dropped")).items()}
    entries = [Entry(item, Piece(text), _rank(row), span) for item, row in written.items() if (text := _text(row))]
    kept = {entry.item for entry in entries}
    dropped = [
        item._replace(fate=DROPPED, reason="the model's reason was withheld by the scan" if scan(reason) else reason)
        for item, reason in reasons.items()
        if reason and item not in kept
    ]
    gist = None
    if with_gist and any(fold(key) == "coreidea" for key in reply):
        rules = lines_of({"rules": field(reply, "rules")}, "rules", 3, 70)
        gist = _Gist(sentence(plain(field(reply, "core_idea"), _IDEA_TOKENS)), rules, is_yes(field(reply, "has_case")))
    if items and not entries and not dropped:
        raise ValueError('each item must be in "entries" with its exact "name" and a "what", or in "dropped"')
    if not items and not gist:
        raise ValueError('the reply must have "core_idea"')
    return _Answer(entries, dropped, gist)


def _by_name(items: Sequence[Item], rows: Any) -> dict[Item, Any]:
    """The name in the file is always the book's. The model's only says which item is meant."""
    rows = [rows] if isinstance(rows, dict) else rows if isinstance(rows, list) else []
    named = {fold(plain(field(row, "name"))).removeprefix("the"): row for row in rows if isinstance(row, dict)}
    keys = {item: fold(item.name).removeprefix("the") for item in items}
    found = {item: named.get(key) or named.get(key + fold(item.kind)) for item, key in keys.items()}
    if len(items) == len(named) == 1:
        return {items[0]: next(iter(named.values()))}
    return {item: row for item, row in found.items() if row}


def _text(row: Any) -> str:
    what, when, how = (sentence(plain(field(row, key), _FIELD_TOKENS)) for key in ("what", "when", "how"))
    when = when.removeprefix("When ").removeprefix("when ")
    parts = (what, f"When: {when}" if when not in ("", what) else "", f"How: {how}" if how not in ("", what) else "")
    return " ".join(filter(None, parts)) if what else ""


def _rank(row: Any) -> int:
    return {"central": CENTRAL, "minor": MINOR}.get(fold(str(field(row, "importance"))), USEFUL)


def _section(reader: Reader, title: str, answers: Sequence[tuple[Span, _Answer]]) -> Section:
    gists = [(span, answer.gist) for span, answer in answers if answer.gist]
    ideas = list(dict.fromkeys(gist.idea for _, gist in gists if gist.idea))
    if len(ideas) > 1:
        each = (reader.desk.sizes.material - len(ideas)) // len(ideas)
        notes = clipped("\n".join(clipped(idea, max(each, 15)) for idea in ideas), reader.desk.sizes.material)
        ideas = [sentence(reader.desk.ask(prompts.one_idea(notes), lambda r: required(r, "core_idea", _IDEA_TOKENS)))]
    entries = [entry for _, answer in answers for entry in answer.entries]
    title = clipped(plain(title), 30)
    return Section(
        title if title and not scan(title) else f"From line {answers[0][0][0]}",
        Piece("".join(ideas)),
        sorted(entries, key=lambda entry: (entry.rank, entry.item.kind == ANTI_PATTERN)),
        answers[0][0][0],
        [rule for _, gist in gists for rule in gist.rules],
        [span for span, gist in gists if gist.has_case],
    )
