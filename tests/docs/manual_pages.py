"""The manual's pages, as a Markdown parser sees them."""

import re
from functools import cache
from typing import NamedTuple

from harness import PROJECT
from markdown_it import MarkdownIt

README = PROJECT / "README.md"
DOCS = PROJECT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md")), PROJECT / "examples/README.md"]


class Step(NamedTuple):
    command: str
    shown: list[str]


@cache
def blocks(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def spans(page, kind):
    return [span for block in blocks(page) for span in block.children or () if span.type == kind]


def steps_in(session):
    """Each command after a `$`, with the output that is shown under it."""
    return [Step(step.splitlines()[0], step.splitlines()[1:]) for step in re.split(r"(?m)^\$ ", session)[1:]]


def steps_of(page):
    return [step for block in blocks(page) if block.info == "console" for step in steps_in(block.content)]
