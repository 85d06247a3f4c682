from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, say
from litgit.cli.output.outcomes import conclude
from litgit.cli.prompting import saying_if_slow
from litgit.editing.renaming import rename_source
from litgit.text.wording import some_of


def run(arguments: Namespace) -> int:
    options = {"change_id": arguments.id, "change_key": arguments.key, "dry_run": arguments.dry_run}
    with saying_if_slow("renaming"):
        report = rename_source(corpus_to_write(arguments), arguments.source, arguments.new, **options, notify=note)
    if not arguments.json:
        for label, old, new in (("id", report.old_id, report.id), ("key", report.old_key, report.bib_key)):
            say(f"{label}: {old} (unchanged)" if old == new else f"{label}: {old} -> {new}")
        if report.references:
            say(f"references that follow: {some_of(report.references, 20)}")
    answer = {key: getattr(report, key) for key in ("old_id", "id", "old_key", "bib_key", "references")}
    return conclude(arguments, report.plan, report.outcome, answer)
