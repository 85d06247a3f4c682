from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, say
from litgit.cli.output.outcomes import conclude
from litgit.cli.prompting import saying_if_slow
from litgit.editing.undo.undoing import undo_last
from litgit.text.wording import some_of


def run(arguments: Namespace) -> int:
    with saying_if_slow("reversing the commit"):
        report = undo_last(corpus_to_write(arguments), dry_run=arguments.dry_run, notify=note)
    if not arguments.json:
        say(f"{'Would reverse' if arguments.dry_run else 'Reversed'} {report.commit[:7]}: {report.subject}")
        for label, ids in (("gone", report.gone), ("back", report.back)):
            if ids:
                say(f"  {label}: {some_of(ids, 8)}")
    answer = {"undone": {"commit": report.commit, "subject": report.subject}, "gone": report.gone, "back": report.back}
    return conclude(arguments, report.plan, report.outcome, answer)
