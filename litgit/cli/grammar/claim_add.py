from argparse import ArgumentParser

from litgit.cli.options.claims import add_finding, add_writing

STYLES = ("plain", "latex", "pandoc", "typst", "org")
DETAILS = "Refuses a quote that does not stand in the source, with exit status 1. Prints a citation line with the page."
EXAMPLES = ('tidal-lag holm_1998:L120 --quote "the lag grows" --verdict weaker --rationale "Basins only."',)


def add_arguments(parser: ArgumentParser) -> None:
    add_finding(parser)
    parser.add_argument(
        "source", metavar="SOURCE", help="a location, id:L12-L14; or a source, to look for the quote in"
    )
    parser.add_argument("--quote", required=True, help="the source's own words; mark omissions with …")
    verdicts = "how it stands to the claim: same, weaker, stronger, assumed, contradicts or adjacent"
    parser.add_argument("--verdict", required=True, help=verdicts)
    parser.add_argument("--rationale", "--reason", required=True, metavar="TEXT", help="why, in a sentence")
    parser.add_argument("--style", choices=STYLES, default="plain", help="of the citation line (default: plain)")
    add_writing(parser)
