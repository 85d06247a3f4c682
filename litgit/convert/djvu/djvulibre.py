"""Asking djvused and ddjvu about one file."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from litgit.convert.djvu.container import Leaf
from litgit.convert.djvu.expressions import Expression, parse
from litgit.convert.document import ConversionError, Heartbeat
from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.paged import pixels_per_point
from litgit.convert.programs import require_program
from litgit.convert.runner import ProgramFailedError, Runner
from litgit.corpus.settings import Limits
from litgit.text.cleaning import clean_line

_PAGES_PER_CALL = 50
_ZONE_DEPTH = 10
_LISTED_PAGE = re.compile(r"^ *(\d+) P +\d+  (.*?)(?: F=.*?)?(?: T=(.*))?$", re.MULTILINE)
_PGM_HEADER = re.compile(rb"P5\s+(\d+)\s+(\d+)\s+255\s")


class Djvulibre:
    def __init__(self, path: Path, limits: Limits, heartbeat: Heartbeat) -> None:
        self._path = str(path)
        self._limits = limits
        self._runner = Runner(limits.stall_seconds, heartbeat)

    def name(self) -> str:
        # No option asks for the version. It is in the usage message, which counts as a failure.
        usage = subprocess.run(["djvused"], input=b"", capture_output=True, timeout=self._limits.stall_seconds / 2)
        version = re.search(rb"DjVuLibre-([\d.]+)", usage.stderr + usage.stdout)
        return f"djvulibre {version[1].decode()}" if version else "djvulibre"

    def page_names(self) -> dict[int, tuple[str, str]]:
        """Each page's id, and its title if it has one."""
        try:
            listing = self._ask("ls").decode("utf-8", "replace")
        except ProgramFailedError as error:
            raise ConversionError(f"the DjVu file is damaged: {error}") from error
        return {int(number): (name, clean_line(title)) for number, name, title in _LISTED_PAGE.findall(listing)}

    def metadata(self) -> dict[str, tuple[str, ...]]:
        """What the annotations that all pages share say, or else those of the first page."""
        for script in ("select-shared-ant; print-meta", "select 1; print-meta"):
            try:
                said = parse(self._ask(script), _ZONE_DEPTH)
            except ProgramFailedError:
                continue
            pairs = zip(said[::2], said[1::2], strict=False)
            found: dict[str, tuple[str, ...]] = {
                clean_line(key.decode("utf-8", "replace")).lower(): (clean_line(value),)
                for key, value in pairs
                if isinstance(key, bytes) and isinstance(value, str) and clean_line(value)
            }
            if found:
                return found
        return {}

    def outline(self) -> list[Expression]:
        return parse(self._ask("print-outline"), self._limits.nesting)

    def layers(self, numbers: Sequence[int]) -> Iterator["Expression | None"]:
        """The text layer of each of the pages, or None where that is damaged."""
        for first in range(0, len(numbers), _PAGES_PER_CALL):
            yield from self._layers(numbers[first : first + _PAGES_PER_CALL])

    def render(self, number: int, leaf: Leaf, zoom: float) -> Bitmap:
        points = 72 / leaf.dpi
        scale = zoom * pixels_per_point(points * leaf.width, points * leaf.height)
        width, height = (max(1, round(scale * points * side)) for side in (leaf.width, leaf.height))
        size = f"{height}x{width}" if leaf.quarters % 2 else f"{width}x{height}"
        picture = self._runner.run(["ddjvu", "-format=pgm", f"-page={number}", f"-size={size}", self._path])
        header = _PGM_HEADER.match(picture)
        if not header or len(picture) - header.end() != int(header[1]) * int(header[2]):
            raise ProgramFailedError("ddjvu gave no picture of the page")
        return Bitmap(picture[header.end() :], int(header[1]), int(header[2]), 72 * scale)

    def _layers(self, numbers: Sequence[int]) -> Sequence["Expression | None"]:
        try:
            layers = parse(self._ask("".join(f"select {number}; print-txt;" for number in numbers)), _ZONE_DEPTH)
        except ConversionError:
            layers = []
        if len(layers) == len(numbers):
            return layers
        if len(numbers) == 1:
            return [None]
        return [layer for number in numbers for layer in self._layers([number])]

    def _ask(self, script: str) -> bytes:
        """The script holds only commands and page numbers, never anything that the file said."""
        return self._runner.run(["djvused", "-n", "-e", script, self._path])


@contextmanager
def open_with_djvulibre(path: Path, limits: Limits, heartbeat: Heartbeat) -> Iterator[Djvulibre]:
    """The file under a plain name, alone in a folder: djvulibre fails on a name that the locale cannot spell."""
    require_program("djvused")
    with TemporaryDirectory(prefix="litgit-") as folder:
        plain = Path(folder).absolute() / "document.djvu"
        try:
            plain.symlink_to(path.absolute())
        except OSError:  # Windows allows links only to some users
            plain = path.absolute()
        yield Djvulibre(plain, limits, heartbeat)
