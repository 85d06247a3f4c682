"""`import --interactive`: showing what is about to be written, and taking corrections."""

import re
from typing import Any

from litgit.cli.output import note
from litgit.cli.output.sections import section_rows
from litgit.cli.prompting import ask
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.importing.records.overrides import Proposal, Verdict, checked_overrides
from litgit.text.structure import MOST_CHUNK_LINES

# What a person calls each field, and its key in the record.
_FIELDS = {
    **{name: name for name in ("title", "authors", "year", "doi")},
    "type": "doc_type",
    "parent": "parent_doc",
    **{name: name for name in ("pages", "keywords", "summary")},
}
_LISTS = ("authors", "keywords")
_CLEAR = "-"


def review_proposal(corpus: Corpus, proposal: Proposal) -> Verdict | None:
    edits: dict[str, Any] = {}
    starts: list[int] | None = None
    while True:
        _show(proposal, edits, starts)
        answer = ask("Enter accepts. Or type a field's name to edit it, chunks, skip or quit:").lower()
        meant = [word for word in (*_FIELDS, "chunks", "skip", "quit", "yes", "no") if word.startswith(answer)]
        if not answer or answer == "y" or meant == ["yes"]:
            return Verdict(edits, starts)
        if meant in (["skip"], ["no"]):
            return None
        if meant == ["quit"]:
            raise LitgitError("stopped at your request; nothing was written")
        try:
            if len(meant) != 1:
                raise LitgitError(f"{answer!r} is " + (" or ".join(meant) or "none of those"))
            if meant == ["chunks"]:
                starts = _ask_starts(proposal) or starts
            else:
                edits |= checked_overrides(corpus, _ask_field(meant[0]))
        except LitgitError as error:
            note(f"Not changed: {error}")


def _show(proposal: Proposal, edits: dict[str, Any], starts: list[int] | None) -> None:
    note(f"\n{proposal.input}")
    for name, key in _FIELDS.items():
        value = edits.get(key, proposal.fields.get(key))
        origin = "given" if key in edits else proposal.provenance.get(key)
        shown = "; ".join(value) if isinstance(value, list) else value
        note(f"  {name:9}{shown}  [{origin}]" if shown else f"  {name:9}-")
    if starts:
        note(f"  chunks   start at lines {', '.join(map(str, starts))}  [given]")
    else:
        for row in section_rows(proposal.chunks, numbered=True) if proposal.chunks else ():
            note(f"  {row}")
    for doubt in proposal.doubts:
        note(f"  doubt    {doubt}")


def _ask_field(name: str) -> dict[str, Any]:
    key = _FIELDS[name]
    typed = ask(f"New {name} ({'with ; between them, ' if key in _LISTS else ''}{_CLEAR} for none, Enter to keep):")
    if not typed:
        return {}
    if key in _LISTS:
        return {key: [] if typed == _CLEAR else [part.strip() for part in typed.split(";") if part.strip()]}
    return {
        key: None if typed == _CLEAR else int(typed) if key == "year" and re.fullmatch(r"-?\d{1,9}", typed) else typed
    }


def _ask_starts(proposal: Proposal) -> list[int]:
    if not proposal.chunks:
        raise LitgitError("this file has no text to divide")
    last = proposal.chunks[-1].end
    words = re.split(r"[\s,;]+", ask(f"The lines, up to {last}, at which chunks start (Enter to keep):"))
    numbers = [word.removeprefix("L") for word in words if word]
    if not all(number.isdecimal() and len(number) < 10 and 1 <= int(number) <= last for number in numbers):
        raise LitgitError(f"give line numbers from 1 to {last}")
    starts = sorted({1, *map(int, numbers)}) if numbers else []
    if any(end - start > MOST_CHUNK_LINES for start, end in zip(starts, [*starts[1:], last + 1], strict=False)):
        note(f"A chunk of over {MOST_CHUNK_LINES:,} lines will be divided further.")
    return starts
