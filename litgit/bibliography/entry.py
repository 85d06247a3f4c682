"""One entry of a bibliography, in the record's own terms. Every reader makes these, and every writer takes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from litgit.errors import LitgitError

# Formats that share their names for fields, as `bibtex` or `csl`. What litgit has no field for is kept under `other`,
# by family.
Family = str

PEOPLE = ("authors", "editors", "translators")
# Text that may have capitals to protect, maths or emphasis, and so a second form under `latex`.
MARKED_UP = ("title", "booktitle", "journal", "series", "publisher", "note", "abstract")
ONE_LINE = (
    *("title", "journal", "journal_short", "booktitle", "series", "edition", "volume", "number", "pages"),
    *("publisher", "address", "genre", "isbn", "issn", "pmid", "pmcid", "url", "accessed", "language"),
)
PARAGRAPHS = ("note", "abstract")
# What an export holds of a record, and an import brings back. `latex` and `other` go where a format can take them.
EXPORTED = (
    *PEOPLE,
    *ONE_LINE,
    *PARAGRAPHS,
    *("more_authors", "year", "date", "date_text", "doi", "arxiv", "doc_type", "entry_type", "keywords"),
)
# A record must have a title. No export holds this one.
UNTITLED = "[no title]"


class BibliographyError(LitgitError):
    """The file as a whole cannot be read. The message follows the file's name."""


class Note(NamedTuple):
    """A reader's note or highlight."""

    key: str  # the same in every later reading of the library: letters, digits and hyphens
    markdown: str


@dataclass
class BibEntry:
    key: str | None = None  # the citation key, exactly as written
    fields: dict[str, Any] = field(default_factory=dict)  # as `normalised` gives them
    line: int | None = None
    aliases: list[str] = field(default_factory=list)  # other keys for the same entry
    # Attached files, the likeliest first: decoded, but not looked for. A relative one starts at the bibliography.
    files: list[str] = field(default_factory=list)
    notes: list[Note] | None = None  # None where the format cannot tell
    collections: list[tuple[str, ...]] = field(default_factory=list)  # each from the top, as ("Thesis", "Methods")
    remarks: list[str] = field(default_factory=list)  # what was repaired or guessed, worded to follow "the entry"
    fault: str | None = None  # why it could not be read, worded likewise


@dataclass(frozen=True)
class Bibliography:
    """As many entries as the file has, the broken ones included."""

    format: str  # for people: "BibTeX", "RIS"...
    entries: list[BibEntry]
    warnings: list[str] = field(default_factory=list)  # about the file as a whole, worded to follow its name


class Written(NamedTuple):
    """What a writer gives: the file's text, and whatever it had to change or leave out."""

    text: str
    warnings: list[str]


def other_fields(fields: Mapping[str, Any], family: Family) -> dict[str, Any]:
    """The fields of that family for which litgit has no name."""
    other = fields.get("other")
    own = other.get(family) if isinstance(other, dict) else None
    return dict(own) if isinstance(own, dict) else {}
