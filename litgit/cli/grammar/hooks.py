from argparse import ArgumentParser

DETAILS = (
    "git does not clone hooks, so each fresh clone needs `litgit hooks install`. A hook "
    "that is there already is kept, and runs first."
)
EXAMPLES = ("install", "status")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action", nargs="?", choices=("install", "uninstall", "status"), default="status", help="default: status"
    )
    parser.add_argument("--shared", action="store_true", help="install even where core.hooksPath lies outside .git")
