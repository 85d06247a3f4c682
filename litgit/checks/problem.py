"""What a check reports, and what a run of them comes to."""

import json
from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from litgit.corpus.corpus import Corpus
from litgit.text.wording import shorten

Severity = Literal["error", "warning"]

# A code never changes its meaning, and starts with its family.
SEVERITIES: dict[str, Severity] = {
    "schema-syntax": "error",
    "schema-invalid": "error",
    "schema-glossary-row": "error",
    "schema-glossary": "warning",
    "schema-topic-term": "warning",
    "schema-front-matter": "warning",
    "schema-row": "error",
    "schema-short-row": "warning",
    "schema-unknown-setting": "warning",
    "schema-no-reason": "warning",
    "authors-shape": "error",
    "authors-joined": "error",
    "dangling-parent": "error",
    "dangling-text": "error",
    "dangling-record": "error",
    "dangling-notes": "error",
    "dangling-id": "error",
    "dangling-moved": "error",
    "dangling-settings": "error",
    "dangling-tradition": "warning",
    "dangling-source": "warning",
    "dangling-location": "warning",
    "dangling-alias": "warning",
    "dangling-distinct": "warning",
    "dangling-entry": "error",
    "duplicate-entry": "warning",
    "duplicate-key": "error",
    "duplicate-field": "error",
    "duplicate-key-case": "warning",
    "duplicate-key-id": "warning",
    "duplicate-doi": "warning",
    "duplicate-text": "warning",
    "duplicate-idea": "warning",
    "duplicate-term": "warning",
    "drift-tokens": "error",
    "drift-card": "warning",
    "drift-retracted": "warning",
    "budget-route": "error",
    "budget-card": "error",
    "budget-summary": "error",
    "budget-draft": "warning",
    "budget-glossary": "warning",
    "budget-traps": "warning",
    "budget-finding": "warning",
    "budget-notes": "warning",
    "budget-bytes": "error",
    "budget-large": "warning",
    "quote-moved": "error",
    "quote-near": "error",
    "quote-missing": "error",
    "quote-unreadable": "error",
    "quote-source": "error",
    "quote-unchecked": "error",
    "quote-unlocated": "warning",
    "quote-local": "warning",
    "quote-loose": "warning",
    "quote-caution": "warning",
    "quote-retracted": "warning",
    "files-conflict": "error",
    "files-link": "error",
    "files-unreadable": "error",
    "files-encoding": "warning",
    "files-original": "error",
    "files-archive": "warning",
    "files-ignored": "error",
    "files-name": "error",
    "files-name-clash": "error",
    "files-quarantined": "warning",
    "files-unindexed": "warning",
    "files-unsearchable": "warning",
    "files-broken-link": "warning",
    "files-absolute-path": "warning",
    "files-unchecked": "warning",
    "files-expected-gap": "warning",
    "files-unexpected-gap": "error",
    "history-id": "error",
    "history-key": "error",
    "history-identity": "error",
    "history-title": "warning",
    "history-field": "warning",
    "history-text": "warning",
    "history-slip": "warning",
    "injection-strong": "error",
    "injection-weak": "warning",
    "injection-text": "warning",
    "injection-unscanned": "warning",
    "skill-count": "error",
    "skill-missing": "error",
    "skill-folder": "error",
    "skill-published": "error",
    "skill-stray": "warning",
    "skill-older": "warning",
    "skill-unreadable": "error",
    "skill-garbled": "warning",
    "skill-front-matter": "error",
    "skill-name": "error",
    "skill-description": "error",
    "skill-spec": "warning",
    "skill-router": "error",
    "skill-core": "error",
    "skill-link": "error",
    "skill-unlinked": "error",
    "skill-cap": "error",
    "skill-budget": "warning",
    "skill-topics": "error",
    "skill-topic-slug": "warning",
    "skill-section": "error",
    "skill-example": "error",
    "skill-shape": "warning",
    "skill-unwritten": "error",
    "skill-placeholder": "warning",
    "skill-manifest": "error",
    "skill-frozen": "error",
    "skill-acceptance": "warning",
    "skill-stale": "warning",
    "cite-unknown": "error",
    "cite-removed": "error",
    "cite-ambiguous": "error",
    "cite-unread": "error",
    "cite-stub": "warning",
    "cite-mention": "warning",
    "cite-year": "warning",
    "cite-quote-near": "error",
    "cite-quote-missing": "error",
    "cite-quote-unchecked": "warning",
    "cite-quote-caution": "warning",
    "cite-attribution": "warning",
    "cite-page": "warning",
    "cite-preprint": "warning",
    "cite-retracted": "warning",
    "skill-density": "warning",
    "skill-copied": "error",
    "skill-echoed": "warning",
    "skill-invented": "error",
    "skill-unmentioned": "warning",
    "skill-unaccounted": "error",
    "skill-fate": "warning",
}
FAMILIES = tuple(dict.fromkeys(code.partition("-")[0] for code in SEVERITIES))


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
