from argparse import Namespace
from dataclasses import asdict

from litgit.cli.commands import corpus_if_any
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.errors import LitgitError
from litgit.libraries.layout import READING_REPORT, open_library
from litgit.libraries.reading_ledger import reading_report, resolve_question
from litgit.libraries.reading_report import BookReading, ReadingReport, alert_for, write_report

_COLUMNS = ("book", "reads", "unique lines", "repeated", "covered", "tokens", "repeated", "budget")


def run(arguments: Namespace) -> int:
    if (arguments.resolve is None) != (arguments.resolution is None):
        raise LitgitError("--resolve N and --resolution TEXT go together")
    if arguments.resolve and arguments.dry_run:
        raise LitgitError("--resolve writes to the ledger, so it cannot go with --dry-run")
    corpus = corpus_if_any(arguments)
    library = open_library(arguments.library, corpus.root if corpus else None)
    if arguments.resolve:
        note(f"Resolved: {resolve_question(library, arguments.resolve, arguments.resolution).question}")
    report = reading_report(library)
    has_reads = any(book.reads for book in report.sources.values())
    is_wanted = not arguments.dry_run and (has_reads or library.file(READING_REPORT).is_file())
    is_written = is_wanted and write_report(library, report)
    alerts = [alert_for(slug, book) for slug, book in report.sources.items() if book.budget_alert]
    if arguments.json:
        print_json({**asdict(report), "alerts": alerts, "written": [READING_REPORT] if is_written else []})
    else:
        _show(report, with_unread=arguments.unread)
        if not has_reads:
            say("No read is on record. `litgit read BOOK --ledger` records one.")
    warn([*alerts, *report.warnings])
    if is_written:
        note(f"Wrote {nearby(library.file(READING_REPORT))}")
    return int(arguments.strict and bool(alerts or report.open_questions))


def _show(report: ReadingReport, *, with_unread: bool) -> None:
    table = [_COLUMNS, *(_row(slug, book) for slug, book in report.sources.items())] if report.sources else []
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        say("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]))
    for slug, book in report.sources.items() if with_unread else ():
        spans = ", ".join(f"{start}-{end}" for start, end in book.unread)
        say(f"Unread in {slug}: {spans or ('nothing' if book.lines else 'unknown')}")
    if report.open_questions:
        say()
        say("Open questions. Close one with --resolve N --resolution TEXT.")
    for question in report.open_questions:
        say(f"{question.number:>4}  {question.source}:L{question.start}-L{question.end}  {question.question}")


def _row(slug: str, book: BookReading) -> tuple[str, ...]:
    at_least = "+" * bool(book.uncounted_reads)
    return (
        slug,
        f"{book.reads:,}",
        f"{book.unique_lines:,}",
        f"{book.repeated_lines:,}",
        "?" if book.coverage_fraction is None else f"{book.coverage_fraction:.1%}",
        f"{book.input_tokens:,}{at_least}",
        f"{book.repeated_tokens:,}{at_least}",
        "?" if book.output_budget is None else f"{book.output_budget:,}",
    )
