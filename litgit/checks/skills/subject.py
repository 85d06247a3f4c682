"""The library under check: its layout, and its files as every check reads them."""

import posixpath
from functools import cached_property
from typing import Literal

from litgit.checks.problem import Problem
from litgit.checks.skills.files import Files
from litgit.corpus.coverage import decode_text
from litgit.errors import LitgitError, describe_os_error
from litgit.libraries.layout import LEDGER, MANIFEST, MASTER, REFERENCE_NAME, REFERENCES, SKILLS
from litgit.libraries.manifest import BookEntry, Manifest, parse_manifest
from litgit.libraries.master import Master
from litgit.libraries.reference import Reference
from litgit.text.decoding import DecodingError

Layout = Literal["nested", "root", "published-repo", "oldest"]
PUBLISHED_FILES = ("AGENTS.md", "README.md", "LICENSE", ".gitignore")
_MOST_BYTES = 16 << 20


class Subject:
    """Paths are relative to the project. `skill` picks one under `.agents/skills/`, whatever lies beside it."""

    def __init__(self, files: Files, layout: Layout | None = None, skill: str | None = None) -> None:
        self.files, self.is_picked = files, skill is not None
        self.faults: list[Problem] = []  # met in reading
        self.unchecked: list[str] = []
        self._contents: dict[str, bytes | None] = {}
        self._texts: dict[str, str | None] = {}
        entries = files.entries(SKILLS).items()
        self.skills = [name for name, kind in entries if kind != "file" and not name.startswith(".")]
        self.layout: Layout = layout or ("nested" if skill else self._likely_layout())
        self.root = ""
        if self.layout == "nested":
            self.root = f"{SKILLS}/{skill or max(self.skills, key=self._likelihood, default='NAME')}"
        self.master_path = self.in_root(MASTER)
        self.shelf = self.root if self.layout == "oldest" else self.in_root(REFERENCES)

    def _likely_layout(self) -> Layout:
        top = self.files.entries("")
        if MASTER not in top and self.files.kind(SKILLS):
            is_linked = any(self.files.kind(f"{SKILLS}/{name}") == "link" for name in self.skills)
            return "published-repo" if is_linked and REFERENCES in top else "nested"
        # All the rest of a published repository is there, so its link has been lost.
        has_lost_link = all(name in top for name in (*PUBLISHED_FILES, LEDGER)) and not self.manifest.books
        if self.files.entries(SKILLS) or has_lost_link:
            return "published-repo"
        return "oldest" if REFERENCES not in top and any(map(REFERENCE_NAME.fullmatch, top)) else "root"

    def _likelihood(self, skill: str) -> tuple[bool, bool]:
        names = self.files.entries(f"{SKILLS}/{skill}/{REFERENCES}")
        return any(map(REFERENCE_NAME.fullmatch, names)), MASTER in self.files.entries(f"{SKILLS}/{skill}")

    def in_root(self, path: str) -> str:
        return posixpath.join(self.root, path)

    def from_root(self, path: str) -> str:
        return path.removeprefix(self.in_root(""))

    def content(self, path: str) -> bytes | None:
        """None where there is no such file, or where `faults` says why it cannot be read."""
        if path not in self._contents:
            self._contents[path] = None
            try:
                if self.files.kind(path) == "link":
                    self._unreadable(path, "is a link or a special file, which litgit does not open")
                elif self.files.kind(path) == "file" and self.files.size(path) > _MOST_BYTES:
                    self._unreadable(path, f"has over {_MOST_BYTES >> 20} MiB")
                elif self.files.kind(path) == "file":
                    self._contents[path] = self.files.read(path)
            except OSError as error:
                self._unreadable(path, f"cannot be read ({describe_os_error(error)})")
        return self._contents[path]

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            self._texts[path], content = None, self.content(path)
            try:
                self._texts[path] = None if content is None else decode_text(content)
            except DecodingError as error:
                self._unreadable(path, str(error))
        return self._texts[path]

    def _unreadable(self, path: str, why: str) -> None:
        message = f"this {why}, so it was not checked. Put a plain UTF-8 file here."
        self.faults.append(Problem(path, 1, "skill-unreadable", message))

    @cached_property
    def manifest(self) -> Manifest:
        try:
            return parse_manifest(self.content(MANIFEST))
        except LitgitError as error:
            fault = str(error).removeprefix(MANIFEST).lstrip(", ").rstrip(".")
            message = f"{fault}. Its books and its frozen suite were not checked."
            self.faults.append(Problem(MANIFEST, 1, "skill-manifest", message))
            return Manifest()

    @cached_property
    def master(self) -> Master | None:
        text = self.text(self.master_path)
        return None if text is None else Master(text)

    @cached_property
    def entries(self) -> dict[str, BookEntry]:
        """The manifest's books, by the path of each one's reference."""
        return {posixpath.normpath(self.in_root(book.reference)): book for book in self.manifest.books}

    @cached_property
    def standard(self) -> list[str]:
        """The references that are named and placed as the contract has it."""
        named = self.files.entries(self.shelf).items()
        return [posixpath.join(self.shelf, n) for n, kind in named if kind != "folder" and REFERENCE_NAME.fullmatch(n)]

    @cached_property
    def adopted(self) -> list[str]:
        """The references that follow their repository's own shape, and that the manifest lists."""
        listed = (path for path in self.entries if self.files.kind(path) in ("file", "link"))
        misplaced = [self.in_root(name) for name in self.files.entries(self.root) if REFERENCE_NAME.fullmatch(name)]
        return [path for path in listed if path not in self.standard and path not in misplaced]

    @property
    def has_own_shape(self) -> bool:
        return bool(self.adopted) and not self.standard

    @cached_property
    def references(self) -> dict[str, Reference]:
        """Those that can be read."""
        texts = ((path, self.text(path)) for path in (*self.standard, *self.adopted))
        return {path: Reference(text) for path, text in texts if text is not None}

    def slug_of(self, path: str) -> str:
        if path in self.entries:
            return self.entries[path].slug
        return posixpath.basename(path).removeprefix("reference-").removesuffix(".md")
