"""The only way to a book's files. What a book names is a stranger's word, and must not lead out of its folder."""

import os
import posixpath
import re
import stat
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from litgit.books.model import BookError
from litgit.corpus.settings import Limits
from litgit.errors import describe_os_error
from litgit.text.decoding import DecodingError, decode, looks_like_text
from litgit.text.wording import printable, shorten

MARKDOWN = (".md", ".markdown", ".mdown", ".mkdn", ".mkd", ".mdx", ".myst", ".qmd", ".rmd")
PAGES = (*MARKDOWN, ".rst", ".rest", ".ipynb")
_NOT_SOURCES = {"_build", "_site", "_book", "_static", "_templates", "node_modules", "__pycache__", "site-packages"}
_MOST_READS = 100_000
_OUTSIDE = "leads outside the book"


class UnreadableError(Exception):
    """The message follows the file's name."""


class BookFiles:
    """Paths start at the folder that the user gave, and have forward slashes."""

    def __init__(self, root: Path, limits: Limits) -> None:
        self.root, self.limits = Path(os.path.realpath(root)), limits
        self.included: set[str] = set()
        self._warnings: dict[str, None] = {}
        self._listings: dict[str, list[str]] = {}
        self._reads = self._characters = self._bytes_read = 0
        self.was_led_above = False

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings)

    def warn(self, warning: str) -> None:
        self._warnings[shorten(printable(warning), 500)] = None

    def has(self, path: str) -> bool:
        """Also a link that leads out, so that it is reported as such. Nothing beyond one is looked at."""
        try:
            return not self._inside(path).is_dir() and os.path.lexists(self._inside(path))
        except UnreadableError:
            return not path.startswith(("../", "/")) and "\0" not in path and os.path.islink(self.root / path)
        except OSError:
            return False

    def has_folder(self, path: str) -> bool:
        try:
            return os.path.isdir(self._inside(path))
        except UnreadableError:
            return False

    def locate(self, path: str) -> Path:
        """The regular file, with every link resolved."""
        self.was_led_above |= path.startswith("../")
        file = self._inside(path)
        parts = file.relative_to(self.root).parts
        # `.github/CONTRIBUTING.md` is a page of many books. `.env` and `.git/config` hold secrets.
        if ".git" in parts or (any(part.startswith(".") for part in parts) and file.suffix.lower() not in PAGES):
            raise UnreadableError("is a hidden file")
        try:
            facts = file.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise UnreadableError("is missing") from None
        except OSError as error:
            raise UnreadableError(f"cannot be read: {describe_os_error(error)}") from None
        if not stat.S_ISREG(facts.st_mode):
            raise UnreadableError("is not a regular file")
        if facts.st_size > self.limits.file_bytes:
            raise UnreadableError(f"is larger than {self.limits.file_bytes:,} bytes (limits.file_bytes)")
        return file

    def read(self, path: str) -> str:
        file = self.locate(path)
        try:
            # No encoding takes more than four bytes for what UTF-8 writes in one.
            if file.stat().st_size > 4 * self.limits.text_bytes:
                raise UnreadableError(f"has more than {self.limits.text_bytes:,} bytes of text (limits.text_bytes)")
            data = file.read_bytes()
            if not looks_like_text(data[:8192]):
                raise UnreadableError("is not text")
            text, encoding = decode(data)
        except OSError as error:
            raise UnreadableError(f"cannot be read: {describe_os_error(error)}") from None
        except DecodingError as error:
            raise UnreadableError(str(error)) from None
        if "1252" in encoding:
            self.warn(f"{path} is not UTF-8, and was read as Windows-1252; check its accents")
        self._bytes_read += len(data)
        if self._bytes_read > self.limits.unpacked_bytes:
            raise BookError(f"takes in more than {self.limits.unpacked_bytes:,} bytes (limits.unpacked_bytes)")
        self.spend(0)
        return text

    def require(self, path: str) -> str:
        """The text of a file without which there is no book."""
        try:
            return self.read(path)
        except UnreadableError as error:
            raise BookError(f"{path} {error}") from None

    def spend(self, characters: int) -> None:
        """A few files that include each other twice over, or YAML's aliases, can stand for billions."""
        self._reads, self._characters = self._reads + 1, self._characters + characters
        if self._reads > _MOST_READS:
            raise BookError(f"lists or includes more than {_MOST_READS:,} files")
        if self._characters > self.limits.text_bytes:
            raise too_long(self.limits)

    def require_depth(self, depth: int, where: str) -> None:
        if depth > self.limits.nesting:
            raise too_deep(where, self.limits)

    def under(self, folder: str, suffixes: Iterable[str] = PAGES) -> list[str]:
        """In natural order, without what is hidden or built. Links to folders are not followed."""
        if folder not in self._listings:
            self._listings[folder] = sorted(self._walk(folder), key=natural) if self.has_folder(folder) else []
        endings = tuple(suffixes)
        return [path for path in self._listings[folder] if path.lower().endswith(endings)]

    def _walk(self, folder: str) -> Iterable[str]:
        for place, folders, names in os.walk(self.root / folder):
            here = Path(place).relative_to(self.root).as_posix()
            folders[:] = [name for name in folders if is_source_folder(Path(place, name))]
            self.require_depth(here.count("/"), "its tree of folders")
            yield from (joined(here, name) for name in names if not name.startswith("."))

    def _inside(self, path: str) -> Path:
        if path == ".." or path.startswith(("../", "/")):
            raise UnreadableError(_OUTSIDE)
        try:
            # A name typed on one system may be stored decomposed on another.
            names = (path, *(unicodedata.normalize(form, path) for form in ("NFC", "NFD")))
            forms = [self.root / os.fsdecode(name.encode(errors="surrogateescape")) for name in names]
            file = Path(os.path.realpath(next(filter(os.path.lexists, forms), forms[0])))
        except ValueError:
            raise UnreadableError("is no file's name") from None
        if not file.is_relative_to(self.root):
            raise UnreadableError(f"{_OUTSIDE}, through a link")
        return file


def too_deep(where: str, limits: Limits) -> BookError:
    return BookError(f"{where} is nested more than {limits.nesting} levels deep (limits.nesting in litgit.json)")


def too_long(limits: Limits) -> BookError:
    return BookError(f"has more than {limits.text_bytes:,} bytes of text (limits.text_bytes in litgit.json)")


def is_source_folder(folder: Path) -> bool:
    is_built = folder.name in _NOT_SOURCES or os.path.lexists(folder / "pyvenv.cfg")
    return not (folder.name.startswith(".") or is_built)


def joined(folder: str, name: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, name))
    return "" if path == "." else path


def named(name: str, page: str, folder: str) -> str:
    """What a page means by a name: an absolute one starts at the folder of the book's sources."""
    name = name.strip().replace("\\", "/")
    return joined(folder, name.lstrip("/")) if name.startswith("/") else joined(posixpath.dirname(page), name)


def is_address(name: str) -> bool:
    return re.match(r"[a-zA-Z][\w+.-]*://|mailto:|//", name) is not None


def is_index(path: str) -> bool:
    return posixpath.basename(path).lower().partition(".")[0] in ("index", "readme", "_index")


def natural(path: str) -> tuple[list[list[tuple[int, str]]], str]:
    """`2` before `10`, whatever the case."""
    steps = posixpath.splitext(path)[0].casefold().split("/")
    pieces = (re.findall(r"([0-9]+)|([^0-9]+)", step) for step in steps)
    return [[(int(digits), "") if digits else (10**300, word) for digits, word in step] for step in pieces], path


def matches(pattern: str, path: str) -> bool:
    """`*` stays within a folder and `**` does not. Step by step, since a regular expression could take for ever."""
    from fnmatch import fnmatchcase

    steps = path.split("/")
    reached = {0}
    for part in pattern.split("/"):
        if not reached:
            break
        if part == "**":
            reached = set(range(min(reached), len(steps) + 1))
            continue
        spans = ((at, end) for at in reached for end in range(at + 1, len(steps) + 1) if end == at + 1 or "**" in part)
        reached = {end for at, end in spans if fnmatchcase("/".join(steps[at:end]), part)}
    return len(steps) in reached
