from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from litgit.checks.problem import CheckReport
from litgit.cli.commands import corpus_if_any
from litgit.cli.output import nearby, note, print_json, say
from litgit.cli.output.problems import Problems
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.text.wording import counted

if TYPE_CHECKING:
    from litgit.checks.skills.judging import LibraryReport


def run(arguments: Namespace) -> int:
    has_books = bool(arguments.books or arguments.urls_from)
    if arguments.record and arguments.staged:
        raise LitgitError("--record writes the verdict on the files on disk. Leave out --staged.")
    supplied: dict[str, Any] = {}
    if arguments.staged and not arguments.paths:
        if has_books or arguments.layout:
            raise LitgitError("with --staged, --books and --layout need the library's PATH")
        from litgit.checks.targets import check_staged_libraries

        reports = check_staged_libraries(Path.cwd())
    else:
        reports = _named(arguments, supplied if has_books else None)
    found = Problems([CheckReport(Corpus(report.project), report.problems, 0) for report in reports])
    recorded = _record(reports) if arguments.record else []
    if arguments.json:
        print_json({**_as_json(reports, found), **supplied, "recorded": list(map(str, recorded))})
    elif found.problems or not arguments.quiet:
        found.show()
        _sum_up(reports, found, recorded, is_staged=arguments.staged)
    is_book_lost = bool(supplied.get("failures")) or any(not book["references"] for book in supplied.get("books", ()))
    return max(found.status(arguments.strict), int(is_book_lost))


def _named(arguments: Namespace, supplied: dict[str, Any] | None) -> "list[LibraryReport]":
    from litgit.checks.skills.checking import check_library, libraries_named

    corpus = _corpus(arguments)
    folders = list(dict.fromkeys(one for path in arguments.paths or [None] for one in libraries_named(path, corpus)))
    texts, guesses = _books(arguments, corpus, folders, supplied) if supplied is not None else ({}, {})
    reports = []
    for folder in folders:
        report = check_library(
            folder, corpus, books=texts.get(folder), layout=arguments.layout, staged=arguments.staged
        )
        reports.append(replace(report, unchecked=report.unchecked + guesses.get(folder, [])))
    return reports


def _corpus(arguments: Namespace) -> Corpus | None:
    """The check needs none, so it goes on where those nearby are several, or broken."""
    try:
        return corpus_if_any(arguments)
    except LitgitError as error:
        if arguments.corpus is not None:
            raise
        note(f"Checking without a corpus: {error}")
        return None


def _books(
    arguments: Namespace, corpus: Corpus | None, folders: list[Path], supplied: dict[str, Any]
) -> tuple[dict[Path, dict[str, str]], dict[Path, list[str]]]:
    """For each library, the texts by slug and what is unsure about them. `supplied` gets the account of each input."""
    from litgit.checks.skills.checking import subject_at
    from litgit.cli.inputs.books import books_from, tell_of
    from litgit.skill.pairing import pair_books

    books, failures = books_from(Namespace(**vars(arguments), inputs=arguments.books), corpus)
    tell_of(books, failures)
    pairs = {f: pair_books(subject_at(f, corpus, arguments.layout, staged=arguments.staged), books) for f in folders}
    supplied |= {"books": [], "failures": [{"input": one.given, "reason": one.reason} for one in failures]}
    for book in books:
        own = [pair for found in pairs.values() for pair in found if pair.book is book]
        references = [{"slug": pair.slug, "by": pair.by} for pair in own]
        supplied["books"].append({"input": book.given, "title": book.title, "references": references})
        for pair in own:
            note(f"{book.given}: the book of {pair.slug}, by its {pair.by}.")
        if not own:
            note(f"{book.given}: no one reference is clearly of “{book.title}”. Name the file as the reference's slug.")
    guess = "{} was taken for the book of {} by its {}, and may be another edition or another work."
    return (
        {folder: {pair.slug: pair.book.text for pair in found} for folder, found in pairs.items()},
        {f: [guess.format(p.book.origin, p.slug, p.by) for p in found if p.by != "hash"] for f, found in pairs.items()},
    )


def _record(reports: "list[LibraryReport]") -> list[Path]:
    from litgit.checks.skills.checking import record_validation

    # A folder with no master is no library, and gets no ledger.
    return [record_validation(report) for report in reports if "master_body_tokens" in report.facts]


def _as_json(reports: "list[LibraryReport]", found: Problems) -> dict[str, Any]:
    libraries = [
        {"library": str(report.project), "layout": report.layout, "facts": report.facts, "unchecked": report.unchecked}
        for report in reports
    ]
    is_one = len(reports) == 1
    return {
        "problems": [{**p.as_json(), "library": str(report.project)} for report in reports for p in report.problems],
        "errors": found.errors,
        "warnings": found.warnings,
        "facts": reports[0].facts if is_one else None,
        "unchecked": [gap if is_one else f"{r.project.name}: {gap}" for r in reports for gap in r.unchecked],
        "libraries": libraries,
    }


def _sum_up(reports: "list[LibraryReport]", found: Problems, recorded: list[Path], *, is_staged: bool) -> None:
    tell = note if found.problems else say
    if not reports:
        tell("No skill library has staged changes.")
    for report in reports:
        facts, own = report.facts, Problems([CheckReport(Corpus(report.project), report.problems, 0)])
        about = [f"{report.layout} layout", counted(facts["books"], "book")]
        if "master_budget" in facts:
            about.append(f"master {facts['master_body_tokens']:,} of {facts['master_budget']:,} tokens")
        if "acceptance" in facts:
            about.append("suite unrun" if facts["acceptance"] == "unrun" else f"results {facts['acceptance']}")
        name = Path(report.project, facts["skill_root"]).name
        tell(f"Checked {name}{' as staged' * is_staged} ({', '.join(about)}): {own.tally}.")
        for gap in report.unchecked:
            tell(f"  {gap}")
    for file in recorded:
        tell(f"Recorded in {nearby(file)}.")
    if found.problems:
        again = "Mend the files, `git add` them, and commit again. " * (is_staged and found.errors > 0)
        note(again + found.advice(fix=False))
