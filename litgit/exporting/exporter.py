"""Exporting: choose the sources, give each its key, and write or check the file."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from litgit.bibliography.entry import BibEntry
from litgit.bibliography.writing import write_entries
from litgit.corpus.catalog import Catalog, Entry, follow_moves, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.keys import KeyIndex
from litgit.corpus.record import Record
from litgit.corpus.selection import describe_unjudged
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Source, Suggestions, fate_of, mentioning, read_record, read_source, selected
from litgit.errors import LitgitError
from litgit.exporting.companions import cited_by, members_of
from litgit.exporting.destination import Destination
from litgit.exporting.fields import doubts_about, exported_fields
from litgit.exporting.formats import OLDER_FORMATS, choose_format
from litgit.exporting.former_keys import former_keys
from litgit.exporting.keys import Grant, Wish, comparable, grant_keys, in_order, usable_aliases
from litgit.exporting.options import ExportOptions
from litgit.exporting.report import ExportedEntry, ExportProblem, ExportReport, FileState
from litgit.manuscripts.model import Citation, Manuscript, Place
from litgit.manuscripts.reading import read_manuscript
from litgit.text.wording import counted, shorten, some_of

_MOST_SUGGESTED = 100


def export_sources(corpus: Corpus, options: ExportOptions | None = None) -> ExportReport:
    """The bibliography's text, which is also written to, or checked against, `options.output`."""
    options = options or ExportOptions()
    output = None if options.output is None else Path(options.output)
    if options.check and output is None:
        raise LitgitError("--check needs the file to check: give -o FILE")
    format_ = choose_format(options.format, output) if options.format else None
    # A Path drops the slash with which a user names a folder that is not there yet.
    if output and format_ in OLDER_FORMATS and (output.is_dir() or str(options.output).endswith(("/", os.sep))):
        output /= OLDER_FORMATS[format_]
    destination = Destination(corpus, output) if output else None
    manuscript = read_manuscript(options.cited_in, corpus.settings.limits) if options.cited_in else None
    if destination and manuscript and destination.real in manuscript.files:
        raise LitgitError(f"{output} is part of the manuscript. Export to another file.")
    export = _Export(corpus, ExportReport(choose_format(options.format, output)), options)
    wishes = export.with_companions(export.narrowed(export.wishes(manuscript)))
    if export.report.format in OLDER_FORMATS:
        export.write_older(wishes, destination)
        return export.report
    if options.with_local:
        export.report.warnings.append("--with-local changes nothing, since a bibliography holds no texts")
    keys_on_file = destination.keys if destination else set
    grants = grant_keys(wishes, export.report.format, export.index, keys_on_file)
    export.write(export.with_former_keys(grants, keys_on_file))
    if destination:
        export.report.state = _deliver(export, destination, options)
    return export.report


def _deliver(export: "_Export", destination: Destination, options: ExportOptions) -> FileState:
    report = export.report
    if destination.holds(report.text):
        return "unchanged"
    if options.check and destination.content is None:
        return "absent"
    if options.check:
        report.differences = destination.differences(report.text)
        return "stale"
    if report.no_match:
        return "kept"
    # An earlier export of no sources is no bibliography to a reader.
    if not options.force and not destination.holds(write_entries(report.format, []).text):
        destination.require_nothing_lost(export.index)
    destination.write(report.text)
    return "written"


class _Export:
    def __init__(self, corpus: Corpus, report: ExportReport, options: ExportOptions) -> None:
        self.report, self._options = report, options
        self._tree = WorkTree(corpus)
        self._catalog: Catalog = load_catalog(self._tree, corpus.settings.limits.nesting)
        self.index = KeyIndex(self._catalog)
        self._records: dict[str, Record] = {}
        self._places: dict[str, Place] = {}  # where each key is first cited
        self._is_whole = True

    def wishes(self, manuscript: Manuscript | None) -> list[Wish]:
        cited = self._cited(manuscript) if manuscript else []
        self._is_whole = manuscript is None or manuscript.cites_all
        alive, taken = living(self._catalog), {wish.id for wish in cited}
        # An unreadable record may be the one that an unknown key means.
        if self._is_whole or self.report.problems or any(self._catalog[id_].fault for id_ in taken):
            self.report.problems += [
                ExportProblem("unreadable", f"{entry.id} is left out: {entry.fault}. See `litgit check`.")
                for entry in alive
                if entry.fault
            ]
        others = [entry for entry in alive if entry.id not in taken] if self._is_whole else []
        return cited + [Wish(entry.bib_key or entry.id, entry.id) for entry in others]

    def narrowed(self, wishes: list[Wish]) -> list[Wish]:
        self.report.warnings += describe_unjudged(self._read(wish.id for wish in wishes))
        if self._options.words or self._options.selection:
            self.report.no_match = not self._records
            if lost := [wish.key for wish in wishes if wish.cited and wish.id not in self._records]:
                self.report.warnings.append(f"the filters leave out {counted(len(lost), 'cited key')}: {some_of(lost)}")
        return [wish for wish in wishes if wish.id in self._records]

    def with_companions(self, wishes: list[Wish]) -> list[Wish]:
        """With the entries that these refer to, and that a bibliography would otherwise show as undefined."""
        format_, wishes, undefined = self.report.format, list(wishes), []
        if format_ not in ("bibtex", "biblatex"):
            return wishes
        holders = {comparable(wish.key, format_): wish.id for wish in wishes}
        for wish in wishes:  # grows as it goes
            record = self._records[wish.id]
            cited = cited_by(record, self._options.macros)
            for key in cited + (members_of(record) if format_ == "biblatex" and not self._is_whole else []):
                source, holder = self.index.source_of(key), holders.get(comparable(key, format_))
                if source in self._records and (holder == source or key in self._ids_of(source or "", ())):
                    continue
                if source and not holder and source not in self._records:
                    self._read([source])
                if source and not holder and source in self._records:
                    holders[comparable(key, format_)] = source
                    wishes.append(Wish(key, source))
                elif key in cited:
                    undefined.append(f"{key} (in {wish.key})")
        if undefined:
            self.report.warnings.append(f"entries cite keys that the export does not hold: {some_of(undefined)}")
        return wishes

    def with_former_keys(self, grants: list[Grant], keys_on_file: Callable[[], Collection[str]]) -> list[Grant]:
        wanted = self._options.aliases
        # With a manuscript, it is known which of them are cited.
        if self.report.format == "biblatex" or wanted is False or (self._options.cited_in and not wanted):
            return grants
        former = former_keys(grants, self.report.format, self.index, keys_on_file, wants_all=bool(wanted))
        self.report.warnings += former.warnings
        return in_order(grants + former.grants)

    def write(self, grants: list[Grant]) -> None:
        report, keys = self.report, {grant.key for grant in grants}
        entries, aliased = [], set()
        for grant in grants:
            entry = self._catalog[grant.wish.id]
            aliases = [] if entry.id in aliased else self._ids_of(entry.id, keys)
            aliased.add(entry.id)
            fields = exported_fields(self._records[entry.id], self._parent_of(entry))
            entries.append(BibEntry(grant.key, fields, aliases=aliases))
            report.entries.append(ExportedEntry(grant.key, entry.id, grant.wish.key if grant.reason else None))
            if grant.reason:
                self._report_substitute(grant)
        report.text, warnings = write_entries(report.format, entries, self._options.macros)
        report.warnings += warnings + doubts_about({grant.key: self._records[grant.wish.id] for grant in grants})

    def write_older(self, wishes: list[Wish], destination: Destination | None) -> None:
        from litgit.exporting.older.chosen import ChosenSources
        from litgit.exporting.older.writing import export_older

        ids = dict.fromkeys(wish.id for wish in wishes)
        sources = (Source(id_, self._records[id_], text_state(self._tree, self._catalog[id_])) for id_ in ids)
        chosen = ChosenSources(self._tree, self._catalog, sources, with_local=self._options.with_local)
        export_older(chosen, self._options, destination, self.report)

    def _read(self, ids: Iterable[str]) -> dict[str, int]:
        """Takes in the records that pass the words and filters. Gives how many these could not judge."""
        entries = mentioning([self._catalog[id_] for id_ in dict.fromkeys(ids)], self._options.words)
        sources, unjudged = selected((read_source(self._tree, entry) for entry in entries), self._options.selection)
        self._records |= {source.id: source.record for source in sources}
        return unjudged

    def _ids_of(self, source_id: str, taken: Collection[str]) -> list[str]:
        """The aliases that go into BibLaTeX's `ids`."""
        wanted = self._is_whole if self._options.aliases is None else self._options.aliases
        has_ids = wanted and self.report.format == "biblatex"
        return usable_aliases(self._catalog[source_id], taken, self.index) if has_ids else []

    def _cited(self, manuscript: Manuscript) -> list[Wish]:
        self.report.problems += [ExportProblem("unread", gap.message, None, *gap.place) for gap in manuscript.gaps]
        first: dict[str, Citation] = {}
        for citation in sorted(manuscript.citations, key=lambda citation: not citation.certain):
            first.setdefault(citation.key, citation)
        wishes, failed = [], []
        for key, citation in first.items():
            if source := self.index.source_of(key):
                wishes.append(Wish(key, source, cited=True))
                self._places[key] = citation.place
            elif citation.certain:
                failed.append((citation, self.index.meanings(key)))
        suggestions = Suggestions(self._catalog) if failed else None
        for number, (citation, found) in enumerate(failed):
            problem = self._failure(citation, found, suggestions if number < _MOST_SUGGESTED else None)
            self.report.problems.append(problem)
        self.report.warnings += _cited_twice(wishes)
        if not (wishes or failed or manuscript.cites_all):
            self.report.warnings.append("the manuscript cites nothing")
        return wishes

    def _failure(self, citation: Citation, found: list[Entry], suggestions: Suggestions | None) -> ExportProblem:
        key, place = citation.key, citation.place
        if not found:
            question = suggestions.question(key) if suggestions else None
            message = f"no source has the key {shorten(key, 120)}. {question or ''}"
            return ExportProblem("unknown", message.strip(), key, *place)
        if found[0].is_tombstone:
            return ExportProblem("removed", f"{key} {fate_of(self._catalog, found[0])}", key, *place)
        message = f"{key} could be any of {some_of([entry.id for entry in found])}. See `litgit check`."
        return ExportProblem("ambiguous", message, key, *place)

    def _report_substitute(self, grant: Grant) -> None:
        key = grant.wish.key
        message = f"{key} is exported as {grant.key}, because {grant.reason}"
        if grant.wish.cited:
            problem = ExportProblem("unwritable", f"{message}. Cite it so.", key, *self._places[key])
            self.report.problems.append(problem)
        else:
            self.report.warnings.append(message)

    def _parent_of(self, entry: Entry) -> Record | None:
        parent = self._catalog.get(follow_moves(self._catalog, entry.parent_doc)[-1]) if entry.parent_doc else None
        return read_record(self._tree, parent) if parent and not parent.fault and not parent.is_tombstone else None


def _cited_twice(wishes: list[Wish]) -> list[str]:
    keys = defaultdict(list)
    for wish in wishes:
        keys[wish.id].append(wish.key)
    return [f"{' and '.join(same)} are one work, which will be listed under each" for same in keys.values() if same[1:]]
