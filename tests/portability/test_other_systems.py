"""Each fallback for Windows, forced here. What the real system does is imitated only as far as a test says."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from harness import Place

from litgit import errors, system
from litgit.cli.output import console
from litgit.cli.parsing import parse_arguments
from litgit.corpus.corpus import Corpus
from litgit.corpus.originals import Original, place_original
from litgit.git import hooks, turns
from litgit.git.repository import find_repository
from litgit.project import changing, saving


class _WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture
def windows(monkeypatch):
    """Only litgit's modules are told so: the standard library would reach for what is not here."""
    for module in (console, errors, hooks, saving, system, turns):
        monkeypatch.setattr(module, "sys", _WindowsSys())


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_replacing_waits_for_a_file_that_is_open_but_not_for_ever(windows, inbox, monkeypatch, refusals, content):
    pauses, replace = [], os.replace

    def refusing(new, old):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(new, old)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(system, "time", SimpleNamespace(sleep=pauses.append))
    try:
        system.replace_file(inbox.write("draft", "new"), inbox.write("file", "old"))
    except PermissionError:
        assert 1 < sum(pauses) < 3
    else:
        assert len(pauses) == refusals
    assert inbox.read("file") == content


@pytest.mark.parametrize("has_taskkill", [True, False])
def test_a_process_is_ended_without_process_groups(windows, inbox, monkeypatch, has_taskkill):
    if has_taskkill:
        inbox.write("taskkill", '#!/bin/sh\necho "$@" > "$0.told"\n', executable=True)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        monkeypatch.setenv("PATH", str(inbox.path))
        system.end_with_children(process)
        assert process.wait() < 0
    assert not has_taskkill or inbox.read("taskkill.told") == f"/F /T /PID {process.pid}\n"


def test_a_backslash_in_a_command_is_part_of_a_path(windows):
    words = system.split_command(r""" "C:\My Tools\view.exe" '\\host\a b' C:\x#1 """)
    assert words == [r"C:\My Tools\view.exe", r"\\host\a b", r"C:\x#1"]


def test_wildcards_are_expanded_where_the_shell_does_not(windows, inbox, monkeypatch):
    for name in ("b.pdf", "a.pdf", "[1] c.md", "1 c.md"):
        inbox.write(name, "")
    monkeypatch.chdir(inbox)
    typed = ["*.pdf", "[1]*", "*.bib", "https://example.org/?id=1"]
    assert parse_arguments(["import", *typed]).paths == ["a.pdf", "b.pdf", "[1] c.md", *typed[2:]]
    assert parse_arguments(["find", "*.pdf"]).phrases == ["*.pdf"]


def test_the_shell_that_git_brings_is_found(inbox, monkeypatch):
    inbox.write("Git/cmd/git", "", executable=True)
    shell = inbox.write("Git/bin/sh", "", executable=True)
    monkeypatch.setenv("PATH", str(inbox / "Git/cmd"))
    assert system.find_shell() == str(shell)


def test_an_editor_runs_without_a_shell(corpus, inbox):
    corpus.source("holm")
    corpus.commit_all("Add", "--no-verify")
    shutil.rmtree(corpus / ".git/hooks")
    programs = Place(inbox / "cmd")
    for name in ("git", "cp"):
        (programs / name).symlink_to(shutil.which(name))
    notes, env = inbox.write("my notes.md", "Read it again.\n"), {"PATH": str(programs.path)}
    corpus.litgit("edit", "holm", "--notes", env={**env, "VISUAL": f"cp '{notes}'"})
    assert corpus.read("sources/holm/notes.md") == "Read it again.\n"
    assert "no `sh`" in corpus.litgit("edit", "holm", env={**env, "VISUAL": "nothing"}, status=2).stderr


def test_redirected_output_is_utf8_with_plain_line_ends(windows, monkeypatch):
    pipe = io.BytesIO()
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, "cp1252", newline="\r\n"))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    console.prepare_streams()
    print("Łoś 王", file=sys.stdout, flush=True)  # noqa: T201
    assert pipe.getvalue() == "Łoś 王\n".encode()


@pytest.mark.parametrize("obeys", [True, False])
def test_colour_needs_a_console_that_obeys(windows, monkeypatch, obeys):
    asked = []
    kernel = SimpleNamespace(GetConsoleMode=lambda *_: 1, SetConsoleMode=lambda _, mode: asked.append(mode) or obeys)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: True, fileno=lambda: 1))
    assert (console.shows_colour(), asked) == (obeys, [4])


def test_an_invalid_argument_is_a_closed_pipe_only_if_the_reader_has_gone(windows, monkeypatch):
    reading, writing = os.pipe()
    error = OSError(errno.EINVAL, "Invalid argument")
    with io.TextIOWrapper(io.FileIO(writing, "w"), "utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert not console.is_closed_pipe(error)
        os.close(reading)
        assert console.is_closed_pipe(error)


def test_a_path_that_is_too_long_is_called_so(windows):
    short, long = (FileNotFoundError(errno.ENOENT, "Not found", "C:" + "\\folder" * depth) for depth in (3, 40))
    assert errors.describe_os_error(short) == "not found"
    assert "LongPathsEnabled" in errors.describe_os_error(long)


@pytest.mark.parametrize("before", [None, "false"])
def test_git_is_allowed_long_paths_unless_the_user_has_chosen(windows, project, before):
    if before:
        project.git("config", "core.longpaths", before)
    hooks.install_hooks(find_repository(project.path))
    assert project.git("config", "core.longpaths") == (before or "true")


def test_gits_index_is_held_without_links_or_file_locks(windows, project):
    with turns.taking_turn(find_repository(project.path)) as turn, turn.editing_index():
        assert (project / ".git/index.lock").stat().st_nlink == 1
        assert "index.lock" in project.run("git", "add", "paper.tex", status=128).stderr
    assert [*project.path.glob(".git/index*"), *project.path.glob(".git/litgit*")] == [project / ".git/index"]


def test_additions_take_turns_without_a_lock_on_the_folder(windows, corpus, project, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    additions = [[changing.Addition(f"s{number}")] for number in range(6)]
    for (addition,) in additions:
        corpus.source(addition.name)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda one: changing.add_to_project(Corpus(corpus.path), one, project.path), additions))
    assert len(json.loads(project.read(changing.SUB_INDEX))["entries"]) == 6


def test_an_original_is_copied_where_links_are_forbidden(corpus, inbox, monkeypatch):
    def forbidden(*_):
        raise OSError(errno.EINVAL, "A required privilege is not held by the client")

    monkeypatch.setattr(os, "symlink", forbidden)
    place_original(Corpus(corpus.path), Original("holm", "text", inbox.write("holm.txt", "Tides")))
    assert ((corpus / "pdfs/holm.txt").is_symlink(), corpus.read("pdfs/holm.txt")) == (False, "Tides")


def test_a_git_that_makes_crlf_leaves_the_corpus_as_it_is(corpus, tmp_path):
    record = corpus.source("holm", "One line.\nAnother.\n")
    corpus.commit_all("Add", "--no-verify")
    clone = Place(tmp_path / "clone")
    clone.git("clone", "--config", "core.autocrlf=true", "--config", "core.symlinks=false", corpus, ".")
    assert (clone.read(record), clone.read("sources/holm/text.md")) == (corpus.read(record), "One line.\nAnother.\n")


def test_the_hook_runs_under_bash_which_is_sh_on_macos_and_windows(corpus):
    corpus.git("add", corpus.source("bad", year="x"))
    done = corpus.run("bash", "--posix", ".git/hooks/pre-commit", status=1)
    assert "schema-invalid" in done.stdout + done.stderr
