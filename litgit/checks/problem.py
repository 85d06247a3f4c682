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
    "duplicate-key": "error",
    "duplicate-field": "error",
    "duplicate-key-case": "warning",
    "duplicate-key-id": "warning",
    "duplicate-doi": "warning",
    "duplicate-idea": "warning",
    "duplicate-term": "warning",
    "drift-tokens": "error",
    "drift-card": "warning",
    "budget-route": "warning",
    "quote-moved": "error",
    "quote-near": "error",
    "quote-missing": "error",
    "quote-unreadable": "error",
    "quote-source": "error",
    "quote-unchecked": "error",
    "quote-unlocated": "warning",
    "quote-local": "warning",
    "quote-caution": "warning",
    "files-conflict": "error",
    "files-link": "error",
    "files-unreadable": "error",
    "files-encoding": "warning",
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
}


class Problem(NamedTuple):
    """`path` is relative to the corpus. The message says what is wrong, and then what to do."""

    path: str
    line: int
    code: str
    message: str

    @property
    def severity(self) -> Severity:
        return SEVERITIES[self.code]
