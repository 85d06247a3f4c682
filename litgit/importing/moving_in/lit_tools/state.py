"""What one move has decided so far."""

import hashlib
import re
from pathlib import Path

from litgit.corpus.corpus import Corpus
from litgit.corpus.originals import Original
from litgit.importing.decision import ImportItem, Status
from litgit.importing.holdings import Holdings
from litgit.importing.moving_in.lit_tools.folder import OldFolder
from litgit.importing.options import ImportOptions
from litgit.knowledge.files import read_writing
from litgit.text.cleaning import clean_line

KEPT = "index/lit-tools"
# Without it, a second import would bring back whatever people have deleted or reworded since the first.
_LEDGER = f"{KEPT}/moved.tsv"
_NO_PLAIN_NAME = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[. ](?=/|\Z)')
_DEVICE = re.compile(r"(?i)(?<![^/])(con|prn|aux|nul|com\d|lpt\d)(?=[./]|\Z)")


class Move:
    def __init__(self, corpus: Corpus, old: OldFolder, options: ImportOptions, scratch: Path) -> None:
        self.corpus, self.old, self.options, self.scratch = corpus, old, options, scratch
        self.holdings = Holdings(corpus)
        self.tree = self.holdings.tree
        self.substitutions = dict(corpus.settings.substitutions)
        self.files: dict[str, bytes | Path] = {}
        self.items: list[ImportItem] = []
        self.originals: list[Original] = []
        self.warnings: list[str] = []
        self.ids: dict[str, str] = {}  # by slug
        self.ids_by_key: dict[str, str] = {}  # by the bibkey that lit-tools knew
        self.texts: dict[str, Path] = {}  # the drafts of new texts, by id
        self._moved = set(self.current(_LEDGER).split("\n"))

    def current(self, path: str) -> str:
        """A file of the corpus, as it will be. Empty if there is none."""
        planned = self.files.get(path)
        return planned.decode() if isinstance(planned, bytes) else read_writing(self.tree, path)

    def write(self, path: str, text: str) -> None:
        if text != self.current(path):
            self.files[path] = text.encode()

    def fresh(self, path: str) -> str | None:
        """An old file's text, unless it is absent, or has moved in before just as it is."""
        text = self.old.text(path)
        if text is None or self.is_new(path, text):
            return text
        self.tell(path, "unchanged")
        return None

    def is_new(self, name: str, text: str) -> bool:
        return _row(name, text) not in self._moved

    def note_moved(self, name: str, text: str) -> None:
        self._moved.add(_row(name, text))

    def settle(self, path: str, text: str, target: str, merged: str, source_id: str | None = None) -> None:
        """The old file `path` has been carried over, and `target` is to hold `merged`."""
        before = self.current(target)
        self.write(target, merged)
        self.note_moved(path, text)
        self.tell(path, "unchanged" if merged == before else "updated" if before else "added", source_id, target)

    def tell(self, path: str, status: Status, source_id: str | None = None, reason: str | None = None) -> None:
        self.items.append(ImportItem(str(self.old.given / path), status, source_id, reason))

    def keep(self, path: str, text: str) -> str:
        """Put a copy of an old file where no check takes it for litgit's own, and say where."""
        place = f"{KEPT}/{plain_name(path)}.txt"
        if self.current(place) not in ("", text):
            place = f"{KEPT}/{plain_name(path)}.{digest(text)[:8]}.txt"
        self.write(place, text)
        return place

    def set_aside(self, path: str, text: str, what: str, why: str) -> None:
        self.old.leave(path, what, f"{why.rstrip('.')}. It is kept in {self.keep(path, text)}")

    def close_ledger(self) -> None:
        if rows := sorted(self._moved - {"", "file\tsha256"}):
            self.write(_LEDGER, "".join(f"{row}\n" for row in ("file\tsha256", *rows)))


def plain_name(path: str) -> str:
    """One that every system can hold."""
    return _DEVICE.sub(r"\1_", _NO_PLAIN_NAME.sub("_", path))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _row(name: str, text: str) -> str:
    return f"{clean_line(plain_name(name))}\t{digest(text)[:32]}"
