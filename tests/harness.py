"""Running litgit and git as a user does."""

import contextlib
import json
import os
import pty
import shutil
import subprocess
import sys
import termios
from pathlib import Path

import pytest
from warm_start import WARM_START

_ALL_PROGRAMS_REQUIRED = bool(os.environ.get("REQUIRE_OPTIONAL_PROGRAMS"))
PROJECT = Path(__file__).resolve().parent.parent
SAMPLES = PROJECT / "examples" / "papers"
LITGIT = (sys.executable, "-P", "-m", "litgit")


def needs(*programs):
    """Skips a test where an optional program is missing. CI sets the variable, so that there it fails instead."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not _ALL_PROGRAMS_REQUIRED, reason=f"needs {', '.join(missing)}")


class Place:
    """A folder in which commands are run. Each must exit with the status given, and without a traceback."""

    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.path / name

    def __fspath__(self):
        return str(self.path)

    def run(self, *command, status=0, env=None, stdin=""):
        words, env = [os.fspath(word) for word in command], {**os.environ, **(env or {})}
        done = WARM_START.run(words[len(LITGIT) :], self, env, stdin) if command[: len(LITGIT)] == LITGIT else None
        done = done or subprocess.run(
            words, cwd=self.path, env=env, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
        )
        said = done.stdout + done.stderr
        assert "Traceback" not in said, said
        assert "a bug in litgit" not in said, said
        assert status is None or done.returncode == status, f"exit {done.returncode}: {said}"
        return done

    def litgit(self, *words, **options):
        return self.run(*LITGIT, *words, **options)

    def ask(self, *words, **options):
        return json.loads(self.litgit("--json", *words, **options).stdout)

    def git(self, *words, **options):
        return self.run("git", *words, **options).stdout.rstrip("\n")

    def write(self, name, content, *, executable=False):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if executable:
            path.chmod(0o755)
        return path

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def paper(self, name="tides.md", title="Tides of the North", author="Holm, Karin", year=1998, body=None):
        body = body or f"This is the text of {title}.\nIt has two sentences."
        return self.write(name, f"---\ntitle: {json.dumps(title)}\nauthor: {author}\nyear: {year}\n---\n\n{body}\n")

    def add(self, path, *flags):
        """Import one file, and return its source's id."""
        (item,) = self.ask("import", path, *flags)["items"]
        return item["id"]

    def source(self, source_id, text=None, **fields):
        """Write a source by hand. A field given as `...` is left out."""
        record = {"id": source_id, "bib_key": source_id, "title": "A Title", "authors": ["Holm, Karin"]}
        record |= {"fulltext": "no" if text is None else "yes", **fields}
        record = {key: value for key, value in record.items() if value is not ...}
        self.write(f"sources/{source_id}/source.json", json.dumps(record, indent=2, ensure_ascii=False) + "\n")
        if text is not None:
            self.write(f"sources/{source_id}/text.md", text)
        return f"sources/{source_id}/source.json"

    def record(self, source_id):
        return json.loads(self.read(f"sources/{source_id}/source.json"))

    def edit(self, source_id, **fields):
        record = {**self.record(source_id), **fields}
        self.write(f"sources/{source_id}/source.json", json.dumps(record, indent=2, ensure_ascii=False) + "\n")

    def set_limits(self, **limits):
        self.write("litgit.json", json.dumps({"format_version": 1, "limits": limits}))

    def commit_all(self, message="Edit", *flags):
        self.git("add", "--all")
        self.git("commit", "-m", message, *flags)

    def refused(self, *words, **options):
        """What git said in refusing to make a commit."""
        before = self.git("rev-parse", "HEAD")
        done = self.run("git", *(words or ("commit", "-m", "Bad")), status=1, **options)
        assert self.git("rev-parse", "HEAD") == before
        return done.stdout + done.stderr

    def subjects(self):
        return self.git("log", "--format=%s").split("\n")

    def committed_paths(self, revision="HEAD"):
        return self.git("show", "--name-only", "--format=", revision).split("\n")

    def changes(self):
        return self.git("status", "--porcelain", "--untracked-files=all").splitlines()

    def problems(self, *words, status=1):
        return [(p["code"], p["path"], p["line"]) for p in self.ask("check", *words, status=status)["problems"]]


def with_startup_code(tmp_path, code):
    """An environment in which every Python process, workers included, first runs the code."""
    Place(tmp_path / "startup").write("sitecustomize.py", code)
    return {"PYTHONPATH": str(tmp_path / "startup")}


def draw_pdf(path, pages, **options):
    """A page is its lines of text, or None for a picture."""
    from PIL import Image
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path), invariant=True, **options)
    for page in pages:
        if page is None:
            canvas.drawInlineImage(Image.linear_gradient("L"), 0, 0, 595, 842)
        for number, line in enumerate(page.split("\n") if page else ()):
            canvas.drawString(72, 500 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return path


def on_a_terminal(place, words, typed):
    """Run litgit with a terminal for input and notes. Returns its exit status, its results and what it showed."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    command = [*LITGIT, *map(os.fspath, words)]
    with subprocess.Popen(command, cwd=place, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE) as process:
        os.close(terminal)
        os.write(screen, typed.encode())
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while piece := os.read(screen, 4096):
                shown += piece
        printed = process.stdout.read().decode()
    os.close(screen)
    return process.returncode, printed, shown.decode()
