"""`skill plan`, and the bare `skill`."""

import json
import os
import tempfile
from pathlib import Path

import pytest
from model_stub import Fault, ModelServer

from litgit.cli import main
from litgit.errors import LitgitError
from litgit.skill.book import Book
from litgit.skill.choices import require_known_books
from litgit.skill.cost import Prices, estimate_cost
from litgit.skill.inputs.extracting import extract_books
from litgit.skill.planning import plan_library, with_items
from litgit.skill.scaffolding.creating import new_library

PROSE = "The Rule of Twelfths gives the height of the tide at each hour.\n\n" * 4
CODE = "```\nlevel = tide(now)\n```\n\n"


def book(name, chapters, body=PROSE):
    text = "".join(f"# Chapter {number}\n\n{body}" for number in range(1, chapters + 1))
    return Book(given=f"in/{name}.md", origin=f"{name}.md", text=text, format="markdown", title=f"On {name}")


def answer(capsys, *words, status=0):
    assert main(["skill", *words, "--json"]) == status
    return json.loads(capsys.readouterr().out)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_budgets_and_cost_follow_the_formulas():
    books = [book("tides", 9), book("code", 4, PROSE + CODE)]
    plan = plan_library(books, prices=Prices(3, 15))
    assert [(one.budget, one.cap) for one in plan.books] == [(7800, 14_000), (8122, 19_500)]
    assert plan.master_budget == 2750
    assert plan.cost == estimate_cost(sum(len(one.text) // 4 for one in books), 7800 + 8122 + 2750, Prices(3, 15))
    assert estimate_cost(1_000_000, 100_000, Prices(3, 15)).money == pytest.approx(5.4)
    assert [(one.budget, one.cap) for one in plan_library(books, depth="reference").books] == [
        (4752, 8500),
        (4930, 11_000),
    ]


def test_the_user_overrules_mode_and_count_for_one_book():
    books = [book("tides", 9), book("code", 4, PROSE + CODE)]
    tides, code = plan_library(books, modes=["code.md=text", "technical"], sections=["On Tides=16"]).books
    assert (tides.mode, tides.sections, tides.sections_from) == ("technical", 16, "given")
    assert (code.mode, code.sections) == ("text", 4)
    assert "taken as prose, but looks technical" in code.warnings[0]
    with pytest.raises(LitgitError, match="'tids' is none of the books"):
        require_known_books(books, ["tids=3"])


def test_a_budget_over_its_cap_is_lowered_and_parts_are_offered():
    (one,) = plan_library([book("tides", 100)]).books
    assert (one.uncapped_budget, one.budget) == (18_300, 14_000)
    assert [(part.first, part.last, part.budget) for part in one.parts] == [(1, 50, 13_907), (51, 100, 13_907)]
    assert one.parts[0].end + 1 == one.parts[1].start
    assert any("lowered to the cap" in warning for warning in one.warnings)


def test_a_plan_writes_nothing_and_scores_doubtful_headings(corpus, tmp_path, capsys):
    for number in range(80):
        (corpus / f"sources/s{number}").mkdir(parents=True)
        (corpus / f"sources/s{number}/source.json").write_text(json.dumps({"id": f"s{number}", "title": "Tides"}))
        os.utime(corpus / f"sources/s{number}/source.json", (0, 0))
    Path("plain.txt").write_text(PROSE)
    before = sorted(tmp_path.rglob("*"))
    assert (
        main(["skill", "plan", "plain.txt", "s1", "--corpus", str(corpus.path), "--price-in=$1,5", "--price-out=0"])
        == 1
    )
    said = capsys.readouterr()
    assert all(name in said.out for name in ("canonical", "markdown", "numbered", "doi", "abstract", "allcaps"))
    assert "at your prices" in said.out
    assert "failed: s1" in said.err
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("flags", [["--price-in=3"], ["--price-in=nan"], ["--mode=poem"], ["--sections=a=0"]])
def test_a_wrong_flag_stops_the_plan(flags, capsys):
    assert main(["skill", "plan", "any.md", *flags]) == 2
    assert flags[0].partition("=")[0] in capsys.readouterr().err


def test_a_model_lists_what_a_book_names_only_after_consent(monkeypatch, capsys):
    extract_books([book("tides", 2)], out=Path("w"))
    with ModelServer(lambda messages: {"items": [{"name": "Rule of Twelfths", "kind": "technique"}]}) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        unasked = answer(capsys, "plan", "w", *server.flags, status=2)
        assert (unasked["books"][0]["items"], server.requests) == (None, [])
        assert unasked["listing_cost"]["input_tokens"] == unasked["cost"]["input_tokens"]
        (item,) = answer(capsys, "plan", "w", *server.flags, "--yes")["books"][0]["items"]
        assert (item["name"], item["kind"]) == ("Rule of Twelfths", "technique")


def test_a_model_that_fails_loses_no_finished_list():
    books = [book("tides", 1), book("moons", 1, "Moons wane.\n"), book("suns", 1, "Suns set.\n")]
    with ModelServer(lambda said: {"items": []} if "Twelfths" in str(said) else Fault.error(401, "No")) as server:
        first, second, third = with_items(plan_library(books), books, server.model()).books
    assert (first.items, second.items, third.items) == ([], None, None)
    assert "not asked" in third.items_error


def test_the_bare_command_names_the_steps_or_the_next_one(tmp_path, capsys):
    assert answer(capsys)["libraries"] == []
    new_library("tide-expert", [book("tides", 3)], tmp_path, purpose="Advise on tides")
    (library,) = answer(capsys)["libraries"]
    assert (library["references"], library["books_at_hand"], library["results"]) == (1, 1, "unrun")
    assert library["next"] == "skill draft tide-expert"
    assert main(["skill", "extarct"]) == 2
    assert "Did you mean extract?" in capsys.readouterr().err
