from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.inputs.reading import read_options
from litgit.cli.output import NOTHING_CHANGED, note, print_json, say
from litgit.cli.output.outcomes import fields_as_json, note_unfinished, outcome_as_json, print_commits
from litgit.cli.prompting import can_prompt, confirm, progress_bar
from litgit.importing.originals.reconverting import ConvertItem, ConvertOptions, convert_sources
from litgit.text.wording import shorten

_DIFF_LINES_SHOWN = 12


def run(arguments: Namespace) -> int:
    options = ConvertOptions(
        reading=read_options(arguments),
        outside_file=arguments.file,
        force=arguments.force,
        confirm=_confirm if can_prompt() and not arguments.json else None,
        dry_run=arguments.dry_run,
        commit=not arguments.no_commit,
        jobs=arguments.jobs,
    )
    with progress_bar("Converting") as progress:
        report = convert_sources(corpus_to_write(arguments), arguments.sources, options, progress=progress, notify=note)
    if arguments.json:
        items = [_as_json(item, arguments.diff) for item in report.items]
        print_json({"items": items, "dry_run": arguments.dry_run, **outcome_as_json(report.outcome)})
    else:
        for item in report.items:
            _describe(item, say, whole_diff=arguments.diff)
        if any(item.status == "kept" for item in report.items):
            say("To replace a text that was kept, pass --force. git keeps the old one, or else local/earlier/ does.")
        print_commits(report.outcome)
        if arguments.dry_run:
            say(NOTHING_CHANGED)
    note_unfinished(report.outcome)
    is_unfinished = any(item.status in ("kept", "failed") or item.failing_quotes for item in report.items)
    return 2 if report.outcome.failure else int(is_unfinished)


def _confirm(item: ConvertItem) -> bool:
    _describe(item, note, whole_diff=False)
    return confirm(f"Replace the text of {item.id} all the same?")


def _describe(item: ConvertItem, write: Callable[[str], None], *, whole_diff: bool) -> None:
    write(f"{item.status:9} {item.id}" + (f": {item.reason}" if item.reason else ""))
    if item.difference is None:
        return
    change = item.difference
    if change.diff:
        write(f"  lines: {change.lines_added:,} added, {change.lines_removed:,} removed, {change.lines_moved:,} moved")
    for label, places in (
        ("citations carried over", change.carried_citations),
        ("citations that cannot be carried over", change.broken_citations),
        ("quotes that the new text does not bear out", change.broken_quotes),
    ):
        if places:
            write(f"  {label}: {', '.join(places)}")
    for key, (before, after) in item.fields.items():
        write(f"  {key}: {before!r} -> {after!r}")
    lines = change.diff.rstrip("\n").split("\n") if change.diff else []
    for line in lines if whole_diff else [shorten(line, 160) for line in lines[:_DIFF_LINES_SHOWN]]:
        write(f"  {line}")
    if not whole_diff and len(lines) > _DIFF_LINES_SHOWN:
        write(f"  … and {len(lines) - _DIFF_LINES_SHOWN:,} more lines; --diff shows them all")


def _as_json(item: ConvertItem, with_diff: bool) -> dict[str, Any]:
    change = (
        {key: v for key, v in asdict(item.difference).items() if with_diff or key != "diff"} if item.difference else {}
    )
    return {
        "id": item.id,
        "status": item.status,
        "reason": item.reason,
        "fields": fields_as_json(item.fields),
        **change,
    }
