"""The problems that a change brings, by the rules of its base."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from litgit.checks.problem import Problem
from litgit.checks.rules import Rules, rules_of
from litgit.checks.running import check_snapshot
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.settings import NewerFormatError
from litgit.git.objects import Blob
from litgit.review.differences import any_text, lines_of
from litgit.review.sides import Side, moved

_LINE_NUMBERS = re.compile(r"\b(?:L|[Ll]ines? )\d+(?:(?:-L?| to | and )\d+)?")
_LOST = (
    "this change deletes or moves litgit.json, or makes it a link, so nothing would guard the corpus. Restore it. "
    "If the corpus is meant to move or go, a maintainer must merge this despite the review."
)
_NEWER = (
    "this change raises format_version beyond what this litgit reads, so it was judged as the base's format. "
    "Restore it, or first upgrade the litgit that reviews."
)


@dataclass(frozen=True)
class Judge:
    rules: Rules
    stand_in: Blob  # the base's settings, for a side that has none that this litgit can use

    def usable(self, side: Side) -> Side:
        """Without settings nothing is checked, and with newer ones checking stops. A change must gain by neither."""
        if settings_fault(side) is None:
            return side
        return side.having({side.corpus.prefix + SETTINGS_FILE: self.stand_in})

    def problems(self, side: Side, touched: Collection[str], parent: str | None = None) -> list[Problem]:
        if not touched:
            return []
        snapshot = self.usable(side).snapshot
        return check_snapshot(snapshot, touched, parents=[parent] if parent else [], rules=self.rules).problems

    def split(
        self, problems: list[Problem], side: Side, earlier: Side, moves: Mapping[str, str]
    ) -> tuple[list[Problem], list[Problem]]:
        """The problems of a side that the earlier one lacks, and those that it has too.

        `moves` gives the new path of each file, and the new id of each source, that was renamed between them.
        """
        back = {new: old for old, new in moves.items()}
        paths = {moved(problem.path, back) for problem in problems}
        known = self.problems(earlier, paths) if earlier.snapshot.stamp(SETTINGS_FILE) else []
        return subtract(problems, side, known, earlier, moves)


def settings_fault(side: Side) -> Problem | None:
    """Why the side's settings would keep it from being checked. No setting can lower this problem."""
    if not side.snapshot.stamp(SETTINGS_FILE):
        return Problem(SETTINGS_FILE, 1, "dangling-settings", _LOST)
    try:
        rules_of(side.snapshot)
    except NewerFormatError:
        return Problem(SETTINGS_FILE, 1, "schema-invalid", _NEWER)
    return None


def subtract(
    problems: list[Problem], side: Side, known: list[Problem], earlier: Side, moves: Mapping[str, str]
) -> tuple[list[Problem], list[Problem]]:
    """A problem is the same wherever its line has gone, as long as the line reads the same. Each excuses only one."""
    if not known:
        return problems, []
    left = Counter(_identities(known, earlier, moves))
    new: list[Problem] = []
    old: list[Problem] = []
    for problem, identity in zip(problems, _identities(problems, side, {}), strict=True):
        (old if left[identity] > 0 else new).append(problem)
        left[identity] -= 1
    return new, old


def _identities(problems: list[Problem], side: Side, moves: Mapping[str, str]) -> Iterable[tuple[object, ...]]:
    def renamed(text: str) -> str:
        return re.sub(r"[\w-]+(?:\.[\w-]+)*", lambda word: moves.get(word[0], word[0]), text) if moves else text

    wanted: dict[str, dict[int, str]] = {}
    for problem in problems:
        wanted.setdefault(problem.path, {})[problem.line] = ""
    paths = [path for path in wanted if side.snapshot.stamp(path)]
    for path, content in zip(paths, side.snapshot.read_each(paths), strict=True):
        lines = lines_of(any_text(content)) if isinstance(content, bytes) else []
        for number in wanted[path]:
            line = "".join(lines[number - 1 : number])
            wanted[path][number] = " ".join(line.split()).removesuffix(",")
    for problem in problems:
        words = (
            _LINE_NUMBERS.sub("L", renamed(text)) for text in (problem.message, wanted[problem.path][problem.line])
        )
        yield moved(problem.path, moves), problem.code, *words
