"""`list --zotero`, and importing from its results."""

import os
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from litgit.bibliography.zotero.locating import NoLibraryError, locate_library
from litgit.cli.commands import corpus_to_write
from litgit.cli.options.filters import selection_from
from litgit.cli.output import nearby, note, print_json, say, terminal_width, warn
from litgit.cli.prompting import ask, can_prompt
from litgit.corpus.corpus import Corpus, open_corpus
from litgit.corpus.record import people_of
from litgit.corpus.selection import describe_unjudged
from litgit.errors import LitgitError
from litgit.importing.entries.browsing import BrowseResult, Browsing, PickError, browse, picked_results
from litgit.text.names import family_name
from litgit.text.wording import counted, shorten

# A DOI has a slash too.
_LIKE_A_PATH = re.compile(r"^(?!10\.\d+/|doi:|https?:).*[\\/]|^~|\.(?:json|sqlite|bib|ris)$", re.IGNORECASE)
_WIDEST_NAME, _WIDEST_AUTHOR, _NARROWEST_TITLE = 36, 20, 30


def run(arguments: Namespace) -> int:
    if arguments.pick == "" and not can_prompt():
        raise LitgitError("--pick needs a terminal to ask on. Elsewhere give the numbers: --pick 1,3-5 or --pick all.")
    corpus = open_corpus(arguments.corpus) if arguments.pick is None else corpus_to_write(arguments)
    given, words = _path_and_words(arguments)
    library, selection = _library(given, corpus), selection_from(arguments)
    base = Path(arguments.zotero_base) if arguments.zotero_base else None
    # Works that are not imported have no id to sort by.
    order = {"sort": None if arguments.sort == "id" else arguments.sort, "reverse": arguments.reverse}
    found = browse(corpus, library, words, selection, zotero_base=base, limit=arguments.limit or None, **order)
    # The list to pick from must be seen, wherever the results go.
    if arguments.pick == "" and (arguments.json or not sys.stdout.isatty()):
        _print_results(found, library, note)
    elif not arguments.json:
        _print_results(found, library, say)
    warn([f"{source.id} is not listed: {source.reason}. See `litgit check`." for source in found.unreadable])
    warn([*describe_unjudged(found.unjudged), *found.warnings])
    keys = _pick(found.results, arguments.pick) if arguments.pick is not None and found.results else []
    listed = _as_json(found, library) if arguments.json else None
    if keys and library:
        return _import(corpus, library, keys, base, listed)
    if listed:
        print_json(listed | ({} if arguments.pick is None else {"items": [], "commits": []}))
    return 1 if found.unreadable or (not found.results and (words or selection or arguments.pick is not None)) else 0


def _path_and_words(arguments: Namespace) -> tuple[str | None, list[str]]:
    """In `list --zotero tides`, the parser takes the first word for the library."""
    value = arguments.zotero
    if not value or os.path.exists(value) or _LIKE_A_PATH.search(value):
        return value or None, arguments.words
    return None, [value, *arguments.words]


def _library(given: str | None, corpus: Corpus) -> Path | None:
    try:
        return locate_library(given, corpus.root)
    except NoLibraryError as error:
        note(f"litgit: {error}\nSearching the corpus alone.")
        return None


def _print_results(found: Browsing, library: Path | None, show: Callable[[str], None]) -> None:
    rows = [_cells(number, result) for number, result in enumerate(found.results, 1)]
    widths = [min(_WIDEST_NAME, max(map(len, column))) for column in zip(*rows, strict=True)]
    columns = terminal_width() if sys.stdout.isatty() else None
    for result, cells in zip(found.results, rows, strict=True):
        start = "".join(f"{cell:{width}}  " for cell, width in zip(cells, widths, strict=True))
        title, remark = result.record.text("title") or "", _remark(result)
        room = max(_NARROWEST_TITLE, columns - len(start) - len(remark)) if columns else len(title)
        show(start + shorten(title, room) + remark)
    counts = Counter[str](result.status for result in found.results)
    labels = {"IMPORTED": "imported", "PDF AVAILABLE": "with a PDF available", "NO PDF": "with no PDF"}
    parts = ", ".join(f"{counts[status]:,} {label}" for status, label in labels.items() if counts[status])
    cut = f" and {found.matches - len(rows):,} more cut by --limit" if found.matches > len(rows) else ""
    show(f"{counted(len(rows), 'result')}{f' ({parts})' if parts else ''}{cut}.")
    zotero = f"{counted(found.items, 'item')} of {nearby(library)}" if library else "no Zotero library"
    show(f"Searched {zotero}, and {found.coverage}.")


def _cells(number: int, result: BrowseResult) -> list[str]:
    record, people = result.record, people_of(result.record)
    name = result.source.id if result.source else record.text("bib_key") or record.text("zotero_key") or "-"
    author = shorten(family_name(people[0]), _WIDEST_AUTHOR) + " et al." * (len(people) > 1) if people else "?"
    return [str(number), f"[{result.status}]", name, str(record.number("year") or "n.d."), author]


def _remark(result: BrowseResult) -> str:
    kind = result.file.suffix[1:].upper() if result.file else ""
    if result.is_file_waiting:
        return f"  (a stub; its {kind} is waiting in Zotero)"
    if result.source:
        return "  (a stub)" if result.source.text.kind == "stub" else ""
    return f"  (as {kind})" if kind not in ("", "PDF") else ""


def _pick(results: list[BrowseResult], typed: str) -> list[str]:
    picked = picked_results(results, typed) if typed else _ask(results)
    for result in picked:
        if not result.entries and typed.lower() != "all" and result.source:
            note(f"{result.source.id} is imported already, and is not in the library.")
        elif not result.keys and not result.source:
            warn([f"{result.record.text('title')!r} has no key to be picked by; import the whole export instead"])
    keys = [key for result in picked for key in result.keys]
    if not keys:
        note("Nothing was imported.")
    return keys


def _ask(results: list[BrowseResult]) -> list[BrowseResult]:
    sys.stdout.flush()
    while True:
        try:
            return picked_results(results, ask("Import which? (as in 1,3-5, or all; Enter for none)"))
        except PickError as error:
            note(f"{error}.")


def _import(corpus: Corpus, library: Path, keys: list[str], base: Path | None, listed: dict[str, Any] | None) -> int:
    from litgit.cli.commands.import_ import import_with_progress
    from litgit.cli.output.imports import exit_status, items_as_json, print_items
    from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
    from litgit.importing.options import ImportOptions

    report = import_with_progress(corpus, [str(library)], ImportOptions(keys=keys, zotero_base=base))
    if listed:
        imported = items_as_json(report) | outcome_as_json(report.outcome)
        print_json(listed | imported | {"warnings": list(dict.fromkeys(listed["warnings"] + imported["warnings"]))})
    else:
        print_items(report)
        print_commits(report.outcome)
    note_unfinished(report.outcome)
    return exit_status(report)


def _as_json(found: Browsing, library: Path | None) -> dict[str, Any]:
    return {
        "sources": [result.source.record.fields for result in found.results if result.source],
        "results": [_result_as_json(number, result) for number, result in enumerate(found.results, 1)],
        "library": str(library) if library else None,
        "library_items": found.items,
        "unreadable": list(map(asdict, found.unreadable)),
        "coverage": found.coverage,
        "matches": found.matches,
        "truncated": found.matches > len(found.results),
        "unjudged": found.unjudged,
        "warnings": found.warnings,
    }


def _result_as_json(number: int, result: BrowseResult) -> dict[str, Any]:
    record = result.record
    return {
        "number": number,
        "status": result.status,
        "score": result.score,
        "id": result.source.id if result.source else None,
        "key": record.text("bib_key"),
        "zotero_key": (result.entries[0].fields if result.entries else record.fields).get("zotero_key"),
        "title": record.text("title"),
        "authors": record.texts("authors"),
        "year": record.number("year"),
        "doi": record.text("doi"),
        "in_library": bool(result.entries),
        "file": str(result.file) if result.file else None,
        "file_waiting": result.is_file_waiting,
    }
