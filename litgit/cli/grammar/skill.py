from argparse import ArgumentParser

DETAILS = (
    "A library is one SKILL.md that an agent always loads, and a dense reference for each book. "
    "The steps are extract, plan, new, draft, check, evaluate and add; ledger accounts for the "
    "reading. This changes and sends nothing."
)
EXAMPLES = ("", "tide-expert")


def add_arguments(parser: ArgumentParser) -> None:
    library = "a library's folder, or its name in the corpus (default: the one around the working directory)"
    parser.add_argument("paths", nargs="*", metavar="LIBRARY", help=library)
