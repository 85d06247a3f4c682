import shutil
import subprocess

import pytest
from harness import LITGIT, SAMPLES, Place

SUBJECT = "import: Tides of the North (1998)"


def test_one_source_is_named_in_the_subject(corpus, inbox):
    answer = corpus.ask("import", inbox.paper())
    source = answer["items"][0]["id"]
    assert corpus.git("log", "-1", "--format=%B") == f"{SUBJECT}\n\nLitgit: import"
    assert corpus.committed_paths() == [f"sources/{source}/source.json", f"sources/{source}/text.md"]
    assert [commit["commit"] for commit in answer["commits"]] == [corpus.git("rev-parse", "HEAD")]


def test_several_are_listed_in_the_body(corpus, inbox):
    inbox.paper()
    inbox.paper("b.md", "# Waves `$(id)`", "Ek, Bo", 2001)
    waves, tides = (item["id"] for item in corpus.ask("import", inbox)["items"])
    body = f"- {waves}: # Waves `$(id)` (2001)\n- {tides}: Tides of the North (1998)"
    assert corpus.git("log", "-1", "--format=%B") == f"import: 2 sources\n\n{body}\n\nLitgit: import"


def test_unrelated_work_survives_an_import_exactly_as_it_was(corpus, inbox):
    for name in ("edited", "deleted", "renamed"):
        corpus.write(f"{name}.txt", f"{name}\n" * 9)
    corpus.commit_all()
    corpus.git("add", corpus.write("edited.txt", "staged\n"), corpus.write("new.txt", "new\n"))
    corpus.write("edited.txt", "staged, then edited again\n")
    corpus.git("rm", "deleted.txt")
    corpus.git("mv", "renamed.txt", "moved.txt")
    corpus.git("add", "--intent-to-add", corpus.write("announced.txt", "soon\n"))
    corpus.git("add", corpus.source("half_done", authors="not yet a list"))
    corpus.write("untracked.txt", "x")
    before = corpus.changes(), corpus.git("diff", "--cached"), corpus.git("diff")
    source = corpus.add(inbox.paper())
    assert corpus.committed_paths() == [f"sources/{source}/source.json", f"sources/{source}/text.md"]
    assert (corpus.changes(), corpus.git("diff", "--cached"), corpus.git("diff")) == before


def test_an_unresolved_stash_conflict_elsewhere_survives(corpus, inbox):
    corpus.write("notes.txt", "one\n")
    corpus.commit_all()
    corpus.write("notes.txt", "two\n")
    corpus.git("stash")
    corpus.write("notes.txt", "three\n")
    corpus.commit_all()
    corpus.git("stash", "pop", status=1)
    corpus.add(inbox.paper())
    assert corpus.git("show", "HEAD:notes.txt") == "three"
    assert corpus.changes() == ["UU notes.txt"]


def test_two_branches_that_each_import_merge_cleanly(corpus, inbox):
    shared = inbox.paper("shared.md", "Known to Both")
    corpus.litgit("import", inbox.paper(), shared, inbox.write("a/notes.txt", "Notes\n\nHers.\n"), "--branch", "anna")
    corpus.git("switch", "main")
    theirs = inbox.paper("b.md", "Tides of the South"), shared, inbox.write("b/notes.txt", "Notes\n\nHis.\n")
    corpus.litgit("import", *theirs, "--branch", "bo")
    corpus.write(".git/info/attributes", "* !merge\n")  # as on a forge, which runs no merge driver
    corpus.git("merge", "anna")
    assert len(corpus.ask("list")["sources"]) == 5
    assert corpus.problems("--strict", status=0) == []


def test_the_same_inputs_give_the_same_bytes(corpus, inbox, tmp_path):
    shutil.copytree(SAMPLES, inbox / "pdf")
    inbox.paper()
    inbox.paper("tides-again.md", body="Another version of the same work.")
    shutil.copy(inbox / "tides.md", inbox / "tides (1).md")
    corpus.litgit("import", inbox, env={"PYTHONHASHSEED": "1"})
    elsewhere = shutil.copytree(inbox, tmp_path / "else where")
    other = Place(tmp_path / "other")
    other.litgit("init")
    other.git("config", "core.autocrlf", "true")
    files = sorted((path for path in elsewhere.rglob("*") if path.is_file()), reverse=True)
    other.litgit(
        "import", *files, "--jobs", "1", "--copy", env={"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C"}
    )
    assert other.git("rev-parse", "HEAD:sources") == corpus.git("rev-parse", "HEAD:sources")
    corpus.git("grep", "-F", str(tmp_path), status=1)
    shutil.rmtree(other / "sources")
    other.git("checkout", "sources")
    assert not any(b"\r" in path.read_bytes() for path in other.path.glob("sources/*/*"))


def test_a_dry_run_shows_the_plan_and_changes_nothing(corpus, inbox):
    answer = corpus.ask("import", inbox.paper(), "--dry-run", "--branch", "new")
    source = answer["items"][0]["id"]
    paths = [f"sources/{source}/source.json", f"sources/{source}/text.md"]
    assert answer["plan"] == [{"message": SUBJECT, "branch": "new", "paths": paths}]
    assert (corpus.changes(), corpus.subjects(), corpus.git("branch")) == ([], ["init: corpus"], "* main")
    assert not (corpus / "pdfs").exists()
    assert corpus.add(inbox / "tides.md") == source


def test_no_commit_waits_for_litgit_commit(corpus, inbox):
    source = corpus.add(inbox.paper(), "--no-commit")
    assert corpus.subjects() == ["init: corpus"]
    assert corpus.ask("status")["pending"] == [SUBJECT]
    corpus.edit(source, tradition="oceanography")
    corpus.write("index/TRAPS.md", "By hand\n")
    assert corpus.ask("commit")["uncommitted"] == ["index/TRAPS.md"]
    assert corpus.subjects()[0] == SUBJECT
    assert corpus.changes() == [" M index/TRAPS.md"]


@pytest.mark.parametrize("by_hand", [("add", "sources"), ("clean", "-fd")])
def test_a_commit_is_no_longer_owed_once_the_user_has_dealt_with_its_files(corpus, inbox, by_hand):
    corpus.add(inbox.paper(), "--no-commit")
    corpus.git(*by_hand)
    corpus.git("commit", "--allow-empty", "-m", "By hand")
    assert corpus.ask("status")["pending"] == []
    assert corpus.ask("commit")["commits"] == []


def test_commit_all_takes_only_the_corpus(project):
    project.litgit("init", "lit")
    Place(project / "lit").source("holm")
    project.git("add", project.write("paper.tex", "Staged\n"))
    project.write("lit/scratch.txt", "Not litgit's")
    project.litgit("commit", "--all", "-m", "Add Holm")
    assert (project.subjects()[0], project.committed_paths()) == ("Add Holm", ["lit/sources/holm/source.json"])
    assert project.changes() == ["M  paper.tex", "?? lit/scratch.txt"]


def test_commit_each(corpus, inbox):
    corpus.litgit("import", inbox.paper(), inbox.paper("b.md", "Waves"), "--commit-each")
    assert corpus.subjects() == ["import: Waves (1998)", SUBJECT, "init: corpus"]
    assert len(corpus.committed_paths()) == 2


def test_a_branch_is_made_or_continued(corpus, inbox):
    corpus.git("add", corpus.write("staged.txt", "x"))
    corpus.add(inbox.paper(), "--branch", "add/tides")
    corpus.git("switch", "main")
    answer = corpus.ask("import", inbox / "tides.md", inbox.paper("b.md", "Waves"), "--branch", "add/tides")
    assert [item["status"] for item in answer["items"]] == ["unchanged", "added"]
    assert corpus.git("log", "--format=%s", "main..add/tides").split("\n") == ["import: Waves (1998)", SUBJECT]
    assert corpus.changes() == ["A  staged.txt"]


@pytest.mark.parametrize("name", ["two words", "--force", "", "@{-1}", "a..b"])
def test_a_bad_branch_name_is_refused_before_anything_is_written(corpus, inbox, name):
    assert "not a name" in corpus.litgit("import", inbox.paper(), f"--branch={name}", status=2).stderr
    assert corpus.changes() == []


def no_identity(corpus):
    corpus.git("config", "user.name", "")
    return lambda: corpus.git("config", "--unset", "user.name")


def broken_signing(corpus):
    corpus.git("config", "commit.gpgsign", "true")
    corpus.git("config", "gpg.program", "false")
    return lambda: corpus.git("config", "commit.gpgsign", "false")


def hanging_signing(corpus):
    mend = broken_signing(corpus)
    # It waits for git to go away, as a passphrase prompt would wait for a person.
    script = "#!/bin/sh\nwhile kill -0 $PPID; do sleep 0.1; done\n"
    corpus.git("config", "gpg.program", corpus.write(".git/gpg", script, executable=True))
    corpus.set_limits(stall_seconds=4)
    corpus.commit_all("Impatient", "--no-gpg-sign")
    return mend


def locked_index(corpus):
    return corpus.write(".git/index.lock", "").unlink


def locked_branch(corpus):
    return corpus.write(".git/refs/heads/main.lock", "").unlink


def other_hook(corpus):
    return corpus.write(".git/hooks/commit-msg", "#!/bin/sh\necho Needs a ticket; exit 7\n", executable=True).unlink


def merge_under_way(corpus):
    corpus.git("switch", "-c", "side")
    corpus.git("commit", "--allow-empty", "-m", "Side")
    corpus.git("switch", "main")
    corpus.git("merge", "--no-ff", "--no-commit", "side")
    return lambda: corpus.git("commit", "-m", "Merge")


@pytest.mark.parametrize(
    ("obstruct", "cause", "words"),
    [
        (no_identity, "identity", "git config --global user.name"),
        (broken_signing, "signing", "could not sign"),
        (hanging_signing, "signing", "passphrase"),
        (locked_index, "lock", "index.lock"),
        (locked_branch, "lock", "main.lock"),
        (other_hook, "hook", "Needs a ticket"),
        (merge_under_way, "merge", "git merge --abort"),
    ],
)
def test_after_a_failed_commit_the_files_stay_and_litgit_commit_finishes(corpus, inbox, obstruct, cause, words):
    mend = obstruct(corpus)
    answer = corpus.ask("import", inbox.paper(), status=2)
    source = answer["items"][0]["id"]
    assert (answer["cause"], answer["commits"], answer["pending"]) == (cause, [], [SUBJECT])
    assert words in answer["error"]
    assert corpus.changes() == [f"?? sources/{source}/source.json", f"?? sources/{source}/text.md"]
    mend()
    corpus.litgit("commit")
    assert (corpus.subjects()[0], corpus.changes()) == (SUBJECT, [])
    assert not list(corpus.path.glob(".git/litgit-index-*"))


def test_running_the_import_again_also_finishes(corpus, inbox):
    mend = other_hook(corpus)
    assert "`litgit commit` finishes the job" in corpus.litgit("import", inbox.paper(), status=2).stderr
    mend()
    corpus.litgit("import", inbox / "tides.md")
    assert (corpus.subjects()[0], corpus.changes()) == (SUBJECT, [])


def test_an_import_goes_through_the_hook(corpus, inbox):
    corpus.edit(corpus.add(inbox.paper(), "--no-commit"), parent_doc="nowhere")
    assert "dangling-parent" in corpus.litgit("commit", status=2).stderr
    assert corpus.subjects() == ["init: corpus"]


def test_what_another_hook_restages_leaves_no_trace_in_the_index(corpus, inbox):
    script = "#!/bin/sh\nfor f in sources/*/text.md; do echo >> $f; done\necho 1 > count\ngit add sources count\n"
    corpus.write(".git/hooks/pre-commit", script, executable=True)
    corpus.add(inbox.paper())
    assert corpus.changes() == []


@pytest.mark.parametrize("setting", [("index.version", "4"), ("core.splitIndex", "true"), ("commit.cleanup", "strip")])
def test_unusual_git_settings(corpus, inbox, setting):
    corpus.git("config", *setting)
    (corpus / ".git/index").unlink()
    corpus.git("reset")
    corpus.git("add", corpus.write("staged.txt", "x"))
    corpus.add(inbox.paper())
    assert (corpus.subjects()[0], corpus.changes()) == (SUBJECT, ["A  staged.txt"])


def test_a_sha256_repository(tmp_path, inbox):
    corpus = Place(tmp_path / "c")
    corpus.git("init", "--object-format=sha256")
    corpus.git("add", corpus.write("staged.txt", "x"))
    corpus.litgit("init", "--from", inbox.paper())
    assert (corpus.subjects()[0], corpus.changes()) == (SUBJECT, ["A  staged.txt"])


def test_run_from_another_repositorys_hook_it_writes_only_to_the_corpus(corpus, project, inbox):
    leaked = {"GIT_DIR": str(project / ".git"), "GIT_INDEX_FILE": str(project / ".git/index")}
    project.litgit("--corpus", corpus, "import", inbox.paper(), env=leaked)
    assert (corpus.subjects()[0], corpus.changes()) == (SUBJECT, [])
    assert (project.subjects(), project.changes()) == (["Start"], [])


def test_imports_at_the_same_time_take_turns(corpus, inbox):
    papers = [inbox.paper(f"{n}.md", f"Volume {n}") for n in range(3)]
    running = [subprocess.Popen([*LITGIT, "import", paper, papers[0]], cwd=corpus) for paper in papers]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert (len(corpus.ask("list")["sources"]), corpus.changes()) == (3, [])
