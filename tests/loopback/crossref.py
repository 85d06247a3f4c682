"""Crossref: records, a search that is sure of its near misses, notices and relations."""

from html import escape

from loopback.messages import RefusalError, Response, without_gaps
from loopback.pdfs import as_printed
from loopback.world import words

NAME = "crossref"
_PARAMS = {"query", "query.bibliographic", "filter", "select", "rows", "cursor", "mailto"}
_SELECTABLE = set(
    """DOI ISBN ISSN URL abstract accepted alternative-id article-number author container-title created deposited editor
    event funder group-title indexed is-referenced-by-count issue issued license link member original-title page posted
    prefix published published-online published-print publisher publisher-location reference references-count relation
    resource score short-container-title short-title subject subtitle title type update-to updated-by volume""".split()
)
_PLAIN = {"Content-Type": "text/plain"}


def answer(world, request):
    token = request.headers.get("crossref-plus-api-token")
    if token and token != f"Bearer {world.keys.get(NAME)}":
        return Response(b"Unauthorized", 401, dict(_PLAIN))
    response = _list(world, request) if request.path == "/works" else _one(world, request)
    kind, interval = pace(request)
    response.headers |= {
        "x-rate-limit-limit": round(1 / interval),
        "x-rate-limit-interval": "1s",
        "x-concurrency-limit": 3 if _is_polite(request) else 1,
        "x-api-pool": f"{'polite' if _is_polite(request) else 'public'}-{kind}",
    }
    return response


def throttled(request):
    return Response(b"", 429, dict(_PLAIN))


def pace(request):
    if request.path == "/works":
        return "array", 1 / 3 if _is_polite(request) else 1
    return "single", 1 / 10 if _is_polite(request) else 1 / 5


def _is_polite(request):
    return "mailto" in request.params or "mailto:" in request.headers.get("user-agent", "")


def _require(condition, kind, message):
    if not condition:
        failure = {"type": kind, "value": "", "message": message}
        raise RefusalError({"status": "failed", "message-type": "validation-failure", "message": [failure]}, 400)


def _message(kind, message):
    return Response({"status": "ok", "message-type": kind, "message-version": "1.0.0", "message": message})


def _one(world, request):
    _require(request.params.keys() <= {"mailto"}, "parameter-not-allowed", "This route takes no parameters.")
    doi = request.path.removeprefix("/works/").removesuffix("/agency")
    if request.path.endswith("/agency"):
        if paper := next((paper for paper in world.papers if paper.has_doi(doi)), None):
            name = "Crossref" if paper.doi and NAME in paper.known_to else "DataCite"
            return _message("work-agency", {"DOI": doi.lower(), "agency": {"id": name.lower(), "label": name}})
    elif paper := world.find(NAME, lambda paper: paper.doi and paper.has_doi(doi)):
        return _message("work", _work(world, paper))
    return Response(b"Resource not found.", 404, dict(_PLAIN))


def _list(world, request):
    params, rows = request.params, request.number("rows", 20)
    _require(params.keys() <= _PARAMS, "unknown-parameter", "There is no such parameter.")
    _require(rows is not None and rows <= 1000, "integer-not-valid", "rows must be at most 1000.")
    selected = set(params["select"].split(",")) if "select" in params else None
    _require(not selected or selected <= _SELECTABLE, "select-not-available", "That field cannot be selected.")
    papers = [paper for paper in world.known(NAME) if paper.doi]
    if "filter" in params:
        clauses = [clause.partition(":") for clause in params["filter"].split(",")]
        _require(all(name == "doi" for name, _, _ in clauses), "filter-not-available", "There is no such filter.")
        papers = [paper for paper in papers if any(paper.has_doi(doi) for _, _, doi in clauses)]
    if asked := words(params.get("query.bibliographic") or params.get("query", "")):
        # One shared word makes a hit, and the much cited come before the work that was meant.
        shared = {paper: len(asked & words(f"{paper.title} {' '.join(paper.names)} {paper.year}")) for paper in papers}
        best = max(shared.values(), default=0)
        papers = [paper for paper in papers if shared[paper]]
        papers.sort(key=lambda paper: (-min(shared[paper], best - 1), -world.cited_by(paper, NAME), -shared[paper]))
    items = [_work(world, paper) | {"score": 80.0 - place} for place, paper in enumerate(papers[:rows])]
    items = [{name: value for name, value in item.items() if not selected or name in selected} for item in items]
    return _message("work-list", {"facets": {}, "total-results": len(papers), "items": items, "items-per-page": rows})


def _work(world, paper):
    preprints = [other for other in world.known(NAME) if other.published_as is paper and other.doi]
    relations = {"has-preprint": preprints, "is-preprint-of": [paper.published_as] if paper.published_as else []}
    abstract = paper.abstract and f"<jats:title>Abstract</jats:title><jats:p>{escape(paper.abstract)}</jats:p>"
    return without_gaps(
        {
            "DOI": paper.doi.lower(),
            "URL": f"https://doi.org/{paper.doi.lower()}",
            "type": "posted-content" if paper.is_preprint else "journal-article",
            "subtype": "preprint" if paper.is_preprint else None,
            "title": ["RETRACTED: " * paper.is_retracted + escape(paper.title, quote=False)],
            "container-title": [] if paper.is_preprint else [paper.venue],
            "author": list(map(_author, paper.authors)),
            "issued": {"date-parts": [[paper.year]]},
            "publisher": "Invented Press",
            "volume": "12",
            "page": "101-118",
            "abstract": abstract,
            "is-referenced-by-count": world.cited_by(paper, NAME),
            "reference-count": len(paper.references),
            "references-count": len(paper.references),
            "reference": [_reference(number, cited) for number, cited in enumerate(paper.references, 1)],
            "resource": {"primary": {"URL": world.address(paper, "paywall")}},
            "relation": {
                name: [{"id-type": "doi", "id": other.doi, "asserted-by": "subject"} for other in others]
                for name, others in relations.items()
                if others
            },
            "updated-by": [
                {"DOI": notice.doi, "type": notice.type, "source": source, "updated": {"date-parts": [notice.date]}}
                for notice in paper.notices
                for source in ("publisher", "retraction-watch")
            ],
        }
    )


def _author(written):
    family, comma, given = written.partition(", ")
    return {"family": family, "given": given, "affiliation": []} if comma else {"name": written, "affiliation": []}


def _reference(number, cited):
    doi = not isinstance(cited, str) and cited.doi
    return {"key": f"ref{number}", **({"DOI": doi} if doi else {"unstructured": as_printed(cited)})}
