"""Install litgit in each way that a user may, on the oldest and the newest Python, and do the main job with it.

It needs a package index, so it is not among the tests. `make installs` runs it.
"""

import json
import os
import re
import shutil
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

from interpreters import find_python
from main_job import FailedError, User, add_extra_as_told, do_main_job, expect, use_corpus, use_shipped_files

OLDEST, NEWEST = "3.11", "3.13"
PROJECT = Path(__file__).resolve().parents[2]
_TOOLS = Path(sys.executable).parent


class Release(NamedTuple):
    repository: Path
    wheel: Path
    sdist: Path
    pythons: dict[str, str]


def wheel_with_lowest_dependencies(user: User, release: Release) -> None:
    environment, requirements = user.home / "env", release.repository / "pyproject.toml"
    user.run("uv", "venv", "--python", release.pythons[OLDEST], environment)
    # A wheel's own dependencies are not "direct", so they are named too.
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:", "--requirements", str(requirements))
    user.run("uv", "pip", "install", "--python", environment, *lowest, release.wheel)
    listed = json.loads(user.run("uv", "pip", "list", "--python", environment, "--format", "json")[0])
    installed = {_plain(package["name"]): _plain(package["version"]) for package in listed}
    for requirement in tomllib.loads(requirements.read_text("utf-8"))["project"]["dependencies"]:
        name, bound = map(_plain, re.split(">=|,", requirement)[:2])
        expect(installed[name] == bound, f"{requirement} at its lower bound, and got {installed[name]}")
    user.program = environment / "bin" / "litgit"
    use_shipped_files(user, do_main_job(user, "corpus"))


def wheel_with_pip(user: User, release: Release) -> None:
    environment = user.home / "env"
    user.run(release.pythons[NEWEST], "-m", "venv", "--without-pip", environment)
    user.run(sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile", release.wheel)
    user.program = environment / "bin" / "litgit"
    add_extra_as_told(user, do_main_job(user, "corpus"))


def sdist_with_pipx(user: User, release: Release) -> None:
    user.variables |= {"PIPX_HOME": str(user.home / "pipx"), "PIPX_BIN_DIR": str(user.program.parent)}
    user.variables["PIPX_MAN_DIR"] = str(user.home / "man")
    user.run("pipx", "install", "--python", release.pythons[OLDEST], release.sdist)
    corpus = do_main_job(user, "before")
    user.run("pipx", "reinstall", "--python", release.pythons[NEWEST], "litgit")
    _expect_python(user.home / "pipx" / "venvs" / "litgit", NEWEST)
    use_corpus(user, corpus)
    add_extra_as_told(user, do_main_job(user, "after"))


def git_url_with_uv_tool(user: User, release: Release) -> None:
    user.variables |= {"UV_TOOL_DIR": str(user.home / "tools"), "UV_TOOL_BIN_DIR": str(user.program.parent)}
    user.run("uv", "tool", "install", "--python", release.pythons[OLDEST], f"git+{release.repository.as_uri()}")
    corpus = do_main_job(user, "before")
    package = release.repository / "litgit" / "__init__.py"
    package.write_bytes(re.sub(rb'__version__ = ".*"', b'__version__ = "999.0"', package.read_bytes()))
    user.run("git", "commit", "--all", "--message", "Release again", folder=release.repository)
    user.run("uv", "tool", "upgrade", "--python", release.pythons[NEWEST], "litgit")
    _expect_python(user.home / "tools" / "litgit", NEWEST)
    expect("999.0" in user.run(user.program, "--version")[0], "the upgrade to bring the new version")
    use_corpus(user, corpus)
    add_extra_as_told(user, do_main_job(user, "after"))


WAYS = {
    f"the wheel on {OLDEST}, with each dependency at its lower bound": wheel_with_lowest_dependencies,
    f"the wheel on {NEWEST}, with pip": wheel_with_pip,
    f"the sdist on {OLDEST} with pipx, then reinstalled on {NEWEST}": sdist_with_pipx,
    f"a git URL on {OLDEST} with uv tool, then upgraded on {NEWEST}": git_url_with_uv_tool,
}


def main() -> int:
    pythons = {version: python for version in (OLDEST, NEWEST) if (python := find_python(version))}
    if missing := [version for version in (OLDEST, NEWEST) if version not in pythons]:
        print(f"Python {' and '.join(missing)}: not on the PATH, not in pyenv, and micromamba is not there to get it.")
        return 2
    failures = 0
    with tempfile.TemporaryDirectory(prefix="litgit-installs-") as scratch:
        _offer_installers(Path(scratch, "installers"))
        release = _build(User(Path(scratch, "maker")), pythons)
        for number, (name, way) in enumerate(WAYS.items()):
            start = time.monotonic()
            try:
                way(User(Path(scratch, f"Zoë's home {number}")), release)
                print(f"Works: {name} ({time.monotonic() - start:.0f} s)", flush=True)
            except FailedError as error:
                print(f"FAILED: {name}: {error}", flush=True)
                failures += 1
    return 1 if failures else 0


def _offer_installers(folder: Path) -> None:
    """Put them on the PATH, without the checkout's litgit that lies beside them."""
    folder.mkdir()
    for name in ("pipx", "uv"):
        (folder / name).symlink_to(_TOOLS / name)
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def _build(maker: User, pythons: dict[str, str]) -> Release:
    """From a copy of the work tree, so that what is not yet committed counts."""
    repository, built = maker.home / "litgit", maker.home / "built"
    listed = maker.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=PROJECT)[0]
    for name in (name for name in listed.split("\0") if (PROJECT / name).is_file()):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, repository / name)
    for words in (("init",), ("add", "--all"), ("commit", "--quiet", "--message", "Release")):
        maker.run("git", *words, folder=repository)
    maker.run("uv", "build", "--python", sys.executable, "--sdist", "--wheel", "--out-dir", built, repository)
    return Release(repository, next(built.glob("*.whl")), next(built.glob("*.tar.gz")), pythons)


def _expect_python(environment: Path, version: str) -> None:
    expect((environment / "lib" / f"python{version}").is_dir(), f"{environment} to have Python {version} now")


def _plain(word: str) -> str:
    """One spelling for a package's name, and for a version."""
    return re.sub(r"[._]", "-", re.sub(r"(\.0)+$", "", word.lower()))


if __name__ == "__main__":
    sys.exit(main())
