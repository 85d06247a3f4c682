"""`litgit import --as-book`: a site or repository, once joined, as one source."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

from litgit.books.model import Assembled
from litgit.convert.files import Conversion
from litgit.convert.identity.evidence import FILE_NAME, GUESS, METADATA, Identity
from litgit.convert.workers import Failure
from litgit.corpus.catalog import Entry, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import text_state
from litgit.corpus.layout import text_path
from litgit.corpus.outcome import Notify, ignore
from litgit.importing.decision import ImportItem
from litgit.importing.documents import Prepared, convert_files, draft_of
from litgit.importing.holdings import Holdings
from litgit.importing.importer import AnyInput, ImportReport, import_inputs
from litgit.importing.inputs import InputFile, LeftOut, examine_file
from litgit.importing.options import ImportOptions
from litgit.importing.sameness import shared_wording
from litgit.importing.told import Completion
from litgit.text.folding import fold
from litgit.text.wording import counted

# The name of a source's original ends so if it is a joined book.
_ENDING = ".book.md"
_ANY_BOOKS_NAME = re.compile(r"(docs?|documentation|book|src|source|site|guide|manual|content|en)\.book\.md", re.I)
_LEAST_SHARED = 0.5
_LONGEST_NAME = 60


def import_book(
    corpus: Corpus, book: Assembled, options: ImportOptions | None = None, *, notify: Notify = ignore
) -> ImportReport:
    """The joined Markdown is the original, and is copied to `pdfs/`. An earlier import of the book is updated."""
    options = replace(options or ImportOptions(), copy=True)
    prepared = Prepared()
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        given = _prepare(corpus, book, options, Path(scratch), prepared)
        return import_inputs(corpus, [given], options, prepared=prepared, notify=notify)


def _prepare(corpus: Corpus, book: Assembled, options: ImportOptions, scratch: Path, prepared: Prepared) -> AnyInput:
    name = re.sub(r"[^\w.-]+", "-", book.origin.rstrip("/").rpartition("/")[2])[:_LONGEST_NAME].strip(".-")
    path = scratch / f"{name or 'book'}{_ENDING}"
    path.write_bytes(book.markdown.encode())
    file = examine_file(path, corpus.settings.limits)
    if isinstance(file, LeftOut):
        return replace(file, given=book.origin)
    address = book.origin if "://" in book.origin else None
    earlier = _earlier_import(Holdings(corpus), book, file, address)
    # A site that is down for an hour must not cost the corpus its chapters.
    is_partial = book.kind == "urls" and book.missing and options.prefer != "theirs"
    if earlier and is_partial and earlier.original_sha256 != file.sha256:
        lost = f"{counted(len(book.missing), 'page')} could not be read"
        reason = f"is {earlier.id}, whose text was kept, since {lost}. --prefer theirs takes it as it is"
        return ImportItem(book.origin, "failed", earlier.id, reason)
    file = replace(file, given=book.origin, successor_of=earlier.id if earlier else None)
    # As a dry run, so that no conversion is kept for an interrupted import to resume from.
    result = convert_files(corpus, [file], replace(options, dry_run=True), scratch, None)[0][file.sha256]
    described = result if isinstance(result, Failure) else _described(result, book)
    prepared.conversions[file.sha256] = described, draft_of(scratch, file)
    prepared.completions[file.sha256] = Completion(address=address)
    return file


def _described(conversion: Conversion, book: Assembled) -> Conversion:
    """By the book's settings. A DOI or a name on its first page may well be another work's."""
    read = conversion.identity
    stated = {"title": book.is_title_stated, "authors": book.authors, "year": book.year, "doc_type": True}
    provenance = {key: origin for key, origin in read.provenance.items() if key in ("keywords", "summary")}
    provenance["title"] = GUESS if book.title == book.order[0].title else FILE_NAME
    identity = Identity(
        book.title,
        tuple(book.authors),
        book.year,
        doc_type="book",
        keywords=read.keywords,
        summary=read.summary,
        provenance=provenance | {key: METADATA for key, value in stated.items() if value},
        notes=() if book.is_title_stated else ("The title is a guess: the book states none.",),
    )
    # Without the pages' names, which are a stranger's and may look like paths of this machine.
    warnings = [] if book.declared_in else ["declares no order, so that of its chapters is a guess"]
    warnings += [f"lacks {counted(len(book.missing), 'page')} of those that it lists"] if book.missing else []
    document = replace(conversion.document, warnings=(*conversion.document.warnings, *warnings))
    return replace(conversion, identity=identity, document=document)


def _earlier_import(holdings: Holdings, book: Assembled, file: InputFile, address: str | None) -> Entry | None:
    """No path is recorded, so a book is known by its address, or by two of: its folder's name, title and wording."""

    def likeness(entry: Entry) -> int:
        record = holdings.record(entry.id)
        has_title = fold(entry.title or "") == fold(book.title) or record.proposed("title", book.title)
        earlier_address = record.text("fetched", "from")
        is_at_address = bool(address) and earlier_address == address
        if is_at_address and book.kind != "urls":
            return 4
        has_name = entry.original_name == file.name and not _ANY_BOOKS_NAME.fullmatch(file.name)
        has_authors = bool(book.authors) and record.proposed("authors", book.authors)
        is_placed_alike = is_at_address if address and earlier_address else has_name or has_authors
        # A title made of the folder's name says nothing that the name does not.
        is_titled_alike = has_title and (book.is_title_stated or book.title == book.order[0].title)
        path = text_state(holdings.tree, entry).path or text_path(entry.id)
        old_text = holdings.tree.read(path).decode(errors="replace") if holdings.tree.stamp(path) else ""
        return is_placed_alike + is_titled_alike + (shared_wording(old_text, book.text) >= _LEAST_SHARED)

    books = [e for e in living(holdings.catalog) if not e.fault and (e.original_name or "").endswith(_ENDING)]
    score, best = max(((likeness(entry), entry) for entry in books), key=lambda pair: pair[0], default=(0, None))
    return best if score >= 2 else None
