"""The merge driver and the hooks that follow a merge, under real git."""

import json
import re
import shlex
import shutil
import sys

import pytest
from harness import Place

from litgit.claims.findings import Finding
from litgit.claims.recording import record_hit, record_nothing
from litgit.claims.searching.job import search_claim
from litgit.claims.sections import note_report
from litgit.claims.stock import Stock
from litgit.corpus.corpus import Corpus
from litgit.corpus.snapshot import WorkTree
from litgit.git.driver import register_driver
from litgit.reconciling.arrivals import check_arrivals

RECORD, FINDING = "sources/holm/source.json", "findings/lag.md"


@pytest.fixture
def no_hooks(corpus):
    """Where only the driver is in question, this spares two processes at each merge."""
    shutil.rmtree(corpus / ".git/hooks")


def save(place):
    place.commit_all("Edit", "--no-verify", "--allow-empty")


def fork(place, ours, theirs):
    """Make the one change on `main`, and the other on `side`."""
    save(place)
    place.git("switch", "-c", "side")
    theirs()
    save(place)
    place.git("switch", "main")
    ours()
    save(place)


def fork_record(place, ours, theirs):
    place.source("holm", year=1998, doi=None)
    fork(place, lambda: place.edit("holm", **ours), lambda: place.edit("holm", **theirs))


def said(place, *words, status=0):
    done = place.run("git", *words, status=status)
    return done.stdout + done.stderr


def follow(place, advice):
    """Run the commands that a message sets on lines of their own."""
    commands = [shlex.split(line) for line in advice.split("\n") if line.startswith(("  git ", "  litgit "))]
    assert commands, advice
    for command in commands:
        place.run(*command)


@pytest.mark.parametrize("way", ["merge", "rebase", "cherry-pick"])
@pytest.mark.usefixtures("no_hooks")
def test_edits_to_neighbouring_fields_join(corpus, way):
    fork_record(corpus, {"year": 1999}, {"doi": "10.5555/a"})
    corpus.git(way, "side")
    assert corpus.record("holm").items() >= {"year": 1999, "doi": "10.5555/a"}.items()
    assert corpus.changes() == []


def test_a_stash_joins_in_a_subfolder_whose_name_looks_like_shell(project):
    name = "it's $(touch ran) %A"
    project.litgit("init", name)
    place = Place(project / name)
    place.source("holm", year=1998, doi=None)
    save(place)
    place.edit("holm", year=1999)
    place.git("stash")
    place.edit("holm", doi="10.5555/a")
    save(place)
    place.git("stash", "pop")
    assert place.record("holm").items() >= {"year": 1999, "doi": "10.5555/a"}.items()
    assert not (project / "ran").exists()


@pytest.mark.usefixtures("no_hooks")
def test_a_clash_has_gits_markers_and_can_be_settled(corpus):
    corpus.write(".git/info/attributes", "*.json conflict-marker-size=9\n")
    corpus.git("config", "merge.conflictStyle", "diff3")
    fork_record(corpus, {"year": 1999}, {"year": 2000, "doi": "10.5555/a"})
    corpus.git("merge", "side", status=1)
    clash = r'<{9} HEAD\n  "year": 1999,\n\|{9} .+\n  "year": 1998,\n={9}\n(  "year": 2000,\n)>{9} side\n'
    corpus.write(RECORD, re.sub(clash, r"\1", corpus.read(RECORD)))
    corpus.commit_all()
    assert corpus.record("holm").items() >= {"year": 2000, "doi": "10.5555/a"}.items()


@pytest.mark.parametrize("their_year", [1, 2])
@pytest.mark.usefixtures("no_hooks")
def test_criss_cross_merges(corpus, their_year):
    fork_record(corpus, {"year": 1}, {"year": 2})
    first = corpus.git("rev-parse", "HEAD")
    for branch, other, year, edit in (
        ("main", "side", 1, {"title": "New"}),
        ("side", first, their_year, {"doi": "10.5555/a"}),
    ):
        corpus.git("switch", branch)
        corpus.git("merge", other, status=1)
        corpus.git("checkout", "--ours", RECORD)
        corpus.edit("holm", year=year, **edit)
        save(corpus)
    assert len(corpus.git("merge-base", "--all", "main", "side").split()) == 2
    corpus.git("merge", "main", status=their_year - 1)
    if their_year == 1:
        assert corpus.record("holm").items() >= {"year": 1, "title": "New", "doi": "10.5555/a"}.items()
    else:
        assert all(part in corpus.read(RECORD) for part in ("<<<<<<< ", '"year": 1', '"year": 2'))


@pytest.mark.usefixtures("no_hooks")
def test_a_side_that_does_not_parse_is_merged_by_lines(corpus):
    corpus.source("holm", year=1998)
    broken = corpus.read(RECORD).replace("1998", "1998,")
    fork(corpus, lambda: corpus.edit("holm", title="New"), lambda: corpus.write(RECORD, broken))
    assert "merged by lines" in said(corpus, "merge", "--no-verify", "side")
    assert corpus.read(RECORD) == broken.replace("A Title", "New")


@pytest.mark.parametrize("script", [None, "exit 1", "kill -9 $$", f'exec {sys.executable} -S "$@"'])
def test_without_litgit_git_merges_and_nothing_is_dropped(corpus, tmp_path, monkeypatch, script):
    python = tmp_path / "100%A it's/python"
    if script:
        Place(python.parent).write("python", f"#!/bin/sh\n{script}\n", executable=True)
    monkeypatch.setattr(sys, "executable", str(python))
    register_driver(Corpus(corpus.path).repository)
    for name in ("git", "dirname"):
        (Place(tmp_path / "tools") / name).symlink_to(shutil.which(name))
    fork_record(corpus, {"title": "New", "year": 1}, {"id": "HOLM", "year": 2})
    assert "merges this file by lines" in corpus.refused("merge", "side", env={"PATH": str(tmp_path / "tools")})
    assert all(part in corpus.read(RECORD) for part in ("HOLM", "New", "<<<<<<< ", '"year": 1', '"year": 2'))


def test_a_python_whose_path_looks_like_shell_is_run(corpus, tmp_path, monkeypatch):
    script = f'#!/bin/sh\ntouch .git/ran\nexec {sys.executable} "$@"\n'
    python = Place(tmp_path / "100%A it's $(x); `y`").write("python", script, executable=True)
    monkeypatch.setattr(sys, "executable", str(python))
    register_driver(Corpus(corpus.path).repository)
    corpus.write("litgit/__init__.py", "raise SystemExit(0)")
    fork_record(corpus, {"year": 1999}, {"doi": "10.5555/a"})
    corpus.git("cherry-pick", "side")
    assert (corpus.record("holm")["doi"], (corpus / ".git/ran").exists()) == ("10.5555/a", True)


def test_a_clone_without_the_driver_merges_as_git_does_and_says_so(corpus):
    fork_record(corpus, {"year": 1999}, {"doi": "10.5555/a"})
    assert corpus.ask("hooks", "status").items() >= {"driver": "installed", "driver_named": True}.items()
    corpus.git("config", "--remove-section", "merge.litgit")
    assert "git merges records by lines" in corpus.litgit("status").stdout
    corpus.git("merge", "side", status=1)
    assert "<<<<<<< HEAD" in corpus.read(RECORD)
    corpus.litgit("hooks", "install")
    corpus.git("checkout", "--merge", RECORD)
    assert corpus.record("holm")["doi"] == "10.5555/a"
    assert "merge driver: not installed" in corpus.litgit("hooks", "uninstall").stdout
    assert "litgit" not in corpus.read(".git/config")
    assert [hook.name for hook in (corpus / ".git/hooks").iterdir() if hook.suffix != ".sample"] == []


@pytest.mark.usefixtures("no_hooks")
def test_one_paper_imported_on_both_branches_under_two_file_names(corpus, inbox):
    fork(corpus, lambda: corpus.add(inbox.paper("mine.md")), lambda: corpus.add(inbox.paper("yours.md")))
    corpus.git("merge", "side")
    (record,) = corpus.path.glob("sources/*/source.json")
    assert json.loads(record.read_text())["original"]["name"] == "mine.md"


@pytest.mark.usefixtures("no_hooks")
def test_every_table_is_sent_to_the_driver(corpus):
    heads = {"index/accepted.tsv": "hash\treason\n", "index/more/a.jsonl": "", "index/topic-terms.txt": ""}
    heads |= {"index/glossary.md": "| idea |\n| --- |\n", "index/TRAPS.md": "# Traps\n\n"}
    rows = ["{}\tfine\n", '{{"id": "{}"}}\n', "1\t{}\n", "| {} |\n", "- {}\n"]

    def write(*names):
        for (path, head), row in zip(heads.items(), rows, strict=True):
            corpus.write(path, head + "".join(map(row.format, names)))

    write()
    fork(corpus, lambda: write("b"), lambda: write("a"))
    corpus.git("merge", "--no-verify", "side")
    write("a", "b")
    assert corpus.changes() == []


@pytest.fixture
def readers(corpus, no_hooks):
    for name in "abcd":
        corpus.source(name, f"The tidal lag grows with depth in basin {name}.\nThe wind does not matter there.\n")
    return corpus


def search(place, *also):
    search_claim(Corpus(place.path), "The lag grows with depth", also, name="lag", commit=False)


def hit(place, source, verdict="same"):
    record_hit(Corpus(place.path), "lag", source, "The tidal lag grows with depth", verdict, "So.", commit=False)


def nothing(place, source):
    record_nothing(Corpus(place.path), "lag", source, commit=False)


def true_finding(place):
    finding = Finding(FINDING, place.read(FINDING))
    note_report(finding, Stock(WorkTree(Corpus(place.path))))
    assert finding.text == place.read(FINDING)
    return finding


@pytest.mark.parametrize("way", ["merge", "rebase"])
def test_two_readers_report_on_one_finding(readers, way):
    search(readers)
    fork(
        readers, lambda: (hit(readers, "b"), nothing(readers, "c")), lambda: (hit(readers, "a"), nothing(readers, "d"))
    )
    readers.git(way, "side")
    finding = true_finding(readers)
    assert ([row.source for row in finding.hits], finding.read_in_vain) == (["a", "b"], ["c", "d"])
    assert ("4 of 4 texts were read" in finding.text, "Briefed" in finding.text) == (True, False)


def test_two_readers_start_one_finding_in_different_words(readers):
    fork(
        readers,
        lambda: (search(readers, "delay rises"), hit(readers, "a")),
        lambda: (search(readers, "phase deepens"), hit(readers, "b"), nothing(readers, "a")),
    )
    assert "a has a hit" in said(readers, "merge", "side")
    finding = true_finding(readers)
    assert ([row.source for row in finding.hits], finding.read_in_vain) == (["a", "b"], [])
    assert (finding.text.count("delay rises"), finding.text.count("phase deepens")) == (2, 2)
    assert Stock(WorkTree(Corpus(readers.path))).waiting_for(finding) == ["c", "d"]


def test_two_verdicts_on_one_quote_clash_in_that_row_alone(readers):
    search(readers)
    fork(readers, lambda: hit(readers, "a"), lambda: (hit(readers, "a", "weaker"), hit(readers, "b")))
    readers.git("merge", "side", status=1)
    lines = readers.read(FINDING).split("\n")
    start = lines.index("<<<<<<< HEAD")
    assert ["| same |" in lines[start + 1], "| weaker |" in lines[start + 3], lines[start + 4][:7]] == [
        True,
        True,
        ">" * 7,
    ]
    readers.write(FINDING, "\n".join([*lines[:start], lines[start + 1], *lines[start + 5 :]]))
    assert "2 of 4 texts" in true_finding(readers).text


@pytest.mark.parametrize("way", ["merge", "rebase"])
def test_a_finding_never_counts_sources_that_the_driver_cannot_see(readers, way):
    search(readers)
    newcomer = "The tidal lag grows with depth here too.\n"
    fork(readers, lambda: hit(readers, "a"), lambda: (readers.source("e", newcomer, title="E"), hit(readers, "e")))
    readers.git(way, "side")
    if way == "rebase":  # which starts from the side that has them all
        assert "2 of 5 texts" in true_finding(readers).text
    else:
        assert ("**not known**" in readers.read(FINDING), "texts were read" in readers.read(FINDING)) == (True, False)
        search(readers)
        assert "2 of 5 texts" in true_finding(readers).text


WORK = {"title": "Tidal lag in deep northern basins", "year": 1998}
FILE = {"original": {"sha256": "a" * 64}}


@pytest.mark.parametrize(
    ("ours", "theirs", "why"),
    [
        (FILE, FILE | WORK, "the same file"),
        ({"doi": "10.5555/a"}, {"doi": "10.5555/a"} | WORK, "the same DOI"),
        ({"zotero_key": "AB12CD34"}, {"zotero_key": "AB12CD34", "authors": []} | WORK, "the same Zotero item"),
        (WORK, WORK | {"title": "The tidal lag in deep Northern basins."}, "authors and year"),
    ],
)
def test_one_work_under_two_ids_is_found(corpus, no_hooks, ours, theirs, why):
    fork(corpus, lambda: corpus.source("one", **ours), lambda: corpus.source("two", **theirs))
    corpus.git("merge", "side")
    ((twins,),) = (report.twins for report in check_arrivals(corpus.path, "ORIG_HEAD"))
    assert (twins.ids, why in twins.why, twins.certain) == (["one", "two"], True, "DOI" not in why)


@pytest.mark.parametrize("way", ["--rebase", "--no-rebase"])
def test_a_pull_gives_a_line_that_works_for_a_corpus_in_a_subfolder(project, way):
    project.litgit("init", "my lit")
    place = Place(project / "my lit")
    fork(project, lambda: place.source("one", **WORK), lambda: place.source("two", **WORK))
    follow(project, said(project, "pull", way, ".", "side"))
    assert place.record("two")["moved_to"] == "one"


def test_a_merge_that_had_a_conflict_tells_once_it_is_concluded(corpus):
    def change(name):
        return lambda: (corpus.source(name, **WORK), corpus.write("paper.tex", name))

    fork(corpus, change("one"), change("two"))
    corpus.git("merge", "side", status=1)
    assert "litgit merge one two" in said(corpus, "commit", "-am", "Join")


def test_old_twins_chapters_and_works_kept_apart_are_not_told_of(corpus):
    corpus.source("old1", **FILE)
    corpus.source("old2", **FILE)
    corpus.source("book", title="A Book", doi="10.5555/b")

    def change(name, title, **more):
        return lambda: (corpus.source(name, **WORK, **more), corpus.source(f"{name}-part", title=title, **part))

    part = {"doi": "10.5555/b", "parent_doc": "book"}
    fork(corpus, change("one", "Winds"), change("two", "Mussels", distinct_from=["one"]))
    assert "litgit" not in said(corpus, "merge", "--no-verify", "side")
    assert corpus.ask("arrivals") == {"twins": [], "shared_keys": [], "arrived": 2, "unchecked": []}


def fork_keys(corpus, theirs):
    fork(corpus, lambda: corpus.source("one", bib_key="k", **WORK), lambda: corpus.source("two", bib_key="k", **theirs))
    return corpus.refused("merge", "side")


def test_one_work_twice_under_one_key_has_a_way_through(corpus):
    advice = fork_keys(corpus, WORK)
    assert "duplicate-key" in advice
    assert "git commit --no-verify" in corpus.refused("commit", "--no-edit")
    follow(corpus, advice)
    assert (corpus.record("two")["moved_to"], corpus.record("one")["bib_key"]) == ("one", "k")
    assert (corpus.problems(status=0), corpus.changes()) == ([], [])


def test_two_works_under_one_key_have_a_way_through(corpus):
    advice = fork_keys(corpus, {"title": "Mussels on ropes"})
    assert ("sources/two/source.json, and add" in advice, "--no-verify" in advice) == (True, False)
    line = next(line for line in advice.split("\n") if line.startswith("    "))
    corpus.write("sources/two/source.json", corpus.read("sources/two/source.json").replace('"k",', f'"k2",\n{line}'))
    corpus.commit_all()
    assert corpus.problems(status=0) == []
