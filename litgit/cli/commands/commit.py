from argparse import Namespace

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import note, print_json, say
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.writes.finishing import finish_commits
from litgit.corpus.writes.owing import uncommitted_paths
from litgit.errors import LitgitError
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    if arguments.message is not None and not arguments.message.strip():
        raise LitgitError("the message is empty")
    corpus = corpus_to_write(arguments)
    with saying_if_slow("committing"):
        outcome = finish_commits(corpus, everything=arguments.all, message=arguments.message, notify=note)
    left = uncommitted_paths(corpus)
    if arguments.json:
        print_json({**outcome_as_json(outcome), "uncommitted": left})
    else:
        print_commits(outcome)
        if not outcome.commits and not outcome.failure:
            say("No commit is waiting." if left else "Nothing to commit.")
        if left and not outcome.failure:
            say(f"{counted(len(left), 'file')} changed by hand: `litgit commit --all` commits such changes.")
    note_unfinished(outcome)
    return 2 if outcome.failure else 0
