"""Every code that a problem can have, with its severity and the checks that report it.

A row here is all the registration that a check needs. It names a module under `litgit.checks`, whose `check` takes a
`Scope` and gives problems. A row that names none is for `litgit.json`, which is checked before there is a scope, or for
another command.
"""

from collections.abc import Sequence
from typing import Literal

Severity = Literal["error", "warning"]
_Row = tuple[Severity, tuple[str, ...]]


def _error(*checks: str) -> _Row:
    return "error", checks


def _warning(*checks: str) -> _Row:
    return "warning", checks


# A code never changes its meaning, and starts with its family. `docs/codes/` explains each.
_CODES = {
    "schema-syntax": _error("files.contents"),
    "schema-invalid": _error("files.contents"),
    "schema-glossary-row": _error("writing.knowledge"),
    "schema-glossary": _warning("writing.knowledge"),
    "schema-topic-term": _warning("files.contents"),
    "schema-front-matter": _warning("files.contents"),
    "schema-row": _error("files.contents"),
    "schema-short-row": _warning("files.contents"),
    "schema-unknown-setting": _warning(),
    "schema-no-reason": _warning(),
    "authors-shape": _error("files.contents"),
    "authors-joined": _error("files.contents"),
    "dangling-parent": _error("sources.relations"),
    "dangling-text": _error("files.contents"),
    "dangling-record": _error("files.contents"),
    "dangling-notes": _error("writing.knowledge"),
    "dangling-id": _error("files.contents", "writing.knowledge"),
    "dangling-moved": _error("sources.relations"),
    "dangling-settings": _error(),
    "dangling-tradition": _warning("writing.knowledge"),
    "dangling-source": _warning("writing.knowledge"),
    "dangling-location": _warning("writing.knowledge"),
    "dangling-alias": _warning("sources.relations"),
    "dangling-distinct": _warning("sources.relations"),
    "dangling-entry": _error(),
    "duplicate-entry": _warning(),
    "duplicate-key": _error("sources.relations"),
    "duplicate-field": _error("files.contents"),
    "duplicate-key-case": _warning("sources.relations"),
    "duplicate-key-id": _warning("sources.relations"),
    "duplicate-doi": _warning("sources.relations"),
    "duplicate-text": _warning("sources.same_texts"),
    "duplicate-idea": _warning("writing.knowledge"),
    "duplicate-term": _warning("files.contents"),
    "drift-tokens": _error("files.contents"),
    "drift-card": _warning("writing.knowledge"),
    "drift-retracted": _warning("files.contents"),
    "budget-route": _error("files.contents"),
    "budget-card": _error("files.contents"),
    "budget-summary": _error("files.contents"),
    "budget-draft": _warning("files.contents"),
    "budget-glossary": _warning("files.contents"),
    "budget-traps": _warning("files.contents"),
    "budget-finding": _warning("files.contents"),
    "budget-notes": _warning("files.contents"),
    "budget-bytes": _error("files.contents", "files.originals"),
    "budget-large": _warning("files.originals"),
    "quote-moved": _error("writing.quotes"),
    "quote-near": _error("writing.quotes"),
    "quote-missing": _error("writing.quotes"),
    "quote-unreadable": _error("writing.quotes"),
    "quote-source": _error("writing.quotes"),
    "quote-unchecked": _error("writing.quotes"),
    "quote-unlocated": _warning("writing.quotes"),
    "quote-local": _warning("writing.quotes"),
    "quote-loose": _warning("writing.quotes"),
    "quote-caution": _warning("writing.quotes"),
    "quote-retracted": _warning("writing.quotes"),
    "files-conflict": _error("files.contents", "skills.in_corpus"),
    "files-link": _error("files.strays"),
    "files-unreadable": _error("files.contents"),
    "files-encoding": _warning("files.contents", "skills.in_corpus"),
    "files-original": _error("files.contents", "files.originals"),
    "files-archive": _warning("files.contents", "files.originals"),
    "files-ignored": _error("files.originals", "sources.local_texts"),
    "files-name": _error("files.names"),
    "files-name-clash": _error("files.names"),
    "files-quarantined": _warning("files.strays"),
    "files-unindexed": _warning("files.strays"),
    "files-unsearchable": _warning("files.contents", "files.strays"),
    "files-broken-link": _warning("files.strays"),
    "files-absolute-path": _warning("files.contents", "files.originals"),
    "files-unchecked": _warning("files.strays"),
    "files-expected-gap": _warning(),
    "files-unexpected-gap": _error(),
    "history-id": _error("history.losses"),
    "history-key": _error("history.losses"),
    "history-identity": _error("history.losses"),
    "history-title": _warning("history.losses"),
    "history-field": _warning("history.losses"),
    "history-text": _warning("history.losses"),
    "history-slip": _warning("history.losses"),
    "injection-strong": _error("injection.scanning"),
    "injection-weak": _warning("injection.scanning"),
    "injection-text": _warning("writing.quotes", "injection.scanning"),
    "injection-unscanned": _warning("injection.scanning"),
    "skill-count": _error("skills.in_corpus"),
    "skill-missing": _error("skills.in_corpus"),
    "skill-folder": _error("skills.in_corpus"),
    "skill-published": _error("skills.in_corpus"),
    "skill-stray": _warning("skills.in_corpus"),
    "skill-older": _warning("skills.in_corpus"),
    "skill-unreadable": _error("skills.in_corpus"),
    "skill-garbled": _warning("skills.in_corpus"),
    "skill-front-matter": _error("skills.in_corpus"),
    "skill-name": _error("skills.in_corpus"),
    "skill-description": _error("skills.in_corpus"),
    "skill-spec": _warning("skills.in_corpus"),
    "skill-router": _error("skills.in_corpus"),
    "skill-core": _error("skills.in_corpus"),
    "skill-link": _error("skills.in_corpus"),
    "skill-unlinked": _error("skills.in_corpus"),
    "skill-cap": _error("skills.in_corpus"),
    "skill-budget": _warning("skills.in_corpus"),
    "skill-topics": _error("skills.in_corpus"),
    "skill-topic-slug": _warning("skills.in_corpus"),
    "skill-section": _error("skills.in_corpus"),
    "skill-example": _error("skills.in_corpus"),
    "skill-shape": _warning("skills.in_corpus"),
    "skill-unwritten": _error("skills.in_corpus"),
    "skill-placeholder": _warning("skills.in_corpus"),
    "skill-manifest": _error("skills.in_corpus"),
    "skill-frozen": _error("skills.in_corpus"),
    "skill-acceptance": _warning("skills.in_corpus"),
    "skill-stale": _warning("skills.in_corpus"),
    "cite-unknown": _error(),
    "cite-removed": _error(),
    "cite-ambiguous": _error(),
    "cite-unread": _error(),
    "cite-stub": _warning(),
    "cite-mention": _warning(),
    "cite-year": _warning(),
    "cite-quote-near": _error(),
    "cite-quote-missing": _error(),
    "cite-quote-unchecked": _warning(),
    "cite-quote-caution": _warning(),
    "cite-attribution": _warning(),
    "cite-page": _warning(),
    "cite-preprint": _warning(),
    "cite-retracted": _warning(),
    "skill-density": _warning("skills.in_corpus"),
    "skill-copied": _error("skills.in_corpus"),
    "skill-echoed": _warning("skills.in_corpus"),
    "skill-invented": _error("skills.in_corpus"),
    "skill-unmentioned": _warning("skills.in_corpus"),
    "skill-unaccounted": _error("skills.in_corpus"),
    "skill-fate": _warning("skills.in_corpus"),
}
SEVERITIES: dict[str, Severity] = {code: severity for code, (severity, _) in _CODES.items()}
FAMILIES = tuple(dict.fromkeys(code.partition("-")[0] for code in _CODES))


def checks_for(only: Sequence[str]) -> list[str]:
    """Those that can report a code which starts so. With no starts, all."""
    starts = tuple(only) or ""
    return list(dict.fromkeys(name for code, (_, names) in _CODES.items() if code.startswith(starts) for name in names))


def is_registered(code: str, check: str) -> bool:
    return check in _CODES[code][1]
