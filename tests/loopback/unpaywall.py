"""Unpaywall, which wants a real e-mail address."""

from loopback.messages import Response, page

NAME = "unpaywall"


def answer(world, request):
    email = request.params.get("email", "")
    if "@" not in email or email.endswith("example.com"):
        return Response({"HTTP_status_code": 422, "error": True, "message": f"Use your own address, not {email}."}, 422)
    paper = world.find(NAME, lambda paper: paper.doi and request.path.lower() == f"/v2/{paper.doi.lower()}")
    if not paper:
        return page("404 Not Found", 404)
    locations = [
        {
            "url": location.pdf or location.page,
            "url_for_pdf": location.pdf,
            "url_for_landing_page": location.page,
            "version": "submittedVersion" if location.is_preprint or paper.is_preprint else "publishedVersion",
            "host_type": "repository" if location.is_preprint else "publisher",
            "evidence": "deprecated",
            "updated": "deprecated",
        }
        for location in world.locations(paper)
    ]
    about = {"doi": paper.doi.lower(), "title": paper.title, "year": paper.year, "journal_name": paper.venue}
    about |= {"genre": "journal-article", "z_authors": [{"raw_author_name": name} for name in paper.names]}
    best = next(iter(locations), None)
    return Response(about | {"is_oa": bool(locations), "best_oa_location": best, "oa_locations": locations})
