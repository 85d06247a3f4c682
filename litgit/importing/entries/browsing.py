"""Searching a Zotero library and the corpus together, to choose what to import."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from litgit.bibliography.entry import BibEntry, Bibliography, BibliographyError
from litgit.bibliography.reading import read_bibliography
from litgit.bibliography.recognising import recognise_bibliography
from litgit.bibliography.values import file_name
from litgit.bibliography.zotero.database import read_library
from litgit.corpus.corpus import Corpus
from litgit.corpus.record import Record, people_of
from litgit.corpus.selection import Selection, in_order
from litgit.corpus.sources import Source, Unreadable, list_sources
from litgit.errors import LitgitError
from litgit.importing.entries.attachments import find_attachments
from litgit.importing.entries.matching import known_sources
from litgit.importing.inputs import sha256_of_file
from litgit.text.folding import fold
from litgit.text.wording import counted

Status = Literal["IMPORTED", "PDF AVAILABLE", "NO PDF"]

_TITLE, _KEYWORD, _ABSTRACT, _AUTHOR = 3, 2, 1, 1
_WORD = re.compile(r"[^\W_]+")
_NUMBERS = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


class PickError(LitgitError):
    """What was typed does not name results of the search."""


@dataclass(frozen=True)
class BrowseResult:
    """One work, which is in the corpus, in the library, or in both."""

    score: int
    record: Record  # the source's, or else what the library says
    source: Source | None
    entries: list[BibEntry]  # several, where the library has the work twice
    file: Path | None  # what an import would take the text from
    is_file_waiting: bool  # whether importing it again would give a stub its text

    @property
    def status(self) -> Status:
        return "IMPORTED" if self.source else "PDF AVAILABLE" if self.file else "NO PDF"

    @property
    def keys(self) -> list[str]:
        """What `ImportOptions.keys` takes for it."""
        # An item's key is unique only within its library.
        names = (filter(None, map(entry.fields.get, ("zotero_library", "zotero_key"))) for entry in self.entries)
        return [key for entry, name in zip(self.entries, names, strict=True) if (key := "/".join(name) or entry.key)]


@dataclass(frozen=True)
class Browsing:
    results: list[BrowseResult]
    matches: int  # more than there are results, if the limit cut them
    items: int  # how many of the library's were searched
    coverage: str  # of the corpus
    unreadable: list[Unreadable]
    unjudged: dict[str, int]  # as in `Listing`
    warnings: list[str]


@dataclass
class _Work:
    source: Source | None
    entries: list[BibEntry] = field(default_factory=list)

    def records(self) -> list[Record]:
        return ([self.source.record] if self.source else []) + list(map(_as_record, self.entries))


def browse(
    corpus: Corpus,
    library: Path | None,
    words: Sequence[str] = (),
    selection: Selection | None = None,
    *,
    zotero_base: Path | None = None,
    sort: str | None = None,
    reverse: bool = False,
    limit: int | None = None,
) -> Browsing:
    """The works that have all the words, the best first unless `sort` says otherwise. Nothing is changed.

    `library` is what `locate_library` gives. With None, the corpus alone is searched.
    """
    listing = list_sources(corpus)
    name, folder = (library.name, library.absolute().parent) if library else ("", corpus.root)
    found = _read(corpus, library, zotero_base) if library else Bibliography("", [])
    entries = [entry for entry in found.entries if not entry.fault]
    wanted = list(dict.fromkeys(filter(None, (fold(part) for word in words for part in word.split()))))
    originals: defaultdict[int | None, set[str | None]] = defaultdict(set)
    for source in listing.sources:
        originals[source.record.number("original", "bytes")].add(source.record.text("original", "sha256"))
    results, unjudged = [], Counter[str]()
    for work in _works(listing.sources, entries, known_sources(corpus, name, entries) if entries else []):
        records = work.records()
        score = _score(records, wanted)
        if score is None:
            continue
        file = next((path for entry in work.entries for path in find_attachments(entry.files, folder)), None)
        fields = _to_judge(work, records, has_file=file is not None)
        if not selection or selection.accepts(fields):
            is_waiting = bool(file and work.source and work.source.text.kind == "stub" and _is_new(file, originals))
            results.append(BrowseResult(score, records[0], work.source, work.entries, file, is_waiting))
        elif subject := selection.cannot_judge(fields):
            unjudged[subject] += 1
    results = _ordered(results, sort, reverse)
    warnings = [f"{name} {warning}" for warning in (*found.warnings, *_troubles(found.entries, results))]
    return Browsing(
        results[:limit], len(results), len(entries), listing.coverage, listing.unreadable, dict(unjudged), warnings
    )


def picked_results(results: Sequence[BrowseResult], typed: str) -> list[BrowseResult]:
    """Those that `1,3-5` or `all` names. They are numbered from 1."""
    if typed.strip().lower() == "all":
        return list(results)
    numbers: set[int] = set()
    for part in re.sub(r" ?[-–] ?", "-", " ".join(typed.split())).replace(",", " ").split():
        ends = _NUMBERS.fullmatch(part)
        if not ends:
            raise PickError(f"{part!r} is not a result's number. Pick as in 1,3-5, or all")
        first, last = int(ends[1]), int(ends[2] or ends[1])
        if not 1 <= first <= last <= len(results):
            raise PickError(f"{part} is not among the {counted(len(results), 'result')}, numbered upwards from 1")
        numbers.update(range(first, last + 1))
    return [results[number - 1] for number in sorted(numbers)]


def _read(corpus: Corpus, library: Path, base: Path | None) -> Bibliography:
    try:
        # A library with nothing in it yet is no fault here, as it is in an import.
        if recognise_bibliography(library, library.name) == "zotero":
            return read_library(library, base)
        return read_bibliography(library, library.name, corpus.settings.limits, base)
    except BibliographyError as error:
        raise LitgitError(f"{library} {error}") from None


def _works(sources: list[Source], entries: list[BibEntry], ids: list[str | None]) -> Iterator[_Work]:
    by_id: defaultdict[str | None, list[BibEntry]] = defaultdict(list)
    for entry, source_id in zip(entries, ids, strict=True):
        by_id[source_id].append(entry)
    yield from (_Work(source, by_id.pop(source.id, [])) for source in sources)
    yield from (_Work(None, [entry]) for rest in by_id.values() for entry in rest)


def _as_record(entry: BibEntry) -> Record:
    # A file that belongs to no item has only its name.
    title = file_name(entry.files[0]) if entry.files else None
    return Record({"title": title, **entry.fields, "bib_key": entry.key, "aliases": entry.aliases})


def _is_new(file: Path, originals: dict[int | None, set[str | None]]) -> bool:
    """Whether no source has been made from it, given their originals' hashes by size. It may have yielded no text."""
    try:
        with file.open("rb"):  # one that cannot be read is not waiting, whatever its size
            hashes = originals.get(file.stat().st_size)
            return not hashes or sha256_of_file(file) not in hashes
    except OSError:
        return False


def _score(records: list[Record], words: list[str]) -> int | None:
    """None unless every word is found. One that is only in a key, the year or the DOI counts for nothing."""

    def said(*keys: str) -> list[str]:
        return [text for record in records for key in keys for text in record.texts(key)]

    if not words:
        return 0
    names = [*said("id", "bib_key", "aliases", "doi", "zotero_key"), *(str(r.number("year") or "") for r in records)]
    people = [person for record in records for person in people_of(record)]
    weighed = ((_TITLE, said("title")), (_KEYWORD, said("keywords", "project_tags")), (_AUTHOR, people), (0, names))
    folded = [(weight, " ".join(map(fold, texts))) for weight, texts in weighed]
    abstract, score = " ".join(said("abstract", "summary")), 0
    for word in words:
        weights = [weight for weight, text in folded if word in text] + [_ABSTRACT] * _starts_a_word(word, abstract)
        if not weights:
            return None
        score += sum(weights)
    return score


def _starts_a_word(word: str, prose: str) -> bool:
    """A paragraph without its spaces holds most short words by chance. Some scripts have no spaces to go by."""
    folded = fold(prose)
    if word not in folded or not word.isascii():
        return word in folded
    pieces = list(map(fold, _WORD.findall(prose)))
    joined = "".join(pieces)
    return any(joined.startswith(word, start) for start in accumulate(map(len, pieces), initial=0))


def _to_judge(work: _Work, records: list[Record], *, has_file: bool) -> dict[str, Any]:
    """What the filters see. A work that is not imported is judged as it would be once it is."""
    kind = work.source.text.kind if work.source else "text" if has_file else "stub"
    tags = {key: [tag for record in records for tag in record.texts(key)] for key in ("keywords", "project_tags")}
    tags["project_tags"] += ["/".join(path) for entry in work.entries for path in entry.collections]
    return {**records[0].fields, **tags, "fulltext": {"text": "yes", "stub": "no"}.get(kind, "rejected")}


def _ordered(results: list[BrowseResult], sort: str | None, reverse: bool) -> list[BrowseResult]:
    ranked = sorted(results, key=lambda result: (-result.score, fold(result.record.text("title") or "")))
    if sort:
        return in_order(ranked, lambda result: result.record, sort, reverse)
    return ranked[::-1] if reverse else ranked


def _troubles(entries: list[BibEntry], results: list[BrowseResult]) -> Iterator[str]:
    if broken := [entry.fault for entry in entries if entry.fault]:
        yield f"has {counted(len(broken), 'entry', 'entries')} that could not be searched; the first {broken[0]}"
    # These explain a [NO PDF] that the user does not expect.
    lacking = [entry for result in results if result.status == "NO PDF" for entry in result.entries]
    remarks = Counter(remark for entry in lacking for remark in entry.remarks)
    remarks.update("names a file that is not on this machine, or cannot be its text" for e in lacking if e.files)
    for remark, count in remarks.items():
        yield f"has {counted(count, 'result')} with no PDF where the entry {remark}"
