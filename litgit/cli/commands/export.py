import sys
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path

from litgit.cli.commands.project import scope_for
from litgit.cli.options.filters import selection_from
from litgit.cli.output import note, print_json, say_lines, warn
from litgit.cli.prompting import saying_if_slow
from litgit.corpus.corpus import open_corpus
from litgit.exporting.exporter import export_sources
from litgit.exporting.formats import FORMATS, OLDER_FORMATS
from litgit.exporting.options import ExportOptions
from litgit.exporting.report import ExportProblem, ExportReport
from litgit.text.wording import counted, some_of

_MOST_KEYS = 20


def run(arguments: Namespace) -> int:
    output = None if arguments.output in ("-", "/dev/stdout") else arguments.output
    corpus = open_corpus(arguments.corpus)
    scope = scope_for(corpus, is_search=False) if arguments.project else None
    options = ExportOptions(
        format=arguments.format,
        words=arguments.words,
        selection=replace(selection_from(arguments), ids=scope.sources if scope else None),
        cited_in=arguments.cited_in or (),
        macros=arguments.macro or (),
        output=output,
        check=arguments.check,
        force=arguments.force,
        aliases=arguments.aliases,
        with_local=arguments.with_local,
    )
    with saying_if_slow("writing the entries"):
        report = export_sources(corpus, options)
    for entry in scope.dangling if scope else ():
        report.problems.append(ExportProblem("unknown", f"{entry.id} is left out: {entry.reason}", entry.id))
    output = report.output or output
    if arguments.json:
        print_json({**asdict(report), "text": None if output else report.text, "output": output})
    elif output:
        say_lines(_outcome(report, output))
    elif report.text and sys.stdout.isatty():
        say_lines(report.text.replace("\r\n", "\n").removesuffix("\n"))
    else:
        # The same bytes as in a file, whatever the locale and the system's line ends.
        sys.stdout.buffer.write(report.text.encode())
    warn(report.warnings)
    for problem in report.problems:
        note(f"{problem.path}:{problem.line}: {problem.message}" if problem.path else problem.message)
    if report.no_match:
        note("No source matches.")
        if any(Path(word).suffix[1:].isalpha() for word in arguments.words):
            note("The words choose sources. Give a file to write with -o, and a manuscript with --cited-in.")
    return 1 if report.problems or report.no_match or report.state in ("stale", "absent") else 0


def _outcome(report: ExportReport, output: str) -> str:
    if report.format in OLDER_FORMATS:
        content = counted(len(report.entries), "source")
    else:
        content = f"{counted(len(report.entries), 'entry', 'entries')} in {FORMATS[report.format]}"
    if report.differences is None:
        return {
            "written": f"Wrote {output}: {content}",
            "unchanged": f"{output} is up to date: {content}",
            "absent": f"{output} is not there. Export without --check to write it.",
            "kept": f"{output} was not written.",
        }[report.state or ""]
    lines = [f"  {kind}: {some_of(keys, _MOST_KEYS)}" for kind, keys in asdict(report.differences).items() if keys]
    layout = f"  its entries say the same, but are not laid out as litgit writes {FORMATS.get(report.format)}"
    return "\n".join([f"{output} is stale. Export without --check to renew it.", *(lines or [layout])])
