"""The ladder, and what becomes of the rows of `index/SEEDS.tsv`."""

import json

import pytest
from shelves import Shelves

from litgit.cli import main
from litgit.corpus.corpus import open_corpus
from litgit.errors import LitgitError
from litgit.expand.seeds.resolving import resolve_seeds
from litgit.expand.seeds.table import read_seeds
from litgit.expand.standing import expansion_standing
from litgit.expand.tables import read_table

SEEDS = "index/SEEDS.tsv"
TIDES, EDDIES = "Tidal lag in deep basins", "Eddies carry most of the heat"


@pytest.fixture
def world():
    return Shelves()


@pytest.fixture
def resolve(corpus, world):
    def resolve(*names, **options):
        return resolve_seeds(open_corpus(corpus), world, names, **{"commit": False, **options})

    return resolve


def rows(corpus):
    return {row["slug"]: row for row in read_table(open_corpus(corpus), SEEDS).rows}


def cells(corpus, source, *columns):
    return tuple(rows(corpus)[source].get(column) for column in columns)


def type_in(corpus, source, **typed):
    table = read_table(open_corpus(corpus), SEEDS)
    columns = list(dict.fromkeys([*table.columns, *typed]))
    edited = [row | typed if row["slug"] == source else row for row in table.rows]
    lines = [columns, *([row.get(column, "-") for column in columns] for row in edited)]
    corpus.write(SEEDS, "".join("\t".join(line) + "\n" for line in lines))


def test_each_rung_of_the_ladder(corpus, world, resolve):
    expected = {}

    def source(match, title, openalex=None, doi=None, /, **fields):
        name = f"s{len(expected)}"
        corpus.source(name, title=title, year=1998, **fields)
        expected[name] = (match, openalex, doi)

    source("doi", TIDES, "W1", "10.5555/mine", doi="10.5555/mine")
    world.openalex.add("10.5555/mine", openalex="W1", doi="10.5555/journal", title=TIDES)
    source("arxiv", "Attention to tides", "W2", arxiv="9801.00001")
    world.openalex.add("10.48550/arxiv.9801.00001", openalex="W2", title="Attention to tides")
    source("pmid", "Sea sickness", "W3", pmid="33")
    world.openalex.add(openalex="W3", pmid="33", title="Sea sickness")
    source("title", EDDIES, "W5", "10.5555/eddies")
    world.openalex.add(openalex="W4", title=f"Erratum: {EDDIES}", cited_by=900)
    world.openalex.add(openalex="W5", doi="10.5555/eddies", title=EDDIES)
    source("title-trimmed", "Salt fingers: an account of twenty years in the laboratory", "W6")
    world.openalex.add(openalex="W6", title="Salt fingers")
    source("crossref", "Mixing by internal wvaes", "W7", "10.5555/mixing")
    world.openalex.add(openalex="W7", doi="10.5555/mixing", title="Mixing by internal waves")
    world.crossref.add(doi="10.5555/mixing", title="Mixing by internal waves")
    source("crossref-doi-only", "Ice and its absence", None, "10.5555/ice")
    world.crossref.add(doi="10.5555/ice", title="Ice and its absence")
    source("crossref-doi-only", "Fjords", None, "10.5555/fjords", doi="10.5555/fjords")
    world.crossref.add(doi="10.5555/fjords", title="Fjords")
    source("arxiv-only", "A new preprint", arxiv="9801.00002")
    world.arxiv.add(arxiv="9801.00002", title="A new preprint")
    source("none", "A letter that nobody indexed")
    report = resolve()
    assert {seed.id: (seed.match, seed.openalex, seed.doi) for seed in report.seeds} == expected
    assert corpus.read(SEEDS).split("\t")[:12] == (
        "slug bibkey tradition openalex doi year cited_by n_refs hub match pin oa_title".split()
    )
    assert cells(corpus, "s9", "match_note") == ("no service has a work with this title",)
    assert isinstance(world.openalex.calls[0], int)
    assert corpus.record("s0")["doi"] == "10.5555/mine"
    world.openalex.calls.clear()
    assert (resolve().asked, world.openalex.calls) == ([], [])


def test_a_doi_of_another_work_is_reported_and_never_followed(corpus, world, resolve):
    corpus.source("holm", title=TIDES, doi="10.5555/book")
    corpus.source("lost", title="Unheard of", doi="10.5555/book")
    world.openalex.add(openalex="W1", doi="10.5555/book", title="Handbook of the oceans")
    world.openalex.add(openalex="W2", doi="10.5555/tides", title=TIDES)
    assert "another work's in holm, lost" in resolve().outcome.warnings[-1]
    assert cells(corpus, "holm", "match", "openalex", "doi") == ("title", "W2", "10.5555/tides")
    assert cells(corpus, "lost", "match", "doi") == ("none", None)
    assert "Handbook of the oceans" in rows(corpus)["lost"]["match_note"]
    assert corpus.record("holm")["doi"] == "10.5555/book"


def test_two_equal_hits_are_named_and_no_lower_rung_chooses(corpus, world, resolve):
    corpus.source("holm", title=TIDES, year=1998)
    corpus.source("berg", title=EDDIES, year=1998)
    world.openalex.add(openalex="W1", doi="10.5555/abstract", title=TIDES)
    world.openalex.add(openalex="W2", doi="10.5555/paper", title=TIDES)
    world.crossref.add(doi="10.5555/abstract", title=TIDES)
    world.openalex.add(openalex="W3", title=EDDIES)
    world.openalex.add(openalex="W4", doi="10.5555/eddies", title=EDDIES)
    berg, holm = resolve().seeds
    assert (holm.match, berg.openalex) == ("none", "W4")
    assert all(word in holm.note for word in ("ambiguous", "W1", "W2"))


@pytest.mark.parametrize(("service", "call"), [("openalex", "work"), ("openalex", "search"), ("crossref", "search")])
def test_a_rung_that_fails_leaves_pending_and_resumes_to_the_same_bytes(corpus, world, resolve, service, call):
    corpus.source("holm", title=TIDES, doi="10.5555/slip")
    world.crossref.add(doi="10.5555/tides", title=TIDES)
    resolve()
    undisturbed = corpus.read(SEEDS)
    (corpus / SEEDS).unlink()
    getattr(world, service).failing = {call}
    report = resolve()
    assert (report.pending, report.unavailable[0].service) == (["holm"], service)
    assert cells(corpus, "holm", "match", "match_note") == ("pending", f"{service} is throttling")
    assert not report.seeds[0].is_identified
    getattr(world, service).failing = set()
    assert not resolve().pending
    assert corpus.read(SEEDS) == undisturbed


def test_a_failed_refresh_keeps_the_match_but_a_corrected_record_does_not(corpus, world, resolve):
    corpus.source("holm", title=TIDES)
    world.openalex.add(openalex="W1", title=TIDES)
    world.openalex.add(openalex="W2", title=EDDIES)
    resolve()
    world.openalex.failing = {"search"}
    assert resolve(refresh=True).pending == ["holm"]
    assert cells(corpus, "holm", "openalex") == ("W1",)
    corpus.edit("holm", title=EDDIES)
    resolve()
    assert cells(corpus, "holm", "match", "openalex") == ("pending", None)
    world.openalex.failing = set()
    resolve()
    assert cells(corpus, "holm", "openalex") == ("W2",)


def test_many_dois_go_in_a_batch_and_singly_if_that_fails(corpus, world, resolve):
    for number in range(25):
        corpus.source(f"s{number}", doi=f"10.5555/{number}")
        world.openalex.add(openalex=f"W{number}", doi=f"10.5555/{number}", title="A Title")
    planned = resolve(dry_run=True)
    assert (planned.credits, planned.most_credits, world.openalex.calls) == (1, 251, [])
    assert not (corpus / SEEDS).exists()
    assert resolve().counts == {"doi": 25}
    assert world.openalex.calls == [1, "works"]
    world.openalex.failing = {"works"}
    assert not resolve(refresh=True).pending


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_people_wrote_survives(corpus, world, resolve, encoding):
    for name in ("a", "b", "c", "d"):
        corpus.source(name, title=TIDES)
    world.openalex.add(openalex="W1", title=TIDES, cited_by=500)
    typed = [
        "Slug\tMy Notes\tdoi\topenalex\tpin\thub\tcited_by",
        "a\tlänge\thttps://doi.org/10.5555/Typed\t\tY\t\t",
        "b\t\t\thttps://openalex.org/W77\tyes",
        'c\t"=1+1 ""so"""\t\t\tn\tn\t450',
    ]
    corpus.write(SEEDS, "\r\n".join(typed).encode(encoding))
    for _ in range(2):
        a, b, c, d = resolve(refresh=True).seeds
        assert (a.doi, a.openalex, a.is_identified, b.openalex) == ("10.5555/typed", None, True, "W77")
        assert (c.hub, d.hub) == (False, True)
        assert rows(corpus)["a"] == {"slug": "a", "my notes": "länge", "doi": typed[1].split("\t")[2], "pin": "Y"}
        assert cells(corpus, "c", "my notes") == ('=1+1 "so"',)
        assert corpus.read(SEEDS).split("\n")[0].endswith("\tMy Notes")


def test_hub_follows_the_settings_until_it_is_set_by_hand(corpus, world, resolve):
    for name in ("a", "b"):
        corpus.source(name, title=TIDES)
    world.openalex.add(openalex="W1", title=TIDES, cited_by=50)
    resolve()
    type_in(corpus, "a", hub="y")
    for threshold, hubs in ((50, [True, True]), (51, [True, False])):
        corpus.write("litgit.json", json.dumps({"format_version": 1, "expand": {"hub_cited_by": threshold}}))
        assert [seed.hub for seed in resolve().seeds] == hubs
    type_in(corpus, "a", hub="-")
    assert not resolve().seeds[0].hub


def test_an_id_typed_without_a_pin_is_taken_only_if_it_agrees(corpus, world, resolve):
    corpus.source("holm", title=TIDES)
    resolve()
    world.openalex.add(openalex="W1", title=EDDIES)
    type_in(corpus, "holm", openalex="W1")
    assert "without a pin" in resolve().seeds[0].note
    world.openalex.add(openalex="W2", title="Tidal lag in deep bassins")
    type_in(corpus, "holm", openalex="W2")
    assert resolve().seeds[0].openalex == "W2"


def test_a_pin_made_while_the_services_answer_is_kept(corpus, world, resolve):
    corpus.source("holm", title=TIDES)
    world.openalex.add(openalex="W1", title=TIDES)
    report = resolve(progress=lambda *_: corpus.write(SEEDS, "slug\topenalex\tpin\nholm\tW9\ty\n"))
    assert report.seeds[0].openalex == "W9"


def test_rows_follow_renames_and_merges_and_do_not_hold_up_a_removal(corpus, world, resolve):
    for name, title in (("holm", TIDES), ("copy", TIDES), ("berg", EDDIES), ("lund", "Notes")):
        corpus.source(name, title=title, year=1998)
    world.openalex.add(openalex="W1", title=TIDES)
    assert "copy, holm are one work" in resolve().outcome.warnings[-1]
    type_in(corpus, "copy", pin="y", openalex="W9", mine="keep")
    type_in(corpus, "holm", mine="this too")
    (corpus / ".git/hooks/pre-commit").unlink()
    corpus.commit_all()
    for words in (("merge", "holm", "copy"), ("rename", "berg", "berg_2001"), ("remove", "lund")):
        assert main([*words, "--corpus", str(corpus.path)]) == 0
    assert [seed.id for seed in read_seeds(open_corpus(corpus))] == ["berg_2001", "holm"]
    assert "Dropped 1 row" in resolve(commit=True).outcome.warnings[-1]
    assert cells(corpus, "holm", "openalex", "mine") == ("W9", "keep; this too")
    assert (corpus.subjects()[0], corpus.changes()) == ("expand: resolve 1 of 2 sources", [])
    assert not resolve(commit=True).outcome.commits


def test_a_strangers_title_is_inert(corpus, world, resolve):
    corpus.source("holm", title="Tides", doi="10.5555/a")
    world.openalex.add(openalex="W1", doi="10.5555/a", title="=Tides\t\n")
    resolve()
    assert cells(corpus, "holm", "oa_title") == ("'=Tides",)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("slug,pin\nholm,y\n", ":1: the first row has no tab"),
        ("name\tpin\nholm\ty\n", "One is slug"),
        ("slug\tpin\tPin\n", "two columns"),
        ("slug\tpin\nholm\ty\tmore\n", ":2: this row has more cells"),
        ("slug\tpin\nholm\tx\n", ":2: pin must be y or n"),
        ("slug\tpin\tdoi\nholm\ty\tsee mail\n", "'see mail' is no DOI"),
        ("slug\tpin\nhlom\ty\n", ":2: 'hlom' is no source's"),
        ("slug\tpin\n<<<<<<< HEAD\nholm\ty\n=======\n>>>>>>> side\n", ":2 holds git's conflict markers"),
    ],
)
def test_a_table_that_would_lose_something_is_refused_before_anything_is_sent(corpus, world, resolve, table, complaint):
    corpus.source("holm")
    corpus.write(SEEDS, table)
    with pytest.raises(LitgitError, match=complaint):
        resolve()
    assert (corpus.read(SEEDS), world.openalex.calls) == (table, [])


def test_the_bare_command_names_the_next_step(corpus, resolve, capsys):
    def step(**options):
        return expansion_standing(open_corpus(corpus), **options).next

    assert step() == "import FILE..."
    corpus.source("holm")
    assert (step(), step(offline=True)) == ("expand resolve", "expand harvest")
    resolve()
    assert step() == "expand harvest"
    corpus.write("index/harvest.tsv", "seed\tdirection\tservice\tstate\nholm\tback\ttext\tcomplete\n")
    corpus.write("index/candidates.jsonl", json.dumps({"id": "0a1b2c3d4e", "title": EDDIES}) + "\n")
    assert step() == "expand rank"
    for mark, expected in ((" ", "expand mark"), ("x", "expand ingest")):
        corpus.write("index/CANDIDATES.md", f"| | ref |\n|---|---|\n| `[{mark}]` | `0a1b2c3d4e` |\n")
        assert step() == expected
    assert main(["expand", "--corpus", str(corpus.path)]) == 0
    assert "0 of 1 source identified, 1 with no match" in capsys.readouterr().out
    assert main(["expand", "reslove", "--corpus", str(corpus.path)]) == 2
