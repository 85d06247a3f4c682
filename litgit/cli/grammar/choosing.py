"""The queue of candidates, and a person's marks in it."""

from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.grammar.shared import Command, at_least
from litgit.cli.grammar.stages import add_stage_options


def add_own_paper(parser: ArgumentParser) -> None:
    bib = "your paper's bibliography, whose works are not proposed; may be repeated"
    parser.add_argument("--paper-bib", action="append", default=[], metavar="FILE", help=bib)
    cited = "your paper's .bbl, or the manuscript: only what it cites is left out; may be repeated"
    parser.add_argument("--cited-from", action="append", default=[], metavar="FILE", help=cited)


def _tiers(word: str) -> list[str]:
    tiers = [letter for letter in word.upper() if letter not in ", +"]
    if not tiers or not set(tiers) <= set("ABC"):
        raise ArgumentTypeError(f"{word!r} is no tier. There are A, B and C")
    return tiers


def _rank(parser: ArgumentParser) -> None:
    method = "cocitation also counts what the seeds' citers cite, and finds far more (default: degree)"
    parser.add_argument("--method", choices=("degree", "cocitation"), default="degree", help=method)
    parser.add_argument("--limit", type=at_least(0), default=120, metavar="N", help="rows (default: 120; 0 for all)")
    parser.add_argument("--min-score", type=int, default=4, metavar="N", help="least score of a row (default: 4)")
    add_own_paper(parser)
    parser.add_argument("--term-stats", action="store_true", help="show what each topic term does, and write nothing")
    add_stage_options(parser, network=False)


def _mark(parser: ArgumentParser) -> None:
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


COMMANDS: tuple[Command, ...] = (
    Command(
        "expand rank",
        "write the queue of works to choose from",
        "Scores the harvest's candidates, and writes the best to index/CANDIDATES.md, each with\n"
        "why it is there. Leaves out what is held, rejected or cited in your paper, and lifts what\n"
        "findings list as missing. Marks are kept. Nothing is sent anywhere.",
        ("", "--method cocitation", "--paper-bib refs.bib --cited-from main.bbl", "--term-stats"),
        _rank,
        "expand_rank",
    ),
    Command(
        "expand mark",
        "choose among the candidates, or reject some",
        "Marks rows of index/CANDIDATES.md for `litgit expand ingest`, as you can in an editor.\n"
        "Rejections go to index/decisions.tsv. On a terminal, with no REF and no --tier, it asks\n"
        "about each row in turn.",
        ("", "0a1b2c 10.1000/xyz", "--tier A", "--tier B --stub", '0a1b2c --reject --reason "about rivers"'),
        _mark,
        "expand_mark",
    ),
)
