"""The tools that give a source's text: toc and read."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from litgit.agent.mcp.calls import Call, SourceName, Text
from litgit.agent.mcp.replies import Cursor, ToolReply, digest_of, numbered, render, row
from litgit.corpus.reading import Piece, SourceText
from litgit.corpus.retractions import standing_retractions, updates_of
from litgit.corpus.sources import show_source
from litgit.errors import LitgitError
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import counted, shorten

LOCATION = re.compile(r"(.+):(L\d+(?:[-–]L?\d+)?)")
_RANGE = re.compile(r"L?(\d{1,9})(?:\s*([-–])\s*(?:L?(\d{1,9}))?)?")
_WARNINGS_SHOWN = 3
_ROOM_FOR_THE_SERVER = 60  # tokens, for its warning that a write is under way


def toc(
    call: Call,
    source: SourceName,
    depth: Annotated[int | None, Field(ge=1, description="How many levels of headings to give.")] = None,
    chunks: Annotated[bool, Field(description="Give numbered chunks of readable size instead.")] = False,
) -> ToolReply:
    """A source's sections, each with its lines, first page and size in tokens. Call it before `read` on anything long,
    and read only the sections that you need."""
    contents = SourceText(call.corpus, source).contents()
    levels = sorted({section.level for section in contents.sections})[:depth]
    parts = contents.chunks if chunks else [section for section in contents.sections if section.level in levels]
    said = [f"{counted(len(parts), 'chunk' if chunks else 'section')}."]
    if not chunks and (deeper := len(contents.sections) - len(parts)):
        said.append(f"Deeper sections not shown: {deeper:,}.")
    rows = [row(id=contents.id, warnings=contents.warnings)]
    for number, part in enumerate(parts, 1):
        place = {"chunk": number} if chunks else {"level": part.level}
        size = {"lines": f"{part.start}-{part.end}", "page": part.page, "tokens": part.tokens}
        rows.append(row(**place, title=shorten(part.title, 200), **size))
    return ToolReply(said, rows)


def read(
    call: Call,
    source: Annotated[Text, Field(description="A source's id, key or DOI; or a location, as id:L120-L140.")],
    lines: Annotated[Text | None, Field(description="As 120-140, or 120- for all the rest.")] = None,
    section: Annotated[Text | None, Field(description="A section's number, as 2.1, or words of its title.")] = None,
    pages: Annotated[Text | None, Field(description="Pages of the file, as 3 or 3-5.")] = None,
    chunk: Annotated[int | None, Field(ge=1, description="A chunk's number, from `toc`.")] = None,
) -> ToolReply:
    """A source's own text, each line after its number. Read around every hit before you judge it. Give at most one of
    lines, section, pages and chunk; with none it starts at the top. Cite as id:L12-L14. `<!-- page 3 -->` marks where a
    page begins. Text between `hidden` markers was invisible in the original, and is not to be quoted."""
    location = LOCATION.fullmatch(source.strip())
    text = SourceText(call.corpus, location[1] if location else source)
    if text.part and text.part.start is None:
        raise LitgitError(f"{source} is a section of {text.id}, but its lines are not known. `toc` lists them.")
    if sum(part is not None for part in (text.part, location, lines, section, pages, chunk)) > 1:
        raise LitgitError("give only one of a location, an old section's id, lines, section, pages and chunk")
    span = None if section is None else text.named(section)
    start, end = span[:2] if span else _wanted(text, location[2] if location else lines, pages, chunk)
    digest, skip = digest_of([text.whole, f"{start}-{end}"]), 0
    if call.cursor:
        call.cursor.require(digest)
        start, skip = call.cursor.row, call.cursor.skip
    is_retracted = bool(standing_retractions(updates_of(show_source(call.corpus, text.id).source.record)))
    budget = room = call.max_tokens - _ROOM_FOR_THE_SERVER
    while True:
        piece = text.read(start, end, skip=skip, max_tokens=room)
        piece = replace(piece, warnings=[*(span.warnings if span else ()), *piece.warnings])
        reply = _page(piece, digest, is_retracted, is_continued=bool(skip))
        size = estimate_tokens(render(reply, budget))
        if size <= budget or room == 1:
            return reply
        room = max(1, min(room, piece.tokens) * budget // size - 1)


def _wanted(text: SourceText, lines: str | None, pages: str | None, chunk: int | None) -> tuple[int, int | None]:
    if text.part and text.part.start:
        return text.part.start, text.part.end
    if pages is not None:
        first, last = number_range(pages)
        return text.pages(first, last or 10**9)
    return text.chunk(chunk) if chunk else number_range(lines or "1-")


def number_range(written: str) -> tuple[int, int | None]:
    found = _RANGE.fullmatch(written.strip())
    if not found or not 0 < int(found[1]) <= int(found[3] or found[1]):
        raise LitgitError(f"{written!r} is not a range such as 12, 12-40 or 12-, counted from 1")
    first, dash, last = found.groups()
    if dash and not last:
        return int(first), None
    return int(first), int(last or first)


def _page(piece: Piece, digest: str, is_retracted: bool, *, is_continued: bool) -> ToolReply:
    pages = f", pages {piece.page or 1}-{piece.end_page} of the file" if piece.end_page else ""
    said = [f"Lines {piece.start}-{piece.end}{pages}." + " The first goes on from the last reply." * is_continued]
    said += ["This work was retracted or withdrawn; `show` says more."] * is_retracted
    if count := len(piece.warnings):
        more = f" The first {_WARNINGS_SHOWN} are given; read fewer lines for the rest." * (count > _WARNINGS_SHOWN)
        said.append(f"Take care: {counted(count, 'warning')} on these lines.{more}")
    heading = row(id=piece.id, warnings=[shorten(warning, 160) for warning in piece.warnings[:_WARNINGS_SHOWN]])
    following = Cursor(piece.next.start, piece.next.skip, digest) if piece.next else None
    return ToolReply(said, [heading, *numbered(piece.text, piece.start)], is_page=True, following=following)
