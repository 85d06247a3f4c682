"""The first pass over a book: what it names, and a spot check of that list."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from litgit.checks.skills.book_index import BookIndex
from litgit.libraries.coverage import Item
from litgit.libraries.reading_ledger import FIRST_READING
from litgit.skill.drafting import prompts
from litgit.skill.drafting.reading import Reader, Span
from litgit.skill.drafting.replies import field, listed, plain, within
from litgit.skill.inventory import KINDS, list_span, merged
from litgit.text.folding import fold
from litgit.text.injection import scan
from litgit.text.wording import counted, some_of

SAMPLES = 2
SAMPLE_TOKENS = 1500
VERIFICATION = "verification"  # as the ledger spells this reason
LIST_QUESTION = "What does this span name?"
SAMPLE_QUESTION = "Does this span name anything that the list missed?"
_MOST_NAME_TOKENS = 25

Listed = dict[Span, list[Item]]


def list_book(reader: Reader, spans: Sequence[Span], given: Sequence[Item]) -> Listed:
    """Each item under the one slice that says most of it. `given` are those that a person has listed."""
    found = [*given]
    unfound: list[str] = []
    for number, span in enumerate(spans, 1):
        reader.tell(f"listing what it names, slice {number} of {len(spans)}")
        if passage := reader.passage(span):
            items, others = reader.desk.step(["list", passage], partial(_listed, reader, passage), _read_listed)
            reader.record(span, passage, FIRST_READING, LIST_QUESTION, counted(len(items), "item"))
            found += items
            unfound += others
    homes = _housed(reader, spans, merged(found))
    for span in _sample_spans(reader, [item for items in homes.values() for item in items]):
        reader.tell(f"checking lines {span[0]}-{span[1]} for what the list missed")
        found += _missed(reader, span, merged(found))
    if lacking := [name for name in dict.fromkeys(unfound) if not reader.index.lines_of(name)]:
        names = counted(len(lacking), "name")
        reader.warn(f"left out {names} that the model gave and the book lacks: {some_of(lacking)}")
    items = merged(found)
    if flagged := [item.name for item in items if scan(item.name)]:
        reader.warn(f"left out what reads like an instruction to an agent: {some_of(flagged)}")
    return _housed(reader, spans, [item for item in items if item.name not in flagged])


def _sample_spans(reader: Reader, items: Sequence[Item]) -> list[Span]:
    """In each half of the book, the stretch that is longest for what the list has from it."""
    lines = [line for item in items for line in reader.index.lines_of(item.name)[:1]]
    short = [span for span in reader.slices(min(SAMPLE_TOKENS, reader.desk.sizes.material)) if reader.passage(span)]
    # An index or a bibliography would always be the barest.
    short = [span for span in short if any(one.start <= span[0] <= one.end for one in reader.chapters)] or short
    halves = (short[: len(short) // 2], short[len(short) // 2 :])

    def bareness(span: Span) -> float:
        return len(reader.passage(span)) / (1 + sum(span[0] <= line <= span[1] for line in lines))

    return [max(half, key=bareness) for half in halves if half]


def _listed(reader: Reader, passage: str) -> Any:
    found = list_span(reader.desk.model, passage, 1, passage.count("\n") + 1, title=reader.book.title)
    return {"items": [[item.name, item.kind] for item in found.items], "unfound": found.unfound}


def _read_listed(saved: Any) -> tuple[list[Item], list[str]]:
    items = [Item(_name(name), _kind(kind)) for name, kind in saved["items"]]
    return [item for item in items if item.name], [plain(name) for name in saved["unfound"]]


def _missed(reader: Reader, span: Span, known: Sequence[Item]) -> list[Item]:
    passage = reader.fitted(span)
    index = BookIndex(passage)
    shown = [item.name for item in known if index.lines_of(item.name)][:40]
    proposed = reader.desk.ask(prompts.missed(passage, shown), _read_missed)
    new = merged([*known, *(item for item in proposed if index.lines_of(item.name))])[len(known) :]
    answer = f"added {counted(len(new), 'item')}" if new else "nothing was missed"
    reader.record(span, passage, VERIFICATION, SAMPLE_QUESTION, answer)
    return new


def _read_missed(reply: Any) -> list[Item]:
    rows = [row if isinstance(row, dict) else {"name": row} for row in listed(reply, "missed")]
    return [Item(name, _kind(field(row, "kind"))) for row in rows if (name := _name(field(row, "name")))]


def _name(value: Any) -> str:
    return within(plain(value).replace("*", "").replace("|", " "), _MOST_NAME_TOKENS).strip(" .:")


def _kind(value: Any) -> str:
    return next((kind for kind in KINDS if fold(kind) in fold(str(value))), KINDS[0])


def _housed(reader: Reader, spans: Sequence[Span], items: Sequence[Item]) -> Listed:
    """A preface mentions what a later chapter teaches, so the first mention is a poor guide."""
    homes: Listed = {span: [] for span in spans}
    for item in items:
        lines = reader.index.lines_of(item.name)
        places = {span: [line for line in lines if span[0] <= line <= span[1]] for span in spans}
        weights = {span: sum(map(reader.prominence, found)) for span, found in places.items() if found}
        if weights:
            home = max(weights, key=lambda span: (weights[span], len(reader.passage(span))))
            homes[home].append(item._replace(lines=", ".join(map(str, places[home][:5]))))
    return homes
