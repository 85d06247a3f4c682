"""Runs: folders whose files are written once, and then sealed by a manifest of their hashes."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.errors import LitgitError
from litgit.libraries.layout import SUITE, Library
from litgit.libraries.locking import alone_in
from litgit.libraries.manifest import content_hash_of
from litgit.libraries.results import RUNS, changes_since, differing, runtime_files

Stage = Literal["predict", "grade", "review"]

PREDICTIONS, TASK_PROMPTS = "predictions.json", "task-prompts.json"
_NAME = re.compile(r"(predict|grade|review)-[0-9a-f]{24}")
_MANIFEST, _STATUS, _CONFIG, _PARENT = "manifest.json", "status.json", "config.json", "parent.json"
_LITTER = (".DS_Store", "Thumbs.db")  # what looking at a folder leaves in it


def as_json(value: Any) -> bytes:
    # A model can send half a character, which UTF-8 cannot hold.
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


_RUNNING, _COMPLETE = as_json({"status": "running"}), as_json({"status": "complete"})


@dataclass(frozen=True)
class Run:
    library: Library
    name: str

    @property
    def stage(self) -> str:
        return self.name.partition("-")[0]

    @property
    def folder(self) -> Path:
        return self.library.file(f"{RUNS}/{self.name}")

    @cached_property
    def config(self) -> dict[str, Any]:
        return self._object(_CONFIG)

    @property
    def parent(self) -> dict[str, Any]:
        return self._object(_PARENT)

    @property
    def sequence(self) -> int:
        """Its place among the runs, which carry no time."""
        number = self.config.get("sequence")
        return number if isinstance(number, int) else 0

    @property
    def seal(self) -> str | None:
        manifest = self._bytes(_MANIFEST)
        return None if manifest is None else content_hash_of(manifest)

    def is_for(self, config: Mapping[str, Any]) -> bool:
        return all(self.config.get(key) == value for key, value in config.items())

    def changes(self) -> list[str]:
        """The files that are no longer as they were when these answers were given."""
        measured = {key: self.config.get(key) for key in ("suite_hash", "content_hash", "files")}
        return changes_since(measured, self.library.read_bytes(SUITE), runtime_files(self.library))

    def get(self, file: str) -> Any:
        content = self._bytes(file)
        try:
            return None if content is None else parse_json(content)
        except JsonError as error:
            raise LitgitError(f"{RUNS}/{self.name}/{file} is damaged: {error}") from None

    def put(self, file: str, value: Any) -> None:
        """A file that is there stays as it is, so a resumed run can repeat its steps."""
        if self.seal:
            raise LitgitError(f"the run {self.name} is sealed")
        if self._bytes(file) is None:
            self._write(file, as_json(value))

    def count(self, pattern: str) -> int:
        return sum(1 for _ in self.folder.glob(pattern))

    def close(self) -> None:
        for draft in self.folder.rglob("*.new"):  # of a write that was killed
            draft.unlink()
        files = self._hashes() | {_STATUS: content_hash_of(_COMPLETE)}
        self._write(_MANIFEST, as_json({"version": 1, "files": files}))
        self._write(_STATUS, _COMPLETE)

    def discard(self) -> None:
        shutil.rmtree(self.folder)

    def faults(self) -> list[str]:
        """How it differs from its seal. An unfinished run has none yet."""
        if self.seal is None:
            is_unfinished = self._bytes(_STATUS) in (None, _RUNNING)
            return [] if is_unfinished else [f"{self.name}/{_MANIFEST} is missing"]
        sealed, found = self._object(_MANIFEST).get("files"), self._hashes()
        if not isinstance(sealed, dict):
            return [f"{self.name}/{_MANIFEST} is damaged"]
        if self._bytes(_STATUS) == _RUNNING:  # killed between the two writes of `close`
            found[_STATUS] = content_hash_of(_COMPLETE)

        def fate(file: str) -> str:
            if file not in found:
                return "is missing"
            return "changed" if file in sealed else "was added"

        return [f"{self.name}/{file} {fate(file)}" for file in differing(sealed, found)]

    def require_intact(self) -> None:
        if faults := self.faults():
            raise LitgitError(f"a sealed run was altered: {faults[0]}. Restore it; `--verify` lists every change.")

    def _hashes(self) -> dict[str, str]:
        hashes = {}
        for folder, folders, names in os.walk(self.folder):
            for file in (Path(folder, name) for name in (*folders, *names) if name not in _LITTER):
                if file.is_symlink() or not file.is_dir():
                    is_plain = file.is_file() and not file.is_symlink()
                    path = file.relative_to(self.folder).as_posix()
                    hashes[path] = content_hash_of(file.read_bytes()) if is_plain else "not a plain file"
        return {path: hashes[path] for path in sorted(hashes) if path != _MANIFEST}

    def _object(self, file: str) -> dict[str, Any]:
        try:
            value = self.get(file)
        except LitgitError:
            return {}
        return value if isinstance(value, dict) else {}

    def _bytes(self, file: str) -> bytes | None:
        return self.library.read_bytes(f"{RUNS}/{self.name}/{file}")

    def _write(self, file: str, content: bytes) -> None:
        self.library.write(f"{RUNS}/{self.name}/{file}", content)


def runs_of(library: Library) -> list[Run]:
    """The oldest first."""
    names = sorted(folder.name for folder in library.file(RUNS).glob("*") if _NAME.fullmatch(folder.name))
    return sorted((Run(library, name) for name in names), key=lambda run: run.sequence)


def latest_run(library: Library, stage: Stage, config: Mapping[str, Any]) -> Run | None:
    return next((run for run in reversed(runs_of(library)) if run.stage == stage and run.is_for(config)), None)


def start_run(library: Library, stage: Stage, config: Mapping[str, Any], parent: Run | None = None) -> Run:
    if library.read_bytes(f"{RUNS}/.gitattributes") is None:
        library.write(f"{RUNS}/.gitattributes", "# Sealed by hash: git must not convert line ends.\n* -text\n")
    sequence = max((run.sequence for run in runs_of(library)), default=0) + 1
    run = Run(library, f"{stage}-{os.urandom(12).hex()}")
    if parent:
        run.put(_PARENT, {"run": parent.name, "manifest_hash": parent.seal})
    run.put(_STATUS, {"status": "running"})
    run.put(_CONFIG, {**config, "sequence": sequence})
    return run


def evaluation_lock(library: Library) -> AbstractContextManager[None]:
    return alone_in(library, "evaluating", "another `litgit skill evaluate` is at work in this library. Wait for it.")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()
