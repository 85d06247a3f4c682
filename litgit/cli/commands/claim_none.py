from argparse import Namespace

from litgit.claims.recording import ReadingReport, record_nothing
from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.claim import finish, writing_options
from litgit.cli.output import say
from litgit.text.wording import some_of


def run(arguments: Namespace) -> int:
    corpus, note = corpus_to_write(arguments), arguments.note or ""
    options = {"skimmed": arguments.skimmed, **writing_options(arguments)}
    report = record_nothing(corpus, arguments.finding, arguments.source, note, **options)
    if not arguments.json:
        if arguments.skimmed:
            say(f"{report.id} was skimmed, and showed nothing. It does not count as read.")
        else:
            say(f"{report.id} was read, and held nothing. If you saw only parts of it, run this again with --skimmed.")
        print_waiting(report)
    return finish(arguments, report, {"id": report.id, "skimmed": arguments.skimmed, "waiting": report.waiting})


def print_waiting(report: ReadingReport) -> None:
    say(f"Still to be read: {some_of(report.waiting, 8)}" if report.waiting else "No briefed source is left to read.")
