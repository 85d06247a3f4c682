"""`litgit open`: handing a source's original to a viewer."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from litgit.corpus.corpus import Corpus
from litgit.corpus.links import committed_links
from litgit.corpus.reading import SourceText
from litgit.corpus.record import Record
from litgit.corpus.sources import Source, show_source
from litgit.environment import from_environment
from litgit.errors import LitgitError, NotFoundError, describe_os_error
from litgit.system import split_command
from litgit.text.wording import counted

VIEWER_VARIABLE = "LITGIT_VIEWER"

# How each is told a page of the file, counted from 1. The first that is installed is used.
_PDF_AND_DJVU = {
    "okular": "--page {page} {file}",
    "evince": "--page-index={page} {file}",
    "papers": "--page-index={page} {file}",
    "atril": "--page-index={page} {file}",
    "xreader": "--page-index={page} {file}",
    "zathura": "--page={page} {file}",
    "qpdfview": "{file}#{page}",
    "SumatraPDF": "-page {page} {file}",
}
_PAGE_ARGUMENTS = {
    ".pdf": {**_PDF_AND_DJVU, "sioyek": "--page {page} {file}", "mupdf": "{file} {page}", "xpdf": "{file} {page}"},
    ".djvu": {**dict.fromkeys(("djview", "djview4"), "--page={page} {file}"), **_PDF_AND_DJVU},
}
_SIGNATURES = {".pdf": rb"%PDF-", ".djvu": rb"AT&TFORM", ".epub": rb"PK\x03\x04.{26}mimetypeapplication/epub"}
_EXECUTABLE_MODE = "100755"
# A viewer that cannot start says so at once. One that runs is left running.
_SECONDS_TO_FAIL = 0.5


@dataclass(frozen=True)
class OriginalPlace:
    id: str
    path: Path
    page: int | None
    warnings: list[str] = field(default_factory=list)
    danger: str | None = None  # why it is not handed to a viewer


@dataclass(frozen=True)
class ViewerStart:
    command: list[str]
    at_page: bool


def locate_original(corpus: Corpus, name: str, page: int | None = None) -> OriginalPlace:
    """The original of the source named. A location, `id:L120`, gives the page of that line."""
    details = show_source(corpus, name)
    source, warnings = details.source, []
    if details.original is None:
        raise NotFoundError(_why_no_original(source))
    if line := re.search(r":L(\d{1,9})(?:-L?\d+)?$", name.strip()):
        if page is not None:
            raise LitgitError("the location already says which page to open")
        page = SourceText(corpus, source.id).read(int(line[1]), int(line[1])).page
        warnings = [] if page else [f"the text of {source.id} does not say on which page line {line[1]} is"]
    pages = source.record.number("original", "pages")
    if page and pages and page > pages:
        raise NotFoundError(f"the original of {source.id} has {counted(pages, 'page')}, counted from its first sheet")
    path = corpus.root / details.original
    return OriginalPlace(source.id, path, page, warnings, _danger(corpus, path))


def open_original(place: OriginalPlace) -> ViewerStart:
    """Starts the viewer, and does not wait for it to be closed."""
    if place.danger:
        raise LitgitError(f"{place.path} came with the repository and {place.danger}, so it is not opened.")
    template = _chosen_viewer(place) or _paging_viewer(place)
    if template is None and sys.platform == "win32":
        os.startfile(place.path)
        return ViewerStart([], False)
    values = {"{file}": str(place.path), "{page}": str(place.page or 1)}
    words = template or _system_opener()
    command = [re.sub(r"\{file\}|\{page\}", lambda found: values[found[0]], word) for word in words]
    _start(command)
    return ViewerStart(command, place.page is not None and any("{page}" in word for word in words))


def _danger(corpus: Corpus, path: Path) -> str | None:
    """A desktop opens a file by what it finds in it, so a committed one must be a document beyond doubt."""
    real = Path(os.path.realpath(path))
    is_sound = real.suffix.lower() == path.suffix and _is_document(real)
    if is_sound and not os.access(real, os.X_OK):
        return None
    modes = {committed_links(corpus).mode(place) for place in (path, real)} - {None}
    if _EXECUTABLE_MODE in modes:
        return "is a program"
    return "is not plainly a PDF, DjVu or EPUB file" if modes and not is_sound else None


def _is_document(file: Path) -> bool:
    if file.suffix.lower() not in _SIGNATURES or not file.is_file():
        return False
    with file.open("rb") as opened:
        return re.match(_SIGNATURES[file.suffix.lower()], opened.read(64), re.DOTALL) is not None


def _why_no_original(source: Source) -> str:
    record = source.record
    if name := record.text("original", "name"):
        return f"the original of {source.id}, {name}, is not on this machine. `litgit relink DIR` looks for it."
    if source.text.path:
        return f"{source.id} has no original, only its text: {source.text.path}"
    where = f" The work is at {address}" if (address := _address_of(record)) else ""
    return f"{source.id} is a stub, with no original. `litgit import FILE` adds one.{where}"


def _address_of(record: Record) -> str | None:
    if doi := record.text("doi"):
        return f"https://doi.org/{quote(doi, '/:;()')}"
    if arxiv := record.text("arxiv"):
        return f"https://arxiv.org/abs/{arxiv}"
    return record.text("url")


def _chosen_viewer(place: OriginalPlace) -> list[str] | None:
    written = from_environment(VIEWER_VARIABLE)
    try:
        words = split_command(written)
    except ValueError as error:
        raise LitgitError(f"${VIEWER_VARIABLE} cannot be read as a command: {str(error).lower()}") from None
    if not words:
        return None
    words = [written] if shutil.which(written) else [os.path.expanduser(words[0]), *words[1:]]
    if not shutil.which(words[0]):
        raise LitgitError(f"${VIEWER_VARIABLE} names {words[0]}, and there is no such program")
    if "{file}" in written:
        return words
    known = _PAGE_ARGUMENTS.get(place.path.suffix, {}).get(Path(words[0]).stem)
    return [*words, *(known.split() if known and place.page and "{page}" not in written else ["{file}"])]


def _paging_viewer(place: OriginalPlace) -> list[str] | None:
    known = _PAGE_ARGUMENTS.get(place.path.suffix, {}) if place.page else {}
    # The one that the desktop would choose is likely the one its user wants.
    usual = _usual_viewer(place.path) if known else ""
    names = sorted(known, key=lambda name: name.lower() not in usual)
    return next(([name, *known[name].split()] for name in names if shutil.which(name)), None)


def _usual_viewer(path: Path) -> str:
    command = ["xdg-mime", "query", "default", "application/pdf" if path.suffix == ".pdf" else "image/vnd.djvu"]
    try:
        return os.fsdecode(subprocess.run(command, capture_output=True, timeout=2, check=False).stdout).lower()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _system_opener() -> list[str]:
    for name in ("open",) if sys.platform == "darwin" else ("wslview", "xdg-open"):
        if shutil.which(name):
            return [name, "{file}"]
    raise LitgitError(f"there is no program to open files with. Name one in ${VIEWER_VARIABLE}, or use --print.")


def _start(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    try:
        viewer = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise LitgitError(f"{command[0]} could not be started: {describe_os_error(error)}") from None
    with contextlib.suppress(subprocess.TimeoutExpired):
        if status := viewer.wait(_SECONDS_TO_FAIL):
            advice = f"Name another viewer in ${VIEWER_VARIABLE}, or use --print."
            raise LitgitError(f"`{shlex.join(command)}` failed with status {status}. {advice}")
