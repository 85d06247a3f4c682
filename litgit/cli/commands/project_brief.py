from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands import corpus_if_any
from litgit.cli.commands.project import NO_SUB_INDEX
from litgit.cli.output import note, print_json, say_lines, warn
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.project.briefing import Briefing, brief_project
from litgit.project.subindex import read_sub_index


def run(arguments: Namespace) -> int:
    needs_corpus = read_sub_index() or arguments.query is not None
    corpus = open_corpus(arguments.corpus) if needs_corpus else corpus_if_any(arguments)
    with saying_if_slow("searching the corpus"):
        briefing = (
            brief_project(corpus, query=arguments.query, max_tokens=arguments.max_tokens) if corpus else Briefing()
        )
    if arguments.json:
        passages = [{**asdict(hit), "location": hit.location} for hit in briefing.passages]
        print_json({**asdict(briefing), "path": briefing.path and str(briefing.path), "passages": passages})
    elif briefing.text:
        say_lines(briefing.text.removesuffix("\n"))
    else:
        note(f"{'The sub-index has no entries' if briefing.path else NO_SUB_INDEX}, so there is no briefing.")
    warn(briefing.warnings)
    return 0
