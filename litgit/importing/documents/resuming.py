"""Finished conversions, kept under `.litgit/` until their import has landed, so that an interrupted one resumes."""

import contextlib
import hashlib
import json
import os
import shutil
import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from litgit import __version__
from litgit.checks.injection.remembered import ScannedText, scan_ahead
from litgit.convert.document import Document, Heartbeat
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.corpus.cache import folder_mark, private_folder
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import CACHE
from litgit.corpus.writes.moving import link_or_copy

_FOLDER = "conversions"
_KEPT_SECONDS = 14 * 24 * 3600
# The scan gives no heartbeat, and must not pass for a stalled converter even on a very busy machine.
_SCAN_SHARE_OF_STALL = 0.04
_LIBRARIES = ("litgit", "pypdfium2", "pdfminer", "lxml", "selectolax", "charset_normalizer")
_PROGRAMS = ("tesseract", "djvused", "ebook-convert")


@dataclass(frozen=True)
class KeptJob:
    job: ConversionJob
    place: Path | None  # of its result, with its text beside it; None if it is not to be kept
    is_for_hook: bool = False  # whether the text is about to be committed, and so scanned


class KeptConversions:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._folder = private_folder(corpus, _FOLDER)

    def job(self, job: ConversionJob, sha256: str, *, is_for_hook: bool = False) -> KeptJob:
        """The place depends on all that the result does, and on this very folder, so no clone can bring one."""
        options = {**vars(job.options), "password": None}
        given = [job.name, job.source_format, options, list(job.substitutions.items()), self._machine]
        key = hashlib.sha256(json.dumps(given, default=vars).encode()).hexdigest()[:32]
        return KeptJob(job, self._folder / f"{sha256}.{key}.json", is_for_hook)

    @cached_property
    def _machine(self) -> list[object]:
        # When each was installed stands for its version, which would take far longer to ask for.
        files = [spec.origin for name in _LIBRARIES if (spec := find_spec(name))] + list(map(shutil.which, _PROGRAMS))
        return [__version__, folder_mark(self._corpus), *((file, os.stat(file).st_ctime_ns) for file in files if file)]


def convert_and_keep(kept: KeptJob, heartbeat: Heartbeat) -> Conversion:
    """Runs in a worker. A file without a text is not kept: the remedy may be installed by the next time."""
    conversion = convert_file(kept.job, heartbeat)
    if kept.place and conversion.text_sha256:
        with contextlib.suppress(OSError):
            kept.place.with_suffix(".md").unlink(missing_ok=True)
            link_or_copy(kept.job.draft, kept.place.with_suffix(".md"))
            kept.place.write_text(json.dumps(conversion, default=vars), "ascii")
    return conversion


def convert_and_scan(kept: KeptJob, heartbeat: Heartbeat) -> tuple[Conversion, ScannedText | None]:
    """The same, and then the scan that the hook would have to wait for."""
    conversion = convert_and_keep(kept, heartbeat)
    if not (kept.is_for_hook and conversion.text_sha256):
        return conversion, None
    heartbeat()
    seconds = _SCAN_SHARE_OF_STALL * kept.job.options.limits.stall_seconds
    return conversion, scan_ahead(kept.job.draft.read_bytes(), seconds)


def resume(kept: KeptJob) -> Conversion | None:
    """The earlier result, with its text as the job's draft; or None, if there is none that is whole."""
    if kept.place is None:
        return None
    try:
        fields = json.loads(kept.place.read_bytes())
        text = kept.place.with_suffix(".md").read_bytes()
        if hashlib.sha256(text).hexdigest() != fields["text_sha256"]:
            return None
        from litgit.convert.identity import Identity

        parts: dict[str, Any] = {
            "identity": Identity(**_tupled(fields["identity"])),
            "document": Document(**_tupled(fields["document"])),
        }
        conversion = Conversion(**(_tupled(fields) | parts))
        link_or_copy(kept.place.with_suffix(".md"), kept.job.draft)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return conversion


def forget_conversions(corpus: Corpus, hashes: Collection[str]) -> None:
    """Delete those of these files, and any that nobody has come back for."""
    if not os.path.lexists(corpus.root / CACHE / _FOLDER):
        return
    with contextlib.suppress(OSError):
        folder, long_ago = private_folder(corpus, _FOLDER), time.time() - _KEPT_SECONDS
        for file in folder.iterdir():
            if file.name.partition(".")[0] in hashes or file.stat().st_mtime < long_ago:
                file.unlink()
        folder.rmdir()


def _tupled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
