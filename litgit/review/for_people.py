"""A review for people to read: as plain text, or as Markdown of a size that a forge accepts."""

from collections.abc import Iterator
from itertools import islice

from litgit.review.inert import code_span, log_line, visible
from litgit.review.outline import Section, overview, sections, verdict
from litgit.review.report import Review
from litgit.text.wording import counted

# GitHub takes 65,536 characters in a comment and 1 MiB in a step's summary. These are bytes, with room for a preface.
COMMENT_BYTES = 64_000
SUMMARY_BYTES = 1_000_000
DEFAULT_LIMIT = 50
_ROOM_FOR_A_CUT = 100
_LARGEST_SHARE = 16  # one part in so many, for the details of one item


def as_text(review: Review, *, limit: int | None = DEFAULT_LIMIT, strict: bool = False) -> str:
    """`limit` is the most items in a section, and the most lines under one."""
    lines = []
    for section in sections(review):
        lines += [f"{section.title} ({section.size:,})", *([f"  {section.remark}"] if section.remark else [])]
        for first, *details in islice(section.items, limit):
            lines.append(f"  {first.in_a_terminal(is_whole=limit is None)}")
            lines += [f"      {line.in_a_terminal(is_whole=limit is None)}" for line in details[:limit]]
            if limit is not None and len(details) > limit:
                lines.append(f"      Cut: {counted(len(details) - limit, 'more line')}.")
        if limit is not None and section.size > limit:
            lines.append(f"  Cut: {section.size - limit:,} more. --limit 0 or --json gives all.")
        lines.append("")
    lines += [overview(review).written(visible), verdict(review, strict=strict)]
    return "".join(f"{log_line(line)}\n" for line in lines)


def as_markdown(review: Review, *, size: int = COMMENT_BYTES, limit: int | None = None, strict: bool = False) -> str:
    """At most `size` bytes. Every section appears, so that a flood in one cannot push another out of sight."""
    top = f"## litgit review\n\n**{verdict(review, strict=strict)}**\n\n{overview(review).written(code_span)}\n"
    found = sections(review)
    headings = [f"\n### {s.title} ({s.size:,})\n\n" + (f"{s.remark}\n\n" if s.remark else "") for s in found]
    room = size - len("".join([top, *headings]).encode()) - _ROOM_FOR_A_CUT * len(found)
    wanted = [list(_fitting(_items(section, limit, size // _LARGEST_SHARE), room)) for section in found]
    # The shortest choose first, and leave what they do not need to the others.
    shown: list[list[str]] = [[] for _ in found]
    for turn, at in enumerate(sorted(range(len(found)), key=lambda at: len("".join(wanted[at]).encode()))):
        shown[at] = list(_fitting(iter(wanted[at]), room // (len(found) - turn)))
        room -= len("".join(shown[at]).encode())
    parts = [top]
    for section, heading, items in zip(found, headings, shown, strict=True):
        parts += [heading, *items]
        if left_out := section.size - len(items):
            parts.append(f"\n**Cut: {left_out:,} more.** With `--json`, the review gives all.\n")
    return "".join(parts)


def _items(section: Section, limit: int | None, room_in_each: int) -> Iterator[str]:
    for first, *details in islice(section.items, limit):
        shown = list(_fitting((f"  - {line.written(code_span)}\n" for line in details), room_in_each))
        if left_out := len(details) - len(shown):
            shown.append(f"  - Cut: {counted(left_out, 'more line')}.\n")
        yield "".join([f"- {first.written(code_span)}\n", *shown])


def _fitting(items: Iterator[str], room: int) -> Iterator[str]:
    for item in items:
        room -= len(item.encode())
        if room < 0:
            return
        yield item
