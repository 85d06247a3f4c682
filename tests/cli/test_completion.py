"""Completion, by pressing Tab in real shells."""

import contextlib
import os
import pty
import select
import subprocess

import pytest
from harness import needs

from litgit.cli.completing import answer_for

HOSTILE = "x$(touch ran);'y"
# What is typed, and the arguments that the command then gets.
TYPED = {
    "expo\t--form\tbibl\t-o refs-o\t": ["export", "--format", "biblatex", "-o", "refs-old.bib"],
    "show DBLP:j\t": ["show", "DBLP:journals/Y09"],
    "show x\t": ["show", HOSTILE],
    "list --sort=ye\t": ["list", "--sort=year"],
}
SHELLS = {
    "bash": (["bash", "--norc", "-i"], 'eval "$(litgit completion bash)"'),
    "zsh": (["zsh", "-f", "-i"], 'autoload compinit; compinit -u -D; eval "$(litgit completion zsh)"'),
}


@pytest.fixture
def shelf(corpus):
    corpus.source("holm_1998", bib_key="DBLP:journals/Y09", title="Tides: a\x1b survey", aliases=["old"])
    corpus.source("ek_2010", bib_key=HOSTILE)
    corpus.source("hidden", removed="retracted")
    corpus.write("refs-old.bib", "")
    return corpus


def type_into(place, command, lines):
    """Each line waits for the prompt, as a person would."""
    screen, terminal = pty.openpty()
    options = {"stdin": terminal, "stdout": terminal, "stderr": terminal, "start_new_session": True}
    with subprocess.Popen(command, cwd=place, env={**os.environ, "TERM": "xterm"}, **options) as shell:
        os.close(terminal)
        try:
            for line in ["PS1=ready'>'", *lines]:
                os.write(screen, line.encode() + b"\n")
                shown = b""
                while b"ready>" not in shown.partition(b"\n")[2]:
                    assert select.select([screen], [], [], 60)[0], shown
                    shown += os.read(screen, 4096)
        finally:
            shell.kill()
            with contextlib.suppress(OSError):
                os.close(screen)


@pytest.mark.parametrize("shell", [pytest.param(name, marks=needs(name)) for name in SHELLS])
def test_tab_in_a_shell(shelf, shell):
    command, setup = SHELLS[shell]
    record = 'litgit() { printf "%s\\n" "$@" >> typed; }'
    type_into(shelf, command, [setup, record, *(f"litgit {keys}" for keys in TYPED)])
    assert shelf.read("typed").splitlines() == [word for words in TYPED.values() for word in words]
    assert not (shelf / "ran").exists()


@needs("fish")
def test_fish(shelf):
    lines = ["expo", "export -o refs-o", "show DBLP:j", "show x", "list --sort=ye"]
    script = "litgit completion fish | source; for line in $argv; complete -C $line; end"
    printed = shelf.run("fish", "--no-config", "-c", script, *(f"litgit {line}" for line in lines)).stdout
    offered = [line.partition("\t")[0] for line in printed.splitlines()]
    assert offered == ["export", "refs-old.bib", "DBLP:journals/Y09", HOSTILE, "--sort=year"]
    assert not (shelf / "ran").exists()


def test_what_is_offered_where(shelf, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.anchor)
    there = f"litgit --corpus '{shelf.path}'"
    expected = {
        "A=b litgit help comp": ["words", "completion"],
        "litgit completion ": ["words", "bash", "zsh", "fish"],
        "litgit completion --l": ["words"],
        "litgit export --cited-in a.tex ": ["files"],
        "litgit import --copy ": ["files"],
        "litgit relink ": ["folders"],
        "litgit find ": ["words"],
        "litgit show ": ["words"],
        f"{there} read --lines 3 h": ["words", "holm_1998"],
        f"{there} show holm_1998 ": ["words"],
        f"{there} audit holm_1998 o": ["words", "old"],
        f"{there} import --parent e": ["words", "ek_2010"],
    }
    assert {line: [o.partition("\t")[0] for o in answer_for("fish", line)] for line in expected} == expected
    assert answer_for("zsh", f"{there} show D") == ["words", "DBLP\\:journals/Y09:Tides: a\\x1b survey"]
    assert answer_for("bash", f"{there} show 'x", "x") == ["words", "x$(touch ran);'\\''y"]
