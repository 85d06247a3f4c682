"""CSV or TSV to entries."""

import re
from collections import Counter
from typing import Any

from litgit.bibliography.dates import month_number, parse_date
from litgit.bibliography.entry import ONE_LINE, PARAGRAPHS, PEOPLE, BibEntry, Bibliography, BibliographyError
from litgit.bibliography.name_lists import (
    People,
    is_list_of_inverted_names,
    names_remarking_a_guess,
    one_person,
    split_people,
)
from litgit.bibliography.overflow import with_overflow
from litgit.bibliography.people import Name
from litgit.bibliography.stated import (
    Stated,
    attached_path,
    container_field,
    entry_type_in,
    page_range,
    split_note,
    standard_numbers,
    take_date,
    take_url,
    translated_title,
    with_plain_text,
)
from litgit.bibliography.tables.cells import Row, split_rows, unguarded
from litgit.bibliography.tables.columns import HEADINGS, MEANINGS, column_name
from litgit.bibliography.tables.damage import restore_dates, set_aside_rounded, suspected_damage
from litgit.bibliography.tables.habits import pubmed_citation, unglued, without_scopus_ids
from litgit.bibliography.tables.header import find_header, widest_row
from litgit.bibliography.values import normalised, split_keywords
from litgit.bibliography.work_types import kind_fields
from litgit.text.cleaning import clean_line
from litgit.text.wording import counted, shorten, some_of

# How R, pandas, databases and Scopus write that there is no value.
_NOTHING = re.compile(r"NA|N/A|#N/A|n/a|NaN|nan|NULL|None|-|\[No [\w ]{1,30} (?:available|found)\]|\[Anonymous\]")
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")
_NUMERIC = ("year", "month", "day", "volume", "number", "pmid", "first_page", "last_page", "pages")
_TOTAL = re.compile(r"(?:grand )?total:?|sum(?:me)?:?", re.IGNORECASE)
_ZOTERO_KEY = re.compile(r"[A-Z\d]{8}")
_JABREF_FILE = re.compile(r"[^:]*:(.+):[A-Za-z/]*")


class Table:
    """Reads the rows under one header."""

    def __init__(self, headings: list[str]) -> None:
        self.headings = _distinct_headings(headings)
        self._names = {column_name(heading): heading for heading in reversed(self.headings)}
        self._columns = {
            meaning: [self._names[name] for name in names if name in self._names] for meaning, names in HEADINGS.items()
        }
        # In Zotero's own table, `Key` is the item's and `Type` the kind of thesis or report.
        self._zotero_key = self._names.get("key") if "itemtype" in self._names and "id" not in self._names else None
        self._columns["key"] = [heading for heading in self._columns["key"] if heading != self._zotero_key]
        if "type" in self._names and self._names.keys() & {"entrytype", "itemtype"}:
            self._columns["genre"].append(self._names["type"])
        # Rayyan's `location` is the address of an author.
        if self._names.keys() >= {"key", "location", "pubmedid", "pmcid"}:
            self._columns["address"].remove(self._names["location"])
        self._is_pubmeds = self._names.keys() >= {"pmid", "citation", "journalbook"}
        self._titles = self._columns["title"][:1]
        # litgit's own tables always have `Family, Given`.
        self._is_inverted = self._names.keys() >= {"entrytype", "doctype"}

    def learn_style(self, rows: list[Row]) -> None:
        """The lists of authors that are plain settle those that are not, such as `Pérez Cachón, Ana Lucía`."""
        places = [self.headings.index(heading) for heading in self._columns["authors"][:1]]
        cells = [row.cells[at] for row in rows for at in places if at < len(row.cells) and row.cells[at].count(",") > 1]
        self._is_inverted |= 2 * sum(map(is_list_of_inverted_names, cells)) > len(cells)

    def entry(self, cells: list[str]) -> BibEntry:
        headings = self.headings + [f"column {at + 1}" for at in range(len(self.headings), len(cells))]
        stated = Stated(
            (heading, unguarded(cell.strip()))
            for heading, cell in zip(headings, cells, strict=False)
            if heading in self._titles or not _NOTHING.fullmatch(cell.strip())
        )
        entry = BibEntry(clean_line(self._take(stated, "key")) or None, files=self._take_files(stated))
        overflow = self._take(stated, "overflow")
        dated = [heading for meaning in ("year", "date", "accessed") for heading in self._columns[meaning][:1]]
        entry.remarks += restore_dates(stated, dated)
        said = self._take_texts(stated)
        said["note"], labelled = split_note(said["note"])
        entry.key = entry.key or clean_line(labelled.pop("citation key", "")) or None
        said |= {key: value for key, value in labelled.items() if not said.get(key)}
        said["keywords"] = [
            word for cell in stated.take_all(*self._columns["keywords"]) for word in split_keywords(cell)
        ]
        said |= self._take_people(stated, entry.remarks) | self._take_dates(stated)
        said |= self._take_kind(stated, said)
        if self._is_pubmeds:
            cited = pubmed_citation("".join(stated.peek(self._names["citation"])))
            cited |= take_date(Stated([("date", cited.pop("date", ""))]), said["year"], "date")
            said |= {key: value for key, value in cited.items() if not said.get(key)}
        entry.remarks += set_aside_rounded(stated, said) + suspected_damage(said)
        doc_type = clean_line(self._take(stated, "doc_type")) if self._columns["entry_type"] else ""
        item = stated.take(self._zotero_key) if self._zotero_key else ""
        entry.fields = normalised(with_plain_text(said), "csv", stated.rest())
        if doc_type:
            entry.fields["doc_type"] = doc_type
        if _ZOTERO_KEY.fullmatch(item):
            entry.fields["zotero_key"] = item
        elif item:
            entry.key = entry.key or clean_line(item)
        return with_overflow(entry, overflow, "csv")

    def _take(self, stated: Stated, meaning: str) -> str:
        """Only the best column counts: where Scopus has no `Source title`, its `Source` is still `Scopus`."""
        value = stated.take(*self._columns[meaning][:1])
        return number[1] if meaning in _NUMERIC and (number := _WHOLE_NUMBER.fullmatch(value)) else value

    def _take_texts(self, stated: Stated) -> dict[str, Any]:
        said = {key: self._take(stated, key) for key in (*ONE_LINE, *PARAGRAPHS, "doi", "arxiv") if key != "url"}
        said["url"] = take_url(stated, "".join(self._columns["url"][:1]))
        said["pages"] = said["pages"] or page_range(self._take(stated, "first_page"), self._take(stated, "last_page"))
        said["issn"] = standard_numbers([said["issn"]], "article").get("issn", said["issn"])
        if self._is_pubmeds or "eid" in self._names:
            said["title"] = translated_title(stated, said["title"], self._titles[0])
        return said

    def _take_people(self, stated: Stated, remarks: list[str]) -> dict[str, list[Name]]:
        said = {}
        for role in PEOPLE:
            columns = self._columns[role]
            # Full names are better than initials, where a table has both.
            full = [heading for heading in columns if "full" in heading.lower()]
            written = without_scopus_ids(stated.take(*full, *columns[:1]))
            if "itemdoi" in self._names and not re.search("[,;]", written) and unglued(written) != written:
                written = unglued(written)
                remarks.append(f"has {role} with nothing between them, which were parted at the capitals")
            said[role] = names_remarking_a_guess(role, written, self._people_in(written), remarks)
        said["authors"] += [Name(group) for group in self._take(stated, "group_authors").split(";")]
        return said

    def _people_in(self, cell: str) -> People:
        # Zotero writes every person as `Family, Given`, so any other name is an organisation's.
        if self._zotero_key and "dateadded" in self._names:
            return People([one_person(name) if "," in name else Name(name) for name in cell.split(";")])
        return split_people(cell.removesuffix(".") if self._is_pubmeds else cell, is_inverted=self._is_inverted)

    def _take_dates(self, stated: Stated) -> dict[str, str]:
        year = self._take(stated, "year")
        said = take_date(stated, year, *self._columns["date"][:1])
        month, day = ("".join(stated.peek(*self._columns[part][:1])).removesuffix(".0") for part in ("month", "day"))
        date = "-".join(filter(None, (year, str(month_number(month) or ""), day)))
        if "date" not in said and month_number(month) and not parse_date(date).text:
            said["date"] = date
            stated.take_all(*self._columns["month"][:1], *self._columns["day"][:1])
        return said | {"date_text": self._take(stated, "date_text")}

    def _take_kind(self, stated: Stated, said: dict[str, Any]) -> dict[str, str]:
        """The type, and with it the meaning of a column that may name a journal or a book."""
        words = next(iter(stated.peek(*self._columns["kind"], *self._columns["doc_type"])), "")
        exact = words.lower() if kind_fields(words)["doc_type"] != "misc" and words.islower() else None
        is_bare = not self._columns["journal"] or not said["journal"]
        container = next(iter(stated.peek(*self._columns["container"][:1])), "") if is_bare else ""
        usual = "inproceedings" if said["booktitle"] else "article" if said["journal"] or container else "misc"
        entry_type = self._take(stated, "entry_type") or exact or entry_type_in(words) or usual
        field = container_field(entry_type)
        is_database = self._columns["journal"] and "source" in map(column_name, self._columns["container"][:1])
        if not container or said[field] or is_database:
            return {"entry_type": entry_type}
        return {"entry_type": entry_type, field: self._take(stated, "container")}

    def _take_files(self, stated: Stated) -> list[str]:
        cell = next(iter(stated.peek(*self._columns["files"])), "")
        links = [found[1] if (found := _JABREF_FILE.fullmatch(link[:2000])) else link for link in cell.split(";")]
        paths = [path for link in links if re.search(r"\.\w{2,5}\s*$", link) and (path := attached_path(link))]
        if paths:
            stated.drop(cell, *self._columns["files"])
        return paths


def read_table(text: str) -> Bibliography:
    text = text.removeprefix("\ufeff")
    header = find_header(text)
    if header is None:
        columns = some_of([f'"{shorten(clean_line(heading), 30)}"' for heading in widest_row(text)], 12)
        raise BibliographyError(
            f'has no title column; its columns are {columns or "unnamed"}. Head the column of titles "Title"'
        )
    top, *rows = split_rows(text, header.delimiter, len(header.headings), header.start)
    if header.known == 1 and len({MEANINGS.get(column_name(row.cells[0])) for row in rows[:60]} - {None, "title"}) > 2:
        raise BibliographyError("has a row for each field, where litgit needs a column; export it by column, or as RIS")
    table = Table(top.cells)
    # Exports that were joined repeat their header.
    filled = [row for row in rows if "".join(row.cells).strip() and _bare(row) != _bare(top)]
    table.learn_style(filled)
    entries = [_checked(table, row, header.delimiter) for row in filled]
    return Bibliography("TSV" if header.delimiter == "\t" else "CSV", entries)


def _bare(row: Row) -> list[str]:
    return [cell.strip('\ufeff" ') for cell in row.cells[:4]]


def _checked(table: Table, row: Row, delimiter: str) -> BibEntry:
    entry, width = table.entry(row.cells), len(table.headings)
    entry.line = row.line
    cells = f"{counted(len(row.cells), 'cell')} where the header has {width}"
    is_too_long = any(cell.strip() for cell in row.cells[width:])
    if row.has_open_quote and len(row.cells) != width:
        entry.fault = 'has a quotation mark (") that is never closed'
    elif row.has_open_quote:
        entry.remarks.append('has a quotation mark (") without its partner, and was read up to the end of its line')
    elif is_too_long and "year" not in entry.fields:
        sign = "a tab" if delimiter == "\t" else f'"{delimiter}"'
        entry.fault = f"has {cells}; put quotation marks around a cell that holds {sign}"
    elif is_too_long or len(row.cells) == 1 < width:
        entry.remarks.append(f"has {cells}, so check its fields")
    if not entry.fields.keys() & {"title", "authors", "doi", "pmid"} and _is_an_aside(entry, row, width):
        entry.fault = entry.fault or "has no title, author or DOI"
    return BibEntry(entry.key, line=row.line, fault=entry.fault) if entry.fault else entry


def _is_an_aside(entry: BibEntry, row: Row, width: int) -> bool:
    """Whether a row that names no work is a total or a comment, rather than a record of which little is known."""
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if _TOTAL.fullmatch(filled[0]) and not any(map(str.isalpha, "".join(filled[1:]))):
        return True
    return len(filled) < 3 and (len(row.cells) != width or entry.key is None or len(entry.fields) <= 2)


def _distinct_headings(written: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    headings = []
    for at, cell in enumerate(written, 1):
        heading = clean_line(unguarded(cell)) or f"column {at}"
        seen[heading] += 1
        headings.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return headings
