"""The tesseract program: what it has installed, and what it sees in a bitmap."""

import re
from collections import defaultdict
from typing import NamedTuple

from litgit.convert.layout.model import Bitmap
from litgit.convert.layout.words import Word
from litgit.convert.ocr.reading import Reading
from litgit.convert.runner import ProgramFailedError, Runner
from litgit.text.cleaning import clean_line

# Its threads gain little alone, and several processes with threads crawl.
_ENVIRONMENT = {"OMP_THREAD_LIMIT": "1"}
_DETECTOR = "osd"
_WORD_LEVEL, _COLUMNS = "5", 12
_BOX_AND_CONFIDENCE = re.compile(r"(?:-?[0-9]{1,9}\t){4}-?[0-9]{1,3}(?:\.[0-9]+)?")
_SURE_OF_ORIENTATION = 2.0
# The Greek pack writes the micro sign for the letter.
_GREEK_MU = re.compile("(?<=[\u0386-\u03ce])\xb5|\xb5(?=[\u03ac-\u03ce])")


class Glance(NamedTuple):
    """What can be told of a page without reading it."""

    quarters: int  # the clockwise turns that set it upright
    script: str
    script_confidence: float


class Tesseract:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        listed = runner.run(["tesseract", "--list-langs"]).decode("utf-8", "replace").splitlines()
        self.packs = frozenset(name.strip().replace("\\", "/") for name in listed[1:])

    def name(self) -> str:
        version = re.search(rb"tesseract v?(\d[\w.-]*)", self._runner.run(["tesseract", "--version"]))
        return f"tesseract {version[1].decode()}" if version else "tesseract"

    def glance(self, bitmap: Bitmap) -> Glance | None:
        """The page's orientation and script, unless it has too few letters to tell."""
        if _DETECTOR not in self.packs:
            return None
        try:
            printed = self._run(bitmap, "--psm", "0", "-l", _DETECTOR)
            said = dict(line.split(": ", 1) for line in printed.splitlines() if ": " in line)
            sure = float(said["Orientation confidence"]) >= _SURE_OF_ORIENTATION
            return Glance(int(said["Rotate"]) // 90 if sure else 0, said["Script"], float(said["Script confidence"]))
        except (ProgramFailedError, KeyError, ValueError):
            return None

    def read(self, bitmap: Bitmap, languages: str, quarters: int) -> Reading:
        bitmap = _turned(bitmap, quarters)
        scale = 72 / bitmap.dpi
        table = "" if _is_blank(bitmap) else self._run(bitmap, "-l", languages, "-c", "tessedit_create_tsv=1")
        blocks: defaultdict[str, defaultdict[tuple[str, str], list[Word]]] = defaultdict(lambda: defaultdict(list))
        for row in table.split("\n"):
            fields = row.split("\t")
            if len(fields) == _COLUMNS and fields[0] == _WORD_LEVEL and (text := clean_line(fields[11])):
                if not _BOX_AND_CONFIDENCE.fullmatch("\t".join(fields[6:11])):
                    raise ProgramFailedError("tesseract gave a word without its place on the page")
                left, top, width, height = (scale * int(field) for field in fields[6:10])
                word = Word(_GREEK_MU.sub("μ", text), left, top, left + width, top + height, float(fields[10]))
                blocks[fields[2]][fields[3], fields[4]].append(word)
        found = tuple(tuple(block.values()) for block in blocks.values())
        return Reading(found, scale * bitmap.width, scale * bitmap.height, quarters)

    def _run(self, bitmap: Bitmap, *options: str) -> str:
        picture = b"P5\n%d %d\n255\n%s" % (bitmap.width, bitmap.height, bitmap.pixels)
        # A page of an odd size is most likely an ordinary one that was scanned without its resolution.
        dpi = round(bitmap.dpi) if 150 <= bitmap.dpi <= 600 else 300
        command = ["tesseract", "stdin", "stdout", "--dpi", str(dpi), *options]
        return self._runner.run(command, picture, _ENVIRONMENT).decode("utf-8", "replace")


def _is_blank(bitmap: Bitmap) -> bool:
    return bitmap.pixels.count(bitmap.pixels[:1]) == len(bitmap.pixels)


def _turned(bitmap: Bitmap, quarters: int) -> Bitmap:
    pixels, width, height, dpi = bitmap
    if quarters >= 2:
        pixels = pixels[::-1]
    if quarters % 2:
        pixels, width, height = b"".join([pixels[x::width][::-1] for x in range(width)]), height, width
    return Bitmap(pixels, width, height, dpi)
