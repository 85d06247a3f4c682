"""Books and libraries for the tests of `skill new` and `skill add`."""

import shutil

import pytest
from harness import PROJECT

from litgit.skill.book import Book
from litgit.skill.scaffolding.creating import new_library

REAL = PROJECT.parent / "shared" / "data" / "predecessors" / "books-to-skill-refs"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="needs the real libraries in ../shared/data")


def book(title="The Tides of the North", authors=("Holm, Karin",), chapters=("Ebb", "Flood", "Slack"), **fields):
    text = "".join(f"# {name}\n\n" + f"{title} says that water moves in {name}. " * 40 + "\n\n" for name in chapters)
    fields = {"given": f"{title}.md", "origin": "book.md", "text": text, "format": "markdown", "pages": 3, **fields}
    return Book(title=title, authors=list(authors), **fields)


def pilotage():
    return book("Pilotage: A Manual", ("Berg, Ola",), ("Marks", "Lights", "Soundings"), year=2011)


def tide_library(folder, books=None, **options):
    return new_library("tides", books or [book()], folder, **{"purpose": "Plan coastal passages", **options}).library


def files_under(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def real_copy(name, folder):
    shutil.rmtree(folder / name, ignore_errors=True)
    return write_files(folder / name, files_under(REAL / name))
