from argparse import Namespace
from pathlib import Path

from litgit.checks.snapshots import CheckReport
from litgit.checks.targets import check_corpus, check_every_staged_corpus, keep_only
from litgit.cli.output import nearby, note, print_json, say
from litgit.corpus.corpus import locate_corpus
from litgit.errors import LitgitError
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    reports = _reports(arguments)
    if arguments.only:
        reports = [keep_only(report, arguments.only) for report in reports]
    found = [(report.corpus, problem) for report in reports for problem in report.problems]
    errors = sum(problem.severity == "error" for _, problem in found)
    sources = sum(report.sources_checked for report in reports)
    if arguments.json:
        problems = [{**p.as_json(), "corpus": str(corpus.root)} for corpus, p in found]
        print_json({"problems": problems, "errors": errors, "warnings": len(found) - errors, "sources": sources})
    elif found or not arguments.quiet:
        for corpus, problem in found:
            marked = f"(warning) {problem.message}" if problem.severity == "warning" else problem.message
            say(f"{nearby(corpus.root / problem.path)}:{problem.line}: {problem.code} {marked}")
        _sum_up(arguments, sources, errors, len(found) - errors)
    return 1 if errors or (found and arguments.strict) else 0


def _reports(arguments: Namespace) -> list[CheckReport]:
    if not arguments.every_corpus:
        return [
            check_corpus(locate_corpus(arguments.corpus), arguments.paths, staged=arguments.staged, at=arguments.at)
        ]
    if not arguments.staged or arguments.paths or arguments.corpus:
        raise LitgitError("--every-corpus needs --staged, and takes no path")
    return check_every_staged_corpus(Path.cwd())


def _sum_up(arguments: Namespace, sources: int, errors: int, warnings: int) -> None:
    counts = [counted(count, noun) for count, noun in ((errors, "error"), (warnings, "warning")) if count]
    verdict = ", ".join(counts) or "no problems"
    if not counts:
        say(f"Checked {counted(sources, 'staged source' if arguments.staged else 'source')}: {verdict}.")
    elif not arguments.staged:
        note(f"Checked {counted(sources, 'source')}: {verdict}.")
    elif errors:
        note(f"litgit: {verdict} in what is staged. Mend the files, `git add` them, and commit again.")
