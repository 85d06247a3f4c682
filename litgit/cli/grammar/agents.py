from argparse import ArgumentParser

from litgit.cli.options.agents import add_skills_folder

DETAILS = (
    "Without --dir, it looks in .agents/skills, .claude/skills and .github/skills at the "
    "repository's root. The exit status is 1 if none is installed, or one is out of date."
)
EXAMPLES = ("", "--dir ~/.claude/skills")


def add_arguments(parser: ArgumentParser) -> None:
    add_skills_folder(parser)
