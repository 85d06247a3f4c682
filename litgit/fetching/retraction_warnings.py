"""Saying that a work which has just arrived is retracted, whether or not a commit is made and its hook runs."""

from collections.abc import Mapping
from typing import Any

from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of
from litgit.corpus.writes.outcome import Outcome


def warn_of_retractions(outcome: Outcome, fields_by_source: Mapping[str, Mapping[str, Any]]) -> None:
    for source, fields in fields_by_source.items():
        if how := retraction_of(Record(fields)):
            drop_hooks_word(outcome, source)
            outcome.warnings.append(f"{source} was {how}.")


def drop_hooks_word(outcome: Outcome, source: str | None = None) -> None:
    """On the retraction of this source, or of any."""
    place = f"/{source}/" if source else ""
    outcome.warnings[:] = [
        warning for warning in outcome.warnings if not (": drift-retracted (warning) " in warning and place in warning)
    ]
