import json
import os

import pytest
from harness import Place

FIRST_FILES = [
    *(".gitattributes", ".gitignore", ".pre-commit-config.yaml", "README.md"),
    *("index/TRAPS.md", "index/glossary.md", "index/topic-terms.txt", "litgit.json"),
]


def test_makes_a_repository_with_a_first_commit(tmp_path):
    answer = Place(tmp_path).ask("init", "my corpus", "--name", "Tides")
    corpus = Place(tmp_path / "my corpus")
    assert (answer["created"], answer["new_repository"], answer["hooks"]["active"]) == (True, True, True)
    assert json.loads(corpus.read("litgit.json")) == {"format_version": 1, "name": "Tides"}
    assert corpus.subjects() == ["init: Tides"]
    assert corpus.committed_paths() == FIRST_FILES
    assert corpus.changes() == []
    assert corpus.problems("--strict", status=0) == []
    assert corpus.git("check-ignore", "pdfs/a.pdf", "local/a.md", ".litgit/x").count("\n") == 2


def test_running_again_changes_nothing(corpus):
    corpus.write("index/glossary.md", "Mine, not yet committed\n")
    corpus.git("rm", "README.md")
    corpus.git("commit", "-m", "No README")
    answer = corpus.ask("init", "--name", "Other")
    assert (answer["created"], answer["written"], answer["commits"]) == (False, [], [])
    assert "keeps its name" in answer["warnings"][0]
    assert corpus.changes() == [" M index/glossary.md"]
    assert corpus.read("index/glossary.md") == "Mine, not yet committed\n"


def test_a_folder_inside_a_repository_leaves_staged_work_alone(project):
    project.write("paper.tex", "Second draft\n")
    project.git("add", "paper.tex")
    assert project.ask("init", "lit")["new_repository"] is False
    assert project.committed_paths() == [f"lit/{path}" for path in FIRST_FILES]
    assert project.changes() == ["M  paper.tex"]


def test_a_folder_that_the_repository_ignores_gets_its_own(project):
    project.write(".gitignore", "scratch/\n")
    assert project.ask("init", "scratch/lit")["new_repository"] is True
    assert project.subjects() == ["Start"]


def test_first_commit_of_an_empty_repository_leaves_staged_work_alone(tmp_path):
    place = Place(tmp_path / "new")
    place.git("init")
    place.git("add", place.write("mine.txt", "x"))
    place.litgit("init")
    assert place.committed_paths() == FIRST_FILES
    assert place.changes() == ["A  mine.txt"]


def test_existing_files_are_kept_and_completed(project):
    project.write("README.md", "Mine\n")
    project.write(".pre-commit-config.yaml", "repos: []\n")
    project.write(".gitignore", "*.aux\n/pdfs/")
    project.commit_all()
    assert project.ask("init")["kept"] == ["README.md", ".pre-commit-config.yaml"]
    assert (project.read("README.md"), project.read(".pre-commit-config.yaml")) == ("Mine\n", "repos: []\n")
    lines = project.read(".gitignore").splitlines()
    assert (lines[:2], lines[-2:], lines.count("/pdfs/")) == (["*.aux", "/pdfs/"], ["/local/", "/.litgit/"], 1)
    assert project.changes() == []


def test_the_users_uncommitted_ignore_rules_are_not_committed_for_them(project):
    project.write(".gitignore", "*.aux\n")
    project.commit_all()
    project.write(".gitignore", "*.aux\nsecret-plan\n")
    assert ".gitignore" in project.ask("init")["warnings"][0]
    assert project.changes() == [" M .gitignore"]
    assert "/pdfs/" in project.read(".gitignore")


def test_works_in_a_linked_worktree(project, tmp_path, inbox):
    project.git("worktree", "add", tmp_path / "linked", "-b", "reading")
    linked = Place(tmp_path / "linked")
    linked.litgit("init", "lit", "--from", inbox.paper())
    assert linked.subjects() == ["import: Tides of the North (1998)", "init: lit", "Start"]
    linked.git("add", "lit/" + Place(linked / "lit").source("bad", authors="Holm"))
    assert "lit/sources/bad/source.json:5: authors-shape" in linked.refused()
    # The other work tree shares the hook, and has no corpus.
    project.write("paper.tex", "More\n")
    project.commit_all()


def test_without_an_identity_everything_waits_for_litgit_commit(tmp_path, inbox):
    nobody = {"GIT_CONFIG_GLOBAL": str(Place(tmp_path).write("config", "[user]\nuseConfigOnly = true\n"))}
    corpus = Place(tmp_path / "corpus")
    answer = corpus.ask("init", "--from", inbox.paper(), env=nobody, status=2)
    assert (answer["cause"], answer["items"][0]["status"], len(answer["pending"])) == ("identity", "added", 2)
    corpus.litgit("commit")
    assert corpus.subjects() == ["import: Tides of the North (1998)", "init: corpus"]
    assert corpus.changes() == []


def test_a_name_stays_text(tmp_path):
    corpus = Place(tmp_path / "c")
    corpus.litgit("init", "--name", '# <b>"x"</b>\n[y](z) {name}')
    assert json.loads(corpus.read("litgit.json"))["name"] == '# <b>"x"</b> [y](z) {name}'
    assert corpus.read("README.md").startswith('# # \\<b\\>"x"\\</b\\> \\[y\\](z) {name}\n')


@pytest.mark.parametrize(("target", "cause"), [("README.md", "is a file"), ("sources/x", "inside the corpus")])
def test_refuses_a_place_that_cannot_be_a_corpus(corpus, target, cause):
    assert cause in corpus.litgit("init", target, status=2).stderr
    assert corpus.changes() == []


def test_a_corpus_copied_without_its_repository_gets_a_new_one(corpus):
    corpus.source("holm", "Text.\n")
    os.rename(corpus / ".git", corpus.path.parent / "old.git")
    assert "litgit init" in corpus.litgit("status", status=2).stderr
    assert corpus.ask("find", "text")["hits"][0]["id"] == "holm"
    corpus.litgit("init")
    corpus.litgit("commit", "--all")
    assert corpus.changes() == []
