"""What the readers of manuscripts share: the file in hand, and what has been found so far."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from litgit.errors import LitgitError, describe_os_error
from litgit.text.cleaning import clean_line
from litgit.text.decoding import DecodingError, decode, looks_like_text
from litgit.text.wording import shorten

_DEEPEST_INCLUSION = 15  # as in TeX


class Place(NamedTuple):
    path: str
    line: int


class Citation(NamedTuple):
    key: str
    place: Place
    certain: bool = True  # if not, it counts only where the corpus has that key


class Gap(NamedTuple):
    """A part of the manuscript that could not be read, and may cite more."""

    place: Place
    message: str


@dataclass(frozen=True)
class File:
    path: Path
    text: str

    def place(self, offset: int) -> Place:
        return Place(str(self.path), bisect_right(self._line_starts, offset))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


@dataclass
class Manuscript:
    most_bytes: int
    citations: list[Citation] = field(default_factory=list)
    cites_all: bool = False  # as `\nocite{*}` does
    labels: set[str] = field(default_factory=set)  # names that are cited like keys, but are the manuscript's own
    gaps: list[Gap] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    prose: list[tuple[File, str]] = field(default_factory=list)  # the files that print text, each with its language
    _depth: int = 0

    def cite(self, key: str, place: Place, *, certain: bool = True) -> None:
        key = clean_line(key)
        if key == "*":
            self.cites_all |= certain
        elif key:
            self.citations.append(Citation(key, place, certain))

    def read(self, path: Path, scan: Callable[[File], None]) -> None:
        """Each file is read once, so that a circle of inclusions ends."""
        real = Path(os.path.realpath(path))
        if real in self.files:
            return
        file = File(path, self._text_of(path))
        self.files.add(real)
        self._depth += 1
        scan(file)
        self._depth -= 1

    def include(self, name: str, paths: Iterable[Path], place: Place, scan: Callable[[File], None]) -> None:
        """Read the first of the paths that is a file."""
        path = first_file(paths)
        try:
            if path is None:
                raise LitgitError(f"{shorten(name, 80)} is not there")
            if self._depth > _DEEPEST_INCLUSION:
                raise LitgitError(f"{path} is included more than {_DEEPEST_INCLUSION} levels deep")
            self.read(path, scan)
        except LitgitError as error:
            self.gaps.append(Gap(place, f"{error}, so what it cites is not known"))

    def _text_of(self, path: Path) -> str:
        try:
            if path.stat().st_size > self.most_bytes:
                raise LitgitError(f"{path} is larger than {self.most_bytes:,} bytes (limits.text_bytes)")
            if not path.is_file():
                raise LitgitError(f"{path} is not a file")
            data = path.read_bytes()
        except OSError as error:
            raise LitgitError(f"{path} cannot be read: {describe_os_error(error)}") from None
        if not looks_like_text(data[:4096]):
            raise LitgitError(f"{path} is not text")
        try:
            return decode(data).text
        except DecodingError as error:
            if b"\0" in data:
                raise LitgitError(f"{path} {error}") from None
            # The markup is ASCII in every older encoding. A key that is not will be named as unknown.
            return decode(data.decode(errors="replace").encode()).text


def first_file(paths: Iterable[Path]) -> Path | None:
    return next((Path(os.path.normpath(path)) for path in paths if os.path.isfile(os.path.normpath(path))), None)


def blank(text: str) -> str:
    """Spaces in its place, so that what follows keeps its line and offset."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def without(pattern: re.Pattern[str], text: str) -> str:
    """With the matches blanked, except those of the group `keep`."""
    return pattern.sub(lambda found: found[0] if found.lastgroup == "keep" else blank(found[0]), text)
