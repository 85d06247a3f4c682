from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, print_json, say
from litgit.cli.output.outcomes import conclude
from litgit.cli.prompting import saying_if_slow
from litgit.editing.removing import StillReferredToError, remove_sources


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    try:
        with saying_if_slow("removing"):
            report = remove_sources(corpus, arguments.sources, arguments.reason, dry_run=arguments.dry_run, notify=note)
    except StillReferredToError as error:
        if not arguments.json:
            raise
        note(f"litgit: {error}")
        print_json({"error": str(error), "removed": [], "references": error.references})
        return 2
    for source_id in () if arguments.json else report.ids:
        say(f"{'would remove' if arguments.dry_run else 'removed'} {source_id}")
    return conclude(arguments, report.plan, report.outcome, {"removed": report.ids, "references": {}})
