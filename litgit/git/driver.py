"""Registering the merge driver. `.gitattributes` only names it: what runs is in each clone's own configuration."""

import re
import shlex
import sys
from pathlib import Path

from litgit.git.repository import Repository
from litgit.resources import read_resource

DRIVER = "litgit"

_SECTION = f"merge.{DRIVER}"
_PYTHON = re.compile(r"python=(.*?); before=", re.DOTALL)


def register_driver(repository: Repository) -> None:
    lines = (line.strip() for line in read_resource("hooks", "merge-driver.sh").split("\n"))
    script = " ".join(line for line in lines if line and not line.startswith("#"))
    # git expands what follows a percent sign, even between quotes.
    command = script.replace("@PYTHON@", shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%"))
    if _command(repository) != command:
        repository.read("config", "--local", "--replace-all", f"{_SECTION}.driver", command)


def unregister_driver(repository: Repository) -> None:
    if _command(repository) is not None:
        repository.read("config", "--local", "--remove-section", _SECTION)


def driver_python(repository: Repository) -> str | None:
    """The registered driver's Python, quoted for the shell. Empty for a driver that someone wrote by hand."""
    command = _command(repository)
    if command is None:
        return None
    found = _PYTHON.search(command)
    return found[1].replace("%%", "%") if found else ""


def names_driver(repository: Repository, path: str) -> bool:
    """Whether git's attributes send this file to the driver."""
    return repository.read("check-attr", "-z", "merge", "--", path).split(b"\0")[2:3] == [DRIVER.encode()]


def _command(repository: Repository) -> str | None:
    return repository.ask("config", "--local", f"{_SECTION}.driver")
