"""The wheel, the demo and the library, as their users meet them."""

import importlib.metadata
import os
import re
import shutil
import sys
import sysconfig
import tomllib
import zipfile

from harness import PROJECT, SAMPLES, Place


def test_the_wheel_holds_all_that_the_main_job_needs(tmp_path):
    Place(PROJECT).run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    # A bare environment that borrows the dependencies, but not the `.pth` file that leads to this checkout.
    Place(tmp_path).run(sys.executable, "-m", "venv", "--without-pip", "env")
    packages = next(tmp_path.glob("env/lib/*/site-packages"))
    (packages / "wheel.pth").write_text(f"{tmp_path / 'installed'}\n{sysconfig.get_path('purelib')}\n")
    python, corpus = tmp_path / "env/bin/python", Place(tmp_path / "corpus")
    assert corpus.run(python, "-c", "import litgit; print(litgit.__file__)").stdout.startswith(str(tmp_path))
    corpus.run(python, "-m", "litgit", "init", "--from", SAMPLES)
    corpus.run(python, "-m", "litgit", "find", "tidal lag")
    corpus.run(python, "-m", "litgit", "agents", "install")
    corpus.git("add", corpus.source("bad", year="x"))
    assert "schema-invalid" in corpus.refused()


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["mcp"], *extras["semantic"]]
    declared = {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}
    imported = set()
    for path in (PROJECT / "litgit").rglob("*.py"):
        for statement in re.findall(r"^ *((?:from|import) [\w.]+(?: import\b|$| as ))", path.read_text("utf-8"), re.M):
            imported.add(statement.split()[1].partition(".")[0])
    providers = importlib.metadata.packages_distributions()
    assert "requests" in imported
    for module in sorted(imported - sys.stdlib_module_names - {"litgit"}):
        assert declared & {name.lower().replace("_", "-") for name in providers.get(module, ())}, module


def test_the_demo_on_a_users_own_folder_with_no_git_identity(tmp_path, inbox):
    Place(tmp_path / "project/examples").write("demo.py", (PROJECT / "examples/demo.py").read_bytes())
    shutil.copy(next(SAMPLES.glob("*.pdf")), inbox)
    inbox.write("empty.pdf", "")
    env = {"LITGIT_DEMO_FROM": str(inbox.path), "GIT_CONFIG_GLOBAL": os.devnull}
    done = Place(tmp_path / "project").run(sys.executable, "examples/demo.py", env=env)
    assert "2 inputs: 1 added, 1 failed" in done.stdout
    assert "authors-joined" in done.stderr
    assert ("Verified at" in done.stdout, "quote-near" in done.stderr) == (True, True)
    assert re.search(r":L\d+.*  pages? \d", done.stdout)
    assert "in tier A" in done.stdout


def test_the_examples_in_the_library_manual_run(tmp_path):
    manual = (PROJECT / "docs/reference/python.md").read_text("utf-8")
    # The one that leads the page is run with the tests of `litgit.open`.
    first, growing, distilling = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[1:]
    shutil.copytree(SAMPLES, tmp_path / "papers")
    printed = Place(tmp_path).run(sys.executable, "-c", first).stdout
    assert (printed.count("added"), len(re.findall(r":L\d+", printed))) == (4, 2)
    printed = Place(tmp_path).run(sys.executable, "-c", f"input = lambda question: 'y'\n{growing}").stdout
    assert printed.startswith("stub akerlind_1987_friction")
    shutil.copytree(PROJECT / "examples/books", tmp_path / "books")
    printed = Place(tmp_path).run(sys.executable, "-c", distilling).stdout
    assert "reference-eldevane-patient-gauge.md" in printed


def test_each_command_loads_as_the_first_module(tmp_path):
    """A circle of imports shows only when it is entered at the wrong place, and most tests start with all loaded."""
    commands = sorted(path.stem for path in PROJECT.glob("litgit/cli/commands/[a-z]*.py"))
    code = f"""
import importlib, sys
for command in {commands}:
    for name in [name for name in sys.modules if name.startswith("litgit")]:
        del sys.modules[name]
    print(importlib.import_module("litgit.cli.commands." + command).__name__)
"""
    assert len(Place(tmp_path).run(sys.executable, "-c", code).stdout.split()) == len(commands)
