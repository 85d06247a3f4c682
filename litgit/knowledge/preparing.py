"""Making a corpus ready for claim searches: index files, draft routes, blank cards and each source's tradition."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from litgit.corpus.catalog import living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import is_left_out
from litgit.corpus.layout import record_path, source_of, text_path
from litgit.corpus.record import Record, fingerprint
from litgit.corpus.schema import violations
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source, named_sources, read_source
from litgit.corpus.templates import INDEX_FILES
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.git.committing import require_no_operation
from litgit.knowledge.drafting import blank_card, blank_route, draft_route, is_untouched
from litgit.knowledge.files import readable
from litgit.knowledge.guides import guide_path
from litgit.knowledge.traditions import Assignment, text_of, traditions_of
from litgit.text.wording import counted, some_of


@dataclass
class PrepareReport:
    """The lists hold ids, but for `created`, which holds paths."""

    created: list[str] = field(default_factory=list)
    drafted: list[str] = field(default_factory=list)
    blank_routes: list[str] = field(default_factory=list)
    undraftable: list[str] = field(default_factory=list)  # they have no abstract, and no text that may be copied
    cards: list[str] = field(default_factory=list)
    traditions: dict[str, str | None] = field(default_factory=dict)  # what was written; None withdraws a guess
    unclassified: list[str] = field(default_factory=list)
    plan: Plan = field(default_factory=Plan)
    outcome: Outcome = field(default_factory=Outcome)


def prepare_corpus(
    corpus: Corpus,
    names: Sequence[str] = (),
    *,
    card: bool = False,
    dry_run: bool = False,
    commit: bool = True,
    notify: Notify = ignore,
) -> PrepareReport:
    """For the sources named, or for all. Nothing that a person wrote or changed is overwritten."""
    if card and not names:
        raise LitgitError("a card is for a source that you have read. Name it: `litgit claim prepare --card SOURCE`.")
    if dry_run:
        return _Preparation(corpus).plan(names, card)
    with writing(corpus, notify) as writer:
        if commit:
            require_no_operation(corpus.repository)
        report = _Preparation(corpus).plan(names, card)
        writer.outcome.warnings += report.outcome.warnings
        due = writer.apply(report.plan, commit=commit)
        if commit:
            writer.commit(due)
        report.outcome = writer.outcome
        return report


class _Preparation:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._tree = corpus, WorkTree(corpus)
        self._report = PrepareReport()
        self._warn = self._report.outcome.warnings.append
        self._files: dict[str, bytes] = {}

    def plan(self, names: Sequence[str], card: bool) -> PrepareReport:
        sources = named_sources(self._corpus, names) if names else self._all_sources()
        assignments = traditions_of(self._corpus, {source.id for source in sources})
        for path, template in INDEX_FILES.items():
            if not self._exists(path):
                self._files[path] = template.encode()
                self._report.created.append(path)
        for source in sources:
            self._route(source, is_named=bool(names))
            self._tradition(source, assignments[source.id])
            if card:
                self._card(source)
        if self._files:
            self._report.plan = Plan([Change(_message(self._report), self._files, self._kept_out())])
        return self._report

    def _all_sources(self) -> list[Source]:
        entries = living(load_catalog(self._tree, self._corpus.settings.limits.nesting))
        if faulty := [entry.id for entry in entries if entry.fault]:
            self._warn(f"passed over, for want of a readable record (see `litgit check`): {some_of(faulty)}")
        return [read_source(self._tree, entry) for entry in entries if not entry.fault]

    def _exists(self, path: str) -> bool:
        return os.path.lexists(os.path.join(self._corpus.root, path))

    def _route(self, source: Source, is_named: bool) -> None:
        path = guide_path(source.id, "route")
        is_absent = any(is_left_out(self._tree, needed) for needed in (path, record_path(source.id)))
        if source.text.kind == "not-checked-out" or is_absent:
            if not self._tree.stamp(path):
                self._report.undraftable.append(source.id)
            return
        present = dict(readable(self._tree, [path])).get(path, "") if self._exists(path) else None
        if present is not None and not is_untouched(source.id, present):
            return
        # A local text may not be shared, and a route is committed.
        text = text_of(self._tree, source.text) if source.text.path == text_path(source.id) else ""
        draft = draft_route(source.id, source.record, text)
        if draft and draft != present:
            self._files[path] = draft.encode()
            self._report.drafted.append(source.id)
        elif not draft and present is None and is_named:
            self._files[path] = blank_route(source.id).encode()
            self._report.blank_routes.append(source.id)
        elif not draft and present is None:
            self._report.undraftable.append(source.id)

    def _card(self, source: Source) -> None:
        path = guide_path(source.id, "card")
        if self._exists(path):
            self._warn(f"{path} is there already, and stays as it is.")
            return
        if not source.text.path:
            self._warn(f"{source.id} has no text ({source.text.reason}), so no quote on its card can be checked.")
        digest = hashlib.sha256(self._tree.read(source.text.path)).hexdigest() if source.text.path else None
        self._files[path] = blank_card(source.id, digest).encode()
        self._report.cards.append(source.id)

    def _tradition(self, source: Source, assignment: Assignment) -> None:
        settings = self._corpus.settings
        if is_left_out(self._tree, record_path(source.id)):
            return
        # Where a local text is not on this machine, the guess of someone who had it is the better one.
        if assignment.by == "record" or (source.text.is_elsewhere and source.record.text("tradition")):
            return
        if assignment.by == "default" and settings.traditions:
            self._report.unclassified.append(source.id)
        name = assignment.name if assignment.by == "vocabulary" else settings.default_tradition
        if name == source.record.text("tradition"):
            return
        if any(violations("source", source.record.fields)):
            self._warn(f"{source.id} keeps its tradition, since its record is not valid. `litgit check` says more.")
            return
        self._files[record_path(source.id)] = _with_guess(source.record, name).to_bytes()
        self._report.traditions[source.id] = name

    def _kept_out(self) -> frozenset[str]:
        """Someone's edits are theirs to commit, and so is what was drafted from them."""
        loose = set(uncommitted_paths(self._corpus))
        sources = {source for path in self._files if (source := source_of(path))}
        waiting = {source for source in sources if record_path(source) in loose or text_path(source) in loose}
        if waiting:
            self._warn(
                f"{some_of(sorted(waiting))}: not committed, since the record or text has other changes that are not. "
                "`litgit commit --all` commits both."
            )
        return frozenset(path for path in self._files if source_of(path) in waiting)


def _with_guess(record: Record, tradition: str | None) -> Record:
    fields = {key: value for key, value in record.fields.items() if key != "tradition"}
    for table, mark in (("provenance", "guess"), ("proposed", fingerprint(tradition))):
        marks = {key: value for key, value in record.text_map(table).items() if key != "tradition"}
        fields[table] = marks | ({"tradition": mark} if tradition else {})
        if not fields[table]:
            del fields[table]
    return Record(fields | ({"tradition": tradition} if tradition else {}))


def _message(report: PrepareReport) -> str:
    counts = {
        "route": len(report.drafted) + len(report.blank_routes),
        "card": len(report.cards),
        "tradition": len(report.traditions),
        "index file": len(report.created),
    }
    return "claim: prepare " + ", ".join(counted(count, noun) for noun, count in counts.items() if count)
