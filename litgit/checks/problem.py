"""What a check reports, and what a run of them comes to."""

import json
from collections.abc import Callable, Collection
from typing import NamedTuple

from litgit.checks.codes import SEVERITIES, Severity
from litgit.corpus.corpus import Corpus
from litgit.text.wording import shorten


class Problem(NamedTuple):
    """`path` is relative to the corpus. The message says what is wrong, and then what to do."""

    path: str
    line: int
    code: str
    message: str
    is_regraded: bool = False  # the settings give it the other severity than its code's own

    @property
    def severity(self) -> Severity:
        return "error" if (SEVERITIES[self.code] == "error") != self.is_regraded else "warning"

    def as_json(self) -> dict[str, str | int]:
        return {key: getattr(self, key) for key in ("path", "line", "code", "message", "severity")}


class CheckReport(NamedTuple):
    corpus: Corpus
    problems: list[Problem]
    sources_checked: int

    def keeping(self, is_wanted: Callable[[Problem], bool]) -> "CheckReport":
        return self._replace(problems=list(filter(is_wanted, self.problems)))


def quoted(value: str, width: int = 80) -> str:
    """For a message: as it would stand in a record."""
    return json.dumps(shorten(value, width), ensure_ascii=False)


def likely_meant(word: str, known: Collection[str], likeness: float) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100].lower(), known, 1, likeness)), None)
