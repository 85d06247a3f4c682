"""Deciding which readings take the place of the text layer, and when to give a file up."""

from collections.abc import Sequence
from dataclasses import replace

from litgit.convert.document import Heartbeat, Page, ReadOptions
from litgit.convert.layout.model import Sheet
from litgit.convert.layout.paged import PagedFile, is_evidence, needs_ocr
from litgit.convert.layout.quality import FAIR_CONFIDENCE
from litgit.convert.layout.words import Words, as_printed, sheet_of_words
from litgit.convert.ocr.identifying import with_note_marks, without_doubtful_identifiers
from litgit.convert.ocr.languages import check_languages
from litgit.convert.ocr.reading import Reading
from litgit.convert.ocr.scanner import Scanner
from litgit.convert.ocr.tesseract import Tesseract
from litgit.convert.programs import find_program, require_program
from litgit.convert.runner import Runner
from litgit.text.wording import shorten

_SAMPLES = 3
_USUAL_MARGIN = 0.1  # of the page's height
_FEWEST_CHARACTERS = 200  # on a page that is to speak for the file


def recognise_pages(file: PagedFile, wanted: Sequence[int], options: ReadOptions, heartbeat: Heartbeat) -> str | None:
    """Read the wanted pages into the file. The result says why its text could not be had so, if it could not."""
    always = options.ocr == "always"
    is_scan = 2 * len(wanted) >= len(file.sheets) and (always or any(_is_bare(file.sheets[n - 1]) for n in wanted))
    if not always and not find_program("tesseract").present:
        return needs_ocr(file.sheets) if is_scan or any(sheet.garbled for sheet in file.sheets) else None
    scanner, samples = _fitted_scanner(file, wanted, options, heartbeat)

    def is_usable(number: int) -> bool:
        reading = scanner.read(number)
        # Another script read as Latin letters has many of them right by their shape, and all wrong.
        misread = scanner.lacks_script and reading.confidence < FAIR_CONFIDENCE
        return not misread and _is_usable(reading, file.sheets[number - 1], is_scan, always)

    # Samples speak for the pages of a scan. Among the figures of a paper, any one page may be a scanned one.
    hopeless = 2 * len(wanted) >= len(file.sheets) and (scanner.lacks_script or not any(map(is_usable, samples)))
    if hopeless and any(scanner.read(number).words or number in scanner.failures for number in samples):
        if always:
            _drop_layers(file.sheets)
        return _why_unread(scanner) if is_scan and _misses_text(file, scanner, samples) else None
    for number in wanted:
        if is_usable(number):
            _take(file, number, scanner, keep_layer=not always)
        heartbeat()
    if not file.confidences:
        return _why_unread(scanner) if is_scan and _misses_text(file, scanner, wanted) else None
    if len(file.confidences) >= max(_SAMPLES, len(file.sheets) / 2):
        _trim_margins([file.sheets[number - 1] for number in file.confidences])
    file.engines.append(scanner.name())
    noisy = [n for n in wanted if not file.sheets[n - 1].has_text and scanner.read(n).length >= _FEWEST_CHARACTERS]
    file.warnings += _warnings(scanner, noisy if is_scan else [])
    return None


def _fitted_scanner(
    file: PagedFile, wanted: Sequence[int], options: ReadOptions, heartbeat: Heartbeat
) -> tuple[Scanner, list[int]]:
    """A scanner with the language packs for the file, and the pages that they were tried on."""
    require_program("tesseract")
    tesseract = Tesseract(Runner(options.limits.stall_seconds, heartbeat))
    if options.languages is not None:
        check_languages(options.languages, tesseract.packs)
    scanner = Scanner(tesseract, file.render, options.languages)
    samples = _take_samples(scanner, wanted)
    if options.languages is None:
        scanner.choose_packs(samples)
    else:
        scanner.check_packs(samples)
    return scanner, samples


def _drop_layers(sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        sheet.has_picture = sheet.has_picture or sheet.has_text
        sheet.rows, sheet.sideways = [], []


def _is_bare(sheet: Sheet) -> bool:
    """Whether the page has no more text than a stamp has."""
    return len(sheet.rows) <= 4


def _misses_text(file: PagedFile, scanner: Scanner, numbers: Sequence[int]) -> bool:
    """Whether any of the pages is more than a picture with its few words in the layer, as a title slide is."""
    return any(
        number in scanner.failures or scanner.read(number).length >= 2 * file.sheets[number - 1].length
        for number in numbers
    )


def _take_samples(scanner: Scanner, wanted: Sequence[int]) -> list[int]:
    """A few pages from all through the file. Further ones stand in for those that turn out nearly blank."""
    eighths = (4, 2, 6, 0, 3, 5, 1, 7)
    spread = list(dict.fromkeys(wanted[len(wanted) * eighth // 8] for eighth in eighths))
    full: list[int] = []
    for number in spread:
        if scanner.read(number).length >= _FEWEST_CHARACTERS or number in scanner.failures:
            full.append(number)
        if len(full) == _SAMPLES:
            break
    return full or spread


def _is_usable(reading: Reading, sheet: Sheet, is_scan: bool, always: bool) -> bool:
    if not always and sheet.has_text:
        return reading.length > 2 * sheet.length and (reading.has_prose or (is_scan and not reading.is_noise))
    if is_scan or sheet.garbled:
        return not reading.is_noise or reading.has_prose
    return reading.has_prose


def _take(file: PagedFile, number: int, scanner: Scanner, *, keep_layer: bool) -> None:
    reading, layer = scanner.read(number), file.sheets[number - 1]
    # What the layer has, such as a stamp or a caption, is exact, and stays in place of OCR's version of it.
    keep_layer = keep_layer and layer.has_text and not reading.quarters and abs(layer.width - reading.width) < 2
    lines = [line for line in reading.lines if not (keep_layer and _lies_on(line, layer))]
    sheet = sheet_of_words(number, reading.width, reading.height, lines)
    if keep_layer:
        sheet.rows += layer.rows
        sheet.sideways = layer.sideways or sheet.sideways
    sheet.has_picture, sheet.hidden = True, layer.hidden
    file.sheets[number - 1] = sheet
    file.confidences[number] = reading.confidence
    if is_evidence(number, len(file.sheets)):
        lines, doubted = without_doubtful_identifiers(lines, lambda: scanner.read_again(number))
        page = as_printed(sheet_of_words(number, reading.width, reading.height, map(with_note_marks, lines)))
        exact = file.printed.get(number, Page(number, 0, 0, ())).lines if keep_layer else ()
        file.printed[number] = replace(page, lines=page.lines + exact)
        if doubted and number == 1:
            file.warnings.append("OCR is not sure of a DOI or an arXiv id on page 1, so that was not taken as its own")


def _trim_margins(sheets: Sequence[Sheet]) -> None:
    """Take off the blank that a small page leaves on a scanner's glass: running heads are looked for near the edge."""
    written = [sheet for sheet in sheets if sheet.rows]
    above = sorted(min(row.baseline for row in sheet.rows) for sheet in written)
    below = sorted(sheet.height - max(row.baseline for row in sheet.rows) for sheet in written)
    for sheet in written:
        top, bottom = (max(0.0, blank[len(blank) // 5] - _USUAL_MARGIN * sheet.height) for blank in (above, below))
        if top + bottom < sheet.height / 2:
            sheet.height -= top + bottom
            for row in sheet.rows:
                row.baseline -= top


def _lies_on(line: Words, layer: Sheet) -> bool:
    x, y = (line[0].left + line[-1].right) / 2, (line[0].top + line[0].bottom) / 2
    return any(row.left < x < row.right and row.baseline - row.size < y < row.baseline for row in layer.rows)


def _why_unread(scanner: Scanner) -> str:
    if scanner.failures:
        return f"OCR failed: {scanner.failures[min(scanner.failures)]}"
    hint = scanner.advice or "name its language with --lang; handwriting and very poor scans cannot be read"
    return f"OCR with {scanner.packs} found no text, or only noise; {hint}"


def _warnings(scanner: Scanner, noisy: Sequence[int]) -> list[str]:
    warnings = [scanner.advice] if scanner.advice else []
    if noisy:
        pages = shorten(", ".join(map(str, noisy)), 60)
        warnings.append(f"OCR with {scanner.packs} gave only noise for page {pages}, which is left out")
    if scanner.failures:
        first = min(scanner.failures)
        warnings.append(f"OCR failed on {len(scanner.failures):,} pages; on page {first}, {scanner.failures[first]}")
    return warnings
