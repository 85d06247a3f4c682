"""What a new user does first, with a litgit that is installed outside the checkout."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "examples" / "papers"
_BIBLIOGRAPHY = r"@article{holm1998, author = {H{\o}lm, Karin}, title = {Tides of the North}, year = 1998}"
_GIT_SETTINGS = "[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main\n"


class FailedError(Exception):
    """The message has the command and all that it printed, or what was expected."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise FailedError(f"expected {what}")


class User:
    """Someone with a home of their own, whose PATH leads to no litgit: the hook has to find the right one itself."""

    def __init__(self, home: Path) -> None:
        home.mkdir()
        (home / "gitconfig").write_text(_GIT_SETTINGS, "utf-8")
        self.home, self.program = home, home / "bin" / "litgit"
        self.variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "LIT", "PYTHON"))},
            "PATH": os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("litgit", path=folder)),
            "GIT_CONFIG_GLOBAL": str(home / "gitconfig"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "LITGIT_OFFLINE": "1",
        }

    def run(self, *command: str | Path, folder: Path | None = None, status: int = 0) -> tuple[str, str]:
        """Its standard output and its standard error."""
        done = subprocess.run(
            command, cwd=folder or self.home, env=self.variables, input="", capture_output=True, encoding="utf-8"
        )
        if done.returncode != status or "Traceback" in done.stderr:
            typed = shlex.join(map(str, command))
            raise FailedError(f"`{typed}` ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout, done.stderr

    def ask(self, corpus: Path, *words: str | Path, status: int = 0) -> Any:
        return json.loads(self.run(self.program, "--json", *words, folder=corpus, status=status)[0])


def do_main_job(user: User, name: str) -> Path:
    """Returns the corpus that it made."""
    corpus, bibliography = user.home / name, user.home / "references.bib"
    bibliography.write_text(_BIBLIOGRAPHY, "utf-8")
    user.run(user.program, "init", corpus)
    user.run("git", "switch", "--create", "papers", folder=corpus)
    items = user.ask(corpus, "import", SAMPLES / "tidal-lag-in-fjords.pdf", bibliography)["items"]
    expect([item["status"] for item in items] == ["added", "added"], f"two sources to be added, and got {items}")
    use_corpus(user, corpus)
    changes = user.ask(corpus, "review", "main")["changes"]
    expect([change["kind"] for change in changes] == ["added", "added"], f"a review of two sources, and got {changes}")
    return corpus


def use_corpus(user: User, corpus: Path) -> None:
    """Search it, make a commit that the hook lets through, and try one that it refuses."""
    found = user.ask(corpus, "find", "tidal lag grows with depth")
    expect(found["hits"] and len(found["unsearched"]) == 1, f"the phrase to be found and the stub named: {found}")
    expect(user.ask(corpus, "search", "lag", "in", "fjords")["hits"], "a passage")
    file = corpus / "sources" / found["unsearched"][0]["id"] / "source.json"
    record = json.loads(file.read_bytes())
    expect(record["authors"] == ["Hølm, Karin"], f"the author's name with its accent, and got {record['authors']}")

    def commit(year: object, status: int) -> str:
        file.write_text(json.dumps({**record, "year": year}, indent=2, ensure_ascii=False) + "\n", "utf-8")
        return "".join(user.run("git", "commit", "--all", "--message", "Mend the year", folder=corpus, status=status))

    commit(record["year"] + 1, status=0)
    said = commit("last year", status=1)
    expect("schema-invalid" in said, f"the hook to name the fault, and it said: {said}")
    user.run("git", "reset", "--hard", folder=corpus)


def use_shipped_files(user: User, corpus: Path) -> None:
    """The commands that need a file of the package other than code."""
    user.run(user.program, "check", "--explain", "schema-invalid", folder=corpus)
    user.run(user.program, "agents", "install", folder=corpus)
    user.run(user.program, "report", "--output", user.home / "site", folder=corpus)
    user.run(user.program, "init", "--ci", "github", folder=corpus)


def add_extra_as_told(user: User, corpus: Path) -> None:
    """`mcp` says how to get its extra, and starts once that very command has been run."""
    error = user.ask(corpus, "mcp", status=2)["error"]
    expect("the extra `mcp`" in error, f"the missing extra to be named, and got {error}")
    user.run(*shlex.split(error.partition("Install it with: ")[2]))
    user.run(user.program, "mcp", folder=corpus)
