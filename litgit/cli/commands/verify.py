from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from typing import Any

from litgit.claims.matching.quoted_text import format_lines
from litgit.claims.verifying.job import VerifyReport, fix_quotes, verify_quotes
from litgit.claims.verifying.verifier import Judgement
from litgit.cli.commands import corpus_to_write
from litgit.cli.output import nearby, note, print_json, say
from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.layout import is_own
from litgit.text.wording import counted, some_of


def run(arguments: Namespace) -> int:
    if arguments.fix:
        corpus = corpus_to_write(arguments)
        with saying_if_slow("checking the quotes"):
            report = fix_quotes(corpus, arguments.files, commit=not arguments.no_commit, notify=note)
    else:
        corpus = open_corpus(arguments.corpus)
        with saying_if_slow("checking the quotes"):
            report = verify_quotes(corpus, arguments.files)
    if arguments.json:
        answer = {"quotes": list(map(_as_json, report.quotes)), "fixed": list(map(_as_json, report.fixed))}
        print_json({**answer, "files": report.files, **outcome_as_json(report.outcome)})
    else:
        _print(corpus, report, every=arguments.all)
    if not report.quotes:
        note(f"There was nothing to check: {counted(len(report.files), 'file')} read, and no quote with a location.")
    elif arguments.files and (bare := sorted({*report.files} - {verdict.path for verdict in report.quotes})):
        note(f"There was nothing to check in {some_of(bare)}.")
    if any(not is_own(path) for path in report.files) and not (report.quotes and report.all_verified):
        note("A manuscript, which cites by key and not by line, is checked by `litgit cite`.")
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else int(not (report.quotes and report.all_verified))


def _print(corpus: Corpus, report: VerifyReport, *, every: bool) -> None:
    def place(verdict: Judgement) -> str:
        return f"{nearby(corpus.root / verdict.path)}:{verdict.quotation.line}"

    for verdict in report.fixed:
        say(f"{place(verdict)}: fixed {verdict.explanation}")
    for verdict in report.quotes:
        check = verdict.check
        if check.status != "verified":
            say(f"{place(verdict)}: {'(warning) ' * verdict.is_loose}{check.status} {verdict.explanation}")
        elif every and check.lines:
            page = f", page {check.page_label or check.page}" if check.page else ""
            say(f"{place(verdict)}: verified {verdict.source}:{format_lines(check.lines)}{page}")
        for warning in check.all_warnings:
            say(f"{place(verdict)}: (warning) {warning}")
    if report.quotes:
        counts = Counter(verdict.check.status for verdict in report.quotes)
        tally = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
        say(f"{counted(len(report.quotes), 'quote')} in {counted(len(report.files), 'file')}: {tally}.")
    print_commits(report.outcome)


def _as_json(verdict: Judgement) -> dict[str, Any]:
    check = asdict(verdict.check)
    start, end = check.pop("lines") or (None, None)
    where = {"path": verdict.path, "line": verdict.quotation.line, "status": check.pop("status")}
    check |= {"loose": True} if verdict.is_loose else {}
    return {**where, "id": verdict.source, "quote": verdict.quotation.words, "start": start, "end": end, **check}
