from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import print_json, say
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.environment import is_switched_on
from litgit.expand.standing import expansion_standing
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    offline = arguments.offline or is_switched_on("LITGIT_OFFLINE")
    with saying_if_slow("looking through the corpus"):
        standing = expansion_standing(open_corpus(arguments.corpus), offline=offline)
    if arguments.json:
        print_json(asdict(standing))
        return 0
    resolved = f"{standing.identified:,} of {counted(standing.sources, 'source')} identified"
    say(f"resolve  {resolved}{_and(standing.unmatched, 'with no match')}{_and(standing.to_resolve, 'to ask about')}")
    say(f"harvest  {counted(standing.candidates, 'candidate')}{_and(standing.to_harvest, 'of the sources to do')}")
    say(f"rank     {standing.queued:,} in the queue")
    say(f"mark     {standing.marked:,} marked, and not yet ingested")
    say(f"Next: litgit {standing.next}")
    return 0


def _and(count: int, what: str) -> str:
    return f", {count:,} {what}" if count else ""
