"""A pull request between two clones and a bare remote, with the scripts of the workflows that `init` writes."""

import json
import os
import shutil
import site
import venv
from pathlib import Path

import pytest
import yaml
from harness import PROJECT, Place, needs

from litgit.corpus.writes.creating import init_corpus
from litgit.review.workflows import add_workflow

JOINED = ["Karin Holm and Bo Ek"]
EXCUSE = json.dumps({"format_version": 1, "checks": {"authors-joined": "off"}})
GITHUB, GITLAB = ".github/workflows/litgit-review-lit.yml", ".gitlab/litgit-review-lit.yml"
BASE = "stable/$(touch${IFS}ran)"


def clone(remote, path):
    Place(path).git("clone", remote, ".")
    return Place(path)


def test_a_broken_record_fails_the_review_despite_the_setting_that_would_excuse_it(corpus, tmp_path, inbox):
    maintainer, remote = corpus, Place(tmp_path / "remote.git")
    remote.git("init", "--bare", "--initial-branch=main")
    maintainer.git("remote", "add", "origin", remote)
    maintainer.git("push", "origin", "main")

    author = clone(remote, tmp_path / "author")
    author.litgit("hooks", "install")
    author.git("switch", "-c", "tides")
    source = author.add(inbox.paper())
    author.edit(source, authors=JOINED)
    assert "authors-joined" in author.refused("commit", "-am", "Add an author")
    author.write("litgit.json", EXCUSE)
    author.commit_all("Add an author", "--no-verify")
    assert author.problems(status=0) == []
    author.git("push", "origin", "tides")

    maintainer.git("fetch", "origin")
    answer = maintainer.ask("review", "origin/main", "origin/tides", status=1)
    assert [(p["code"], p["severity"], p["path"], p["excused"]) for p in answer["problems"]] == [
        ("authors-joined", "error", f"sources/{source}/source.json", True)
    ]
    assert [(change["id"], change["kind"]) for change in answer["changes"]] == [(source, "added")]
    assert answer["guards"][0]["fields"]["checks.authors-joined"] == {"after": "off"}
    assert author.ask("review", "origin/main", status=1) == answer
    comment = maintainer.litgit("review", "origin/main", "origin/tides", "--format=markdown", status=1).stdout
    assert "**The change fails: 1 new error.**" in comment
    assert (maintainer.changes(), os.path.exists(maintainer / "sources")) == ([], False)

    author.edit(source, authors=["Holm, Karin", "Ek, Bo"])
    author.git("checkout", "origin/main", "--", "litgit.json")
    author.commit_all("Split the authors")
    author.git("push", "origin", "tides")
    maintainer.git("fetch", "origin")
    assert maintainer.litgit("review", "origin/main", "origin/tides").stdout.endswith("The change passes.\n")
    maintainer.git("merge", "--no-ff", "origin/tides")
    maintainer.git("push", "origin", "main")
    assert clone(remote, tmp_path / "later").problems("--strict", status=0) == []


@pytest.fixture(scope="module")
def release(isolated_environment, tmp_path_factory):
    """A repository of litgit itself, and a commit of it."""
    place = Place(tmp_path_factory.mktemp("release"))
    for name in ("litgit", "hooks", "schemas", "docs/codes"):
        shutil.copytree(PROJECT / name, place / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PROJECT / name, place / name)
    place.git("init")
    place.commit_all()
    return f"git+file://{place.path}@{place.git('rev-parse', 'HEAD')}"


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    """The variables of a machine whose Python has litgit's dependencies, but neither litgit nor an index."""
    home = tmp_path_factory.mktemp("runner")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    for entry in (entry for folder in site.getsitepackages() for entry in Path(folder).glob("*")):
        if "litgit" not in entry.name and not (packages / entry.name).exists():
            (packages / entry.name).symlink_to(entry)
    pip = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "false", "PIP_NO_COMPILE": "false", "PIP_NO_DEPS": "1"}
    return {"PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}", "PIP_CONFIG_FILE": os.devnull, **pip}


@pytest.fixture(scope="module")
def forge(isolated_environment, tmp_path_factory):
    """A project with a corpus in a subfolder, and a fork. The fork's change, and its copy of the base, excuse a fault.

    Returns the folder of the two bare repositories, and the change's commit.
    """
    top = Place(tmp_path_factory.mktemp("forge"))
    work = Place(top / "work")
    work.git("init", f"--initial-branch={BASE}")
    corpus = init_corpus(work / "lit").corpus
    add_workflow(corpus, "github")
    add_workflow(corpus, "gitlab")
    top.git("clone", "--bare", "work", "project.git")
    Place(work / "lit").source("holm", authors=JOINED, title="Tides ##[error] \u202e")
    work.write("lit/litgit.json", EXCUSE)
    for name in ("litgit/__main__.py", "pip/__main__.py", "sitecustomize.py", "json.py"):
        work.write(name, "open('ran', 'w')\n")
    work.commit_all("Add", "--no-verify")
    top.git("clone", "--bare", "work", "fork.git")
    work.git("push", top / "project.git", "HEAD:refs/pull/1/head")
    return top, work.git("rev-parse", "HEAD")


def job_of(forge, path):
    return yaml.safe_load(Place(forge[0] / "work").read(path))


def run_script(place, script, env, status=0):
    return place.run("bash", "-e", "-o", "pipefail", "-c", script, env=env, status=status)


def test_the_workflows_install_a_pinned_litgit_and_fail_a_forks_change(forge, release, runner, tmp_path):
    top, head = forge
    github, job = Place(tmp_path / "github"), job_of(forge, GITHUB)["jobs"]["review"]
    _, install, checkout, review = job["steps"]
    context = {
        "${{ vars.LITGIT_INSTALL_FROM }}": release,
        "${{ github.event.pull_request.base.ref }}": BASE,
        "${{ github.event.pull_request.head.sha }}": head,
    }

    def variables(step):
        own = {name: context[value] for name, value in step["env"].items()}
        return {**runner, **job["env"], **own, "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}

    github.run("python", "-I", "-m", "litgit", "--version", env=runner, status=1)
    run_script(github, install["run"], variables(install))
    assert checkout["with"] == {"fetch-depth": 0, "persist-credentials": False}
    github.git("clone", top / "project.git", ".")
    github.git("fetch", "origin", "refs/pull/1/head")
    github.git("checkout", "FETCH_HEAD")
    log = run_script(github, review["run"], variables(review), status=1).stdout
    assert log.startswith("::error file=lit/sources/holm/source.json,line=6,title=authors-joined::")
    assert "::notice file=lit/litgit.json" in log
    assert "##[" not in log
    assert "The change fails" in Place(tmp_path).read("summary.md")

    gitlab, job = Place(tmp_path / "gitlab"), job_of(forge, GITLAB)["litgit-review-lit"]
    assert (job["variables"]["GIT_CHECKOUT"], job["variables"]["GIT_DEPTH"]) == ("false", "0")
    gitlab.git("init")
    gitlab.git("fetch", top / "fork.git", "+refs/heads/*:refs/remotes/origin/*")
    given = {"CI_MERGE_REQUEST_PROJECT_URL": str(top / "project"), "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": BASE}
    given |= {"CI_COMMIT_SHA": head, "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": ""}
    assert job["script"][0] == install["run"]
    log = run_script(gitlab, "\n".join(job["script"][1:]), {**runner, **job["variables"], **given}, status=1).stdout
    assert "lit/sources/holm/source.json:6: authors-joined (its own rules would excuse this)" in log
    assert "The change fails" in gitlab.read(job["artifacts"]["paths"][0])
    assert list(tmp_path.rglob("ran")) == []


@pytest.mark.parametrize("source", ["", "litgit", "git+file:///srv/litgit.git@main", "--requirement x"])
def test_without_a_pinned_source_nothing_is_installed(forge, runner, tmp_path, source):
    script = job_of(forge, GITHUB)["jobs"]["review"]["steps"][1]["run"]
    done = run_script(Place(tmp_path), script, {**runner, "INSTALL_FROM": "", "LITGIT_INSTALL_FROM": source}, status=2)
    assert "Say where litgit comes from" in done.stderr


def test_the_github_workflow_has_the_least_privilege(forge):
    workflow = job_of(forge, GITHUB)
    steps = workflow["jobs"]["review"]["steps"]
    assert (list(workflow[True]), workflow["permissions"]) == (["pull_request"], {"contents": "read"})  # `on` is true
    assert not any("${{" in step.get("run", "") for step in steps)
    assert [len(step["uses"].partition("@")[2]) for step in steps if "uses" in step] == [40, 40]


@needs("actionlint")
def test_the_github_workflow_passes_actionlint(forge):
    assert Place(forge[0] / "work").run("actionlint", GITHUB).stdout == ""
