"""Rewriting the line numbers of locations, and no other byte of the file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from litgit.claims.locations import Cited
from litgit.claims.matching.quoted_text import format_lines
from litgit.claims.verifying.verifier import Judgement
from litgit.corpus.references import exact_text
from litgit.libraries.spans import joined

_LINK_TARGET = re.compile(r"`?\]\([^\s()#]*#(L\d+(?:-L?\d+)?)\)")


class Edit(NamedTuple):
    """Offsets are those of `exact_text`."""

    start: int
    end: int
    text: str


def mendable(judgements: Iterable[Judgement]) -> Iterator[list[Judgement]]:
    """The quotes that share a location, where one has moved and the places of all are known."""
    groups = defaultdict(list)
    for judgement in judgements:
        groups[judgement.path, judgement.quotation.cited].append(judgement)
    for group in groups.values():
        statuses = {judgement.check.status for judgement in group}
        if "moved" in statuses and statuses <= {"moved", "verified"} and all(judgement.places for judgement in group):
            yield group


def new_location(text: str, group: Sequence[Judgement]) -> list[Edit]:
    cited = group[0].quotation.cited
    places = joined(place for judgement in group for place in judgement.places)
    if len(places) != len(cited) and _is_plain_list(text, cited):
        return [Edit(cited[0].start, cited[-1].end, ", ".join(map(format_lines, places)))]
    shares = [places[at : at + 1] or places[-1:] for at in range(len(cited) - 1)]
    shares.append(places[len(cited) - 1 :] or places[-1:])
    return [Edit(c.start, c.end, ", ".join(map(format_lines, s))) for c, s in zip(cited, shares, strict=True)]


def rewritten(content: bytes, edits: Iterable[Edit]) -> bytes:
    text, encoding = exact_text(content)
    pieces, done = [], 0
    for edit in sorted({edit for given in edits for edit in _with_link_target(text, given)}):
        if edit.start >= done:
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join([*pieces, text[done:]]).encode(encoding, "surrogateescape")


def _with_link_target(text: str, edit: Edit) -> Iterator[Edit]:
    yield edit
    if target := _LINK_TARGET.match(text, edit.end):
        yield Edit(*target.span(1), edit.text.partition(",")[0])


def _is_plain_list(text: str, cited: Sequence[Cited]) -> bool:
    return all(not text[left.end : right.start].strip(",; ") for left, right in pairwise(cited))
