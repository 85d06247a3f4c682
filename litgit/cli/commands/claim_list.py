from argparse import Namespace
from dataclasses import asdict

from litgit.claims.listing import FindingSummary, list_findings
from litgit.cli.output import print_json, say, warn
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    with saying_if_slow("reading the findings"):
        listing = list_findings(open_corpus(arguments.corpus))
    warn([f"{path} is not listed: {reason}" for path, reason in listing.unreadable.items()])
    if arguments.json:
        unreadable = [{"path": path, "reason": reason} for path, reason in listing.unreadable.items()]
        print_json({"findings": list(map(asdict, listing.findings)), "unreadable": unreadable})
    else:
        for finding in listing.findings:
            _print_finding(finding)
        stale = sum(finding.stale is not False or not finding.summary_is_current for finding in listing.findings)
        advice = f"; {stale:,} may be out of date. `litgit claim NAME` searches again" if stale else ""
        say(f"{counted(len(listing.findings), 'finding')}{advice}.")
    return 0 if listing.findings and not listing.unreadable else 1


def _print_finding(finding: FindingSummary) -> None:
    hits = ", ".join(f"{count} {verdict}" for verdict, count in finding.verdicts.items()) or "none"
    skimmed = f", {len(finding.skimmed):,} only skimmed" if finding.skimmed else ""
    waiting = f", {len(finding.waiting):,} still to be read" if finding.waiting else ""
    say(f"{finding.name}: {finding.claim}")
    say(f"  Hits: {hits}. {counted(finding.read, 'source')} read{skimmed}{waiting}.")
    if finding.newer:
        say(f"  Older than the text of {counted(len(finding.newer), 'source')}: {some_of(finding.newer, 5)}")
    elif finding.stale is None:
        say("  It may not have searched all the present texts; git's history does not tell which.")
    elif not finding.summary_is_current:
        say("  Its closing sections no longer agree with its reports or the corpus.")
    if finding.reworded:
        say("  Its claim was reworded after readers had reported.")
