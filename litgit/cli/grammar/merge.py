from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run

DETAILS = (
    "Shows the result, and on a terminal asks first. Gaps are filled, and in a conflict the first source wins. "
    "All keys keep working, and references and notes move to the source that stays."
)
EXAMPLES = ("holm1998 holm_1998_tides_4f2a", "--certain --dry-run")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="the source to keep, then those to merge into it")
    parser.add_argument("--certain", action="store_true", help="merge every group that `duplicates` calls certain")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask; without a terminal it never does")
    add_dry_run(parser)
