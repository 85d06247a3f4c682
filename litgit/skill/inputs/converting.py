"""Files to books, by litgit's converters in worker processes. Nothing stays on disk."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.convert.formats import named_format
from litgit.convert.workers import Failure, run_in_workers
from litgit.importing.inputs import InputFile, LeftOut, examine_files
from litgit.skill.book import Book, BookFailure
from litgit.skill.inputs.places import Place
from litgit.skill.inputs.work_folder import pages_of
from litgit.system import usable_cores
from litgit.text.wording import counted, page_ranges


def convert_books(
    places: Sequence[Place], options: ReadOptions, substitutions: Mapping[str, str], jobs: int | None
) -> dict[Place, Book | BookFailure]:
    examined = dict(zip(places, examine_files([Path(place.path) for place in places], options.limits), strict=True))
    opened: dict[Place, Book | BookFailure] = {
        place: refusal(place, file) for place, file in examined.items() if isinstance(file, LeftOut)
    }
    # The largest go first, so that no worker is left alone with a book at the end.
    files = [(place, file) for place, file in examined.items() if isinstance(file, InputFile)]
    files.sort(key=lambda pair: -pair[1].size)
    if not files:
        return opened
    with tempfile.TemporaryDirectory(prefix="litgit-", ignore_cleanup_errors=True) as scratch:
        work = [
            ConversionJob(file.path, file.name, file.source_format, Path(scratch, f"{at}.md"), options, substitutions)
            for at, (_, file) in enumerate(files)
        ]
        stall = options.limits.stall_seconds
        for at, result in run_in_workers(convert_file, work, workers=jobs or usable_cores(), stall_seconds=stall):
            opened[files[at][0]] = _book(files[at][0], work[at], result)
    return opened


def refusal(place: Place, file: LeftOut) -> BookFailure:
    return BookFailure(place.given, named_format(place.path), file.reason, place.path)


def _book(place: Place, job: ConversionJob, result: Conversion | Failure) -> Book | BookFailure:
    if isinstance(result, Failure):
        return BookFailure(place.given, job.source_format, result.reason, place.path)
    document, identity = result.document, result.identity
    if result.text_sha256 is None:
        reason = f"has no text: {document.why_no_text}" if document.why_no_text else "has no text"
        return BookFailure(place.given, job.source_format, reason, place.path)
    text = job.draft.read_bytes().decode()
    return Book(
        given=place.given,
        origin=job.name,
        text=text,
        format=document.source_format,
        title=identity.title,
        authors=list(identity.authors),
        year=identity.year,
        pages=document.page_count or pages_of(text),
        warnings=_warnings(result),
        path=place.path,
    )


def _warnings(conversion: Conversion) -> list[str]:
    document, warnings = conversion.document, list(conversion.document.warnings)
    if unread := (*document.empty_pages, *document.garbled_pages):
        warnings.append(f"has no readable text on {page_ranges(unread)}")
    if document.quality != "ok":
        warnings.append(f"has a text from OCR, of {document.quality.removeprefix('ocr-')} quality; check its terms")
    if hidden := conversion.hidden_lines:
        warnings.append(f"hides text from its reader on {counted(len(hidden), 'line')}, first on line {hidden[0]:,}")
    return warnings
