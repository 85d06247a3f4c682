"""From an entry's fields in LaTeX to a record's."""

import re
from collections.abc import Mapping
from typing import Any

from litgit.bibliography.bibtex.braces import split_outside_braces, without_outer_braces
from litgit.bibliography.bibtex.forms import VERSIONED_ARXIV, WITH_FORMS, current_form
from litgit.bibliography.bibtex.lists import LISTS, as_one_item, is_list, list_text
from litgit.bibliography.bibtex.names import is_spelt_out, read_names
from litgit.bibliography.bibtex.vocabulary import (
    EXACT,
    GENRES,
    ISSUERS,
    KEPT,
    REFERENCES,
    ROLES,
    SLOTS,
    SUBTITLES,
    THESES,
)
from litgit.bibliography.dates import month_number, parse_date
from litgit.bibliography.entry import MARKED_UP, ONE_LINE, PARAGRAPHS
from litgit.bibliography.latex import to_plain
from litgit.bibliography.latex.rewriting import says_more
from litgit.bibliography.latex.verbatim import from_verbatim, to_verbatim
from litgit.bibliography.people import is_et_al
from litgit.bibliography.values import find_arxiv, find_doi, normalised, paragraphs
from litgit.bibliography.work_types import kind_fields
from litgit.text.cleaning import clean_line

# The record's fields that an extra field can restore.
RESTORABLE = (
    *(name for name in (*ONE_LINE, *PARAGRAPHS) if name != "pages"),
    *("entry_type", "doc_type", "year", "date_text", "more_authors", "doi", "arxiv"),
)
KEYWORD_FIELDS = ("keywords", "keyword", "author_keywords")

_HTML_PAIR = re.compile(r"<(i|em|b|sub|sup|scp)>([^<>]*+)</\1>")
_HTML_COMMANDS = {"i": "emph", "em": "emph", "b": "textbf", "sub": "textsubscript", "sup": "textsuperscript"}
_SEMICOLON, _COMMA = re.compile(r"(?<!\\);"), re.compile(r"(?<!\\),")
_MONTH_OF_DATE = re.compile(r"^-?[0-9]{4}-([0-9]{2})")
_LINK = re.compile(r"\\url\s*\{[^{}]+\}|https?://\S+")
_ARXIV_MENTION = re.compile(r"arxiv(?::|\.org/(?:abs|pdf)/)", re.IGNORECASE)


def interpreted(kind: str, written: Mapping[str, str], remarks: list[str]) -> dict[str, Any]:
    """`written` has no empty values, and none of the fields that are about the file: ids, groups and attachments."""
    rest = dict(written)
    extras = {name: to_plain(rest.pop(name)) for name in written if name.startswith(EXACT)}
    said = _texts(kind, rest) | _people(rest, remarks) | _dates(rest) | _identifiers(rest)
    said["entry_type"] = kind
    said["keywords"] = [word for name in KEYWORD_FIELDS if name in rest for word in _keywords(rest.pop(name))]
    for name, text in implied_by(rest).items():
        said.setdefault(name, text)
    said["arxiv"] = said.get("arxiv") or arxiv_mentioned(said) or ""
    other = {name: paragraphs(value) for name, value in rest.items()}
    if not extras:
        return _with_forms(normalised(said, "bibtex", other), said, written)
    exact = {name: extras.pop(EXACT + name) for name in RESTORABLE if EXACT + name in extras}
    return _with_forms(_restored(normalised(said, "bibtex", other | _kept(extras, other)), exact), said, written)


def _with_forms(fields: dict[str, Any], said: Mapping[str, Any], written: Mapping[str, str]) -> dict[str, Any]:
    """With how the fields other than `MARKED_UP` were written, where that would be missed in print."""
    forms = {key: said["latex"][key] for key in ("address", "language") if key in said["latex"]}
    for role, name in ROLES.items():
        has_more = role != "authors" and said.get(role) and is_et_al(said[role][-1].family)
        if name in written and (has_more or is_spelt_out(written[name])):
            forms[role] = written[name]
    if not (year := written.get("year", "0")).isdigit() and "date" not in written and not year.strip("{}").isdigit():
        forms["year"] = year
    if "doi" in fields and (doi := said.get("doi", "")[-len(fields["doi"]) :]) != fields["doi"]:
        forms["doi"] = doi
    if "arxiv" in fields and (versioned := VERSIONED_ARXIV.search(written.get("eprint", ""))):
        forms["arxiv"] = versioned[0]
    if not forms:
        return fields
    found = fields | {"latex": {key: clean_line(form) for key, form in forms.items()}}
    latex = fields.get("latex", {}) | {key: form for key in forms if (form := current_form(found, key))}
    return fields | {"latex": {key: latex[key] for key in WITH_FORMS if key in latex}} if latex else fields


def implied_by(other: Mapping[str, Any]) -> dict[str, str]:
    """The record's fields that these give, although they stay under `other`."""
    implied = {"language": to_plain(str(other["langid"]))} if "langid" in other else {}
    if "howpublished" in other and _LINK.fullmatch(link := str(other["howpublished"]).strip()):
        implied["url"] = from_verbatim(link)
    if "eprint" in other and str(other.get("eprinttype")).lower() in ("pubmed", "pmid"):
        implied["pmid"] = to_plain(str(other["eprint"]))
    return implied


def _texts(kind: str, rest: dict[str, str]) -> dict[str, Any]:
    issuers = ISSUERS.get(kind_fields(kind)["entry_type"])
    said: dict[str, Any] = {"latex": {}}
    for key, names in SLOTS.items():
        for name in issuers if issuers and key == "publisher" else names:
            if value := rest.pop(name, ""):
                break
        else:
            continue
        has_items = key in LISTS and is_list(value)
        if key in MARKED_UP:
            value = _whole_value(key, value, rest)
        if has_items or (key in MARKED_UP and says_more(value, key == "title")):
            form = as_one_item(value) if key in LISTS and not has_items else value
            said["latex"][key] = paragraphs(form) if key in PARAGRAPHS else clean_line(form)
        said[key] = list_text(value) if has_items else to_plain(value)
    if genre := GENRES.get(said.get("genre", ""), said.get("genre")) or THESES.get(kind):
        said["genre"] = genre
    return said


def _whole_value(key: str, value: str, rest: dict[str, str]) -> str:
    """With its subtitle, which also stays under `other` so that the two can be parted again."""
    if key != "title":
        value = without_outer_braces(value)
    if subtitle := rest.get(SUBTITLES.get(key, "")):
        value += f"{subtitle_joint(value)}{subtitle}"
    # Crossref's BibTeX has the publisher's HTML in it.
    if "</" in value:
        value = _HTML_PAIR.sub(lambda tag: f"\\{_HTML_COMMANDS.get(tag[1], 'textsc')}{{{tag[2]}}}", value)
    return re.sub(r"(?<!\\)&amp;", r"\\&", value) if "&amp;" in value else value


def subtitle_joint(title: str) -> str:
    return " " if title.rstrip("} ").endswith(("?", "!", ":")) else ": "


def _people(rest: dict[str, str], remarks: list[str]) -> dict[str, Any]:
    said: dict[str, Any] = {}
    for role, name in ROLES.items():
        if name in rest:
            said[role], is_mistyped = read_names(rest.pop(name))
            if is_mistyped:
                remarks.append(f'lists {role} without "and" between them, so they were told apart by guess')
    return said


def _dates(rest: dict[str, str]) -> dict[str, str]:
    year = to_plain(rest.pop("year", ""))
    if "date" in rest:
        date = to_plain(rest.pop("date"))
        if "month" in rest and [month_number(to_plain(rest["month"]))] == [*map(int, _MONTH_OF_DATE.findall(date))]:
            del rest["month"]
        return {"year": year, "date": date}
    if "month" not in rest or not (number := parse_date(year).year):
        return {"year": year}
    month = to_plain(rest["month"])
    date = f"{number}-{month}" if month.isdigit() else f"{month} {number}"
    if not (iso := parse_date(date).iso):
        return {"year": year}
    del rest["month"]
    if "day" in rest and (to_the_day := parse_date(f"{iso}-{to_plain(rest['day'])}").iso):
        iso = to_the_day
        del rest["day"]
    return {"year": year, "date": iso}


def _identifiers(rest: dict[str, str]) -> dict[str, str]:
    said = {"url": from_verbatim(rest.pop("url"))} if "url" in rest else {}
    if "doi" in rest and find_doi(doi := from_verbatim(rest["doi"])):
        said["doi"] = doi
        del rest["doi"]
    archive = to_plain(rest.get("eprinttype") or rest.get("archiveprefix") or "").lower()
    if "eprint" in rest and archive in ("", "arxiv") and (arxiv := find_arxiv(from_verbatim(rest["eprint"]))):
        said["arxiv"] = arxiv
        for name in ("eprint", "eprinttype", "archiveprefix"):
            rest.pop(name, None)
    for name in filter(rest.__contains__, ("arxivid", "arxiv")):
        if (arxiv := find_arxiv(from_verbatim(rest[name]))) and said.setdefault("arxiv", arxiv) == arxiv:
            del rest[name]
    return said


def arxiv_mentioned(fields: Mapping[str, Any]) -> str | None:
    """Google Scholar writes `arXiv preprint arXiv:1706.03762` for the journal."""
    texts = (str(fields.get(name, "")) for name in ("journal", "url"))
    return next((find_arxiv(text) for text in texts if _ARXIV_MENTION.search(text)), None)


def _keywords(value: str) -> list[str]:
    words = split_outside_braces(value, _SEMICOLON)
    return [to_plain(word) for word in (words if len(words) > 1 else split_outside_braces(value, _COMMA))]


def _kept(extras: dict[str, str], other: dict[str, str]) -> dict[str, str]:
    """Where the field is also there under its own name and has been edited since, the edit holds."""
    kept = {name: extras.pop(extra) for name, extra in REFERENCES.items() if extra in extras}
    for extra, latex in extras.items():
        name = extra.removeprefix(KEPT)
        if name not in other or other[name] == to_verbatim(latex) or to_plain(other[name]) == to_plain(latex):
            kept[name] = latex
    return kept


def _restored(fields: dict[str, Any], exact: dict[str, str]) -> dict[str, Any]:
    if exact.get("entry_type"):
        fields |= kind_fields(clean_line(exact.pop("entry_type")))
    for name, text in exact.items():
        if value := _exact_value(name, text):
            fields[name] = value
        elif name not in ("entry_type", "doc_type"):
            fields.pop(name, None)
    return fields


def _exact_value(name: str, text: str) -> Any:
    if name == "year":
        return int(text) if re.fullmatch(r"-?[0-9]{1,4}", text) else None
    if name in ("doi", "arxiv"):
        return find_doi(text) if name == "doi" else find_arxiv(text)
    if name == "more_authors":
        return bool(text)
    return text if name in PARAGRAPHS else clean_line(text)
