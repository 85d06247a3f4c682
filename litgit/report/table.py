"""The rows of the searchable table, as a script: a page opened from a file may load one, but may not fetch."""

import json
from collections.abc import Iterable

from litgit.report.citations import Citations
from litgit.report.plain import shown
from litgit.report.sources import STATES, Work
from litgit.text.wording import shorten

_COLUMNS = ("page", "title", "lang", "byline", "year", "venue", "tradition", "state", "cited", "flags", "more")
_LONGEST_TITLE = 400


def table_script(works: Iterable[Work], citations: Citations) -> str:
    rows = [[shown(cell) if isinstance(cell, str) else cell for cell in _row(work, citations)] for work in works]
    # A row to a line keeps a published site's diffs small.
    listed = ",\n".join(map(_literal, rows))
    head = f"columns: {_literal(_COLUMNS)}, states: {_literal(STATES)}"
    return f"window.litgitSources = {{{head}, rows: [\n{listed}\n]}};\n"


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _row(work: Work, citations: Citations) -> list[str | int | None]:
    record = work.record
    flags = {
        "retracted": work.entry.retracted,
        "guessed": work.guessed,
        "local": work.entry.fulltext == "local",
        "guessed-tradition": work.tradition.by == "vocabulary",
        "text": work.text.path,
    }
    names = [work.id, *(name for key in ("bib_key", "aliases", "doi", "arxiv") for name in record.texts(key))]
    return [
        work.page,
        shorten(work.title, _LONGEST_TITLE),
        work.language,
        shorten(work.byline, 80),
        work.year,
        shorten(work.venue, 120),
        work.tradition.name,
        work.state,
        len(citations.cited_by.get(work.id, ())),
        " ".join(flag for flag, holds in flags.items() if holds),
        " ".join([*dict.fromkeys(names), *work.people, *record.texts("keywords")]),
    ]
