from argparse import ArgumentParser

from litgit.cli.options.common import SOURCE, at_least
from litgit.cli.options.expanding import add_stage_options

DETAILS = (
    "Writes index/candidates.jsonl from OpenAlex, Semantic Scholar, Crossref and the reference "
    "lists in the corpus's own texts, which alone are read with --offline. The citers of hubs "
    "are skipped, and index/harvest.tsv says which lists were cut short or withheld. What an "
    "earlier harvest found is kept. The exit status is 1 if a service could not be asked."
)
EXAMPLES = ("", "--offline", "--dry-run", "holm_1998 --max-edges 2000")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument(
        "--tradition",
        action="append",
        default=[],
        metavar="NAME",
        help="the sources of this tradition; may be repeated",
    )
    parser.add_argument(
        "--max-edges",
        type=at_least(1),
        metavar="N",
        help="the most works to take from one list of a service (default: expand.max_edges, or 400)",
    )
    parser.add_argument(
        "--max-cocited",
        type=at_least(0),
        metavar="N",
        help="the most works to add that no seed touches, but that their citers cite (default: 500)",
    )
    add_stage_options(parser)
