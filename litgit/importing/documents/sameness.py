"""Whether a file that has changed is still the work that it was.

The same place proves nothing: a scanner calls every paper `scan.pdf`.
"""

from litgit.convert.files import Conversion
from litgit.corpus.record import WEAK_ORIGINS, Record
from litgit.text.folding import fold

_WORDS_COMPARED = 20_000
LEAST_SHARED = 0.5  # of their wording, by two texts of one work


def is_same_work(record: Record, old_text: str | None, conversion: Conversion, new_text: str) -> bool:
    identity = conversion.identity
    if record.text("doi") and identity.doi:
        return record.text("doi") == identity.doi
    is_stated = identity.provenance.get("title") not in WEAK_ORIGINS
    if is_stated and (
        fold(record.text("title") or "") == fold(identity.title) or record.proposed("title", identity.title)
    ):
        return True
    if old_text is not None:
        return shared_wording(old_text, new_text) >= LEAST_SHARED
    # A scan that has been through OCR. If nobody has said what it is, there is nothing for it to contradict.
    is_anonymous = record.origin("title") == "file-name" and not record.texts("authors") and not record.text("doi")
    return is_anonymous and record.number("original", "pages") == conversion.document.page_count


def shared_wording(one: str, other: str) -> float:
    """The share of the shorter text's three-word runs that the other has too."""
    runs = []
    for text in (one, other):
        words = text.split(maxsplit=_WORDS_COMPARED)[:_WORDS_COMPARED]
        runs.append(set(zip(words, words[1:], words[2:], strict=False)))
    return len(runs[0] & runs[1]) / max(1, min(map(len, runs)))
