from argparse import Namespace
from dataclasses import asdict

from litgit.checks.problem import Problem
from litgit.citing.checking import check_manuscript
from litgit.citing.report import CitedQuote, CiteReport, Evidence
from litgit.cli.output import note, print_json, say, warn
from litgit.cli.output.marks import injection_mark
from litgit.cli.output.problems import count_errors, problem_line, status_of, tally_of
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.text.wording import counted, shorten


def run(arguments: Namespace) -> int:
    with saying_if_slow("checking the manuscript"):
        report = check_manuscript(open_corpus(arguments.corpus), arguments.files, evidence=arguments.evidence)
    errors = count_errors(report.problems)
    warnings = len(report.problems) - errors
    if arguments.json:
        problems = [problem.as_json() for problem in report.problems]
        print_json({**asdict(report), "problems": problems, "errors": errors, "warnings": warnings})
    else:
        _show_quotes_and_problems(report)
        _show_evidence(report.evidence)
        warn(report.notes)
        _sum_up(report.counts, tally_of(report.problems))
    return status_of(report.problems, arguments.strict)


def _show_quotes_and_problems(report: CiteReport) -> None:
    order = {path: number for number, path in enumerate(report.files)}
    # A near or missing quotation has its problem. Scare quotes that cite nothing would drown the rest.
    quotes = [one for one in report.quotes if one.status == "verified" or (one.status == "unchecked" and _is_told(one))]
    rows: list[CitedQuote | Problem] = [*quotes, *report.problems]
    for row in sorted(rows, key=lambda row: (order.get(row.path, len(order)), row.path, row.line)):
        say(problem_line(row) if isinstance(row, Problem) else f"{row.path}:{row.line}: {_describe(row)}")


def _is_told(quote: CitedQuote) -> bool:
    return bool(quote.cited) or len(quote.text.split()) > 2


def _describe(row: CitedQuote) -> str:
    where = f"{row.location}{_page(row.page, row.page_label)}" if row.status == "verified" else row.reason
    caveat = " (the cited page could not be checked)" * (row.page_check == "unchecked")
    return f"{row.status} “{shorten(row.text, 60)}”: {where}{caveat}"


def _page(page: int | None, label: str | None) -> str:
    return f", p. {label}" if label else f", page {page} of the file" if page else ""


def _show_evidence(evidence: list[Evidence]) -> None:
    if evidence:
        say()
        say("Passages that share words with each citing sentence. They may say something else: read them and judge.")
    last = None
    for one in evidence:
        if last != (one.path, one.line, one.sentence):
            last = (one.path, one.line, one.sentence)
            say()
            say(f"{one.path}:{one.line}: {one.sentence}")
        say(f"  {one.cited}" + (f" ({one.note})" if one.note else ""))
        for passage in one.passages:
            place = f"{passage.location}{_page(passage.page, passage.page_label)} {injection_mark(passage.injection)}"
            say(f"    {place.rstrip()}: {' '.join(passage.text.split())}")


def _sum_up(counts: dict[str, int], tally: str) -> None:
    named = f"{counted(counts['citations'], 'citation')} and {counted(counts['mentions'], 'author-year mention')}"
    note(f"{named}; {counted(counts['works'], 'work')} in the corpus, {counts['works_without_text']:,} without text.")
    if counts["quotes"]:
        wrong = "".join(f", {counts[status]:,} {status}" for status in ("near", "missing") if counts[status])
        uncited = f" ({counts['uncited']:,} with no citation nearby)" if counts["uncited"] else ""
        quotes = f"{counted(counts['quotes'], 'quotation')}: {counts['verified']:,} verified{wrong}"
        note(f"{quotes}, {counts['unchecked']:,} not checked{uncited}.")
    if counts["pages_unchecked"]:
        pages = f"{counts['pages_unchecked']:,} of {counted(counts['pages'], 'cited page')}"
        note(f"{pages} could not be checked: the printed page numbers are not known.")
    note(f"{tally.capitalize()}. What is said of a work outside quotation marks is not checked.")
