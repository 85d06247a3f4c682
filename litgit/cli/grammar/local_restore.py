from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, add_dry_run, add_jobs
from litgit.cli.options.originals import add_reading

DETAILS = (
    "Takes each from another file under local/, from git's history, or from the original, "
    "read with the recorded options; `litgit relink` finds the originals. Only a text with "
    "the recorded hash is written, and nothing is committed."
)
EXAMPLES = ("", "holm_1998 --force")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all local texts)")
    parser.add_argument("--force", action="store_true", help="move a local text that differs to local/earlier/")
    add_dry_run(parser)
    add_jobs(parser)
    add_reading(parser)
