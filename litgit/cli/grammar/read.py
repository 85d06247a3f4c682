from argparse import ArgumentParser, ArgumentTypeError

from litgit.cli.options.books import add_library
from litgit.cli.options.common import SOURCE, at_least, number_range

DETAILS = "Where the token budget cuts the text, the last line is the command for the next piece."
EXAMPLES = (
    "holm_1998 --section methods",
    "holm_1998:L120-L180 -n",
    "holm_1998 --pages 3-4 --max-tokens 1000",
    "holm-tides --section 2 --clean --ledger tide-expert",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{SOURCE}; or a location, id:L12-L40")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--section", metavar="TITLE", help="words of its title, or its number, as in 2.1")
    part.add_argument("--lines", type=number_range, metavar="RANGE", help="as in 120-180")
    part.add_argument(
        "-p", "--pages", "--page", type=number_range, metavar="RANGE", help="the file's pages, counted from 1"
    )
    part.add_argument("--chunk", type=at_least(1), metavar="N", help="as numbered by `toc --chunks`")
    budget = "print at most so many (default: 4000; 0: all)"
    parser.add_argument("--max-tokens", type=at_least(0), default=4000, metavar="N", help=budget)
    parser.add_argument("--skip", type=at_least(0), default=0, metavar="N", help="start N characters into the line")
    parser.add_argument("-n", "--numbers", action="store_true", help="put each line's number before it")
    clean = "leave out page furniture, directives, navigation, quizzes and repeats"
    parser.add_argument("--clean", action="store_true", help=clean)
    filters = "clean with only these, as in pdf,nav: pdf, rst, nav, quiz, repeats, blanks"
    parser.add_argument("--filters", type=_names, metavar="NAMES", help=filters)
    add_library(parser)
    group = parser.add_argument_group("reading for a skill library")
    ledger = "record the read in this library's ledger (default: that of --library, or the one here)"
    group.add_argument("--ledger", nargs="?", const="", metavar="LIBRARY", help=ledger)
    group.add_argument("--reason", metavar="TEXT", help="why it is read (default: reading)")
    question = "what it is to settle; needed for lines read before, and for --reason verification"
    group.add_argument("--question", metavar="TEXT", help=question)
    group.add_argument("--resolution", metavar="TEXT", help="the answer; or give it later, to `skill ledger --resolve`")


def _names(word: str) -> list[str]:
    if not (names := word.lower().replace(",", " ").split()):
        raise ArgumentTypeError("name at least one")
    return names
