from argparse import ArgumentParser

DETAILS = (
    "Any repository can name them in specs/literature-index.json, its sub-index. litgit\n"
    "edits that file and leaves it for you to commit. Alone, this is `project list`."
)
EXAMPLES = ("",)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="*", metavar="ACTION", help="init, add, remove, list, check, suggest or brief")
