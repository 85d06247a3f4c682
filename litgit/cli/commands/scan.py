import shlex
from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import nearby, print_json, say
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.importing.inputs import is_routine
from litgit.importing.new_files import ScanReport, scan_folder
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    corpus = open_corpus(arguments.corpus)
    folder = arguments.folder or nearby(corpus.root)
    with saying_if_slow("reading the files"):
        report = scan_folder(corpus, folder)
    if arguments.json:
        left_out = [{"path": item.given, "status": item.status, "reason": item.reason} for item in report.left_out]
        files = {"files": list(map(asdict, report.new)), "imported": list(map(asdict, report.imported))}
        print_json({"folder": folder, **files, "left_out": left_out})
    else:
        _print_report(report, folder)
    return 0 if report.new else 1


def _print_report(report: ScanReport, folder: str) -> None:
    for file in report.new:
        length = counted(file.pages, "page") if file.pages is not None else file.format
        say(f"{length:>12}  {file.path}" + (f"  [the same file as {file.same_as}]" if file.same_as else ""))
    unusable = [item for item in report.left_out if not is_routine(item)]
    for item in unusable:
        say(f"{'unreadable' if item.status == 'failed' else 'other kind':>12}  {item.given}: {item.reason}")
    pages = sum(file.pages or 0 for file in report.new if not file.same_as)
    parts = [f"{counted(len(report.new), 'file')} not yet imported" + (f" ({counted(pages, 'page')})" if pages else "")]
    parts.append(f"{len(report.imported):,} imported")
    parts += [f"{len(unusable):,} that litgit cannot read"] if unusable else []
    parts += [f"{routine:,} hidden or the corpus's own"] if (routine := len(report.left_out) - len(unusable)) else []
    say(f"{', '.join(parts)}.")
    if report.new:
        say(f"To import them: litgit import {shlex.quote(folder)}")
