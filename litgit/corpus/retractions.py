"""What a record's `updates` say has happened to the work, in words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from litgit.corpus.record import Record
from litgit.text.wording import shorten

# The gravest first.
_RETRACTING = {
    "retraction": "retracted",
    "removal": "removed by its publisher",
    "withdrawal": "withdrawn",
    "partial-retraction": "retracted in part",
}
_WORDS = {
    **_RETRACTING,
    "reinstatement": "reinstated",
    "concern": "given an expression of concern",
    "correction": "corrected",
    "new-version": "followed by a new version",
    "published": "published",
}
# These words go beside every hit and into every brief, so only what has the shape of a date or a DOI is repeated.
_DATE = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}")
_DOI = re.compile(r"10\.[0-9]+/[!-~]{1,100}")

Recorded = Mapping[str, Any]


def updates_of(record: Record) -> list[Recorded]:
    listed = record.fields.get("updates")
    return [one for one in listed if isinstance(one, dict) and kind_of(one)] if isinstance(listed, list) else []


def kind_of(update: Recorded) -> str:
    """People type these too, as `Retracted` or `partial_retraction`."""
    kind = (Record(update).text("kind") or "").strip().lower().replace("_", "-").replace(" ", "-")
    return {"retracted": "retraction", "withdrawn": "withdrawal", "reinstated": "reinstatement"}.get(kind, kind)


def is_retracting(update: Recorded) -> bool:
    return kind_of(update) in _RETRACTING


def standing_retractions(updates: Sequence[Recorded]) -> list[Recorded]:
    """Those that no reinstatement has lifted."""
    return [one for one in updates if is_retracting(one) and not any(_lifts(other, one) for other in updates)]


def _lifts(update: Recorded, retraction: Recorded) -> bool:
    """One with no date is lifted too, since a service's flag or a mark in the title outlasts the retraction."""
    if kind_of(update) != "reinstatement" or update.get("of") != retraction.get("of"):
        return False
    lifted, made = (str(one.get("date") or "") for one in (update, retraction))
    if not _DATE.fullmatch(lifted):
        return False
    return not made or (bool(_DATE.fullmatch(made)) and made[: len(lifted)] < lifted[: len(made)])


def retraction_of(record: Record) -> str | None:
    """As `retracted on 2010-02-06 (10.1000/notice)`, to follow "was". None is no proof that anybody has checked."""
    if "updates" not in record.fields:
        return None
    found, order = standing_retractions(updates_of(record)), list(_RETRACTING)
    found.sort(key=lambda one: ("of" in one, order.index(kind_of(one)), not one.get("doi")))
    return in_words(found[0]) if found else None


def in_words(update: Recorded) -> str:
    """Worded to follow "was"."""
    kind, said = kind_of(update), Record(update)
    date, doi, venue = said.text("date") or "", said.text("doi") or "", said.text("venue")
    words = [_WORDS.get(kind) or f"updated ({shorten(kind, 40)})"]
    words += ["as published"] if said.text("of") else []
    words += [f"{'on' if len(date) == 10 else 'in'} {date}"] if _DATE.fullmatch(date) else []
    if _DOI.fullmatch(doi):
        words.append(f"({doi})")
    elif venue and kind == "published":
        words.append(f"({shorten(venue, 80)})")
    return " ".join(words)
