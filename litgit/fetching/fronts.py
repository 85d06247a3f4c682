"""What a PDF says of itself on its first pages. It is a stranger's file, so only the converter's workers open it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from litgit.convert.document import Heartbeat, Page
from litgit.convert.identity import Identity, identify
from litgit.convert.workers import Failure, run_in_workers
from litgit.corpus.settings import Limits
from litgit.system import usable_cores
from litgit.text.folding import fold

_COVER_WORDS = 450
_COVER = re.compile(
    r"repositor|downloaded from|take.?down|(?:how|want) to cite|cite this|citation for (?:the )?published|terms of use"
    r"|(?:general|publisher) rights|terms (?:and|&) conditions|(?:accepted|author'?s?) (?:manuscript|version)"
    r"|document version|open (?:access )?archive|archive ouverte|researchgate|interlibrary|document delivery"
    r"|pre-?proof|eprints"
)


@dataclass(frozen=True)
class Opening:
    """A page on which the work may begin, and what the file is if it does."""

    page: Page
    identity: Identity


@dataclass(frozen=True)
class Front:
    openings: tuple[Opening, ...]  # one, and one more for each cover sheet; none if no page could be read
    pages: tuple[Page, ...]  # the first few
    is_scan: bool = False

    @cached_property
    def text(self) -> str:
        return "\n".join(map(_text_of, self.pages))

    @cached_property
    def folded(self) -> str:
        return fold(self.text)


def read_fronts(
    files: Sequence[Path], limits: Limits, progress: Callable[[int, int], None] | None = None
) -> list[Front | Failure]:
    """In the order of the files. One that is truncated, locked or damaged gives a failure that says so."""
    results: dict[int, Front | Failure] = {}
    jobs = [(file, limits) for file in files]
    for place, result in run_in_workers(read_front, jobs, workers=usable_cores(), stall_seconds=limits.stall_seconds):
        results[place] = result
        if progress:
            progress(len(results), len(jobs))
    return [results[place] for place in range(len(jobs))]


def read_front(job: tuple[Path, Limits], heartbeat: Heartbeat) -> Front:
    """Runs in a worker."""
    from litgit.convert.pdf import read_first_pages

    document = read_first_pages(*job, heartbeat)
    pages = tuple(page for page in document.first_pages if page.lines)
    openings = [Opening(pages[0], identify(document, ""))] if pages else []
    for start in range(1, len(pages)):
        if not _is_cover(pages[start - 1]):
            break
        rest = tuple(replace(page, number=number) for number, page in enumerate(pages[start:], 1))
        # The metadata is the cover's too.
        beneath = replace(document, first_pages=rest, metadata={}, garbled_pages=())
        openings.append(Opening(pages[start], identify(beneath, "")))
    return Front(tuple(openings), pages, bool(document.ocr_pages) or document.quality != "ok")


def _is_cover(page: Page) -> bool:
    text = _text_of(page).lower()
    return len(text.split()) < _COVER_WORDS and _COVER.search(" ".join(text.split())) is not None


def _text_of(page: Page) -> str:
    return "\n".join(line.text for line in page.lines)
