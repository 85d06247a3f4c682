"""lit-tools' `bibmap.tsv` and `MANIFEST.tsv`."""

import re
from collections.abc import Mapping, Sequence

from litgit.corpus.catalog import ids_by_name
from litgit.corpus.layout import SEEDS
from litgit.corpus.sources import Source
from litgit.exporting.older.chosen import ChosenSources, Rendering
from litgit.exporting.older.moved_in import MEASURES, old_measures, old_row, slugs_of
from litgit.knowledge.files import read_writing
from litgit.knowledge.traditions import traditions_of
from litgit.text.cleaning import clean_line
from litgit.text.markers import without_markers

_BIBMAP = ("slug", "bibkey", "tradition", "fulltext", "doi", "openalex", "added")
_MANIFEST = ("slug", "bibkey", "tradition", "kb", "lines", "dict%", "spaced%", "status")
_LETTER = re.compile(r"[^\W\d_]")
_SPACED = re.compile(r"(?<!\S)[^\W\d_](?: [^\W\d_]){2,}(?!\S)")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")

Row = dict[str, object]


def write_bibmap(chosen: ChosenSources) -> Rendering:
    named, found = naming_cells(chosen, chosen.sources), _openalex_ids(chosen)
    rows: list[Row] = []
    for source in chosen.sources:
        old, fulltext = old_row(source.record), source.record.text("fulltext")
        if source.text.kind == "missing":
            chosen.text_of(source)  # which notes that it is lacking
        has_text = source.text.kind not in ("stub", "missing")
        row: Row = {
            "fulltext": "rejected" if fulltext == "rejected" else "yes" if has_text else "no",
            "doi": source.record.text("doi") or old.get("doi"),
            "openalex": found.get(source.id) or old.get("openalex"),
        }
        rows.append({**old, **named[source.id], **row})
    others = dict.fromkeys(column for row in rows for column in row if column not in (*_BIBMAP, *MEASURES))
    return _table(chosen, [*_BIBMAP, *others], rows, named)


def write_manifest(chosen: ChosenSources) -> Rendering:
    kept = without_rejected(chosen)
    named = naming_cells(chosen, kept)
    rows: list[Row] = []
    for source in kept:
        text = chosen.text_of(source)
        measures = {} if text is None else {**_measures(text), **old_measures(source.record, text)}
        rows.append({**named[source.id], **measures, "status": status_of(source)})
    chosen.tell(
        "the local texts of {} are not measured without --with-local", (s.id for s in kept if chosen.is_withheld(s))
    )
    columns = (*_MANIFEST, "ocr%") if any("ocr%" in row for row in rows) else _MANIFEST
    return _table(chosen, columns, rows, named)


def without_rejected(chosen: ChosenSources) -> list[Source]:
    chosen.tell("left out {} whose text was rejected", (s.id for s in chosen.sources if s.text.kind == "rejected"))
    return [source for source in chosen.sources if source.text.kind != "rejected"]


def naming_cells(chosen: ChosenSources, sources: Sequence[Source]) -> dict[str, dict[str, str]]:
    slugs, traditions = slugs_of(chosen), traditions_of(chosen.tree.corpus, {source.id for source in sources})
    guessed = (source.id for source in sources if traditions[source.id].by == "vocabulary")
    chosen.tell("the tradition of {} is only litgit's guess", guessed)
    return {
        source.id: {
            "slug": slugs[source.id],
            "bibkey": source.record.text("bib_key") or source.id,
            "tradition": traditions[source.id].name,
        }
        for source in sources
    }


def status_of(source: Source) -> str:
    """litgit's verdict on the text, in lit-tools' words."""
    status = source.record.text("quality", "status")
    if status == "extraction-failed":
        return "EXTRACTION-FAILED"
    return "no-fulltext" if source.text.kind in ("stub", "missing") else status or "ok"


def _measures(text: str) -> Row:
    words = without_markers(text)
    spaced, letters = sum(len(run) // 2 + 1 for run in _SPACED.findall(words)), _LETTER.subn("", words)[1]
    lines = text.count("\n") + (bool(text) and not text.endswith("\n"))
    return {"kb": len(text.encode()) // 1024, "lines": lines, "spaced%": round(100 * spaced / max(letters, 1))}


def _openalex_ids(chosen: ChosenSources) -> dict[str, str]:
    written = (line.split("\t") for line in read_writing(chosen.tree, SEEDS).split("\n") if line.strip())
    header, *lines = [[cell.strip().strip('"') for cell in cells] for cells in written] or [[]]
    columns = set(map(str.lower, header))
    if lines and ("openalex" not in columns or columns.isdisjoint(("slug", "bibkey"))):
        chosen.warnings.append(f"{SEEDS} gave no ids, since its first row has no slug and openalex, with tabs between")
    ids, found = ids_by_name(chosen.catalog), dict[str, str]()
    for row in (dict(zip(map(str.lower, header), cells, strict=False)) for cells in lines):
        source = ids.get(row.get("slug", "")) or ids.get(row.get("bibkey", ""))
        # An unmatched row may hold the id of a work that was judged to be another.
        is_matched = row.get("match") not in ("none", "pending") or row.get("pin", "").lower() in ("y", "yes")
        if source and is_matched and row.get("openalex", "-") not in ("", "-"):
            found.setdefault(source, row["openalex"].rstrip("/").rpartition("/")[2])
    return found


def _table(
    chosen: ChosenSources, columns: Sequence[str], rows: list[Row], named: Mapping[str, Mapping[str, str]]
) -> Rendering:
    rows = sorted(rows, key=lambda row: str(row["slug"]))
    plain = [[_plain(column) for column in columns], *([_plain(row.get(key)) for key in columns] for row in rows)]
    chosen.tell(
        "an apostrophe stands before {} that a spreadsheet would not show as text",
        (cell for cells in plain for cell in cells if _needs_guard(cell)),
        "cell",
    )
    text = "".join("\t".join(f"'{cell}" if _needs_guard(cell) else cell for cell in cells) + "\n" for cells in plain)
    return Rendering(text, {source: cells["slug"] for source, cells in named.items()})


def _plain(value: object) -> str:
    return "-" if value is None else clean_line(str(value)) or "-"


def _needs_guard(cell: str) -> bool:
    """The format has no quoting, so a leading quotation mark would swallow the cells that follow."""
    return cell != "-" and cell.startswith(("=", "+", "-", "@", '"')) and not _NUMBER.fullmatch(cell)
