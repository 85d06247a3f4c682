"""Where a library's files lie, in each layout, and writing them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litgit.corpus.cache import write_atomically
from litgit.corpus.coverage import decode_text
from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.text.decoding import DecodingError

LIBRARIES = "libraries"  # in a corpus

# Relative to the project.
SKILLS = ".agents/skills"
# What `litgit agents install` puts there. They are no libraries, and do not make one of the folder around them.
OWN_SKILLS = ("litgit-corpus", "litgit-claim-search", "litgit-expand", "litgit-distil")
LEDGER = "fidelity-ledger"
MANIFEST = f"{LEDGER}/source-manifest.json"
COVERAGE = f"{LEDGER}/coverage-audit.md"
SUITE = f"{LEDGER}/acceptance-suite.json"
RESULTS = f"{LEDGER}/acceptance-results.json"
READING_LEDGER = f"{LEDGER}/reading-ledger.json"
READING_REPORT = f"{LEDGER}/reading-report.json"

# Relative to the skill's root.
MASTER = "SKILL.md"
REFERENCES = "references"
TOPIC_INDEX = f"{REFERENCES}/topic-index.md"
REFERENCE_NAME = re.compile(r"reference-.+\.md")


@dataclass(frozen=True)
class Library:
    """`root` holds SKILL.md. It is the `project` itself, except in the nested layout."""

    project: Path
    root: Path

    @property
    def name(self) -> str:
        return self.root.name

    @property
    def skill_root(self) -> str:
        return self.root.relative_to(self.project).as_posix()

    def in_root(self, path: str) -> str:
        """A path relative to the skill's root, made relative to the project."""
        return (self.root / path).relative_to(self.project).as_posix()

    def references(self) -> list[str]:
        """Relative to the skill's root, and sorted. The oldest layout has them beside SKILL.md."""
        files = [*self.root.glob(f"{REFERENCES}/*.md"), *self.root.glob("*.md")]
        return sorted(file.relative_to(self.root).as_posix() for file in files if REFERENCE_NAME.fullmatch(file.name))

    def file(self, path: str) -> Path:
        """A path relative to the project. A library may be a stranger's, so one that leads out of it is refused."""
        file = self.project / path
        if "\0" in path or not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(self.project)):
            raise LitgitError(f"{path!r} leads out of the library in {self.project}")
        return file

    def read_bytes(self, path: str) -> bytes | None:
        file = self.file(path)
        return file.read_bytes() if file.is_file() else None

    def read(self, path: str) -> str | None:
        content = self.read_bytes(path)
        try:
            return None if content is None else decode_text(content)
        except DecodingError as error:
            raise LitgitError(f"{self.project / path} {error}") from None

    def write(self, path: str, content: str | bytes) -> None:
        """Whole or not at all."""
        file = self.file(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, content.encode() if isinstance(content, str) else content)

    def make_private_folder(self) -> None:
        """`.litgit/`, which git ignores: for the books' texts, locks and unfinished work."""
        if not self.file(f"{CACHE}/.gitignore").is_file():
            self.write(f"{CACHE}/.gitignore", "*\n")

    def write_private(self, path: str, content: str | bytes) -> None:
        self.make_private_folder()
        self.write(f"{CACHE}/{path}", content)

    def read_private(self, path: str) -> str | None:
        return self.read(f"{CACHE}/{path}")


def parse_json_file(path: str, content: bytes) -> Any:
    """`path` is only for the error's message."""
    try:
        return parse_json(content)
    except JsonError as error:
        raise LitgitError(f"{path}, line {error.line}: {error}") from None


def nested_library(project: Path, name: str) -> Library:
    return Library(project, project / SKILLS / name)


def library_at(folder: Path) -> Library | None:
    """The library whose project, or whose skill's root, is this absolute path."""
    if (folder / MASTER).is_file():
        is_nested = folder.parent.as_posix().endswith(f"/{SKILLS}")
        return Library(folder.parents[2] if is_nested else folder, folder)
    roots = sorted(master.parent for master in folder.glob(f"{SKILLS}/*/{MASTER}"))
    roots = [root for root in roots if root.name not in OWN_SKILLS]
    if len(roots) > 1:
        raise LitgitError(f"{folder / SKILLS} has {len(roots)} skills. Name the folder of one.")
    return Library(folder, roots[0]) if roots else None


def open_library(path: str | os.PathLike[str] | None = None, corpus_root: Path | None = None) -> Library:
    """The one at a path, or of that name in a corpus. With no path, the one around the working directory."""
    if path is None:
        here = Path.cwd()
        folders = [folder for folder in (here, *here.parents) if folder == here or (folder / LEDGER).is_dir()]
    else:
        given = Path(path).resolve()
        folders = [given.parent if given.name == MASTER else given]
        folders += [corpus_root / LIBRARIES / path] if corpus_root else []
    if library := next(filter(None, map(library_at, folders)), None):
        return library
    where = "here" if path is None else f"in {os.fspath(path)}"
    raise LitgitError(f"there is no skill library {where}: no {MASTER}, and none under {SKILLS}/. See `litgit skill`.")
