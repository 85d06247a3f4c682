from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.options.expanding import add_stage_options

DETAILS = (
    "Marks rows of index/CANDIDATES.md for `litgit expand ingest`, as you can in an editor. "
    "Rejections go to index/decisions.tsv. On a terminal, with no REF and no --tier, it asks "
    "about each row in turn."
)
EXAMPLES = ("", "0a1b2c 10.1000/xyz", "--tier A", "--tier B --stub", '0a1b2c --reject --reason "about rivers"')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="REF", help="a ref or its start, a DOI or an arXiv id")
    tier = "every row of this tier that has no mark, as in A or A,B"
    parser.add_argument("--tier", type=_tiers, action="extend", default=[], help=tier)
    actions = parser.add_mutually_exclusive_group()
    for flag, action, meaning in (
        ("--stub", "stub", "mark for a stub, not for the full text"),
        ("--unmark", "skip", "take the mark off"),
        ("--reject", "reject", "never propose it again; needs --reason"),
        ("--unreject", "unreject", "take a rejection back"),
    ):
        actions.add_argument(flag, dest="action", action="store_const", const=action, help=meaning)
    actions.add_argument("-i", "--interactive", action="store_true", help="ask about each row, also with --tier")
    parser.add_argument("--reason", metavar="TEXT", help="why it is rejected")
    add_stage_options(parser, network=False)


def _tiers(word: str) -> list[str]:
    tiers = [letter for letter in word.upper() if letter not in ", +"]
    if not tiers or not set(tiers) <= set("ABC"):
        raise ArgumentTypeError(f"{word!r} is no tier. There are A, B and C")
    return tiers
