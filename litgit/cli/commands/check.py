from argparse import Namespace
from pathlib import Path

from litgit.checks.problem import CheckReport
from litgit.checks.targets import check_corpus, check_every_staged_corpus, keep_only
from litgit.cli.commands import corpus_if_usable
from litgit.cli.output import note, print_json, say
from litgit.cli.output.problems import Problems
from litgit.corpus.corpus import Corpus, locate_corpus
from litgit.errors import LitgitError
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    _require_sense(arguments)
    if arguments.explain is not None:
        from litgit.cli.commands.check_explain import explain

        return explain(arguments, corpus_if_usable(arguments, locate_corpus))
    if arguments.fix:
        from litgit.cli.commands.check_fix import fix

        return fix(arguments)
    is_scan = arguments.only and all(prefix.startswith("injection") for prefix in arguments.only)
    if is_scan and arguments.paths and not (arguments.staged or arguments.at):
        return _scan(arguments)
    found = Problems(_reports(arguments))
    if arguments.json:
        print_json(found.as_json())
    elif found.problems or not arguments.quiet:
        found.show()
        _sum_up(arguments, found)
    return found.status(arguments.strict)


def _require_sense(arguments: Namespace) -> None:
    if arguments.every_corpus and (not arguments.staged or arguments.paths or arguments.corpus or arguments.fix):
        raise LitgitError("--every-corpus needs --staged, and takes no path and no --fix")
    if (arguments.dry_run or arguments.no_commit) and not arguments.fix:
        raise LitgitError("--dry-run and --no-commit need --fix. Without that, check changes nothing.")
    if arguments.fix and arguments.at:
        raise LitgitError("--fix repairs the work tree, and cannot change a commit. Leave out --at.")
    if arguments.explain is not None and (arguments.paths or arguments.fix or arguments.staged or arguments.at):
        raise LitgitError("--explain takes one code, and checks nothing. Give it on its own.")


def _scan(arguments: Namespace) -> int:
    from litgit.checks.injection.any_files import scan_files

    corpus = corpus_if_usable(arguments, locate_corpus)
    report = CheckReport(corpus or Corpus(Path.cwd()), scan_files(arguments.paths, corpus), 0)
    found = Problems([keep_only(report, arguments.only)], as_given=True)
    if arguments.json:
        print_json(found.as_json())
    elif found.problems:
        found.show()
        note(f"Scanned for planted instructions: {found.tally}. {found.advice(fix=False)}")
    elif not arguments.quiet:
        say("Scanned for planted instructions: none found. A clean scan proves nothing.")
    return found.status(arguments.strict)


def _reports(arguments: Namespace) -> list[CheckReport]:
    only = arguments.only or ()
    if arguments.every_corpus:
        return check_every_staged_corpus(Path.cwd(), only)
    corpus = locate_corpus(arguments.corpus)
    if arguments.staged:
        return [check_corpus(corpus, arguments.paths, staged=True, only=only)]
    from litgit.cli.prompting import saying_if_slow  # the hook does without

    with saying_if_slow("checking"):
        return [check_corpus(corpus, arguments.paths, at=arguments.at, only=only)]


def _sum_up(arguments: Namespace, found: Problems) -> None:
    if not found.problems:
        say(f"Checked {counted(found.sources, 'staged source' if arguments.staged else 'source')}: {found.tally}.")
    elif not arguments.staged:
        advice = found.advice(fix=not arguments.at)
        note(f"Checked {counted(found.sources, 'source')}: {found.tally}. {advice}")
    elif found.errors:
        note(f"litgit: {found.tally} in what is staged. Mend the files, `git add` them, and commit again.")
        note(found.advice(fix=True))
