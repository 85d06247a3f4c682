"""A text as skill-literature's chunks: `chunk_NNNN.md`, and their `chunks.json`."""

import hashlib
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from litgit.corpus.jsonfile import dump_json
from litgit.exporting.older.moved_in import OldChunk
from litgit.text.fences import outside_fences
from litgit.text.headings import Heading, find_headings
from litgit.text.markers import HIDDEN_END, HIDDEN_START, HIDDEN_TEXT, without_markers
from litgit.text.sentences import sentence_starts, word_set
from litgit.text.wording import shorten

_CHARACTERS_PER_TOKEN = 4
_MOST_CHARACTERS = 512 * _CHARACTERS_PER_TOKEN
_DEEPEST_LEVEL = 4
_STATEMENTS = "Theorem|Proof|Definition|Lemma|Corollary|Proposition|Axiom|Remark|Example|Conjecture"
_IS_STATEMENT = re.compile(rf"[\W\d_]{{0,20}}(?:{_STATEMENTS})\b", re.IGNORECASE)
_REFERENCE = re.compile(rf"\b(?:{_STATEMENTS}|Section|Chapter|Figure|Table) \d+(?:\.\d+)*")
_WORD = re.compile(r"[^\W\d_]{4,}")
_COMMON = word_set(
    "that this with from have which were been their there they these those also such than then when where will would "
    "into each only some more other what does"
)


class Chunk(NamedTuple):
    trail: tuple[Heading, ...]  # the headings above it, its own last
    text: str
    start: int
    is_atomic: bool
    old: OldChunk | None = None


def chunk_files(
    folder: str, title: str, text: str, source_format: str | None, old: Sequence[OldChunk] = ()
) -> dict[str, bytes]:
    """By name. `folder` is the name of the one that they go into, which the older tool takes for the document's id."""
    files, rows, first_under = {}, [], dict[Heading, str]()
    taken = set[str]()
    for number, chunk in enumerate(_as_before(text, source_format, old) or split_text(text, source_format), 1):
        titles = [heading.title for heading in chunk.trail] or [title]
        section_path = " > ".join(part[:20] for part in (*titles, titles[-1]))
        chunk_id, name = _chunk_id(folder, section_path, chunk, taken), f"chunk_{number:04}.md"
        if chunk.trail:
            first_under.setdefault(chunk.trail[-1], chunk_id)
        files[name] = f"{' > '.join(titles)}\n\n{chunk.text}\n".encode()
        shown = without_markers(HIDDEN_TEXT.sub("", chunk.text))
        row: dict[str, Any] = {
            "chunk_id": chunk_id,
            "doc_id": folder,
            "parent_chunk_id": first_under.get(chunk.trail[-2]) if chunk.trail[1:] else None,
            "level": chunk.trail[-1].level if chunk.trail else 1,
            "section_path": section_path,
            "title": titles[-1],
            "keywords": " ".join(_keywords(shown)),
            "summary": _opening(shown),
            "token_count": len(chunk.text) // _CHARACTERS_PER_TOKEN,
            "source_path": name,
            "prev_chunk_id": None,
            "next_chunk_id": None,
            "cross_refs": list(dict.fromkeys(_REFERENCE.findall(shown))),
            "is_atomic": chunk.is_atomic,
        }
        if chunk.old:
            row |= {key: value for key, value in chunk.old.fields.items() if key == "title" or key not in row}
        rows.append(row)
    for before, after in pairwise(rows):
        before["next_chunk_id"], after["prev_chunk_id"] = after["chunk_id"], before["chunk_id"]
    return {**files, "chunks.json": dump_json(rows)}


def split_text(text: str, source_format: str | None) -> Iterator[Chunk]:
    """At headings, then paragraphs, lines, sentences and words. Only the white space between chunks is lost."""
    lines = text.removesuffix("\n").split("\n")
    headings = {h.line: h for h in find_headings(lines, source_format) if h.level <= _DEEPEST_LEVEL}
    trail: tuple[Heading, ...] = ()
    for start, stop in pairwise(sorted({1, *headings, len(lines) + 1})):
        heading, own = headings.get(start), lines[start - 1 : stop - 1]
        if heading:
            trail = (*(above for above in trail if above.level < heading.level), heading)
        body = next(filter(str.strip, map(without_markers, own[bool(heading) :])), "")
        is_atomic = bool(heading and (_IS_STATEMENT.match(heading.title) or _IS_STATEMENT.match(body)))
        section, line = "\n".join(own), start
        for piece in [section] if is_atomic else _packed(_paragraphs(own)):
            if piece.strip():
                blank = piece[: len(piece) - len(piece.lstrip())].rfind("\n") + 1
                yield Chunk(trail, piece[blank:].rstrip(), line + piece.count("\n", 0, blank), is_atomic)
            line += piece.count("\n")


def _as_before(text: str, source_format: str | None, old: Sequence[OldChunk]) -> list[Chunk]:
    """The chunks that a text was moved in with, whose ids people have noted. None, unless they hold each line once."""
    lines, new = text.split("\n"), list(split_text(text, source_format)) if old else []
    ends, starts = [0, *(chunk.end for chunk in old)], [*(chunk.start for chunk in old), len(lines) + 1]
    if not new or any(
        start <= end or "".join(lines[end : start - 1]).strip() for end, start in zip(ends, starts, strict=True)
    ):
        return []
    chunks = []
    for chunk in old:
        around = new[max(bisect_right(new, chunk.start, key=lambda one: one.start) - 1, 0)]
        words = "\n".join(lines[chunk.start - 1 : chunk.end]).rstrip()
        chunks.append(Chunk(around.trail, words, chunk.start, around.is_atomic, chunk))
    return chunks


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """Each with the line ends that follow it. A blank line in fenced code ends none."""
    # So that a blank line outside code can be told from the lines that are blanked.
    marked, _ = outside_fences(line if line.strip() else " " for line in lines)
    cuts = [at + 1 for at, line in enumerate(marked) if line == " "]
    for start, stop in pairwise([0, *cuts, len(lines)]):
        yield from _fitting("".join(f"{line}\n" for line in lines[start:stop]))


def _fitting(paragraph: str) -> Iterator[str]:
    if len(paragraph) <= _MOST_CHARACTERS:
        yield paragraph
        return
    for line in re.findall(r"[^\n]*\n", paragraph):
        starts = sentence_starts(line) if len(line) > _MOST_CHARACTERS else []
        for start, stop in pairwise(sorted({0, *starts, len(line)})):
            at = start
            while stop - at > _MOST_CHARACTERS:
                cut = line.rfind(" ", at, at + _MOST_CHARACTERS) + 1 or at + _MOST_CHARACTERS
                yield line[at:cut]
                at = cut
            yield line[at:stop]


def _packed(pieces: Iterator[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        # A chunk that began inside hidden text would show it without its marker.
        is_inside_hidden = held.rfind(HIDDEN_START) > max(held.rfind(HIDDEN_END), held.rfind("\n"))
        is_inside_marker = held.rfind("<!--") > max(held.rfind("-->"), held.rfind("\n"))
        if len(held) + len(piece) > _MOST_CHARACTERS and not (is_inside_hidden or is_inside_marker):
            yield held
            held = ""
        held += piece
    yield held


def _chunk_id(folder: str, section_path: str, chunk: Chunk, taken: set[str]) -> str:
    """The older tool's id. It keeps one chunk for each, so a second that starts alike gets a count hashed in too."""
    grounds = f"{folder}\0{section_path}\0{chunk.text[:64]}"
    chunk_id = (chunk.old and chunk.old.id) or hashlib.sha256(grounds.encode()).hexdigest()[:16]
    if chunk_id in taken:
        chunk_id = hashlib.sha256(f"{grounds}\0{len(taken)}".encode()).hexdigest()[:16]
    taken.add(chunk_id)
    return chunk_id


def _keywords(text: str) -> list[str]:
    counts = Counter(_WORD.findall(text.lower()))
    return [word for word, _ in counts.most_common(10 + len(_COMMON)) if word not in _COMMON][:10]


def _opening(text: str) -> str:
    prose = (line.strip() for line in text.split("\n") if not line.startswith("#"))
    return shorten(next(filter(None, prose), ""), 200)
