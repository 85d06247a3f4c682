"""arXiv's Atom feed, and its PDFs."""

import re
from html import escape

from loopback.messages import Response, page, xml
from loopback.pdfs import pdf_of

NAME = "arxiv"
_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?")
_NAMESPACES = (
    'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
    'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
)


def answer(world, request):
    if request.path.startswith("/pdf/") and (paper := _find(world, request.path.removeprefix("/pdf/"))):
        return Response(pdf_of(paper, preprint=True), headers={"Content-Type": "application/pdf"})
    if request.path != "/api/query":
        return page("Not found", 404)
    ids = request.params.get("id_list", "").split(",")
    if not all(map(_ID.fullmatch, ids)):
        error = "<id>https://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title>"
        return _feed([f"<entry>{error}<summary>incorrect id format</summary></entry>"], 1, 400)
    entries = [_entry(paper) for name in ids if (paper := _find(world, name))]
    return _feed(entries[request.number("start", 0) :][: request.number("max_results", 10)], len(entries))


def throttled(request):
    return Response(b"Rate exceeded.", 429, {"Content-Type": "text/html"})


def pace(request):
    """The API and the PDFs are on two hosts."""
    return request.path.startswith("/pdf/"), 3


def _find(world, name):
    named = _ID.fullmatch(name)
    return named and world.find(NAME, lambda paper: paper.arxiv == named[1])


def _feed(entries, total, status=200):
    about = f"<title>arXiv Query</title><opensearch:totalResults>{total}</opensearch:totalResults>"
    return xml(f"<feed {_NAMESPACES}>{about}{''.join(entries)}</feed>", status)


def _entry(paper):
    doi = (paper.published_as or paper).doi
    authors = "".join(f"<author><name>{escape(name)}</name></author>" for name in paper.names)
    return f"""<entry>
        <id>http://arxiv.org/abs/{paper.arxiv}v1</id>
        <title>{escape(paper.title)}</title>
        <published>{paper.year}-01-04T12:00:00Z</published><updated>{paper.year}-01-04T12:00:00Z</updated>
        <link href="https://arxiv.org/pdf/{paper.arxiv}v1" rel="related" type="application/pdf" title="pdf"/>
        <summary>  {escape(paper.abstract or "")}</summary>
        <arxiv:primary_category term="physics.ao-ph"/>
        {authors}{f"<arxiv:doi>{escape(doi)}</arxiv:doi>" if doi else ""}
    </entry>"""
