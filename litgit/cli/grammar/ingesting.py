"""Fetching what was marked, and what is still wanted."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command, add_jobs
from litgit.cli.grammar.stages import add_stage_options


def _add_importing(parser: ArgumentParser) -> None:
    parser.add_argument("--branch", metavar="NAME", help="commit on this branch, and stay there")
    parser.add_argument("--local", action="store_true", help="keep the texts on this machine, and out of git")
    add_jobs(parser)


def _ingest(parser: ArgumentParser) -> None:
    again = f"look again for the texts of these stubs, or of all, and leave the queue alone; each is {SOURCE}"
    parser.add_argument("--retry-stubs", nargs="*", metavar="SOURCE", help=again)
    _add_importing(parser)
    add_stage_options(parser)


def _wanted(parser: ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group()
    export = "write the list as Markdown (default: WANTED.md in the corpus's folder)"
    job.add_argument("-o", "--export", nargs="?", const="", metavar="FILE", help=export)
    job.add_argument("--promote-dir", metavar="DIR", help="import the PDFs in this folder that are stubs' texts")
    _add_importing(parser)
    add_stage_options(parser, network=False)


COMMANDS: tuple[Command, ...] = (
    Command(
        "expand ingest",
        "fetch the works that are marked in the queue",
        "[x] looks for an open copy at arXiv, PubMed Central, the open-access addresses and their\n"
        "landing pages, and takes only a PDF of the right work. What cannot be had, and [s], become\n"
        "stubs. The exit status is 1 if nothing is marked, or if a service could not be asked: those\n"
        "rows keep their marks, and the next run goes on.",
        ("", "--branch more-tides", "--retry-stubs", "--retry-stubs holm_1998"),
        _ingest,
        "expand_ingest",
    ),
    Command(
        "wanted",
        "list the stubs by citation degree, or import their PDFs",
        "The degree is the number of sources known to cite the work or be cited by it. --promote-dir\n"
        "matches PDFs to stubs by their own DOI, then by title, and never moves or changes a file.\n"
        "Nothing is sent. The exit status is 1 if there is no stub, or if no PDF was taken.",
        ("", "--export", "--promote-dir ~/Downloads"),
        _wanted,
    ),
)
