"""What the user's own paper cites. Those works are known already, and are not proposed."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from litgit.bibliography.entry import UNTITLED, BibEntry, BibliographyError
from litgit.bibliography.reading import read_bibliography
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import dump_json, parse_json
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.settings import Limits
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.corpus.writes.plan import Change, Plan
from litgit.corpus.writes.writer import writing
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate
from litgit.expand.matching.gists import first_number
from litgit.expand.matching.work_index import WorkIndex
from litgit.expand.queue.bbl import PrintedTitles, Typeset, typeset_entries
from litgit.manuscripts.reading import read_manuscript
from litgit.text.decoding import decode
from litgit.text.wording import counted, some_of

_Read = TypeVar("_Read")
Paths = Sequence[str | os.PathLike[str]]


@dataclass
class OwnPaper:
    works: list[Candidate] = field(default_factory=list)
    printed: list[Typeset] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # why works that it cites may be proposed all the same

    def cites(self, work: Candidate) -> bool:
        return bool(self._works.find(work)) or self._titles.has(work)

    @cached_property
    def _works(self) -> WorkIndex[bool]:
        return WorkIndex((work, True) for work in [*self.works, *(entry.work for entry in self.printed)])

    @cached_property
    def _titles(self) -> PrintedTitles:
        return PrintedTitles(self.printed)


@dataclass
class _Citing:
    keys: list[str]
    cites_all: bool
    typeset: list[Typeset]
    gaps: list[str]


def read_own_paper(corpus: Corpus, paper_bib: Paths = (), cited_from: Paths = ()) -> OwnPaper:
    """Files that are given stand in for the setting of their name, and must be readable.

    One from the settings may be missing, as a `.bbl` is in a fresh clone. That is a gap, and no error.
    """
    settings, paper = corpus.settings, OwnPaper()

    def read(given: Paths, stored: Sequence[str], reader: Callable[[Path, Limits], _Read]) -> list[_Read]:
        found = [reader(Path(os.path.expanduser(path)), settings.limits) for path in given]
        for name in () if given else stored:
            try:
                found.append(reader(corpus.root / os.path.expanduser(name), settings.limits))
            except LitgitError as error:
                why = str(error).replace(str(corpus.root / os.path.expanduser(name)), name)
                paper.gaps.append(f"{why.rstrip('.')}. What your paper cites may be listed.")
        return found

    entries = [entry for found in read(paper_bib, settings.expand.paper_bib, _entries) for entry in found]
    citing = read(cited_from, settings.expand.cited_from, _citing)
    if (cited_from or settings.expand.cited_from) and not any(file.cites_all for file in citing):
        keys = {key.casefold() for file in citing for key in file.keys}
        entries = [entry for entry in entries if not keys.isdisjoint(_keys_of(entry))]
    known = {key for entry in entries if not entry.fault for key in _keys_of(entry)}
    paper.works = [_work_of(entry) for entry in entries if not entry.fault]
    paper.printed = [entry for file in citing for entry in file.typeset if entry.key.casefold() not in known]
    known |= {entry.key.casefold() for entry in paper.printed if entry.is_recognisable}
    named = [*(key for file in citing for key in file.keys), *(e.key or f"line {e.line}" for e in entries if e.fault)]
    paper.gaps += [gap for file in citing for gap in file.gaps]
    if unknown := [key for key in dict.fromkeys(named) if key.casefold() not in known]:
        paper.gaps.append(
            f"No title, DOI or page could be read for {counted(len(unknown), 'work')} that your paper cites "
            f"({some_of(unknown)}), which may be listed. Give the entries with --paper-bib."
        )
    return paper


def require_readable(paper_bib: Paths, cited_from: Paths) -> None:
    for paths, reader in ((paper_bib, _entries), (cited_from, _citing)):
        for path in paths:
            reader(Path(os.path.expanduser(path)), Limits())


def remember_paper(
    corpus: Corpus, paper_bib: Paths = (), cited_from: Paths = (), *, commit: bool = True, notify: Notify = ignore
) -> Outcome:
    """Name the files in the settings, by their paths from the corpus. A kind that is not given stays as it is."""
    given = {"paper_bib": paper_bib, "cited_from": cited_from}
    named = {kind: [_from_corpus(corpus, path) for path in paths] for kind, paths in given.items() if paths}
    with writing(corpus, notify) as writer:
        settings = parse_json((corpus.root / SETTINGS_FILE).read_bytes())
        expand = {**settings.get("expand", {}), **named}
        if expand != settings.get("expand", {}):
            is_edited = commit and corpus.repository.uncommitted(corpus.prefix + SETTINGS_FILE)
            files = {SETTINGS_FILE: dump_json({**settings, "expand": expand})}
            change = Change("init: name the paper's bibliography", files, frozenset(files if is_edited else ()))
            due = writer.apply(Plan([change]), commit=commit)
            writer.commit(due if commit else ())
            if is_edited:
                writer.outcome.warnings.append(
                    f"Your paper is named in {SETTINGS_FILE}. Commit it with your own edits."
                )
        vars(corpus).pop("settings", None)
        return writer.outcome


def _from_corpus(corpus: Corpus, path: str | os.PathLike[str]) -> str:
    file = Path(os.path.expanduser(path))
    return Path(os.path.relpath(file.parent.resolve() / file.name, corpus.root)).as_posix()


def _entries(path: Path, limits: Limits) -> list[BibEntry]:
    try:
        return read_bibliography(path, path.name, limits).entries
    except BibliographyError as error:
        advice = ". Give a .bbl with --cited-from" if path.suffix.lower() == ".bbl" else ""
        raise LitgitError(f"{path} {error}{advice}") from None


def _citing(path: Path, limits: Limits) -> _Citing:
    manuscript = read_manuscript([path], limits)
    keys = [citation.key for citation in manuscript.citations if citation.certain]
    gaps = [f"{Path(gap.place.path).name}:{gap.place.line}: {gap.message}." for gap in manuscript.gaps]
    if not keys and not manuscript.cites_all:
        gaps.append(f"{path.name} cites nothing, so it leaves nothing out. Has LaTeX been run to its end?")
    typeset = typeset_entries(decode(path.read_bytes()).text) if path.suffix.lower() == ".bbl" else ()
    return _Citing(keys, manuscript.cites_all, list(typeset), gaps)


def _keys_of(entry: BibEntry) -> list[str]:
    return [key.casefold() for key in (entry.key, *entry.aliases) if key]


def _work_of(entry: BibEntry) -> Candidate:
    known: dict[str, Any] = {name: entry.fields.get(name) for name in ("doi", "arxiv", "pmid", "pmcid", "year")}
    known |= {"volume": first_number(entry.fields.get("volume")), "page": first_number(entry.fields.get("pages"))}
    title, people = entry.fields.get("title"), entry.fields.get("authors") or entry.fields.get("editors") or []
    return Candidate(id="", title=None if title == UNTITLED else title, authors=people, **known)
