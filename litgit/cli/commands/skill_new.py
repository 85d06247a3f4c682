import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import books_from, require_inputs, tell_of
from litgit.cli.inputs.models import model_from
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import ask, can_prompt, confirm
from litgit.errors import LitgitError, describe_os_error
from litgit.libraries.layout import LIBRARIES, SUITE
from litgit.libraries.suite import parse_suite
from litgit.skill.book import Book, BookFailure
from litgit.skill.choices import choice_for, require_known_books
from litgit.skill.scaffolding.creating import NewReport, ProjectExistsError, new_library, project_for
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    require_inputs(arguments)
    corpus = corpus_if_any(arguments)
    folder = Path(arguments.output or (corpus.root / LIBRARIES if corpus else ".")).expanduser()
    force = _may_replace(arguments, folder)
    purpose, suite = _purpose(arguments), _own_suite(arguments.suite)
    model = model_from(arguments) if suite is None else None
    books, failures = books_from(arguments, corpus)
    tell_of(books, failures)
    if books:
        require_known_books(books, arguments.slug, failures)
    report = new_library(
        arguments.name,
        books,
        folder,
        purpose=purpose,
        depth=arguments.depth,
        modes=_for_these(books, arguments.mode),
        sections=_for_these(books, arguments.sections),
        slugs=_for_these(books, arguments.slug),
        decision_rules=not arguments.no_decision_rules,
        suite=suite,
        model=model,
        force=force,
        notify=note,
    )
    warn(report.warnings)
    (_print_json if arguments.json else _tell)(report, failures)
    return 1 if failures else 0


def _for_these(books: list[Book], choices: list[str]) -> list[str]:
    """Without those for a book that failed."""
    return [choice for choice in choices if any(choice_for(book, [choice]) is not None for book in books)]


def _may_replace(arguments: Namespace, folder: Path) -> bool:
    try:
        project_for(arguments.name, folder, force=arguments.force)
    except ProjectExistsError:
        question = f"{nearby(folder.resolve() / arguments.name)} is there already. Set it aside and start anew?"
        if not can_prompt() or not confirm(question):
            raise
        return True
    return bool(arguments.force)


def _purpose(arguments: Namespace) -> str:
    purpose: str = arguments.purpose.strip()
    if not purpose and can_prompt():
        purpose = ask("What is the library for? Name the tasks that it should help with:")
    if not purpose:
        raise LitgitError("say what the library is for, with --purpose. Its acceptance suite is written from that.")
    return purpose


def _own_suite(path: str | None) -> bytes | None:
    if path is None:
        return None
    try:
        content = Path(path).read_bytes()
        parse_suite(content)
    except OSError as error:
        raise LitgitError(f"cannot read {path}: {describe_os_error(error)}") from None
    except LitgitError as error:
        raise LitgitError(str(error).replace(SUITE, path)) from None
    return content


def _print_json(report: NewReport, failures: list[BookFailure]) -> None:
    library = report.library
    print_json(
        asdict(report)
        | {
            "library": str(library.project),
            "skill_root": library.skill_root,
            "books": [asdict(book) | {"budget": book.budget, "cap": book.cap} for book in report.books],
            "set_aside": report.set_aside and str(report.set_aside),
            "failures": [asdict(failure) for failure in failures],
        }
    )


def _tell(report: NewReport, failures: list[BookFailure]) -> None:
    project = nearby(report.library.project)
    if report.set_aside:
        say(f"What was there is now in {nearby(report.set_aside)}")
    say(f"Made {project}, with templates for {report.library.in_root('SKILL.md')} and:")
    for book in report.books:
        say(f"  {book.reference}  {counted(book.sections, 'section')}, {book.mode}, budget {book.budget:,} tokens")
    say(f"The acceptance suite has {counted(report.tasks, 'task')}, and is unrun.")
    if report.general_tasks:
        say(f"{report.general_tasks} of them fit any subject. Sharpen them in {SUITE} now: distilling freezes them.")
    if failures:
        say(f"{counted(len(failures), 'book')} could not be read. `litgit skill add` adds one later.")
    say(f"Next: litgit skill draft {shlex.quote(project)}")
