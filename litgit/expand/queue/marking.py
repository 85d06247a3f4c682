"""`litgit expand mark`: a person's choices, written into the queue and the decisions."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from litgit.bibliography.values import find_arxiv, find_doi
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import DECISIONS, QUEUE
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate
from litgit.expand.queue.decisions import Rejection
from litgit.expand.queue.items import QueueItem, is_retracted
from litgit.expand.queue.own_paper import read_own_paper
from litgit.expand.queue.reading import read_queue
from litgit.expand.queue.sifting import Sieve
from litgit.expand.queue.writing import method_of
from litgit.expand.saving import Draft, save
from litgit.knowledge.queue_sheet import Mark, Row
from litgit.text.cleaning import clean_line
from litgit.text.wording import counted, shorten, some_of

Action = Mark | Literal["unreject"]

_SHORTEST_PREFIX = 3
_DEEDS: dict[Action, str] = {
    "fulltext": "mark {} for full text",
    "stub": "mark {} as a stub",
    "skip": "unmark {}",
    "reject": "reject {}",
    "unreject": "take back the rejection of {}",
}


class Choice(NamedTuple):
    name: str  # a ref or its start, a DOI, or an arXiv id
    action: Action = "fulltext"
    reason: str = ""


@dataclass(frozen=True)
class Marked:
    ref: str
    title: str | None
    action: Action
    changed: bool


@dataclass
class MarkReport:
    works: list[Marked] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)


def mark_candidates(
    corpus: Corpus, choices: Sequence[Choice], *, commit: bool = True, dry_run: bool = False, notify: Notify = ignore
) -> MarkReport:
    """All or none. A candidate that the queue does not list gets a row."""
    return _saved(corpus, lambda desk: desk.choose(choices), commit, dry_run, notify)


def mark_tiers(
    corpus: Corpus,
    tiers: Collection[str],
    action: Mark = "fulltext",
    reason: str = "",
    *,
    commit: bool = True,
    dry_run: bool = False,
    notify: Notify = ignore,
) -> MarkReport:
    """Of the rows that the queue shows in these tiers, those without a mark. `skip` takes the marks off."""
    return _saved(corpus, lambda desk: desk.choose_tiers(tiers, action, reason), commit, dry_run, notify)


def undecided(corpus: Corpus, tiers: Collection[str] = ()) -> list[tuple[QueueItem, list[str]]]:
    """The rows without a mark, in the queue's order, each with the reasons why it is there."""
    desk = _Desk(corpus, MarkReport())
    rows = [row for row in desk.queue.sheet.rows if row.mark == "skip" and (not tiers or row.text("tier") in tiers)]
    items = [desk.sieve.item(desk.sieve.score(work)) for _, work in desk.open_ones(rows)]
    return [(item, list(item.reasons(desk.sieve.scorer.method))) for item in items]


def _saved(corpus: Corpus, act: Callable[["_Desk"], None], commit: bool, dry_run: bool, notify: Notify) -> MarkReport:
    report = MarkReport()

    def draft() -> Draft:
        desk = _Desk(corpus, report)
        act(desk)
        return desk.draft()

    report.outcome = save(corpus, draft, commit=commit, dry_run=dry_run, notify=notify)
    return report


class _Desk:
    """The files as they are, and the edits that are due."""

    def __init__(self, corpus: Corpus, report: MarkReport) -> None:
        self.queue, self.report = read_queue(corpus), report
        if not os.path.lexists(corpus.root / QUEUE) or not self.queue.sheet.columns:
            raise LitgitError(f"there is no queue in {QUEUE}. `litgit expand rank` makes it.")
        self.sieve = Sieve(corpus, self.queue, method_of(self.queue.sheet), read_own_paper(corpus))
        self._marks: dict[int, Mark] = {}
        self._added: list[QueueItem] = []
        self._dropped: list[Row] = []
        self._rejected: list[tuple[Candidate, str]] = []
        self._withdrawn: list[Rejection] = []

    def choose(self, choices: Sequence[Choice]) -> None:
        chosen: dict[str, tuple[Candidate, Choice]] = {}
        faults = []
        for choice in choices:
            try:
                work = self._named(choice)
                self._require_allowed(work, choice)
                chosen[work.ref] = work, choice
            except LitgitError as error:
                faults.append(str(error))
        if faults:
            raise LitgitError("\n".join([*dict.fromkeys(faults), "Nothing was changed."]))
        for work, choice in chosen.values():
            self._apply(work, choice.action, choice.reason)
            if choice.action in ("fulltext", "stub") and is_retracted(work):
                self.report.warnings.append(f"{_called(work)} has been retracted.")

    def choose_tiers(self, tiers: Collection[str], action: Mark, reason: str) -> None:
        _require_reason(action, reason)
        rows = [row for row in self.queue.sheet.rows if row.text("tier") in tiers]
        if action == "skip":
            for work in filter(None, (self.queue.work_of(row) for row in rows if row.mark != "skip")):
                self._apply(work, action, reason)
            return
        warnings, of_tier_c = self.report.warnings, 0
        for row, work in self.open_ones(row for row in rows if row.mark in ("skip", action)):
            if action != "reject" and row.mark == "skip" and is_retracted(work):
                warnings.append(f"{_called(work)} has been retracted, and was not marked. Name it, if you want it.")
            else:
                self._apply(work, action, reason)
                of_tier_c += row.text("tier") == "C"
        if kept := sum(row.mark not in ("skip", action) for row in rows):
            warnings.append(f"Left as marked before: {counted(kept, 'row')}. --unmark takes those marks off.")
        if of_tier_c and action != "reject":
            warnings.append(
                f"Tier C is a reading list, and you marked {counted(of_tier_c, 'work')} of it in bulk. Most hang on a "
                "single citation, and would crowd your searches. `litgit expand mark --tier C --unmark` undoes this."
            )

    def open_ones(self, rows: Iterable[Row]) -> list[tuple[Row, Candidate]]:
        """Without those that the corpus has gained, or that were rejected, since the ranking."""
        works = ((row, self.queue.work_of(row)) for row in rows)
        return [(row, work) for row, work in works if work and self.sieve.why_left_out(work) in (None, "cited")]

    def draft(self) -> Draft:
        sheet, method = self.queue.sheet, self.sieve.scorer.method
        rows = [item.row(sheet.columns) for item in self._added]
        blocks = [line for item in self._added for line in item.block(method)]
        files = {QUEUE: sheet.edited(self._marks, self._dropped, rows, blocks).encode()}
        if self._rejected or self._withdrawn:
            files[DECISIONS] = self.sieve.decisions.revised(self._rejected, self._withdrawn)
        done = Counter(work.action for work in self.report.works if work.changed)
        deeds = [_DEEDS[action].format(counted(count, "candidate")) for action, count in done.items()]
        return f"expand: {', '.join(deeds) or 'keep the marks'}", files

    def _apply(self, work: Candidate, action: Action, reason: str) -> None:
        rows, rejection = self._rows.get(work.ref, []), self.sieve.decisions.find(work)
        if action == "reject":
            self._rejected.append((work, reason))
            self._dropped += rows
            changed = bool(rows) or not rejection or rejection.why != clean_line(reason)
        elif action == "unreject":
            self._withdrawn += self.sieve.decisions.all_of(work)
            self._marks |= {row.line: "skip" for row in rows if row.mark == "reject"}
            if not rows and work.ref in self.queue.by_ref:
                self._added.append(self.sieve.item(self.sieve.score(work)))
            changed = True
        else:
            self._marks |= dict.fromkeys((row.line for row in rows), action)
            if is_new := not rows and action != "skip":
                self._added.append(self.sieve.item(self.sieve.score(work)))
                self._added[-1].mark = action
            changed = is_new or any(row.mark != action for row in rows)
        self.report.works.append(Marked(work.ref, work.title or work.printed, action, changed))

    def _require_allowed(self, work: Candidate, choice: Choice) -> None:
        _require_reason(choice.action, choice.reason)
        rejection = self.sieve.decisions.find(work)
        if choice.action == "unreject":
            if not rejection and all(row.mark != "reject" for row in self._rows.get(work.ref, ())):
                raise LitgitError(f"{_called(work)} is not rejected.")
        elif choice.action in ("fulltext", "stub"):
            if rejection:
                raise LitgitError(f"{_called(work)} was rejected ({rejection.why}). Take that back with --unreject.")
            if source := self.sieve.held.find(work):
                fate = "was removed from" if self.sieve.held.is_removed(source) else "is already in"
                raise LitgitError(f"{_called(work)} {fate} the corpus, as {source}.")

    def _named(self, choice: Choice) -> Candidate:
        name = choice.name.strip(" `").lower()
        doi, arxiv = find_doi(name), find_arxiv(name)

        def is_meant(ref: str, work: Candidate) -> bool:
            if len(name) >= _SHORTEST_PREFIX and (ref.lower().startswith(name) or work.id.lower().startswith(name)):
                return True
            return bool((doi and work.doi == doi) or (arxiv and work.arxiv == arxiv))

        # What a person sees comes first: among 50,000 candidates, a start that is unique in the queue is seldom so.
        shown, every, rejected = self._shown, self.queue.by_ref.items(), self._rejected_before
        for pool in (rejected, shown, every) if choice.action == "unreject" else (shown, every, rejected):
            found = {work.ref: work for ref, work in pool if is_meant(ref, work)}
            if len(found) > 1:
                raise LitgitError(f"{choice.name!r} could be any of {some_of(list(map(_called, found.values())), 5)}.")
            if found:
                return next(iter(found.values()))
        raise LitgitError(
            f"no candidate is called {shorten(choice.name, 80)!r}. Give a ref or its first three characters or more, "
            "a DOI, or an arXiv id. `litgit import` takes works that are no candidates."
        )

    @cached_property
    def _shown(self) -> list[tuple[str, Candidate]]:
        return [(row.ref, work) for row in self.queue.sheet.rows if (work := self.queue.work_of(row))]

    @cached_property
    def _rejected_before(self) -> list[tuple[str, Candidate]]:
        return [(one.work.ref, self.queue.successor(one.work) or one.work) for one in self.sieve.decisions.rejections]

    @cached_property
    def _rows(self) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {}
        for row in self.queue.sheet.rows:
            rows.setdefault((self.queue.work_of(row) or row).ref, []).append(row)
        return rows


def _require_reason(action: Action, reason: str) -> None:
    if action == "reject" and not clean_line(reason):
        raise LitgitError("a rejection needs its reason, as in --reason 'about rivers, not tides'.")


def _called(work: Candidate) -> str:
    return f"{work.ref} (“{shorten(clean_line(work.title or work.printed or 'no title'), 60)}”)"
