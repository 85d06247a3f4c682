"""What a move leaves behind, as `ImportReport.not_carried` lists it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NotCarried:
    path: str  # of the file, within the old folder
    what: str  # which part of it: "the file", "entry 3", "the field zotero_path of holm_1998"
    reason: str
