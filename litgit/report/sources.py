"""Each source as the site tells of it: what is known, what is guessed, and what is neither."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from litgit.corpus.catalog import Catalog, Entry, living
from litgit.corpus.coverage import TextState, text_state
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.corpus.retractions import in_words, standing_retractions, updates_of
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import read_record
from litgit.errors import LitgitError
from litgit.expand.wanted.links import registry_links
from litgit.expand.wanted.listing import venue_of
from litgit.knowledge.traditions import UNCLASSIFIED, Assignment, traditions_of
from litgit.report.plain import byline, page_name, script_language, shown_title, spoken_name, web_link
from litgit.text.wording import counted, page_ranges, shorten

# What a search can see of a work, from the most to the least.
STATES = {
    "whole": "Full text",
    "ocr": "Read by OCR",
    "partial": "Partial text",
    "poor": "Poor OCR",
    "stub": "No text",
    "failed": "File gave no text",
    "rejected": "Text rejected",
    "elsewhere": "Text not at hand",
    "broken": "Damaged",
}
_MOST_NAMED = 25
_IMPRINT = {
    "doc_type": "Type",
    "journal": "Journal",
    "booktitle": "In",
    "series": "Series",
    "edition": "Edition",
    "volume": "Volume",
    "number": "Number",
    "pages": "Pages",
    "publisher": "Publisher",
    "address": "Place",
    "language": "Language",
    "isbn": "ISBN",
    "issn": "ISSN",
}
_REGISTRIES = {"doi": "DOI", "arxiv": "arXiv", "pmid": "PubMed"}
_GUESSABLE = {"title": "title", "authors": "list of authors", "year": "year", "doi": "DOI", "arxiv": "arXiv id"}


class Fact(NamedTuple):
    label: str
    value: str
    link: str | None = None
    is_guessed: bool = False


@dataclass
class ShownSource:
    entry: Entry
    record: Record  # empty if it cannot be read
    text: TextState
    tradition: Assignment

    @property
    def id(self) -> str:
        return self.entry.id

    @cached_property
    def page(self) -> str:
        return page_name(self.id)

    @cached_property
    def title(self) -> str:
        return shown_title(self.record.text("title") or self.id)

    @cached_property
    def language(self) -> str:
        return script_language(self.title, self.record.text("language"))

    @cached_property
    def year(self) -> int | None:
        year = self.record.number("year")
        return year if year is not None and abs(year) < 10_000 else None

    @cached_property
    def people(self) -> list[str]:
        return self.record.texts("authors") or self.record.texts("editors")

    @cached_property
    def byline(self) -> str:
        return byline(self.people)

    @cached_property
    def short_name(self) -> str:
        return f"{shorten(self.byline or self.title, 40)} {self.year or ''}".strip()

    @property
    def names(self) -> str:
        ending = " and others" if self.record.fields.get("more_authors") is True else ""
        if len(self.people) > _MOST_NAMED:
            ending = ending or f" and {len(self.people) - _MOST_NAMED:,} more"
        role = " (ed.)" if self.people and not self.record.texts("authors") else ""
        return ", ".join(map(spoken_name, self.people[:_MOST_NAMED])) + ending + role

    @property
    def venue(self) -> str:
        return venue_of(self.record) or ""

    @cached_property
    def state(self) -> str:
        """A key of `STATES`."""
        if self.entry.fault or self.text.kind == "missing":
            return "elsewhere" if self.text.is_elsewhere else "broken"
        if self.text.kind == "stub":
            return "failed" if self.entry.original_sha256 else "stub"
        if self.text.kind != "text":
            return "rejected" if self.text.kind == "rejected" else "elsewhere"
        if self.entry.quality == "ocr-poor":
            return "poor"
        return "partial" if self.text.reason else "ocr" if self.entry.quality == "ocr-fair" else "whole"

    @cached_property
    def guessed(self) -> list[str]:
        return [key for key in _GUESSABLE if self.record.fields.get(key) and self.record.origin(key) in WEAK_ORIGINS]

    def notices(self) -> list[tuple[str, bool]]:
        """What has happened to the work, and whether that is a retraction which stands."""
        updates = updates_of(self.record)
        standing = standing_retractions(updates)
        return [(f"This work was {in_words(one)}.", one in standing) for one in updates]

    def facts(self) -> Iterator[Fact]:
        record = self.record
        yield from (Fact(label, value) for key, label in _IMPRINT.items() if (value := record.text(key)))
        for key, label in (("editors", "Editors"), ("translators", "Translators")):
            if people := record.texts(key):
                yield Fact(label, ", ".join(map(spoken_name, people)))
        for key, link in registry_links(record).items():
            yield Fact(_REGISTRIES[key], record.text(key) or "", link, key in self.guessed)
        if address := web_link(record.text("url")):
            yield Fact("Web", shorten(address.partition("//")[2], 60), address)
        if self.tradition.name != UNCLASSIFIED:
            yield Fact("Tradition", self.tradition.name, None, self.tradition.by == "vocabulary")
        if keywords := record.texts("keywords"):
            yield Fact("Keywords", ", ".join(keywords), None, not record.is_edited("keywords"))

    def text_facts(self) -> Iterator[str]:
        record = self.record
        if not self.text.path:
            return
        if tokens := record.number("token_count"):
            pages = record.number("original", "pages")
            yield f"About {counted(tokens, 'token')}" + (f", from {counted(pages, 'page')}." if pages else ".")
        if (version := record.text("text_version")) in ("published", "accepted", "preprint"):
            yield f"Its wording and pages are those of the {version} version."
        if scanned := record.numbers("quality", "ocr_pages"):
            yield f"Read by OCR: {page_ranges(scanned)}. Compare quotes with the original."
        if hidden := record.number("quality", "hidden_passages"):
            yield f"Text that a reader of the original would not see is on {counted(hidden, 'line')}."

    def unknowns(self) -> Iterator[str]:
        record = self.record
        if self.entry.fault:
            yield f"Everything, because its record cannot be used: {self.entry.fault}."
            return
        absent = {"title": not record.text("title"), "authors": not self.people, "year": self.year is None}
        if names := [name for name, is_absent in (absent | {"DOI": not record.text("doi")}).items() if is_absent]:
            yield f"The record has no {', '.join(names[:-1])}{' or ' * (len(names) > 1)}{names[-1]}."
        for key in self.guessed:
            origin = "the file's name" if record.origin(key) == "file-name" else "the text"
            yield f"The {_GUESSABLE[key]} is a guess from {origin}."
        if self.tradition.by == "vocabulary":
            yield "The tradition is a guess from its vocabulary."
        if self.text.path and record.text("text_version") in (None, "unknown"):
            yield "It is not known whether the text is the published version."
        if not updates_of(record):
            yield "No retraction or correction is recorded, which does not show that anyone has looked."


def read_sources(tree: WorkTree, catalog: Catalog, warnings: list[str]) -> dict[str, ShownSource]:
    """In order of id. A source whose record is damaged is among them."""
    try:
        traditions = traditions_of(tree.corpus)
    except LitgitError as error:
        traditions = {}
        warnings.append(f"Traditions are left out: {error}")
    sources, unknown = {}, Assignment(UNCLASSIFIED, "default")
    for entry in sorted(living(catalog)):
        if entry.fault:
            warnings.append(f"The record of {entry.id} cannot be used: {entry.fault}.")
        record = Record({}) if entry.fault else read_record(tree, entry)
        sources[entry.id] = ShownSource(entry, record, text_state(tree, entry), traditions.get(entry.id, unknown))
    return sources
