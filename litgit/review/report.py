"""What a review finds. Paths are relative to the corpus, unless a field says otherwise."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from litgit.checks.problem import Problem

Kind = Literal["added", "removed", "changed"]
# For each field its value `before` and `after`. Where the field is absent, so is that key.
FieldChanges = dict[str, dict[str, Any]]


class NewProblem(NamedTuple):
    problem: Problem
    is_excused: bool = False  # the change's own settings or acceptances would let it pass
    after_merge: bool = False  # neither side has it alone


@dataclass(frozen=True)
class Edit:
    """Words that differ, between some that do not. `line` is that of the new file."""

    line: int
    lead: str
    removed: str
    added: str
    trail: str
    cautions: tuple[str, ...] = ()  # digit, negation


@dataclass(frozen=True)
class Difference:
    lines_added: int
    lines_removed: int
    edits: list[Edit]  # a few, those most likely to change the meaning first; of a guard's file, all
    places_not_shown: int


@dataclass(frozen=True)
class TouchedQuote:
    path: str
    line: int
    words: str
    before: str  # its status against the earlier text
    after: str


@dataclass(frozen=True)
class TextChange:
    """`converted` is what the record claims: it holds the new text's hash as the converter's."""

    kind: Literal["added", "removed", "edited", "converted"]
    lines: int
    tokens: int
    bytes: int
    as_converted: bool | None = None  # None where the record has no hash to compare with
    quality: str | None = None
    gaps: str | None = None
    warnings: list[str] = field(default_factory=list)
    hidden_passages: int = 0  # those that the change brings
    hidden: list[tuple[int, str]] = field(default_factory=list)  # the first few, with their lines
    flags: int = 0  # new problems of the injection scan
    difference: Difference | None = None
    quotes: list[TouchedQuote] = field(default_factory=list)


@dataclass(frozen=True)
class SourceChange:
    id: str
    kind: Kind
    fields: FieldChanges
    citation: str
    fulltext: str | None = None
    former_id: str | None = None  # it was renamed
    moved_to: str | None = None  # it was merged into this one
    reason: str | None = None  # for a removal, if it left a tombstone
    is_unreadable: bool = False  # its record, so that its fields could not be compared
    guessed: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    text: TextChange | None = None


@dataclass(frozen=True)
class WritingChange:
    """A finding, card, route, note or index file."""

    path: str
    kind: Kind
    difference: Difference | None  # None where it is no text
    former_path: str | None = None
    hits: list[tuple[str, str | None, str | None]] = field(default_factory=list)  # a quote, its old and new verdict
    hits_lost: int = 0  # how many fewer rows it has


@dataclass(frozen=True)
class GuardChange:
    """A file that says what is checked, or how."""

    path: str  # in the repository
    kind: Kind
    role: str
    fields: FieldChanges = field(default_factory=dict)  # settings by their dotted names; reasons by the accepted hash
    difference: Difference | None = None


@dataclass(frozen=True)
class Duplicate:
    ids: list[str]
    certainty: str
    why: str
    after_merge: bool


@dataclass(frozen=True)
class Review:
    """Each list has the riskiest first."""

    prefix: str  # what turns a path in the corpus into one in the repository
    base: str
    head: str
    merge_base: str
    merge: Literal["fast-forward", "clean", "conflicts", "unchecked"]
    problems: list[NewProblem]
    old_problems: list[Problem]  # in what the change touches
    guards: list[GuardChange]
    duplicates: list[Duplicate]
    changes: list[SourceChange]
    writings: list[WritingChange]
    other_files: list[str]  # in the repository: changed, and not read
    conflicts: list[str]  # in the repository
    notes: list[str]  # what was not checked, or not in the usual way

    @property
    def errors(self) -> int:
        return sum(new.problem.severity == "error" for new in self.problems)

    @property
    def warnings(self) -> int:
        return len(self.problems) - self.errors

    def fails(self, *, strict: bool = False) -> bool:
        has_doubts = bool(self.problems) or any(group.certainty == "certain" for group in self.duplicates)
        return self.errors > 0 or (strict and has_doubts)


def compare_fields(before: dict[str, Any], after: dict[str, Any]) -> FieldChanges:
    sides = (("before", before), ("after", after))
    fields = {key: {name: side[key] for name, side in sides if key in side} for key in {**after, **before}}
    return {key: pair for key, pair in fields.items() if len(pair) == 1 or _differ(*pair.values())}


def dotted(value: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """An object's objects spelt out under dotted names."""
    flat: dict[str, Any] = {}
    for key, inner in value.items():
        # Else a key `checks.quote` could stand in for the real setting, and hide its change.
        name = prefix + (f'"{key}"' if "." in key else key)
        flat |= dotted(inner, f"{name}.") if isinstance(inner, dict) and inner else {name: inner}
    return flat


def _differ(one: Any, other: Any) -> bool:
    return bool(one != other) or isinstance(one, bool) != isinstance(other, bool)
