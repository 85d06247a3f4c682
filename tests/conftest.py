"""Real repositories in temporary folders, cut off from the machine's own git settings."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from harness import Place
from hypothesis import settings
from loopback import Loopback
from loopback.running import pointed_at
from warm_start import WARM_START

settings.register_profile("litgit", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("litgit")

GIT_CONFIG = "[user]\nname = Test\nemail = test@example.org\nuseConfigOnly = true\n[gc]\nauto = 0\n"


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(GIT_CONFIG)
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "LIT", "XDG_", "PRE_COMMIT"))]:
            patch.delenv(name)
        patch.delenv("EMAIL", raising=False)
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("HOME", str(home))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path_factory.getbasetemp()))
        patch.setenv("GIT_EDITOR", "true")
        patch.setenv("LITGIT_OFFLINE", "1")  # lifted only by a test that brings its own server
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        WARM_START.open()
        yield
        WARM_START.close()


@pytest.fixture(scope="session")
def fresh_corpus(isolated_environment, tmp_path_factory):
    place = Place(tmp_path_factory.mktemp("fresh") / "corpus")
    place.litgit("init")
    return place.path


@pytest.fixture
def corpus(fresh_corpus, tmp_path):
    """An empty corpus, with its hook and first commit."""
    shutil.copytree(fresh_corpus, tmp_path / "corpus")
    return Place(tmp_path / "corpus")


@pytest.fixture
def inbox(tmp_path):
    """A folder outside the corpus, for files to import."""
    return Place(tmp_path / "inbox")


@pytest.fixture
def project(tmp_path):
    """A repository with one commit and no corpus."""
    place = Place(tmp_path / "project")
    place.git("init", "--initial-branch=main")
    place.write("paper.tex", "Draft\n")
    place.commit_all("Start")
    return place


@pytest.fixture
def loopback(tmp_path_factory):
    """Every web service, played on this machine."""
    with Loopback(tmp_path_factory.mktemp("loopback")) as server, pointed_at(server):
        yield server
