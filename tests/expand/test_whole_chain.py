"""From a few seeds to a searchable text, over HTTP, undisturbed and with a 429 in the middle of each stage."""

import shutil

import pytest
from harness import Place
from loopback import Loopback, Notice, Paper
from loopback.running import pointed_at

KEYS = {"OPENALEX_API_KEY": "openalex", "SEMANTIC_SCHOLAR_API_KEY": "semantic-scholar"}
STAGES = {
    "resolve": ("expand", "resolve"),
    "harvest": ("expand", "harvest"),
    "rank": ("expand", "rank"),
    "mark": ("expand", "mark", "--tier", "A,B"),
    "ingest": ("expand", "ingest"),
    "updates": ("updates",),
}
FINAL_STATUS = {"updates": 1}  # one work is retracted


def seeds_in(server):
    """Three seeds, all of which are linked to each of five other works."""
    cited = [
        Paper("Sills choke the estuarine exchange", ["Dahl, Per"], 1971, "10.5555/sills", copies=["gone", "landing"]),
        Paper("Internal seiches of a long fjord", ["Moe, Liv"], 1980, "10.5555/seiche", pmid="77", pmcid="PMC77"),
        Paper("Bottom friction in narrow sounds", ["Aas, Ola"], 1965, "10.5555/sounds", copies=["wrong", "blocked"]),
        Paper("Moonlight warms the deep water", ["Eik, Jon"], 1990, "10.5555/moon", copies=["pdf"]),
    ]
    cited[0].body = "The sill throttles every spring tide."
    seeds = [
        Paper("Tidal lag in deep basins", ["Holm, Karin"], 1998, "10.5555/lag", references=cited),
        Paper("Eddies carry the coastal heat", ["Berg, Ida"], 2001, "10.5555/eddies", references=cited),
        Paper("Slack water along the western shelf", ["Lund, Eva"], 2003, "10.5555/slack", references=cited),
    ]
    seeds[0].contexts = {cited[0]: "Dahl saw the exchange fail behind a sill."}
    server.add(Paper("Learning the tides from satellites", ["Ng, Mei"], 2021, arxiv="2101.00001", references=seeds))
    return seeds


def set_the_date(server, stage):
    """One work is retracted after it was ingested."""
    work = server.find("crossref", lambda paper: paper.has_doi("10.5555/moon"))
    work.notices = [Notice("retraction", "10.5555/moon-notice")] if stage == "updates" else []


def files_of(place):
    names = place.git("ls-files").split("\n")
    return {name: place.read(name) for name in names}


class Chain:
    """An undisturbed run, with a copy of the corpus as it stood before each stage and after it."""

    def __init__(self, server, empty_corpus, folder):
        self.server, self.folder, self.said, self.asked, self.after = server, folder, "", {}, {}
        self.corpus = Place(shutil.copytree(empty_corpus, folder / "corpus"))
        for number, seed in enumerate(seeds_in(server)):
            doi = seed.doi if number else ...  # so that one is sought by its title
            self.corpus.source(f"seed_{number}", title=seed.title, authors=seed.authors, year=seed.year, doi=doi)
        self.corpus.commit_all("Add the seeds")
        for stage, words in STAGES.items():
            shutil.copytree(self.corpus, folder / stage)
            set_the_date(server, stage)
            first = len(server.requests)
            done = server.litgit(self.corpus, *words, status=FINAL_STATUS.get(stage, 0))
            self.said += done.stdout + done.stderr
            self.asked[stage], self.after[stage] = server.requests[first:], files_of(self.corpus)

    def before(self, stage, folder):
        set_the_date(self.server, stage)
        return Place(shutil.copytree(self.folder / stage, folder / "corpus"))

    def source_with(self, doi):
        return next(one for one in self.server.ask(self.corpus, "list")["sources"] if one.get("doi") == doi)


@pytest.fixture(scope="module")
def chain(fresh_corpus, tmp_path_factory):
    with (
        Loopback(tmp_path_factory.mktemp("loopback")) as server,
        pointed_at(server),
        pytest.MonkeyPatch.context() as patch,
    ):
        for variable, service in KEYS.items():
            server.keys[service] = f"secret-of-{service}"
            patch.setenv(variable, server.keys[service])
        patch.setenv("UNPAYWALL_EMAIL", "reader@example.org")
        yield Chain(server, fresh_corpus, tmp_path_factory.mktemp("chain"))


def test_what_is_marked_is_searchable_and_the_rest_is_accounted_for(chain):
    server, corpus = chain.server, chain.corpus
    assert "Dahl saw the exchange fail behind a sill." in chain.after["rank"]["index/CANDIDATES.md"]
    assert len([name for name in chain.after["mark"] if name.endswith("source.json")]) == 3

    (hit,) = server.ask(corpus, "find", "throttles every spring tide")["hits"]
    assert hit["id"] == chain.source_with("10.5555/sills")["id"]
    assert chain.source_with("10.5555/seiche")["fulltext"] == "yes"
    (preprint,) = [one for one in server.ask(corpus, "list")["sources"] if one.get("arxiv")]
    assert (preprint["fulltext"], preprint["text_version"]) == ("yes", "preprint")

    stub = chain.source_with("10.5555/sounds")
    assert stub["fulltext"] == "no"
    assert {"wrong-work", "blocked"} <= {attempt["result"] for attempt in stub["fetched"]["tried"]}
    assert stub["title"] in server.litgit(corpus, "wanted").stdout

    retracted = chain.source_with("10.5555/moon")["id"]
    problems = server.ask(corpus, "check")["problems"]
    assert [one["path"] for one in problems if one["code"] == "drift-retracted"] == [f"sources/{retracted}/source.json"]
    assert server.ask(corpus, "find", "Moonlight warms the deep")["hits"][0]["retracted"]
    assert not corpus.changes()


def test_the_services_are_asked_as_they_wish_and_keys_stay_secret(chain):
    assert not chain.server.refused()
    assert not chain.server.too_fast()
    for service, key in chain.server.keys.items():
        assert all(key in str((one.headers, one.params)) for one in chain.server.asked(service))
        assert key not in chain.said
        files = (path for path in chain.corpus.path.rglob("*") if path.is_file())
        assert not [path for path in files if key.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("stage", "service"),
    [
        ("resolve", "openalex"),
        ("harvest", "openalex"),
        ("harvest", "semantic-scholar"),
        ("harvest", "crossref"),
        ("ingest", "crossref"),
        ("ingest", "arxiv"),
        ("ingest", "site"),
        ("updates", "openalex"),
        ("updates", "crossref"),
    ],
)
def test_a_throttled_stage_resumes_to_the_same_files(chain, stage, service, tmp_path):
    server, corpus = chain.server, chain.before(stage, tmp_path)
    undisturbed = [one for one in chain.asked[stage] if one.service == service]
    assert undisturbed
    server.throttle(service, after=len(undisturbed) // 2)
    try:
        stopped = server.ask(corpus, *STAGES[stage], status=1)
    finally:
        server.mend()
    assert stopped["pending"]
    assert stopped["unavailable"]
    assert not corpus.changes()

    server.clock.sleep(3600)
    resumed = server.ask(corpus, *STAGES[stage], status=FINAL_STATUS.get(stage, 0))
    assert not resumed["pending"]
    assert files_of(corpus) == chain.after[stage]
