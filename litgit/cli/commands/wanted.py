from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from litgit.cli.commands import corpus_to_write
from litgit.cli.output import NOTHING_CHANGED, nearby, note, print_json, say, warn
from litgit.cli.prompting import progress_bar
from litgit.corpus.corpus import open_corpus
from litgit.corpus.layout import WANTED_EXPORT
from litgit.errors import LitgitError
from litgit.expand.wanted.exporting import export_wanted
from litgit.expand.wanted.listing import Wanted, list_wanted
from litgit.text.wording import counted, shorten


def run(arguments: Namespace) -> int:
    if arguments.promote_dir is not None:
        return _promote(arguments)
    if arguments.branch or arguments.local or arguments.no_commit:
        raise LitgitError("--branch, --local and --no-commit are for --promote-dir. See `litgit wanted --help`.")
    corpus = open_corpus(arguments.corpus)
    with progress_bar("Reading reference lists") as progress:
        report = list_wanted(corpus, progress=progress)
    file = None
    if arguments.export is not None:
        file = Path(arguments.export).expanduser() if arguments.export else corpus.root / WANTED_EXPORT
        report.warnings.extend(export_wanted(corpus, report.stubs, file, dry_run=arguments.dry_run))
    if arguments.json:
        print_json({**asdict(report), "export": file and nearby(file)})
    elif file:
        verb = "Would write" if arguments.dry_run else "Wrote"
        say(f"{verb} {nearby(file)}: {counted(len(report.stubs), 'stub')}. It is an export, and is not committed.")
    else:
        for stub in report.stubs:
            _print(stub)
        say(f"{counted(len(report.stubs), 'stub')}, by the number of sources that cite each or are cited by it.")
    warn(report.warnings)
    return 0 if report.stubs or file else 1


def _print(stub: Wanted) -> None:
    year = f" ({stub.year})" if stub.year else ""
    say(f"{stub.degree:3}  {stub.id}  {shorten(stub.title or 'no title', 80)}{year}")
    lines = [*stub.remarks, *stub.links]
    lines += [f"tried {one.get('step')}: {one.get('reason') or one.get('result')}" for one in stub.tried]
    for line in dict.fromkeys(lines):
        say(f"     {line}")


def _promote(arguments: Namespace) -> int:
    from litgit.cli.commands.expand_ingest import import_options
    from litgit.cli.output.outcomes import note_unfinished, outcome_as_json, print_commits
    from litgit.expand.wanted.promoting import NO_PDF, promote_folder

    corpus, options = corpus_to_write(arguments), import_options(arguments)
    with progress_bar("Reading") as reading, progress_bar("Converting") as converting:
        folder = arguments.promote_dir
        report = promote_folder(corpus, folder, options, reading=reading, converting=converting, notify=note)
    statuses = [item.status for item in report.items]
    if arguments.json:
        items = list(map(asdict, report.items))
        print_json({"items": items, "dry_run": options.dry_run, **outcome_as_json(report.outcome)})
    else:
        listed = [item for item in report.items if item.reason != NO_PDF]
        for item in sorted(listed, key=lambda item: ("untouched", "promoted", "failed").index(item.status)):
            taken = f" -> {item.id}, by its {item.by}" if item.id else ""
            say(f"{item.status:9} {Path(item.input).name}{taken}" + (f": {item.reason}" if item.reason else ""))
        others = len(report.items) - len(listed)
        rest = f" ({others:,} of them not PDFs, and not listed)" if others else ""
        failed = f", {statuses.count('failed'):,} failed" if "failed" in statuses else ""
        say(f"{statuses.count('promoted'):,} promoted{failed}, {statuses.count('untouched'):,} untouched{rest}")
        print_commits(report.outcome)
        if options.dry_run:
            say(NOTHING_CHANGED)
    note_unfinished(report.outcome)
    return 2 if report.outcome.failure else int("failed" in statuses or "promoted" not in statuses)
