import json
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from typing import Any

from litgit.cli.commands import corpus_to_write, services_for
from litgit.cli.output import say
from litgit.cli.output.outcomes import fields_as_json
from litgit.cli.output.stages import conclude_stage
from litgit.cli.prompting import progress_bar
from litgit.importing.online.filling import FillItem, fill_records
from litgit.text.wording import counted, shorten


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    with services_for(corpus, arguments) as services, progress_bar("Looking up", "records") as progress:
        options = {"dry_run": arguments.dry_run, "commit": not arguments.no_commit}
        report = fill_records(corpus, services, arguments.sources, progress=progress, **options)
    counts = Counter(item.status for item in report.items)
    if not arguments.json:
        for item in report.items:
            _print(item)
        tally = ", ".join(f"{count:,} {status.replace('-', ' ')}" for status, count in counts.most_common())
        say(f"{counted(len(report.items), 'record')}: {tally}." if tally else "No record lacks anything.")
    return conclude_stage(
        arguments,
        {"items": list(map(_as_json, report.items)), "counts": dict(counts)},
        report.outcome,
        pending=report.pending,
        unavailable=report.unavailable,
        noun="record",
        status=int("not-found" in counts or "failed" in counts),
    )


def _print(item: FillItem) -> None:
    if item.status in ("pending", "planned") or (item.status == "unchanged" and not item.reason):
        return
    teller = f" from {item.told_by}" if item.told_by and item.status == "filled" else ""
    say(f"{item.id}: {item.status.replace('-', ' ')}{teller}{f'; {item.reason}' if item.reason else ''}")
    for name, (before, after) in item.fields.items():
        if name != "provenance":
            say(f"  {name}: {f'{_shown(before)} -> ' if before else ''}{_shown(after)}")


def _shown(value: Any) -> str:
    return shorten(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 100)


def _as_json(item: FillItem) -> dict[str, Any]:
    return {**asdict(item), "fields": fields_as_json(item.fields)}
