from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run, add_no_commit, add_strict

DETAILS = (
    "Prints each problem as `path:line: code message`. Errors give exit status 1; "
    "warnings alone give 0. --fix commits its repairs, except in sources that you are "
    "editing. `--only injection FILE...` scans any files, and needs no corpus."
)
EXAMPLES = (
    *("", "--staged", "sources/holm_1998_tides_4f2a --only authors"),
    *("--fix --dry-run", "--explain authors-joined", "--only injection notes/"),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="only these files or folders, and what depends on them"
    )
    snapshot = parser.add_mutually_exclusive_group()
    snapshot.add_argument("--staged", action="store_true", help="check what is about to be committed, as the hook does")
    snapshot.add_argument("--at", metavar="COMMIT", help="check the corpus as it is in this commit")
    parser.add_argument(
        "--every-corpus", action="store_true", help="with --staged: each corpus and library that the commit touches"
    )
    parser.add_argument("--only", action="append", metavar="PREFIX", help="keep problems whose code starts so")
    parser.add_argument("--fix", action="store_true", help="make the safe repairs, and show them as a diff")
    add_dry_run(parser, "with --fix: show the repairs, and change nothing")
    add_no_commit(parser, "with --fix: commit none of the repairs")
    parser.add_argument("--explain", metavar="CODE", help="say what a code means, or list a family's codes")
    add_strict(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="say nothing when there is no problem")
