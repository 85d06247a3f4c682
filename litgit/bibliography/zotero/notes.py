"""An item's notes and annotations, each as a block of Markdown that can stand alone."""

import html
import json
import re
from collections.abc import Sequence
from typing import Any

from litgit.bibliography.entry import Note
from litgit.bibliography.values import distinct
from litgit.bibliography.zotero.items import Annotation, Attachment, ChildNote
from litgit.bibliography.zotero.note_markdown import as_markdown, defused, escaped
from litgit.text.cleaning import clean_line

# The first line of an annotation's block, as `_annotation` writes it.
PAGE_HEADING = re.compile(r"### \w+ on page (\d{1,9})(?: \(printed ([^\n]{1,40}?)\))?(?=,|$)", re.MULTILINE)

_KINDS = {"highlight": "Highlight", "underline": "Underline", "image": "Picture", "ink": "Drawing"}
# An annotation is plain text, but for these tags.
_ESCAPED_TAG = re.compile(r"&lt;(/?(?:i|b|sub|sup))&gt;")


def notes_of(notes: Sequence[ChildNote], attachments: Sequence[Attachment]) -> list[Note]:
    """The notes from the oldest, then each file's annotations from its first page. Those with no words are left out."""
    blocks = [
        (note.key, _block("Note", [as_markdown(note.html)], note.tags))
        for note in sorted(notes, key=lambda note: (note.added, note.key))
    ]
    for place, attachment in enumerate(attachments):
        name = escaped(clean_line(attachment.name or attachment.title))
        if attachment.note:
            blocks.append((attachment.key, _block(f"Note on {name or 'a file'}", [as_markdown(attachment.note)], ())))
        for annotation in sorted(attachment.annotations, key=lambda one: (one.page or 0, one.order, one.key)):
            blocks.append((annotation.key, _annotation(annotation, name if place else "")))
    return [Note(re.sub("[^A-Za-z0-9]", "-", key) or "note", block) for key, block in blocks if block]


def page_at(position: Any) -> int | None:
    """The file's page, from an annotation's position. One in an e-book or a web page has none."""
    if isinstance(position, str):
        try:
            position = json.loads(position)
        except (ValueError, RecursionError):
            return None
    index = position.get("pageIndex") if isinstance(position, dict) else None
    return index + 1 if type(index) is int and index >= 0 else None


def _annotation(annotation: Annotation, other_file: str) -> str:
    heading = _KINDS.get(annotation.kind, "Comment") + _pages(annotation)
    heading += f", in {other_file}" if other_file else ""
    heading += f", by {escaped(author)}" if (author := clean_line(annotation.author)) else ""
    quote = as_markdown(f"<blockquote>{_as_html(annotation.text)}</blockquote>") if annotation.text else ""
    comment = as_markdown(_as_html(annotation.comment)) if annotation.comment else ""
    return _block(heading, [quote, comment], annotation.tags)


def _pages(annotation: Annotation) -> str:
    label = escaped(clean_line(annotation.label))
    if annotation.page is None:
        return f" on printed page {label}" if label else ""
    return f" on page {annotation.page}" + (
        f" (printed {label})" if label not in ("", "-", str(annotation.page)) else ""
    )


def _as_html(text: str) -> str:
    return _ESCAPED_TAG.sub(r"<\1>", html.escape(text, quote=False)).replace("\n", "<br>")


def _block(heading: str, parts: list[str], tags: Sequence[str]) -> str:
    parts = [part for part in parts if part]
    parts += [f"Tags: {escaped(', '.join(names))}"] if (names := sorted(distinct(tags))) else []
    return defused("\n\n".join([f"### {heading}", *parts])) if parts else ""
