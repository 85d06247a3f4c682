"""A reference's DOI and arXiv id, mended where a line broke them, and what is left of it without its links."""

import re
from typing import NamedTuple

from litgit.convert.identity.identifiers import ARXIV_BARE, arxiv_id, doi_at, is_placeholder, plain_dashes
from litgit.text.identifiers import ARXIV_DOI

_DOI = re.compile(r"(?<![\d])10\. ?\d{4,9} ?(?:/|%2[fF]) ?[^\s\"“”]{1,200}")
_PIECE = re.compile(r" ([A-Za-z0-9(./_-][-A-Za-z0-9._;()/:<>#]{0,100})(?= |$|,)")
_NOT_A_PIECE = re.compile(
    r"(?i:https?:|www\.|pmid|pmc|arxiv|isbn|issn|doi|url|epub|pp?\.)|\(?(?:19|20)\d\d[a-z]?\)?[.;]?$|\([^)]*$"
    r"|\(\w+\)\.?$"
)
_ARXIV = re.compile(
    r"(?i:arxiv(?:\.org/ ?(?:abs|pdf)/|\W{0,3}(?:(?:e-?prints?|preprint|id)\W{0,3})?)|\babs/) ?"
    r"(?:[a-z-]{2,8}/(?=\d{4}\.))?(\d{4}\. ?\d{4,5}|[a-z-]{2,8} ?[a-z]{0,4}(?:\.[A-Z]{2})?/ ?\d{7})(?:v\d+)?(?!\d)"
    r"|\b((?:astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|nucl-(?:ex|th)|quant-ph|q-alg|alg-geom|math"
    r"|physics|cs"
    r"|nlin|q-bio)(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
)
_GAP = "\x1f"
_LINKS = re.compile(
    r"<?(?:https?: ?//|www\.|ftp://)\S*|\b(?:PMID|PMCID|ISBN|ISSN)(?:-1[03])?:? ?(?:PMC)?[\dXx-]+|\b(?i:doi)\b:?"
    r"|\[(?i:crossref|pubmed|spires|inspire|google scholar|online|internet|pmc free article)\]|\bURL\b:?"
    r"|\b(?:[Ll]ast )?(?:[Aa]ccessed|[Rr]etrieved|\[cited|[Vv]isited|[Cc]onsulté|[Aa]bgerufen|Epub)\b"
    r"(?:[^\d\x1f]{0,15}\d{1,4}\b(?:\W{1,2}(?:[A-Za-zé]{3,9}\W{1,2})?\d{1,4}\b){0,2}| from)"
    r"|\bAvailable(?: online)?(?: at| from|:)|\[\d{4}-\d\d-\d\d\]"
)
# Looking for these is ten times quicker than the pattern.
_LINK_SIGNS = "// www. PM IS doi DOI Doi [ URL ccessed etrieved isited onsulté gerufen Epub Avail".split()
_GAPS = re.compile(rf"[(\[]?{_GAP}[{_GAP} .,;:)\]]*")


class Identified(NamedTuple):
    doi: str | None
    arxiv: str | None
    rest: str


def without_identifiers(text: str) -> Identified:
    """The identifiers, and the text with a full stop where they, the links and the dates of access stood."""
    doi = arxiv = None
    if "10." in text and (
        found := _DOI.search(plain := plain_dashes(text.replace("\u200b", "").replace("\u2060", "")))
    ):
        written, end = _mended(plain, found)
        doi = doi_at(written, 0)
        if len(plain) != len(text):
            text = plain
        text = f"{text[: found.start()]}{_GAP}{text[end:]}"
        if doi and doi.startswith(ARXIV_DOI) and (bare := ARXIV_BARE.fullmatch(doi.removeprefix(ARXIV_DOI))):
            doi, arxiv = None, arxiv_id(bare)
    if ("/" in text or "xiv" in text.lower()) and (found := _ARXIV.search(text)):
        if bare := ARXIV_BARE.fullmatch((found[1] or found[2]).replace(" ", "")):
            arxiv = arxiv_id(bare)
        text = _ARXIV.sub(_GAP, text)
    if any(sign in text for sign in _LINK_SIGNS):
        text = _LINKS.sub(_GAP, text)
    if _GAP in text:
        text = ". ".join(filter(None, (part.rstrip(" .,;:") for part in _GAPS.split(text)))) + "."
    return Identified(None if doi and (is_placeholder(doi) or doi.endswith("-")) else doi, arxiv, text)


def _mended(text: str, found: re.Match[str]) -> tuple[str, int]:
    """The DOI with the pieces that a line's end parted from it, and where it ends."""
    doi, end = found[0].replace(" ", "").replace("\\_", "_"), found.end()
    for _ in range(3):
        piece = _PIECE.match(text, end)
        if piece is None or not _continues(doi, piece[1]):
            break
        doi, end = doi + piece[1], piece.end()
    return doi, end


def _continues(doi: str, piece: str) -> bool:
    if doi[-1] in "-/_(":
        return not piece.startswith(("http", "PMID"))
    is_unfinished = not any(map(str.isdigit, doi.partition("/")[2])) or doi.count("(") > doi.count(")")
    if doi[-1] in ",;" or not any(map(str.isdigit, piece)):
        return is_unfinished and piece.islower() and piece.endswith(".") and doi[-1] == "."
    if is_unfinished:
        return not piece.startswith(("http", "PMID"))
    if _NOT_A_PIECE.match(piece):
        return False
    # A short number that stands alone is more often a page's, or the next reference's.
    return len(piece.rstrip(".")) > 3 or piece[0] in "0.-_/"
