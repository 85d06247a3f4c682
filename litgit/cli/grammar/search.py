from argparse import ArgumentParser, BooleanOptionalAction

from litgit.cli.options.common import add_project, at_least
from litgit.cli.options.filters import add_filters

DETAILS = (
    "No word is required, and endings do not matter. Quotation marks, brackets, AND, OR "
    "and * are not syntax. The answer ends with what was not searched."
)
EXAMPLES = (
    "tidal lag in deep basins",
    '"The lag grows with depth in every basin." --per-source 1',
    "mixing --year 2010- --full",
    '"why the tide comes late" --semantic',
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="a few words, or a whole sentence")
    parser.add_argument("--limit", type=at_least(0), default=10, metavar="N", help="most hits (default: 10; 0: all)")
    parser.add_argument("--per-source", type=at_least(1), metavar="N", help="most hits from any one source")
    parser.add_argument("--full", action="store_true", help="show whole passages, not only their best lines")
    parser.add_argument("--batch", metavar="FILE", help="answer each line of FILE (- for standard input) on its own")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="highlight the words")
    add_project(parser)
    meaning = parser.add_argument_group("search by meaning as well (needs the extra `semantic`)")
    switch = "use an embedding model, fetched on first use (default: off, unless LITGIT_SEMANTIC=1)"
    meaning.add_argument("--semantic", action=BooleanOptionalAction, help=switch)
    model = "use this one, from Hugging Face or a folder (default: $LITGIT_EMBEDDING_MODEL, or all-MiniLM-L6-v2)"
    meaning.add_argument("--model", metavar="NAME|DIR", help=model)
    add_filters(parser)
