from argparse import ArgumentParser

from litgit.cli.options.claims import add_writing
from litgit.cli.options.common import at_least

DETAILS = (
    "Puts the claim in each tradition's words, chooses four to eight sources, prints a "
    "reading brief for each, and writes findings/<claim>.md. The verdicts are the readers'. "
    "Run again, it keeps what was recorded, and briefs the sources that come next."
)
EXAMPLES = ('"The tidal lag grows with depth."', '"Friction delays the inflow." --also "bottom drag"')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sentence", metavar="SENTENCE", help="the claim, in quotes; or the name of a finding")
    parser.add_argument("--also", action="append", metavar="PHRASE", help="another way to say it, or a part of it")
    parser.add_argument("--name", help="what to call a new finding (default: the claim's first words)")
    parser.add_argument(
        "--sources", "--limit", type=at_least(4), default=8, metavar="N", help="most briefs, 4 or more (default: 8)"
    )
    add_writing(parser)
