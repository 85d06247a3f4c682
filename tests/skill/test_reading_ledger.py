import json
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from harness import PROJECT

from litgit.cli.parsing import parse_arguments
from litgit.errors import LitgitError
from litgit.libraries.layout import READING_LEDGER, READING_REPORT, nested_library, open_library
from litgit.libraries.manifest import BookEntry, Manifest, save_manifest
from litgit.libraries.reading_ledger import QuestionNeededError, reading_report, record_read
from litgit.libraries.reading_report import write_report
from litgit.libraries.shelf import keep_text, text_hash

REAL = PROJECT.parent / "shared/data/predecessors/books-to-skill-refs/transcript-proofreader"
TEXT = "# One\n\nNext\n\n" + "The tide turns. " * 90 + "\n\n## Quiz\n\n1. Why?\n\n# Two\n\nIt ebbs.\n"


@pytest.fixture
def library(tmp_path, monkeypatch):
    library = nested_library(tmp_path / "tides", "tides")
    library.write(library.in_root("SKILL.md"), "# Tides\n")
    book = BookEntry(
        slug="holm", reference="r.md", title="T", source="holm_1998", text_sha256=text_hash(TEXT), lines=13
    )
    save_manifest(library, Manifest(books=[book]))
    keep_text(library, TEXT)
    monkeypatch.chdir(library.project)
    return library


@pytest.fixture
def litgit(capsys):
    def run(line, status=0):
        arguments = parse_arguments(shlex.split(line))
        assert import_module(f"litgit.cli.commands.{arguments.module}").run(arguments) == status
        return capsys.readouterr()

    return run


def reads(library):
    return json.loads(library.read(READING_LEDGER))["reads"]


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real libraries in ../shared/data")
def test_a_real_report_is_reproduced_to_the_byte(tmp_path):
    library = open_library(shutil.copytree(REAL, tmp_path / "real"))
    library.file(READING_REPORT).unlink()
    write_report(library, reading_report(library))
    assert library.read_bytes(READING_REPORT) == (REAL / READING_REPORT).read_bytes()


def test_a_word_of_its_slug_names_a_book(library, litgit):
    book = BookEntry(slug="holm-spring-tides", reference="r.md", title="T", text_sha256=text_hash(TEXT), lines=13)
    save_manifest(library, Manifest(books=[book]))
    assert litgit("read spring:L13").out == "It ebbs.\n"


def test_a_book_is_read_cleanly_with_no_corpus(library, litgit):
    assert "Two" in litgit("toc holm").out
    said = litgit("read holm --lines 6- --clean -n --ledger")
    assert said.out == "11\t# Two\n12\t\n13\tIt ebbs.\n"
    assert "Cleaning saved 4 of 8 tokens" in said.err
    assert "Lines 7-9 were left out as a quiz." in said.err
    assert reads(library) == [{"source": "holm", "start": 6, "end": 13, "tokens": 4, "reason": "reading"}]


def test_the_next_command_keeps_the_flags_and_a_cut_line_is_no_repeat(library, litgit, monkeypatch):
    monkeypatch.chdir(library.project.parent)
    command, text = "litgit read holm --clean --ledger tides --reason='-a first look' --max-tokens 120 --json", ""
    while command:
        piece = json.loads(litgit(command.removeprefix("litgit ")).out)
        command, text = piece["next"] and piece["next"]["command"], text + piece["text"]
    assert (text.count("The tide turns."), "Why?" in text) == (90, False)
    assert {read["reason"] for read in reads(library)} == {"-a first look"}
    assert (piece["ledger"]["coverage_fraction"], piece["ledger"]["repeated_lines"]) == (1, 0)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("holm --lines 3-6 --ledger", "lines 3-4 of holm have been read"),
        ("holm --lines 11 --ledger --reason Verification --question ' '", "needs a question"),
        ("holm --lines 11 --ledger --resolution Yes", "needs the question"),
        ("holm --question Why", "Add --ledger"),
        (":L11 --ledger", "no book ''"),
        ("berg --ledger", "no book 'berg'. It has holm"),
    ],
)
def test_a_refused_read_prints_and_records_nothing(library, litgit, capsys, flags, words):
    litgit("read holm:L1-L4 --ledger")
    with pytest.raises(LitgitError, match=words):
        litgit(f"read {flags}")
    assert (capsys.readouterr().out, len(reads(library))) == ("", 1)


def test_a_question_is_open_until_it_is_resolved(library, litgit):
    record_read(library, "holm", 1, 4, tokens=8)
    for start in (3, 7):
        record_read(library, "holm", start, start + 3, tokens=8, question="When?")
    assert "   2  holm:L3-L6  When?" in litgit("skill ledger --strict", status=1).out
    assert json.loads(library.read(READING_REPORT))["holm"]["unresolved"] == ["When?"]
    with pytest.raises(LitgitError, match="Open: 2"):
        litgit("skill ledger --resolve 1 --resolution Now")
    report = json.loads(litgit("skill ledger --resolve 2 --resolution Now --strict --json").out)
    book = report["sources"]["holm"]
    assert (book["unique_lines"], book["repeated_lines"], book["repeated_tokens"]) == (10, 2, 4)
    assert (book["unread"], report["open_questions"]) == ([[11, 13]], [])


def test_the_alert_is_above_four_budgets_and_other_keys_and_uncounted_reads_stay(library, litgit):
    earlier = {"source": "holm", "start": 1, "end": 2, "by": "Ada"}
    sources = {"holm": {"lines": 13, "output_budget": 10, "edition": 2}}
    library.write(READING_LEDGER, json.dumps({"note": "x", "sources": sources, "reads": [earlier]}))
    library.write(READING_REPORT, json.dumps({"holm": {"remark": "thin"}}))
    assert not record_read(library, "holm", 3, 3, tokens=40).budget_alert
    assert "over 4 times" in litgit("read holm:L13 --ledger").err
    ledger = json.loads(library.read(READING_LEDGER))
    assert (ledger["note"], ledger["sources"], ledger["reads"][0]) == ("x", sources, earlier)
    assert "42+" in litgit("skill ledger").out
    written = json.loads(library.read(READING_REPORT))["holm"]
    assert (written["remark"], written["uncounted_reads"], written["budget_alert"]) == ("thin", 1, True)


@pytest.mark.parametrize("broken", ["[]", "{", '{"reads": [{"source": "holm", "start": 4, "end": 2}]}'])
def test_a_broken_ledger_is_named_and_never_overwritten(library, broken):
    library.write(READING_LEDGER, broken)
    with pytest.raises(LitgitError, match=r"reading-ledger\.json, line 1"):
        record_read(library, "holm", 1, 1, tokens=1)
    assert library.read(READING_LEDGER) == broken


def test_readers_at_once_lose_no_read_and_share_no_line(library):
    def read(line):
        try:
            return bool(record_read(library, "holm", line, line, tokens=1))
        except QuestionNeededError:
            return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(read, [*range(1, 7)] * 2)) == 6
    assert sorted(read["start"] for read in reads(library)) == [*range(1, 7)]


def test_a_corpus_stands_in_for_a_missing_text_only_while_it_is_the_same(library, litgit, corpus):
    shutil.rmtree(library.project / ".litgit")
    corpus.source("holm_1998", TEXT, bib_key="Holm98")
    assert litgit(f"read Holm98:L13 --ledger --corpus {corpus.path}").out == "It ebbs.\n"
    assert reads(library)[0]["source"] == "holm"
    corpus.source("holm_1998", f"A new line\n{TEXT}")
    with pytest.raises(LitgitError, match="not on this machine, or has changed"):
        litgit(f"read holm --corpus {corpus.path}")


def test_the_suite_is_frozen_before_the_first_line_is_shown(library, litgit):
    library.write("fidelity-ledger/acceptance-suite.json", "{}")
    with pytest.raises(LitgitError, match="acceptance-suite"):
        litgit("read holm --ledger")
    assert library.read(READING_LEDGER) is None
