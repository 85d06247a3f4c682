"""A candidate's id is a hash of its folded title.

The title is what every service and every reference list has in common, so the id stays as the work gains
identifiers, and does not depend on who spoke of it first.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count
from typing import TYPE_CHECKING

from litgit.text.folding import fold

if TYPE_CHECKING:
    from litgit.expand.candidates import Candidate

REF_LENGTH = 10
_USABLE = re.compile(r"(?!https?:)[A-Za-z0-9][A-Za-z0-9_.:/-]*")


def is_usable_id(given: str) -> bool:
    """Whether its start can be typed, can stand in a table, and says more than that it is an address."""
    return _USABLE.fullmatch(given[:REF_LENGTH]) is not None


def give_ids(candidates: Collection["Candidate"]) -> None:
    """Names those that have no id. Where works share a title, none gets the id of the title alone."""
    taken = {candidate.ref for candidate in candidates if candidate.id}
    unnamed = [(next(_ids_for(candidate)), candidate) for candidate in candidates if not candidate.id]
    uses = Counter(first for first, _ in unnamed)
    contested = []
    for first, candidate in unnamed:
        if uses[first] == 1 and first not in taken:
            candidate.id = first
            taken.add(first)
        else:
            contested.append(candidate)
    sequences: dict[str, Iterator[str]] = {}
    for candidate in sorted(contested, key=repr):
        ids = _ids_for(candidate)
        next(ids)
        # Rows that say the very same go on where the last one stopped.
        own = next(ids)
        ids = sequences.setdefault(own, ids)
        candidate.id = own if own not in taken else next(id_ for id_ in ids if id_ not in taken)
        taken.add(candidate.id)


def _ids_for(work: "Candidate") -> Iterator[str]:
    identifier = work.doi or work.arxiv or work.pmid or work.openalex or work.semantic_scholar
    name = fold(work.title or "") or identifier or fold(work.printed or "")
    yield _hashed(name)
    particulars = identifier or f"{work.year} {fold(work.authors[0]) if work.authors else ''}"
    yield from (_hashed(f"{name} {particulars} {attempt}") for attempt in count())


def _hashed(text: str) -> str:
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()[:REF_LENGTH]
