from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_jobs
from litgit.cli.options.originals import add_reading

DETAILS = (
    "Shows what changes. A text that has corrections by hand, or whose cited lines would\n"
    "move, is replaced only if you agree or pass --force."
)
EXAMPLES = ("holm_1998 --ocr always --lang swe --dry-run", "holm_1998 --from better.md")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCE)
    parser.add_argument("--from", dest="file", metavar="FILE", help="take the text from an outside converter's output")
    parser.add_argument("-n", "--dry-run", action="store_true", help="show what would change, but change nothing")
    parser.add_argument("--diff", action="store_true", help="show all changed lines, not only the first")
    parser.add_argument("--force", action="store_true", help="replace a text despite hand corrections or citations")
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")
    add_jobs(parser)
    add_reading(parser)
