"""Converting the files of an import, each once, and none that an interrupted import has converted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.checks.injection.remembered import save_scans
from litgit.convert.files import Conversion, ConversionJob
from litgit.convert.workers import Failure
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.importing.batches import Progress, run_batch
from litgit.importing.documents.resuming import KeptConversions, KeptJob, convert_and_scan, resume
from litgit.importing.hook_ahead import will_meet_hook
from litgit.importing.inputs import InputFile
from litgit.importing.options import ImportOptions
from litgit.importing.records.from_services import Completion
from litgit.importing.records.overrides import OF_ONE_WORK


@dataclass
class Prepared:
    """What was done before the lock was taken, since it needed the network. All is by the hash of the file."""

    completions: dict[str, Completion] = field(default_factory=dict)
    conversions: dict[str, tuple[Conversion | Failure, Path]] = field(default_factory=dict)  # each with its draft


def one_of_each(files: Sequence[InputFile], overrides: Mapping[str, Any]) -> dict[str, InputFile]:
    # Of several copies, `paper.pdf` stands for `paper (1).pdf` too, in whatever order they came.
    chosen = {file.sha256: file for file in sorted(files, key=lambda f: (len(f.name), f.name), reverse=True)}
    if len(chosen) > 1 and (specific := [key for key in OF_ONE_WORK if key in overrides]):
        raise LitgitError(f"one {specific[0]} cannot be right for {len(chosen)} documents. Import them one at a time.")
    return {file.sha256: chosen[file.sha256] for file in files}


def draft_of(scratch: Path, file: InputFile) -> Path:
    return scratch / f"{file.sha256}.md"


def convert_files(
    corpus: Corpus,
    files: list[InputFile],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
    meanwhile: Callable[[], object] = lambda: None,
) -> tuple[dict[str, Conversion | Failure], int]:
    """The results by hash, and how many of them an earlier import had left."""
    if not files:
        return {}, 0
    reading, substitutions = replace(options.reading, limits=corpus.settings.limits), corpus.settings.substitutions
    # The largest go first, so that no worker is left alone with a book at the end.
    by_size = sorted(files, key=lambda file: -file.size)
    jobs = [
        ConversionJob(f.path, f.name, f.source_format, draft_of(scratch, f), reading, substitutions) for f in by_size
    ]
    cache = KeptConversions(corpus) if not options.dry_run else None
    is_for_hook = will_meet_hook(corpus, options)
    kept = {
        file.sha256: cache.job(job, file.sha256, is_for_hook=is_for_hook) if cache else KeptJob(job, None)
        for file, job in zip(by_size, jobs, strict=True)
    }
    earlier = {sha256: conversion for sha256, job in kept.items() if (conversion := resume(job))}
    left = {sha256: job for sha256, job in kept.items() if sha256 not in earlier}
    made = run_batch(corpus, convert_and_scan, list(left.values()), options.jobs, progress, meanwhile)
    if scans := [one[1] for one in made if not isinstance(one, Failure) and one[1]]:
        save_scans(corpus, scans)
    conversions = (one if isinstance(one, Failure) else one[0] for one in made)
    return {**earlier, **dict(zip(left, conversions, strict=True))}, len(earlier)
