"""Every release opens the frozen corpus whole. The values here are what its files mean, and never change."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from harness import Place

from litgit.corpus.accepted import load_accepted
from litgit.corpus.catalog import load_catalog
from litgit.corpus.corpus import open_corpus
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.expand.candidates import dump_candidates, read_candidates
from litgit.expand.harvest.lists import read_lists
from litgit.expand.queue.decisions import read_decisions
from litgit.expand.queue.reading import marked
from litgit.expand.seeds.table import read_seeds
from litgit.knowledge.glossary import load_glossary
from litgit.knowledge.guides import load_guides
from litgit.knowledge.topic_terms import load_topic_terms
from litgit.knowledge.traps import traps_by_source

FROZEN = Path(__file__).parent / "files"
FILES = {path.relative_to(FROZEN).as_posix().removesuffix(".frozen"): path for path in FROZEN.rglob("*.frozen")}
DIGEST = "0d89e6d7ef61a4ea1ce29ec4b28237ae9f119c33d7d8e3cce5db2adf492f1b4d"
HOLM, BERG, AUNE = "holm_1998_tidal_9b22", "berg_2001_eddies_9df7", "aune_2019_dredging_ee5e"
BOOK, CHAPTER, VIK = "lind_1987_pilot_9d14", "lind_1987_winter_7974", "vik_1931_smudged_db91"
DAHL, EK, SAND, YAMADA = "dahl_1971_sills_2ab3", "ek_2010_waves_4b37", "sand_2008_salt_65dc", "2016_52b7ff26"
STUBS = {BERG, EK, SAND, YAMADA}
SHARED_TEXTS = {HOLM, BOOK, CHAPTER, DAHL, "moe_gates", "nes_1975", "foss_1960_surges"}
LIVING = sorted({*STUBS, *SHARED_TEXTS, AUNE, VIK})


def frozen(name):
    return FILES[f"lit/{name}"].read_bytes()


def frozen_record(source):
    return json.loads(frozen(f"sources/{source}/source.json"))


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """For tests that only read. None may change a committed file."""
    project = Place(tmp_path_factory.mktemp("format-1"))
    for name, path in FILES.items():
        project.write(name, path.read_bytes())
    project.git("init")
    project.commit_all("Start")
    yield Place(project / "lit")
    assert project.changes() == []


@pytest.fixture
def copy(old, tmp_path):
    return Place(shutil.copytree(old.path.parent, tmp_path / "project") / "lit")


def test_the_files_are_as_they_were_frozen():
    listing = [f"{name} {hashlib.sha256(FILES[name].read_bytes()).hexdigest()}\n" for name in sorted(FILES)]
    assert hashlib.sha256("".join(listing).encode()).hexdigest() == DIGEST, "see README.md beside this test"


def test_nothing_is_wrong_with_it(old):
    assert old.problems("--strict", status=0) == []
    assert old.problems("--at", "HEAD", status=0) == []
    assert old.ask("skill", "check", "libraries/pilot", "--strict")["problems"] == []


def test_its_settings_hold(old):
    settings = open_corpus(old.path).settings
    assert (settings.name, settings.default_tradition) == ("Invented seas", "general")
    assert settings.traditions == {"ocean": ["tidal lag", "basin"], "control": ["phase shift", "feedback"]}
    assert (settings.substitutions, settings.checks["drift-retracted"]) == ({"¢": "fi"}, "off")
    assert (settings.limits.pages, settings.budgets.route_tokens, settings.expand.max_edges) == (5000, 600, 50)


def test_every_record_is_read_with_every_value(old):
    listed = {source["id"]: source for source in old.ask("list")["sources"]}
    assert sorted(listed) == LIVING
    for source in LIVING:
        assert frozen_record(source).items() <= listed[source].items()
    status = old.ask("status")
    assert [status[key] for key in ("sources", "with_text", "stubs", "local", "unreadable")] == [13, 8, 4, 1, []]


def test_former_names_lead_to_the_work_or_to_why_it_went(old):
    names = {"moe_2012_feedback_a303": "moe_gates", "berg_draft": BERG, "10.5555/lag": HOLM, "Ek:2010": EK}
    assert {name: old.ask("show", name)["id"] for name in names} == names
    assert "Off the subject" in old.litgit("show", "knut_2005_grammar_fd4d", status=1).stderr
    assert "undone" in old.litgit("show", "ro_2003_minutes_21eb", status=1).stderr


def test_every_text_is_read_with_its_pages_and_parts(old):
    paths = {source: f"sources/{source}/text.md" for source in SHARED_TEXTS} | {AUNE: f"local/{AUNE}.md"}
    for source, path in paths.items():
        assert old.ask("read", source)["text"] == frozen(path).decode()
    sections = [(one["title"], one["start"], one["page"]) for one in old.ask("toc", HOLM)["sections"]]
    assert sections[2:] == [("1 Introduction", 12, 1), ("2 Results", 19, 2), ("3 Discussion", 25, 3)]
    assert old.ask("read", "nes_1975_pitch")["text"] == "## Pitch\n\nEvery bay rings at its own pitch.\n"


def test_find_and_search_see_what_a_reader_would(old):
    phrases = ["most of the delay between the mouth", "The keeper was asleep", "deepened the sound", "rnoon rnles"]
    found = old.ask("find", "--exact", *phrases)
    assert {hit["id"]: (hit["start"], hit["page_label"], hit["end_page"], hit["hidden"]) for hit in found["hits"]} == {
        HOLM: (16, "345", 2, False),
        "moe_gates": (4, None, None, True),
        AUNE: (7, None, None, False),
    }
    assert {one["id"] for one in found["unsearched"]} == {*STUBS, VIK}
    assert old.ask("search", "surge outruns storm")["hits"][0]["id"] == "foss_1960_surges"
    noted = old.ask("find", "--notes", "winter gauges", "spring survey")["hits"]
    assert {hit["id"] for hit in noted} == {HOLM, SAND}


def test_its_finding_and_card_still_hold(old):
    (finding,) = old.ask("claim", "list")["findings"]
    assert (finding["claim"], finding["verdicts"]) == ("Tidal lag grows with depth", {"weaker": 2})
    assert (finding["read"], finding["waiting"]) == (2, [CHAPTER, AUNE])
    assert [(one["path"], one["start"], one["status"]) for one in old.ask("verify")["quotes"]] == [
        ("findings/lag.md", 14, "verified"),
        ("findings/lag.md", 16, "verified"),
        (f"sources/{HOLM}/card.md", 14, "verified"),
    ]


def test_what_it_knows_is_read(old):
    tree = WorkTree(open_corpus(old.path))
    assert [(idea.name, idea.terms) for idea in load_glossary(tree).ideas] == [
        ("delay", {"ocean": ["tidal lag", "age of the tide"], "control": ["phase shift", "PS"]}),
        ("gain", {"control": ["admittance"]}),
    ]
    assert load_topic_terms(tree).weights == {"tidal lag": 4, "sill": 2, "moonlight": -2}
    assert set(traps_by_source(tree, load_catalog(tree, 200))) == {VIK, HOLM}
    guides = load_guides(tree, LIVING)
    assert {source: [(one.kind, one.is_draft) for one in guides[source]] for source in guides} == {
        HOLM: [("route", False), ("card", False)],
        "foss_1960_surges": [("route", False)],
        "moe_gates": [("route", True)],
    }
    assert "Why is high water late?" in guides[HOLM][0].text
    assert load_accepted(tree)["a805ca73d2936f43"].reason == "Quoted from a visitors’ log"


def test_its_expansion_is_read(old):
    corpus = open_corpus(old.path)
    seeds = {seed.id: (seed.openalex, seed.match, seed.hub) for seed in read_seeds(corpus)}
    assert (seeds[HOLM], seeds[BOOK]) == (("W2000001", "doi", False), (None, "pending", True))
    candidates = read_candidates(corpus)
    assert dump_candidates(candidates) == frozen("index/candidates.jsonl")
    assert [(edge.seed, edge.contexts, edge.influential) for edge in candidates[2].edges] == [
        (BERG, [], False),
        (HOLM, ["Dahl saw the exchange fail behind a sill."], True),
    ]
    lists = {(one.seed, one.direction, one.service): one.got for one in read_lists(corpus)}
    assert (len(lists), lists[HOLM, "back", "openalex"], lists[HOLM, "fwd", "openalex"]) == (72, 3, 1)
    assert [(work.doi, mark) for work, mark in marked(corpus)] == [("10.5555/sounds", "stub")]
    assert [(one.work.doi, one.why) for one in read_decisions(corpus).rejections] == [("10.5555/moon", "Not physics")]


def test_the_project_and_the_library_are_read(old):
    project = Place(old.path.parent)
    entries = project.ask("project", "list")["entries"]
    assert [(one["id"], one["parts"]) for one in entries] == [(HOLM, []), (BOOK, [CHAPTER]), ("moe_gates", [])]
    assert (entries[0]["reason"], entries[0]["entry"]["hazard"]) == ("The lag that section 3 models", "Basins only.")
    assert project.ask("project", "check", "--strict")["problems"] == []
    ledger = old.litgit("skill", "ledger", "libraries/pilot", "--dry-run").stdout
    assert ledger.split("\n")[1].split()[:3] == ["lind-pilots-year", "1", "5"]


def test_it_is_exported_and_reported(old, tmp_path):
    bibtex = old.litgit("export", "--format", "biblatex").stdout
    kept = ["{Ek:2010,", "Waves of {Ca$^{2+}$} in Åland", "{Harbour Board of Invented Seas} and others", "{B2}"]
    assert [words for words in kept if words not in bibtex] == []
    titles = {item["title"] for item in json.loads(old.litgit("export", "--format", "csl-json").stdout)}
    assert (len(titles), "潮汐の遅れと海峡" in titles) == (len(LIVING), True)
    old.litgit("report", "--texts", "--notes", "-o", tmp_path / "site")
    site = "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "site").rglob("*.html"))
    shown = ["Basins only | not estuaries.", "A lead line still tells the truth.", "harbour master", "2020-02-06"]
    assert [words for words in shown if words not in site] == []
    assert "deepened the sound" not in site


def test_an_edit_loses_nothing(copy):
    for name in (name for name in FILES if name.endswith("source.json")):
        assert json.loads(Record.parse(FILES[name].read_bytes()).to_bytes()) == json.loads(FILES[name].read_bytes())
    copy.litgit("edit", "holm1998", "--set", "note=Read again")
    assert copy.record(HOLM) == frozen_record(HOLM) | {"note": "Read again"}
    assert copy.record(HOLM)["lab"] == {"shelf": ["B", 2], "lent": None, "weight": 0.5}
    copy.litgit("expand", "mark", "9a940fa7d6", "--reject", "--reason", "Too new")
    assert copy.read("index/decisions.tsv").count("W2000004\tKH\n") == 1
    copy.litgit("rename", HOLM, "holm_lag", "--id")
    assert "holm_lag:L14" in copy.read("findings/lag.md")
    assert copy.read("index/SEEDS.tsv").count("\tchecked\n") == 12
    assert copy.read("sources/holm_lag/notes.md") == frozen(f"sources/{HOLM}/notes.md").decode()
    assert copy.problems("--strict", status=0) == []


def test_a_later_format_is_refused_untouched(copy, inbox):
    copy.write("litgit.json", json.dumps({"format_version": 2, "limits": "something new"}))
    for words in (["list"], ["find", "tide"], ["check"], ["import", inbox.paper()], ["remove", HOLM, "-y"], ["init"]):
        said = copy.litgit(*words, status=2).stderr
        assert "format version 2, which is newer than this litgit reads (1). Upgrade litgit" in said
    assert (copy.changes(), copy.subjects()) == ([" M lit/litgit.json"], ["Start"])
