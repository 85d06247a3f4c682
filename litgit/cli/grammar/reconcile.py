from argparse import ArgumentParser

from litgit.cli.options.common import at_least

DETAILS = (
    "This is the merge driver, which git runs once `litgit hooks install` has registered "
    "it. Exit status 1 means that a conflict is left in OURS."
)
EXAMPLES = ("base.json sources/holm_1998_tides_4f2a/source.json theirs.json",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help="the file as both sides found it; empty if both added it")
    parser.add_argument("ours", metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", metavar="THEIRS", help="their version")
    parser.add_argument("file", nargs="?", metavar="PATH", help="the file's own path, if that is not OURS")
    parser.add_argument("labels", nargs="*", metavar="LABEL", help="names for the base, our side and theirs")
    parser.add_argument("--marker-size", type=at_least(1), default=7, metavar="N", help="the conflict markers' length")
