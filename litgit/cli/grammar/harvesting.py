"""Finding what the sources cite, and what cites them."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command
from litgit.cli.grammar.stages import add_stage_options


def _expand(parser: ArgumentParser) -> None:
    parser.add_argument("stage", nargs="*", metavar="STAGE", help="resolve, harvest, rank, mark or ingest")


def _resolve(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all that are new, corrected or pending)"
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
)
