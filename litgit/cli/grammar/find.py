from argparse import ArgumentParser

from litgit.cli.options.common import add_project, at_least

DETAILS = (
    "Case, accents, spaces, hyphens, line breaks and punctuation are ignored, in every "
    "script. Several phrases mean OR. Near matches, as where OCR has misread letters, "
    "follow the exact ones and are marked. The answer ends with what was not searched."
)
EXAMPLES = (
    '"tidal lag" -C 2',
    '"tidal lag" "phase delay" -l',
    "bisimulation -f blackburn --exact",
    '"tidal lag" --glossary',
    "basins --index",
    '"check this" --notes',
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("phrases", nargs="*", metavar="PHRASE", help="put quotes around a phrase of several words")
    parser.add_argument("-C", "--context", type=at_least(0), default=0, metavar="N", help="show N lines around a hit")
    parser.add_argument("-l", "--count", action="store_true", help="show only how many matches each source has")
    parser.add_argument(
        "-f", "--filter", action="append", metavar="TEXT", help="only sources whose id, key or an author holds TEXT"
    )
    add_project(parser)
    parser.add_argument("--exact", action="store_true", help="leave out near matches")
    parser.add_argument("--glossary", action="store_true", help="also try every tradition's term for each idea")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--notes", action="store_true", help="search your notes and highlights, not the works' texts")
    where.add_argument("--index", action="store_true", help="search routing notes, cards and glossary, not the texts")
    parser.add_argument("--limit", type=at_least(0), default=50, metavar="N", help="most hits (default: 50; 0: all)")
    parser.add_argument("--batch", metavar="FILE", help="answer each line of FILE (- for standard input) on its own")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="highlight the matches")
