from argparse import ArgumentParser

from litgit.cli.options.common import add_words, at_least
from litgit.cli.options.filters import add_filters
from litgit.corpus.criteria import ORDERS

DETAILS = (
    "With --json, prints their whole records. Says how many sources a filter could not "
    "judge, such as those with no year."
)
EXAMPLES = ("", "holm 1998", "--year 1990-2000 --tag tides --sort year --reverse", "--stub", "tides --zotero --pick")


def add_arguments(parser: ArgumentParser) -> None:
    add_words(parser)
    orders = f"{', '.join(ORDERS)} (default: id; with --zotero, the best match); unknowns come last"
    parser.add_argument("--sort", choices=ORDERS, default="id", metavar="FIELD", help=orders)
    parser.add_argument("-r", "--reverse", action="store_true", help="sort downwards")
    parser.add_argument("--limit", type=at_least(0), default=0, metavar="N", help="most sources (default: all)")
    add_filters(parser)
    group = parser.add_argument_group("searching Zotero too")
    library = "its data folder or an export of it (default: the usual place)"
    group.add_argument("--zotero", nargs="?", const="", metavar="PATH", help=library)
    group.add_argument("--zotero-base", metavar="DIR", help="where Zotero's relative links to files start")
    pick = "import the results with these numbers, as in 1,3-5 or all; with none, ask"
    group.add_argument("--pick", nargs="?", const="", metavar="NUMBERS", help=pick)
