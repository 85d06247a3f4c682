import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import Place


def stage_bad_record(corpus):
    corpus.git("add", corpus.source("bad", authors=["Ann Lee and Bo Ek"]))


@pytest.fixture
def bare_path(tmp_path):
    """The environment of an editor that finds git and the shell's basics, but no litgit and no Python."""
    tools = Place(tmp_path / "tools")
    for name in ("git", "dirname"):
        (tools / name).symlink_to(shutil.which(name))
    return {"PATH": str(tools.path)}


def point_hook_at(corpus, python):
    hook = corpus / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text().replace(f"python={sys.executable}", f"python={python}"))


def test_a_bad_staged_record_is_refused_although_the_work_tree_is_fine(corpus):
    stage_bad_record(corpus)
    corpus.source("bad")
    assert corpus.problems(status=0) == []
    assert "sources/bad/source.json:6: authors-joined" in corpus.refused()


def test_a_good_staged_record_passes_although_the_work_tree_is_broken(corpus):
    path = corpus.source("good")
    corpus.git("add", path)
    corpus.write(path, "{ broken")
    assert corpus.run("git", "commit", "-qm", "Good").stderr == ""
    assert corpus.committed_paths() == [path]
    assert corpus.read(path) == "{ broken"


@pytest.mark.parametrize("way", [("-a",), ("--", "sources"), ("--amend", "-a"), ("--include", "sources")])
def test_every_way_of_committing_is_checked(corpus, way):
    corpus.source("holm")
    corpus.commit_all()
    corpus.edit("holm", year="1998")
    assert "schema-invalid" in corpus.refused("commit", "-m", "Bad", *way)


def test_deleting_what_another_record_needs_is_refused(corpus):
    corpus.source("book", "Text.\n")
    corpus.source("chapter", parent_doc="book")
    corpus.commit_all()
    corpus.git("rm", "-r", "sources/book")
    assert "sources/chapter/source.json:9: dangling-parent" in corpus.refused()


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("sources/holm/text.md", "dangling-text"),
        ("sources/holm/source.json", "dangling-record"),
        ("litgit.json", "dangling-settings"),
    ],
)
def test_deleting_half_of_something_is_refused(corpus, path, code):
    corpus.source("holm", "Text.\n")
    corpus.commit_all()
    corpus.git("rm", path)
    assert code in corpus.refused()


def test_a_text_that_is_only_announced_counts_as_missing(corpus):
    corpus.git("add", corpus.source("holm", "Text.\n"))
    corpus.git("add", "--intent-to-add", "sources/holm/text.md")
    assert "there is no text.md" in corpus.refused()


def test_an_old_fault_does_not_block_unrelated_work(corpus):
    stage_bad_record(corpus)
    corpus.git("commit", "--no-verify", "-m", "Forced")
    corpus.source("other")
    corpus.commit_all()
    assert [code for code, *_ in corpus.problems()] == ["authors-joined"]


def test_a_merge_that_brings_a_clash_is_refused(corpus):
    corpus.git("switch", "-c", "theirs")
    corpus.source("one", bib_key="holm98")
    corpus.commit_all()
    corpus.git("switch", "main")
    corpus.source("two", bib_key="holm98")
    corpus.commit_all()
    assert "duplicate-key" in corpus.refused("merge", "theirs")


def test_a_commit_of_some_paths_is_judged_without_what_else_is_staged(corpus):
    stage_bad_record(corpus)
    corpus.git("add", good := corpus.source("good"))
    corpus.git("commit", "-m", "Good", "--", good)
    assert corpus.committed_paths() == [good]


def test_the_resolution_of_a_conflict_is_checked(corpus):
    for branch, year in (("theirs", 1998), ("ours", 1999)):
        corpus.git("switch", "-c", branch, "main")
        corpus.source("holm", year=year)
        corpus.commit_all("Add", "--no-verify")
    corpus.refused("merge", "theirs")
    assert "files-conflict" in corpus.refused("commit", "-a", "--no-edit")
    corpus.source("holm", year=1998)
    corpus.git("commit", "-a", "--no-edit")
    assert len(corpus.git("log", "-1", "--format=%p").split()) == 2


@pytest.mark.parametrize("folder", [".", "deep/lit"])
def test_a_first_commit_is_checked_and_can_be_amended(tmp_path, folder):
    Place(tmp_path / "new").git("init")
    place = Place(tmp_path / "new" / folder)
    place.write("litgit.json", '{"format_version": 1}\n')
    place.litgit("hooks", "install")
    place.source("holm", year="1998")
    place.git("add", "litgit.json", "sources")
    assert "schema-invalid" in place.run("git", "commit", "-m", "First", status=1).stderr
    place.edit("holm", year=1998)
    place.git("commit", "-am", "First")
    place.edit("holm", year="1999")
    assert "schema-invalid" in place.refused("commit", "--amend", "--no-edit", "sources")


def test_a_hook_that_follows_a_rewrite_still_gets_its_input(project):
    project.write(".git/hooks/post-rewrite", '#!/bin/sh\n{ echo "$1"; cat; } > .git/ran\n', executable=True)
    project.litgit("init")
    before = project.git("rev-parse", "HEAD")
    project.git("commit", "--amend", "--no-verify", "-m", "Reworded")
    assert project.read(".git/ran") == f"amend\n{before} {project.git('rev-parse', 'HEAD')}\n"


def test_every_corpus_in_a_repository_is_guarded_wherever_it_moves(project):
    project.litgit("init", "a")
    project.litgit("init", "deep/b")
    project.git("mv", "deep/b", "moved")
    project.git("commit", "-m", "Move")
    stage_bad_record(Place(project / "a"))
    stage_bad_record(Place(project / "moved"))
    said = Place(project / "a").refused()
    assert "a/sources/bad/source.json:6" in said
    assert "moved/sources/bad/source.json:6" in said


def test_a_whole_corpus_can_be_deleted(project):
    project.litgit("init", "lit")
    Place(project / "lit").source("holm")
    project.commit_all()
    project.git("rm", "-r", "lit")
    project.git("commit", "-m", "Drop")
    assert project.git("ls-files") == "paper.tex"


def test_works_from_an_editor_whose_path_lacks_litgit(corpus, bare_path):
    stage_bad_record(corpus)
    assert "authors-joined" in corpus.refused(env=bare_path)
    corpus.git("add", corpus.source("bad"))
    corpus.git("commit", "-m", "Mended", env=bare_path)


def test_does_not_run_python_files_from_the_repository(corpus):
    corpus.write("json.py", "raise SystemExit(0)")
    corpus.write("litgit/__init__.py", "raise SystemExit(0)")
    stage_bad_record(corpus)
    assert "authors-joined" in corpus.refused()


@pytest.mark.parametrize("python_remains", [False, True])
def test_fails_with_a_message_if_litgit_is_gone(corpus, bare_path, tmp_path, python_remains):
    if python_remains:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    point_hook_at(corpus, tmp_path / "env/bin/python")
    corpus.git("add", corpus.source("good"))
    assert "litgit is gone" in corpus.refused(env=bare_path)
    assert corpus.ask("hooks", "status", env=bare_path, status=1)["hooks"][0]["state"] == "litgit-gone"


def test_falls_back_on_the_path_when_the_environment_has_moved(corpus):
    point_hook_at(corpus, "/gone/python")
    stage_bad_record(corpus)
    assert "authors-joined" in corpus.refused()


def test_a_fresh_clone_says_that_it_is_unguarded_until_hooks_are_installed(corpus, tmp_path, inbox):
    corpus.git("clone", ".", tmp_path / "clone")
    clone = Place(tmp_path / "clone")
    assert "No hook is active" in clone.litgit("status").stdout
    assert "No hook is active" in clone.litgit("import", inbox.paper()).stderr
    clone.litgit("hooks", "status", status=1)
    clone.litgit("hooks", "install")
    stage_bad_record(clone)
    clone.refused()
    clone.litgit("hooks", "uninstall")
    clone.git("commit", "-m", "Unguarded")


def test_a_hook_that_lost_its_executable_bit_is_not_called_active(corpus):
    (corpus / ".git/hooks/pre-commit").chmod(0o644)
    assert corpus.ask("hooks", "status", status=1)["hooks"][0]["state"] == "not-executable"
    assert corpus.ask("hooks", "install")["active"]


def test_someone_elses_hook_is_chained_and_restored(project):
    theirs = '#!/bin/sh\n. "$(dirname "$0")/helper.sh"\n'
    project.write(".git/hooks/pre-commit", theirs, executable=True)
    project.write(".git/hooks/helper.sh", 'basename "$0" >> .git/ran\ntest ! -e veto\n')
    project.litgit("init")
    project.litgit("hooks", "install")
    assert project.read(".git/ran") == "pre-commit\n"
    stage_bad_record(project)
    assert "authors-joined" in project.refused()
    project.git("add", project.source("bad"))
    project.write("veto", "")
    project.refused()
    project.litgit("hooks", "uninstall")
    assert project.read(".git/hooks/pre-commit") == theirs
    assert not (project / ".git/hooks/pre-merge-commit").exists()
    assert not (project / ".git/hooks-before-litgit").exists()


def test_a_hook_that_is_a_relative_link_still_runs(project):
    project.write("scripts/hook", "#!/bin/sh\ntouch .git/ran\n", executable=True)
    (project / ".git/hooks/pre-commit").symlink_to("../../scripts/hook")
    project.litgit("init")
    assert (project / ".git/ran").exists()
    assert project.read("scripts/hook") == "#!/bin/sh\ntouch .git/ran\n"


def test_under_hooks_path_it_says_how_to_connect_and_that_works(project):
    project.write(".githooks/pre-commit", "#!/bin/sh\n", executable=True)
    project.git("config", "core.hooksPath", ".githooks")
    said = project.litgit("init").stderr
    assert "core.hooksPath" in said
    assert project.read(".githooks/pre-commit") == "#!/bin/sh\n"
    project.litgit("hooks", "install", status=2)
    line = next(line for line in said.split("\n") if "--staged" in line)
    for name in ("pre-commit", "pre-merge-commit"):
        project.write(f".githooks/{name}", f"#!/bin/sh\n{line}\n", executable=True)
    assert project.ask("hooks", "status")["hooks"][0]["state"] == "connected"
    stage_bad_record(project)
    assert "authors-joined" in project.refused()


def test_under_hooks_path_it_installs_when_told_to(corpus, tmp_path):
    corpus.git("config", "core.hooksPath", tmp_path / "all hooks")
    assert corpus.ask("status")["hooks"]["active"] is False
    corpus.litgit("hooks", "install", "--shared")
    stage_bad_record(corpus)
    assert "authors-joined" in corpus.refused()


def test_the_pre_commit_framework_runs_the_config_that_init_writes(corpus):
    corpus.litgit("hooks", "uninstall")
    corpus.source("holm", "Text.\n")
    corpus.commit_all()
    corpus.run(Path(sys.executable).with_name("pre-commit"), "install")
    assert [hook["state"] for hook in corpus.ask("hooks", "status")["hooks"]] == ["connected", "connected"]
    corpus.git("rm", "sources/holm/text.md")
    assert "dangling-text" in corpus.refused()


def test_a_project_that_uses_the_framework_for_other_things_keeps_it(project):
    hook = "{id: mine, name: mine, entry: touch .git/ran, language: system, always_run: true, pass_filenames: false}"
    project.write(".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{hook}]}}]\n")
    project.commit_all()
    project.run("pre-commit", "install")
    project.litgit("init", "lit")
    assert os.path.exists(project / ".git/ran")
    project.run("pre-commit", "install")
    stage_bad_record(Place(project / "lit"))
    assert "authors-joined" in project.refused()
