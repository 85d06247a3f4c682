"""The keys that an entry itself cites, and that LaTeX will look for once the entry is printed."""

import re
from collections.abc import Collection

from litgit.bibliography.bibtex.forms import current_form
from litgit.bibliography.entry import MARKED_UP, other_fields
from litgit.corpus.record import Record

_CITATION = re.compile(r"\\([A-Za-z]{0,20}[Cc]ite[A-Za-z]{0,20})\*?\s*(?:\[[^\[\]]*\]\s*){0,2}\{([^{}]*)\}")


def cited_by(record: Record, macros: Collection[str]) -> list[str]:
    """As in a note that says where the work was reprinted."""
    # Any other command is written as text.
    commands = {"cite", *(name.removeprefix("\\") for name in macros)}
    marked_up = [current_form(record.fields, key) for key in MARKED_UP] if "latex" in record.fields else []
    texts = [text for text in (*marked_up, *other_fields(record.fields, "bibtex").values()) if isinstance(text, str)]
    lists = [keys for text in texts if "\\" in text for name, keys in _CITATION.findall(text) if name in commands]
    return _keys_in(lists)


def members_of(record: Record) -> list[str]:
    """BibLaTeX prints the members of a set, and related entries, with the entry that names them."""
    return _keys_in([record.text("other", "bibtex", name) or "" for name in ("entryset", "related")])


def _keys_in(lists: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, ",".join(lists).split(",")))))
