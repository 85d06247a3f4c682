"""The command with the real clients, against a server on loopback."""

import json
import shutil

from harness import Place
from service_stub import MISSING, Said, stub_fixture  # noqa: F401

from litgit.cli import main
from litgit.corpus.layout import CANDIDATES, HARVEST, SEEDS

TITLES = {2: "Sill flows in narrow fjords", 3: "A review of shelf seas", 4: "Harmonic analysis made easy", 5: "Sea ice"}


def openalex(number, *cited):
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": f"https://doi.org/10.1000/w{number}",
        "title": TITLES[number],
        "publication_year": 1990,
        "authorships": [{"author": {"display_name": "Anna Berg"}}],
        "referenced_works": [f"https://openalex.org/W{other}" for other in cited],
    }


def answer(asked):
    if condition := asked.params.get("filter"):
        results = {"cited_by:W1": [openalex(2)], "cites:W1": [openalex(3, 1, 4)]}[condition]
        return {"meta": {"count": 1, "next_cursor": None}, "results": results}
    unmatched = {"paperId": None, "externalIds": None, "title": TITLES[2].upper(), "year": 1990, "authors": []}
    references = [{"DOI": "10.1000/W5"}, {"unstructured": "B. Aas (1921). Old tables of the coastal tides. Oslo."}]
    return {
        "/works/W4": openalex(4),
        "/works/doi:10.1000/w5": openalex(5),
        "/works/10.1000/w1": {"status": "ok", "message": {"DOI": "10.1000/w1", "reference": references}},
        "/paper/DOI:10.1000/w1/references": {"offset": 0, "data": [{"citedPaper": unmatched, "contexts": ["As [1]."]}]},
        "/paper/DOI:10.1000/w1/citations": {"offset": 0, "data": []},
    }.get(asked.path, MISSING)


def harvest(place, capsys):
    status = main(["expand", "harvest", "--corpus", str(place.path), "--json", "--no-commit"])
    said = capsys.readouterr()
    return status, json.loads(said.out), said.err


def test_a_throttled_harvest_says_so_and_resumes_from_the_cache(corpus, stub, tmp_path, capsys):
    corpus.source("holm", title="Tides of the north", year=1998)
    corpus.write(SEEDS, "slug\topenalex\tdoi\tmatch\tn_refs\tcited_by\nholm\tW1\t10.1000/w1\tdoi\t1\t1\n")
    calm = Place(shutil.copytree(corpus.path, tmp_path / "calm"))
    stub.says(answer)
    status, report, notes = harvest(calm, capsys)
    requests = len(stub.asked)
    assert (status, notes.startswith(f"This run will cost at most {report['credits']} credits")) == (0, True)
    rows = {row["title"]: row for row in map(json.loads, calm.read(CANDIDATES).splitlines())}
    assert set(rows) == {*TITLES.values(), "Old tables of the coastal tides"}
    (edge,) = rows[TITLES[2]]["edges"]
    assert (edge["via"], edge["contexts"]) == (["openalex", "semantic-scholar"], ["As [1]."])
    assert (rows[TITLES[4]]["cocited"], rows[TITLES[5]]["seeds_back"]) == ({"1": 1}, ["holm"])

    stub.says(answer, Said({"message": "Too Many Requests"}, 429))
    status, report, notes = harvest(corpus, capsys)
    assert (status, report["candidates"], len(report["pending"])) == (1, 1, 4)
    assert {failure["cause"] for failure in report["unavailable"]} == {"throttled"}
    assert "Try again after" in notes

    stub.says(answer)
    assert harvest(corpus, capsys)[0] == 0
    assert len(stub.asked) == requests - 1
    assert [corpus.read(path) for path in (CANDIDATES, HARVEST)] == [calm.read(path) for path in (CANDIDATES, HARVEST)]
