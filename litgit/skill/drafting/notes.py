"""An entry or a reason for each item, from the lines around it, and each section's core idea."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from litgit.libraries.coverage import DROPPED, Item
from litgit.models.model import UNUSABLE, ModelError
from litgit.skill.drafting import prompts
from litgit.skill.drafting.desk import GivenUpError
from litgit.skill.drafting.extracts import Wanted, extracts_of, width_for
from litgit.skill.drafting.reading import BookReader, with_gaps
from litgit.skill.drafting.replies import Piece, clipped, field, number, plain, required, sentence
from litgit.skill.drafting.surveying import IDEA_TOKENS, Gist, Listed
from litgit.skill.slicing import Span
from litgit.text.folding import fold
from litgit.text.injection import scan
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted

CENTRAL, USEFUL, MINOR = range(3)
ITEM_TOKENS = 60
ANTI_PATTERN = "anti-pattern"
NOT_WRITTEN = "the model could not write its entry, and the step was skipped"
_FIELD_TOKENS, _SHORTEST_PASSAGE = 70, 200
_CONJUNCTION = re.compile(r"^(?:use (?:it )?)?(?:when|whenever|if):? ", re.IGNORECASE)
_WIDER = 4  # times, for an item of which the model asks to see more


@dataclass(frozen=True, eq=False)
class ItemEntry:
    """What a reference says of one named item."""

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
    entries: list[ItemEntry]
    start: int = 0  # its line in the book
    rules: Sequence[str] = ()
    cases: Sequence[Span] = ()


class _Answer(NamedTuple):
    entries: list[ItemEntry]
    dropped: list[Item]


def take_notes(
    reader: BookReader, homes: Listed, gists: Mapping[Span, Gist], room: int
) -> tuple[list[Section], list[Item]]:
    """The sections in the book's order, and the items dropped. `room` is the number of items that the budget holds."""
    wanted = [Wanted(item, span) for span, items in homes.items() for item in items]
    sizes, share = reader.desk.sizes, room / max(len(wanted), 1)
    width = min(width_for(reader.book.tokens, len(wanted)), sizes.material // min(sizes.batch, 4))
    size = min(sizes.batch, sizes.material // width)
    answers: list[_Answer] = []
    for at in range(0, len(wanted), size):
        reader.tell(f"writing entries, from item {at + 1} of {len(wanted)}")
        answers += _answers(reader, wanted[at : at + size], share, width, has_more=True)
    entries = [entry for answer in answers for entry in answer.entries]
    chapters = with_gaps(reader.chapters)
    spans: dict[int, list[Span]] = {}
    for span in homes:
        # A title page or an index has no core idea, though a model that is asked for one will find it.
        if reader.is_in_chapter(span) or any(entry.span == span for entry in entries):
            chapter = max((at for at, one in enumerate(chapters) if one.start <= span[0]), default=-1)
            spans.setdefault(chapter, []).append(span)
    sections = [
        _section(reader, chapters[at].title if at >= 0 else "", some, gists, [e for e in entries if e.span in some])
        for at, some in spans.items()
    ]
    dropped = [item for answer in answers for item in answer.dropped]
    return [section for section in sections if section.idea or section.entries], dropped


def _answers(
    reader: BookReader, wanted: Sequence[Wanted], share: float, width: int, *, has_more: bool, far: bool = False
) -> list[_Answer]:
    """What a reply leaves out is asked for again, and what is too much for the model is asked for in halves."""
    extracts = extracts_of(reader, wanted, width, far=far)
    passage = "\n\n[…]\n\n".join(extract.text for extract in extracts)
    room = max(round(len(wanted) * share), 1)
    labels = [f"{item.name} ({item.kind})" for item, _ in wanted]
    prompt = prompts.entries(passage, labels, room if room < len(wanted) else None, has_more=has_more)
    try:
        answer = reader.desk.ask(prompt, partial(_read, dict(wanted), has_more))
    except ModelError as error:
        if len(wanted) > 1 and (error.cause in UNUSABLE or isinstance(error, GivenUpError)):
            sides = (wanted[: len(wanted) // 2], wanted[len(wanted) // 2 :])
            return [
                answer for side in sides for answer in _answers(reader, side, share, width, has_more=has_more, far=far)
            ]
        # Tables and formulas take a real tokenizer more than litgit estimates.
        if error.cause == "too-long" and (half := estimate_tokens(passage) // 2) >= _SHORTEST_PASSAGE:
            reader.warn(f"the lines on {wanted[0].item.name} were too long for the model, so it was shown only a part")
            return _answers(reader, wanted, share, half, has_more=False)
        if not isinstance(error, GivenUpError):
            raise
        item = wanted[0].item
        reader.give_up(extracts[0].span, passage, f"the entry for {item.name}", error)
        return [_Answer([], [item._replace(fate=DROPPED, reason=NOT_WRITTEN)])]
    written = {entry.item.name for entry in answer.entries}
    for span, names, text in extracts:
        reader.record(span, text, "distilling", _question(names), counted(len(written & {*names}), "entry", "entries"))
    done = written | {item.name for item in answer.dropped}
    left, most = [one for one in wanted if one.item.name not in done], reader.desk.sizes.material
    width = min(width * _WIDER, most) if has_more else width
    size = max(most // width, 1)
    batches = (left[at : at + size] for at in range(0, len(left), size))
    rest = (_answers(reader, batch, 1, width, has_more=False, far=far or has_more) for batch in batches)
    return [answer, *(one for some in rest for one in some)]


def _question(names: Sequence[str]) -> str:
    return f"What does it teach of {'; '.join(dict.fromkeys(names))}?"


def _read(homes: Mapping[Item, Span], has_more: bool, reply: Any) -> _Answer:
    reply, items = {"entries": reply} if isinstance(reply, list) else reply, list(homes)
    written = _by_name(items, field(reply, "entries") or ([reply] if field(reply, "what") else []))
    reasons = {item: plain(field(row, "reason"), 40) for item, row in _by_name(items, field(reply, "dropped")).items()}
    texts = {item: _text(row) for item, row in written.items()}
    entries = [ItemEntry(item, Piece(text), _rank(written[item]), homes[item]) for item, text in texts.items() if text]
    dropped = [
        item._replace(fate=DROPPED, reason="the model's reason was withheld by the scan" if scan(reason) else reason)
        for item, reason in reasons.items()
        if reason and not texts.get(item)
    ]
    if not entries and not dropped and not (has_more and field(reply, "needs_more")):
        raise ValueError('each item must be in "entries" with its exact "name" and a "what", or in "dropped"')
    return _Answer(entries, dropped)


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
    when = _CONJUNCTION.sub("", when)
    parts = (what, f"When: {when}" if when not in ("", what) else "", f"How: {how}" if how not in ("", what) else "")
    return " ".join(filter(None, parts)) if what else ""


def _rank(row: Any) -> int:
    return {"central": CENTRAL, "minor": MINOR}.get(fold(str(field(row, "importance"))), USEFUL)


def _section(
    reader: BookReader, title: str, spans: Sequence[Span], gists: Mapping[Span, Gist], entries: Sequence[ItemEntry]
) -> Section:
    found = {span: gists[span] for span in spans if span in gists}
    first = min((number(entry.item.lines) or spans[0][0] for entry in entries), default=spans[0][0])
    title = clipped(plain(title or reader.heading_over(first)), 30)
    title = title if title and not scan(title) else f"From line {spans[0][0]}"
    ideas = list(dict.fromkeys(idea for gist in found.values() for idea in gist.ideas))
    return Section(
        title,
        Piece(ideas[0] if len(ideas) == 1 else _one_idea(reader, title, ideas or [entry.line for entry in entries])),
        sorted(entries, key=lambda entry: (entry.rank, entry.item.kind == ANTI_PATTERN)),
        spans[0][0],
        [rule for gist in found.values() for rule in gist.rules],
        [span for span, gist in found.items() if gist.has_case],
    )


def _one_idea(reader: BookReader, title: str, notes: Sequence[str]) -> str:
    if not notes:
        return ""
    most = reader.desk.sizes.notes
    shown = clipped("\n".join(clipped(note, max(most // len(notes) - 1, 15)) for note in notes), most)
    what, prompt = f"the core idea of {title} in {reader.book.slug}", prompts.one_idea(shown)
    return sentence(reader.desk.ask_or("", what, prompt, lambda reply: required(reply, "core_idea", IDEA_TOKENS)))
