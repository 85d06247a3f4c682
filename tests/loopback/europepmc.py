"""Europe PMC's search, by identifier."""

import re

from loopback.messages import Response, page, without_gaps

NAME = "europepmc"


def answer(world, request):
    params = request.params
    if request.path != "/search":
        return page("Not Found", 404)
    size = request.number("pageSize", 25)
    if params.get("format") != "json":
        return Response(b"<responseWrapper/>", headers={"Content-Type": "application/xml"})
    if not params.get("query") or not size or size > 1000:
        return Response({"errCode": 404, "errMsg": "No search criteria, or a page size that is not valid."})
    terms = re.findall(r'(DOI|EXT_ID|PMCID):(?:"([^"]*)"|([^\s()]+))', params["query"])
    asked = {(name, (quoted or bare).lower()) for name, quoted, bare in terms}
    papers = [paper for paper in world.known(NAME) if (paper.pmid or paper.pmcid) and asked & _names(paper)]
    start = int(params.get("cursorMark", "*").strip("*Ao=") or 0)
    rows = [_row(paper, params.get("resultType") == "core") for paper in papers[start : start + size]]
    following = {"nextCursorMark": f"Ao{start + size}=="} if len(rows) == size else {}
    echo = {"queryString": params["query"], "pageSize": size}
    found = {"hitCount": len(papers), **following, "request": echo, "resultList": {"result": rows}}
    return Response({"version": "6.9", **found})


def _names(paper):
    names = {"DOI": paper.doi, "EXT_ID": paper.pmid, "PMCID": paper.pmcid}
    return {(name, value.lower()) for name, value in names.items() if value}


def _row(paper, is_core):
    people = [author.partition(", ") for author in paper.authors]
    authors = [{"fullName": f"{last} {first[:1]}", "firstName": first, "lastName": last} for last, _, first in people]
    row = {
        "id": paper.pmid or paper.pmcid,
        "source": "MED" if paper.pmid else "PMC",
        "pmid": paper.pmid,
        "pmcid": paper.pmcid,
        "doi": paper.doi,
        "title": f"{paper.title}.",
        "authorString": ", ".join(author["fullName"] for author in authors) + ".",
        "pubYear": paper.year and str(paper.year),
        "isOpenAccess": "Y" if paper.pmcid and not paper.is_manuscript else "N",
        **dict.fromkeys(("inEPMC", "inPMC", "hasPDF"), "Y" if paper.pmcid else "N"),
    }
    if not is_core:
        return without_gaps(row | {"journalTitle": paper.venue, "pubType": "journal article"})
    row |= {"authorList": {"author": authors}, "journalInfo": {"journal": {"title": paper.venue}}}
    return without_gaps(row | {"abstractText": paper.abstract, "pubTypeList": {"pubType": ["Journal Article"]}})
