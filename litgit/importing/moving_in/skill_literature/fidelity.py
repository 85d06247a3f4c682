"""Whether a text may pass for the work's own words, going by the old `provenance_fidelity`."""

import posixpath
from collections import defaultdict
from typing import NamedTuple

from litgit.importing.moving_in.skill_literature.works import OldWork, words

_KEY = "provenance_fidelity"
_TRUSTED = ("verified_conversion", "no_source_pdf", "not_yet_converted")
_WITHHELD = {
    "unverified_summary": "is an unverified summary, not the work's own words",
    "unverified_no_baseline": "could not be compared with its original, and may be a summary",
    "unadjudicated": "fell short of its original, and may be a summary",
}


class Fidelity(NamedTuple):
    is_withheld: bool = False
    warning: str | None = None  # worded to follow the id


class Fidelities:
    def __init__(self, works: list[OldWork]) -> None:
        self._is_audited = any(map(_marks, works))
        # The old audit judged a directory as a whole, and did not stamp every entry in it.
        self._by_folder: defaultdict[str, list[str]] = defaultdict(list)
        for work in works:
            self._by_folder[_folder(work)] += _marks(work) if _folder(work) not in ("", "sources") else []

    def of(self, work: OldWork) -> Fidelity:
        marks = next(filter(None, map(_marks, work.lineage())), None) or self._by_folder[_folder(work)]
        # Chunks that are joined under a parent were cut from its parts.
        marks = marks or [mark for child in work.children for mark in _marks(child) if mark in _WITHHELD]
        if mark := next((mark for mark in _WITHHELD if mark in marks), None):
            return Fidelity(True, f"{_WITHHELD[mark]} ({mark}), so its text is neither searched nor quoted")
        if mark := next((mark for mark in marks if mark not in _TRUSTED), None):
            return Fidelity(warning=f"was marked {mark} in the old index; compare what you quote with the original")
        if not marks and self._is_audited:
            return Fidelity(warning="was never audited, unlike other texts of the old index, and may be a summary")
        return Fidelity()


def _marks(work: OldWork) -> list[str]:
    also = work.fields.get("also_said")
    accounts = [work.fields, *work.stretches, *(also if isinstance(also, list) else [])]
    marks = (words(one.get(_KEY)) for one in accounts if isinstance(one, dict))
    return [mark.lower().replace("-", "_").replace(" ", "_") for mark in marks if mark]


def _folder(work: OldWork) -> str:
    return posixpath.dirname(work.file) if work.file else work.folder or ""
