from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands.project import print_change
from litgit.cli.output import print_json, say, say_lines, warn
from litgit.cli.prompting import can_prompt, confirm, saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.project.suggesting import Proposal, accept_proposal, suggest_sources
from litgit.text.wording import counted, shorten


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus)
    with saying_if_slow("searching the corpus"):
        proposal = suggest_sources(corpus, limit=arguments.limit)
    count = len(proposal.suggestions)
    if not arguments.json:
        _print_proposal(proposal)
    warn(proposal.warnings)
    is_agreed = arguments.yes
    if count and not (is_agreed or arguments.dry_run or arguments.json) and can_prompt():
        is_agreed = confirm(f"Append {counted(count, 'entry', 'entries')}?")
    change = accept_proposal(corpus, proposal) if count and is_agreed else None
    if arguments.json:
        print_json({**asdict(proposal), "root": str(proposal.root), "written": bool(change and change.diff)})
    elif change:
        print_change(change)
    elif count:
        say("Nothing was changed. --yes appends them all, and `litgit project add` any one.")
    return 0


def _print_proposal(proposal: Proposal) -> None:
    for one in proposal.suggestions:
        say(f"{one.id}  {shorten(one.title or '', 70)}" + (f"  [{one.retracted}]" if one.retracted else ""))
        say(f"  {one.reason}")
    if proposal.more:
        say(f"{counted(proposal.more, 'more guess', 'more guesses')} from the README; --limit shows them.")
    say_lines(f"\n{proposal.diff}" if proposal.suggestions else "Nothing to suggest.")
