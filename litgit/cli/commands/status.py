from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands.hooks import describe_guard, hooks_as_json
from litgit.cli.output import print_json, say, say_lines
from litgit.cli.prompting import saying_if_slow
from litgit.convert.programs import Program, optional_programs
from litgit.corpus.corpus import open_corpus
from litgit.status import CorpusStatus, corpus_status
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus)
    with saying_if_slow("looking through the corpus"):
        status, programs = corpus_status(corpus), optional_programs()
    if arguments.json:
        extras = {"hooks": hooks_as_json(status.hooks), "programs": list(map(asdict, programs))}
        print_json({"name": corpus.name, "corpus": str(corpus.root), **asdict(status), **extras})
        return 0
    say(f"{corpus.name}: {corpus.root}, on {status.branch or 'a detached HEAD'}")
    _print_coverage(status)
    say()
    say_lines(describe_guard(status.hooks))
    _print_unfinished(status)
    _print_knowledge(status)
    say()
    _print_programs(programs)
    return 0


def _print_coverage(status: CorpusStatus) -> None:
    say(status.coverage)
    if not status.sources:
        say("  Add some with `litgit import PATH`.")
    if status.need_ocr:
        say(f"  Waiting for OCR, and so not searched: {counted(status.need_ocr, 'stub')}")
    if status.from_ocr:
        say(f"  From OCR, and so with misread letters: {counted(status.from_ocr, 'text')}")
    if status.incomplete:
        say(f"  With pages that could not be read, or only poorly: {counted(status.incomplete, 'text')}")
    if status.local:
        absent = f"; {status.local_absent:,} absent here" + " (`litgit local restore`)" * bool(status.local_absent)
        differing = f"; {status.local_differing:,} not as recorded (`litgit local`)" * bool(status.local_differing)
        say(f"  Local, and so not committed: {counted(status.local, 'text')}{absent}{differing}")
    if status.not_checked_out:
        left_out = counted(status.not_checked_out, "source")
        say(f"  Not checked out, and so not searched (`git sparse-checkout add` or `disable`): {left_out}")
    if status.unreadable:
        names = some_of([source.id for source in status.unreadable])
        say(f"  With no readable record (see `litgit check`): {names}")


def _print_knowledge(status: CorpusStatus) -> None:
    if status.sources and (gaps := status.knowledge.missing):
        say()
        say("Optional, for a better `litgit claim`:")
        width = max(len(gap.state) for gap in gaps)
        for gap in gaps:
            say(f"  {gap.state:{width}}  {gap.loses}: {gap.remedy}")


def _print_unfinished(status: CorpusStatus) -> None:
    if status.operation:
        say(f"A {status.operation} is under way. litgit makes no commit until it is finished.")
        say("`git status` says what is left to do, and `litgit check` what is broken.")
    if status.interrupted:
        say("A command was interrupted while writing. `litgit commit` finishes its work.")
    if status.pending:
        say(f"Waiting for `litgit commit`: {some_of(status.pending)}")
    if status.uncommitted:
        remedy = "" if status.operation else " (`litgit commit --all`)"
        say(f"Changed and not committed{remedy}: {some_of(status.uncommitted)}")
    if not (status.pending or status.uncommitted):
        say("Everything is committed.")


def _print_programs(programs: list[Program]) -> None:
    say("Optional programs:")
    for program in programs:
        state = "present" if program.present else f"missing: {program.install}"
        say(f"  {program.name:15}{program.purpose:20}{state}")
