import hashlib

import pytest
from harness import on_a_terminal
from queueing import QUEUE, expand, offer, put_mark, ranked, wishes, work

from litgit.corpus.corpus import open_corpus
from litgit.expand.queue.reading import queue_without
from litgit.expand.tables import whole_number
from litgit.knowledge.queue_sheet import QueueError, parse_sheet

WORKS = (work("a", 3, doi="10.1000/a(1)"), work("b", 3), work("c", 2), work("d", 1), work("e", 1, retracted=True))
HEAD = "| | ref | tier |\n|---|---|---|\n"


@pytest.fixture
def queued(corpus):
    offer(corpus, *WORKS)
    expand(corpus, "rank")
    return corpus


@pytest.mark.parametrize(
    ("row", "mark"),
    [
        ("| `[X]` | `abc` | A |", "fulltext"),
        ("|[x]|abc|A|", "fulltext"),
        ("\\[ x \\] | abc | A", "fulltext"),
        ("|  **[S]**\u00a0  | `abc` | A |", "stub"),
        ("| x | abc | A |", "fulltext"),
        ("[s]\tabc\tA", "stub"),
        ("| [] | abc | A |", "skip"),
        ("| | abc | A |", "skip"),
        ("| `[r]` too old | abc | A |", "reject"),
    ],
)
def test_marks_as_people_save_them(row, mark):
    sheet = parse_sheet(f"{HEAD}\n{row}\n")
    assert [(one.ref, one.mark) for one in sheet.rows] == [("abc", mark)]
    assert parse_sheet(sheet.edited({4: "stub"})).rows[0].mark == "stub"


@pytest.mark.parametrize(
    "row", ["| [y] | abc | A |", "| [ ]x | abc | A |", "[x] | [ ] | abc | A |", "| [x] | | A |", "- [x] abc"]
)
def test_a_mark_that_cannot_be_read_is_an_error(row):
    with pytest.raises(QueueError, match=r"CANDIDATES\.md:3: "):
        parse_sheet(f"{HEAD}{row}\n")


def test_an_unknown_ref_stops_the_ranking(queued):
    put_mark(queued, "a", "[x]")
    text = queued.read(QUEUE).replace("[x] | `aaaaaaaaaa`", "[x] | `aaaaaaaaaz`")
    queued.write(QUEUE, text)
    line = text[: text.index("aaaaaaaaaz")].count("\n") + 1
    assert f"{QUEUE}:{line}: " in expand(queued, "rank", status=2)["error"]
    assert queued.read(QUEUE) == text


def test_marks_and_notes_survive_the_cut_the_method_and_new_ids(queued):
    for letter, mark in (("a", "[x]"), ("c", "[X]"), ("d", "`[s]`")):
        put_mark(queued, letter, mark)
    text = queued.read(QUEUE).replace("| OA |", "| OA | Ann |").replace("eeeee | - | - |", "eeeee | - | - | ask Bo |")
    queued.write(QUEUE, f"{text}\n## Ours\n\nA | B\n".replace("\n", "\r\n").encode("utf-16"))
    renamed = ({**WORKS[0], "id": "x" * 12, "title": "Retitled"}, {**WORKS[3], "id": "y" * 12, "doi": "10.1000/new"})
    offer(queued, *renamed, WORKS[1], WORKS[4], work("f", 5), work("g"))
    expected = {"x": "fulltext", "c": "fulltext", "y": "stub"}
    assert wishes(queued) == expected
    without = queue_without(open_corpus(queued.path), ["x" * 10]).decode()
    assert ("aaaaaaaaaa" in without, "### `bbbbbbbbbb`" in without) == (False, True)
    rows = ranked(queued, "--limit", "1", "--method", "cocitation")
    assert (set(rows), wishes(queued), "gone" in rows["c"]["flags"]) == (set("fxcye"), expected, True)
    assert "| ask Bo |" in queued.read(QUEUE)
    assert queued.read(QUEUE).endswith("\n\n## Ours\n\nA | B\n")


def test_an_older_tools_queue(corpus):
    offer(corpus, {"title": "Tides", "seeds_back": ["seed0"]})
    corpus.write(QUEUE, f"{HEAD}| `[s]` | `{hashlib.sha1(b'tides').hexdigest()[:10]}` | C |\n")
    assert [row["mark"] for row in ranked(corpus).values()] == ["stub"]


def test_marking_by_name(queued):
    offer(queued, *WORKS, work("f", id="ffff1"), work("g", id="ffff2"))
    assert "could be any of" in expand(queued, "mark", "bbb", "ffff", status=2)["error"]
    assert "no candidate" in expand(queued, "mark", "bbb", "zzz", status=2)["error"]
    assert wishes(queued) == {}
    expand(queued, "mark", "https://doi.org/10.1000/A(1)", "BBB")
    expand(queued, "mark", "ffff1", "--stub")
    expand(queued, "mark", "bbb", "--unmark")
    assert wishes(queued) == {"a": "fulltext", "f": "stub"}
    assert "terminal" in expand(queued, "mark", status=2)["error"]


def test_marking_by_tier(queued):
    put_mark(queued, "b", "[s]")
    assert "reading list" not in str(expand(queued, "mark", "--tier", "a,b")["warnings"])
    assert "reading list" in str(expand(queued, "mark", "--tier", "C", "--stub")["warnings"])
    assert wishes(queued) == {"a": "fulltext", "b": "stub", "c": "fulltext", "d": "stub"}
    expand(queued, "mark", "--tier", "A", "--unmark")
    assert set(wishes(queued)) == set("cd")


def test_rejections_hold_under_other_ids_until_taken_back(queued):
    queued.write("index/decisions.tsv", "ref\tdecision\tWho\ncccccccccc\tkeep\tAnn\n")
    assert "reason" in expand(queued, "mark", "aaa", "--reject", status=2)["error"]
    expand(queued, "mark", "aaa", "--reject", "--reason", "rivers")
    assert "aaaaaaaaaa" not in queued.read(QUEUE)
    put_mark(queued, "b", "`[r]` too old")
    expand(queued, "rank")
    assert all(words in queued.read("index/decisions.tsv") for words in ("\trivers\t", "\ttoo old\t", "\tAnn\n"))
    by_title = {**WORKS[1], "id": "y" * 12, "title": WORKS[1]["title"].upper(), "year": 2002, "doi": "10.1000/b"}
    namesake = {**WORKS[1], "id": "z" * 12, "authors": ["Other, Ann"]}
    offer(queued, work("x", doi="10.1000/a(1)"), by_title, namesake, WORKS[2])
    assert set(ranked(queued)) == set("cz")
    assert "rivers" in expand(queued, "mark", "xxx", status=2)["error"]
    expand(queued, "mark", "aaa", "yyy", "--unreject")
    assert set(ranked(queued)) == set("cxyz")


def test_two_branches_that_each_choose_merge(queued):
    queued.commit_all("Queue", "--no-verify")
    queued.git("branch", "other")
    for letter, marks, onward in (("b", "ddd", "other"), ("c", "aaa", "-")):
        expand(queued, "mark", letter * 3, "--reject", "--reason", f"not {letter}")
        expand(queued, "mark", marks)
        queued.commit_all(f"Reject {letter}", "--no-verify")
        queued.git("switch", onward)
    queued.git("merge", "other", "-m", "Merge")
    assert [row.ref[0] for row in parse_sheet(queued.read(QUEUE)).rows] == list("ade")
    assert wishes(queued) == {"a": "fulltext", "d": "fulltext"}
    assert expand(queued, "rank")["left_out"]["rejected"] == 2


def test_one_by_one_keeps_the_answers_when_it_is_broken_off(queued):
    status, _, shown = on_a_terminal(queued, ["expand", "mark", "--no-commit"], "s\nb\nx\n?\n\nr\ntoo old\n\x04")
    assert (status, wishes(queued)) == (130, {"a": "fulltext"})
    assert "cccccccccc\treject\ttoo old" in queued.read("index/decisions.tsv")
    assert "Cited by 3 seeds" in shown


def test_a_reference_without_a_title_stays_rejected(corpus):
    printed = {"title": None, "printed": "O. Berg, Phys. Rev. 47, 777 (2001)"}
    offer(corpus, work("a", **printed), work("b"))
    expand(corpus, "rank")
    expand(corpus, "mark", "aaa", "--reject", "--reason", "old")
    offer(corpus, work("x", **printed), work("y", title=None, printed="O. Berg, Phys. Rev. 48, 12 (2001)"))
    assert set(ranked(corpus)) == {"y"}


def test_one_by_one_takes_marks_as_the_file_has_them(queued):
    status, _, shown = on_a_terminal(queued, ["expand", "mark", "--no-commit"], "yes\n[X]\n[ ]\nr Too old\nq\n")
    assert (status, wishes(queued), shown.count("none of the keys")) == (0, {"a": "fulltext"}, 1)
    assert "cccccccccc\treject\tToo old" in queued.read("index/decisions.tsv")


def test_a_no_break_space_in_a_heading_loses_no_detail():
    sheet = parse_sheet(f"{HEAD}| [x] | abc | A |\n\n##\u00a0Detail\n\n###\u00a0`abc`\u00a0Tides\n")
    assert list(sheet.blocks) == ["abc"]


def test_numbers_as_spreadsheets_save_them():
    assert set(map(whole_number, ["12345", "12,345", "12.345", "12\u202f345", "12345.0", "12,345.00"])) == {12345}
    assert set(map(whole_number, [None, "", "12.5", "0.500", "12,34", "n/a", "9" * 19])) == {None}
