"""An old entry's fields in the record's terms. What has no key there goes under `other`."""

import re
from dataclasses import replace
from typing import Any

from litgit.bibliography.name_lists import names_remarking_a_guess, split_people
from litgit.bibliography.people import Name, is_et_al, written_name
from litgit.corpus.jsonfile import kept_shallow
from litgit.corpus.schema import violations
from litgit.corpus.settings import Settings
from litgit.importing.moving_in.skill_literature.folder import OldFolder
from litgit.importing.moving_in.skill_literature.texts import OldText
from litgit.importing.moving_in.skill_literature.works import OldWork, line_range, words
from litgit.text.identifiers import bare_doi
from litgit.text.tokens import estimate_tokens

FAMILY = "skill-literature"
_SAME_NAME = (
    *("title", "doc_type", "source_format", "summary", "zotero_key", "journal", "volume", "number", "pages"),
    *("publisher", "note", "abstract", "url", "isbn", "arxiv"),
)
_RENAMED = {"published_in": "booktitle", "page_range": "pages"}
_KNOWN = (*_SAME_NAME, *_RENAMED, "authors", "year", "doi", "keywords", "project_tags", "parent_doc", "section")
# These are kept in other ways, or counted anew.
_SETTLED = ("id", "doc_id", "bib_key", "token_count")


def described(work: OldWork, text: OldText | None, old: OldFolder, settings: Settings) -> dict[str, Any]:
    rest = {key: value for key, value in old.portable(work.fields).items() if key not in _SETTLED}
    rest = {key: value for key, value in rest.items() if value is not None or key not in _KNOWN}
    if work.parent and words(rest.get("parent_doc")) == work.parent.name:
        del rest["parent_doc"]
    doubts: list[str] = []
    fields = _taken(rest, doubts, settings)
    fields = {key: value for key, value in work.described.items() if value} | fields
    if not fields.get("title"):
        fields = _guessed(work, text, doubts) | fields
    for relative in (*work.lineage()[1:], *work.children[:1]):
        if not (fields.get("authors") and fields.get("year")):
            theirs = _taken(dict(relative.fields), [], settings)
            fields = {key: theirs[key] for key in ("authors", "year") if key in theirs} | fields
    if work.file:
        rest["path"] = words(work.file)
        rest.pop("file", None)
    rest = {key: kept_shallow(value) for key, value in rest.items()}
    fields["other"] = {**fields.get("other", {}), **({FAMILY: rest} if rest else {})}
    fields |= {"doubts": doubts}
    return {"authors": [], **{key: value for key, value in fields.items() if value}}


def _taken(rest: dict[str, Any], doubts: list[str], settings: Settings) -> dict[str, Any]:
    """Takes out of `rest` whatever the schema accepts."""
    offers: list[tuple[str, str, Any]] = [(key, key, words(rest.get(key))) for key in _SAME_NAME]
    offers += [(key, new, words(rest.get(key))) for key, new in _RENAMED.items() if key != "page_range"]
    offers += [("page_range", "pages", "" if line_range(rest) else words(rest.get("page_range")))]
    offers += [(key, key, _list(rest.get(key))) for key in ("keywords", "project_tags")]
    year = re.fullmatch(r"(-?\d{1,4})(?:\.0)?", words(rest.get("year")))
    offers += [("year", "year", year and int(year[1])), ("doi", "doi", bare_doi(words(rest.get("doi"))))]
    fields: dict[str, Any] = {}
    for key, new, value in offers:
        is_long = key == "summary" and estimate_tokens(value) > settings.budgets.summary_tokens
        probe = {"id": "a", "removed": "-", new: value}
        if value and new not in fields and not is_long and not violations("source", probe):
            fields[new] = value
            del rest[key]
        elif rest.get(key) in ("", []):
            del rest[key]
    said = rest.get("authors")
    if isinstance(said, str) or (isinstance(said, list) and all(isinstance(one, str | None) for one in said)):
        fields |= _authors(rest.pop("authors"), doubts)
    return fields


def _list(value: Any) -> list[str]:
    items = re.split(r"[,;]", value) if isinstance(value, str) else value if isinstance(value, list) else []
    is_plain = not any(isinstance(item, dict | list) for item in items)
    return list(dict.fromkeys(filter(None, map(words, items)))) if is_plain else []


def _authors(said: str | list[str | None], doubts: list[str]) -> dict[str, Any]:
    names: list[Name] = []
    remarks: list[str] = []
    for text in filter(None, map(words, [said] if isinstance(said, str) else said)):
        people = split_people(text, is_inverted=isinstance(said, list) and len(said) > 1 and text.count(",") == 1)
        names += names_remarking_a_guess("authors", text, people, remarks)
    doubts += [f"the old entry {remark}" for remark in remarks]
    authors = [written for name in names if not is_et_al(name.family) and (written := written_name(name))]
    return ({"authors": authors} if authors else {}) | {"more_authors": any(is_et_al(name.family) for name in names)}


def _guessed(work: OldWork, text: OldText | None, doubts: list[str]) -> dict[str, Any]:
    if not (text and text.document and work.file):
        doubts.append("the old folder gives no title, so the id stands for it")
        return {"title": work.name}
    from litgit.convert.identity import identify

    identity = identify(replace(text.document, text=text.text), words(work.file.rpartition("/")[2]))
    doubts.append(
        "the old folder gives no title, so it was guessed from the file, as were any missing authors and year"
    )
    own = {} if work.parent else {"authors": list(identity.authors), "year": identity.year}
    return {"title": identity.title or work.name, **{key: value for key, value in own.items() if value}}
