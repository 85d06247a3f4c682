from argparse import ArgumentParser

DETAILS = (
    "Finishes a command whose commit failed or was put off with --no-commit. "
    "Nothing outside the corpus's own files is ever committed."
)
EXAMPLES = ("", '--all -m "Correct two titles"')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-a", "--all", action="store_true", help="commit edits made by hand to the corpus's files too")
    parser.add_argument("-m", "--message", help="use this message")
