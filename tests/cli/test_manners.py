"""What holds for every command: help, errors, and finding the corpus."""

import json
import shlex
import shutil

import pytest
from harness import Place

from litgit.cli.grammar import COMMANDS
from litgit.cli.parsing import parse_arguments


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse(tmp_path, name):
    printed = Place(tmp_path).litgit(*name.split(), "--help").stdout
    examples = printed.partition("examples:\n")[2].splitlines()
    assert examples
    assert "--json" in printed
    for example in examples:
        assert parse_arguments(shlex.split(example)[1:]).module.replace("_", " ").strip() == name


@pytest.mark.parametrize("command", ["show", "status", "toc"])
def test_an_error_does_not_repeat_a_typed_password(corpus, command):
    done = corpus.litgit(command, "https://me:hunter2@example.org/a?token=hunter2", "--json", status=None)
    assert "example.org" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr


def test_the_script_and_the_module_are_one_program(corpus):
    assert corpus.run("litgit", "--version").stdout == corpus.litgit("--version").stdout != ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["improt", "x"], "Did you mean import?"),
        (["import"], "PATH"),
        (["find"], "give one or more phrases"),
        (["find", "x", "-C", "two"], "not a whole number"),
        (["find", "--batch", "absent.txt"], "absent.txt: no such file"),
        (["check", "--at", "nowhere"], "no commit called"),
        (["list", "--corpus", "nowhere"], "no such folder"),
        (["list", "--frobnicate"], "unrecognized"),
    ],
)
def test_a_job_that_cannot_be_done_is_status_2_with_its_cause(corpus, words, cause):
    done = corpus.litgit(*words, "--json", status=2)
    assert cause in done.stderr
    assert cause in json.loads(done.stdout)["error"]


def test_options_may_stand_anywhere_and_two_dashes_end_them(corpus, tmp_path):
    corpus.source("holm", "Use --json here.\n")
    printed = Place(tmp_path).litgit("--offline", "--corpus", corpus, "find", "absent", "-l", "--", "--json").stdout
    assert printed.startswith("1  holm\n")


def test_without_git_it_says_so(corpus):
    assert "git is not installed" in corpus.litgit("status", env={"PATH": str(corpus / "index")}, status=2).stderr


def test_an_ascii_terminal_gets_escapes_rather_than_a_crash(corpus):
    corpus.source("holm", title="潮汐 🌊")
    assert "\\u6f6e" in corpus.litgit("list", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert corpus.ask("list", env={"PYTHONIOENCODING": "ascii"})["sources"][0]["title"] == "潮汐 🌊"


def test_the_order_in_which_a_corpus_is_found(fresh_corpus, tmp_path):
    def make(name):
        return str(shutil.copytree(fresh_corpus, tmp_path / name))

    here = Place(tmp_path / "work/project/deep")
    env = {name: make(f"far/{name}") for name in ("LITGIT_CORPUS", "LIT_CORPUS", "LITERATURE_DIR")}
    enclosing, named, beside = make("enclosing"), make("far/named"), make("work/beside")
    index = Place(tmp_path / "work/project").write(
        "specs/literature-index.json", '{"literature_dir": "../../far/named"}'
    )

    def chosen(place=here, *words):
        return place.ask("status", *words, env=env)["corpus"]

    assert chosen(Place(enclosing), "--corpus", beside) == beside
    assert chosen(Place(f"{enclosing}/index")) == enclosing
    assert chosen() == env.pop("LITGIT_CORPUS")
    assert chosen() == env.pop("LIT_CORPUS")
    assert chosen() == named
    index.unlink()
    assert chosen() == beside
    (tmp_path / "work").chmod(0o1777)
    assert chosen() == env["LITERATURE_DIR"]
    (tmp_path / "work").chmod(0o755)
    second = make("work/second")
    assert f"{beside}\n  {second}" in here.litgit("status", env=env, status=2).stderr
    for folder in (beside, second, enclosing):
        shutil.rmtree(folder)
    assert chosen() == env.pop("LITERATURE_DIR")
    assert "litgit init" in here.litgit("status", status=2).stderr


def test_the_hook_loads_no_heavy_library(corpus):
    corpus.source("holm", "Text.\n")
    corpus.git("add", "sources")
    imports = corpus.run("git", "commit", "-m", "Add", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "litgit.checks.sources.records" in loaded
    assert not loaded & {
        "git",
        "jsonschema",
        "pypdfium2_raw",
        "yaml",
        "tqdm",
        "filelock",
        "litgit.convert",
        "litgit.text.invisible",
    }


def test_a_locale_that_nobody_set_reads_and_writes_utf8(corpus):
    corpus.source("holm", "Les marées.\n")
    unset = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert corpus.litgit("find", "MARÉES", env=unset).stdout.startswith("holm:L1  Les marées.")
