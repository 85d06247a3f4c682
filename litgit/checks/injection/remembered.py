"""What the scan remembers: the files that it found clean, and the flags in texts that it scanned for an import.

The latter are filed under git's id for the very bytes that were scanned, and the scanner's digest. A text that changes
on its way into the commit, or whose id git makes by another hash, has no result, and the hook scans it as it does any.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.git.objects import object_id
from litgit.text.decoding import DecodingError
from litgit.text.injection import VERSION, Flag, ScanTimeoutError, scan

MANY_FILES = 64

_CACHE = "injection-ahead.json"


class ScannedText(NamedTuple):
    blob_id: str
    flags: list[Flag]


def flags_in_text(content: bytes, seconds: float | None = None) -> list[Flag]:
    """In a source's text."""
    return scan(decode_text(content), sparing=True, seconds=seconds)


def scan_ahead(content: bytes, seconds: float) -> ScannedText | None:
    """None for a text that is left to the hook."""
    try:
        flags = flags_in_text(content, seconds)
    except (ScanTimeoutError, DecodingError):
        return None
    return ScannedText(object_id(content), flags)


def save_scans(corpus: Corpus, scans: Iterable[ScannedText]) -> None:
    """In place of those of the import before."""
    save_cache(corpus, _CACHE, VERSION, dict(scans))


def load_scans(corpus: Corpus) -> dict[str, list[Flag]]:
    """By blob id."""
    saved = load_cache(corpus, _CACHE, VERSION) or {}
    return {blob_id: [Flag(*fields) for fields in flags] for blob_id, flags in saved.items()}


class CleanFiles:
    """The files in which the scan has found nothing, by their stamps. What a quote's flag means depends on other files.

    They are kept as one string, which a commit of one file can search without taking it apart.
    """

    def __init__(self, corpus: Corpus, stamp_kind: str) -> None:
        self._corpus, self._name = corpus, f"injection-{stamp_kind}.json"
        self._marks: str = load_cache(self._corpus, self._name, VERSION) or "\0"

    def others(self, stamps: Mapping[str, str]) -> list[str]:
        """The paths that are not known to be clean."""
        if len(stamps) < MANY_FILES:
            return [path for path, stamp in stamps.items() if f"\0{path}\n{stamp}\0" not in self._marks]
        marks = set(self._marks.split("\0"))
        return [path for path, stamp in stamps.items() if f"{path}\n{stamp}" not in marks]

    def add(self, stamps: Mapping[str, str]) -> None:
        """The marks of their earlier versions stay true, and are cleared out only along with a large batch."""
        if len(stamps) >= MANY_FILES:
            kept = (mark for mark in self._marks.split("\0") if mark and mark.rpartition("\n")[0] not in stamps)
            self._marks = "\0".join(["", *kept, ""])
        self._marks += "".join(f"{path}\n{stamp}\0" for path, stamp in stamps.items())
        save_cache(self._corpus, self._name, VERSION, self._marks)
