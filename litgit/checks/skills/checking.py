"""`litgit skill check`: the library at a path, on disk or as it is staged."""

import os
from collections.abc import Mapping
from pathlib import Path

from litgit.checks.rules import Rules, rules_of
from litgit.checks.skills.files import DiskFiles, Files, StoredFiles
from litgit.checks.skills.folders import VALIDATION
from litgit.checks.skills.judging import LibraryReport, judge
from litgit.checks.skills.subject import Layout, Subject
from litgit.corpus.accepted import STANDALONE_FILE, parse_accepted, standalone_file
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.snapshot import StoredTree, WorkTree, staged_tree
from litgit.errors import LitgitError
from litgit.git.repository import find_repository
from litgit.libraries.layout import LEDGER, LIBRARIES, MASTER, OWN_SKILLS, SKILLS, Library, open_library

_Path = str | os.PathLike[str]


def check_library(
    path: _Path | None = None,
    corpus: Corpus | None = None,
    *,
    books: Mapping[str, str] | None = None,
    layout: Layout | None = None,
    staged: bool = False,
) -> LibraryReport:
    """`books` has texts by their references' slugs, besides those that the library or the corpus has at hand."""
    subject, tree = _subject_and_tree(path, corpus, layout, staged)
    rules = rules_for(subject.files.project, corpus)
    standalone = staged_acceptances(tree) if tree else _standalone_acceptances(subject.files.project)
    return judge(subject, rules, corpus, books=books, accepted={*rules.accepted, *standalone})


def subject_at(path: _Path | None, corpus: Corpus | None, layout: Layout | None, *, staged: bool) -> Subject:
    return _subject_and_tree(path, corpus, layout, staged)[0]


def libraries_named(path: _Path | None, corpus: Corpus | None) -> list[Path]:
    """A folder of libraries stands for them all, and so does a corpus. A file stands for the library that holds it."""
    try:
        folder = _folder_at(path, corpus)
    except LitgitError:
        if path is not None or corpus is None or not (found := _libraries_in(corpus.root / LIBRARIES)):
            raise
        return found
    return [folder] if _is_library(folder) else _libraries_in(folder) or _libraries_in(folder / LIBRARIES) or [folder]


def record_validation(report: LibraryReport) -> Path:
    """Writes `fidelity-ledger/validation.json`, as the predecessor's validator printed it."""
    errors, warnings = ([f"{p.path} — {p.message}" for p in found] for found in (report.errors, report.warnings))
    library = Library(report.project, report.project)
    library.write(VALIDATION, dump_json({"errors": errors, "warnings": warnings, "facts": report.facts}))
    return library.file(VALIDATION)


def rules_for(project: Path, corpus: Corpus | None) -> Rules:
    """A corpus's settings govern its own libraries. What it accepts counts for all, as `litgit accept` writes there."""
    rules = rules_of(WorkTree(corpus)) if corpus else Rules()
    return rules if corpus and project.is_relative_to(corpus.root) else Rules(accepted=rules.accepted)


def staged_acceptances(tree: StoredTree) -> set[str]:
    return set(parse_accepted(decode_text(tree.read(STANDALONE_FILE)))) if tree.stamp(STANDALONE_FILE) else set()


def _standalone_acceptances(project: Path) -> set[str]:
    top = next((folder for folder in (project, *project.parents) if (folder / ".git").exists()), project)
    files = (file for file in {top / STANDALONE_FILE, project / STANDALONE_FILE, standalone_file()} if file.is_file())
    return {accepted for file in files for accepted in parse_accepted(decode_text(file.read_bytes()))}


def _is_library(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in (MASTER, LEDGER)):
        return True
    # A folder of litgit's own skills stays behind, empty, when they are uninstalled.
    return any(entry.name not in OWN_SKILLS for entry in folder.glob(f"{SKILLS}/*"))


def _libraries_in(folder: Path) -> list[Path]:
    return sorted(child for child in folder.glob("*") if not child.is_symlink() and _is_library(child))


def _folder_at(path: _Path | None, corpus: Corpus | None) -> Path:
    """Unlike `open_library`, this takes a broken one, since saying what is broken is the job."""
    given = Path.cwd() if path is None else Path(path).resolve()
    if given.is_dir() and (_is_library(given) or (path is not None and given.name not in ("references", "skills"))):
        return given
    # A master further up may be another skill's, or a whole home folder's.
    nearest = next(filter(_is_library, given.parents[:2]), None) if given.exists() else None
    if nearest:
        return nearest
    if path is not None and corpus and not given.exists() and (named := corpus.root / LIBRARIES / path).is_dir():
        return named.resolve()
    return open_library(path).project


def _subject_and_tree(
    path: _Path | None, corpus: Corpus | None, layout: Layout | None, staged: bool
) -> tuple[Subject, StoredTree | None]:
    project, skill = _folder_at(path, corpus), None
    if project.parent.as_posix().endswith(f"/{SKILLS}") and layout in (None, "nested"):
        project, skill = project.parents[2], project.name
    files: Files = DiskFiles(project)
    if not staged:
        return Subject(files, layout, skill), None
    repository = find_repository(project)
    if repository is None:
        raise LitgitError(f"{project} is not in a git repository, so nothing of it is staged")
    prefix = repository.prefix_of(project)
    tree = staged_tree(repository, [prefix, STANDALONE_FILE] if prefix else [])
    return Subject(StoredFiles(tree, prefix), layout, skill), tree
