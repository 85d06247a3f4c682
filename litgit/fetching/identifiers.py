"""Telling an identifier or an address from a path. In doubt it is a path, which is sent nowhere."""

import os
import re
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from litgit.bibliography.values import find_doi
from litgit.fetching.redacting import without_secrets

Kind = Literal["doi", "arxiv", "pmid", "pmcid", "openalex", "url"]

_ARXIV = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z-]+)?/\d{7})(v[1-9]\d{0,2})?"
_DOI = r"10\.\d{4,9}(?:\.\d+)*/\S+"
_WEB = r"(?:https?://)?(?:www\.)?"
_END = r"/?(?:[?#]\S*)?"
_PLAIN: tuple[tuple[Kind, str], ...] = (
    ("pmid", r"(?:pmid|pubmed): ?0*([1-9]\d{0,8})"),
    ("pmid", rf"{_WEB}(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/(\d{{1,9}}){_END}"),
    ("pmid", rf"{_WEB}europepmc\.org/(?:article|abstract)/med/(\d{{1,9}}){_END}"),
    ("pmcid", r"(?:pmcid: ?(?:pmc)?|pmc:? ?)(\d{1,9})"),
    ("pmcid", rf"{_WEB}(?:pmc\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pmc)/articles/pmc(\d{{1,9}})(?:[/?#]\S*)?"),
    ("pmcid", rf"{_WEB}europepmc\.org/(?:articles|article/pmc)/(?:pmc)?(\d{{1,9}}){_END}"),
    ("openalex", rf"(?:openalex: ?|{_WEB}(?:api\.)?openalex\.org/(?:works/)?)w(\d{{1,12}}){_END}"),
)
_PREFIXES = {"pmcid": "PMC", "openalex": "W"}
_LABELS = {
    "doi": "a DOI, such as doi:10.1000/xyz",
    "arxiv": "an arXiv id, such as arXiv:1706.03762 or arXiv:hep-th/9901001",
    "pmid": "a PubMed id, such as PMID:9500320",
    "pmcid": "a PubMed Central id, such as PMC3531190",
    "openalex": "an OpenAlex id, such as openalex:W2741809807",
}
# A few DOIs do end so. Those have to be written with `doi:`.
_FILE_ENDING = re.compile(r"\.(?:pdf|djvu?|epub|docx?|html?|rtf|mobi|azw3?|md|rst|adoc|txt|bib|ris|json|[ct]sv)$", re.I)


class Identifier(NamedTuple):
    given: str  # as it may be shown
    kind: Kind
    value: str  # as a record holds it
    version: str = ""  # arXiv's, as in v2


def recognise_identifier(word: str) -> Identifier | None:
    """For a word that names no file."""
    text, word = word.strip(), without_secrets(word)
    if not text.isprintable():
        return None
    if doi := _doi(text):
        named = _match(rf"10\.48550/arxiv\.{_ARXIV}", doi)
        return _arxiv(word, named) if named else Identifier(word, "doi", doi)
    at_arxiv = rf"{_WEB}(?:export\.)?arxiv\.org/(?:abs|pdf|html)/{_ARXIV}(?:\.pdf)?{_END}"
    if named := _match(rf"arxiv: ?{_ARXIV}(?: ?\[[a-z.-]+\])?", text) or _match(at_arxiv, text):
        return _arxiv(word, named)
    for kind, pattern in _PLAIN:
        if named := _match(pattern, text):
            return Identifier(word, kind, _PREFIXES.get(kind, "") + named[1])
    return Identifier(word, "url", text.partition("#")[0]) if _is_address(text) else None


def why_no_identifier(word: str) -> str | None:
    """For a word that is none, but seems to have been meant as one."""
    if (label := word.partition(":")[0].lower()) in _LABELS and ":" in word:
        return f"is neither a file nor {_LABELS[label]}"
    if _match(r"https?:.*", word):
        return "is neither a file nor a valid address"
    meant = {_ARXIV: "arXiv:", r"\d{5,9}": "PMID:", r"W\d{5,12}": "openalex:", _DOI: "doi:", r"www\.\S+": "https://"}
    prefix = next((prefix for pattern, prefix in meant.items() if _match(pattern, word)), None)
    return prefix and f"does not exist. If it is no file, write {prefix}{word}"


def doi_in_address(url: str) -> str | None:
    """Many publishers put it there. Where it ends is a guess, which a service has to bear out."""
    found = re.search(rf"/({_DOI})", unquote(urlsplit(url).path))
    bare = re.sub(r"(?:\.full)?(?:\.pdf|/(?:full|abstract|e?pdf|meta|html)|\.full|/)$", "", found[1]) if found else ""
    return find_doi(re.sub(r"v\d+$", "", bare) if bare.startswith("10.1101/") else bare)


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII)


def _doi(text: str) -> str | None:
    if any(map(str.isspace, re.sub(r"(?i)^doi: ", "", text))):
        return None
    if resolved := _match(r"(?:https?://)?(?:dx\.|www\.)?doi\.org/([^?#]+)(?:[?#].*)?", text):
        return find_doi(doi) if _match(_DOI, doi := unquote(resolved[1])) else None
    if _match(rf"doi: ?(?:https?://(?:dx\.)?doi\.org/)?{_DOI}", text):
        return find_doi(text)
    is_path = _FILE_ENDING.search(text) or "*" in text or text.endswith("/") or os.path.isdir(text.partition("/")[0])
    return find_doi(text) if _match(_DOI, text) and not is_path else None


def _arxiv(word: str, named: re.Match[str]) -> Identifier:
    # An old id's subject class, as in math.GT/0309136, is no part of it.
    return Identifier(word, "arxiv", re.sub(r"\.[a-z-]+/", "/", named[1].lower()), (named[2] or "").lower())


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        # Reading the port refuses one that is no number, such as the start of a password.
        return bool(_match(r"https?://\S+", text) and parts.hostname and parts.port != 0)
    except ValueError:
        return False
