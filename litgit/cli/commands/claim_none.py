from argparse import Namespace

from litgit.claims.recording import ReadingReport, record_nothing
from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.claim import finish, writing_options
from litgit.cli.output import say
from litgit.text.wording import some_of


def run(arguments: Namespace) -> int:
    corpus, note = corpus_to_write(arguments), arguments.note or ""
    report = record_nothing(corpus, arguments.finding, arguments.source, note, **writing_options(arguments))
    if not arguments.json:
        say(f"{report.id} was read, and held nothing.")
        print_waiting(report)
    return finish(arguments, report, {"id": report.id, "waiting": report.waiting})


def print_waiting(report: ReadingReport) -> None:
    say(f"Still to be read: {some_of(report.waiting, 8)}" if report.waiting else "No briefed source is left to read.")
