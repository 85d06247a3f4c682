from argparse import ArgumentParser

from litgit.cli.options.common import at_least
from litgit.cli.options.expanding import add_own_paper, add_stage_options

DETAILS = (
    "Scores the harvest's candidates, and writes the best to index/CANDIDATES.md, each with "
    "why it is there. Leaves out what is held, rejected or cited in your paper, and lifts what "
    "findings list as missing. Marks are kept. Nothing is sent anywhere."
)
EXAMPLES = ("", "--method cocitation", "--paper-bib refs.bib --cited-from main.bbl", "--term-stats")


def add_arguments(parser: ArgumentParser) -> None:
    method = "cocitation also counts what the seeds' citers cite, and finds far more (default: degree)"
    parser.add_argument("--method", choices=("degree", "cocitation"), default="degree", help=method)
    parser.add_argument("--limit", type=at_least(0), default=120, metavar="N", help="most rows (default: 120; 0: all)")
    parser.add_argument("--min-score", type=int, default=4, metavar="N", help="least score of a row (default: 4)")
    add_own_paper(parser)
    parser.add_argument("--term-stats", action="store_true", help="show what each topic term does, and write nothing")
    add_stage_options(parser, network=False)
