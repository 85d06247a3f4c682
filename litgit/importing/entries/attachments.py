"""Finding the files that an entry names. A bibliography is a stranger's, so it may not name just any file."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from litgit.bibliography.values import file_name
from litgit.convert.formats import is_named_as_a_document
from litgit.corpus.settings import Limits
from litgit.importing.inputs import InputFile, LeftOut, examine_files

# The better copy of a work first. Only these are taken from outside the bibliography's folder: what ends in `.txt`
# or `.docx` elsewhere on the machine may be anything, and an import would put it into a shared repository.
_PUBLICATIONS = (".pdf", ".epub", ".djvu", ".djv", ".azw3", ".mobi")
_FOLDERS_TRIED = 3


class Attached(NamedTuple):
    files: list[InputFile]  # the likeliest to be the work's text first
    trouble: str | None = None  # why there is none, though the entry names some


def find_attachments(files: Sequence[str], folder: Path) -> list[Path]:
    """Those that exist and may be read, the likeliest to be the work's text first."""
    found = (next(filter(os.path.isfile, _places(written, folder)), None) for written in _by_preference(files))
    return list(dict.fromkeys(Path(path) for path in found if path and _may_be_read(path, folder)))


def examine_attachments(named: Sequence[tuple[Sequence[str], Path]], limits: Limits) -> list[Attached]:
    """What each entry has, given its files and its bibliography's folder."""
    found = [find_attachments(files, folder) if files else [] for files, folder in named]
    paths = list(dict.fromkeys(path for paths in found for path in paths))
    examined = dict(zip(paths, examine_files(paths, limits), strict=True))
    return [
        _attached(files, folder, [examined[path] for path in paths]) if files else Attached([])
        for (files, folder), paths in zip(named, found, strict=True)
    ]


def _attached(files: Sequence[str], folder: Path, examined: list[InputFile | LeftOut]) -> Attached:
    usable = [file for file in examined if isinstance(file, InputFile) and _is_what_it_may_be(file, folder)]
    wanted = _by_preference(files)
    if usable or not wanted:
        return Attached(usable, None if usable else f"its file {file_name(files[0])} is of no kind that litgit reads")
    if examined and isinstance(examined[0], LeftOut):
        return Attached([], f"its file {file_name(examined[0].given)} {examined[0].reason}")
    if any(map(os.path.isfile, _places(wanted[0], folder))):
        why = "is no PDF or e-book, and lies outside the bibliography's folder; import it yourself if it is the work"
        return Attached([], f"its file {wanted[0]} {why}")
    return Attached([], f"its file {wanted[0]} was not found")


def _by_preference(files: Sequence[str]) -> list[str]:
    def rank(written: str) -> int:
        suffix = os.path.splitext(written)[1].lower()
        return _PUBLICATIONS.index(suffix) if suffix in _PUBLICATIONS else len(_PUBLICATIONS)

    return sorted((written for written in files if is_named_as_a_document(file_name(written))), key=rank)


def _places(written: str, folder: Path) -> Iterator[str]:
    """Where it says; then, since libraries move between machines, the end of that path beside the bibliography."""
    path = written.replace("\\", "/")
    parts = [part for part in path.split("/") if part]
    # On Windows, merely looking at `//host/share` sends the user's credentials there.
    stated = [] if path.startswith("//") else [os.path.join(folder, os.path.expanduser(path)), f"/{path}"]
    moved = [os.path.join(folder, *parts[-depth:]) for depth in range(min(len(parts), _FOLDERS_TRIED), 0, -1)]
    # Many items have a `Full Text.pdf`, so a bare name proves nothing where the entry gave a folder of its own.
    for place in stated + (moved if not is_commonplace(parts[-1]) else moved[:-1]):
        if "\0" not in place:
            yield from dict.fromkeys(unicodedata.normalize(form, place) for form in ("NFC", "NFD"))
            yield place


def is_commonplace(name: str) -> bool:
    """Whether many different works are saved under this file name."""
    letters = "".join(filter(str.isalpha, os.path.splitext(name)[0].lower()))
    common = "fulltext fulltextpdf main paper article download document file scan manuscript content index pdf untitled"
    return letters in common.split() or len(os.path.splitext(name)[0]) < 3


def _may_be_read(path: str, folder: Path) -> bool:
    return path.lower().endswith(_PUBLICATIONS) or _is_inside(path, folder)


def _is_what_it_may_be(file: InputFile, folder: Path) -> bool:
    return f".{file.source_format}" in _PUBLICATIONS or _is_inside(str(file.path), folder)


def _is_inside(path: str, folder: Path) -> bool:
    real, top = Path(os.path.realpath(path)), os.path.realpath(folder)
    return real.is_relative_to(top) and not any(part.startswith(".") for part in real.relative_to(top).parts)
