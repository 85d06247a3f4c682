"""What git calls during a merge, and after it."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import Command, at_least


def _reconcile(parser: ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help="the file as both sides found it; empty if both added it")
    parser.add_argument("ours", metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", metavar="THEIRS", help="their version")
    parser.add_argument("file", nargs="?", metavar="PATH", help="the file's own path, if that is not OURS")
    parser.add_argument("labels", nargs="*", metavar="LABEL", help="names for the base, our side and theirs")
    parser.add_argument("--marker-size", type=at_least(1), default=7, metavar="N", help="the conflict markers' length")


def _arrivals(parser: ArgumentParser) -> None:
    start = parser.add_argument_group("what counts as new")
    start.add_argument("since", nargs="?", metavar="COMMIT", help="what this commit lacks (default: ORIG_HEAD)")
    start.add_argument("--merging", action="store_true", help="what the merge that is under way brings")
    parser.add_argument("-q", "--quiet", action="store_true", help="say nothing when there is nothing to mend")


COMMANDS: tuple[Command, ...] = (
    Command(
        "arrivals",
        "find works that a merge has brought a second time",
        "Compares the records that came with the last merge, pull or rebase with all others,\n"
        "and prints the `litgit merge` line for each work that is there twice. It also names\n"
        "keys that two works now share. The hooks run it. Exit status 1 means that it found\n"
        "some.",
        ("", "main~5"),
        _arrivals,
    ),
    Command(
        "reconcile",
        "join two branches' versions of a record, a table or a finding",
        "This is the merge driver, which git runs once `litgit hooks install` has registered\n"
        "it. Exit status 1 means that a conflict is left in OURS.",
        ("base.json sources/holm_1998_tides_4f2a/source.json theirs.json",),
        _reconcile,
    ),
)
