import sys
from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import note, print_json, say_lines, warn
from litgit.cli.selecting import selection_from
from litgit.corpus.corpus import open_corpus
from litgit.exporting.exporter import ExportOptions, ExportReport, export_sources
from litgit.exporting.formats import FORMATS
from litgit.text.wording import counted, some_of

_MOST_KEYS = 20


def run(arguments: Namespace) -> int:
    output = None if arguments.output in ("-", "/dev/stdout") else arguments.output
    options = ExportOptions(
        format=arguments.format,
        words=arguments.words,
        selection=selection_from(arguments),
        cited_in=arguments.cited_in or (),
        macros=arguments.macro or (),
        output=output,
        check=arguments.check,
        force=arguments.force,
        aliases=arguments.aliases,
    )
    report = export_sources(open_corpus(arguments.corpus), options)
    if arguments.json:
        print_json({**asdict(report), "text": None if output else report.text, "output": output})
    elif output:
        say_lines(_outcome(report, output))
    elif sys.stdout.isatty():
        say_lines(report.text.replace("\r\n", "\n").removesuffix("\n"))
    else:
        # The same bytes as in a file, whatever the locale and the system's line ends.
        sys.stdout.buffer.write(report.text.encode())
    warn(report.warnings)
    for problem in report.problems:
        note(f"{problem.path}:{problem.line}: {problem.message}" if problem.path else problem.message)
    if report.no_match:
        note("No source matches.")
    return 1 if report.problems or report.no_match or report.state in ("stale", "absent") else 0


def _outcome(report: ExportReport, output: str) -> str:
    content = f"{counted(len(report.entries), 'entry', 'entries')} in {FORMATS[report.format]}"
    if report.differences is None:
        return {
            "written": f"Wrote {output}: {content}",
            "unchanged": f"{output} is up to date: {content}",
            "absent": f"{output} is not there. Export without --check to write it.",
            "kept": f"{output} was not written.",
        }[report.state or ""]
    lines = [f"  {kind}: {some_of(keys, _MOST_KEYS)}" for kind, keys in asdict(report.differences).items() if keys]
    layout = f"  its entries say the same, but are not laid out as litgit writes {FORMATS[report.format]}"
    return "\n".join([f"{output} is stale. Export without --check to renew it.", *(lines or [layout])])
