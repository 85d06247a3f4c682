import sys
from types import SimpleNamespace

from litgit.checks import codes
from litgit.checks.problem import Problem
from litgit.checks.running import load_checks
from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import open_corpus


def codes_in(corpus, **options):
    return [problem.code for problem in check_corpus(open_corpus(corpus.path), **options).problems]


def test_a_new_check_needs_a_module_and_a_row(corpus, monkeypatch):
    module = SimpleNamespace(check=lambda scope: [Problem("README.md", 1, "files-new", "Mend it.")])
    monkeypatch.setitem(sys.modules, "litgit.checks.files.new", module)
    monkeypatch.setitem(codes._CODES, "files-new", codes._warning("files.new"))
    monkeypatch.setitem(codes.SEVERITIES, "files-new", "warning")
    assert list(load_checks(["files-new"])) == ["files.new"]
    assert codes_in(corpus) == codes_in(corpus, only=["files"]) == ["files-new"]


def test_a_code_that_is_asked_for_alone_is_found(corpus):
    corpus.write("litgit.json", '{"format_version": 1, "name": "c", "budgets": {"file_bytes": 5000}}')
    corpus.write("data.csv", "1,2\n" * 2000)
    corpus.write("libraries/tides/SKILL.md", "# Tides\n")
    corpus.write("libraries/tides/references/reference-holm.md", "# Holm\n<<<<<<< ours\n")
    corpus.git("add", "--all")
    everything = codes_in(corpus, staged=True)
    for code in ("budget-large", "files-conflict"):
        assert codes_in(corpus, staged=True, only=[code]) == [code] * everything.count(code) != []
