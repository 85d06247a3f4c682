"""The works' texts: a file line for line, or the chunks joined where nothing else is left."""

import posixpath
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from litgit.convert.document import ConversionError, Document
from litgit.convert.finishing import finish_text
from litgit.convert.plain import read_plain
from litgit.errors import describe_os_error
from litgit.importing.moving_in.skill_literature.exported_texts import Exported
from litgit.importing.moving_in.skill_literature.folder import OldFolder, UnreadableError
from litgit.importing.moving_in.skill_literature.gathering import CHUNK_FILE
from litgit.importing.moving_in.skill_literature.works import OldWork, line_range, words
from litgit.text.wording import counted, some_of

# What chunks.json says that follows from the texts, and is computed anew.
_DERIVED = {"chunk_id", "global_id", "doc_id", "parent_chunk_id", "level", "section_path", "title", "keywords"}
_DERIVED |= {"summary", "token_count", "source_path", "prev_chunk_id", "next_chunk_id", "cross_refs", "is_atomic"}


@dataclass
class OldText:
    text: str
    document: Document | None = None  # None if it was joined from chunks
    removed_characters: int = 0
    warnings: list[str] = field(default_factory=list)
    parts: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class _Chunk:
    path: str
    body: OldText
    about: dict[str, Any]  # as under `sections.parts`, but for the lines


class Texts:
    def __init__(self, old: OldFolder, works: list[OldWork], substitutions: dict[str, str]) -> None:
        self._old, self._substitutions = old, substitutions
        self._exported = Exported(old)
        self.of: dict[OldWork, OldText] = {}
        for work in works:
            try:
                if work.file:
                    self.of[work] = self._read(work.file)
            except UnreadableError as error:
                work.absent = f"{work.file} {error}"
        for work in works:
            for folder in work.chunk_folders:
                self._take_chunks(work, folder)
            if work.stretches:
                self._take_stretches(work)

    def _read(self, path: str) -> OldText:
        file, limit = self._old.root / path, self._old.limits.text_bytes
        self._old.used.add(path)
        try:
            if file.stat().st_size > limit:
                raise ConversionError(f"has more than {limit:,} bytes of text (limits.text_bytes in litgit.json)")
            document = self._exported.with_markers(path, read_plain(file, "markdown"))
        except ConversionError as error:
            raise UnreadableError(str(error)) from None
        except OSError as error:
            raise UnreadableError(f"cannot be read: {describe_os_error(error)}") from None
        finished = finish_text(document.text, self._substitutions)
        if not finished.text.strip():
            raise UnreadableError("holds nothing but invisible characters")
        return OldText(finished.text, document, finished.removed_characters, list(document.warnings))

    def _take_stretches(self, work: OldWork) -> None:
        if not (held := self.of.get(work)):
            work.aliases += [entry["id"] for entry in work.stretches]
            work.fields["also_listed"] = work.stretches
            return
        last = held.text.count("\n")
        for entry in work.stretches:
            start, end = line_range(entry) or (1, last)
            lines = {"start": start, "end": min(end, last)} if 1 <= start <= min(end, last) else {}
            rest = {key: value for key, value in entry.items() if key not in ("id", "title") and value is not None}
            held.parts.append({"names": [entry["id"]], "title": words(entry.get("title")), **lines, "other": rest})

    def _take_chunks(self, work: OldWork, folder: str) -> None:
        chunks, lost = self._chunks(folder)
        family = [work]
        for member in family:
            family += member.children
        if wholes := [self.of[member] for member in family if member in self.of]:
            return self._locate(chunks, wholes, folder)
        if not chunks:
            return None
        numbers = {int(found[1]) for chunk in chunks if (found := CHUNK_FILE.search(chunk.path))}
        count = work.fields.get("chunk_count")
        expected = max(max(numbers), count if isinstance(count, int) else 0, len(chunks) + lost)
        joined, line = OldText("\n".join(chunk.body.text for chunk in chunks)), 1
        for chunk in chunks:
            length = chunk.body.text.count("\n")
            joined.parts.append({**chunk.about, "start": line, "end": line + length - 1})
            joined.removed_characters += chunk.body.removed_characters
            joined.warnings += [warning for warning in chunk.body.warnings if warning not in joined.warnings]
            line += length + 1
        if expected > len(chunks):
            gap = f"{expected - len(chunks):,} of its {counted(expected, 'chunk')} could not be found or read"
            joined.warnings.append(f"is incomplete: {gap}")
            self._old.leave(folder, "some chunks", gap)
        self.of[work], work.absent = joined, None
        return None

    def _chunks(self, folder: str) -> tuple[list[_Chunk], int]:
        """Those that can be read, and how many listed ones are not there."""
        rows, chunks = self._rows(folder), []
        for path in self._old.by_folder[folder]:
            if not CHUNK_FILE.search(path):
                continue
            row, name = rows.pop(posixpath.basename(path), {}), posixpath.basename(path)
            try:
                body = self._read(path)
            except UnreadableError as error:
                self._old.leave(path, "the chunk", str(error))
                continue
            # The breadcrumb is the old tool's, and must not be quoted as the work's.
            crumb = re.match(r"(?!#)([^\n]{0,400})\n[ \t]*\n(?=\s*\S)", body.text)
            body.text = body.text[crumb.end() if crumb else 0 :]
            stem = words(f"{posixpath.basename(folder) or self._old.root.name}/{name.removesuffix('.md')}")
            names = filter(None, (words(row.get("chunk_id")), words(row.get("global_id")), stem))
            about: dict[str, Any] = {"names": list(dict.fromkeys(names))}
            about |= {"title": words(row.get("title")) or words(crumb and crumb[1]), "first_line": 3 if crumb else 1}
            unknown = {key: value for key, value in row.items() if key not in _DERIVED}
            chunks.append(_Chunk(path, body, about | ({"other": unknown} if unknown else {})))
        for name, row in rows.items():
            what = f"chunk {words(row.get('chunk_id')) or name}"
            self._old.leave(posixpath.join(folder, "chunks.json"), what, f"its file {name} is missing")
        return chunks, len(rows)

    def _rows(self, folder: str) -> dict[str, dict[str, Any]]:
        path = posixpath.join(folder, "chunks.json")
        try:
            rows = self._old.json(path) if path in self._old.files else []
            if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
                raise UnreadableError("is no list of chunks")
        except UnreadableError as error:
            self._old.leave(path, "the chunks' ids", f"the file {error}")
            return {}
        names = (re.split(r"[\\/]", words(row.get("source_path")))[-1] for row in rows)
        return {name or f"chunk_{at + 1:04}.md": rows[at] for at, name in enumerate(names)}

    def _locate(self, chunks: list[_Chunk], wholes: list[OldText], folder: str) -> None:
        """Chunks are copies, so only their ids are kept, with the lines that they were cut from."""
        squeezed = [_Squeezed(whole) for whole in wholes]
        unplaced, at = [], 0
        for chunk in chunks:
            wanted = "".join(chunk.body.text.split())
            for place in (*range(at, len(wholes)), *range(at)):
                if lines := squeezed[place].lines_of(wanted):
                    about = {key: value for key, value in chunk.about.items() if key != "first_line"}
                    wholes[place].parts.append({**about, "start": lines[0], "end": lines[1]})
                    at = place
                    break
            else:
                unplaced.append(posixpath.basename(chunk.path))
        if unplaced:
            what = f"{counted(len(unplaced), 'chunk')} ({some_of(unplaced)})"
            self._old.leave(folder, what, "the work's own text was taken, and does not hold these words")


class _Squeezed:
    """A text without its white space, which the chunker did not keep."""

    def __init__(self, whole: OldText) -> None:
        lines = ["".join(line.split()) for line in whole.text.split("\n")]
        self._text, self._ends, self._after = "".join(lines), list(accumulate(map(len, lines))), 0

    def lines_of(self, wanted: str) -> tuple[int, int] | None:
        # Chunks come in order, which tells two equal ones apart.
        at = self._text.find(wanted, self._after)
        if at < 0 and (at := self._text.find(wanted)) < 0:
            return None
        self._after = at + len(wanted)
        return bisect_right(self._ends, at) + 1, bisect_right(self._ends, self._after - 1) + 1
