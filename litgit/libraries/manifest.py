"""`source-manifest.json`: what a library is for, and the books that it was made from.

The predecessor left this file free-form. One without `litgit_version` is therefore kept whole, and says nothing.
"""

import hashlib
from collections import Counter
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from litgit.corpus.jsonfile import dump_json
from litgit.errors import LitgitError
from litgit.libraries.budgets import Depth, Mode, reference_budget, reference_cap
from litgit.libraries.layout import MANIFEST, MASTER, Library, parse_json_file
from litgit.libraries.markdown import Markdown

_VERSION_KEY, _VERSION = "litgit_version", 1
_BOOKS_KEY = "distilled_books"


@dataclass(frozen=True, kw_only=True)
class BookEntry:
    slug: str  # its name in the ledgers and the topic index
    reference: str  # relative to the skill's root
    title: str
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    format: str = "text"
    origin: str = ""  # a file's name or an address; never a path of this machine
    source: str | None = None  # its id in a corpus
    text_sha256: str = ""
    pages: int = 0
    lines: int = 0
    tokens: int = 0
    sections: int = 1
    mode: Mode = "text"
    depth: Depth = "study"

    @property
    def budget(self) -> int:
        return reference_budget(self.sections, self.depth, self.mode)

    @property
    def cap(self) -> int:
        return reference_cap(self.depth, self.mode)


@dataclass(frozen=True, kw_only=True)
class Manifest:
    purpose: str = ""
    depth: Depth = "study"
    decision_rules: bool = True
    suite_hash: str | None = None  # of the acceptance suite as it was frozen
    frozen_tasks: dict[str, str] = field(default_factory=dict)  # a hash for each, by its id
    suite_amended: bool = False  # it was frozen again after distilling had begun
    books: list[BookEntry] = field(default_factory=list)


def content_hash_of(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def parse_manifest(content: bytes | None) -> Manifest:
    written = _object_in(content)
    if _VERSION_KEY not in written:
        return Manifest()
    if isinstance(written[_VERSION_KEY], int) and written[_VERSION_KEY] > _VERSION:
        raise LitgitError(f"{MANIFEST} has a {_VERSION_KEY} that this litgit does not know. Upgrade litgit.")
    from litgit.corpus.schema import violations

    for _, message in violations("library-manifest", written):
        raise LitgitError(f"{MANIFEST}: {message}")
    books = [BookEntry(**_known(BookEntry, book)) for book in written.get(_BOOKS_KEY, [])]
    slugs = Counter(book.slug for book in books)
    if repeated := next((slug for slug, count in slugs.items() if count > 1), None):
        raise LitgitError(f"{MANIFEST} has two books with the slug {repeated}. Give each its own.")
    return Manifest(**_known(Manifest, written | {"books": books}))


def load_manifest(library: Library) -> Manifest:
    return parse_manifest(library.read_bytes(MANIFEST))


def save_manifest(library: Library, manifest: Manifest) -> None:
    """Keys that litgit does not know stay, also in a book's entry."""
    earlier = _object_in(library.read_bytes(MANIFEST))
    entries = {book["slug"]: book for book in earlier.get(_BOOKS_KEY, [])} if _VERSION_KEY in earlier else {}
    own = asdict(manifest)
    if _VERSION_KEY not in earlier:
        earlier = _with_room_for([*own, _BOOKS_KEY], earlier)
    books = [entries.get(book["slug"], {}) | book for book in own.pop("books")]
    library.write(MANIFEST, dump_json({**earlier, _VERSION_KEY: _VERSION, **own, _BOOKS_KEY: books}))


def stated_purpose(library: Library) -> str:
    """The manifest's, also where it is free-form; or else the skill's description."""
    import yaml

    purpose = _object_in(library.read_bytes(MANIFEST)).get("purpose")
    if not purpose or not isinstance(purpose, str):
        try:
            head = yaml.safe_load(Markdown(library.read(library.in_root(MASTER)) or "").front_matter or "")
        except (yaml.YAMLError, ValueError, RecursionError):
            head = None
        purpose = head.get("description") if isinstance(head, dict) else None
    return " ".join(purpose.split()) if isinstance(purpose, str) else ""


def _with_room_for(keys: list[str], free_form: dict[str, Any]) -> dict[str, Any]:
    """Another tool may have meant something else by one of litgit's keys. `books` is not written, and can stay."""
    return {f"earlier_{key}" if key in keys and key != "books" else key: value for key, value in free_form.items()}


def _object_in(content: bytes | None) -> dict[str, Any]:
    value = {} if content is None else parse_json_file(MANIFEST, content)
    return value if isinstance(value, dict) else {"earlier_manifest": value}


def _known(kind: type[BookEntry | Manifest], written: dict[str, Any]) -> dict[str, Any]:
    known = {one.name: written[one.name] for one in fields(kind) if one.name in written}
    return {key: int(value) if isinstance(value, float) else value for key, value in known.items()}  # 12.0 is 12
