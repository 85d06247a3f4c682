"""Identifiers and addresses: bare and valid out of a reply, and safely into a request."""

import re
from typing import Any
from urllib.parse import quote, unquote

from litgit.bibliography.values import find_arxiv
from litgit.services.replies.values import LONGEST_URL, word
from litgit.text.identifiers import ARXIV_DOI, bare_doi

_LONGEST_DOI = 300
_DOI = re.compile(r"10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+")
_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]+\S*", re.IGNORECASE)


def doi_of(value: Any) -> str | None:
    """Exactly as given, since a registered DOI may end in punctuation."""
    doi = bare_doi(word(value))
    return doi if len(doi) <= _LONGEST_DOI and _DOI.fullmatch(doi) else None


def arxiv_of_doi(doi: str | None) -> str | None:
    return find_arxiv(doi.removeprefix(ARXIV_DOI)) if doi and doi.startswith(ARXIV_DOI) else None


def doi_of_arxiv(arxiv: str) -> str:
    return ARXIV_DOI + arxiv.lower()


def arxiv_of_url(url: str) -> str | None:
    if re.match(r"https?://(?:\w+\.)?arxiv\.org/(?:abs|pdf)/", url, re.IGNORECASE):
        return arxiv_of(url)
    return arxiv_of_doi(doi_of(unquote(url)))


def arxiv_of(value: Any) -> str | None:
    found = find_arxiv(word(value))
    return found if found and found.isascii() else None


def pmid_of(value: Any) -> str | None:
    found = re.fullmatch(r"(?:.*[/:])?0*([1-9][0-9]{0,9})/?", word(value))
    return found[1] if found else None


def pmcid_of(value: Any) -> str | None:
    found = re.fullmatch(r"(?:.*[/:])?(?:PMC)?([1-9][0-9]{0,9})/?", word(value), re.IGNORECASE)
    return f"PMC{found[1]}" if found else None


def url_of(value: Any) -> str | None:
    url = word(value).replace(" ", "%20")
    return url if len(url) <= LONGEST_URL and _WEB_ADDRESS.fullmatch(url) else None


def in_path(identifier: str) -> str:
    """Slashes are kept, unless a part would then be read as a step to another folder or route."""
    is_ambiguous = {"", ".", "..", "agency", "references", "citations"} & set(identifier.split("/"))
    return quote(identifier, safe=":" if is_ambiguous else ":/", errors="replace")
