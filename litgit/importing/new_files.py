"""Which files in a folder are not yet in the corpus."""

import os
from dataclasses import dataclass

from litgit.convert.document import Heartbeat
from litgit.convert.workers import Failure
from litgit.corpus.catalog import by_original, load_catalog, without_undone
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.importing.batches import run_batch
from litgit.importing.inputs import BibliographyFile, InputFile, LeftOut, gather_inputs


@dataclass(frozen=True)
class NewFile:
    path: str
    format: str
    bytes: int
    pages: int | None  # None for a format without pages
    same_as: str | None = None  # an earlier file of this scan with the same content


@dataclass(frozen=True)
class KnownFile:
    path: str
    id: str
    removed: bool


@dataclass(frozen=True)
class ScanReport:
    new: list[NewFile]
    imported: list[KnownFile]
    left_out: list[LeftOut]


def scan_folder(corpus: Corpus, folder: str | os.PathLike[str]) -> ScanReport:
    """Files are known by their content, so one that was renamed or moved still counts as imported."""
    if not os.path.exists(os.path.expanduser(folder)):
        raise LitgitError(f"{folder} does not exist")
    limits = corpus.settings.limits
    catalog = load_catalog(WorkTree(corpus), limits.nesting)
    known = by_original(without_undone(catalog))
    inputs = gather_inputs(corpus, [folder])
    files = [item for item in inputs if isinstance(item, InputFile)]
    paged = [file for file in files if file.source_format in ("pdf", "djvu") and file.sha256 not in known]
    page_counts = dict(zip(paged, run_batch(corpus, _count_pages, paged), strict=True))

    report = ScanReport([], [], [])
    first_of: dict[str, str] = {}
    for item in inputs:
        if isinstance(item, LeftOut):
            report.left_out.append(item)
        elif isinstance(item, BibliographyFile):
            reason = "is a bibliography; `litgit import --dry-run` says what is new in it"
            report.left_out.append(LeftOut(item.given, "skipped", reason))
        elif entry := known.get(item.sha256):
            report.imported.append(KnownFile(item.given, entry.moved_to or entry.id, entry.removed is not None))
        elif isinstance(pages := page_counts.get(item), Failure):
            report.left_out.append(LeftOut(item.given, "failed", pages.reason))
        else:
            report.new.append(NewFile(item.given, item.source_format, item.size, pages, first_of.get(item.sha256)))
            first_of.setdefault(item.sha256, item.given)
    return report


def _count_pages(file: InputFile, heartbeat: Heartbeat) -> int:
    if file.source_format == "djvu":
        from litgit.convert import djvu

        return djvu.count_pages(file.path)
    from litgit.convert.pdf.engine import count_pages, open_document

    with open_document(file.path) as document:
        return count_pages(document)
