import json
import subprocess

import pytest
from harness import LITGIT, on_a_terminal


@pytest.fixture
def tides(corpus):
    text = "<!-- page 4 label=12 -->\n## Results\nBoats \x1b[2J waited.\nThe tidal lag grows.\n"
    corpus.source("holm", text, title="Tides", year=1998)
    corpus.source("berg", "Salt lags behind.\n", year=2010, quality={"status": "ocr-fair"})
    corpus.source("stub", year=2011)
    return corpus


def test_the_answer_for_people(tides):
    lines = tides.litgit("search", "tidal", "lags", "quasar", "--limit", "1").stdout.splitlines()
    assert lines[:2] == ["holm:L2-L4  page 4 (printed 12)  Tides › Results", "  L4  The tidal lag grows."]
    assert lines[3:5] == [
        "1 passage from 1 of the 2 texts searched. More match; --limit 0 shows all.",
        "In no text that was searched: quasar",
    ]
    assert lines[5].startswith("Not searched: 1 source (stub)")
    assert lines[6].startswith("Not certain: 1 text from OCR (berg)")
    full = tides.litgit("search", "tidal", "--full", "--color", "always").stdout
    assert "Boats \\x1b[2J waited. The \x1b[1;31mtidal\x1b[0m lag" in full


def test_json_and_filters(tides):
    answer = tides.ask("search", "lag", "--year", "2000-")
    (hit,) = answer["hits"]
    assert (hit["location"], hit["text"], hit["page"], hit["score"] > 0) == ("berg:L1", "Salt lags behind.", None, True)
    assert (answer["unsearched"][0]["id"], answer["filtered_out"], answer["truncated"]) == ("stub", 1, False)
    assert tides.ask("search", "quasar", status=1)["unknown_words"] == ["quasar"]


def test_every_line_of_a_batch_is_answered(tides):
    printed = tides.litgit("search", "--batch", "-", "--json", stdin="salt\n\n???\nquasar\ntidal\n").stdout
    answers = [json.loads(line) for line in printed.splitlines()]
    assert [[hit["id"] for hit in answer["hits"]] for answer in answers] == [["berg"], [], [], [], ["holm"]]
    assert ["error" in answer for answer in answers] == [False, True, True, False, False]


def test_a_query_without_words_gets_a_message(corpus):
    assert "give some words" in corpus.litgit("search", status=2).stderr
    assert "no letter or digit" in corpus.litgit("search", "?!", status=2).stderr
    assert "has no sources" in corpus.litgit("search", "lag", status=1).stdout


def test_searches_at_once_agree_and_leave_the_work_tree_alone(tides):
    before = tides.changes()
    command = [*LITGIT, "search", "lag", "--json"]
    running = [subprocess.Popen(command, cwd=tides, stdout=subprocess.PIPE) for _ in range(3)]
    (printed,) = {process.communicate()[0] for process in running}
    assert (len(json.loads(printed)["hits"]), tides.changes()) == (2, before)


def test_indexing_shows_progress_on_a_terminal(tides):
    status, _, shown = on_a_terminal(tides, ["search", "lag"], "")
    assert (status, "Indexing" in shown) == (0, True)
