"""The old folder's files. A path in an index is only ever looked up among them, so it cannot lead outside."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import Any

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.settings import Limits
from litgit.errors import describe_os_error
from litgit.importing.report import NotCarried

_BACKUP = re.compile(r"\.(?:bak(?:[-.].*)?|rejected|orig)$|~$")
_CLUTTER = (".git", ".gitignore", ".gitattributes", ".gitkeep", ".DS_Store", "Thumbs.db", "__MACOSX")
_START = r"(?:file:/+|~/|/(?=[^/\s]+/)|[A-Za-z]:[\\/]|\\\\(?=[\w.-]+\\))"
_WHOLE_PATH = re.compile(_START)
_PATH_IN_PROSE = re.compile(
    r"(?<![\w./~:-])(?:file:/+|~/|/(?:home|Users|Volumes|mnt|media|root|tmp|private|var|scratch|nfs|afs|opt|srv|data)/"
    r"|[A-Za-z]:[\\/](?=\w\w)|/(?=(?:[\w.-]+/){2,20}[\w.-]+\.(?:pdf|epub|djvu|bib|md)\b))[^\s\"'`<>|)\]};,]+"
)


class UnreadableError(Exception):
    """The message follows the file's name."""


class OldFolder:
    """Paths are relative to the folder, with forward slashes. Its own is empty."""

    def __init__(self, root: Path, limits: Limits) -> None:
        self.root, self.limits = root.resolve(), limits
        self.left: list[NotCarried] = []
        self.used: set[str] = set()
        self.by_folder: dict[str, list[str]] = {}
        self._leading_out: set[str] = set()
        for here, folders, names in os.walk(self.root, onerror=self._unlisted):
            place = "/".join(Path(here).relative_to(self.root).parts)
            folders[:] = [name for name in sorted(folders) if self._enters(posixpath.join(place, name))]
            paths = (posixpath.join(place, name) for name in sorted(names, key=in_number_order) if name not in _CLUTTER)
            self.by_folder[place] = [path for path in paths if self._takes(path)]
        self.files = {path for paths in self.by_folder.values() for path in paths}
        self._loosely: defaultdict[str, list[str]] = defaultdict(list)
        for path in (*self.files, *self.by_folder):
            self._loosely[_loose(path)].append(path)

    def leave(self, path: str, what: str, reason: str) -> None:
        self.used.add(path)
        self.left.append(NotCarried(os.fsencode(path).decode(errors="replace"), what, reason))

    def find(self, said: object, within: str = "") -> str | None:
        """The file or folder meant. Of another machine's path, the longest ending that is here."""
        if not isinstance(said, str) or not said.strip():
            return None
        path = said.strip().replace("\\", "/")
        if is_absolute(said.strip()):
            parts = posixpath.normpath(path).split("/")
            tried = ["/".join(parts[start:]) for start in range(1, len(parts))]
            # A bare name says too little: /elsewhere/notes.md need not be this folder's notes.md.
            if tried and parts[-2] != self.root.name and tried[-1] in self.files and not _is_old_root(parts[-2]):
                tried.pop()
        else:
            path = posixpath.normpath(posixpath.join(within, path))
            tried = [path, f"sources/{path}", path.removeprefix("sources/"), path.removeprefix("specs/literature/")]
        for path in filter(None, tried):
            if path in self.files or path in self.by_folder:
                return path
            if len(alike := self._loosely.get(_loose(path), [])) == 1:
                return alike[0]
        return None

    def why_absent(self, said: str) -> str:
        path = posixpath.normpath(said.replace("\\", "/"))
        if is_absolute(said) or path.startswith("../") or path in self._leading_out:
            return f"{self.portable(said)} lies outside the old folder, and was not read"
        return f"{said} is missing from the old folder"

    def json(self, path: str) -> Any:
        self.used.add(path)
        try:
            if not (content := (self.root / path).read_bytes()).strip():
                raise UnreadableError("is empty")
            return parse_json(content, self.limits.nesting)
        except JsonError as error:
            raise UnreadableError(f"does not parse (line {error.line}: {error})") from None
        except OSError as error:
            raise UnreadableError(f"cannot be read: {describe_os_error(error)}") from None

    def portable(self, value: Any) -> Any:
        """With each absolute path made relative to the old folder, or else cut to its last name."""
        if isinstance(value, dict):
            return {self.portable(key): self.portable(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.portable(inner) for inner in value]
        if not isinstance(value, str):
            return value
        if _WHOLE_PATH.match(value) and (" " not in value or re.search(r"(?:\.\w{2,4}|/[^\s/]*)$", value)):
            return self._shortened(value)
        return _PATH_IN_PROSE.sub(lambda found: self._shortened(found[0]), value)

    def _shortened(self, path: str) -> str:
        return self.find(path) or re.split(r"[\\/]", path.rstrip("\\/"))[-1]

    def _enters(self, path: str) -> bool:
        name = posixpath.basename(path)
        if name in _CLUTTER:
            return False
        if (self.root / path).is_symlink():
            self.leave(path, "the folder", "is a link, which is not followed")
        elif name.startswith(".") or _BACKUP.search(name):
            self.leave(path, "the folder", "is hidden, or a backup")
        return path not in self.used

    def _takes(self, path: str) -> bool:
        file = self.root / path
        if _BACKUP.search(path):
            self.leave(path, "the file", "is a backup, or a conversion that was rejected")
        elif not os.path.isfile(file):
            self.leave(path, "the file", "is a link that leads nowhere" if file.is_symlink() else "is no regular file")
        elif file.is_symlink() and not is_original(path) and not file.resolve().is_relative_to(self.root):
            self._leading_out.add(path)
            self.leave(path, "the file", "is a link that leads out of the old folder, and was not read")
        return path not in self.used

    def _unlisted(self, error: OSError) -> None:
        self.leave(os.path.relpath(error.filename, self.root), "the folder", f"cannot be listed: {error.strerror}")


def is_absolute(path: str) -> bool:
    return path.startswith("/") or _WHOLE_PATH.match(path) is not None


def is_original(path: str) -> bool:
    return path.lower().endswith((".pdf", ".djvu"))


def in_number_order(name: str) -> list[str]:
    """`sec2` comes before `sec10`."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _is_old_root(name: str) -> bool:
    return name.lower() == "literature"


def _loose(path: str) -> str:
    # A folder that was made on a Mac kept neither case nor the form of accents apart.
    return unicodedata.normalize("NFC", path).casefold()
