"""From Zotero's items to entries."""

import re
from collections import defaultdict
from typing import Any

from litgit.bibliography.dates import parse_date
from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.people import Name, written_name
from litgit.bibliography.stated import with_plain_text
from litgit.bibliography.values import distinct, find_arxiv, normalised
from litgit.bibliography.zotero.attachments import in_order, is_landing_page, is_publication
from litgit.bibliography.zotero.extra import read_extra
from litgit.bibliography.zotero.items import Attachment, Creator, Item
from litgit.bibliography.zotero.notes import notes_of
from litgit.bibliography.zotero.vocabulary import BASE_FIELDS, ENTRY_TYPES, IN_A_BOOK, MAIN_ROLES, RECORD_FIELDS, ROLES
from litgit.text.cleaning import clean_line
from litgit.text.folding import fold
from litgit.text.names import is_suffix
from litgit.text.wording import counted

# The database puts its own reading of a date, with zeros for what it does not know, before the date as typed.
_STORED_DATE = re.compile(r"(\d{4}-\d\d-\d\d) (?!\d\d:\d\d(?::\d\d)?$)(.*)", re.DOTALL)
_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=[ T]\d\d:)")


def as_bibliography(format_: str, items: list[Item | BibEntry], warnings: list[str]) -> Bibliography:
    """An entry for each item that is a work, and a warning for the others. A broken item comes as its entry."""
    entries, notes, files = [], 0, 0
    for item in items:
        if isinstance(item, BibEntry):
            entries.append(item)
        elif item.type in ("note", "annotation"):
            notes += 1
        elif item.type == "attachment" and not any(map(is_publication, item.attachments)):
            files += 1
        else:
            entries.append(_entry(item))
    left_out = [f"has {counted(notes, 'standalone note')}, left out: a note needs a work to belong to"] if notes else []
    if files:
        left_out.append(f"has {counted(files, 'standalone attachment')}, left out: not PDF, EPUB or DjVu")
    return Bibliography(format_, entries, [*warnings, *left_out])


def _entry(item: Item) -> BibEntry:
    values = {name: value for name, value in item.values.items() if value.strip()}
    item.values = values = {BASE_FIELDS.get(name, name): value for name, value in values.items()}
    attachments = in_order(item)
    extra = read_extra(values.get("extra", ""), values)
    values = extra.values | values | {"extra": extra.rest}
    key = clean_line(values.pop("citationKey", "") or item.plugin_key) or None
    paths = sorted({tuple(map(clean_line, path)) for path in item.collections})
    labels = {"keywords": sorted(distinct(item.tags)), "project_tags": sorted(distinct(path[-1] for path in paths))}
    # What Zotero calls a lone file's title is the file's name. The document itself will say more.
    fields = {k: v for k, v in labels.items() if v} if item.type == "attachment" else _fields(item, values, labels)
    fields |= {"zotero_key": item.key} if item.key else {}
    fields |= {"zotero_library": f"groups/{item.group}"} if item.group else {}
    files, remarks = _files(item, attachments)
    return BibEntry(
        key,
        fields,
        aliases=[alias for alias in distinct(extra.aliases) if alias != key],
        files=files,
        notes=None if item.notes is None else notes_of(item.notes, attachments),
        collections=paths + ([(clean_line(item.group_name),)] if item.group_name else []),
        remarks=item.remarks + remarks,
    )


def _files(item: Item, attachments: list[Attachment]) -> tuple[list[str], list[str]]:
    with_file = [attachment for attachment in attachments if attachment.name]
    texts = [attachment for attachment in with_file if not is_landing_page(attachment, item)]
    remarks = ["has only a saved web page, which is not taken for its text"] if with_file and not texts else []
    return list(dict.fromkeys(attachment.path for attachment in texts if attachment.path)), remarks


def _fields(item: Item, values: dict[str, str], labels: dict[str, list[str]]) -> dict[str, Any]:
    """Takes from `values` what the record has a field for, and keeps the rest aside."""
    said: dict[str, Any] = {"entry_type": ENTRY_TYPES.get(item.type, "misc"), "arxiv": _arxiv(values), **labels}
    container = "booktitle" if item.type in IN_A_BOOK else "journal"
    for key, names in (*RECORD_FIELDS.items(), (container, ("publicationTitle",))):
        if name := next((name for name in names if name in values), None):
            said[key] = values.pop(name)
    said |= _date(values.pop("date", ""))
    accessed = values.pop("accessDate", "")
    said["accessed"] = day[0] if (day := _DAY.match(accessed)) else accessed
    other: dict[str, Any] = {name: _as_typed(value) if "Date" in name else value for name, value in values.items()}
    people, others = _people(item)
    other |= {"itemType": item.type} | ({"creators": others} if others else {})
    return normalised(with_plain_text(said) | people, "zotero", other)


def _arxiv(values: dict[str, str]) -> str:
    if found := find_arxiv(values.get("arXiv", "")):
        del values["arXiv"]
        return found
    places = (values.get(name, "") for name in ("number", "publicationTitle", "url", "DOI"))
    return next(filter(None, (find_arxiv(text) for text in places if "arxiv" in text.lower())), "")


def _date(value: str) -> dict[str, str]:
    """The date as typed, which is all that an export has. Zotero's reading counts where that cannot be understood."""
    stored = _STORED_DATE.fullmatch(value)
    if not stored:
        return {"date": value}
    read, typed = stored.groups()
    if read.startswith("0000") or (typed.strip() and parse_date(typed).text is None):
        return {"date": typed}
    return {"date": read, "date_text": typed if read.endswith("-00") else ""}


def _as_typed(value: str) -> str:
    return stored[2] if (stored := _STORED_DATE.fullmatch(value)) else value


def _people(item: Item) -> tuple[dict[str, list[Name]], dict[str, list[str]]]:
    """Those in the roles that a record has, and those in the others."""
    roles = ROLES | ({MAIN_ROLES[item.type]: "authors"} if item.type in MAIN_ROLES else {})
    people: defaultdict[str, list[Name]] = defaultdict(list)
    others: defaultdict[str, list[str]] = defaultdict(list)
    for creator in item.creators:
        if role := roles.get(fold(creator.role)):
            people[role].append(_name(creator))
        elif name := written_name(_name(creator)):
            others[creator.role].append(name)
    return people, dict(sorted(others.items()))


def _name(creator: Creator) -> Name:
    # Zotero has no field for a suffix, and its styles look for one after the given name.
    given, comma, suffix = creator.first.rpartition(",")
    suffix = suffix.strip("! ")
    return Name(creator.last, given, suffix) if comma and is_suffix(suffix) else Name(creator.last, creator.first)
