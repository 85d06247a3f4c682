from argparse import ArgumentParser

from litgit.cli.options.expanding import add_importing, add_stage_options

DETAILS = (
    "The degree is the number of sources known to cite the work or be cited by it. --promote-dir "
    "matches PDFs to stubs by their own DOI, then by title, and never moves or changes a file. "
    "Nothing is sent. The exit status is 1 if there is no stub, or if no PDF was taken."
)
EXAMPLES = ("", "--export", "--promote-dir ~/Downloads")


def add_arguments(parser: ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group()
    export = "write the list as Markdown (default: WANTED.md in the corpus's folder)"
    job.add_argument("-o", "--export", "--output", nargs="?", const="", metavar="FILE", help=export)
    job.add_argument("--promote-dir", metavar="DIR", help="import the PDFs in this folder that are stubs' texts")
    add_importing(parser)
    add_stage_options(parser, network=False)
