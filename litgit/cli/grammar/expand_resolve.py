from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE
from litgit.cli.options.expanding import add_stage_options

DETAILS = (
    "Writes index/SEEDS.tsv. Tries the DOI, arXiv id and PMID, then the title and the trimmed "
    "title at OpenAlex, then Crossref. Only a work that agrees in title, authors and year is "
    "taken. A row with y under `pin` is left alone, and no record is changed. The exit status "
    "is 1 if a service could not be asked: the rest is then pending, and the next run goes on."
)
EXAMPLES = ("", "--dry-run", "holm_1998 --refresh")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all that are new, corrected or pending)"
    )
    add_stage_options(parser)
