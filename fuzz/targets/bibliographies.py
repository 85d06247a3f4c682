"""Each format of bibliography, and the small languages inside their fields."""

import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from fuzz.target import as_file, as_text, require, target, written_seeds
from litgit.bibliography.bibtex.names import read_names, write_names
from litgit.bibliography.dates import parse_date
from litgit.bibliography.entry import EXPORTED, BibEntry, Bibliography
from litgit.bibliography.latex.carrying import carried
from litgit.bibliography.latex.escaping import escaped, is_balanced, with_capitals_protected
from litgit.bibliography.latex.plain import to_plain
from litgit.bibliography.markup import from_html
from litgit.bibliography.name_lists import one_name, split_people
from litgit.bibliography.people import name_parts, parse_name
from litgit.bibliography.reading import read_bibliography, read_text
from litgit.bibliography.writing import write_entries
from litgit.bibliography.zotero.database import read_library
from litgit.bibliography.zotero.extra import read_extra
from litgit.bibliography.zotero.note_markdown import as_markdown
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.settings import Limits
from litgit.text.cleaning import clean_line
from litgit.text.decoding import decode
from litgit.text.names import family_name, looks_joined

# What litgit writes, with the reader that takes it back.
_WRITTEN = {"bibtex": "bibtex", "biblatex": "bibtex", "ris": "ris", "csl-json": "csl-json", "csv": "csv"}
_SUFFIXES = {
    "bibtex": ".bib",
    "ris": ".ris ris.txt",
    "csl-json": "csl.json manual.json",
    "better-bibtex": "_attachment.json _keys.json",
    "medline": "medline.txt",
    "wos": "",
    "wos-table": "",
    "csv": ".csv",
}


def _sound_entries(found: Bibliography) -> list[BibEntry]:
    for entry in found.entries:
        dump_json([entry.key, entry.fields, entry.aliases, entry.remarks, entry.fault])
    return [entry for entry in found.entries if not entry.fault]


def _read(kind: str, data: bytes, _: Path) -> None:
    _sound_entries(read_text(decode(data).text, kind, Limits()))


for _kind, _suffixes in _SUFFIXES.items():
    target(_kind, _suffixes)(partial(_read, _kind))


def _every_format() -> list[bytes]:
    return [seed for kind in _SUFFIXES for seed in written_seeds(kind)]


@target("any-bibliography", seeds=_every_format)
def any_bibliography(data: bytes, scratch: Path) -> None:
    _sound_entries(read_bibliography(as_file(data, scratch / "export.txt"), "export.txt", Limits()))


@target("round-trips", seeds=_every_format)
def round_trips(data: bytes, scratch: Path) -> None:
    """Whatever was read, from any format, comes back from one that litgit writes."""
    read = _sound_entries(read_bibliography(as_file(data, scratch / "export.txt"), "export.txt", Limits()))
    entries = [BibEntry(f"k{number}", entry.fields) for number, entry in enumerate(read) if entry.fields.get("title")]
    if not entries:
        return
    format_ = list(_WRITTEN)[len(data) % len(_WRITTEN)]
    written = write_entries(format_, entries)
    back = _sound_entries(read_text(decode(written.text.encode()).text, _WRITTEN[format_], Limits()))
    require([entry.key for entry in back] == [entry.key for entry in entries], f"no entry is lost in {format_}")
    for before, after in zip(entries, back, strict=True):
        for name in () if written.warnings else EXPORTED:
            require(after.fields.get(name) == before.fields.get(name), f"`{name}` comes back from {format_}")


@target("bibtex-neighbours", seeds=partial(written_seeds, "bibtex"))
def bibtex_neighbours(data: bytes, _: Path) -> None:
    """However broken an entry is, those around it are read, or else something is said."""
    text = f"@book{{first, title={{A}}}}\n\n{as_text(data)}\n\n@book{{last,\n  title = {{Z}},\n}}\n"
    found = read_text(text, "bibtex", Limits())
    require({"first", "last"} <= {entry.key for entry in found.entries} or found.warnings, "no entry is lost")


@target("latex")
def latex(data: bytes, _: Path) -> None:
    source = as_text(data)
    plain = clean_line(to_plain(source))
    carried(source, f"{plain} again")
    require(is_balanced(escaped(plain, ascii_only=True)), "escaped text has balanced braces")
    require(is_balanced(with_capitals_protected(plain, ascii_only=False)), "a protected title has balanced braces")


@target("names")
def names(data: bytes, _: Path) -> None:
    text = as_text(data)
    read_names(text)
    for read in (split_people, one_name, parse_name, name_parts, looks_joined, family_name):
        read(clean_line(text))
    require(is_balanced(write_names([clean_line(text)], False, True)), "a written name has balanced braces")


@target("dates")
def dates(data: bytes, _: Path) -> None:
    parse_date(as_text(data))


@target("zotero-notes")
def zotero_notes(data: bytes, _: Path) -> None:
    text = as_text(data)
    as_markdown(text).encode()
    from_html(text)
    read_extra(text, {})


@target("zotero-database")
def zotero_database(data: bytes, scratch: Path) -> None:
    """The input is a table on each line: its name and columns, then its rows, which tabs part."""
    (path := scratch / "zotero.sqlite").unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("BEGIN")
        for table, *rows in (line.split("\t") for line in as_text(data).split("\n")):
            name, *columns = ['"{}"'.format(word.replace('"', "")) for word in table.split(" ")]
            with suppress(sqlite3.Error, ValueError):
                database.execute(f"CREATE TABLE {name} ({', '.join(f'{column} NUMERIC' for column in columns)})")
                cells = ([cell or None for cell in row.split("|")] for row in rows)
                database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(columns))})", cells)
    _sound_entries(read_library(path))
