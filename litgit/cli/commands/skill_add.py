import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import books_from, tell_of
from litgit.cli.inputs.models import model_from
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import can_prompt
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.errors import LitgitError, describe_os_error
from litgit.libraries.layout import LEDGER, MASTER, Library, open_library
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import is_unwritten
from litgit.skill.book import BookFailure
from litgit.skill.choices import require_known_books
from litgit.skill.scaffolding.adding import AddReport, Followed, add_book
from litgit.skill.scaffolding.house_style import library_around
from litgit.skill.scaffolding.presence import AlreadyThereError
from litgit.text.decoding import DecodingError
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    corpus = corpus_if_any(arguments)
    library, into = _library(arguments, corpus)
    template, model = _template(arguments.file), model_from(arguments)
    if model and not arguments.yes and not can_prompt():
        raise LitgitError(f"nothing was added. Add --yes to send the book to {model.name}, or name no model.")
    books, failures = books_from(arguments, corpus)
    tell_of(books, failures)
    if not books:
        raise LitgitError("no book could be read, so nothing was added.")
    require_known_books(books, arguments.slug, failures)
    reports: list[AddReport] = []
    entries: list[BookEntry] = []
    for book in books:
        try:
            report = add_book(
                library,
                book,
                into=into,
                template=template,
                purpose=arguments.purpose,
                depth=arguments.depth,
                modes=arguments.mode,
                sections=arguments.sections,
                slugs=arguments.slug,
                model=model,
                notify=note,
            )
        except AlreadyThereError as error:
            if model and error.entry and _is_unfinished(library, error.entry):
                note(f"{error} Going on with its draft.")
                entries.append(error.entry)
            elif len(books) == 1:
                raise
            else:
                failures.append(BookFailure(book.given, book.format, str(error)))
                tell_of([], failures[-1:])
            continue
        reports.append(report)
        entries.append(report.book)
        warn(report.warnings)
        if not arguments.json:
            _tell(report)
    unwritten = [entry.slug for entry in entries if _is_unfinished(library, entry)]
    status, draft = 0, None
    if model and unwritten:
        from litgit.cli.commands.skill_draft import drafted

        status, draft = drafted(library, corpus, arguments, model, unwritten)
    elif unwritten and not arguments.json:
        say(f"The core of {MASTER} is as it was. Change it only where the book changes a judgement.")
        say(f"Next: litgit skill draft {shlex.quote(nearby(library.project))}")
    if arguments.json:
        added, failed = list(map(_as_json, reports)), list(map(asdict, failures))
        print_json({"library": str(library.project), "added": added, "failures": failed, "draft": draft})
    return max(status, bool(failures))


def _library(arguments: Namespace, corpus: Corpus | None) -> tuple[Library, Path | None]:
    """The library may be left out, and then the first word is a book."""
    first = arguments.library
    is_book = first and Path(first).is_file() and Path(first).name != MASTER
    if is_book or (first and not arguments.inputs and not arguments.urls_from):
        arguments.library, arguments.inputs = None, [first, *arguments.inputs]
    if arguments.into is None:
        return open_library(arguments.library, corpus.root if corpus else None), None
    into = Path(arguments.into).expanduser()
    if arguments.library is None:
        return library_around(into), into
    given = Path(arguments.library)
    library = library_around(given) if given.is_dir() else open_library(given, corpus.root if corpus else None)
    places = [place for place in (into, library.root / into, library.project / into) if place.is_dir()]
    return library, next((place for place in places if place.resolve().is_relative_to(library.project)), into)


def _template(path: str | None) -> str | None:
    try:
        return None if path is None else decode_text(Path(path).read_bytes())
    except OSError as error:
        raise LitgitError(f"cannot read {path}: {describe_os_error(error)}") from None
    except DecodingError as error:
        raise LitgitError(f"{path} {error}") from None


def _is_unfinished(library: Library, entry: BookEntry) -> bool:
    master, reference = (library.read(library.in_root(path)) or "" for path in (MASTER, entry.reference))
    return is_unwritten(reference) or any(entry.reference in line and is_unwritten(line) for line in master.split("\n"))


def _as_json(report: AddReport) -> dict[str, Any]:
    fields = {key: value for key, value in asdict(report).items() if key != "library"}
    return fields | {"book": asdict(report.book) | {"budget": report.book.budget, "cap": report.book.cap}}


def _tell(report: AddReport) -> None:
    book, path = report.book, report.library.in_root(report.book.reference)
    if report.status == "restored":
        say(f"{book.title} is there already, as {path}. Its text was missing, and is at hand again.")
        return
    say(f"{'Finished adding' if report.status == 'finished' else 'Added'} {book.title}, as the template {path}")
    say(f"  {counted(book.sections, 'section')}, {book.mode}, budget {book.budget:,} tokens")
    if report.followed:
        _tell_followed(report.followed)
    say(f"Also written: {', '.join(file for file in report.files if file != path)}")
    if report.new_tasks:
        say(f"The acceptance suite has {counted(report.new_tasks, 'more task')}. The earlier ones are as they were.")
    if report.results == "stale":
        say("The earlier results are kept, and are stale until `litgit skill evaluate` runs again.")


def _tell_followed(followed: Followed) -> None:
    forms = {
        "shared headings": f"the headings that its {counted(followed.fellows, 'file')} share",
        "given": "the template that you gave",
        "litgit": "litgit's template, since it has none and no file to go by",
    }
    form = forms.get(followed.template, f"the template {followed.template}")
    say(f"Followed this repository's own shape: the folder {followed.folder}/, its way of naming files, and {form}.")
    if followed.linked_in:
        say(f"Linked beside the others in {', '.join(followed.linked_in)}. litgit's own records are in {LEDGER}/.")
