"""A folder that `litgit export` wrote, whose texts hold litgit's own markers."""

import contextlib
from dataclasses import replace

from litgit.convert.document import Document
from litgit.corpus.export_ledger import LEDGER, ledger_hash
from litgit.importing.moving_in.skill_literature.folder import OldFolder, UnreadableError
from litgit.text.cleaning import with_lf_only
from litgit.text.markers import ANY_MARKER, HIDDEN_START, defuse_markers


class Exported:
    def __init__(self, old: OldFolder) -> None:
        self._old, self._hashes, ledger = old, dict[str, list[str]](), None
        with contextlib.suppress(UnreadableError):
            ledger = old.json(LEDGER) if LEDGER in old.files else None
        noted = ledger.get("index.json") if isinstance(ledger, dict) else None
        if isinstance(noted, dict):
            self._hashes = {path: digests.split() for path, digests in noted.items() if isinstance(digests, str)}

    def with_markers(self, path: str, read: Document) -> Document:
        """In any other file, and in one that was edited since, what looks like a marker stays escaped."""
        if path not in self._hashes:
            return read
        content = (self._old.root / path).read_bytes()
        text = content.decode(errors="replace")
        if not (markers := ANY_MARKER.findall(text)):
            return read
        # A ledger can be written by anyone, so it never spares a text the marks that the reader gave it.
        pieces = (defuse_markers(with_lf_only(piece)) for piece in ANY_MARKER.split(text))
        marked = "".join(piece + marker for piece, marker in zip(pieces, [*markers, ""], strict=True))
        lines, as_read = marked.split("\n"), read.text.split("\n")
        is_alike = len(lines) == len(as_read) and all(
            HIDDEN_START in line for line, other in zip(lines, as_read, strict=True) if HIDDEN_START in other
        )
        if is_alike and ledger_hash(content) in self._hashes[path]:
            return replace(read, text=marked)
        return replace(read, warnings=(*read.warnings, "was edited after the export, so its markers are now text"))
