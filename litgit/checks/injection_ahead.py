"""Texts that are scanned as they are converted, so that the hook which follows need not scan them again.

A result is filed under git's id for the very bytes that were scanned, and the scanner's digest. A text that changes on
its way into the commit, or whose id git makes by another hash, has no result, and the hook scans it as it does any.
"""

from collections.abc import Iterable
from typing import NamedTuple

from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.text.decoding import DecodingError
from litgit.text.injection import VERSION, Flag, ScanTimeoutError, scan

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
    return ScannedText(blob_id_of(content), flags)


def blob_id_of(content: bytes) -> str:
    import hashlib

    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def save_scans(corpus: Corpus, scans: Iterable[ScannedText]) -> None:
    """In place of those of the import before."""
    save_cache(corpus, _CACHE, VERSION, dict(scans))


def load_scans(corpus: Corpus) -> dict[str, list[Flag]]:
    """By blob id."""
    saved = load_cache(corpus, _CACHE, VERSION) or {}
    return {blob_id: [Flag(*fields) for fields in flags] for blob_id, flags in saved.items()}
