from argparse import Namespace
from collections import Counter

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, say
from litgit.cli.output.outcomes import conclude
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import Corpus
from litgit.knowledge.guides import guide_path
from litgit.knowledge.preparing import PrepareReport, prepare_corpus
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    corpus = corpus_to_write(arguments)
    with saying_if_slow("reading the texts"):
        report = prepare_corpus(
            corpus,
            arguments.sources,
            card=arguments.card,
            dry_run=arguments.dry_run,
            commit=not arguments.no_commit,
            notify=note,
        )
    if not arguments.json:
        _print_work(corpus, report, "would be " * arguments.dry_run)
        _print_gaps(report)
    answer = {key: value for key, value in vars(report).items() if key not in ("plan", "outcome")}
    return conclude(arguments, report.plan, report.outcome, answer)


def _print_work(corpus: Corpus, report: PrepareReport, would: str) -> None:
    blank = [guide_path(source, "route") for source in report.blank_routes]
    for path in (*report.created, *blank, *(guide_path(source, "card") for source in report.cards)):
        say(f"{nearby(corpus.root / path)} {would}started, for you to fill in")
    if report.drafted:
        say(f"{counted(len(report.drafted), 'route')} {would}drafted: {some_of(report.drafted)}")
    if report.traditions:
        counts = Counter(name or "none" for name in report.traditions.values()).most_common()
        tally = ", ".join(f"{name} {count:,}" for name, count in counts)
        say(f"{counted(len(report.traditions), 'tradition')} {would}guessed: {tally}")
    if not report.plan.changes:
        say("Nothing to prepare.")


def _print_gaps(report: PrepareReport) -> None:
    if report.undraftable:
        say(f"No route, for want of an abstract or a text that may be copied: {some_of(report.undraftable)}")
    if report.unclassified:
        say(f"Unclassified (`litgit show SOURCE` says why): {some_of(report.unclassified)}")
