"""The written forms of DOIs and arXiv ids."""

import re
from urllib.parse import unquote

DOI_START = re.compile(r"(?<![\d.])10\.\d{4,9}")

_DOI = re.compile(r"10\.\d{4,9} ?(?:/|%2[fF]) ?[A-Za-z0-9(][-A-Za-z0-9._;()/:<>+#%\[\]]{0,200}")
_DASHES = str.maketrans("‐‑‒–−", "-----", "\u200b\u2060")
_URL_TAIL = re.compile(
    r"(?:/-/.*|/(?:full|abstract|pdf|epdf|meta|fulltext)(?:\.\w+)?|\.(?:pdf|full|html)|\]\(.*|</.*|#\w+)$"
)
_PLACEHOLDER = re.compile(
    r"nnnn|xxx|yyyy|zzzz|/[0.]+1?$|0000001\.0000001|/1234567|/123[45]$|1122445\.1122456"
    r"|[./](?:doi|tbd|todo)(?:number)?$"
    r"|^10\.(?:0000|1000)/|-000-0000|[./]0{6,}[a-z]?$|/[a-z]0x{2}0{5}x"
)
_DATA_ARCHIVE = re.compile(r"zenodo|dryad|figshare|pangaea|osf\.io|/dvn/|^10\.(?:17632|15468|5067|3886|21227|24433)/")
_NOT_A_WORK = re.compile(r"\.[gts]\d{3}$|/(?:fig|table|supp)-\d+$|\(issn\)|^10\.13039/|/issn\.[\dx-]{9}$")
_BOOK = re.compile(r"[^/]+/(?:[a-z]{1,4}|[a-z:]+oso/|oxfordhb/|\d\.)?97[89](?:-?\d){10}(?:\.001\.0001)?")

_ARXIV_ID = (
    r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]{2,8}(?:-[a-z]{2,4})?(?:\.[A-Z]{2})?/\d\d(?:0[1-9]"
    r"|1[0-2])\d{3})(?:v\d{1,3})?(?!\d)"
)
ARXIV_BARE = re.compile(_ARXIV_ID, re.ASCII)
ARXIV_LABELLED = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf)/|(?: e-?print| id)?[:. ] ?)){_ARXIV_ID}", re.ASCII)
ARXIV_STAMP = re.compile(rf"arXiv: ?{_ARXIV_ID} +(?:\[[\w.-]{{2,30}}\] +)?\d\d? [A-Z][a-z][a-z] (\d{{4}})", re.ASCII)


def plain_dashes(text: str) -> str:
    return text if text.isascii() else text.translate(_DASHES)


def doi_at(text: str, start: int) -> str | None:
    """The DOI that begins here, in lower case and without the punctuation of the sentence around it."""
    match = _DOI.match(text, start)
    if match is None:
        return None
    doi = _URL_TAIL.sub("", unquote(match[0].replace(" ", "")).lower().rstrip(".,;:"))
    while doi[-1] in ".,;:/(<[" or any(
        doi[-1] == end and doi.count(end) > doi.count(begin) for begin, end in ("()", "<>", "[]")
    ):
        doi = doi[:-1]
    return doi if re.fullmatch(r"[0-9.]+/[!-~]+", doi) else None


def first_doi(text: str) -> str | None:
    text = plain_dashes(text)
    return next((doi for match in DOI_START.finditer(text) if (doi := doi_at(text, match.start()))), None)


def is_placeholder(doi: str) -> bool:
    """Whether the DOI is one that a publisher's template shows until the real one is assigned."""
    return _PLACEHOLDER.search(doi) is not None


def doubt_about(doi: str, *, printed: bool) -> str:
    """Why the DOI is unlikely to be a text's own, if it is. One that is merely `printed` may be its data's."""
    if is_placeholder(doi):
        return "it looks like a template's placeholder"
    if _NOT_A_WORK.search(doi) or not any(map(str.isdigit, doi.partition("/")[2])):
        return "it seems to belong to a figure, a journal or a funder"
    if printed and _DATA_ARCHIVE.search(doi):
        return "it is at an archive for data and software, and may not be this text's"
    return ""


def is_whole_book(doi: str) -> bool:
    """Whether the DOI is made of an ISBN with no chapter's number after it."""
    return _BOOK.fullmatch(doi) is not None


def arxiv_id(match: re.Match[str]) -> str:
    """The id in a match of one of the patterns above. An old one's subject class is not part of it."""
    return re.sub(r"\.[A-Z]{2}/", "/", match[1])


def arxiv_year(identifier: str) -> int:
    """The year in which the first version was submitted."""
    year = int(identifier.rpartition("/")[2][:2])
    return year + (1900 if "/" in identifier and year > 90 else 2000)
