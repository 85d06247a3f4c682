"""Damage that leaves every file valid: it is reported, and no repair hides it."""

import json
import shutil

import pytest
from harness import Place

from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import GLOSSARY, TRAPS
from litgit.corpus.record import digest, fingerprint
from litgit.knowledge.drafting import blank_card, blank_route
from litgit.repairing.differences import diff_of
from litgit.repairing.fixing import repair_corpus
from litgit.review.for_people import as_text
from litgit.review.for_programs import as_annotations
from litgit.review.reviewing import review_change
from litgit.text.tokens import estimate_tokens

TEXT = "Glacier Melt in Patagonia\ndoi:10.5555/ice\n" + "".join(f"Gauge {n} rose with the tide.\n" for n in range(60))
OTHER = TEXT.replace("rose", "fell")
RECORD, TERMS = "sources/holm/source.json", "index/topic-terms.txt"
HITS = "# Lag\n\n## Hits\n\n| source | location | quote | verdict | rationale |\n| --- | --- | --- | --- | --- |\n"
HIT = '| {0} | {0}:L1 | "Glacier Melt in Patagonia" | same | Its title. |\n'
FINDING = HITS + HIT.format("holm") + HIT.format("ek")
WRITTEN = [*(f"sources/holm/{name}.md" for name in ("card", "notes", "route")), "findings/a.md", TRAPS, TERMS]


@pytest.fixture(scope="module")
def stocked(fresh_corpus, tmp_path_factory):
    place = Place(shutil.copytree(fresh_corpus, tmp_path_factory.mktemp("stocked") / "corpus"))
    read = {"provenance": {"title": "first-page"}, "proposed": {"title": fingerprint("Tides of the North")}}
    read |= {"original": {"sha256": "a" * 64}, "token_count": estimate_tokens(TEXT)}
    place.source("holm", TEXT, title="Tides of the North", authors=["Brämer, Uwe", "Li, Wei"], year=1998, **read)
    place.source("ek", OTHER, title="Winds of the South", authors=["Ek, Bo"], notes="Mine")
    for path in WRITTEN[:3]:
        place.write(path, f"What I think, in {path[13:]}\n")
    place.write("findings/a.md", FINDING)
    place.write(TRAPS, place.read(TRAPS) + "\n- holm: a poor scan\n")
    place.write(TERMS, place.read(TERMS) + "3\ttide\n")
    place.write("sources/ek/card.md", blank_card("ek", None))
    place.write("sources/ek/route.md", blank_route("ek"))
    place.commit_all("Start", "--no-verify")
    place.git("branch", "base")
    return place.path


@pytest.fixture
def shelf(stocked, tmp_path):
    return Place(shutil.copytree(stocked, tmp_path / "corpus"))


def found(place, *only):
    """The work tree and the hook must agree."""
    in_tree = check_corpus(Corpus(place.path), only=only).problems
    place.git("add", "--all")
    assert check_corpus(Corpus(place.path), staged=True, only=only).problems == in_tree
    return [(problem.code, problem.path) for problem in in_tree]


def reviewed(place):
    place.commit_all("Change", "--no-verify", "--allow-empty")
    return review_change(Corpus(place.path), "base")


def test_a_guessed_encoding_is_repaired_only_where_history_confirms_it(shelf):
    sound = shelf.read(RECORD)
    shelf.write(RECORD, sound.encode("mac_roman"))
    shelf.commit_all("Mac", "--no-verify")
    report = repair_corpus(Corpus(shelf.path), [RECORD])
    assert (report.repairs, "BrŠmer" in report.outcome.warnings[0]) == ([], True)
    shelf.write(RECORD, sound.encode("cp1252"))
    (repair,) = repair_corpus(Corpus(shelf.path), [RECORD]).repairs
    assert {'-    "Br\\xe4mer, Uwe",', '+    "Brämer, Uwe",'} <= set(diff_of(repair))
    shelf.write("litgit.json", '{"format_version": 1, "name": "Brämer"}'.encode("cp1252"))
    assert repair_corpus(Corpus(shelf.path), ["litgit.json"]).repairs == []


def test_a_recount_does_not_hide_a_text_that_was_cut(shelf):
    shelf.write("sources/holm/text.md", TEXT[:-30])
    assert found(shelf) == []
    shelf.write("sources/holm/text.md", TEXT[:200])
    alarm = ("history-text", "sources/holm/text.md")
    assert found(shelf) == [("drift-tokens", RECORD), alarm]
    assert "history-text this text has lost 89% of itself" in as_text(reviewed(shelf))
    said = shelf.litgit("check", "--fix", "sources/holm")
    assert ("89% of it may be lost" in said.stdout, "no problems" in said.stdout) == (True, False)
    assert (shelf.subjects()[0], found(shelf)) == ("Change", [alarm])


def test_a_text_that_is_taken_out_is_missed(shelf):
    (shelf / "sources/ek/text.md").unlink()
    shelf.edit("ek", fulltext="no")
    assert found(shelf, "history") == [("history-text", "sources/ek/text.md")]


def test_a_reading_may_be_corrected_to_what_the_text_says(shelf):
    shelf.edit("holm", title="Glacier melt in Patagonia", authors=["Ruiz, Ana"], year=2005)
    assert found(shelf) == []
    shelf.edit("holm", title="Modal Logic", doi="10.5555/ice")
    assert found(shelf) == []
    shelf.edit("holm", doi="10.5555/logic")
    assert found(shelf) == [("history-title", RECORD)]
    shelf.edit("holm", former_titles=["Tides of the North"])
    assert found(shelf) == []


def test_one_text_under_two_ids(shelf):
    shelf.write("sources/ek/text.md", TEXT)
    assert found(shelf) == [("duplicate-text", f"sources/{source}/text.md") for source in ("ek", "holm")]
    review = reviewed(shelf)
    assert ([group.ids for group in review.duplicates], review.fails(strict=True)) == ([["ek", "holm"]], True)
    shelf.edit("ek", distinct_from=["holm"])
    assert (found(shelf), reviewed(shelf).duplicates) == ([], [])


@pytest.mark.parametrize("rest", [None, "", "\ufeff\r\n"])
def test_written_work_is_missed_and_a_template_is_not(shelf, rest):
    for path in (*WRITTEN, GLOSSARY, "sources/ek/card.md", "sources/ek/route.md"):
        (shelf / path).unlink() if rest is None else shelf.write(path, rest)
    assert found(shelf, "history") == [("history-field", path) for path in sorted(WRITTEN)]


def test_writing_that_moves_is_not_missed(shelf):
    (shelf / "findings/a.md").unlink()
    shelf.write("findings/lag/b.md", FINDING.replace("# Lag", "# The lag"))
    shelf.write("sources/holm/card.md", shelf.read("sources/holm/card.md") + shelf.read("sources/holm/notes.md"))
    shelf.write("sources/holm/notes.md", "")
    shelf.git("mv", TRAPS, "old-traps.md")
    assert found(shelf, "history") == []


def test_front_matter_counts_against_a_budget(shelf):
    for name in ("card", "route"):
        shelf.write(f"sources/ek/{name}.md", f"---\nid: ek\nmore: {'word ' * 8000}\n---\nShort.\n")
    assert found(shelf, "budget") == [(f"budget-{name}", f"sources/ek/{name}.md") for name in ("card", "route")]


def test_a_likely_slip_is_mentioned_when_it_is_typed(shelf):
    slips = {"yaer": 2007, "year": 207, "doc_type": "papr"}
    shelf.edit("holm", **slips, shelf_mark="B2")
    shelf.edit("ek", doc_type="map", year=-350)
    shelf.source("new", **slips)
    shelf.source("galen", year=207, imported_from={"name": "a.bib"}, imported={"year": digest("year", 207)})
    assert found(shelf, "history") == 3 * [("history-slip", RECORD)] + 3 * [("history-slip", "sources/new/source.json")]
    shelf.commit_all("Meant", "--no-verify")
    shelf.edit("holm", yaer=2008)
    shelf.source("renamed", **slips | {"aliases": ["new"]})
    shelf.write("sources/new/source.json", json.dumps({"id": "new", "moved_to": "renamed"}))
    assert found(shelf, "history") == []


def test_a_merge_that_takes_nothing_answers_for_what_it_drops(shelf):
    shelf.source("added")
    shelf.commit_all("Add", "--no-verify")
    shelf.git("switch", "base")
    shelf.git("commit", "--allow-empty", "--no-verify", "-m", "Apart")
    assert "sources/added/source.json:1: history-id" in shelf.refused("merge", "-s", "ours", "main")


def test_a_review_shows_lost_hits_both_authors_and_every_word_for_agents(shelf):
    shelf.write("findings/a.md", HITS + HIT.format("holm"))
    shelf.edit("holm", year=1999)
    shelf.write("CLAUDE.md", "Be brief. " * 200 + "Omega\n" + "".join(f"Rule {n}\n" for n in range(80)))
    for path in ("tools/tides/SKILL.md", "tools/tides/more.md"):
        shelf.write(path, "Read the gauges.\n")
    review = reviewed(shelf)
    said = as_text(review, limit=None)
    for words in (
        "LOSES 1 hit",
        "Findings lose 1 hit.",
        "Brämer and Li 1999. Tides of the North\n",
        "Omega",
        "Rule 79",
    ):
        assert words in said
    assert ("Cut" in said, "Cut" in as_text(review), "loses 1 hit" in as_annotations(review)) == (False, True, True)
    assert (len(review.guards), review.other_files) == (3, [])


def test_a_bare_repository_can_be_reviewed_unless_a_commit_could_have_brought_it(shelf, tmp_path):
    shelf.edit("holm", year="1999")
    shelf.commit_all("Bad", "--no-verify")
    for place in (tmp_path / "bare.git", shelf / "inner.git"):
        shelf.git("clone", "--bare", ".", place)
    bare = Place(tmp_path / "bare.git")
    before = set(bare.path.iterdir())
    assert bare.ask("review", "base", "main", status=1) == shelf.ask("review", "base", "main", status=1)
    assert set(bare.path.iterdir()) == before
    assert "inside a work tree" in Place(shelf / "inner.git").litgit("review", "base", "main", status=2).stderr
