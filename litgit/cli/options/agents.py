"""The options that the `agents` commands share."""

from argparse import ArgumentParser

from litgit.cli.options.common import add_dry_run


def add_skills_folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dir",
        dest="folder",
        metavar="DIR",
        help="the folder of skills, such as .claude/skills (default: .agents/skills at the repository's root)",
    )


def add_skills_change(parser: ArgumentParser, force: str) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="corpus, claim-search, expand or distil (default: all)"
    )
    add_skills_folder(parser)
    parser.add_argument("--force", action="store_true", help=f"{force}, and keep a copy beside it")
    add_dry_run(parser)
