"""What a run of the checks comes to."""

from collections.abc import Callable
from typing import NamedTuple

from litgit.checks.problem import Problem
from litgit.corpus.corpus import Corpus


class CheckReport(NamedTuple):
    corpus: Corpus
    problems: list[Problem]
    sources_checked: int

    def keeping(self, is_wanted: Callable[[Problem], bool]) -> "CheckReport":
        return self._replace(problems=list(filter(is_wanted, self.problems)))
