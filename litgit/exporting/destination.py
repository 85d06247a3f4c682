"""The file that an export goes to: whether it may be replaced, and how it differs."""

import os
import re
import tempfile
from functools import cached_property
from pathlib import Path

from litgit.bibliography.entry import BibEntry
from litgit.corpus.corpus import Corpus
from litgit.corpus.keys import KeyIndex
from litgit.corpus.layout import IGNORED_FOLDERS, OWN_PATHS
from litgit.corpus.links import committed_links
from litgit.errors import LitgitError, describe_os_error
from litgit.exporting.report import Differences
from litgit.system import replace_file
from litgit.text.wording import counted, some_of

_KEPT_APART = {name.lower() for name in (*OWN_PATHS, *IGNORED_FOLDERS)}
_DEFINITION = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*@(?:string|preamble)\s*[{(]", re.IGNORECASE | re.MULTILINE)
_REMEDY = "Export to another file, or pass --force."


class Destination:
    def __init__(self, corpus: Corpus, path: Path) -> None:
        self.path, self._corpus = path, corpus
        if link := committed_links(corpus).way_out(path):
            raise LitgitError(f"{link} is a committed link that leads out of the repository. Name the file itself.")
        # Through a link, it is the target that is replaced.
        self.real = Path(os.path.realpath(path))
        for place in (self.real, Path(os.path.realpath(path.parent), path.name)):
            inside = place.relative_to(corpus.root).parts if place.is_relative_to(corpus.root) else ()
            if (inside and inside[0].lower() in _KEPT_APART) or ".git" in place.parts:
                raise LitgitError(f"{path} is among the corpus's own files, or git's. Export to another place.")
        if os.path.exists(path) and not os.path.isfile(path):
            raise LitgitError(f"{path} is not a file. Name one, or leave out -o to print the export.")

    @cached_property
    def content(self) -> bytes | None:
        return self.real.read_bytes() if os.path.exists(self.real) else None

    def holds(self, text: str) -> bool:
        """Whatever line ends git has given the file."""
        return self.content is not None and _with_lf(self.content) == _with_lf(text.encode())

    def keys(self) -> set[str]:
        return {entry.key for entry in self._entries or () if entry.key}

    def differences(self, text: str) -> Differences:
        with tempfile.TemporaryDirectory() as folder:
            fresh = Path(folder, self.path.name)
            fresh.write_bytes(text.encode())
            old, new = (
                {entry.key or "": (entry.fields, entry.aliases) for entry in entries or ()}
                for entries in (self._entries, self._read(fresh))
            )
        changed = [key for key in new if key in old and old[key] != new[key]]
        return Differences([key for key in new if key not in old], [key for key in old if key not in new], changed)

    def require_nothing_lost(self, index: KeyIndex) -> None:
        """Refuses a file that is not made of the corpus's works, such as someone's master bibliography."""
        if self._entries is None:
            raise LitgitError(f"{self.path} is there already, and is no bibliography that litgit can read. {_REMEDY}")
        foreign = [entry for entry in self._entries if not (entry.key and index.meanings(entry.key))]
        if foreign:
            names = some_of([entry.key or f"one without a key on line {entry.line or '?'}" for entry in foreign])
            raise LitgitError(
                f"{self.path} has {counted(len(foreign), 'entry', 'entries')} that the corpus does not have, and "
                f"that would be lost: {names}. `litgit import` brings them in. {_REMEDY}"
            )
        # No export has these, so the file is someone's own, even if all its works have been imported.
        if any(entry.files for entry in self._entries):
            raise LitgitError(f"{self.path} links its entries to files, and an export would lose that. {_REMEDY}")
        if self.path.suffix.lower().startswith(".bib") and _DEFINITION.search(self.content or b""):
            raise LitgitError(f"{self.path} has a @string or @preamble, which an export would lose. {_REMEDY}")

    def write(self, text: str) -> None:
        try:
            write_keeping_mode(self.real, text.encode())
        except OSError as error:
            raise LitgitError(f"{self.path} cannot be written: {describe_os_error(error)}") from None

    @cached_property
    def _entries(self) -> list[BibEntry] | None:
        return self._read(self.real) if self.content and self.content.strip() else []

    def _read(self, path: Path) -> list[BibEntry] | None:
        from litgit.bibliography.reading import read_bibliography

        try:
            return read_bibliography(path, self.path.name, self._corpus.settings.limits).entries
        except LitgitError:
            return None


def write_keeping_mode(path: Path, content: bytes) -> None:
    """All or nothing. The draft's name is short, since the file's own may be as long as the system allows."""
    draft = path.with_name(f".litgit-{os.urandom(6).hex()}.new")
    try:
        draft.write_bytes(content)
        if path.is_file() and not path.is_symlink():
            draft.chmod(path.stat().st_mode)
        replace_file(draft, path)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _with_lf(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")
