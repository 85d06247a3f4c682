from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING

from litgit.cli.output import NOTHING_CHANGED, print_json, say, warn
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.sharing.listing import list_local_texts
from litgit.text.wording import counted

if TYPE_CHECKING:
    from litgit.sharing.report import LocalReport


def run(arguments: Namespace) -> int:
    listing = list_local_texts(open_corpus(arguments.corpus))
    counts = Counter[str](text.state for text in listing.texts)
    if arguments.json:
        print_json(asdict(listing))
    else:
        for text in listing.texts:
            say(f"{text.state:8} {text.id}")
        tally = f"{counts['here']:,} here, {counts['absent']:,} absent, {counts['differs']:,} not as recorded"
        say(f"{counted(len(listing.texts), 'local text')}: {tally}")
        for state, reason in dict.fromkeys((text.state, text.reason) for text in listing.texts if text.reason):
            say(f"{state}: {reason}")
    warn([f"{source.id}: {source.reason}" for source in listing.unreadable])
    return int(counts["here"] < len(listing.texts))


def names_or_all(arguments: Namespace) -> list[str] | None:
    if bool(arguments.sources) == arguments.all:
        raise LitgitError("name some sources, or else pass --all")
    return arguments.sources or None


def conclude_local(arguments: Namespace, report: "LocalReport") -> int:
    """Prints the report, and returns the exit status."""
    if arguments.json:
        written = sorted(path for change in report.plan.changes for path in change.files)
        removed = sorted(path for change in report.plan.changes for path in change.removed)
        plan = {"written": written, "removed": removed, "dry_run": arguments.dry_run}
        print_json({"items": list(map(asdict, report.items)), **plan, **outcome_as_json(report.outcome)})
    else:
        # What went wrong comes last, where it is seen after a long batch.
        for item in sorted(report.items, key=lambda item: item.status in ("differs", "failed")):
            say(f"{item.status:9} {item.id}" + (f": {item.reason}" if item.reason else ""))
        if not report.items:
            say("There is no such text, so there was nothing to do.")
        print_commits(report.outcome)
        if arguments.dry_run:
            say(NOTHING_CHANGED)
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else int(any(item.status in ("differs", "failed") for item in report.items))
