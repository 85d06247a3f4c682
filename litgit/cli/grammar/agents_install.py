from argparse import ArgumentParser

from litgit.cli.options.agents import add_skills_change

DETAILS = (
    "They cover keeping a corpus, claim search, expansion and distilling books. A skill that "
    "is as litgit wrote it is updated; one that was edited, or is somebody else's, is kept. "
    "It needs no corpus, and commits nothing."
)
EXAMPLES = ("", "--dir .claude/skills", "claim-search --force")


def add_arguments(parser: ArgumentParser) -> None:
    add_skills_change(parser, "replace a skill that was edited, is newer or is not litgit's")
