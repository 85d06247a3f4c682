"""Which formats this machine can read, found by converting a sample of each."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from litgit.convert.document import ReadOptions
from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.convert.programs import find_program
from litgit.convert.workers import Failure, run_in_workers
from litgit.corpus.source_formats import SOURCE_FORMATS
from litgit.skill.inputs.samples import SAMPLED_FORMATS, WORD, sample_of
from litgit.system import usable_cores

_OCR = "scans"
_PROGRAMS = {name: known.program for name, known in SOURCE_FORMATS.items() if known.program} | {_OCR: "tesseract"}
# Each of these is tried with another's sample.
_STAND_INS = {"azw3": "mobi", _OCR: "pdf"}
FORMATS = tuple(name for name in (*SOURCE_FORMATS, _OCR) if _STAND_INS.get(name, name) in SAMPLED_FORMATS)


@dataclass(frozen=True)
class Readable:
    format: str
    ok: bool
    program: str | None = None  # that it needs, besides litgit
    reason: str | None = None  # why not, with what to install


def readable_formats(formats: Sequence[str] = FORMATS, *, jobs: int | None = None) -> list[Readable]:
    programs = {name: find_program(_PROGRAMS[name]) for name in formats if name in _PROGRAMS}
    absent = {name: f"needs {one.name}: {one.install}" for name, one in programs.items() if not one.present}
    with tempfile.TemporaryDirectory(prefix="litgit-", ignore_cleanup_errors=True) as scratch:
        trials = {name: _trial(name, Path(scratch)) for name in formats if name not in absent}
        work = list({job.draft: job for job in trials.values()}.values())
        stall = ReadOptions().limits.stall_seconds
        results = run_in_workers(convert_file, work, workers=jobs or usable_cores(), stall_seconds=stall)
        faults = {work[at].draft: _fault(work[at], result) for at, result in results}
    reasons = {name: absent.get(name) or faults[trials[name].draft] for name in formats}
    return [Readable(name, reason is None, _PROGRAMS.get(name), reason) for name, reason in reasons.items()]


def _trial(name: str, scratch: Path) -> ConversionJob:
    source_format = _STAND_INS.get(name, name)
    file, options = scratch / f"sample.{source_format}", ReadOptions(ocr="always" if name == _OCR else "never")
    file.write_bytes(sample_of(source_format))
    return ConversionJob(file, file.name, source_format, scratch / f"{source_format}-{options.ocr}.md", options)


def _fault(job: ConversionJob, result: Conversion | Failure) -> str | None:
    if isinstance(result, Failure):
        return f"a sample failed: {result.reason}"
    if job.options.ocr == "always" and not result.document.ocr_pages:
        return f"a sample was not read by OCR: {result.document.why_no_text or '; '.join(result.document.warnings)}"
    if result.text_sha256 is None or WORD not in job.draft.read_bytes().decode():
        return f"a sample's text did not come back: {result.document.why_no_text or 'it was misread'}"
    return None
