"""The first pass over a book: what it names and claims, and a spot check of that list."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from litgit.checks.skills.book_index import BookIndex
from litgit.libraries.coverage import Item
from litgit.libraries.reading_ledger import FIRST_READING
from litgit.models.model import ModelError
from litgit.skill.drafting import prompts
from litgit.skill.drafting.desk import GivenUpError
from litgit.skill.drafting.reading import BookReader
from litgit.skill.drafting.replies import field, is_yes, lines_of, listed, plain, sentence, within
from litgit.skill.inventory import MOST_NAME_TOKENS, believed, halves, is_mended_by_halving, kind_in, merged, read_names
from litgit.skill.slicing import Span
from litgit.text.folding import fold
from litgit.text.injection import scan
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, some_of

SAMPLES = 2
SAMPLE_TOKENS = 1500
VERIFICATION = "verification"  # as the ledger spells this reason
LIST_QUESTION = "What does this span name?"
SAMPLE_QUESTION = "Does this span name anything that the list missed?"
IDEA_TOKENS = 60

Listed = dict[Span, list[Item]]


class Gist(NamedTuple):
    ideas: list[str]  # more than one where the slice had to be halved
    rules: list[str]
    has_case: bool


class _Survey(NamedTuple):
    items: list[Item]
    unfound: list[str]
    gist: Gist


def list_book(reader: BookReader, spans: Sequence[Span], given: Sequence[Item]) -> tuple[Listed, dict[Span, Gist]]:
    """Each item under the one slice that says most of it. `given` are those that a person has listed."""
    surveys: dict[Span, _Survey] = {}
    for number, span in enumerate(spans, 1):
        reader.tell(f"reading slice {number} of {len(spans)}, lines {span[0]}-{span[1]}")
        if survey := _survey(reader, span):
            surveys[span] = survey
    found = [*given, *(item for survey in surveys.values() for item in survey.items)]
    unfound = [name for survey in surveys.values() for name in survey.unfound]
    homes = _housed(reader, spans, merged(found), surveys)
    for span in _sample_spans(reader, [item for items in homes.values() for item in items]):
        reader.tell(f"checking lines {span[0]}-{span[1]} for what the list missed")
        found += _missed(reader, span, merged(found))
    if lacking := [name for name in dict.fromkeys(unfound) if not reader.index.lines_of(name)]:
        names = counted(len(lacking), "name")
        reader.warn(f"left out {names} that the model gave and the book lacks: {some_of(lacking)}")
    items = merged(found)
    if flagged := [item.name for item in items if scan(item.name)]:
        reader.warn(f"left out what reads like an instruction to an agent: {some_of(flagged)}")
    homes = _housed(reader, spans, [item for item in items if item.name not in flagged], surveys)
    return homes, {span: survey.gist for span, survey in surveys.items()}


def _survey(reader: BookReader, span: Span) -> _Survey | None:
    if not fold(passage := reader.passage(span)):
        return None
    try:
        survey = reader.desk.step(["survey", passage], partial(_replies, reader, passage), partial(_read, passage))
    except GivenUpError as error:
        reader.give_up(span, passage, f"lines {span[0]}-{span[1]}", error)
        reader.unread.append(span)
        return None
    reader.record(span, passage, FIRST_READING, LIST_QUESTION, counted(len(survey.items), "item"))
    return survey


def _sample_spans(reader: BookReader, items: Sequence[Item]) -> list[Span]:
    """In each half of the book, the stretch that is longest for what the list has from it."""
    lines = [line for item in items for line in reader.index.lines_of(item.name)[:1]]
    short = [span for span in reader.slices(min(SAMPLE_TOKENS, reader.desk.sizes.material)) if reader.passage(span)]
    # An index or a bibliography would always be the barest.
    short = [span for span in short if reader.is_in_chapter(span)] or short
    short = [span for span in short if not any(span[0] <= end and start <= span[1] for start, end in reader.unread)]
    sides = (short[: len(short) // 2], short[len(short) // 2 :])

    def bareness(span: Span) -> float:
        return len(reader.passage(span)) / (1 + sum(span[0] <= line <= span[1] for line in lines))

    return [max(half, key=bareness) for half in sides if half]


def _replies(reader: BookReader, passage: str) -> list[Any]:
    if estimate_tokens(passage) <= reader.desk.sizes.material:
        try:
            return [reader.desk.raw_reply(prompts.survey(passage), lambda reply: _read("", [reply]))]
        except ModelError as error:
            if not is_mended_by_halving(error, passage):
                raise
    return [reply for half in halves(passage) if fold(half) for reply in _replies(reader, half)]


def _read(passage: str, replies: Any) -> _Survey:
    """Only the list is insisted on. A small model often forgets the rest."""
    found = believed(passage, [pair for reply in replies for pair in read_names(listed(reply, "items"))])
    whole = [reply for reply in replies if isinstance(reply, dict)]
    gist = Gist(
        [sentence(idea) for reply in whole if (idea := plain(field(reply, "core_idea"), IDEA_TOKENS))],
        [rule for reply in whole for rule in lines_of({"rules": field(reply, "rules")}, "rules", 3, 70)],
        any(is_yes(field(reply, "has_case")) for reply in whole),
    )
    items = [Item(name, item.kind) for item in found.items if (name := _name(item.name))]
    return _Survey(items, [plain(name) for name in found.unfound], gist)


def _missed(reader: BookReader, span: Span, known: Sequence[Item]) -> list[Item]:
    passage = reader.fitted(span)
    index = BookIndex(passage)
    shown = [item.name for item in known if index.lines_of(item.name)][:40]
    try:
        proposed = reader.desk.ask(prompts.missed(passage, shown), _read_missed)
    except GivenUpError as error:
        reader.give_up(span, passage, f"the sample at lines {span[0]}-{span[1]}", error)
        return []
    new = merged([*known, *(item for item in proposed if index.lines_of(item.name))])[len(known) :]
    answer = f"added {counted(len(new), 'item')}" if new else "nothing was missed"
    reader.record(span, passage, VERIFICATION, SAMPLE_QUESTION, answer)
    return new


def _read_missed(reply: Any) -> list[Item]:
    rows = [row if isinstance(row, dict) else {"name": row} for row in listed(reply, "missed")]
    return [Item(name, kind_in(field(row, "kind"))) for row in rows if (name := _name(field(row, "name")))]


def _name(value: Any) -> str:
    return within(plain(value).replace("*", "").replace("|", " "), MOST_NAME_TOKENS).strip(" .:")


def _housed(
    reader: BookReader, spans: Sequence[Span], items: Sequence[Item], surveys: Mapping[Span, _Survey]
) -> Listed:
    """A preface mentions what a later chapter teaches, so the first mention is a poor guide."""
    homes: Listed = {span: [] for span in spans}
    taught = {span: {fold(item.name) for item in survey.items} for span, survey in surveys.items()}
    for item in items:
        lines = reader.index.lines_of(item.name)
        places = {span: [line for line in lines if span[0] <= line <= span[1]] for span in spans}
        weights = {span: sum(map(reader.prominence, found)) for span, found in places.items() if found}
        if weights:
            # An index has the name too, and a later chapter may use it more often than the one that explains it.
            fitting = [span for span in weights if span not in reader.unread] or list(weights)
            fitting = [span for span in fitting if fold(item.name) in taught.get(span, ())] or fitting
            fitting = list(filter(reader.is_in_chapter, fitting)) or fitting
            home = max(fitting, key=lambda span: (weights[span], len(reader.passage(span))))
            homes[home].append(item._replace(lines=", ".join(map(str, places[home][:5]))))
    return homes
