from argparse import ArgumentParser

from litgit.cli.options.common import add_no_commit

DETAILS = (
    "Each quote is verified, moved (right words, other lines), near (shown as "
    "[-the source's words-]{+the quote's+}), missing, or unchecked with the reason. "
    "Exit status 1 means that some quote is not verified, or that there was none."
)
EXAMPLES = ("", "findings/lag-grows-with-depth.md --all", "--fix")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="Markdown files or folders, or the names of findings (default: all findings and cards)",
    )
    parser.add_argument("--fix", action="store_true", help="rewrite the locations of moved quotes, and commit that")
    add_no_commit(parser, "with --fix: leave the commit for later")
    parser.add_argument(
        "-v", "--all", "--verbose", action="store_true", help="list the verified quotes too, with their pages"
    )
