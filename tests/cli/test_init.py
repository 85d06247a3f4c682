import json
import os

import pytest
import yaml
from harness import Place

from litgit.corpus.corpus import Corpus
from litgit.corpus.writes.creating import init_corpus
from litgit.errors import LitgitError
from litgit.review.workflows import add_workflow, pinned_source

FIRST_FILES = [
    *(".gitattributes", ".gitignore", ".pre-commit-config.yaml", "README.md"),
    *("index/TRAPS.md", "index/glossary.md", "index/topic-terms.txt", "litgit.json"),
]
WORKFLOW = ".github/workflows/litgit-review.yml"
COMMIT = "0123456789" * 4
SOURCE = f"git+https://example.org/lab/litgit.git@{COMMIT}"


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


def test_local_texts_is_a_setting_of_a_new_corpus(tmp_path, corpus):
    Place(tmp_path).litgit("init", "new", "--local-texts")
    assert json.loads(Place(tmp_path / "new").git("show", "HEAD:litgit.json"))["local_texts"] is True
    assert not init_corpus(tmp_path / "new", local_texts=True).is_new
    with pytest.raises(LitgitError, match="is a corpus already"):
        init_corpus(corpus, local_texts=True)


def test_ci_is_added_to_a_corpus_that_exists_and_committed_alone(corpus):
    corpus.git("add", corpus.write("mine.txt", "x"))
    answer = corpus.ask("init", "--ci", "github", "--install-from", SOURCE)
    assert (answer["ci"]["written"], answer["warnings"]) == ([WORKFLOW], [])
    assert (corpus.committed_paths(), corpus.changes()) == ([WORKFLOW], ["A  mine.txt"])
    assert yaml.safe_load(corpus.read(WORKFLOW))["jobs"]["review"]["env"] == {"INSTALL_FROM": SOURCE, "CORPUS": "./"}
    corpus.write(WORKFLOW, "Mine\n")
    again = add_workflow(Corpus(corpus.path), "github", SOURCE)
    assert (again.kept, again.outcome.commits, corpus.read(WORKFLOW)) == ([WORKFLOW], [], "Mine\n")


def test_each_corpus_in_a_subfolder_gets_a_job_at_the_root(project):
    first = add_workflow(init_corpus(project / "lit").corpus, "gitlab")
    assert project.committed_paths() == [".gitlab-ci.yml", ".gitlab/litgit-review-lit.yml"]
    assert "will fail until it knows where to get litgit" in first.outcome.warnings[0]
    odd = 'a/"b": #@NAME@ 潮 🌊'
    second = add_workflow(init_corpus(project / odd).corpus, "gitlab", SOURCE)
    (job,) = yaml.safe_load(project.read(second.path)).values()
    assert (job["variables"]["CORPUS"], second.kept) == (f"./{odd}/", [".gitlab-ci.yml"])
    assert yaml.safe_load(project.read(".gitlab-ci.yml")) == {"include": [{"local": first.path}]}
    assert second.outcome.warnings[0].endswith(f"- local: {second.path}")
    with pytest.raises(LitgitError, match="CI would misread"):
        add_workflow(init_corpus(project / "${{ x }}").corpus, "github")


def test_no_workflow_is_written_through_a_link(corpus, inbox):
    os.symlink(inbox.path, corpus / ".github")
    with pytest.raises(LitgitError, match="is a link"):
        add_workflow(Corpus(corpus.path), "github")
    assert os.listdir(inbox) == []


def test_a_workflow_that_git_would_not_commit_is_committed_by_running_again(corpus):
    lock = corpus.write(".git/index.lock", "")
    outcome = add_workflow(Corpus(corpus.path), "github", SOURCE).outcome
    assert (outcome.failure.cause, "init --ci github` again" in outcome.warnings[0]) == ("lock", True)
    lock.unlink()
    add_workflow(Corpus(corpus.path), "github", SOURCE)
    assert (corpus.committed_paths(), corpus.changes()) == ([WORKFLOW], [])


@pytest.mark.parametrize("source", ["litgit", SOURCE.replace(COMMIT, "main"), SOURCE.replace("//", "//me:secret@")])
def test_a_source_that_is_unpinned_or_holds_a_password_is_refused(source):
    with pytest.raises(LitgitError, match="whole id") as refusal:
        pinned_source(source)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/lab/litgit.git", SOURCE),
        ("https://token@example.org/lab/litgit.git", None),
        ("file:///home/me/litgit", None),
    ],
)
def test_the_source_is_the_installations_own_if_a_runner_can_use_it(tmp_path, monkeypatch, url, expected):
    installed = Place(tmp_path / "litgit-0.1.0.dist-info")
    installed.write("METADATA", "Name: litgit\nVersion: 0.1.0\n")
    installed.write("direct_url.json", json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}))
    monkeypatch.syspath_prepend(tmp_path)
    assert pinned_source() == expected
