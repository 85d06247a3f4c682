"""Finding a Python of a given version: on the PATH, among pyenv's, or else from conda-forge."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def find_python(version: str) -> str | None:
    """The program itself, and not a virtual environment's link or pyenv's shim, which works only in some folders."""
    question = "import sys; print('%d.%d' % sys.version_info[:2], sys._base_executable)"
    for candidate in filter(None, _candidates(version)):
        answer = subprocess.run([candidate, "-c", question], capture_output=True, text=True).stdout.strip()
        if answer.startswith(f"{version} "):
            return answer.removeprefix(f"{version} ")
    return None


def _candidates(version: str) -> Iterator[str | Path | None]:
    yield sys.executable
    yield shutil.which(f"python{version}")
    yield from Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv").glob(f"versions/{version}.*/bin/python")
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", f"litgit-ci-python-{version}")
    if not (home / "bin/python").exists() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(home), "--channel", "conda-forge"]
        subprocess.run([*create, f"python={version}"], check=True)
    yield shutil.which(home / "bin/python")
