"""`index/candidates.jsonl` as litgit, other tools and people write it, and what the corpus already holds."""

import hashlib
import json

import pytest

from litgit.checks.files.absolute_paths import paths_in_row
from litgit.checks.files.budgets import check_bytes
from litgit.corpus.catalog import UNDONE
from litgit.corpus.corpus import open_corpus
from litgit.corpus.layout import CANDIDATES
from litgit.corpus.settings import Settings
from litgit.errors import LitgitError
from litgit.expand.candidates import Candidate, Edge, dump_candidates, parse_candidates, read_candidates
from litgit.expand.harvest.fitting import fitted
from litgit.expand.matching.held import Held

OLDER_ROW = {
    "id": "0a1b2c3d4e5f",
    "doi": "https://doi.org/10.1000/ABC",
    "title": "Gezeiten über dem Schelf",
    "year": "1999",
    "authors": "Ann Lee, Bo Wu et al.",
    "seeds_back": ["holm"],
    "seeds_fwd": ["lind"],
    "edges": [{"seed": "lind", "dir": "fwd", "contexts": ["As in [3]."], "intents": [], "influential": True, "x": 1}],
    "origin": "bib",
}


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def test_another_tools_row_is_understood_and_written_back_as_it_was():
    (work,) = parse_candidates(lines(OLDER_ROW).encode())
    assert (work.ref, work.doi, work.year) == ("0a1b2c3d4e", "10.1000/abc", 1999)
    assert (work.authors, work.seeds_back, work.degree) == (["Lee, Ann", "Wu, Bo"], ["holm"], 2)
    written = json.loads(dump_candidates([work]))
    assert written["edges"][0] == OLDER_ROW["edges"][0]
    assert {key: written[key] for key in OLDER_ROW if key != "edges"} == {
        k: v for k, v in OLDER_ROW.items() if k != "edges"
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it_reads_like_a_clean_one(encoding):
    text = lines(OLDER_ROW, {"title": "Surges"})
    assert parse_candidates(text.replace("\n", " \r\n\r\n").encode(encoding)) == parse_candidates(text.encode())


def test_every_row_gets_a_reference_of_its_own_in_any_order():
    rows = [
        {"title": "Storm Surges!"},
        *({"id": f"https://openalex.org/W{n}", "title": "Editorial"} for n in (1, 2)),
        *({"id": f"W274180980{n}", "title": f"Report {n}"} for n in (1, 2)),
        {"id": "a|b`c", "title": "Marked up"},
    ]
    works = parse_candidates(lines(*rows).encode())
    assert works[0].ref == hashlib.sha1(b"stormsurges").hexdigest()[:10]
    assert len({work.ref for work in works}) == 6
    assert all(work.ref.isalnum() for work in works)
    assert (works[1].openalex, works[1].other) == ("W1", {"former_id": "https://openalex.org/W1"})
    assert parse_candidates(lines(*rows[::-1]).encode()) == works[::-1]
    assert len({work.ref for work in parse_candidates(b"{}\n" * 50)}) == 50


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"title": "A"', "does not parse"),
        ("<<<<<<< HEAD", "conflict marker"),
        ("[1]", "no JSON object"),
        ('{"title": "A", "title": "B"}', "twice"),
        ('{"edges": [{"dir": "back"}]}', "seed"),
        ('{"cocited": {"many": 1}}', "cocited"),
        ('{"title": 7}', "title"),
    ],
)
def test_a_bad_line_is_named(line, said):
    with pytest.raises(LitgitError, match=rf"candidates.jsonl:3: .*{said}"):
        parse_candidates(f"{{}}\n\n{line}\n".encode())


def test_the_least_connected_give_way_to_the_size_of_the_file():
    def work(number, seeds):
        edges = [Edge(seed, "back", ["One.", "Two."]) for seed in seeds]
        return Candidate(id=str(number), abstract="tide " * 280, edges=edges)

    works = [work(0, "abc"), *(work(number, "a") for number in range(1, 20))]
    content, shortened = fitted(works, 33_000)
    first, second, *rest = parse_candidates(content)
    assert len(content) <= 22_000
    assert shortened == 19 == len(rest) + 1
    assert len(first.abstract) == 1400
    assert second.abstract.endswith("…")
    with pytest.raises(LitgitError, match=r"limits\.text_bytes is 1,000"):
        fitted(works, 1000)


def test_the_hook_takes_a_large_harvest_and_a_services_odd_words():
    assert not list(check_bytes(CANDIDATES, 30 << 20, Settings()))
    assert list(check_bytes(CANDIDATES, 50 << 20, Settings()))
    assert not list(paths_in_row(CANDIDATES, 1, {"printed": "Notes, /home/ann/notes.pdf", "venue": "C:\\docs\\a.pdf"}))
    assert list(paths_in_row(CANDIDATES, 1, {"local_pdf": "/home/ann/notes.pdf"}))


def test_what_the_corpus_holds_or_once_held(corpus):
    title = "Tidal mixing over the northern shelf"
    corpus.source("holm", title=title, authors=["Holm, Karin"], year=1998, volume="12", pages="101-120")
    corpus.source("lind", title="draft7", arxiv="1706.03762")
    for name, fate in (
        ("old", {"moved_to": "holm"}),
        ("gone", {"removed": "off topic"}),
        ("oops", {"removed": UNDONE}),
    ):
        corpus.write(f"sources/{name}/source.json", json.dumps({"id": name, "doi": f"10.1000/{name}", **fate}))
    corpus.write("index/SEEDS.tsv", "slug\topenalex\tdoi\tmatch\nlind\tW7\t10.1000/lind\ttitle\n")
    opened = open_corpus(corpus.path)
    held = Held(opened)

    def find(**fields):
        return held.find(Candidate(id="", **fields))

    assert read_candidates(opened) == []
    assert [find(doi=f"10.1000/{name}") for name in ("old", "gone", "oops", "lind")] == ["holm", "gone", None, "lind"]
    assert find(openalex="W7") == find(doi="10.48550/arxiv.1706.03762") == "lind"
    holm = {"authors": ["Holm, K."], "year": 1998}
    assert find(title="Tida1 rnixing over the northem shelf", printed="…", **holm) == "holm"
    assert find(volume="12", page="101", printed="…", **holm) == "holm"
    assert find(volume="12", page="121", printed="…", **holm) is None
    assert find(title=f"{title}, Part II", **holm) is None
    assert find(title=title, authors=["Okafor, Ngozi"], year=1998) is None
    assert find() is None
