"""The corpora of one size, and a papis library of the same works. Each is built when first needed, and can be kept."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.speed.works import Work, invent, write_bibliography, write_papis_entry, write_pdfs, write_texts
from benchmarks.timing import LITGIT, Run, new_corpus, require, run

PAPERS = 40
TURNS = 9
_BUILT = "as-built"  # a git tag
# litgit and git both read again a file that was written just now, whatever their caches say.
_SETTLING_SECONDS = 2.1
_WORTH_FLUSHING = 1000


@dataclass
class Workspace:
    home: Path
    size: int
    real_pdfs: Path | None = None
    turns: int = TURNS

    @cached_property
    def folder(self) -> Path:
        folder = self.home / f"{self.size}-sources"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @cached_property
    def works(self) -> list[Work]:
        return invent(self.size, "key", with_copies=True)

    @cached_property
    def texts(self) -> Path:
        return _kept(self.folder / "texts", lambda folder: write_texts(folder, self.works))

    @cached_property
    def bibliography(self) -> Path:
        return write_bibliography(self.folder / "stubs.bib", self.works)

    @cached_property
    def corpus(self) -> Path:
        """Every source has a text."""
        return self._corpus("corpus", lambda: self.texts)

    @cached_property
    def stubs(self) -> Path:
        return self._corpus("stubs", lambda: self.bibliography)

    @cached_property
    def papis_library(self) -> Path:
        def fill(library: Path) -> None:
            for work in self.works:
                write_papis_entry(library / work.key / "info.yaml", work)
            for words in (("init",), ("add", "."), ("commit", "-qm", "Add"), ("tag", _BUILT)):
                run(library, "git", *words)

        library = _kept(self.folder / "papis", fill)
        _restore(library)
        settings = emptied(self.folder / "papis-settings")
        (settings / "config").write_text(f"[settings]\ndefault-library = papers\n[papers]\ndir = {library}\n", "utf-8")
        self._run_papis("list", "--all")  # fills its cache
        return library

    @cached_property
    def new_works(self) -> list[Work]:
        return invent(PAPERS, "new", with_copies=False)

    @cached_property
    def invented_pdfs(self) -> list[Path]:
        folder = _kept(self.home / "invented-pdfs", lambda folder: write_pdfs(folder, self.new_works))
        return [folder / f"{work.key}.pdf" for work in self.new_works]

    @property
    def all_sources(self) -> str:
        """What a command prints if it has covered the whole corpus."""
        return f"{self.size:,} sources"

    @property
    def all_texts(self) -> str:
        return f"{self.size:,} texts"

    def forget_caches(self) -> None:
        shutil.rmtree(self.corpus / ".litgit", ignore_errors=True)

    def litgit(self, *words: str | Path, statuses: tuple[int, ...] = (0,)) -> Run:
        return run(self.corpus, *LITGIT, *words, statuses=statuses)

    def papis(self, *words: str | Path) -> Run:
        require(self.papis_library.is_dir(), "The papis library is missing.")
        return self._run_papis(*words)

    def import_afresh(self, name: str, given: Path) -> Run:
        """Builds the corpus of this name, in place of any that was kept."""
        corpus = new_corpus(emptied(self.folder / name))
        imported = run(corpus, *LITGIT, "import", given)
        count = committed_sources(corpus)
        require(count == self.size, f"Importing {given} committed {count} sources of {self.size}.")
        run(corpus, "git", "tag", _BUILT)
        _mark_of(corpus).touch()
        self.settle(corpus)
        return imported

    def settle(self, repository: Path) -> None:
        """Lets the last writes age and reach the disk, so that they do not slow what is timed next."""
        if self.size >= _WORTH_FLUSHING:
            os.sync()
            time.sleep(_SETTLING_SECONDS)
        run(repository, "git", "status", "--short")

    @contextlib.contextmanager
    def changing(self, repository: Path) -> Iterator[Path]:
        """Afterwards it is as it was built."""
        try:
            yield repository
        finally:
            _restore(repository)
            self.settle(repository)

    def _corpus(self, name: str, given: Callable[[], Path]) -> Path:
        corpus = self.folder / name
        if not _mark_of(corpus).exists():
            announce(f"building {corpus}")
            self.import_afresh(name, given())
        _restore(corpus)
        run(corpus, *LITGIT, "hooks", "install")  # a kept corpus may have the hook of an older litgit
        return corpus

    def _run_papis(self, *words: str | Path) -> Run:
        settings = str(self.folder / "papis-settings")
        return run(self.folder, "papis", *words, variables={"PAPIS_CONFIG_DIR": settings, "PAPIS_CACHE_DIR": settings})


def announce(step: str) -> None:
    print(f"        {step}", file=sys.stderr, flush=True)


def committed_sources(corpus: Path) -> int:
    return len(run(corpus, "git", "ls-tree", "HEAD", "sources/").output.splitlines())


def emptied(folder: Path) -> Path:
    _mark_of(folder).unlink(missing_ok=True)
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def _kept(folder: Path, fill: Callable[[Path], None]) -> Path:
    if not _mark_of(folder).exists():
        announce(f"building {folder}")
        fill(emptied(folder))
        _mark_of(folder).touch()
    return folder


def _mark_of(folder: Path) -> Path:
    """A folder without this file beside it was left half built."""
    return folder.with_name(f"{folder.name}.built")


def _restore(repository: Path) -> None:
    # Named outright, since git would otherwise look upwards for a repository if this one were damaged.
    git = ("git", "--git-dir=.git", "--work-tree=.")
    run(repository, *git, "reset", "--quiet", "--hard", _BUILT)
    run(repository, *git, "clean", "--quiet", "--force", "-d")
    for link in repository.glob("pdfs/*.pdf"):
        link.unlink()
