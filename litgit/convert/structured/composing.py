"""From blocks to a document: the last step of every structured reader."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from litgit.convert.document import Document, Heartbeat
from litgit.convert.refusals import too_deep
from litgit.convert.structured.abstracts import close_abstracts
from litgit.convert.structured.headings import opening_roles
from litgit.convert.structured.markdown import write_markdown
from litgit.convert.structured.model import Block
from litgit.convert.structured.pictures import count_pictures
from litgit.corpus.settings import Limits
from litgit.text.wording import counted

_VERSION = 1
_MISSED = {
    "formula": ("formula", "as a picture or an embedded object, marked [formula] in the text"),
    "picture": (
        "picture",
        "in a sentence or a cell, given as a sign, a [description] or [picture]; check the original",
    ),
    "comment": ("reviewer's comment", "that the text leaves out"),
    "deletion": ("tracked deletion", "that the text leaves out"),
    "ruby": ("ruby reading", "that the text leaves out"),
    "diagram": ("chart", "whose labels are not in the text"),
    "attachment": ("embedded document", "that could not be read"),
    "character": ("character", "that could not be decoded, shown as �"),
}


def compose_document(
    source_format: str,
    blocks: list[Block],
    metadata: Mapping[str, tuple[str, ...]],
    warnings: Iterable[str],
    limits: Limits,
    heartbeat: Heartbeat,
) -> Document:
    close_abstracts(blocks)
    text = write_markdown(blocks, limits, heartbeat)
    warnings = [*warnings, *missed_warnings({"picture": count_pictures(blocks)})]
    return Document(
        source_format,
        text,
        f"{source_format} {_VERSION}",
        metadata={**metadata, **opening_roles(blocks)},
        warnings=tuple(dict.fromkeys(filter(None, warnings))),
        why_no_text=None if text else "holds no text, only pictures or scripts; print it to PDF and import that",
    )


def missed_warnings(missed: Mapping[str, int]) -> list[str]:
    return [f"has {counted(missed[kind], noun)} {fate}" for kind, (noun, fate) in _MISSED.items() if missed.get(kind)]


@contextmanager
def bounded_depth(limits: Limits) -> Iterator[None]:
    """Formulas and style sheets are read by recursion, which gives out even where the limit has been raised."""
    try:
        yield
    except RecursionError:
        raise too_deep(limits) from None
