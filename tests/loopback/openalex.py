"""OpenAlex: lookups, filters, cursors and the daily allowance."""

import re

from loopback.messages import RefusalError, Response, page, without_gaps
from loopback.world import Location, words

NAME = "openalex"
_BASE = "https://api.openalex.org"
_PARAMS = {
    "filter",
    "search",
    "select",
    "per_page",
    "per-page",
    "page",
    "cursor",
    "sort",
    "corpus",
    "api_key",
    "mailto",
}
# Fields that may be selected, and of which this world has nothing to say.
_OTHER_FIELDS = "language publication_date topics primary_topic keywords concepts related_works is_paratext".split()


def answer(world, request):
    key = _key(request)
    if key and key != world.keys.get(NAME):
        return Response({"error": "Invalid or missing API key", "message": "API key not found"}, 401)
    cost, allowance = cost_of(request), 10_000 if key else 1_000
    is_affordable = not cost or world.credits_spent + cost <= allowance
    response = _route(world, request) if is_affordable else out_of_budget(request)
    world.credits_spent += cost * is_affordable
    told = {"Limit": allowance, "Remaining": max(0, allowance - world.credits_spent)}
    told |= {"Credits-Used": cost * is_affordable, "Reset": _until_midnight(request)}
    response.headers |= {f"X-RateLimit-{name}": value for name, value in told.items()}
    return response


def cost_of(request):
    if request.path.startswith("/works/"):
        return int(request.path.startswith("/works/http"))
    return 10 if "search" in request.params or ".search:" in request.params.get("filter", "") else 1


def out_of_budget(request):
    said = {"error": "Rate limit exceeded", "message": "Insufficient budget. It is renewed at midnight UTC."}
    said |= {"creditsRequired": cost_of(request), "creditsRemaining": 0}
    return Response(said, 429, {"Retry-After": _until_midnight(request)})


def throttled(request):
    return Response({"error": "Rate limit exceeded", "message": "Too many requests a second."}, 429, {"Retry-After": 1})


def pace(request):
    return "", 1 / 30 if _key(request) else 1 / 10


def _key(request):
    return request.headers.get("authorization", "").removeprefix("Bearer ") or request.params.get("api_key")


def _until_midnight(request):
    return 86_400 - int(request.time) % 86_400


def _require(condition, message):
    if not condition:
        raise RefusalError({"error": "Invalid query parameters error.", "message": message}, 400)


def _route(world, request):
    _require(len(_BASE + request.target) < 4094, "The request line is too long.")
    _require(request.params.keys() <= _PARAMS, "A parameter is not valid.")
    if request.path == "/works":
        return _list(world, request)
    name = request.path.removeprefix("/works/")
    paper = world.find(NAME, lambda paper: _is_named(paper, name))
    return Response(_selected(_work(world, paper), request)) if paper else page("404 Not Found", 404)


def _is_named(paper, name):
    doi = re.fullmatch(r"(?:doi:|https://doi\.org/)(.+)", name)
    return paper.has_doi(doi[1]) if doi else name in (paper.openalex, paper.pmid and f"pmid:{paper.pmid}")


def _list(world, request):
    params, papers = request.params, world.known(NAME)
    for clause in params["filter"].split(",") if "filter" in params else ():
        name, colon, value = clause.partition(":")
        _require(colon and value, "A filter is a name, a colon and a value; commas separate filters.")
        passing = set(_filtered(world, name, value))
        papers = [paper for paper in papers if paper in passing]
    if "search" in params:
        papers = [paper for paper in papers if words(params["search"]) <= words(f"{paper.title} {paper.abstract}")]
    if cost_of(request) == 10 or params.get("sort") == "cited_by_count:desc":
        papers.sort(key=lambda paper: -world.cited_by(paper, NAME))
    size, number = request.number("per_page", params.get("per-page", 25)), request.number("page", 1)
    _require(size and size <= 100, "per_page must be between 1 and 100.")
    _require(number and number * size <= 10_000, "Paging stops at 10,000 results; use a cursor.")
    cursor = params.get("cursor")
    _require(cursor is None or re.fullmatch(r"\*|Il\d+==", cursor), "The cursor is not valid.")
    start = int(cursor.strip("*Il=") or 0) if cursor else (number - 1) * size
    results = [_selected(_work(world, paper), request) for paper in papers[start : start + size]]
    # Even the last, short page has a cursor.
    following = f"Il{start + len(results)}==" if cursor and results else None
    meta = {"count": len(papers), "page": None if cursor else number, "per_page": size, "next_cursor": following}
    return Response({"meta": meta, "results": results, "group_by": []})


def _filtered(world, name, value):
    papers, values = world.known(NAME), value.split("|")
    _require(len(values) <= 100, "A filter takes at most 100 values.")
    if name == "title.search":
        _require(not re.search(r"[?*]", value), "Wildcards are not allowed here.")
        # The real service would obey these, and quietly answer another question.
        _require(not re.search(r'[|"~]|^!|\b(AND|OR|NOT)\b', value), "The title holds an operator.")
        return [paper for paper in papers if words(value) <= words(paper.title)]
    if name == "doi":
        dois = {doi.removeprefix("https://doi.org/").lower() for doi in values}
        return [paper for paper in papers if (paper.any_doi or "").lower() in dois]
    _require(name in ("openalex", "ids.openalex", "cites", "cited_by"), f"{name} is not a valid field.")
    ids = {written.removeprefix("https://openalex.org/").upper() for written in values}
    _require(all(re.fullmatch(r"W\d+", written) for written in ids), "That is not a valid OpenAlex ID.")
    named = [paper for paper in papers if paper.openalex in ids]
    linked = {"cites": world.citers, "cited_by": world.cited}.get(name)
    return [other for paper in named for other in linked(paper, NAME)] if linked else named


def _selected(work, request):
    names = request.params["select"].split(",") if "select" in request.params else work
    _require(set(names) <= work.keys(), "select takes only top-level fields.")
    return {name: work[name] for name in names}


def _work(world, paper):
    doi = paper.any_doi and f"https://doi.org/{paper.any_doi.lower()}"
    pmid = paper.pmid and f"https://pubmed.ncbi.nlm.nih.gov/{paper.pmid}"
    ids = without_gaps({"openalex": f"https://openalex.org/{paper.openalex}", "doi": doi, "pmid": pmid})
    copies = [_location(paper, location, True) for location in world.locations(paper)]
    closed = [] if paper.is_preprint else [_location(paper, Location(world.address(paper, "paywall"), None), False)]
    positions = {}
    for position, word in enumerate((paper.abstract or "").split()):
        positions.setdefault(word, []).append(position)
    # Some of a work's references lead nowhere.
    cited = [cited.openalex for cited in paper.references if not isinstance(cited, str)]
    return dict.fromkeys(_OTHER_FIELDS) | {
        "id": ids["openalex"],
        "doi": doi,
        "ids": ids,
        "title": paper.title,
        "display_name": paper.title,
        "publication_year": paper.year,
        "type": "preprint" if paper.is_preprint else "article",
        "authorships": [
            {"author": {"id": None, "display_name": name}, "raw_author_name": name} for name in paper.names[:100]
        ],
        "primary_location": next(iter(closed + copies), None),
        "best_oa_location": next(iter(copies), None),
        "locations": closed + copies,
        "open_access": {"is_oa": bool(copies), "oa_url": copies[0]["pdf_url"] if copies else None},
        "biblio": {"volume": "12", "issue": None, "first_page": "101", "last_page": "118"},
        "cited_by_count": world.cited_by(paper, NAME),
        "referenced_works": [f"https://openalex.org/{name}" for name in cited],
        "referenced_works_count": len(cited),
        "is_retracted": paper.is_retracted,
        "abstract_inverted_index": dict(sorted(positions.items())) or None,
    }


def _location(paper, location, is_open):
    name, kind = ("arXiv (Cornell University)", "repository") if location.is_preprint else (paper.venue, "journal")
    is_draft = location.is_preprint or paper.is_preprint
    return {
        "is_oa": is_open,
        "landing_page_url": location.page,
        "pdf_url": location.pdf,
        "source": {"display_name": name, "type": kind},
        "version": "submittedVersion" if is_draft else "publishedVersion",
        "is_accepted": not is_draft,
        "is_published": not is_draft,
    }
