from argparse import ArgumentParser

DETAILS = (
    "Files are known by content, so a renamed one still counts as imported. The exit status is 1 if nothing is new."
)
EXAMPLES = ("~/Downloads",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="where to look (default: the corpus's folder)")
