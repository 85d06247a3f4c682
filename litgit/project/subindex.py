"""Finding and reading `specs/literature-index.json`."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from litgit.corpus.corpus import is_corpus
from litgit.corpus.jsonfile import JsonError, Pointer, parse_json
from litgit.errors import LitgitError, describe_os_error

SUB_INDEX = "specs/literature-index.json"
REASON_KEYS = ("relevance", "reason")
CURATION = {
    "hazard": "Hazard",
    "citation_rule": "Citation rule",
    "known_corrections": "Known correction",
    "audits": "Audit",
}
_MOST_BYTES = 48 << 20


class SubIndexError(LitgitError):
    """The file is no sub-index, so nothing may be concluded from it or written to it."""

    def __init__(self, path: Path, line: int, fault: str) -> None:
        super().__init__(f"{path}:{line} does not parse as a sub-index: {fault}. Mend it; litgit has not changed it.")
        self.path, self.line, self.fault = path, line, fault


@dataclass(frozen=True)
class ProjectEntry:
    """One item of `entries`, as it is written, even if it is no object."""

    number: int  # from 0
    written: Any

    @property
    def fields(self) -> dict[str, Any]:
        return self.written if isinstance(self.written, dict) else {}

    @property
    def doc_id(self) -> str | None:
        name = self.written if isinstance(self.written, str) else self.fields.get("doc_id")
        return (name.strip() or None) if isinstance(name, str) else None

    @property
    def name(self) -> str:
        return self.doc_id or f"entry {self.number + 1}"

    @property
    def reason(self) -> str | None:
        return " ".join(dict.fromkeys(text for key in REASON_KEYS for text in self.texts(key))) or None

    def texts(self, key: str) -> list[str]:
        """A curation field, in whatever shape people gave it."""
        value = self.fields.get(key)
        items = [item for item in (value if isinstance(value, list) else [value]) if item]
        texts = (item if isinstance(item, str) else json.dumps(item, ensure_ascii=False) for item in items)
        return [text.strip() for text in texts if text.strip()]


@dataclass(frozen=True)
class SubIndex:
    root: Path  # of the project
    content: bytes
    value: Any
    entries: list[ProjectEntry]

    @property
    def path(self) -> Path:
        return self.root / SUB_INDEX

    @property
    def pointer(self) -> Pointer:
        """Where the entries are. A file may be nothing but their list."""
        return () if isinstance(self.value, list) else ("entries",)

    def setting(self, key: str) -> str | None:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return value if isinstance(value, str) and value else None


def project_root(folder: Path | None = None) -> Path:
    """The nearest folder of the repository that has a sub-index; or else the repository's root, or the folder."""
    start = Path(os.path.realpath(folder or Path.cwd()))
    if not start.is_dir():
        raise LitgitError(f"{folder} is not a folder")
    repository = None
    for above in (start, *start.parents):
        if os.path.lexists(above / SUB_INDEX):
            return above
        if os.path.lexists(above / ".git"):
            repository = repository or above
            if not is_corpus(above):  # a corpus may be a submodule of the project
                break
    return repository or start


def read_sub_index(folder: Path | None = None) -> SubIndex | None:
    """That of the project around the folder, if it has one."""
    root = project_root(folder)
    path = root / SUB_INDEX
    if not os.path.lexists(path):
        return None
    try:
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            raise LitgitError(f"{path} cannot be read: it is no file, or is larger than {_MOST_BYTES >> 20} MiB")
        return parse_sub_index(root, path.read_bytes())
    except OSError as error:
        raise LitgitError(f"{path} cannot be read: {describe_os_error(error)}") from None


def parse_sub_index(root: Path, content: bytes) -> SubIndex:
    try:
        value = parse_json(content)
    except JsonError as error:
        raise SubIndexError(root / SUB_INDEX, error.line, str(error)) from None
    entries = value.get("entries", []) if isinstance(value, dict) else value
    if not isinstance(entries, list):
        raise SubIndexError(root / SUB_INDEX, 1, 'it must be an object whose "entries" is a list')
    return SubIndex(root, content, value, [ProjectEntry(*numbered) for numbered in enumerate(entries)])
