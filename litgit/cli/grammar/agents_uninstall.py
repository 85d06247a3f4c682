from argparse import ArgumentParser

from litgit.cli.options.agents import add_skills_change

DETAILS = "A skill that was edited is kept, as is every file that litgit did not write."
EXAMPLES = ("", "distil --dir .claude/skills")


def add_arguments(parser: ArgumentParser) -> None:
    add_skills_change(parser, "remove a skill that was edited")
