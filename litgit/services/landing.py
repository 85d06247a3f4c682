"""What a publisher's or a repository's page says of the work that it presents."""

from dataclasses import dataclass
from urllib.parse import urljoin

from litgit.convert.identity.identifiers import ARXIV_BARE, arxiv_id, first_doi
from litgit.convert.structured.encodings import decode_markup
from litgit.services.web import Download
from litgit.text.cleaning import clean_line

# The tags stand in the head. The bound also keeps a hostile page from holding up the parser.
_READ_BYTES = 1 << 20
_MOST_TAGS = 20_000
_PDF = ("citation_pdf_url", "bepress_citation_pdf_url", "wkhealth_pdf_url", "eprints.document_url")
_DOI = ("citation_doi", "bepress_citation_doi", "prism.doi", "dc.identifier.doi", "dc.identifier")
_TITLE = ("citation_title", "bepress_citation_title", "dc.title")


@dataclass(frozen=True)
class Landing:
    pdf_urls: tuple[str, ...] = ()
    doi: str | None = None
    arxiv: str | None = None
    title: str | None = None


def read_landing_page(download: Download) -> Landing:
    from selectolax.lexbor import LexborHTMLParser

    with download.path.open("rb") as file:
        start = b"<".join(file.read(_READ_BYTES).split(b"<")[:_MOST_TAGS])
    tags: dict[str, list[str]] = {}
    for node in LexborHTMLParser(decode_markup(start).text).css("meta[content]"):
        name = node.attributes.get("name") or node.attributes.get("property") or ""
        if content := clean_line(node.attributes.get("content") or ""):
            tags.setdefault(name.strip().lower(), []).append(content)

    def values(*names: str) -> list[str]:
        return [value for name in names for value in tags.get(name, ())]

    links = filter(None, (_absolute(download.url, link) for link in values(*_PDF)))
    arxiv = next(filter(None, map(ARXIV_BARE.match, values("citation_arxiv_id"))), None)
    doi = next(filter(None, map(first_doi, values(*_DOI))), None)
    return Landing(
        tuple(dict.fromkeys(links)), doi, arxiv_id(arxiv) if arxiv else None, next(iter(values(*_TITLE)), None)
    )


def _absolute(page: str, link: str) -> str | None:
    try:
        return urljoin(page, link)
    except ValueError:
        return None
