"""Making a book's table of contents its headings."""

from collections import Counter
from collections.abc import Mapping

from litgit.convert.structured.epub.package import Entry
from litgit.convert.structured.headings import DIVISION, infer_headings
from litgit.convert.structured.model import Anchor, Block, Paragraph, Span
from litgit.text.folding import fold

_FEWEST_ENTRIES = 3
_MOST_PRINTED_LINES = 4
_LONGEST_PRINTED_LINE = 250


def anchor_name(part: str, fragment: str = "") -> str:
    return f"{part.lower()}#{fragment}"


def with_contents(blocks: list[Block], entries: list[Entry]) -> list[Block]:
    """The blocks with a heading for each entry. The text's other headings come under those."""
    places = {block.name: at for at, block in reversed(list(enumerate(blocks))) if isinstance(block, Anchor)}
    placed = _place(_with_chapters_level(entries), places, blocks)
    is_outline = sum(map(len, placed.values())) >= _FEWEST_ENTRIES
    if not is_outline:
        infer_headings(blocks)
    result: list[Block] = []
    level = printed_level = at = 0
    while at < len(blocks):
        block = blocks[at]
        waiting = placed.get(at, [])
        at += 1
        if isinstance(block, Paragraph) and block.level and level and is_outline:
            block.level = level + max(block.level - printed_level, 1)
        result.append(block)
        for entry in waiting:
            heading, used = _heading(entry, blocks, at, placed)
            level, printed_level = entry.level, min((_level_of(blocks[index]) or 6 for index in used), default=6)
            if not is_outline and printed_level < 6:
                heading.level = printed_level
            above = result[-2] if len(result) > 1 and not used and entry is waiting[0] else None
            if isinstance(above, Paragraph) and above.level and fold(above.seen) == fold(entry.label):
                above.level = heading.level  # the link leads to just under its heading
            else:
                result.append(heading)
            for index in used:
                blocks[index] = Anchor("")
    return result


def _level_of(block: Block) -> int:
    return block.level if isinstance(block, Paragraph) else 0


def _with_chapters_level(entries: list[Entry]) -> list[Entry]:
    """Chapters share a level even where only some of them are gathered into parts."""
    divisions = [DIVISION.match(entry.label) for entry in entries]
    is_chapter = [bool(match and not (match["part"] or match["cjk_part"] or match["section"])) for match in divisions]
    levels = Counter(entry.level for entry, chapter in zip(entries, is_chapter, strict=True) if chapter)
    if len(levels) < 2:
        return entries
    common = levels.most_common(1)[0][0]
    shifted = []
    shift = chapter_level = 0
    for entry, chapter in zip(entries, is_chapter, strict=True):
        if entry.level <= chapter_level:
            shift = chapter_level = 0
        if chapter and not chapter_level and entry.level < common:
            shift, chapter_level = common - entry.level, entry.level
        shifted.append(entry._replace(level=entry.level + shift))
    return shifted


def _place(entries: list[Entry], places: Mapping[str, int], blocks: list[Block]) -> dict[int, list[Entry]]:
    """The entries at each block. One that leads nowhere and only gathers others goes with the first of those."""
    placed: dict[int, list[Entry]] = {}
    gathering: list[Entry] = []
    begun: set[str] = set()
    printed = {fold(b.seen): at - 1 for at, b in enumerate(blocks) if isinstance(b, Paragraph) and b.level}
    for entry in entries:
        gathering = [outer for outer in gathering if outer.level < entry.level]
        at = None
        if entry.part is not None:
            # A link to a place that is not there means its part's start, or a heading in the same words.
            meant = printed.get(fold(entry.label)) if entry.part in begun else places.get(anchor_name(entry.part))
            at = places.get(anchor_name(entry.part, entry.fragment), meant)
            begun.add(entry.part)
        if at is None:
            gathering.append(entry)
        else:
            placed.setdefault(at, []).extend([*gathering, entry])
            gathering = []
    return placed


def _heading(
    entry: Entry, blocks: list[Block], start: int, placed: Mapping[int, list[Entry]]
) -> tuple[Paragraph, list[int]]:
    """The entry's heading, and the blocks that print it: a number and a title are often set apart."""
    label = fold(entry.label)
    printed = _printed_lines(blocks, start, placed)
    spans: list[Span] = []
    used: list[int] = []
    words = ""
    for at, line in printed:
        words += fold(line.seen)
        is_numbered_label = len(label) > 3 and words.endswith(label) and len(words) < len(label) + 20
        if label and label in words and (line.level or words == label or is_numbered_label):
            # The label's own punctuation parts the lines better than a space would.
            whole = [Span(entry.label), *_unseen([*spans, *line.spans])] if used and label == words else None
            return Paragraph(whole or [*spans, *line.spans], level=entry.level), [*used, at]
        if not (line.level or words in label or DIVISION.match(line.seen) or len(words) < 5):
            break
        spans += [*line.spans, Span(" ")]
        used.append(at)
    # What is printed may be a part of the label: `Loomings` for `Chapter 1: Loomings`.
    parts = []
    for at, line in printed:
        if not fold(line.seen) or fold(line.seen) not in label or not (line.level or len(line.seen) > 3):
            break
        parts.append((at, line))
    unseen = _unseen([span for _, line in parts for span in line.spans])
    return Paragraph([Span(entry.label), *unseen], level=entry.level), [at for at, _ in parts]


def _unseen(spans: list[Span]) -> list[Span]:
    return [span for span in spans if span.look.hidden]


def _printed_lines(blocks: list[Block], start: int, placed: Mapping[int, list[Entry]]) -> list[tuple[int, Paragraph]]:
    """The short paragraphs that open a section."""
    lines: list[tuple[int, Paragraph]] = []
    for at in range(start, min(start + 3 * _MOST_PRINTED_LINES, len(blocks))):
        block = blocks[at]
        if at in placed or len(lines) == _MOST_PRINTED_LINES:
            break
        if isinstance(block, Anchor) or (isinstance(block, Paragraph) and not block.seen):
            continue
        if not isinstance(block, Paragraph) or len(block.seen) > _LONGEST_PRINTED_LINE or block.role == "code":
            break
        lines.append((at, block))
    return lines
