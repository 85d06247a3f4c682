from argparse import ArgumentParser

from litgit.cli.options.common import add_strict, at_least

DETAILS = (
    "Compares HEAD with its merge base, the riskiest first, and judges it by the settings "
    "and accepted flags of BASE, so that a change cannot excuse itself. It reads only "
    "commits, and checks nothing out. New errors give exit status 1."
)
EXAMPLES = ("origin/main", "main colleague/tides --format markdown", "HEAD~3 --format sarif")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help="the branch or commit that the change is to be merged into")
    parser.add_argument("head", nargs="?", default="HEAD", metavar="HEAD", help="the change (default: HEAD)")
    parser.add_argument(
        "--format",
        choices=("terminal", "markdown", "json", "sarif", "github"),
        help="markdown fits in a comment; github adds annotations to the terminal's",
    )
    parser.add_argument("--summary", dest="output", metavar="FILE", help="also append Markdown for a job's summary")
    parser.add_argument(
        "--limit",
        type=at_least(0),
        metavar="N",
        help="most items in a section (default: 50 for a terminal, or else all; 0: all)",
    )
    add_strict(parser, "fail on new warnings and certain duplicates too")
