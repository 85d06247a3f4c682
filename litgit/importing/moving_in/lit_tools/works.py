"""What the old folder says of each work: in its tables, its bibliography, its texts and its PDFs."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import Any

from litgit.bibliography.entry import BibEntry, BibliographyError
from litgit.bibliography.reading import read_text
from litgit.bibliography.values import find_doi
from litgit.importing.moving_in.lit_tools import OLD_SETTINGS
from litgit.importing.moving_in.lit_tools.folder import OUTSIDE, OldFolder
from litgit.importing.moving_in.lit_tools.tables import parse_table
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold

_BANNER = re.compile(r"^%%.*UNVERIFIED", re.MULTILINE)
_STATUSES = ("ok", "ocr-fair", "ocr-poor", "extraction-failed")
_NO_TEXT = ("no", "n", "false", "stub", "no-fulltext")
# Those that have a key of the record, or that only described the text.
_SPENT_COLUMNS = {"slug", "bibkey", "tradition", "fulltext", "kb", "lines", "status"}


@dataclass
class OldWork:
    slug: str | None  # None for an entry of the bibliography alone
    told_in: str  # the file that first names it
    cells: dict[str, str] = field(default_factory=dict)  # of bibmap.tsv and MANIFEST.tsv
    seed: dict[str, str] = field(default_factory=dict)
    entry: BibEntry | None = None
    is_unverified: bool = False
    text: str | None = None  # this and `pdf` are paths
    pdf: str | None = None
    original: dict[str, Any] | None = None  # what the record says of the PDF, once that is read

    @property
    def key(self) -> str | None:
        written = self.cells.get("bibkey") or self.seed.get("bibkey") or (self.entry and self.entry.key)
        return written if written and written != "?" else None

    @property
    def is_rejected(self) -> bool:
        return self.cells.get("fulltext", "").lower() == "rejected"

    @property
    def claims_a_text(self) -> bool:
        said = self.cells.get("fulltext") or self.cells.get("status") or "no"
        return said.lower() not in (*_NO_TEXT, "rejected")

    @property
    def quality(self) -> str | None:
        return status if (status := self.cells.get("status", "").lower()) in _STATUSES else None

    def fields(self) -> dict[str, Any]:
        """Of its record, but for its names and its text."""
        fields: dict[str, Any] = {"authors": [], "doc_type": "paper", **(self.entry.fields if self.entry else {})}
        doubts = ["lit-tools wrote its entry from a service's record, and marked it UNVERIFIED"] * self.is_unverified
        if not fields.get("title"):
            guess = (self.slug or self.key or "").replace("_", " ")
            fields["title"] = clean_line(self.seed.get("oa_title") or guess) or "untitled"
            fields["provenance"] = {"title": "guess" if "oa_title" in self.seed else "file-name"}
            doubts.append("no entry of the bibliography gave its title, so that is a guess")
        if "year" not in fields and re.fullmatch("[0-9]{4}", self.seed.get("year", "")):
            fields["year"] = int(self.seed["year"])
        if doi := fields.get("doi") or find_doi(self.cells.get("doi", "")):
            fields["doi"] = doi
        if (tradition := self.cells.get("tradition") or self.seed.get("tradition", "?")) != "?":
            fields["tradition"] = tradition
        own = {k: v for k, v in self.cells.items() if k not in _SPENT_COLUMNS and (k, v.lower()) != ("doi", doi)}
        fields["lit_tools"] = {"slug": self.slug, **own} if self.slug else {"bibkey": self.key}
        return fields | ({"doubts": doubts} if doubts else {})


def read_works(old: OldFolder) -> list[OldWork]:
    works: dict[str, OldWork] = {}
    for name in ("bibmap.tsv", "MANIFEST.tsv"):
        _read_table(old, old.path("index", name), works)
    for name, path in old.files("texts", ".txt").items():
        if "/" not in name and (slug := clean_line(name[:-4])):
            works.setdefault(slug, OldWork(slug, path)).text = path
    seeds = parse_table(old.text(old.path("index", "SEEDS.tsv")) or "")
    for row in seeds.rows.values() if seeds else ():
        if row.get("slug") in works:
            works[row["slug"]].seed = row
    everything = [*works.values(), *_read_entries(old, list(works.values()))]
    _find_pdfs(old, everything)
    return everything


def _read_table(old: OldFolder, path: str, works: dict[str, OldWork]) -> None:
    if (text := old.text(path)) is None and old.has(path):
        raise old.refusal(path, f": {old.not_carried[-1].reason}")
    if (table := parse_table(text or "")) is None:
        raise old.refusal(path, " has no row that names its columns, with tabs between them. One is slug")
    seen: dict[str, int] = {}
    for line, row in table.rows.items():
        if "slug" not in row:
            old.leave(path, f"line {line}", "the row has no slug")
        elif (first := seen.setdefault(row["slug"], line)) != line and row != table.rows[first]:
            old.leave(path, f"line {line}", f"line {first} has the same slug, and was taken")
        else:
            work = works.setdefault(row["slug"], OldWork(row["slug"], path))
            work.cells = {**row, **work.cells}


def _read_entries(old: OldFolder, works: list[OldWork]) -> list[OldWork]:
    """Gives the works their entries. Returns those of which nothing else speaks."""
    written = old.setting("bibliography", "bib")
    path = old.inside(written) if isinstance(written, str) else old.path("index", "refs.bib")
    if path is None or (written and not old.has(path)):
        why = "there is no such file" if path else OUTSIDE
        remedy = "Import it by itself to complete the records"
        old.leave(OLD_SETTINGS, f"the bibliography {written}", f"{why}. {remedy}")
        path = old.path("index", "refs.bib")
    if "@" not in (text := old.text(path) or ""):
        return []
    try:
        entries = read_text(text, "bibtex", old.limits).entries
    except BibliographyError as error:
        old.leave(path, "the file", f"it {error}")
        return []
    banner = text.count("\n", 0, found.start()) if (found := _BANNER.search(text)) else None
    by_key: dict[str | None, list[OldWork]] = {}
    for work in works:
        by_key.setdefault(work.key, []).append(work)
    others = []
    for entry in entries:
        if entry.fault or not entry.key:
            old.leave(path, f"the entry on line {entry.line}", f"it {entry.fault or 'has no key'}")
            continue
        if entry.key not in by_key:
            others += by_key.setdefault(entry.key, [OldWork(None, path)])
        if by_key[entry.key][0].entry:
            old.leave(path, f"the entry on line {entry.line}", f"an earlier one has the key {entry.key}")
            continue
        for work in by_key[entry.key]:
            work.entry, work.is_unverified = entry, banner is not None and (entry.line or 0) > banner
    return others


def _find_pdfs(old: OldFolder, works: list[OldWork]) -> None:
    """By slug or key; or else by a name that only one work's slug folds to."""
    named = {name: work for work in works for name in (work.key, work.slug) if name}
    folded: dict[str, list[OldWork]] = {}
    for work in works:
        folded.setdefault(fold(work.slug or ""), []).append(work)
    for name, path in old.files("pdfs", ".pdf").items():
        stem = posixpath.basename(name)[:-4]
        meant = [named[stem]] if stem in named else folded.get(fold(stem) or "?", [])
        if len(meant) != 1 or meant[0].pdf:
            old.leave(path, "the file", "its name is no work's slug or bibkey, or is a second one. Import it by itself")
        elif old.take(path):
            meant[0].pdf = path
