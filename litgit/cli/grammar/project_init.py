from argparse import ArgumentParser

DETAILS = (
    "At the root of the repository. A corpus in the project or beside it is recorded as "
    "literature_dir. A sub-index that is there is left as it is."
)
EXAMPLES = ("", "--corpus ../literature --name tides")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="the project's name, as in the sources' project_tags (default: the folder's)")
