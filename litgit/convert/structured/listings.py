"""Finding the code in a word processor's file."""

from collections import Counter

from litgit.convert.structured.model import Block, Paragraph, Span


def join_code(blocks: list[Block]) -> list[Block]:
    """A word processor has a paragraph for each line of code, and often nothing but its font to show what it is."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    weights: Counter[bool] = Counter()
    for span in (span for paragraph in paragraphs for span in paragraph.spans):
        weights[span.look.monospaced] += len(span.text)
    typewritten = weights[True] > 3 * weights[False]
    joined: list[Block] = []
    blank_lines = 0
    for block in blocks:
        if isinstance(block, Paragraph):
            inked = [span for span in block.spans if span.text.strip()]
            if not inked:
                blank_lines += 1
                continue
            is_plain = block.role == "prose" and not (block.level or block.label)
            if is_plain and not typewritten and all(span.look.monospaced for span in inked):
                block.role = "code"
            last = joined[-1] if joined else None
            if block.role == "code" and isinstance(last, Paragraph) and last.role == "code":
                last.spans += [Span("\n" * (blank_lines + 1)), *block.spans]
                blank_lines = 0
                continue
        joined.append(block)
        blank_lines = 0
    return joined
