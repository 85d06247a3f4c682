"""Identifiers as people type and paste them."""

import re

# arXiv's own, and how the DOI of one of its papers goes on.
ARXIV_REGISTRANT = "10.48550/"
ARXIV_DOI = f"{ARXIV_REGISTRANT}arxiv."
# arXiv, bioRxiv and medRxiv (whose publisher's journals have letters there), Research Square, SSRN, Preprints.org,
# ChemRxiv, TechRxiv, Authorea, and the OSF's servers.
_PREPRINT_DOI = r"10\.(?:1101/[0-9]|(?:48550|64898|21203|2139|20944|26434|36227|22541|312(?:19|[23][0-9]))/)"


def bare_doi(written: str) -> str:
    """In lower case, without `doi:` or the resolver's address."""
    return re.sub(r"^(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)", "", written.lower())


def is_preprint_doi(doi: str | None) -> bool:
    """Whether a preprint server gave out this bare DOI."""
    return re.match(_PREPRINT_DOI, doi or "") is not None
