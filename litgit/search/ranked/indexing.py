"""Keeping the index of passages in step with the texts.

The index holds terms and line numbers, never text. A sealed manifest says what it was built from and which files it
consists of, so that an index which was damaged, or left half written, is built again.
"""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import tantivy

from litgit.corpus.cache import load_cache, private_folder, rows_of, save_cache
from litgit.corpus.layout import CACHE
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.survey import stamp_of
from litgit.errors import LitgitError, describe_os_error
from litgit.search.gaps import Progress
from litgit.search.ranked.preparing import Indexable, Prepared, UnreadableTextError, prepare_each, read_text
from litgit.search.ranked.terms import ANALYSIS_VERSION

# Of every passage; and, once for each source, every term that it has.
TERMS, VOCABULARY = "terms", "vocabulary"
SOURCE, START, END = "source", "start", "end"

_MANIFEST, _FOLDER, _LOCK = "passages.json", "passages", "passages.lock"
_VERSION = f"passages-2/{ANALYSIS_VERSION}/{getattr(tantivy, '__version__', '')}"
_WRITER_BYTES = 200 << 20


class Indexed(NamedTuple):
    stamp: str
    title: str
    number: int  # stands for the source in the index
    passages: int = 0
    length: int = 0  # in terms
    failure: str | None = None


class PassageIndex:
    """Brought up to date as it is opened. Its `searcher` goes on seeing that state, whatever is written later."""

    def __init__(self, tree: WorkTree, texts: Mapping[str, Indexable], progress: Progress | None = None) -> None:
        self._tree, self._texts, self._progress = tree, texts, progress
        self._folder = tree.corpus.root / CACHE / _FOLDER
        self.schema = _schema()
        self.sources: dict[str, Indexed] = {}
        # tantivy reports every failure to read or write as a ValueError.
        with contextlib.suppress(OSError, ValueError):
            if self._open_if_current():
                return
        try:
            self._update_in_place()
        except (OSError, ValueError, LitgitError):
            self._update_a_copy()

    def _open_if_current(self) -> bool:
        """Without the lock, which only writers need."""
        files = self._load_manifest()
        if not files or self._stale() or len(self.sources) != len(self._texts):
            return False
        self.searcher = self._open(self._folder).searcher()
        return files.items() <= _files_in(self._folder).items()

    def _update_in_place(self) -> None:
        from filelock import FileLock

        with FileLock(private_folder(self._tree.corpus) / _LOCK):
            folder = private_folder(self._tree.corpus, _FOLDER)
            self._update_or_rebuild(folder, is_whole=bool(self._load_manifest()))
            files, facts = _files_in(folder), list(zip(*self.sources.values(), strict=True))
            save_cache(
                self._tree.corpus, _MANIFEST, _VERSION, {"files": files, "sources": list(self.sources), "facts": facts}
            )

    def _update_a_copy(self) -> None:
        import shutil
        import tempfile
        import weakref

        try:
            folder = Path(tempfile.mkdtemp(prefix="litgit-index-"))
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            is_whole = False
            with contextlib.suppress(OSError):
                files = self._load_manifest()
                for name in files:
                    shutil.copyfile(self._folder / name, folder / name)
                is_whole = bool(files)
            self._update_or_rebuild(folder, is_whole=is_whole)
        except (OSError, ValueError) as error:
            reason = describe_os_error(error) if isinstance(error, OSError) else error
            raise LitgitError(f"the index cannot be written in {CACHE}/ or in a temporary folder: {reason}") from None

    def _update_or_rebuild(self, folder: Path, *, is_whole: bool) -> None:
        if is_whole:
            with contextlib.suppress(ValueError):
                self._update(folder)
                return
        import shutil

        shutil.rmtree(folder)
        folder.mkdir()
        self.sources = {}
        self._update(folder)

    def _load_manifest(self) -> dict[str, str]:
        """Returns the index's files. If they are not as they were left, there are none, and no source is indexed."""
        stored = load_cache(self._tree.corpus, _MANIFEST, _VERSION)
        self.sources = {}
        with contextlib.suppress(OSError, TypeError, KeyError, AttributeError):
            # Further files are what an interrupted writer left, and the next one clears them away.
            if stored["files"].items() <= _files_in(self._folder).items():
                self.sources = dict(zip(stored["sources"], rows_of(Indexed, stored["facts"]), strict=True))
                return dict(stored["files"])
        return {}

    def _stale(self) -> list[str]:
        indexed = self.sources.get
        return [
            source
            for source, (path, stamp, title) in self._texts.items()
            if not (known := indexed(source))
            or known.stamp != stamp
            or known.title != title
            or (known.failure is not None and self._is_readable(path))
        ]

    def _is_readable(self, path: str) -> bool:
        try:
            read_text(self._tree, path)
        except UnreadableTextError:
            return False
        return True

    def _open(self, folder: Path) -> tantivy.Index:
        index = tantivy.Index(self.schema, str(folder))
        index.config_reader("manual")
        return index

    def _update(self, folder: Path) -> None:
        index, stale = self._open(folder), self._stale()
        first_number = max((known.number for known in self.sources.values()), default=0) + 1
        # One thread keeps up with the preparing of the texts.
        writer = index.writer(_WRITER_BYTES, 1)
        try:
            writer.garbage_collect_files()
            for source in self.sources.keys() - (self._texts.keys() - set(stale)):
                writer.delete_documents_by_term(SOURCE, self.sources.pop(source).number)
            prepared = prepare_each(self._tree, [self._texts[source] for source in stale])
            for done, (place, ready) in enumerate(prepared, 1):
                text, number = self._texts[stale[place]], first_number + place
                _add(writer, ready, number)
                facts = (len(ready.passages), ready.length, ready.failure)
                self.sources[stale[place]] = Indexed(text.stamp, text.title, number, *facts)
                if self._progress:
                    self._progress(done, len(stale))
            writer.commit()
        finally:
            writer.wait_merging_threads()
        index.reload()
        self.searcher = index.searcher()


def _add(writer: tantivy.IndexWriter, text: Prepared, number: int) -> None:
    for place, (lines, found) in enumerate(text.passages):
        document = tantivy.Document()
        document.add_text(TERMS, found)
        if not place:
            document.add_text(VOCABULARY, text.vocabulary)
        for field, value in ((SOURCE, number), (START, lines.start), (END, lines.end)):
            document.add_integer(field, value)
        writer.add_document(document)


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field(TERMS, tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field(VOCABULARY, tokenizer_name="whitespace", index_option="basic")
    builder.add_integer_field(SOURCE, indexed=True, fast=True)
    builder.add_integer_field(START, fast=True)
    builder.add_integer_field(END, fast=True)
    return builder.build()


def _files_in(folder: Path) -> dict[str, str]:
    """Each with its stamp. tantivy's locks and its list of files to clear away are no part of the content."""
    with os.scandir(folder) as entries:
        content = (entry for entry in entries if not entry.name.startswith("."))
        return {entry.name: stamp_of(entry.stat(follow_symlinks=False)) for entry in content}
