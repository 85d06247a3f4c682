"""From what was found out to the rows of `index/SEEDS.tsv`, keeping what people have written there."""

from collections.abc import Mapping
from dataclasses import astuple

from litgit.corpus.record import fingerprint
from litgit.corpus.settings import Expansion
from litgit.expand.seeds.table import COLUMNS, UNMATCHED, is_hub_by_hand
from litgit.expand.tables import Row, cell, inert_cell, is_yes, whole_number
from litgit.fetching.description import Description
from litgit.fetching.identifying import Identified
from litgit.knowledge.files import label
from litgit.text.wording import shorten

_FOUND = frozenset(COLUMNS) - {"slug", "bibkey", "tradition", "hub", "pin", "hub_by"}


def is_due(row: Row, description: Description) -> bool:
    """Whether the row is new or pending, or the record has been corrected since, or someone has typed an id in."""
    if is_yes(row.get("pin")):
        return False
    is_offered_an_id = row.get("match") == "none" and "openalex" in row
    return row.get("match", "pending") == "pending" or row.get("asked") != _asked(description) or is_offered_an_id


def is_borne_out(row: Row, description: Description) -> bool:
    """Whether the row may stay as it is while nothing can be asked. Another tool's row does not say what it asked."""
    return row.get("match", "pending") not in UNMATCHED and row.get("asked") in (None, _asked(description))


def with_answer(row: Row, description: Description, found: Identified) -> Row:
    work = found.work
    # The user's own identifiers stand, unless they are another work's: a harvest would then collect that one's.
    doi, arxiv = (None if key in found.wrong else getattr(description, key) for key in ("doi", "arxiv"))
    notes = list(found.rejected)
    cells = {"doi": doi, "arxiv": arxiv, "year": description.year, "match": found.match, "asked": _asked(description)}
    if work:
        notes += [f"the service has the DOI {work.doi}"] if doi and work.doi not in (None, doi) else []
        cells |= {"doi": doi or work.doi, "arxiv": arxiv or work.arxiv, "year": work.year or description.year}
        cells |= {"openalex": work.openalex, "cited_by": work.cited_by, "n_refs": work.reference_count}
        cells["oa_title"] = inert_cell(shorten(work.title or "", 300))
    elif not notes:
        notes = [_why_nothing(description)]
    return _with(row, {**cells, "match_note": inert_cell("; ".join(notes))})


def left_pending(row: Row, description: Description, reason: str) -> Row:
    """An id that a person typed waits with the row."""
    offered = row.get("openalex") if is_offered(row) else None
    known = {"openalex": offered, "doi": description.doi, "arxiv": description.arxiv, "year": description.year}
    return _with(row, {**known, "match": "pending", "match_note": inert_cell(reason)})


def is_offered(row: Row) -> bool:
    """Whether its OpenAlex id came from a person or another tool."""
    return "asked" not in row or row.get("match") in UNMATCHED


def with_hub(row: Row, before: Row, settings: Expansion) -> Row:
    """`hub` follows the settings until a person sets it."""
    reason, row = _hub_reason(row, settings), {key: value for key, value in row.items() if key != "hub_by"}
    if "hub" not in before:
        is_by_hand = False
    elif "asked" in before or "hub_by" in before or before.get("match") == "pending":
        is_by_hand = is_hub_by_hand(before)
    else:  # another tool wrote it, by the same rule
        is_by_hand = is_yes(before["hub"]) != bool(_hub_reason(before, settings))
    if is_by_hand:
        return row | {"hub": before["hub"], "hub_by": "hand"}
    return row | ({"hub": "y", "hub_by": reason} if reason else {"hub": "n"})


def _hub_reason(row: Row, settings: Expansion) -> str | None:
    if label(row.get("tradition", "")) in map(label, settings.hub_traditions):
        return "tradition"
    cited_by = whole_number(row.get("cited_by"))
    return "cited_by" if cited_by is not None and cited_by >= settings.hub_cited_by else None


def _why_nothing(description: Description) -> str:
    if description.title:
        guessed = ", which is a guess: correct it with `litgit edit`" if description.is_guessed else ""
        return f"no service has a work with this title{guessed}"
    has_identifier = description.doi or description.arxiv or description.pmid
    return "no service knows its identifier, and it has no title" if has_identifier else "it has no title or identifier"


def _with(row: Row, cells: Mapping[str, object]) -> Row:
    written = {key: cell(value) for key, value in cells.items()}
    return {key: value for key, value in row.items() if key not in _FOUND} | {
        key: value for key, value in written.items() if value != "-"
    }


def _asked(description: Description) -> str:
    # With a letter first, a spreadsheet does not take it for a number.
    return "h" + fingerprint(astuple(description))
