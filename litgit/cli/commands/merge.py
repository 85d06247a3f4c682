from argparse import Namespace
from collections.abc import Callable
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, say
from litgit.cli.output.outcomes import conclude, shown_value
from litgit.cli.prompting import can_prompt, confirm
from litgit.editing.merge.group import Merge
from litgit.editing.merge.merging import MergeReport, merge_certain, merge_sources
from litgit.errors import LitgitError
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    if bool(arguments.sources) == arguments.certain:
        raise LitgitError("name the source to keep and those to merge into it, or else give --certain")
    corpus = corpus_to_write(arguments)
    if len(arguments.sources) == 1 and corpus.repository.resolve(arguments.sources[0]):
        raise LitgitError("this joins sources that are one work. A branch is merged with `git merge`.")
    asking = _confirm if can_prompt() and not (arguments.yes or arguments.dry_run) else None
    if arguments.certain:
        report = merge_certain(corpus, confirm=asking, dry_run=arguments.dry_run, notify=note)
    else:
        keep, *others = arguments.sources
        report = merge_sources(corpus, keep, others, confirm=asking, dry_run=arguments.dry_run, notify=note)
    if not arguments.json:
        if not (asking and report.merges):
            _describe(report, say)
        if report.declined or not report.merges:
            say("Nothing was merged." if report.declined or report.skipped else "There are no certain duplicates.")
    answer = {
        "merges": list(map(_as_json, report.merges)),
        "skipped": [{"ids": ids, "reason": reason} for ids, reason in report.skipped],
        "declined": report.declined,
    }
    return conclude(arguments, report.plan, report.outcome, answer) or int(report.declined or bool(report.skipped))


def _confirm(report: MergeReport) -> bool:
    _describe(report, note)
    what = "them" if len(report.merges) == 1 else counted(len(report.merges), "group")
    return confirm(f"Merge {what}?")


def _describe(report: MergeReport, write: Callable[[str], None]) -> None:
    for merge in report.merges:
        write(f"{merge.id} stays, and takes in {', '.join(merge.others)}")
        for taken in merge.taken:
            write(f"  takes     {taken.field}: {shown_value(taken.value)}")
        for field, kept, dropped, source in merge.conflicts:
            write(f"  conflict  {field}: {shown_value(kept)} stays, not {shown_value(dropped)} of {source}")
        if merge.text_from:
            goes = f"; the different one of {some_of(merge.texts_dropped)} goes" if merge.texts_dropped else ""
            write(f"  text      that of {merge.text_from} stays{goes}")
        for path, target in merge.files.items():
            write(f"  file      {path} goes into {target}")
        if merge.references:
            write(f"  moves     {some_of(merge.references, 20)}")
    for ids, reason in report.skipped:
        write(f"skipped {', '.join(ids)}: {reason}")


def _as_json(merge: Merge) -> dict[str, Any]:
    rows = {key: [row._asdict() for row in getattr(merge, key)] for key in ("taken", "conflicts")}
    return {**vars(merge), **rows}
