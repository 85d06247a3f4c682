"""Semantic Scholar's graph: papers, their edges with citing sentences, batches and the title match."""

import json

from loopback.messages import RefusalError, Response, without_gaps
from loopback.world import words

NAME = "semantic-scholar"
_EDGE_FIELDS = {"contexts", "intents", "contextsWithIntent", "isInfluential"}
_PAPER_FIELDS = set(
    """paperId corpusId externalIds url title abstract venue publicationVenue year referenceCount citationCount
    influentialCitationCount isOpenAccess openAccessPdf fieldsOfStudy s2FieldsOfStudy publicationTypes publicationDate
    journal citationStyles authors""".split()
)


def answer(world, request):
    key = request.headers.get("x-api-key")
    if key and key != world.keys.get(NAME):
        return Response({"message": "Forbidden"}, 403)
    name = request.path.removeprefix("/paper/")
    if name == "batch":
        return _batch(world, request)
    if name == "search/match":
        return _match(world, request)
    start, _, end = name.rpartition("/")
    is_list = end in ("references", "citations")
    paper = _find(world, start if is_list else name)
    if not paper:
        return Response({"error": f"Paper with id {start if is_list else name} not found"}, 404)
    return _edges(world, request, paper, end) if is_list else Response(_paper(world, paper, _fields(request)))


def throttled(request):
    return Response({"message": "Too Many Requests.", "code": "429"}, 429)


def pace(request):
    return "", 1


def _require(condition, message):
    if not condition:
        raise RefusalError({"error": message}, 400)


def _fields(request, allowed=_PAPER_FIELDS):
    fields = set(request.params.get("fields", "title").split(","))
    _require(fields <= allowed, f"Unrecognized or unsupported fields: {sorted(fields - allowed)}")
    return fields


def _external_ids(paper):
    ids = {"DOI": paper.doi, "ArXiv": paper.arxiv, "PubMed": paper.pmid, "CorpusId": 7000 + paper.number}
    return without_gaps(ids | {"PubMedCentral": paper.pmcid and paper.pmcid.removeprefix("PMC")})


def _find(world, name):
    kind, _, value = name.lower().partition(":")
    key = {"doi": "DOI", "arxiv": "ArXiv", "pmid": "PubMed", "pmcid": "PubMedCentral", "corpusid": "CorpusId"}.get(kind)
    if not key:
        return world.find(NAME, lambda paper: paper.semantic_scholar == name)
    return world.find(NAME, lambda paper: value and str(_external_ids(paper).get(key, "")).lower() == value)


def _batch(world, request):
    _require(request.method == "POST", "A batch is posted.")
    ids, fields = json.loads(request.body).get("ids"), _fields(request)
    _require(ids and len(ids) <= 500, "A batch has between 1 and 500 ids.")
    return Response([(paper := _find(world, name)) and _paper(world, paper, fields) for name in ids])


def _match(world, request):
    asked = words(request.params.get("query", ""))
    best = max(world.known(NAME), key=lambda paper: len(asked & words(paper.title)), default=None)
    if not best or 2 * len(asked & words(best.title)) <= len(asked):
        return Response({"error": "Title match not found"}, 404)
    return Response({"data": [_paper(world, best, _fields(request)) | {"matchScore": 150.0}]})


def _edges(world, request, paper, direction):
    fields = _fields(request, _PAPER_FIELDS | _EDGE_FIELDS)
    offset, limit = request.number("offset", 0), request.number("limit", 100)
    _require(offset is not None and limit and limit <= 1000, "limit must be between 1 and 1000.")
    _require(offset + limit < 10_000, "offset + limit must be < 10000")
    is_back = direction == "references"
    if is_back and paper.withholds_references:
        notice = "Notice: The following paper fields have been elided by the publisher: {'references'}."
        about = {"title": paper.title, "openAccessPdf": {"url": "", "status": None, "disclaimer": notice}}
        return Response({"data": None, "citingPaperInfo": about})
    others, rows = paper.references if is_back else world.citers(paper, NAME), []
    for other in others[offset : offset + limit]:
        sentence = paper.contexts.get(other) if is_back else other.contexts.get(paper)
        contexts, intents = ([sentence], ["methodology"]) if sentence else ([], [])
        edge = {"contexts": contexts, "intents": intents, "isInfluential": bool(sentence)}
        edge["contextsWithIntent"] = [{"context": context, "intents": intents} for context in contexts]
        row = {name: edge[name] for name in sorted(fields & _EDGE_FIELDS)}
        rows.append(row | {"citedPaper" if is_back else "citingPaper": _paper(world, other, fields - _EDGE_FIELDS)})
    following = {"next": offset + limit} if offset + limit < len(others) else {}
    return Response({"offset": offset, **following, "data": rows})


def _paper(world, paper, fields):
    if isinstance(paper, str) or NAME not in paper.known_to:
        known = {"title": paper if isinstance(paper, str) else paper.title, "authors": [], "venue": ""}
    else:
        copy = next((location.pdf or location.page for location in world.locations(paper)), "")
        known = {
            "paperId": paper.semantic_scholar,
            "externalIds": _external_ids(paper),
            "title": paper.title,
            "abstract": paper.abstract,
            "year": paper.year,
            "venue": "arXiv.org" if paper.arxiv and not paper.doi else paper.venue,
            "authors": [{"authorId": None, "name": name} for name in paper.names],
            "citationCount": world.cited_by(paper, NAME),
            "referenceCount": len(paper.references),
            "publicationTypes": ["JournalArticle"],
            "isOpenAccess": bool(copy),
            "openAccessPdf": {"url": copy, "status": "GREEN" if copy else None, "license": None},
        }
    return {name: known.get(name) for name in ("paperId", *sorted(fields))}
