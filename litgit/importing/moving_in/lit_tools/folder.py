"""Reading the old folder: never outside it, and with an account of every file."""

import os
import posixpath
from collections import Counter
from pathlib import Path
from typing import Any

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.corpus.settings import Limits
from litgit.errors import LitgitError, describe_os_error
from litgit.importing.moving_in.lit_tools import OLD_SETTINGS
from litgit.importing.report import NotCarried
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import counted, printable

_LAYOUT = {"texts": "texts", "texts_norm": "texts-norm", "index": "index", "pdfs": "pdfs", "findings": "findings"}
OUTSIDE = "it lies outside the old folder, and litgit reads nothing there"
_MOST_LISTED_IN_A_FOLDER = 10


class OldFolder:
    """Paths are relative to it, with forward slashes."""

    def __init__(self, given: Path, limits: Limits) -> None:
        self.given, self.root, self.limits = given, given.resolve(), limits
        self.not_carried: list[NotCarried] = []
        self._accounted_for = {OLD_SETTINGS}
        self.settings = self._read_settings()
        self._layout = {name: self._place_of(name) for name in _LAYOUT}

    def refusal(self, path: str, why: str) -> LitgitError:
        return LitgitError(f"{self.given / path}{why}. Nothing was imported.")

    def leave(self, path: str, what: str, reason: str) -> None:
        self._accounted_for.add(path)
        self.not_carried.append(NotCarried(printable(path), printable(what), reason))

    def setting(self, *keys: str) -> Any:
        value: Any = self.settings
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def inside(self, written: str) -> str | None:
        """The path that a setting means, unless it, or a link on the way, leads out."""
        if "\0" in written or written.startswith("~"):
            return None
        place = Path(os.path.realpath(self.root / written.replace("\\", "/")))
        return place.relative_to(self.root).as_posix() if place.is_relative_to(self.root) else None

    def path(self, part: str, name: str) -> str:
        return posixpath.normpath(f"{self._layout[part]}/{name}")

    def files(self, part: str, suffix: str) -> dict[str, str]:
        """Those at any depth in a part of the layout, by their names within it."""
        if (top := self._layout[part]) is None:
            return {}
        others = {place for name, place in self._layout.items() if place and place != top}
        found = (path for path in self._walk(top, others) if path.lower().endswith(suffix))
        return {posixpath.relpath(path, top): path for path in found}

    def has(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def take(self, path: str) -> Path | None:
        """The file, if it may be read. Otherwise it is listed."""
        self._accounted_for.add(path)
        if self.inside(path) is None:
            self.leave(path, "the file", f"it is a link: {OUTSIDE}")
        elif not os.path.isfile(self.root / path):
            self.leave(path, "the file", "it is no regular file")
        else:
            return self.root / path
        return None

    def read(self, path: str) -> bytes | None:
        """None if it is absent, or has been listed as unreadable."""
        if not self.has(path) or (file := self.take(path)) is None:
            return None
        try:
            if file.stat().st_size <= self.limits.text_bytes:
                return file.read_bytes()
            self.leave(path, "the file", f"it has over {self.limits.text_bytes:,} bytes (limits.text_bytes)")
        except OSError as error:
            self.leave(path, "the file", f"it cannot be read: {describe_os_error(error)}")
        return None

    def text(self, path: str) -> str | None:
        """Of a file that people write, however it was saved."""
        try:
            text = None if (content := self.read(path)) is None else decode(content).text
        except DecodingError as error:
            self.leave(path, "the file", f"it {error}")
            return None
        if text and CONFLICT_MARKER.search(text):
            self.leave(path, "the file", "it holds git's conflict markers; resolve them, and import again")
            return None
        return text

    def list_the_rest(self) -> None:
        rest = [path for path in self._walk(".", set(), hidden=True) if path not in self._accounted_for]
        folders = Counter(map(posixpath.dirname, rest))
        for folder, count in folders.items():
            if folder == self._layout["texts_norm"] or ".cache" in folder.split("/"):
                self.leave(folder, counted(count, "file"), "a cache; litgit makes its own")
            elif count > _MOST_LISTED_IN_A_FOLDER:
                self.leave(folder or ".", counted(count, "file"), "litgit has no place for them")
            else:
                for path in (path for path in rest if posixpath.dirname(path) == folder):
                    self.leave(path, "the file", "litgit has no place for it")

    def _walk(self, top: str, spared: set[str], *, hidden: bool = False) -> list[str]:
        """A link to a folder counts as a file, so that it is listed and not followed."""
        found = []
        for folder, inner, names in os.walk(self.root / top):
            here = Path(folder).relative_to(self.root)
            links = [name for name in inner if os.path.islink(os.path.join(folder, name))]
            inner[:] = [n for n in inner if n != ".git" and (hidden or n[0] != ".") and str(here / n) not in spared]
            kept = (n for n in (*names, *links) if not n.startswith(".git") and (hidden or n[0] != "."))
            found += [(here / name).as_posix() for name in kept]
        return sorted(found)

    def _read_settings(self) -> dict[str, Any]:
        if not self.has(OLD_SETTINGS):
            return {}
        if (content := self.read(OLD_SETTINGS)) is None:
            raise self.refusal(OLD_SETTINGS, f": {self.not_carried[-1].reason}")
        try:
            settings = parse_json(content, self.limits.nesting)
        except JsonError as error:
            raise self.refusal(OLD_SETTINGS, f":{error.line} does not parse: {error}") from None
        if not isinstance(settings, dict):
            raise self.refusal(OLD_SETTINGS, " must be one JSON object, in braces")
        if str(version := settings.get("version") or 1) not in ("1", "1.0"):
            raise self.refusal(OLD_SETTINGS, f" has version {version!r}, and litgit reads only version 1")
        return settings

    def _place_of(self, name: str) -> str | None:
        written = self.setting("layout", name) or _LAYOUT[name]
        if not isinstance(written, str):
            raise self.refusal(OLD_SETTINGS, f": layout.{name} must be a folder's name, in quotes")
        place, is_needed = self.inside(written), name in ("texts", "index")
        if place is None and is_needed:
            raise self.refusal(OLD_SETTINGS, f": layout.{name} is {written!r}, but {OUTSIDE}. Copy it in first")
        if place is None:
            self.leave(written, f"the folder (layout.{name})", OUTSIDE)
        elif written != _LAYOUT[name] and name != "texts_norm" and not os.path.isdir(self.root / place):
            if is_needed:
                raise self.refusal(OLD_SETTINGS, f": layout.{name} is {written!r}, and there is no such folder")
            self.leave(place, f"the folder (layout.{name})", "there is no such folder")
        return place
