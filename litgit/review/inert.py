"""Keeping other people's words from acting on whatever shows them: a terminal, a forge or a CI runner."""

import json
import re
from typing import Any

from litgit.text.invisible import INVISIBLE
from litgit.text.wording import printable

# Runners act on `##[` anywhere in a line, and on `::` at its start.
_COMMAND_WITHIN = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)
_COMMAND_AT_START = re.compile(r"^(\s*):(?=:)")
# GitHub's parser gives up on a code span whose fence is very long.
_LONG_RUN = re.compile("`{9,}")


def visible(text: str) -> str:
    """On one line, with escapes such as `\\x1b` in place of all that acts or cannot be seen."""
    shown = INVISIBLE.sub(lambda match: match[0].encode("unicode_escape").decode(), printable(text.replace("\t", " ")))
    return _COMMAND_WITHIN.sub(r"\1\\[", shown)


def log_line(line: str) -> str:
    return _COMMAND_AT_START.sub(r"\1\\:", visible(line))


def code_span(text: str) -> str:
    """Markdown's one place in which a forge makes no link, mention, reference or emoji."""
    shown = _LONG_RUN.sub(lambda run: "\\x60" * len(run[0]), visible(text)).strip() or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", shown)), default=0))
    padding = " " if "`" in shown else ""
    return f"{fence}{padding}{shown}{padding}{fence}"


def json_line(value: Any) -> str:
    """Every value is kept exactly, and the line holds only printable ASCII and no command."""
    return _COMMAND_WITHIN.sub(r"\1\\u005b", json.dumps(value))
