from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_dry_run, add_jobs, add_no_commit
from litgit.cli.options.originals import add_reading

DETAILS = (
    "Shows what changes. A text that has corrections by hand, or whose cited lines would "
    "move, is replaced only if you agree or pass --force."
)
EXAMPLES = ("holm_1998 --ocr always --lang swe --dry-run", "holm_1998 --from better.md")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--from", dest="file", metavar="FILE", help="take the text from an outside converter's output")
    add_dry_run(parser)
    parser.add_argument("--diff", action="store_true", help="show all changed lines, not only the first")
    parser.add_argument("--force", action="store_true", help="replace a text despite hand corrections or citations")
    add_no_commit(parser)
    add_jobs(parser)
    add_reading(parser)
