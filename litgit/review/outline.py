"""A review in words, for the terminal and for Markdown alike."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from litgit.checks.problem import Problem
from litgit.corpus.layout import ACCEPTED
from litgit.review.inert import visible
from litgit.review.report import (
    Difference,
    Duplicate,
    FieldChanges,
    GuardChange,
    NewProblem,
    Review,
    SourceChange,
    TextChange,
    WritingChange,
    compare_fields,
    dotted,
)
from litgit.text.wording import counted, shorten

_T = TypeVar("_T")
_WIDTH, _VALUE_WIDTH = 600, 160
_BOOKKEEPING = ("imported", "also_imported", "proposed", "provenance", "token_count", "chunks", "id")
EXCUSED = (
    "A change cannot excuse itself by its own settings or acceptances: the base's rules count. Mend the problem; "
    "or a maintainer who agrees merges the setting or acceptance first, on its own, and runs the review again."
)


class Line(NamedTuple):
    """`words` are litgit's own, with `{}` for each value. Whatever comes from a commit must be a value."""

    words: str
    values: Sequence[str] = ()

    def written(self, show: Callable[[str], str]) -> str:
        return self.words.format(*(show(shorten(visible(value[: _WIDTH + 1]), _WIDTH)) for value in self.values))

    def in_a_terminal(self, *, is_whole: bool) -> str:
        if is_whole:
            return self.words.format(*map(visible, self.values))
        return self.written(visible) + " Cut: --limit 0 gives all." * any(len(value) > _WIDTH for value in self.values)


class Section(NamedTuple):
    """An item is a line, and then its details. They are made only as far as they are shown."""

    title: str
    size: int
    items: Iterator[list[Line]]
    remark: str | None = None


def verdict(review: Review, *, strict: bool = False) -> str:
    counts = [counted(n, f"new {noun}") for n, noun in ((review.errors, "error"), (review.warnings, "warning")) if n]
    counts += [counted(len(review.duplicates), "likely duplicate")] if review.duplicates else []
    care = ", but it alters the checks or their setup" if review.guards else ""
    if review.fails(strict=strict):
        return f"The change fails: {', '.join(counts)}."
    return f"The change passes with {' and '.join(counts)}{care}." if counts else f"The change passes{care}."


def overview(review: Review) -> Line:
    kinds = Counter("renamed" if change.former_id else change.kind for change in review.changes)
    counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("added", "removed", "renamed", "changed") if kinds[kind])
    lost = sum(writing.hits_lost for writing in review.writings)
    hits = f" Findings lose {counted(lost, 'hit')}." if lost else ""
    words = f"Sources: {counts or 'none changed'}.{hits} Compared {{}} with the merge base {{}}, by the rules of {{}}."
    return Line(words, [commit[:10] for commit in (review.head, review.merge_base, review.base)])


def sections(review: Review) -> list[Section]:
    """The riskiest first."""

    def section(title: str, members: Sequence[_T], lines: Callable[[_T], Iterable[Line]]) -> Section:
        return Section(title, len(members), (list(lines(member)) for member in members))

    def problems(title: str, severity: str) -> Section:
        members = [new for new in review.problems if new.problem.severity == severity]
        made = section(title, members, lambda new: [_new_problem(review.prefix, new)])
        return made._replace(remark=EXCUSED if any(new.is_excused for new in members) else None)

    found = [
        problems("New errors", "error"),
        section("Changes to the checks and their setup", review.guards, _guard),
        section("Limits of this review", review.notes, lambda note: [Line("{}", [note])]),
        problems("New warnings", "warning"),
        section("Likely duplicates", review.duplicates, _duplicate),
        section("Sources", review.changes, lambda change: _source(review.prefix, change)),
        section("Findings, cards and other writing", review.writings, lambda w: _writing(review.prefix, w)),
        section("Other files, which were not read", review.other_files, lambda path: [Line("{}", [path])]),
        section("Problems that were there before", review.old_problems, lambda p: [_problem(review.prefix, p)]),
    ]
    return [one for one in found if one.size]


def circumstance(new: NewProblem) -> str:
    if new.after_merge:
        return " (once merged with the base)"
    return " (its own rules would excuse this)" if new.is_excused else ""


def _problem(prefix: str, problem: Problem, remark: str = "") -> Line:
    return Line(f"{{}}: {problem.code}{remark} {{}}", [f"{prefix}{problem.path}:{problem.line}", problem.message])


def _new_problem(prefix: str, new: NewProblem) -> Line:
    return _problem(prefix, new.problem, circumstance(new))


def _guard(guard: GuardChange) -> Iterator[Line]:
    yield Line(f"{{}} {guard.kind}: {guard.role}", [guard.path])
    if guard.path.endswith(ACCEPTED):
        for hash_, pair in guard.fields.items():
            words = "accepts {}, because {}" if "after" in pair else "no longer accepts {}, which was for {}"
            yield Line(words, [hash_, _json(pair.get("after", pair.get("before")))])
    else:
        yield from _fields(guard.fields)
    yield from _edits(guard.difference)


def _duplicate(group: Duplicate) -> Iterator[Line]:
    when = ", once merged with the base" if group.after_merge else ""
    yield Line(f"{{}} ({group.certainty}{when}): {{}}", [", ".join(group.ids), group.why])


def _source(prefix: str, change: SourceChange) -> Iterator[Line]:
    stub = {"no": " as a stub", "local": " with a local text"}.get(change.fulltext or "", "")
    what = "renamed" if change.former_id else change.kind + (stub if change.kind == "added" else "")
    yield Line(f"{{}} {what}: {{}}", [change.id, shorten(change.citation, 300) or "?"])
    if change.former_id:
        yield Line("its id was {}", [change.former_id])
    if change.is_unreadable:
        yield Line("its record does not parse, so its fields are unknown")
    if change.kind == "removed":
        words = "merged into {}" if change.moved_to else "the reason given: {}"
        fate = change.moved_to or change.reason
        yield Line(words, [fate]) if fate else Line("it leaves no tombstone")
    if change.kind == "changed":
        yield from _record_fields(change.fields)
    if change.text:
        yield from _text(prefix, change.text)
    elif change.kind == "changed" and not (change.fields or change.is_unreadable):
        yield Line("no value differs")
    if change.guessed:
        yield Line("guessed: {}", [", ".join(change.guessed)])
    yield from (Line("doubt: {}", [doubt]) for doubt in change.doubts)


def _text(prefix: str, text: TextChange) -> Iterator[Line]:
    what = "converted again, by its record" if text.kind == "converted" else text.kind
    size = f"{counted(text.lines, 'line')}, {counted(text.tokens, 'token')}"
    origin = {True: "as the converter wrote it", False: "NOT as the converter wrote it", None: "no converter's hash"}
    facts = [size, *([origin[text.as_converted]] if text.kind in ("added", "edited") else [])]
    facts += [f"+{text.difference.lines_added:,} -{text.difference.lines_removed:,} lines"] if text.difference else []
    facts += [counted(text.flags, "flagged passage")] if text.flags else []
    facts += [counted(text.hidden_passages, "hidden passage")] if text.hidden_passages else []
    facts += [f"touches {counted(len(text.quotes), 'quote')}"] if text.difference else []
    yield Line(f"text {what}: {'; '.join(facts)}" + "; quality {}" * bool(text.quality), [text.quality or ""])
    yield from (Line(f"hidden at L{line}: {{}}", [words]) for line, words in text.hidden)
    yield from _edits(text.difference)
    if text.gaps:
        yield Line("gaps: {}", [text.gaps])
    yield from (Line("the converter warned: {}", [warning]) for warning in text.warnings[:3])
    for quote in text.quotes:
        words = f"quote at {{}} was {quote.before}, is {quote.after}: {{}}"
        yield Line(words, [f"{prefix}{quote.path}:{quote.line}", quote.words])


def _record_fields(fields: FieldChanges) -> Iterator[Line]:
    shown = {key: pair for key, pair in fields.items() if key not in _BOOKKEEPING}
    sides = ({key: pair[side] for key, pair in shown.items() if side in pair} for side in ("before", "after"))
    yield from _fields(compare_fields(*map(dotted, sides)))
    if kept := [key for key in fields if key in _BOOKKEEPING and key != "id"]:
        yield Line("bookkeeping: {}", [", ".join(kept)])


def _fields(fields: FieldChanges) -> Iterator[Line]:
    for key, pair in fields.items():
        values = [_json(value) for value in pair.values()]
        # Long values that begin alike would be cut before they differ.
        shared = next((at for at, ends in enumerate(zip(*values, strict=False)) if len(set(ends)) > 1), None)
        shared = min(map(len, values)) if shared is None else shared
        start = shared - _VALUE_WIDTH // 4 if len(values) == 2 and shared > _VALUE_WIDTH // 2 else 0
        words = " → ".join("{}" if side in pair else "(none)" for side in ("before", "after"))
        yield Line(f"{{}}: {words}", [key, *(shorten("…" * bool(start) + v[start:], _VALUE_WIDTH) for v in values)])


def _writing(prefix: str, writing: WritingChange) -> Iterator[Line]:
    difference = writing.difference
    size = f"+{difference.lines_added:,} -{difference.lines_removed:,} lines" if difference else "it is no text"
    size += f"; LOSES {counted(writing.hits_lost, 'hit')}" if writing.hits_lost else ""
    yield Line(f"{{}} {writing.kind}: {size}", [prefix + writing.path])
    if writing.former_path:
        yield Line("it was {}", [prefix + writing.former_path])
    for quote, before, after in writing.hits:
        words = "hit added as {}" if before is None else "hit removed, was {}" if after is None else "verdict {} → {}"
        yield Line(f"{words}: {{}}", [*(v for v in (before, after) if v is not None), shorten(quote, _VALUE_WIDTH)])
    if writing.kind != "removed":
        yield from _edits(difference)


def _edits(difference: Difference | None) -> Iterator[Line]:
    for edit in difference.edits if difference else ():
        marked = (edit.removed and f"[-{edit.removed}-]") + (edit.added and f"{{+{edit.added}+}}")
        caution = f" ({', '.join(edit.cautions)})" if edit.cautions else ""
        yield Line(f"L{edit.line}{caution}: {{}}", [f"{edit.lead} {marked} {edit.trail}".strip()])
    if difference and difference.places_not_shown:
        yield Line(f"Cut: words differ in {counted(difference.places_not_shown, 'more place')}.")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
