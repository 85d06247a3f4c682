from argparse import Namespace

from litgit.claims.citations import citation_line
from litgit.claims.recording import record_hit
from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.claim import finish, writing_options
from litgit.cli.commands.claim_none import print_waiting
from litgit.cli.output import say


def run(arguments: Namespace) -> int:
    hit = (arguments.source, arguments.quote, arguments.verdict, arguments.rationale)
    report = record_hit(corpus_to_write(arguments), arguments.finding, *hit, **writing_options(arguments))
    citation = citation_line(report.record, report.quote, report.check, arguments.style)
    report.outcome.warnings += citation.warnings
    if not arguments.json:
        say(f"Verified at {report.location}, for the verdict {report.verdict}. To cite it:")
        say(citation.text)
        print_waiting(report)
    place = {"id": report.id, "location": report.location, "page": report.check.page}
    told = {"page_label": report.check.page_label, "verdict": report.verdict, "citation": citation.text}
    return finish(arguments, report, {**place, **told, "waiting": report.waiting})
