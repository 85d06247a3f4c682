from argparse import ArgumentParser

DETAILS = (
    "Compares the records that came with the last merge, pull or rebase with all others, "
    "and prints the `litgit merge` line for each work that is there twice. It also names "
    "keys that two works now share. The hooks run it. Exit status 1 means that it found "
    "some."
)
EXAMPLES = ("", "main~5")


def add_arguments(parser: ArgumentParser) -> None:
    start = parser.add_argument_group("what counts as new")
    start.add_argument("since", nargs="?", metavar="COMMIT", help="what this commit lacks (default: ORIG_HEAD)")
    start.add_argument("--merging", action="store_true", help="what the merge that is under way brings")
    parser.add_argument("-q", "--quiet", action="store_true", help="say nothing when there is nothing to mend")
