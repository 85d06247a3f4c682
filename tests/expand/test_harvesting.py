"""What a harvest keeps, renews and leaves out, with the services' answers given in memory."""

import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
from harness import Place

from litgit.corpus.corpus import open_corpus
from litgit.corpus.layout import CANDIDATES, HARVEST, QUEUE, SEEDS
from litgit.errors import LitgitError
from litgit.expand.candidates import read_candidates
from litgit.expand.harvest.harvesting import harvest
from litgit.expand.harvest.lists import read_lists
from litgit.services.failures import UnavailableError
from litgit.services.work import Link, LinkList, Work

TEXT = """# Tides

Mixing is strongest at the sill, as the moorings of the survey showed [1].

## References

[1] A. Berg, "Sill f1ows in narrow fjords," J. Mar. Res. 12, 101 (1990).

[2] B. Aas, "Old tables of the coastal tides," Mar. Tables 3, 7 (1921).

[3] P. Lind, "Surges on the northern shelf," J. Mar. Res. 20, 1 (1995).
"""


def work(number, title, author, year, *cited, **fields):
    fields = {"doi": f"10.1000/w{number}", "references": tuple(f"W{n}" for n in cited), "cited_by": 5, **fields}
    return Work(service="openalex", openalex=f"W{number}", title=title, authors=(author,), year=year, **fields)


WORKS = {
    each.openalex: each
    for each in (
        work(1, "Tides of the north", "Holm, Karin", 1998, 2, 3),
        work(2, "Surges on the northern shelf", "Lind, Per", 1995, 3, 4),
        work(3, "Sill flows in narrow fjords", "Berg, Anna", 1990, abstract="Sills."),
        work(4, "Wind over shallow seas", "Ek, Ulf", 1980),
        work(5, "A review of shelf seas", "Wu, Bo", 2005, 1, 2, 7, 8),
        work(6, "Tides and sea ice", "Lee, Ann", 2010, 1, 7),
        work(7, "Harmonic analysis made easy", "Roe, Al", 2002),
        work(8, "Statistics for everyone", "Doe, Jo", 1970, cited_by=90_000),
        work(9, "Known to Crossref's list alone", "Ito, Ken", 1985),
    )
}


class Answers:
    """Stands for `Services`. After `lasts` requests, every further one is throttled."""

    def __init__(self, lasts=1000, offline=False, works=WORKS):
        self.lasts, self.offline, self.notes, self.works = lasts, offline, [], works
        self.notify = self.notes.append
        self.openalex = self.client(
            references=lambda id_, limit: self.listing(self.cited(id_), limit),
            citers=lambda id_, limit: self.listing(self.citing(id_), limit),
            works=lambda ids: {id_: works[id_] for id_ in ids},
            works_by_doi=lambda dois: {each.doi: each for each in works.values() if each.doi in dois},
        )
        self.openalex.spent, self.openalex.tell_cost = 0, self.notes.append
        bare = LinkList((Link(Work(service="crossref", doi="10.1000/w9")),))
        self.crossref = self.client(references=lambda doi: bare if doi.endswith("2") else None, works=lambda _: {})
        self.semantic_scholar = self.client(
            references=lambda id_, limit: (
                self.quoted(self.cited("W1"), limit) if "w1" in id_ else LinkList((), "withheld")
            ),
            citers=lambda id_, limit: self.quoted(self.citing(f"W{id_[-1]}"), limit),
        )

    def client(self, **routes):
        def throttled(route):
            def ask(*arguments):
                self.lasts -= 1
                if self.lasts < 0:
                    raise UnavailableError("openalex", "throttled", "Too many requests")
                return route(*arguments)

            return ask

        return SimpleNamespace(**{name: throttled(route) for name, route in routes.items()})

    def cited(self, id_):
        return [self.works[other] for other in self.works[id_].references]

    def citing(self, id_):
        return [each for each in self.works.values() if id_ in each.references]

    def listing(self, works, limit):
        return LinkList(tuple(map(Link, works[:limit])), "truncated" if len(works) > limit else "complete", len(works))

    def quoted(self, works, limit):
        theirs = [
            replace(each, service="semantic-scholar", openalex=None, references=(), abstract="Theirs.")
            for each in works
        ]
        listing = self.listing(theirs, limit)
        return replace(
            listing, links=tuple(Link(link.work, ("We use it.",), ("result",), True) for link in listing.links)
        )


@pytest.fixture
def seeded(corpus):
    corpus.source("holm", TEXT, title="Tides of the north", year=1998, tradition="tides")
    corpus.source("lind", title="Surges on the northern shelf", authors=["Lind, Per"], year=1995)
    corpus.write(SEEDS, "slug\topenalex\tdoi\tmatch\thub\nholm\tW1\t10.1000/w1\tdoi\tn\nlind\tW2\t10.1000/w2\tdoi\tn\n")
    return corpus


def run(place, *sources, answers=None, **options):
    return harvest(open_corpus(place.path), answers or Answers(), sources, commit=False, **options)


def found(place):
    return {each.title.split()[0]: each for each in read_candidates(open_corpus(place.path)) if each.title}


def states(place):
    return {record.key: record.state for record in read_lists(open_corpus(place.path))}


def files(place):
    return place.read(CANDIDATES), place.read(HARVEST)


def test_services_and_texts_are_merged_and_every_list_is_accounted_for(seeded):
    report = run(seeded, max_cocited=1)
    works = found(seeded)
    assert set(works) == {"Sill", "Wind", "A", "Tides", "Harmonic", "Known", "Old"}
    ours, theirs = works["Sill"].edges
    assert (ours.via, ours.line, ours.influential) == (["openalex", "semantic-scholar", "text"], 7, True)
    assert (ours.contexts[0], ours.intents, theirs.seed) == ("We use it.", ["result"], "lind")
    assert (works["Sill"].title, works["Sill"].abstract, works["Sill"].printed) == (WORKS["W3"].title, "Sills.", None)
    assert works["Old"].printed.startswith("B. Aas")
    assert works["A"].seeds_fwd == ["holm", "lind"]
    assert (works["Harmonic"].cocited, works["Harmonic"].edges, works["Sill"].cocited) == ({1: 1, 2: 1}, [], {1: 1})
    assert (report.held, report.cocited_left_out, report.pending) == (2, 1, [])
    assert {key: state for key, state in states(seeded).items() if state != "complete"} == {
        ("holm", "back", "crossref"): "unknown",
        ("lind", "back", "semantic-scholar"): "withheld",
        ("lind", "back", "text"): "no-list",
    }


@pytest.mark.parametrize("options", [{}, {"max_edges": 1}, {"traditions": ["Tides"]}])
def test_wherever_a_run_is_throttled_the_resumed_one_equals_an_undisturbed_one(seeded, tmp_path, options):
    seeded.write(CANDIDATES, json.dumps({"title": "Tides and sea ice", "year": "2010", "authors": "Ann Lee"}) + "\n")
    calm, answers = Place(shutil.copytree(seeded.path, tmp_path / "calm")), Answers()
    run(calm, answers=answers, **options)
    start = seeded.read(CANDIDATES)
    for lasts in range(0, 1000 - answers.lasts, 1 + bool(options)):
        seeded.write(CANDIDATES, start)
        (seeded / HARVEST).unlink(missing_ok=True)
        report = run(seeded, answers=Answers(lasts), **options)
        assert report.pending
        assert "pending" in states(seeded).values()
        assert not run(seeded, **options).pending
        assert files(seeded) == files(calm), lasts


def test_a_lesser_harvest_loses_nothing(seeded):
    run(seeded)
    whole = files(seeded)
    lesser = [{"answers": Answers(offline=True)}, {"answers": Answers(0)}, {"max_edges": 1}, {"traditions": ["tides"]}]
    for options in lesser:
        run(seeded, **options)
        assert files(seeded) == whole, options
    run(seeded)
    assert files(seeded) == whole


def test_a_hub_a_corrected_list_and_a_removed_seed_take_their_edges_along(seeded):
    run(seeded)
    seeded.write(SEEDS, seeded.read(SEEDS).replace("w1\tdoi\tn", "w1\tdoi\ty"))
    run(seeded, answers=Answers(works={**WORKS, "W2": replace(WORKS["W2"], references=("W3",))}))
    assert found(seeded).keys().isdisjoint({"Tides", "Wind"})
    assert states(seeded)["holm", "fwd", "openalex"] == "hub"
    shutil.move(seeded / "sources/holm", seeded / "sources/karin")
    seeded.edit("karin", id="karin")
    seeded.write("sources/holm/source.json", json.dumps({"id": "holm", "moved_to": "karin"}))
    seeded.write("sources/lind/source.json", json.dumps({**seeded.record("lind"), "removed": "off topic"}))
    assert run(seeded, answers=Answers(offline=True)).lost_seeds == ["lind"]
    assert [(edge.seed, len(edge.via)) for edge in found(seeded)["Sill"].edges] == [("karin", 3)]
    assert {seed for seed, _, _ in states(seeded)} == {"karin"}
    assert "Surges" not in found(seeded)


def test_ids_stay_as_works_gain_identifiers_and_marked_works_stay(seeded):
    seeded.write("sources/holm/text.md", TEXT + '\n[4] U. Ek, "Wind over Shallow Seas," J. Mar. Res. 2, 5 (1980).\n')
    run(seeded, answers=Answers(offline=True))
    before = found(seeded)
    seeded.write(QUEUE, f"| `[ ]` | `{before['Sill'].ref}` |\n")
    run(seeded)
    after = found(seeded)
    assert [(after[name].ref, after[name].doi) for name in ("Sill", "Wind")] == [
        (before["Sill"].ref, "10.1000/w3"),
        (before["Wind"].ref, "10.1000/w4"),
    ]
    seeded.write(QUEUE, f"| `[x]` | `{after['Statistics'].ref}` |\n")
    run(seeded, max_cocited=0)
    assert "Statistics" in found(seeded)
    assert "Harmonic" not in found(seeded)


def test_what_people_wrote_survives(seeded):
    run(seeded)
    rows = [json.loads(line) for line in seeded.read(CANDIDATES).splitlines()]
    for row in rows:
        row |= {"10.1000/w3": {"year": 1991}, "10.1000/w4": {"note": "ask Bo"}}.get(row["doi"], {})
    rows.append({"id": "mine", "title": "Letters on the tides", "authors": "Ann Lee", "seeds_back": ["lind"]})
    seeded.write(CANDIDATES, "".join(json.dumps(row) + "\n" for row in rows))
    seeded.write(HARVEST, seeded.read(HARVEST).replace("\n", "\tseen\n"))
    for _ in range(2):
        run(seeded)
        works = found(seeded)
        assert (works["Sill"].year, works["Wind"].other["note"]) == (1991, "ask Bo")
        assert (works["Letters"].id, works["Letters"].seeds_back) == ("mine", ["lind"])
        assert all(line.endswith("\tseen") for line in seeded.read(HARVEST).splitlines())


def test_no_words_of_a_local_text_are_committed(seeded):
    run(seeded)
    assert "moorings" in seeded.read(CANDIDATES)
    seeded.commit_all()
    seeded.litgit("local", "keep", "holm")
    run(seeded)
    assert [words for words in ("moorings", "B. Aas", "tides,") if words in seeded.read(CANDIDATES)] == []
    assert (found(seeded)["Old"].seeds_back, found(seeded)["Sill"].edges[0].contexts) == (["holm"], [])
    shutil.rmtree(seeded / "local")
    shutil.rmtree(seeded / ".litgit")
    assert [record.key for record in run(seeded).not_asked] == [("holm", "back", "text")]
    assert "Old" in found(seeded)


def test_bad_input_stops_the_run_before_anything_is_asked(seeded):
    answers = Answers()
    with pytest.raises(LitgitError, match="no source is of the tradition 'optics'"):
        run(seeded, answers=answers, traditions=["optics"])
    assert run(seeded, answers=answers, dry_run=True).credits == answers.notes[0] > 0
    assert not (seeded / CANDIDATES).exists()
    seeded.write(CANDIDATES, "{\n")
    with pytest.raises(LitgitError, match=r"candidates\.jsonl:1"):
        run(seeded, answers=answers)
    assert (answers.lasts, seeded.read(CANDIDATES)) == (1000, "{\n")


def test_offline_and_without_seeds_the_command_commits_what_the_texts_cite(seeded):
    (seeded / SEEDS).unlink()
    seeded.commit_all()
    done = seeded.litgit("--json", "expand", "harvest", "--offline")
    answer = json.loads(done.stdout)
    assert (answer["candidates"], answer["printed_only"], answer["pending"], len(answer["not_asked"])) == (2, 2, [], 10)
    assert "were not asked" in done.stderr
    assert found(seeded)["Old"].cocited == {1: 1}
    assert seeded.committed_paths() == [CANDIDATES, HARVEST]
