"""From the inputs of an import to its plan, and an item for each of them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import record_path, source_of
from litgit.corpus.originals import Original
from litgit.corpus.writes.outcome import Outcome
from litgit.corpus.writes.owing import owed_commits
from litgit.corpus.writes.plan import Change, Plan
from litgit.importing.batches import Progress
from litgit.importing.decision import Decision, ImportItem
from litgit.importing.documents.batch import DocumentBatch, Documents
from litgit.importing.documents.converting import Prepared
from litgit.importing.entries.batch import Bibliographies
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import BibliographyFile, Input, InputFile, LeftOut
from litgit.importing.local.taking_back import take_back, with_taking_back
from litgit.importing.online.batch import Fetched, Works
from litgit.importing.options import ImportOptions
from litgit.importing.report import ImportReport
from litgit.text.wording import clauses, printable, shorten, some_of

_LONGEST_TITLE = 200
# An item is an input that has been settled already.
AnyInput = Input | Fetched | ImportItem


class Planner:
    def __init__(self, corpus: Corpus, options: ImportOptions, prepared: Prepared, progress: Progress | None) -> None:
        self._corpus, self._options, self._prepared, self._progress = corpus, options, prepared, progress

    def plan(self, inputs: Sequence[AnyInput], also: Mapping[str, bytes], scratch: Path) -> ImportReport:
        """The files in `also` go into the last commit."""
        holdings, options = Holdings(self._corpus), self._options
        unreadable = [entry for entry in holdings.catalog.values() if entry.fault]
        # The entries go first, so that a document finds its stub in whatever order the two were given.
        bibliographies = Bibliographies(holdings, [one for one in inputs if isinstance(one, BibliographyFile)], options)
        fetched = [one for one in inputs if isinstance(one, Fetched)]
        works = Works(holdings, fetched, options, scratch, bibliographies.attached)
        files = [one for one in inputs if isinstance(one, InputFile)]
        batch = DocumentBatch(holdings, options, scratch, self._prepared)
        documents = batch.decide(files, bibliographies.attached | works.attached, works.versions, self._progress)
        decisions = [*bibliographies.decisions, *works.decisions, *documents.decisions, *works.settle(documents)]
        items = [item for one in inputs for item in self._items(one, bibliographies, works, documents)]

        taken_back, taken_over = self._taken_back(holdings, items, decisions)
        items = [with_taking_back(item, taken_back.get(item.id or "")) for item in items]
        decisions += taken_back.values()
        changes, edited = self._changes(holdings, decisions, taken_over)
        changes, originals = _with_files(holdings, changes, also), self._originals(decisions, files, works)
        plan = Plan(changes, originals, documents.stale_links, options.branch, documents.set_aside)

        warnings = [f"{entry.id} was left alone: {entry.fault}. See `litgit check`." for entry in unreadable]
        warnings += left_uncommitted(edited) + bibliographies.warnings(documents) + documents.warnings
        entries = (holdings.catalog.get(original.source_id) for original in originals)
        has_local = any(entry and entry.fulltext == "local" for entry in entries)
        outcome = Outcome(warnings=warnings)
        return ImportReport(items, plan, outcome, bibliographies.reports, documents.hashes, may_hold_local=has_local)

    def _items(
        self, given: AnyInput, bibliographies: Bibliographies, works: Works, documents: Documents
    ) -> list[ImportItem]:
        if isinstance(given, BibliographyFile):
            return bibliographies.items(given, documents)
        if isinstance(given, Fetched):
            return [works.item(given, documents)]
        return [given if isinstance(given, ImportItem) else _item(given, documents, self._prepared)]

    def _taken_back(
        self, holdings: Holdings, items: list[ImportItem], decisions: list[Decision]
    ) -> tuple[dict[str, Decision], set[str]]:
        """The texts that become local, by source; and their paths that an earlier import had still to commit."""
        if not (self._options.local or self._corpus.settings.local_texts):
            return {}, set()
        owed = {path for commit in owed_commits(self._corpus) for path in commit.paths}
        met = filter(None, [*(item.id for item in items), *(decision.id for decision in decisions)])
        taken = take_back(holdings, met, owed, is_asked=self._options.local)
        return taken, {path for path in owed if source_of(path) in taken}

    def _changes(
        self, holdings: Holdings, decisions: list[Decision], taken_over: set[str]
    ) -> tuple[list[Change], frozenset[str]]:
        """One for each commit; and the paths that are kept out of these, since they hold a person's edits."""
        by_source: defaultdict[str, list[Decision]] = defaultdict(list)
        for decision in decisions:
            if decision.id and decision.files:
                by_source[decision.id].append(decision)
        updates = (decision for made in by_source.values() if made[0].status == "updated" for decision in made)
        edited = frozenset(path for one in updates for path in one.files if path in holdings.uncommitted) - taken_over
        groups = [{source: made} for source, made in by_source.items()] if self._options.commit_each else [by_source]
        return [_change(holdings, group, edited) for group in groups if group], edited

    def _originals(self, decisions: list[Decision], files: list[InputFile], works: Works) -> list[Original]:
        """A download is copied, since its folder is temporary."""
        completions = self._prepared.completions
        downloads = {file.path for file in works.attached.values()}
        downloads |= {file.path for file in files if (known := completions.get(file.sha256)) and known.address}
        originals = (decision.original for decision in decisions if decision.original)
        return [replace(original, copy=True) if original.file in downloads else original for original in originals]


def left_uncommitted(edited: Collection[str]) -> list[str]:
    """The warning, if there is cause for one."""
    told = "Updated, but left for `litgit commit --all`, since they had uncommitted changes"
    return [f"{told}: {some_of(sorted(edited))}"] if edited else []


def _with_files(holdings: Holdings, changes: list[Change], files: Mapping[str, bytes]) -> list[Change]:
    """They go with the last commit. One that is on disk as given may still differ from what is committed."""
    tree = holdings.tree
    differing = {p for p, content in files.items() if not tree.stamp(p) or tree.read(p) != content}
    files = {path: content for path, content in files.items() if path in differing or path in holdings.uncommitted}
    if not files:
        return changes
    last = changes[-1] if changes else Change(f"import: {some_of(sorted(files))}", {})
    return [*changes[:-1], replace(last, files={**last.files, **files})]


def _item(given: InputFile | LeftOut, documents: Documents, prepared: Prepared) -> ImportItem:
    if isinstance(given, LeftOut):
        return ImportItem(given.given, given.status, reason=given.reason)
    chosen, decision = documents.given[given.sha256]
    if chosen is not given and decision.files:
        return ImportItem(given.given, "unchanged", decision.id, f"is the same file as {chosen.given}")
    if completion := prepared.completions.get(given.sha256):
        decision = replace(decision, reason=clauses(decision.reason, completion.remark) or None)
    if decision.record is None:
        return ImportItem(given.given, decision.status, decision.id, decision.reason)
    title, has_text = decision.record.text("title"), decision.record.text("fulltext") != "no"
    return ImportItem(given.given, decision.status, decision.id, decision.reason, title, has_text)


def _change(holdings: Holdings, by_source: dict[str, list[Decision]], edited: frozenset[str]) -> Change:
    files = {path: content for made in by_source.values() for one in made for path, content in one.files.items()}
    kept_out = edited.intersection(files)
    removed = frozenset(path for made in by_source.values() for one in made for path in one.removed)
    kept_out |= {path for path in removed if record_path(source_of(path) or "") in edited}
    taken = files.keys() - edited
    committed = [source for source in by_source if record_path(source) in taken] or list(by_source)
    if len(committed) == 1:
        return Change(f"import: {_cited(holdings, committed[0])}", files, kept_out, removed)
    marks = {source: " [updated]" if by_source[source][0].status == "updated" else "" for source in committed}
    lines = sorted(f"- {source}: {_cited(holdings, source)}{mark}" for source, mark in marks.items())
    return Change("\n".join([f"import: {len(committed)} sources", "", *lines]), files, kept_out, removed)


def _cited(holdings: Holdings, source_id: str) -> str:
    record = holdings.record(source_id)
    title, year = shorten(record.text("title") or "", _LONGEST_TITLE), record.number("year")
    return printable(title) if year is None else f"{printable(title)} ({year})"
