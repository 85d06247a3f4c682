"""The rows of the searchable table, as a script: a page opened from a file may load one, but may not fetch."""

import json
from collections.abc import Iterable

from litgit.report.citations import Citations
from litgit.report.plain import shown
from litgit.report.sources import STATES, ShownSource
from litgit.text.wording import shorten

_COLUMNS = ("page", "title", "lang", "byline", "year", "venue", "tradition", "state", "cited", "traits", "more")
_LONGEST_TITLE = 400


def table_script(sources: Iterable[ShownSource], citations: Citations) -> str:
    rows = [[shown(cell) if isinstance(cell, str) else cell for cell in _row(source, citations)] for source in sources]
    # A row to a line keeps a published site's diffs small.
    listed = ",\n".join(map(_literal, rows))
    head = f"columns: {_literal(_COLUMNS)}, states: {_literal(STATES)}"
    return f"window.litgitSources = {{{head}, rows: [\n{listed}\n]}};\n"


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _row(source: ShownSource, citations: Citations) -> list[str | int | None]:
    record = source.record
    traits = {
        "retracted": source.entry.retracted,
        "guessed": source.guessed,
        "local": source.entry.fulltext == "local",
        "guessed-tradition": source.tradition.by == "vocabulary",
        "text": source.text.path,
    }
    names = [source.id, *(name for key in ("bib_key", "aliases", "doi", "arxiv") for name in record.texts(key))]
    return [
        source.page,
        shorten(source.title, _LONGEST_TITLE),
        source.language,
        shorten(source.byline, 80),
        source.year,
        shorten(source.venue, 120),
        source.tradition.name,
        source.state,
        len(citations.cited_by.get(source.id, ())),
        " ".join(trait for trait, holds in traits.items() if holds),
        " ".join([*dict.fromkeys(names), *source.people, *record.texts("keywords")]),
    ]
