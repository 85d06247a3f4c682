"""A source's table of contents, and its text a piece at a time."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.old_sections import part_unless_source
from litgit.corpus.section_names import Span, abstract_of, is_abstract, sections_meant
from litgit.corpus.sources import Source, show_source
from litgit.errors import LitgitError, NotFoundError
from litgit.text.flagged import warnings_by_line
from litgit.text.markers import HIDDEN_START, without_markers
from litgit.text.structure import Section, Structure
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, some_of

DEFAULT_MAX_TOKENS = 4000


@dataclass(frozen=True)
class Contents:
    id: str
    sections: list[Section]
    chunks: list[Section]
    warnings: list[str]


@dataclass(frozen=True)
class Continuation:
    """The rest of what was asked for. `skip` characters of its first line have been read."""

    start: int
    end: int
    skip: int = 0


@dataclass(frozen=True)
class Piece:
    id: str
    start: int
    end: int
    page: int | None
    end_page: int | None
    text: str
    tokens: int
    next: Continuation | None
    warnings: list[str]


class ReadableText:
    """Any text under a name. `gaps` say what is missing from it."""

    def __init__(self, name: str, text: str, source_format: str | None = None, gaps: Sequence[str] = ()) -> None:
        self.id, self.whole, self._gaps = name, text, list(gaps)
        self._structure = Structure(text, source_format)

    def contents(self) -> Contents:
        return Contents(self.id, self._structure.sections(), self._structure.chunks(), list(self._gaps))

    def section(self, wanted: str) -> tuple[int, int]:
        """The lines of the section with this number, as in `2.1`, or these words in its title."""
        return self.named(wanted)[:2]

    def named(self, wanted: str) -> Span:
        """The same, with a warning where the text marks no abstract and its opening stands in."""
        found = sections_meant(self._structure.sections(), wanted.strip())
        if len(found) == 1:
            return Span(found[0].start, found[0].end)
        if found:
            places = some_of([f"{s.title} (--lines {s.start}-{s.end})" for s in found], 8)
            raise LitgitError(f"{wanted!r} could be any of: {places}")
        if is_abstract(wanted):
            return abstract_of(self._structure, self.id)
        raise NotFoundError(f"{self.id} has no section {wanted!r}. `litgit toc {self.id}` lists them.")

    def pages(self, first: int, last: int) -> tuple[int, int]:
        """The lines of these pages of the file."""
        lines = self._structure.lines_of_pages(first, last)
        if lines is None:
            final = self._structure.last_page_at(len(self._structure.lines))
            pages = f"pages 1 to {final}. They are counted in the file, whatever is printed on them."
            raise NotFoundError(f"{self.id} has " + (pages if final else "no pages; ask for lines"))
        return lines

    def chunk(self, number: int) -> tuple[int, int]:
        chunks = self.contents().chunks
        if not 1 <= number <= len(chunks):
            raise NotFoundError(f"{self.id} has {counted(len(chunks), 'chunk')}")
        return chunks[number - 1].start, chunks[number - 1].end

    def read(
        self, start: int = 1, end: int | None = None, *, skip: int = 0, max_tokens: int | None = DEFAULT_MAX_TOKENS
    ) -> Piece:
        """As many whole lines as fit. A line is cut only if it is too long by itself."""
        structure, count = self._structure, len(self._structure.lines)
        if not 1 <= start <= count:
            raise NotFoundError(f"{self.id} has {counted(count, 'line')}")
        end = min(end or count, count)
        wanted = structure.text_of(start, start).removesuffix("\n")[skip:] + "\n" + structure.text_of(start + 1, end)
        text = _fitting(wanted, max_tokens) if max_tokens else wanted
        whole_lines = text.count("\n")
        last = start + max(whole_lines - 1, 0)
        rest = Continuation(start + whole_lines, end, 0 if whole_lines else skip + len(text))
        hidden = ["What stands between the `hidden` markers was not visible in the original."] * (HIDDEN_START in text)
        worded = (line for line in range(last, start, -1) if without_markers(structure.lines[line - 1]).strip())
        pages = structure.page_at(start), structure.last_page_at(next(worded, start))
        following = rest if len(text) < len(wanted) else None
        warnings = [*self._gaps, *hidden, *warnings_by_line(text, start)]
        return Piece(self.id, start, last, *pages, text, estimate_tokens(text), following, warnings)


class SourceText(ReadableText):
    """The text of the source with this id, key, alias, DOI or unique prefix.

    An older tool's id for a section gives that section's source. `part` then says where the section is, and `read`
    gives it unless other lines are asked for.
    """

    def __init__(self, corpus: Corpus, name: str) -> None:
        self.part = part_unless_source(corpus, name)
        self._source: Source = show_source(corpus, self.part.source if self.part else name).source
        source_id, state = self._source.id, self._source.text
        if state.is_elsewhere:
            raise LitgitError(f"{source_id} cannot be read here: {state.reason}")
        if not state.path:
            raise NotFoundError(f"{source_id} has no text to read: {state.reason}. `litgit import FILE` adds one.")
        self._content = (corpus.root / state.path).read_bytes()
        gaps = [f"{source_id}: {state.reason}"] if state.reason else []
        if self.part and self.part.start is None:
            gaps.append(f"{name} is a section of {source_id}, but its lines are not known in the text as it is now.")
        super().__init__(source_id, decode_text(self._content), self._source.record.text("source_format"), gaps)

    def read(
        self, start: int = 1, end: int | None = None, *, skip: int = 0, max_tokens: int | None = DEFAULT_MAX_TOKENS
    ) -> Piece:
        if self.part and self.part.start and (start, end) == (1, None):
            start, end = self.part.start, self.part.end
        return super().read(start, end, skip=skip, max_tokens=max_tokens)

    def contents(self) -> Contents:
        record = self._source.record
        starts, warnings = record.numbers("chunks", "starts"), list(self._gaps)
        if starts and record.text("chunks", "text_sha256") != hashlib.sha256(self._content).hexdigest():
            starts = []
            warnings.append("The text has changed since its chunks were chosen by hand, so these are automatic.")
        return Contents(self.id, self._structure.sections(), self._structure.chunks(starts), warnings)


def _fitting(text: str, max_tokens: int) -> str:
    # No token stands for more than four characters.
    low, high = 1, min(len(text), 4 * max_tokens + 3)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if estimate_tokens(text[:middle]) <= max_tokens else (low, middle - 1)
    return text[: text.rfind("\n", 0, low) + 1 or text.rfind(" ", 0, low) + 1 or low]
