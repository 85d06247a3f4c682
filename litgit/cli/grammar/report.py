from argparse import ArgumentParser

DETAILS = (
    "It shows coverage, a searchable table, a page for each source, the findings with each quote "
    "checked and in its context, the wanted list and the citation graph. It works from a file or "
    "from GitHub Pages, and makes no requests. The folder must be new, empty or an earlier report."
)
EXAMPLES = ("", "-o ../site", "--texts --notes")


def add_arguments(parser: ArgumentParser) -> None:
    folder = "write the site here (default: report/ in the corpus, which git ignores)"
    parser.add_argument("-o", "--output", metavar="DIR", help=folder)
    parser.add_argument("--texts", action="store_true", help="add a page for each full text, except local ones")
    local = "treat local texts like the others; such a report is not for publishing"
    parser.add_argument("--local-texts", "--with-local", action="store_true", help=local)
    parser.add_argument("--notes", action="store_true", help="add each source's notes, card and route")
