from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, print_json, say
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.corpus.corpus import NoCorpusError
from litgit.editing.accepting import AcceptedPassage, accept_passages, accepted_passages
from litgit.errors import LitgitError
from litgit.text.wording import shorten, some_of


def run(arguments: Namespace) -> int:
    try:
        corpus = corpus_to_write(arguments)
    except NoCorpusError:
        corpus = None
    if arguments.hashes:
        reason, commit = arguments.reason or "", not arguments.no_commit
        report = accept_passages(corpus, arguments.hashes, reason, commit=commit, notify=note)
    elif arguments.reason:
        raise LitgitError("name the passage by its hash, which `litgit check` prints with each flag")
    else:
        report = accepted_passages(corpus)
    if arguments.json:
        accepted = list(map(asdict, report.passages))
        print_json({"accepted": accepted, "path": str(report.path), **outcome_as_json(report.outcome)})
    else:
        for passage in report.passages:
            _print(passage)
        if not report.passages:
            say("No passage has been accepted.")
        elif corpus is None and arguments.hashes:
            say(f"Written to {nearby(report.path)}. Commit it with the files that it speaks of.")
        print_commits(report.outcome)
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else int(not report.passages)


def _print(passage: AcceptedPassage) -> None:
    say(f"{passage.hash}  {passage.reason}")
    if passage.places:
        say(f"  {some_of(passage.places)}: “{shorten(passage.text or '', 200)}”")
    elif passage.places is not None:
        say("  No passage here has this hash. It is mistyped, on another branch, or no longer needed.")
