"""Installing the skills that teach an agent to use litgit."""

from argparse import ArgumentParser

from litgit.cli.grammar.shared import Command


def _folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dir",
        dest="folder",
        metavar="DIR",
        help="the folder of skills, such as .claude/skills (default: .agents/skills at the repository's root)",
    )


def _change(parser: ArgumentParser, force: str) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="corpus, claim-search, expand or distil (default: all)"
    )
    _folder(parser)
    parser.add_argument("--force", action="store_true", help=f"{force}, and keep a copy beside it")
    parser.add_argument("-n", "--dry-run", action="store_true", help="say what it would do, but change nothing")


COMMANDS: tuple[Command, ...] = (
    Command(
        "agents",
        "say which of litgit's Agent Skills are installed, and whether they are current",
        "Without --dir, it looks in .agents/skills, .claude/skills and .github/skills at the\n"
        "repository's root. The exit status is 1 if none is installed, or one is out of date.",
        ("", "--dir ~/.claude/skills"),
        _folder,
    ),
    Command(
        "agents install",
        "install or update the skills that teach an agent to use litgit",
        "They cover keeping a corpus, claim search, expansion and distilling books. A skill that\n"
        "is as litgit wrote it is updated; one that was edited, or is somebody else's, is kept.\n"
        "It needs no corpus, and commits nothing.",
        ("", "--dir .claude/skills", "claim-search --force"),
        lambda parser: _change(parser, "replace a skill that was edited, is newer or is not litgit's"),
        "agents_install",
    ),
    Command(
        "agents uninstall",
        "remove the skills that litgit installed",
        "A skill that was edited is kept, as is every file that litgit did not write.",
        ("", "distil --dir .claude/skills"),
        lambda parser: _change(parser, "remove a skill that was edited"),
        "agents_uninstall",
    ),
)
