from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from litgit.cli.commands import corpus_to_write
from litgit.cli.commands.project import list_imported, require_sound_sub_index
from litgit.cli.inputs.reading import read_options
from litgit.cli.output import note, print_json, warn
from litgit.cli.prompting import can_prompt, progress_bar
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.importing.documents.warming import worker_for
from litgit.text.wording import counted

# The importer itself is loaded only once a worker has been started, so that the two load at the same time.
if TYPE_CHECKING:
    from litgit.importing.options import ImportOptions
    from litgit.importing.records.overrides import Reviewer
    from litgit.importing.report import ImportReport

_ENDINGS = (".json", ".sqlite", ".bib", ".ris", ".csv", ".pdf", "/")

_FIELDS = {
    "title": "title",
    "author": "authors",
    "year": "year",
    "type": "doc_type",
    "parent": "parent_doc",
    "pages": "pages",
}


def run(arguments: Namespace) -> int:
    with worker_for(() if arguments.as_book else arguments.paths):
        return _import(arguments)


def _import(arguments: Namespace) -> int:
    from litgit.importing.options import ImportOptions

    is_book = arguments.as_book or arguments.urls_from is not None
    if arguments.show_unreached and not is_book:
        raise LitgitError("--show-unreached is for --as-book")
    if not arguments.paths and arguments.zotero is None and not is_book:
        raise LitgitError("give a PATH or an identifier to import, or --zotero\nSee `litgit import --help`.")
    require_sound_sub_index(arguments)
    corpus = corpus_to_write(arguments)
    paths, keys = (arguments.paths, []) if arguments.zotero is None else _with_zotero(corpus, arguments)
    options = ImportOptions(
        copy=arguments.copy,
        local=arguments.local,
        dry_run=arguments.dry_run,
        commit=not arguments.no_commit,
        commit_each=arguments.commit_each,
        branch=arguments.branch,
        jobs=arguments.jobs,
        reading=read_options(arguments),
        overrides={key: value for flag, key in _FIELDS.items() if (value := getattr(arguments, flag)) is not None},
        review=_reviewer(corpus) if arguments.interactive else None,
        prefer=arguments.prefer,
        restore=arguments.restore,
        lookup=arguments.lookup,
        stub=arguments.stub,
        attachments=not arguments.no_attachments,
        keys=[*keys, *(arguments.key or ())],
        tags=arguments.tag or (),
        collections=arguments.collection or (),
        zotero_base=Path(arguments.zotero_base).expanduser().absolute() if arguments.zotero_base else None,
    )
    if is_book:
        return _import_book(corpus, arguments, options)
    return _tell(corpus, import_with_progress(corpus, paths, options, offline=arguments.offline), arguments)


def _import_book(corpus: Corpus, arguments: Namespace, options: ImportOptions) -> int:
    from litgit.books.assembling import BookError, assemble_book, assemble_urls, without_credentials
    from litgit.cli.output.book_order import order_as_json, show_left_out, show_order
    from litgit.importing.joined_books import import_book
    from litgit.importing.records.overrides import checked_overrides
    from litgit.sharing.restoring import restore_imported

    places = [*arguments.paths, *([] if arguments.urls_from is None else [arguments.urls_from])]
    if len(places) != 1:
        raise LitgitError("--as-book takes one book: a folder, a git URL, or --urls-from FILE")
    for flag in ("zotero", "zotero_base", "collection", "tag", "key", "no_attachments", "stub", "lookup"):
        if getattr(arguments, flag) not in (None, False):
            raise LitgitError(f"--{flag.replace('_', '-')} does not go with --as-book")
    checked_overrides(corpus, options.overrides)  # before the wait for a clone
    limits, offline = corpus.settings.limits, arguments.offline
    try:
        if arguments.paths:
            book = assemble_book(places[0], limits=limits, offline=offline, notify=note)
        else:
            book = assemble_urls(Path(places[0]).expanduser(), limits=limits, offline=offline, notify=note)
    except BookError as error:
        raise LitgitError(f"{without_credentials(places[0])}: {error}") from None
    warn(book.warnings)
    if not arguments.json:
        (show_order if options.dry_run or arguments.verbose else show_left_out)(book, arguments.show_unreached)
    report = restore_imported(corpus, import_book(corpus, book, options, notify=note), options, notify=note)
    return max(_tell(corpus, report, arguments, {"book": order_as_json(book)}), int(bool(book.missing)))


def _tell(corpus: Corpus, report: ImportReport, arguments: Namespace, more: dict[str, Any] | None = None) -> int:
    from litgit.cli.output.imports import exit_status, items_as_json, plan_as_json, print_items, print_plan
    from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits

    listed = list_imported(corpus, report.items, arguments) if arguments.project else {}
    more = {**(more or {}), **({"project": listed} if arguments.project else {})}
    if arguments.json:
        plan = {"dry_run": True, "plan": plan_as_json(report.plan)} if arguments.dry_run else {}
        print_json({**items_as_json(report), **outcome_as_json(report.outcome), **plan, **more})
    else:
        print_items(report, verbose=arguments.verbose)
        print_commits(report.outcome)
        if arguments.dry_run:
            print_plan(report.plan)
    note_unfinished(report.outcome)
    for error in report.unavailable:
        note(f"litgit: {error}")
    if report.pending:
        note(f"Pending: {counted(len(report.pending), 'input')}. The same command goes on from there.")
    return 2 if "error" in listed else exit_status(report)


def _with_zotero(corpus: Corpus, arguments: Namespace) -> tuple[list[str], list[str]]:
    """The paths, the library's first, and the words that are no paths and so citation keys."""
    from litgit.bibliography.zotero.locating import locate_library

    def is_path(word: str) -> bool:
        looks_like_one = word.startswith(("/", ".", "~")) or word.lower().endswith(_ENDINGS)
        return looks_like_one or os.path.lexists(word) or os.path.isdir(os.path.dirname(word))

    library = locate_library(arguments.zotero if is_path(arguments.zotero) else None, corpus.root)
    keys = [word for word in (arguments.zotero, *arguments.paths) if word and not is_path(word)]
    return [str(library), *filter(is_path, arguments.paths)], keys


def _reviewer(corpus: Corpus) -> Reviewer:
    from litgit.cli.commands.import_interactive import review_proposal

    if not can_prompt():
        flags = ", ".join(f"--{flag}" for flag in _FIELDS)
        raise LitgitError(f"--interactive needs a terminal. Elsewhere use --dry-run, and then {flags}.")
    return lambda proposal: review_proposal(corpus, proposal)


def import_with_progress(
    corpus: Corpus, paths: Sequence[str], options: ImportOptions, *, offline: bool = False
) -> ImportReport:
    from litgit.importing.any_input import import_any
    from litgit.sharing.restoring import restore_imported

    with progress_bar("Converting") as progress:
        report = import_any(corpus, paths, options, offline=offline, progress=progress, notify=note)
    with progress_bar("Making local texts") as progress:
        return restore_imported(corpus, report, options, progress=progress, notify=note)
