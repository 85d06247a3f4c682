import shlex
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands import corpus_if_any
from litgit.cli.inputs.books import books_from, is_offline, require_inputs, tell_of
from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import can_prompt, confirm
from litgit.errors import LitgitError
from litgit.skill.inputs.extracting import ExtractExistsError, ExtractReport, extract_books, require_room
from litgit.skill.inputs.previewing import Preview, preview_books
from litgit.skill.inputs.readable import readable_formats
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    if arguments.check:
        return _check(arguments)
    require_inputs(arguments)
    if arguments.dry_run:
        return _preview(arguments)
    out = Path(arguments.output).expanduser() if arguments.output else None
    replace = out is not None and _may_replace(out, arguments)
    books, failures = books_from(arguments, corpus_if_any(arguments))
    report = extract_books(books, failures, out=out, modes=arguments.mode, replace=replace)
    unreached = {book.given: book.unreached for book in books if book.unreached}
    missing = {book.given: book.missing for book in books if book.missing}
    if arguments.json:
        gaps = {"unreached": unreached, "missing": missing, "warnings": report.warnings}
        print_json({**asdict(report.metadata), "folder": str(report.folder) if report.folder else None, **gaps})
    else:
        _describe(report, sum(map(len, missing.values())))
        for given, files in unreached.items() if arguments.show_unreached else ():
            _list_unreached(given, files)
    warn(report.warnings)
    tell_of([], failures)
    return int(bool(failures or missing))


def _may_replace(out: Path, arguments: Namespace) -> bool:
    try:
        require_room(out, replace=arguments.force)
    except ExtractExistsError:
        if arguments.json or not can_prompt() or not confirm(f"Replace the extract in {out}?"):
            raise
        return True
    return bool(arguments.force)


def _describe(report: ExtractReport, missing_pages: int) -> None:
    if report.folder is None:
        say("No book could be read, so nothing was written.")
        return
    sources = report.metadata.sources
    for one in sources:
        size = f"{counted(one.pages, 'page')}, {counted(one.estimated_tokens, 'token')}"
        chapters = counted(one.chapters_detected, "section") if one.chapters_detected else "no sections found"
        say(f"{one.filename}: lines {one.start_line}-{one.end_line}; {one.format}, {size}, {chapters}")
    failed = f", and {len(report.metadata.failures):,} failed" if report.metadata.failures else ""
    lacking = f" {counted(missing_pages, 'listed page')} could not be read." if missing_pages else ""
    say(f"Extracted {counted(len(sources), 'book')}{failed}.{lacking}")
    say(f"  {nearby(report.folder / 'full_text.txt')}")
    say(f"  {nearby(report.folder / 'metadata.json')}")
    say(f"Next: litgit skill plan {shlex.quote(nearby(report.folder))}")


def _check(arguments: Namespace) -> int:
    if arguments.inputs or arguments.urls_from:
        raise LitgitError("--check takes no books. --dry-run says what would be read of them.")
    formats = readable_formats(jobs=arguments.jobs)
    if arguments.json:
        print_json({"formats": [asdict(one) for one in formats]})
        return 0
    for one in formats:
        said = f"no: {one.reason}" if one.reason else f"yes, with {one.program}" if one.program else "yes"
        say(f"{one.format:9}{said}")
    return 0


def _preview(arguments: Namespace) -> int:
    previews, failures = preview_books(
        arguments.inputs,
        corpus_if_any(arguments),
        urls_from=arguments.urls_from,
        as_book=arguments.as_book,
        offline=is_offline(arguments),
        notify=note,
    )
    if arguments.json:
        books = [{**asdict(one), "order": [step._asdict() for step in one.order]} for one in previews]
        print_json({"dry_run": True, "books": books, "failures": [asdict(failure) for failure in failures]})
    else:
        for preview in previews:
            _list_order(preview, show_unreached=arguments.show_unreached)
        say("This was a dry run: nothing was written.")
    warn([f"{preview.given}: {warning}" for preview in previews for warning in preview.warnings])
    tell_of([], failures)
    return int(bool(failures) or any(preview.missing for preview in previews))


def _list_order(preview: Preview, *, show_unreached: bool) -> None:
    pages = sum(bool(step.path) for step in preview.order)
    say(f"{preview.given}: {preview.format}" + (f", {counted(pages, 'page')}" if pages else ""))
    top = min((step.depth for step in preview.order), default=0)
    for number, step in enumerate(preview.order, 1):
        say(f"{number:5}  {'  ' * (step.depth - top)}{'  '.join(filter(None, (step.path, step.title)))}")
    if show_unreached and preview.order:
        _list_unreached(preview.given, preview.unreached)
    elif preview.unreached:
        say(f"Left out: {counted(len(preview.unreached), 'file')}, which --show-unreached lists")


def _list_unreached(given: str, files: list[str]) -> None:
    say(f"Unreached in {given}:{'' if files else ' nothing'}")
    for file in files:
        say(f"       {file}")
