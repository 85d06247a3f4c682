"""What drafting writes into the fidelity ledger: each read once, and each item's fate."""

import json
from collections.abc import Sequence

from litgit.corpus.jsonfile import parse_json
from litgit.errors import LitgitError
from litgit.libraries.coverage import Item, parse_coverage, with_items
from litgit.libraries.layout import COVERAGE, READING_LEDGER, Library
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.reading_ledger import record_read
from litgit.skill.markdown.escaping import as_text
from litgit.skill.slicing import Span

_OWN_ROWS = "drafts/audit-rows.json"
_SAME_READ = ("source", "start", "end", "reason", "question")


def record_once(library: Library, slug: str, span: Span, tokens: int, reason: str, question: str, answer: str) -> None:
    """A resumed draft passes through its saved steps again, and reads nothing by that."""
    question = " ".join(question.split())
    content = (library.read_bytes(READING_LEDGER) or b"").strip()
    reads = parse_json(content).get("reads", []) if content else []
    if (slug, *span, reason, question) not in (tuple(map(read.get, _SAME_READ)) for read in reads):
        record_read(library, slug, *span, tokens=tokens, reason=reason, question=question, resolution=answer)


def peoples_items(library: Library, books: Sequence[BookEntry]) -> list[Item]:
    """The rows of the audit that no draft wrote as they now are."""
    audit, own = parse_coverage(library.read(COVERAGE) or ""), _own_rows(library)
    rows = ((book.slug, item) for book in books for item in audit.get(book.slug, []))
    return [item for slug, item in rows if _row(slug, item) not in own and not is_unwritten(item.name)]


def audit_with(library: Library, book: BookEntry, items: Sequence[Item]) -> str:
    return with_items(library.read(COVERAGE), book.slug, as_text(book.title), items)


def write_audit(library: Library, book: BookEntry, items: Sequence[Item], peoples: Sequence[Item]) -> None:
    theirs = {item.name for item in peoples}
    own = {*_own_rows(library), *(_row(book.slug, item) for item in items if item.name not in theirs)}
    library.write_private(_OWN_ROWS, json.dumps(sorted(own)))
    library.write(COVERAGE, audit_with(library, book, items))


def _row(slug: str, item: Item) -> str:
    return " | ".join((slug, item.name, item.kind, item.fate, item.reason))


def _own_rows(library: Library) -> set[str]:
    try:
        return set(map(str, json.loads(library.read_private(_OWN_ROWS) or "[]")))
    except (ValueError, TypeError, LitgitError):
        return set()
