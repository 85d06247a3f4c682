"""Finding what the sources cite, and what cites them."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command, at_least
from litgit.cli.grammar.stages import add_stage_options


def _expand(parser: ArgumentParser) -> None:
    parser.add_argument("stage", nargs="*", metavar="STAGE", help="resolve, harvest, rank, mark or ingest")


def _resolve(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all that are new, corrected or pending)"
    )
    add_stage_options(parser)


def _harvest(parser: ArgumentParser) -> None:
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


COMMANDS: tuple[Command, ...] = (
    Command(
        "expand",
        "say where the expansion stands, and what to run next",
        "The corpus grows along the citation graph in five stages: resolve, harvest, rank, mark\n"
        "and ingest. Nothing is ingested until a person has marked it. This sends nothing.",
        ("",),
        _expand,
    ),
    Command(
        "expand resolve",
        "identify each source at the services",
        "Writes index/SEEDS.tsv. Tries the DOI, arXiv id and PMID, then the title and the trimmed\n"
        "title at OpenAlex, then Crossref. Only a work that agrees in title, authors and year is\n"
        "taken. A row with y under `pin` is left alone, and no record is changed. The exit status\n"
        "is 1 if a service could not be asked: the rest is then pending, and the next run goes on.",
        ("", "--dry-run", "holm_1998 --refresh"),
        _resolve,
        "expand_resolve",
    ),
    Command(
        "expand harvest",
        "collect what the sources cite, and what cites them",
        "Writes index/candidates.jsonl from OpenAlex, Semantic Scholar, Crossref and the reference\n"
        "lists in the corpus's own texts, which alone are read with --offline. The citers of hubs\n"
        "are skipped, and index/harvest.tsv says which lists were cut short or withheld. What an\n"
        "earlier harvest found is kept. The exit status is 1 if a service could not be asked.",
        ("", "--offline", "--dry-run", "holm_1998 --max-edges 2000"),
        _harvest,
        "expand_harvest",
    ),
)
