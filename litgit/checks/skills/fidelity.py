"""Holding a reference to its book, and to the audit of what the book names."""

from collections.abc import Mapping, Sequence

from litgit.checks.problem import Problem
from litgit.checks.skills.density import check_density
from litgit.libraries.coverage import KEPT, Item
from litgit.libraries.reference import Reference


def check_fidelity(
    path: str, reference: Reference, book_text: str | None, items: Sequence[Item] | None, audit_path: str
) -> list[Problem]:
    """Density needs neither the book nor the audit's items. What needs one that is None is not checked."""
    problems = check_density(path, reference)
    if book_text is not None:
        from litgit.checks.skills.book_index import index_of
        from litgit.checks.skills.mentions import check_mentions

        listed = [item.name for item in items or () if item.fate == KEPT]
        problems += check_copying(path, reference.text, {"the book": book_text})
        problems += check_mentions(path, reference.items, index_of(book_text), listed)
    if items:
        from litgit.checks.skills.accounting import check_accounting

        problems += check_accounting(path, reference, items, audit_path)
    return problems


def check_copying(path: str, text: str, book_texts: Mapping[str, str]) -> list[Problem]:
    """`book_texts` is by the name that a message should give each book."""
    if not book_texts:
        return []
    from litgit.checks.skills.copying import copied_passages

    return copied_passages(path, text, book_texts)
