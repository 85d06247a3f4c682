"""What a check reports."""

from typing import Literal, NamedTuple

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
