"""The mistakes that newcomers make, and the names that they expect of one command after learning another."""

import os
import pty
import shlex
import sys

import pytest
from harness import on_a_terminal

from litgit.cli import prompting
from litgit.cli.commands import list_
from litgit.cli.grammar import COMMANDS
from litgit.cli.parsing import command_parser, overview_parser, parse_arguments
from litgit.errors import LitgitError


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("add paper.pdf", "Did you mean import?"),
        ("grep tides", "Did you mean find?"),
        ("harvest", "Did you mean expand harvest?"),
        ("push", "run `git push`"),
        ("frobnicate", "See `litgit --help`"),
        ("agents instal", "Did you mean agents install?"),
        ("expand rnak", "Did you mean expand rank?"),
        ("project frobnicate", "There are init, add, remove"),
        ("list --stubs", "Did you mean --stub?"),
        ("list -n 3", "Did you mean --limit?"),
        ("find tides --colour=never", "Did you mean --color?"),
        ("find tides -i", "Case is always ignored"),
        ("find tides --tradition x", "It belongs to list"),
        ("find -ish", "put -- before it"),
        ("edit holm --title Tides", "--set title=VALUE"),
        ("claim The lag grows", "Put the claim in quotes"),
        ("report ../site", "with -o"),
        ("review", "For example: litgit review origin/main"),
    ],
)
def test_a_line_that_is_not_understood_says_what_to_type(line, advice):
    with pytest.raises(LitgitError) as raised:
        parse_arguments(shlex.split(line))
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("command", "one", "other"),
    [
        ("read holm", "--pages 2", "--page 2"),
        ("claim x", "--sources 4", "--limit 4"),
        ("claim none lag holm", "--note x", "--reason x"),
        ("claim add lag holm --quote q --verdict same", "--rationale x", "--reason x"),
        ("import a.pdf", "--local", "--local-texts"),
        ("init", "--local-texts", "--local"),
        ("report", "--local-texts", "--with-local"),
        ("expand rank", "--cited-from a.tex", "--cited-in a.tex"),
        ("skill new x", "--out there", "--output there"),
        ("verify", "--all", "--verbose"),
    ],
)
def test_a_flag_has_the_name_that_other_commands_give_it(command, one, other):
    assert parse_arguments(f"{command} {one}".split()) == parse_arguments(f"{command} {other}".split())


def test_short_flags_agree_and_help_fits_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    parsers = list(map(command_parser, COMMANDS.values()))
    for action in (action for parser in parsers for action in parser._actions):
        for long, short in (("--dry-run", "-n"), ("--output", "-o"), ("--verbose", "-v"), ("--yes", "-y")):
            assert long not in action.option_strings or short in action.option_strings
    for parser in (overview_parser(), *parsers):
        prose = parser.format_help().partition("\n\n")[2].partition("\nexample")[0]
        assert [line for line in prose.splitlines() if len(line) > 80] == []


def test_a_slip_starts_no_finding_and_a_finding_goes_by_its_name(corpus):
    corpus.source("holm", "The lag grows with depth.\n")
    corpus.write("findings/lags.md", '# The lag grows\n\n"The lag grows with depth." holm:L1\n')
    for slip, meant in (("lsit", "list"), ("lasg", "lags")):
        assert f"`litgit claim {meant}`" in corpus.litgit("claim", slip, status=2).stderr
    assert os.listdir(corpus / "findings").count("lsit.md") == 0
    assert "1 verified" in corpus.litgit("verify", "lags").stdout


def test_the_wrong_kind_of_argument_names_the_right_command(corpus):
    corpus.source("holm", "Text.\n")
    corpus.write("paper.tex", "As \\cite{holm} says.\n")
    for line, advice in (
        ("read holm:1", "holm:L1"),
        ("show paper.tex", "`litgit import`"),
        ("check paper.tex", "`litgit cite`"),
        ("verify paper.tex", "`litgit cite`"),
        ("export paper.tex", "--cited-in"),
        ("merge main", "`git merge`"),
    ):
        assert advice in corpus.litgit(*line.split(), status=None).stderr


def test_a_review_in_the_wrong_direction_says_so(corpus):
    corpus.git("switch", "-qc", "theirs")
    corpus.git("commit", "--allow-empty", "--no-verify", "-m", "Theirs")
    corpus.git("update-ref", "refs/remotes/origin/fetched", "HEAD")
    assert "this reviewed" not in corpus.litgit("review", "main").stderr
    corpus.git("switch", "-q", "main")
    assert "litgit review main theirs" in corpus.litgit("review", "theirs", status=None).stderr
    assert "Did you mean origin/fetched?" in corpus.litgit("review", "main", "fetched", status=2).stderr


def test_words_without_quotes_are_said_to_be_no_phrase(corpus):
    corpus.source("holm", "The lag grows.\n")
    assert "Put quotes around them" in on_a_terminal(corpus, ["find", "lag", "grows"], "")[2]


def test_a_list_gives_up_the_authors_before_it_wraps(corpus, capsys, monkeypatch):
    corpus.source("sundstrom_2014_stressful_41c9", bib_key="sundstrom_stressful_2014", title="Stressful life " * 9)
    monkeypatch.setenv("COLUMNS", "90")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    list_.run(parse_arguments(["list", "--corpus", str(corpus.path)]))
    row = capsys.readouterr().out.splitlines()[0]
    assert len(row) <= 90
    assert "Stressful life" in row


def test_a_long_wait_on_a_terminal_is_not_silent(monkeypatch):
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, open(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr(sys, "stderr", stream)
        with prompting.saying_if_slow("being quick"):
            pass
        monkeypatch.setattr(prompting, "_PATIENCE_SECONDS", 0.001)
        with prompting.saying_if_slow("waiting"):
            assert shown.read(100).startswith(b"Still waiting...")
        monkeypatch.undo()


def test_a_missing_attachment_is_named_once(corpus, inbox):
    done = corpus.litgit("import", inbox.write("a.bib", "@book{k, title={Tides}, file={gone.pdf}}"))
    assert (done.stdout + done.stderr).count("gone.pdf") == 1
    assert "1 entry names a file that gave no text" in done.stderr


def test_a_quote_does_not_take_the_blame_for_a_broken_record(corpus):
    corpus.write("sources/holm/source.json", "<<<<<<< HEAD\n")
    corpus.write("findings/lag.md", '# Lag\n\n"The lag grows with depth." k98:L1\n')
    assert "unless of holm, whose record cannot be read" in corpus.litgit("verify", status=1).stdout
