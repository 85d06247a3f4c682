"""The commands that search for a claim, and record what was found."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import SOURCE, Command, add_source, at_least

STYLES = ("plain", "latex", "pandoc", "typst", "org")


def _add_writing(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--dry-run", action="store_true", help="show the result, but change nothing")
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")


def _add_finding(parser: ArgumentParser) -> None:
    parser.add_argument("finding", metavar="FINDING", help="its name, the start of that, its path or its claim")


def _claim(parser: ArgumentParser) -> None:
    parser.add_argument("sentence", metavar="SENTENCE", help="the claim, in quotes; or the name of a finding")
    parser.add_argument("--also", action="append", metavar="PHRASE", help="another way to say it, or a part of it")
    parser.add_argument("--name", help="what to call a new finding (default: the claim's first words)")
    parser.add_argument("--sources", type=at_least(4), default=8, metavar="N", help="most briefs (default: 8)")
    _add_writing(parser)


def _add(parser: ArgumentParser) -> None:
    _add_finding(parser)
    parser.add_argument(
        "source", metavar="SOURCE", help="a location, id:L12-L14; or a source, to look for the quote in"
    )
    parser.add_argument("--quote", required=True, help="the source's own words; mark omissions with …")
    verdicts = "how it stands to the claim: same, weaker, stronger, assumed, contradicts or adjacent"
    parser.add_argument("--verdict", required=True, help=verdicts)
    parser.add_argument("--rationale", required=True, metavar="TEXT", help="why, in a sentence")
    parser.add_argument("--style", choices=STYLES, default="plain", help="of the citation line (default: plain)")
    _add_writing(parser)


def _none(parser: ArgumentParser) -> None:
    _add_finding(parser)
    add_source(parser)
    parser.add_argument("--note", metavar="TEXT", help="what was read, or what the source says instead")
    _add_writing(parser)


def _prepare(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"{SOURCE} (default: all)")
    parser.add_argument("--card", action="store_true", help="start a card for each source named")
    _add_writing(parser)


COMMANDS: tuple[Command, ...] = (
    Command(
        "claim",
        "find who to read for a claim, and start its finding",
        "Puts the claim in each tradition's words, chooses four to eight sources, prints a\n"
        "reading brief for each, and writes findings/<claim>.md. The verdicts are the readers'.\n"
        "Run again, it keeps what was recorded, and briefs the sources that come next.",
        ('"The tidal lag grows with depth."', '"Friction delays the inflow." --also "bottom drag"'),
        _claim,
    ),
    Command(
        "claim add",
        "record a quote, with a verdict",
        "Refuses a quote that does not stand in the source, with exit status 1. Prints a\ncitation line with the page.",
        ('tidal-lag holm_1998:L120 --quote "the lag grows" --verdict weaker --rationale "Basins only."',),
        _add,
        "claim_add",
    ),
    Command(
        "claim none",
        "record that a source was read and held nothing",
        "The finding tells sources that were read from those that were only scanned.",
        ('tidal-lag lind_2004 --note "Surface currents only."',),
        _none,
        "claim_none",
    ),
    Command(
        "claim list",
        "list the findings, and the sources added since each",
        "The exit status is 1 if there is no finding.",
        ("", "--json"),
        lambda parser: None,
        "claim_list",
    ),
    Command(
        "claim prepare",
        "draft the routing notes that are missing",
        "Drafts each from the abstract and the sections, marked as a draft, and assigns sources\n"
        "to traditions. What a person has written is never changed.",
        ("", "holm_1998 --card"),
        _prepare,
        "claim_prepare",
    ),
)
