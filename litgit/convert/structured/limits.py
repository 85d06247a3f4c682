"""Refusing a file that is past one of the corpus's limits."""

from pathlib import Path

from litgit.convert.document import ConversionError
from litgit.corpus.settings import Limits

# Markup is parsed whole, into a tree some ten times its size, so it is held to a multiple of the text it may give.
_MARKUP_PER_TEXT = 4


def too_deep(limits: Limits) -> ConversionError:
    return ConversionError(f"is nested more than {limits.nesting:,} levels deep (limits.nesting in litgit.json)")


def too_much_text(limits: Limits) -> ConversionError:
    return ConversionError(f"has more than {limits.text_bytes:,} bytes of text (limits.text_bytes in litgit.json)")


def require_parsable_size(size: int, limits: Limits) -> None:
    if size > max(_MARKUP_PER_TEXT * limits.text_bytes, 1 << 20):
        raise ConversionError(
            f"has {size:,} bytes of markup in one piece, too much for a text of at most {limits.text_bytes:,} bytes "
            "(limits.text_bytes in litgit.json)"
        )


def read_markup(path: Path, limits: Limits) -> bytes:
    require_parsable_size(path.stat().st_size, limits)
    return path.read_bytes()
