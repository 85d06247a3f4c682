"""Publishers and repositories, at /site/<kind of copy>/<the paper's number>."""

from html import escape

from loopback.messages import Response, page
from loopback.pdfs import pdf_of
from loopback.world import Paper

NAME = "site"
_PDF = {"Content-Type": "application/pdf"}
_ANOTHER = Paper("Grazing habits of upland sheep", ["Moor, Edith"], 1971, "10.5555/sheep", venue="Pasture Letters")


def answer(world, request):
    kind, _, number = request.path.strip("/").partition("/")
    paper = next((paper for paper in world.papers if str(paper.number) == number), None)
    match paper and kind:
        case "pdf" | "wrong":
            return Response(pdf_of(paper if kind == "pdf" else _ANOTHER), headers=dict(_PDF))
        case "redirect":
            return Response(b"", 302, {"Location": f"../pdf/{number}"})
        case "landing" | "paywall":
            named = {"citation_title": paper.title, "citation_doi": paper.doi}
            tags = "".join(f'<meta name="{name}" content="{escape(value)}">' for name, value in named.items() if value)
            link = f"<meta content=../pdf/{number} name=citation_pdf_url>" if kind == "landing" else ""
            return page(escape(paper.title), head=tags + link)
        case "html":
            return page("Sign in to read this article", headers=_PDF)
        case "blocked":
            return page("Just a moment...", 403, headers={"cf-mitigated": "challenge"})
    return page("Not Found", 404)
