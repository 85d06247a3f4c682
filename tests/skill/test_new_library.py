"""Laying out a library."""

import json
import os
from pathlib import Path

import pytest
import yaml
from harness import Place, on_a_terminal
from model_stub import Fault, ModelServer
from scaffolds import book, files_under, pilotage, tide_library
from scripted_examinee import examinee

from litgit.cli import main
from litgit.errors import LitgitError
from litgit.libraries.coverage import parse_coverage
from litgit.libraries.layout import COVERAGE, SUITE, open_library
from litgit.libraries.manifest import content_hash_of, load_manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.master import Master
from litgit.libraries.reference import Reference
from litgit.libraries.shelf import text_of
from litgit.libraries.suite import results_standing
from litgit.skill.markdown.linking import cells_of
from litgit.skill.naming import require_name, slug_for
from litgit.skill.scaffolding.creating import ProjectExistsError, new_library


def first_reference(library):
    return Reference(library.read(library.in_root(library.references()[0])))


def test_a_library_has_its_layout_a_frozen_suite_and_its_books_at_hand(tmp_path):
    library = tide_library(tmp_path, [book(), pilotage()])

    assert {path for path in files_under(tmp_path) if ".litgit" not in path} == {
        "tides/.agents/skills/tides/SKILL.md",
        "tides/.agents/skills/tides/references/reference-holm-tides-north.md",
        "tides/.agents/skills/tides/references/reference-berg-pilotage.md",
        "tides/fidelity-ledger/source-manifest.json",
        "tides/fidelity-ledger/coverage-audit.md",
        "tides/fidelity-ledger/acceptance-suite.json",
        "tides/fidelity-ledger/acceptance-results.json",
    }
    manifest = load_manifest(library)
    assert manifest.suite_hash == content_hash_of(library.read_bytes(SUITE))
    assert [text_of(library, entry) for entry in manifest.books] == [book().text, pilotage().text]
    assert list(parse_coverage(library.read(COVERAGE))) == ["holm-tides-north", "berg-pilotage"]
    assert results_standing(library).state == "unrun"
    assert library.read(".litgit/.gitignore") == "*\n"
    assert not any(str(tmp_path).encode() in content for content in files_under(tmp_path).values())
    assert files_under(tide_library(tmp_path / "again", [book(), pilotage()]).project) == files_under(library.project)


def test_a_reference_teaches_its_shape_under_the_books_chapters(tmp_path):
    reference = first_reference(tide_library(tmp_path))

    assert [part.title for part in reference.parts] == [
        "The Tides of the North — Karin Holm",
        "Mental Model (read first)",
        "Frameworks & Structure",
        *("Ebb", "Flood", "Slack"),
        "Worked Example",
        "Decision Rules & Judgment",
        "Key Takeaways",
    ]
    assert all(is_unwritten(reference.under(part)) for part in reference.parts)
    assert (reference.sections, reference.depth) == (3, "study")


def test_choices_change_the_reference_and_its_budget(tmp_path):
    choices = {"modes": ["technical"], "sections": ["The Tides of the North=16"], "slugs": ["holm-ebb"]}
    library = tide_library(tmp_path, depth="reference", decision_rules=False, **choices)

    reference, (entry,) = first_reference(library), load_manifest(library).books
    assert not reference.named("Worked Example")
    assert not reference.named("Decision Rules")
    assert (reference.sections, entry.reference, entry.budget) == (16, "references/reference-holm-ebb.md", 7322)


def test_many_chapters_share_headings_and_none_is_left_out(tmp_path):
    long = book(chapters=[f"Chapter {number}" for number in range(1, 131)])
    headings = [part.title for part in first_reference(tide_library(tmp_path, [long])).parts if part.level == 3]

    assert (len(headings), headings[0], headings[-1]) == (44, "Chapter 1 to Chapter 3", "Chapter 130")


@pytest.mark.parametrize(
    ("title", "authors", "slug"),
    [
        ("The Copyeditor's Handbook: A Guide", ["Einsohn, Amy", "Schwartz, M."], "einsohn-copyeditors-handbook"),
        ("Über die Gezeiten", ["van der Müller, Jörg"], "van-muller-uber-gezeiten"),
        ("Война и мир", ["Толстой, Лев"], "tolstoy-voyna-i-mir"),
        ("论语", [], "lunyu"),
        ("../../???", [], "book"),
        ("Holm on Tides", ["Holm, Karin"], "holm-tides"),
    ],
)
def test_a_slug_is_the_author_and_the_concept(title, authors, slug):
    assert slug_for(book(title, authors), ()) == slug


def test_slugs_that_collide_gain_what_tells_them_apart():
    taken = []
    for _ in range(4):
        taken.append(slug_for(pilotage(), taken))
    assert taken == ["berg-pilotage", "berg-pilotage-manual", "berg-pilotage-2011", "berg-pilotage-2"]


@pytest.mark.parametrize("name", ["", "Tides", "a--b", "-a", "a_b", "../a", "a\n", "é", "my-claude", "a" * 65])
def test_a_name_that_a_host_would_refuse_is_refused(name):
    with pytest.raises(LitgitError, match="name"):
        require_name(name)


@pytest.mark.parametrize("name", ["1984", "no", "2020-13-45"])
def test_titles_names_and_purposes_stay_text(tmp_path, name):
    odd = 'a: "b" | [c](d.md) <e> **Sections**: 9 `f`\n---\n## Loading depth [[TO WRITE: x]] \\'
    purpose = 'Say: "when" --- and # why\n---\nallowed-tools: Bash'
    library = new_library(name, [book(odd, [odd], ["[x](y.md)", "<b>", "Z"])], tmp_path, purpose=purpose).library

    master, reference = Master(library.read(library.in_root("SKILL.md"))), first_reference(library)
    head = yaml.safe_load(master.text.split("---")[1])
    assert (list(head), head["name"]) == (["name", "description"], name)
    assert head["description"].startswith(" ".join(purpose.split()))
    assert {len(cells_of(line)) for line in master.lines if line.startswith("|")} == {2}
    assert (master.body.count("]("), len(master.named("Loading depth"))) == (1, 1)
    assert reference.sections == 3
    assert not any(sign in reference.text for sign in ("](", "<", "TO WRITE: x]]"))


def test_what_is_there_is_refused_or_set_aside_but_never_lost(tmp_path):
    first = files_under(tide_library(tmp_path).project)
    with pytest.raises(ProjectExistsError, match="--force"):
        tide_library(tmp_path, [pilotage()])
    for number in (1, 2):
        report = new_library("tides", [pilotage()], tmp_path, purpose="Steer", force=True)
        assert report.set_aside == tmp_path / f"tides.old-{number}"
    assert files_under(tmp_path / "tides.old-1") == first


def test_a_failure_at_the_last_step_leaves_all_as_it_was(tmp_path, monkeypatch):
    tide_library(tmp_path)
    before, rename = files_under(tmp_path), os.replace

    def full_disk(path, target):
        if ".litgit-new" in str(path) and ".litgit-new" not in str(target):
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(os, "replace", full_disk)
    for folder in (tmp_path, tmp_path / "deep" / "er"):
        with pytest.raises(LitgitError, match="no space left"):
            tide_library(folder, [pilotage()], force=True)
    assert files_under(tmp_path) == before
    assert [path.name for path in tmp_path.iterdir()] == ["tides"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"purpose": " "}, "--purpose"),
        ({"suite": b"{}"}, "acceptance-suite"),
        ({"slugs": ["same"]}, "another book's"),
        ({"slugs": ["Pilotage: A Manual=../x"]}, "cannot be a slug"),
        ({"modes": ["nothing.pdf=text"]}, "none of the books"),
    ],
)
def test_a_bad_choice_makes_nothing(tmp_path, options, message):
    with pytest.raises(LitgitError, match=message):
        tide_library(tmp_path, [book(), pilotage()], **options)
    assert not list(tmp_path.iterdir())


def test_ones_own_suite_is_kept_byte_for_byte_and_a_repeated_book_once(tmp_path):
    suite = json.dumps(json.loads(tide_library(tmp_path / "other").read(SUITE))).encode()
    report = new_library("tides", [book(), book(given="copy.md")], tmp_path, purpose="Sail", suite=suite)

    assert (report.library.read_bytes(SUITE), len(report.books)) == (suite, 1)
    assert "copy.md: left out" in report.warnings[0]


def test_a_model_writes_the_suite_without_the_text_and_its_failure_leaves_nothing(tmp_path, monkeypatch):
    paper, replies = Place(tmp_path).paper(body=book().text), [Fault.error(402, "No credit is left.")]
    with ModelServer(lambda messages: replies.pop() if replies else examinee(messages)) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(tmp_path)
        words = ["skill", "new", "tides", str(paper), "--purpose", "Plan coastal passages", *server.flags]
        assert main(words) == 2
        assert not list(tmp_path.glob("*tides*/"))
        assert main(words) == 0

    library, sent = open_library(tmp_path / "tides", None), json.dumps(server.requests)
    assert [task["written_by"] for task in json.loads(library.read(SUITE))["tasks"]] == ["scripted"] * 8
    assert load_manifest(library).suite_hash == content_hash_of(library.read_bytes(SUITE))
    assert "Plan coastal passages" in sent
    assert "water moves" not in sent


def test_in_a_corpus_it_goes_to_libraries_and_a_failed_book_is_reported(corpus, inbox):
    paper = inbox.paper(body=book().text)
    answer = corpus.ask("skill", "new", "tides", paper, "gone.pdf", "--purpose", "Sail", "--slug", "gone=x", status=1)

    assert Path(answer["library"]) == (corpus / "libraries/tides").resolve()
    assert [one["slug"] for one in answer["books"]] == ["holm-tides-north"]
    assert [one["given"] for one in answer["failures"]] == ["gone.pdf"]
    assert not any(".litgit" in change for change in corpus.changes())


def test_a_terminal_is_asked_before_replacing_and_for_the_purpose(tmp_path):
    place = Place(tmp_path)
    place.write("tides/notes.txt", "mine")
    status, printed, _ = on_a_terminal(place, ["skill", "new", "tides", place.paper()], "y\nPlan passages\n")

    assert (status, place.read("tides.old-1/notes.txt")) == (0, "mine")
    assert "Next: litgit skill draft tides" in printed
    assert json.loads(place.read("tides/fidelity-ledger/source-manifest.json"))["purpose"] == "Plan passages"
