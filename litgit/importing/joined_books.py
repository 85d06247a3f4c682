"""`litgit import --as-book`: a site or repository, once joined, as one source."""

import re
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from litgit.books.folders import title_from_name
from litgit.books.model import Assembled
from litgit.convert.document import ConversionError, ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.convert.identity.evidence import FILE_NAME, GUESS, METADATA, Identity
from litgit.corpus.catalog import Entry, living
from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.importing.decision import ImportItem
from litgit.importing.documents.converting import Prepared, draft_of
from litgit.importing.documents.sameness import LEAST_SHARED, shared_wording
from litgit.importing.holdings import Holdings
from litgit.importing.importer import import_inputs
from litgit.importing.inputs import LeftOut, examine_file
from litgit.importing.options import ImportOptions
from litgit.importing.planning import AnyInput
from litgit.importing.records.from_services import Completion
from litgit.importing.report import ImportReport
from litgit.text.folding import fold
from litgit.text.wording import counted

# The name of a source's original ends so if it is a joined book.
_ENDING = ".book.md"
_ANY_BOOKS_NAME = re.compile(r"(docs?|documentation|book|src|source|site|guide|manual|content|en)\.book\.md", re.I)
_LONGEST_NAME = 60


def import_book(
    corpus: Corpus, book: Assembled, options: ImportOptions | None = None, *, notify: Notify = ignore
) -> ImportReport:
    """The joined Markdown is the original, and is copied to `pdfs/`. An earlier import of the book is updated."""
    options = replace(options or ImportOptions(), copy=True)
    options.require_no_services("import_book")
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
    find_earlier = partial(_earlier_import, book, file.name, address, options.overrides.get("title"))
    # A site that is down for an hour must not cost the corpus its chapters.
    is_partial = book.kind == "urls" and book.missing and options.prefer != "theirs"
    if is_partial and (earlier := find_earlier(Holdings(corpus))) and earlier.original_sha256 != file.sha256:
        lost = f"{counted(len(book.missing), 'page')} could not be read"
        reason = f"is {earlier.id}, whose text was kept, since {lost}. --prefer theirs takes it as it is"
        return ImportItem(book.origin, "failed", earlier.id, reason)
    file = replace(file, given=book.origin, find_earlier=find_earlier)
    draft, reading = draft_of(scratch, file), ReadOptions(limits=corpus.settings.limits)
    job = ConversionJob(path, file.name, file.source_format, draft, reading, corpus.settings.substitutions)
    try:
        prepared.conversions[file.sha256] = _described(convert_file(job, lambda: None), book), draft
    except ConversionError as error:
        return LeftOut(book.origin, "failed", str(error))
    prepared.completions[file.sha256] = Completion(address=address)
    return file


def _described(conversion: Conversion, book: Assembled) -> Conversion:
    """By the book's settings. A DOI or a name on its first page may well be another work's."""
    read = conversion.identity
    stated = {"title": book.is_title_stated, "authors": book.authors, "year": book.year, "doc_type": True}
    provenance = {key: origin for key, origin in read.provenance.items() if key in ("keywords", "summary")}
    provenance["title"] = FILE_NAME if book.title == title_from_name(book.origin) else GUESS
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


def _earlier_import(
    book: Assembled, name: str, address: str | None, given_title: str | None, holdings: Holdings
) -> Entry | None:
    """No path is recorded, so a book is known by its repository, or by two of: place, title, authors and wording."""

    def likeness(entry: Entry) -> int:
        record = holdings.record(entry.id)
        earlier_address = record.text("fetched", "from")
        if address and earlier_address == address and book.kind != "urls":
            return 5
        has_name = entry.original_name == name and not _ANY_BOOKS_NAME.fullmatch(name)
        has_place = earlier_address == address if address and earlier_address else has_name
        has_authors = bool(book.authors) and record.proposed("authors", book.authors)
        # A title made of the folder's name says nothing that the name does not.
        is_own = book.is_title_stated or book.title != title_from_name(book.origin)
        titles = [fold(title) for title in (given_title, book.title if is_own else None) if title]
        has_title = fold(entry.title or "") in titles or (is_own and record.proposed("title", book.title))
        has_wording = shared_wording(holdings.text_on_disk(entry) or "", book.text) >= LEAST_SHARED
        # The volumes of one author, or of one template, may open alike.
        return has_place + has_title + has_wording + (has_authors and (has_place or has_title))

    books = [e for e in living(holdings.catalog) if not e.fault and (e.original_name or "").endswith(_ENDING)]
    score, best = max(((likeness(entry), entry) for entry in books), key=lambda pair: pair[0], default=(0, None))
    return best if score >= 2 else None
