from argparse import Namespace
from dataclasses import asdict

from litgit.cli.output import nearby, note, print_json, say, warn
from litgit.cli.prompting import progress_bar
from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.report.options import SiteOptions
from litgit.report.site import write_report
from litgit.text.wording import counted


def run(arguments: Namespace) -> int:
    if arguments.output == "":
        raise LitgitError("-o needs the name of a folder.")
    corpus = open_corpus(arguments.corpus)
    options = SiteOptions(texts=arguments.texts, local_texts=arguments.local_texts, notes=arguments.notes)
    with progress_bar("Reading reference lists") as reading, progress_bar("Writing pages") as writing:
        report = write_report(corpus, arguments.output, options, reading=reading, writing=writing)
    if arguments.json:
        print_json({**asdict(report), "folder": nearby(report.folder), "index": nearby(report.index)})
    else:
        parts = [counted(report.sources, "source"), counted(report.findings, "finding")]
        parts += [counted(report.citations, "citation"), f"{report.wanted:,} wanted"]
        say(f"Wrote {counted(report.pages, 'page')}: {', '.join(parts)}.")
        if report.removed:
            say(f"Removed {counted(report.removed, 'file')} of the earlier report.")
        texts = f"It holds {counted(report.texts, 'full text')}."
        say(texts if options.texts else "Full texts are left out; --texts adds them.")
        if report.local_withheld:
            say(f"Of {counted(report.local_withheld, 'local text')}, it has only what the findings quote.")
        say(f"Open {nearby(report.index)}")
    if report.unverified:
        note(f"Not verified, and marked so: {report.unverified:,} of {report.quotes:,} quotes. See `litgit verify`.")
    warn(report.warnings)
    return 0
