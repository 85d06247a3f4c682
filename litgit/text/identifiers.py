"""Identifiers as people type and paste them."""

import re


def bare_doi(written: str) -> str:
    """In lower case, without `doi:` or the resolver's address."""
    return re.sub(r"^(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)", "", written.lower())
