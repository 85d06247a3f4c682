from argparse import Namespace

from litgit.cli.commands.project import change_as_json, print_change
from litgit.cli.output import print_json, say_lines
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.errors import LitgitError
from litgit.project.changing import remove_from_project


def run(arguments: Namespace) -> int:
    change = remove_from_project(_corpus_at_hand(arguments), arguments.sources, dry_run=arguments.dry_run)
    if arguments.json:
        print_json({**change_as_json(change), "dry_run": arguments.dry_run})
        return 0
    if change.diff and not arguments.dry_run:  # the curation may never have been committed
        say_lines(change.diff)
    print_change(change, dry_run=arguments.dry_run)
    return 0


def _corpus_at_hand(arguments: Namespace) -> Corpus | None:
    """It only tells which entry a key or an alias means, so the one in `literature_dir` need not be cloned yet."""
    try:
        return open_corpus(arguments.corpus)
    except LitgitError:
        if arguments.corpus is not None:
            raise
        return None
