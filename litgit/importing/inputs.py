"""From the files, folders and globs that a user names to documents. Whatever is left out gets a reason."""

import glob
import hashlib
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from litgit.bibliography.recognising import is_named_as_a_bibliography, recognise_bibliography
from litgit.convert.document import ConversionError
from litgit.convert.formats import UnsupportedFormatError, is_named_as_a_document, recognise
from litgit.corpus.catalog import Entry
from litgit.corpus.corpus import Corpus, is_corpus
from litgit.corpus.layout import LOCAL_TEXTS, ORIGINALS, OWN_PATHS, REPORT_FILE_LIST, SOURCES
from litgit.corpus.links import committed_links
from litgit.corpus.settings import Limits
from litgit.corpus.source_formats import KEEP_THEIR_LINES
from litgit.corpus.sparse import SparseCheckout
from litgit.errors import describe_os_error
from litgit.fetching.identifiers import Identifier, recognise_identifier, why_no_identifier
from litgit.fetching.redacting import without_secrets
from litgit.system import usable_cores
from litgit.text.cleaning import clean_text

if TYPE_CHECKING:
    from litgit.importing.holdings import Holdings

Item = TypeVar("Item")
Result = TypeVar("Result")

_OWN, _HIDDEN = "is part of a corpus", "is hidden"
_LEADS_OUT = "is, or lies beyond, a committed link that leads out of the repository"
_ZOTERO_DATABASE = "zotero.sqlite"


@dataclass(frozen=True)
class InputFile:
    given: str
    path: Path
    source_format: str
    size: int
    modified_ns: int
    sha256: str
    # For a file with no lasting place: finds the source of which it is a new version.
    find_earlier: Callable[["Holdings"], Entry | None] | None = None

    @property
    def name(self) -> str:
        return _stored_name(self.path)

    def has_changed(self) -> bool:
        try:
            facts = self.path.stat()
        except OSError:
            return True
        return (facts.st_size, facts.st_mtime_ns) != (self.size, self.modified_ns)


@dataclass(frozen=True)
class BibliographyFile:
    given: str
    path: Path

    @property
    def name(self) -> str:
        return _stored_name(self.path)


@dataclass(frozen=True)
class LeftOut:
    given: str
    status: Literal["failed", "skipped"]
    reason: str


Input = InputFile | BibliographyFile | LeftOut


class _Found(NamedTuple):
    path: str
    named: bool  # as opposed to met in a folder or matched by a glob


def gather_inputs(corpus: Corpus, paths: Sequence[str | os.PathLike[str]]) -> list[Input]:
    """In the order given, and by name within a folder."""
    return [
        LeftOut(one.given, "failed", "is no file, but an identifier or an address")
        if isinstance(one, Identifier)
        else one
        for one in gather_with_identifiers(corpus, paths)
    ]


def gather_with_identifiers(corpus: Corpus, names: Sequence[str | os.PathLike[str]]) -> list[Input | Identifier]:
    """A file always wins over an identifier."""
    SparseCheckout(corpus).require_all_records()
    found = list(dict.fromkeys(item for name in names for item in _expand(name, corpus)))
    limits = corpus.settings.limits
    return _on_all_cores(lambda f: (_bibliography(f) or _examine(f, limits)) if isinstance(f, _Found) else f, found)


def examine_files(paths: Sequence[Path], limits: Limits) -> list[InputFile | LeftOut]:
    return _on_all_cores(lambda path: examine_file(path, limits), paths)


def _on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Threads will do, since hashing lets go of the interpreter."""
    cores = usable_cores()
    share = max(1, len(items) // (8 * cores))
    shares = [items[start : start + share] for start in range(0, len(items), share)]
    with ThreadPoolExecutor(cores) as pool:
        return [result for results in pool.map(lambda some: list(map(work, some)), shares) for result in results]


def _bibliography(found: _Found) -> BibliographyFile | None:
    path = Path(found.path).absolute()
    try:
        if not path.is_file():
            return None
        # If one that was named is none, its reader can best say why.
        is_one = recognise_bibliography(path, path.name) or (found.named and is_named_as_a_bibliography(path.name))
    except OSError:
        return None
    return BibliographyFile(found.path, path) if is_one else None


def _stored_name(path: Path) -> str:
    """The file's name as a record can hold it, on whatever system and in whatever bytes it was written."""
    return clean_text(os.fsencode(path.name).decode(errors="replace")) or "unnamed"


def is_routine(item: LeftOut) -> bool:
    """Whether it was left out for a reason that will surprise nobody."""
    return item.reason in (_OWN, _HIDDEN)


def _expand(name: str | os.PathLike[str], corpus: Corpus) -> Iterator[_Found | LeftOut | Identifier]:
    given = os.fspath(name)
    # `paper [2].pdf` is a name before it is a pattern.
    path = given if os.path.lexists(given) else os.path.expanduser(given)
    named = os.path.lexists(path)
    matches = [path] if named else sorted(glob.glob(path, recursive=True))
    if not matches:
        identifier = recognise_identifier(name) if isinstance(name, str) else None
        yield identifier or LeftOut(without_secrets(given), "failed", _why_no_file(given))
    seen: set[str] = set()
    for match in matches:
        if committed_links(corpus).way_out(match):
            yield LeftOut(match, "skipped", _LEADS_OUT)
        elif Path(os.path.realpath(match)).is_relative_to(corpus.root / SOURCES):
            yield LeftOut(match, "skipped", _OWN)
        elif not os.path.isdir(match):
            yield _Found(match, named)
        elif walked := list(_walk(corpus, match, seen)):
            yield from walked
        elif named:
            yield LeftOut(match, "skipped", "is a folder with no files")


def _why_no_file(given: str) -> str:
    return "matches no file" if glob.has_magic(given) else why_no_identifier(given) or "does not exist"


def _walk(corpus: Corpus, top: str, seen: set[str]) -> Iterator[_Found | LeftOut]:
    folders = [top]
    while folders:
        folder = folders.pop()
        real = os.path.realpath(folder)
        if real in seen:  # a link leads back to it
            continue
        seen.add(real)
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            yield LeftOut(folder, "failed", f"cannot be read: {describe_os_error(error)}")
            continue
        if _ZOTERO_DATABASE in names:  # which knows what the files around it are, and which are in the trash
            yield _Found(os.path.join(folder, _ZOTERO_DATABASE), named=True)
            continue
        inner, is_corpus_root, is_originals = [], is_corpus(Path(folder)), _is_originals_folder(Path(real))
        for name in names:
            path = os.path.join(folder, name)
            if name.startswith("."):
                yield LeftOut(path, "skipped", _HIDDEN)
            elif (
                (is_corpus_root and name in (*OWN_PATHS, LOCAL_TEXTS))
                or (is_originals and _is_placed(Path(path)))
                or os.path.isfile(os.path.join(path, REPORT_FILE_LIST))
            ):
                yield LeftOut(path, "skipped", _OWN)
            elif os.path.islink(path) and committed_links(corpus).way_out(path):
                yield LeftOut(path, "skipped", _LEADS_OUT)
            elif _belongs_to_saved_page(path):
                yield LeftOut(path, "skipped", "holds the pictures and frames of a saved web page")
            elif os.path.isdir(path):
                inner.append(path)
            else:
                yield _Found(path, named=False)
        folders += reversed(inner)


def _belongs_to_saved_page(path: str) -> bool:
    page = re.sub(r"(?:_files|-Dateien|_fichiers|_archivos)$", "", path)
    return page != path and any(os.path.isfile(page + suffix) for suffix in (".html", ".htm"))


def _is_originals_folder(folder: Path) -> bool:
    return folder.name == ORIGINALS and is_corpus(folder.parent)


def _is_placed(file: Path) -> bool:
    """Whether litgit put it under `pdfs/`. People drop their own files there too."""
    return os.path.isdir(file.parent / ".." / SOURCES / file.stem)


def examine_file(path: Path, limits: Limits) -> InputFile | LeftOut:
    return _examine(_Found(str(path), named=True), limits)


def sha256_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(corpus: Corpus, folder: str) -> Iterator[Path]:
    """Every file that an import of the folder would look at."""
    found = _walk(corpus, folder, set()) if os.path.isdir(folder) else [_Found(folder, named=True)]
    return (Path(item.path).absolute() for item in found if isinstance(item, _Found))


def _examine(found: _Found, limits: Limits) -> InputFile | LeftOut:
    path = Path(found.path).absolute()
    # Something that cannot be read is a failure if the user seems to have meant it, and is otherwise just in the way.
    meant: Literal["failed", "skipped"] = "failed" if found.named or is_named_as_a_document(path.name) else "skipped"
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            return LeftOut(found.path, meant, "is not a regular file")
        source_format = recognise(path, path.name)
        if source_format in KEEP_THEIR_LINES and meant == "skipped":
            return LeftOut(found.path, meant, "has no .txt or .md ending; name it on its own to import it as text")
        if facts.st_size > limits.file_bytes:
            reason = f"is larger than {limits.file_bytes:,} bytes (limits.file_bytes in litgit.json)"
            return LeftOut(found.path, "failed", reason)
        sha256 = sha256_of_file(path)
    except ConversionError as error:
        return LeftOut(found.path, meant if isinstance(error, UnsupportedFormatError) else "failed", str(error))
    except OSError as error:
        is_dead_link = isinstance(error, FileNotFoundError) and path.is_symlink()
        reason = "is a link to a file that is gone" if is_dead_link else f"cannot be read: {describe_os_error(error)}"
        return LeftOut(found.path, meant, reason)
    return InputFile(found.path, path, source_format, facts.st_size, facts.st_mtime_ns, sha256)
