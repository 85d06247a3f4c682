from argparse import ArgumentParser

from litgit.cli.options.claims import add_finding, add_writing
from litgit.cli.options.common import add_source

DETAILS = "The finding tells sources that were read from those that were only skimmed, or only scanned."
EXAMPLES = (
    'tidal-lag lind_2004 --note "Surface currents only."',
    'tidal-lag berg_2010 --skimmed --note "The abstract."',
)


def add_arguments(parser: ArgumentParser) -> None:
    add_finding(parser)
    add_source(parser)
    parser.add_argument("--note", "--reason", metavar="TEXT", help="what was read, or what the source says instead")
    parser.add_argument("--skimmed", action="store_true", help="only parts were seen, so it does not count as read")
    add_writing(parser)
