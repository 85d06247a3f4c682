"""A library's SKILL.md: the expert's core, and after it the note that says what to load."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from litgit.libraries.markdown import Markdown, Part
from litgit.text.tokens import estimate_tokens

LOADING_DEPTH = "Loading depth"
LOADING_HEADING = f"## {LOADING_DEPTH} (host-agent note)"
OLDER_ROUTER = "Which book"

_TOPIC = re.compile(r"\s*[-*+]\s+\*\*([^*\n]+)\*\*\s*(?:→|->)\s*(.*)")


class Topic(NamedTuple):
    term: str
    slugs: tuple[str, ...]  # a slug is a reference's name without `reference-` and `.md`
    line: int = 0

    def __str__(self) -> str:
        return f"- **{self.term}** → {', '.join(self.slugs)}"


def topics_in(lines: Iterable[str]) -> list[Topic]:
    found = ((number, _TOPIC.match(line)) for number, line in enumerate(lines, 1))
    return [
        Topic(topic[1], tuple(filter(None, (slug.strip(" `.") for slug in topic[2].split(",")))), number)
        for number, topic in found
        if topic
    ]


class Master(Markdown):
    @cached_property
    def router(self) -> Part | None:
        return next(iter(self.named(LOADING_DEPTH) or self.named(OLDER_ROUTER)), None)

    @property
    def capabilities(self) -> list[Part]:
        """The sections of the core that the budget counts."""
        if not self.named(LOADING_DEPTH):
            return [part for part in self.named("Capability") if part.title.casefold().startswith("capability")]
        assert self.router
        core = (part for part in self.parts if part.level == 2 and part.start < self.router.start)
        return [part for part in core if self.under(part).strip(" \n-")]

    @property
    def topics(self) -> list[Topic]:
        return topics_in(self.prose)

    @property
    def body_tokens(self) -> int:
        return estimate_tokens(self.body)
