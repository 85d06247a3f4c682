"""Making up an id, such as `blackburn_2001_modal_4f2a`."""

import hashlib
import re
from collections.abc import Iterator

from litgit.bibliography.entry import UNTITLED
from litgit.corpus.record import Record, people_of
from litgit.text.folding import fold
from litgit.text.names import family_name

_LONGEST_PART = 24
_FIRST_IDEOGRAPH = "\u2e80"
# The words with which titles open in the commonest languages of scholarship, and which tell no title from another.
_OPENERS = frozenset(
    "a an the on of in for to and from with by at is are do does how what why when towards toward some "
    "der die das ein eine uber zur zum le la les l un une de du des d sur el los las una sobre il lo gli o os as um "
    "uma het een".split()
)


def candidate_ids(record: Record, sha256: str, key: str | None = None) -> Iterator[str]:
    """The id that the work should have, then those for what only seems the same. The hash is its file's or entry's."""
    title, authors = record.text("title") or "", people_of(record)
    family = _ascii(family_name(authors[0])) if authors else ""
    if title == UNTITLED:
        yield from _untitled_ids(record, family, sha256, key)
        return
    words = (_ascii(word) for word in re.split(r"[\W_]+", title))
    word = next((word for word in words if word and word not in _OPENERS), "")
    # With no author, a title such as "Notes" says too little for two branches to agree that it is one work.
    is_vague = not authors or record.text("provenance", "title") == "file-name"
    hashed = fold(title) + (sha256 if is_vague else "")
    # Names in CJK leave nothing in the id, so the hash must carry them.
    hashed += fold(authors[0]) if authors and not family else ""
    parts = [part for part in (family, str(abs(record.number("year") or 0) or ""), word) if part] or ["source"]
    # Where the readable part tells few works apart, the hash has to be longer.
    digits = 4 if family and word else 8
    yield from _with_hashes(parts, hashed, digits, sha256)


def _untitled_ids(record: Record, family: str, sha256: str, key: str | None) -> Iterator[str]:
    """Without a title, it is the identifier by which two branches know one work from another."""
    identifier = record.text("doi") or record.text("arxiv") or record.text("pmid") or ""
    name = family or _ascii(key or "") or _ascii(identifier.rpartition("/")[2]) or "untitled"
    year = str(abs(record.number("year") or 0) or "")
    return _with_hashes([name] if year in name else [name, year], identifier or sha256, 8, sha256)


def _with_hashes(parts: list[str], hashed: str, digits: int, sha256: str) -> Iterator[str]:
    first = "_".join([*parts, hashlib.sha256(hashed.encode()).hexdigest()[:digits]])
    yield first
    yield from (f"{first}_{sha256[:length]}" for length in (4, 8, 16, 32))


def _ascii(text: str) -> str:
    folded = fold(text)
    # Alphabets can be spelt in Latin letters. How a Han character is read depends on the language.
    if not folded.isascii() and max(folded) < _FIRST_IDEOGRAPH:
        from anyascii import anyascii

        folded = fold(anyascii(text))
    return folded[:_LONGEST_PART] if folded.isascii() else ""
