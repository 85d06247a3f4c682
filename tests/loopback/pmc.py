"""PubMed Central's open bucket. Every article is at version 2, since version 1 need not exist."""

import hashlib

from loopback.messages import Response, xml
from loopback.pdfs import pdf_of

NAME = "pmc"
_BINARY = {"Content-Type": "binary/octet-stream"}


def answer(world, request):
    papers = {f"{paper.pmcid}.2": paper for paper in world.known(NAME) if paper.pmcid}
    if request.path in ("", "/") and request.params.get("list-type") == "2":
        return _listing(papers, request.params.get("prefix", ""), request.params.get("delimiter"))
    for name, paper in papers.items():
        if request.path == f"/metadata/{name}.json":
            return Response(_metadata(name, paper), headers=dict(_BINARY))
        if request.path == f"/{name}/{name}.pdf" and not paper.is_manuscript:
            return Response(pdf_of(paper), headers=dict(_BINARY))
    return xml("<Error><Code>NoSuchKey</Code><Message>There is no such key.</Message></Error>", 404)


def _listing(papers, prefix, delimiter):
    names = [name for name in sorted(papers) if name.startswith(prefix)]
    if delimiter == "/":
        rows = [f"<CommonPrefixes><Prefix>{name}/</Prefix></CommonPrefixes>" for name in names]
    else:
        rows = [
            f"<Contents><Key>{name}/{name}.{ending}</Key></Contents>"
            for name in names
            for ending in ("json", "pdf", "xml")
            if ending != "pdf" or not papers[name].is_manuscript
        ]
    about = f"<Name>pmc-oa-opendata</Name><KeyCount>{len(rows)}</KeyCount><IsTruncated>false</IsTruncated>"
    namespace = "http://s3.amazonaws.com/doc/2006-03-01/"
    return xml(f'<ListBucketResult xmlns="{namespace}">{about}{"".join(rows)}</ListBucketResult>')


def _metadata(name, paper):
    about = {"pmcid": paper.pmcid, "version": 2, "pmid": paper.pmid and int(paper.pmid), "doi": paper.doi}
    about |= {"title": paper.title, "is_manuscript": paper.is_manuscript, "is_retracted": paper.is_retracted}
    if paper.is_manuscript:
        return about | {"is_pmc_openaccess": False, "license_code": "TDM"}
    address = f"s3://pmc-oa-opendata/{name}/{name}.pdf?md5={hashlib.md5(pdf_of(paper)).hexdigest()}"
    return about | {"is_pmc_openaccess": True, "license_code": "CC BY", "pdf_url": address}
