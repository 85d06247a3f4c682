"""Putting an export's files in place, without harm to any that litgit did not write.

These formats have no room for a mark, and the older tool's own files look just like an export. So a ledger beside
the output holds the hash of each file that was written.
"""

import contextlib
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from litgit.corpus.corpus import Corpus, is_corpus
from litgit.corpus.export_ledger import LEDGER, ledger_hash
from litgit.corpus.jsonfile import JsonError, dump_json, parse_json
from litgit.errors import LitgitError, describe_os_error
from litgit.exporting.destination import Destination, write_keeping_mode
from litgit.exporting.report import Differences
from litgit.text.wording import counted, some_of

TEXTS = "sources"

# Some files, by their paths from the output's folder. They are made again to be written, and so never all in memory.
Batch = Callable[[], Mapping[str, bytes]]

# A ledger may have come with a clone, so it is believed only about the places to which exports write.
_TEXT_FILE = re.compile(rf"{TEXTS}/[\w-][\w.-]*/(?:[\w-][\w.-]*\.md|chunks\.json)")
_NO_FILE = "not a plain file"


class Delivery:
    def __init__(self, corpus: Corpus, destination: Destination, text: str, batches: Sequence[Batch]) -> None:
        self._corpus, self._shown = corpus, destination.path
        self._folder, self._name = destination.real.parent, destination.real.name
        if self._name == LEDGER:
            raise LitgitError(f"{LEDGER} is where litgit notes what it has exported. Export to another file.")
        # The index comes last, so that it never names a file that is not there.
        self._batches: list[Batch] = [*batches, lambda: {self._name: text.encode()}]
        self._contents = [{path: ledger_hash(content) for path, content in batch().items()} for batch in self._batches]
        self._wanted = {path: digest for contents in self._contents for path, digest in contents.items()}
        self._ledger = self._read_ledger()
        self._ours = self._written_earlier()
        self._require_own_folders()
        self._found = {path: self._hash_on_disk(path) for path in {*self._wanted, *self._ours}}
        self._left_over = sorted(path for path in self._ours if path not in self._wanted and self._found[path])
        self._unneeded = [path for path in self._left_over if self._is_ours(path)]

    @property
    def warnings(self) -> list[str]:
        edited = sorted({*self._left_over} - {*self._unneeded})
        return [f"no longer in the export, but kept, since they were edited: {some_of(edited)}"] if edited else []

    def differences(self) -> Differences:
        missing = [path for path in self._wanted if self._found[path] is None]
        changed = [path for path, digest in self._wanted.items() if self._found[path] not in (None, digest)]
        return Differences(missing, self._unneeded, changed)

    def require_nothing_lost(self) -> None:
        if foreign := [path for path in self.differences().changed if not self._is_ours(path)]:
            names = some_of([str(self._shown.parent / path) for path in reversed(foreign)])
            raise LitgitError(
                f"this would replace {counted(len(foreign), 'file')} that litgit did not write, or that someone has "
                f"edited since: {names}. Nothing was written. Export to another place, or pass --force."
            )

    def write(self) -> None:
        if folders := [path for path in self._wanted if (self._folder / path).is_dir()]:
            raise LitgitError(f"{self._folder / folders[0]} is a folder, where the export has a file. Move it away.")
        try:
            # Both versions of each file are noted first, so that an export that is cut short can be run again.
            noted = {path: [digest] for path, digest in self._wanted.items()}
            on_disk = {path: [self._found[path] or ""] for path in self._ours if self._is_ours(path)}
            self._note({path: on_disk.get(path, []) + noted.get(path, []) for path in on_disk | noted})
            for batch, contents in zip(self._batches, self._contents, strict=True):
                if any(self._found[path] != digest for path, digest in contents.items()):
                    self._write_batch(batch(), contents)
            for path in self._unneeded:
                (self._folder / path).unlink()
                with contextlib.suppress(OSError):
                    (self._folder / path).parent.rmdir()
            self._note(noted)
        except OSError as error:
            raise LitgitError(f"{self._shown} cannot be written: {describe_os_error(error)}") from None

    def _write_batch(self, files: Mapping[str, bytes], expected: Mapping[str, str]) -> None:
        if {path: ledger_hash(content) for path, content in files.items()} != expected:
            raise LitgitError("a text changed while it was being exported. Export again.")
        for path, content in files.items():
            if self._found[path] != expected[path]:
                _replace(self._folder / path, content)

    def _is_ours(self, path: str) -> bool:
        return self._found[path] != _NO_FILE and self._found[path] in self._ours.get(path, ())

    def _read_ledger(self) -> dict[str, object]:
        """One that cannot be understood vouches for nothing."""
        path = self._folder / LEDGER
        try:
            ledger = parse_json(path.read_bytes()) if path.is_file() else {}
        except JsonError:
            return {}
        return ledger if isinstance(ledger, dict) else {}

    def _written_earlier(self) -> dict[str, list[str]]:
        noted = self._ledger.get(self._name)
        return {
            path: digests.split()
            for path, digests in (noted if isinstance(noted, dict) else {}).items()
            if isinstance(digests, str) and (path == self._name or _TEXT_FILE.fullmatch(path))
        }

    def _note(self, files: Mapping[str, list[str]]) -> None:
        # Read again, since another table may have been exported to this folder meanwhile.
        ledger = {**self._read_ledger(), self._name: {path: " ".join(files[path]) for path in sorted(files)}}
        _replace(self._folder / LEDGER, dump_json(dict(sorted(ledger.items()))))

    def _require_own_folders(self) -> None:
        folders = {path.rpartition("/")[0] for path in (*self._wanted, *self._ours)} - {""}
        if folders:
            _require_room_for_texts(self._corpus, self._folder)
        for place in (self._folder / folder for folder in sorted(folders)):
            _require_folder(place)

    def _hash_on_disk(self, path: str) -> str | None:
        place = self._folder / path
        if not os.path.lexists(place):
            return None
        return ledger_hash(place.read_bytes()) if place.is_file() and not place.is_symlink() else _NO_FILE


def _require_room_for_texts(corpus: Corpus, folder: Path) -> None:
    if folder == corpus.root or is_corpus(folder):
        raise LitgitError(
            f"the index comes with a folder {TEXTS}/, and in {folder} that is a corpus's own. "
            "Export to a folder of its own, as with -o older/index.json."
        )
    _require_folder(folder / TEXTS)


def _require_folder(place: Path) -> None:
    if place.is_symlink() or (place.exists() and not place.is_dir()):
        raise LitgitError(f"{place} is a link or a file, where the export has a folder. Export to another place.")


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_keeping_mode(path, content)
