"""The options that the stages of `expand` share."""

from argparse import ArgumentParser

from litgit.cli.options.common import add_jobs


def add_own_paper(parser: ArgumentParser) -> None:
    bib = "your paper's bibliography, whose works are not proposed; may be repeated"
    parser.add_argument("--paper-bib", action="append", default=[], metavar="FILE", help=bib)
    cited = "your paper's .bbl, or the manuscript: only what it cites is left out; may be repeated"
    parser.add_argument("--cited-from", action="append", default=[], metavar="FILE", help=cited)


def add_importing(parser: ArgumentParser) -> None:
    parser.add_argument("--branch", metavar="NAME", help="commit on this branch, and stay there")
    parser.add_argument("--local", action="store_true", help="keep the texts on this machine, and out of git")
    add_jobs(parser)


def add_stage_options(parser: ArgumentParser, *, network: bool = True) -> None:
    dry = (
        "say what it would cost, but send and change nothing" if network else "say what it would do, but change nothing"
    )
    parser.add_argument("-n", "--dry-run", action="store_true", help=dry)
    parser.add_argument("--no-commit", action="store_true", help="write the files, and leave them for `litgit commit`")
    if network:
        parser.add_argument("--refresh", action="store_true", help="ask again, whatever is already known or cached")
