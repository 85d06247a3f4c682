"""A recorded retraction is told wherever the work turns up."""

import json

import pytest

from litgit.cli import main
from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of

HOW = "retracted on 2010-02-06 (10.5555/notice)"
UPDATES = [
    {"kind": "correction", "doi": "10.5555/erratum", "date": "2004", "told_by": "crossref"},
    {"kind": "retraction", "doi": "10.5555/notice", "date": "2010-02-06", "told_by": "crossref"},
]
SENTENCE = "The tidal lag grows with depth in every basin."
FINDING = f"""# The lag grows

## Hits

| source | location | quote | verdict | rationale |
| --- | --- | --- | --- | --- |
| holm | holm:L1 | "{SENTENCE}" | same | Said so. |
| berg | berg:L1 | "{SENTENCE}" | same | Said so. |
"""


@pytest.fixture
def run(corpus, capsys, monkeypatch):
    corpus.source("holm", SENTENCE + "\n", title="Tides", year=1998, updates=UPDATES)
    corpus.source("berg", SENTENCE + "\nOr so it seems.\n", title="Eddies", year=2001, updates=UPDATES[:1])
    corpus.write("findings/lag.md", FINDING)
    corpus.write("paper.md", "The lag grows [@holm; @berg]. It does [@holm].\n")
    monkeypatch.chdir(corpus)

    def run(*words):
        assert main(words) == 0
        said = capsys.readouterr().out
        return json.loads(said) if "--json" in words else said

    return run


@pytest.mark.parametrize(
    "words",
    [
        ("find", "tidal lag"),
        ("find", "tidal lag", "--count"),
        ("find", "tidal lag grows wiht depth"),
        ("search", "tidal lag"),
        ("claim", "The tidal lag grows with depth", "--dry-run"),
        ("verify",),
        ("cite", "paper.md"),
        ("show", "holm"),
    ],
)
def test_it_is_said_once_in_words_and_in_json_too(run, words):
    assert run(*words).count(HOW) == 1
    assert HOW in json.dumps(run(*words, "--json"))


def test_only_the_retracted_work_is_marked(run):
    for command in ("find", "search"):
        hits = run(command, "tidal lag", "--json")["hits"]
        assert {hit["id"]: hit["retracted"] for hit in hits} == {"holm": HOW, "berg": None}
    assert run("list", "--json")["retracted"] == {"holm": HOW}
    assert "[retracted on 2010-02-06] Tides" in run("list")
    assert "this work was corrected in 2004 (10.5555/erratum)" in run("show", "berg")
    assert [problem["code"] for problem in run("cite", "paper.md", "--json")["problems"]] == ["cite-retracted"]


def test_check_and_review_warn_of_the_record_and_of_its_quotes(run, corpus):
    expected = {("drift-retracted", "sources/holm/source.json"), ("quote-retracted", "findings/lag.md")}

    def warned(*words):
        return {(one["code"], one["path"]) for one in run(*words, "--json")["problems"] if "retracted" in one["code"]}

    assert warned("check") == expected
    corpus.edit("holm", updates=[])
    corpus.commit_all("Before", "--no-verify")
    corpus.edit("holm", updates=UPDATES)
    corpus.git("add", "--all")
    assert warned("check", "--staged") == expected
    corpus.commit_all("After", "--no-verify")
    assert warned("review", "HEAD~") == expected


def test_a_merge_keeps_the_updates_of_both(run, corpus):
    corpus.source("copy", title="Tides", year=1998, updates=[{"kind": "concern"}])
    corpus.commit_all("Start", "--no-verify")
    run("merge", "copy", "holm")
    (survivor,) = [one for one in run("list", "--json")["sources"] if one["title"] == "Tides"]
    assert sorted(one["kind"] for one in survivor["updates"]) == ["concern", "correction", "retraction"]


@pytest.mark.parametrize(
    ("updates", "how"),
    [
        ([{"kind": "Retracted"}], "retracted"),
        ([{"kind": "partial_retraction", "date": "2011-03"}], "retracted in part in 2011-03"),
        ([{"kind": "withdrawal"}, {"kind": "retraction"}], "retracted"),
        ([{"kind": "retraction", "doi": "any words at all", "date": 5}], "retracted"),
        ([{"kind": "concern"}, {"kind": "new-version"}, "retraction", {"kind": None}], None),
        ("retraction", None),
    ],
)
def test_what_counts_as_retracted(updates, how):
    assert retraction_of(Record({"updates": updates})) == how
