from argparse import ArgumentParser

from litgit.cli.options.common import add_strict

DETAILS = (
    "Follows what the files include. Reports unknown keys, works held only as stubs and "
    "author-year mentions that match nothing, and checks each direct quotation against "
    "the cited work's text. Whether a work says what a sentence claims is for you to "
    "judge. Errors give exit status 1; warnings alone give 0."
)
EXAMPLES = ("paper.tex", "thesis.qmd --strict", "chapter.typ --evidence")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="LaTeX, Markdown, Quarto, Typst or Org")
    parser.add_argument(
        "--evidence", action="store_true", help="show the cited work's nearest passages beside each citing sentence"
    )
    add_strict(parser)
