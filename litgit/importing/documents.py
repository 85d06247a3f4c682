"""The documents of an import, given or attached: convert those that are new, and decide on each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from litgit.convert.files import Conversion, ConversionJob, convert_file
from litgit.corpus.catalog import text_gap
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.importing.batches import Progress, run_batch, text_warnings
from litgit.importing.deciding import Decider
from litgit.importing.decision import Decision
from litgit.importing.holdings import Holdings
from litgit.importing.inputs import InputFile
from litgit.importing.options import ImportOptions
from litgit.importing.overrides import OF_ONE_WORK, Proposal, Reviewer, checked_overrides
from litgit.importing.records import new_record, proposed_fields, with_overrides
from litgit.importing.workers import Failure


@dataclass(frozen=True)
class Documents:
    """Both by the file's hash."""

    files: dict[str, InputFile] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)
    stale_links: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def decide_documents(
    holdings: Holdings,
    files: Sequence[InputFile],
    owners: Mapping[str, str],
    options: ImportOptions,
    scratch: Path,
    progress: Progress | None,
) -> Documents:
    """`owners` has the source of each attached file, by its hash."""
    corpus, overrides = holdings.corpus, checked_overrides(holdings.corpus, options.overrides)
    if not files:
        return Documents()
    decider = Decider(holdings, copy=options.copy, prefer=options.prefer, restore=options.restore)
    # Of several copies, `paper.pdf` stands for `paper (1).pdf` too, in whatever order they came.
    chosen = {file.sha256: file for file in sorted(files, key=lambda f: (len(f.name), f.name), reverse=True)}
    distinct = {file.sha256: chosen[file.sha256] for file in files}
    if len(distinct) > 1 and (specific := [key for key in OF_ONE_WORK if key in overrides]):
        count = len(distinct)
        raise LitgitError(f"one {specific[0]} cannot be right for {count} documents. Import them one at a time.")
    decisions = {sha256: known for sha256, file in distinct.items() if (known := decider.known(file, overrides))}
    new = [file for sha256, file in distinct.items() if sha256 not in decisions]

    accepted = {}
    for file, result in zip(new, _convert(corpus, new, options, scratch, progress), strict=True):
        review = None if file.sha256 in owners else options.review
        if isinstance(result, Failure):
            decisions[file.sha256] = Decision("failed", reason=result.reason)
        elif (given := _reviewed(corpus, file, result, overrides, _draft(scratch, file), review)) is None:
            decisions[file.sha256] = Decision("skipped", reason="was not accepted")
        else:
            accepted[file.sha256] = result, given
    # Who gets a contested id or stub depends neither on the order of the inputs nor on timing. A paper has pages, and
    # is longer than its abstract or its slides.
    for sha256 in sorted(accepted, key=lambda sha256: (sha256 not in owners, *_rank(accepted[sha256][0]), sha256)):
        file, (conversion, given), draft = distinct[sha256], accepted[sha256], _draft(scratch, distinct[sha256])
        if sha256 in owners:
            decisions[sha256] = decider.attached(owners[sha256], file, conversion, draft)
        else:
            decisions[sha256] = decider.converted(file, conversion, draft, given)
    texts = [(record, done.hidden_lines) for key, (done, _) in accepted.items() if (record := decisions[key].record)]
    return Documents(distinct, decisions, decider.stale_links, sorted(decider.warnings) + text_warnings(texts))


def _rank(conversion: Conversion) -> tuple[bool, int]:
    return not (conversion.document.page_count and conversion.text_sha256), -conversion.token_count


def _draft(scratch: Path, file: InputFile) -> Path:
    return scratch / f"{file.sha256}.md"


def _convert(
    corpus: Corpus, files: list[InputFile], options: ImportOptions, scratch: Path, progress: Progress | None
) -> list[Conversion | Failure]:
    reading, substitutions = replace(options.reading, limits=corpus.settings.limits), corpus.settings.substitutions
    # The largest go first, so that no worker is left alone with a book at the end.
    by_size = sorted(files, key=lambda file: -file.size)
    jobs = [ConversionJob(f.path, f.name, f.source_format, _draft(scratch, f), reading, substitutions) for f in by_size]
    results = dict(zip(by_size, run_batch(corpus, convert_file, jobs, options.jobs, progress), strict=True))
    return [results[file] for file in files]


def _reviewed(
    corpus: Corpus,
    file: InputFile,
    conversion: Conversion,
    overrides: dict[str, Any],
    draft: Path,
    review: Reviewer | None,
) -> dict[str, Any] | None:
    """The overrides once a person has looked at the proposal, or None if they turn the file down."""
    if review is None:
        return overrides
    from litgit.text.structure import Structure

    record = with_overrides(new_record(file.name, file, conversion), overrides)
    chunks = Structure(draft.read_text("utf-8"), file.source_format).chunks() if conversion.text_sha256 else []
    fields = {**proposed_fields(conversion.identity), **overrides}
    doubts = (
        record.texts("doubts")
        + list(filter(None, [text_gap(record)]))
        + text_warnings([(record, conversion.hidden_lines)])
    )
    verdict = review(Proposal(file.given, fields, record.fields["provenance"], doubts, chunks))
    if verdict is None:
        return None
    chosen = {"starts": verdict.chunk_starts, "text_sha256": conversion.text_sha256}
    return {
        **overrides,
        **checked_overrides(corpus, verdict.overrides),
        **({"chunks": chosen} if chunks and verdict.chunk_starts else {}),
    }
