"""The options that the stages of `expand` share."""

from argparse import ArgumentParser

from litgit.cli.options.common import add_branch_and_local, add_dry_run, add_jobs, add_no_commit


def add_own_paper(parser: ArgumentParser) -> None:
    bib = "your paper's bibliography, whose works are not proposed; may be repeated"
    parser.add_argument("--paper-bib", action="append", default=[], metavar="FILE", help=bib)
    cited = "your paper's .bbl, or the manuscript: only what it cites is left out; may be repeated"
    parser.add_argument("--cited-from", "--cited-in", action="append", default=[], metavar="FILE", help=cited)


def add_importing(parser: ArgumentParser) -> None:
    add_branch_and_local(parser)
    add_jobs(parser)


def add_stage_options(parser: ArgumentParser, *, network: bool = True) -> None:
    add_no_commit(parser)
    if not network:
        add_dry_run(parser)
    else:
        add_dry_run(parser, "say what it would cost, but send and change nothing")
        parser.add_argument("--refresh", action="store_true", help="ask again, whatever is already known or cached")
