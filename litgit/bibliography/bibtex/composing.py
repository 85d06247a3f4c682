"""From a record's fields to those of an entry, in either dialect."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from litgit.bibliography.bibtex.expressions import MONTHS
from litgit.bibliography.bibtex.forms import current_forms
from litgit.bibliography.bibtex.interpreting import arxiv_mentioned, implied_by, subtitle_joint
from litgit.bibliography.bibtex.lists import LISTS, as_one_item, write_list
from litgit.bibliography.bibtex.names import ends_in_others, write_names
from litgit.bibliography.bibtex.vocabulary import BIBLATEX_TYPES, BIBTEX_TYPES, GENRES, ROLES, SLOTS, SUBTITLES, THESES
from litgit.bibliography.dates import date_points, iso_range, parse_date
from litgit.bibliography.entry import MARKED_UP, ONE_LINE, PARAGRAPHS, PEOPLE, UNTITLED, other_fields
from litgit.bibliography.latex import to_plain
from litgit.bibliography.latex.escaping import is_balanced, with_unicode_scripts
from litgit.bibliography.latex.rewriting import Rewriter
from litgit.bibliography.latex.verbatim import to_verbatim
from litgit.bibliography.values import distinct, paragraphs
from litgit.bibliography.work_types import entry_type_of, kind_fields
from litgit.text.cleaning import clean_line

_BIBTEX_NAMES = {key: names[0] for key, names in SLOTS.items()} | {"journal": "journal"}
_BIBLATEX_NAMES = {key: names[0] for key, names in SLOTS.items()} | {"address": "location"}
_GENRE_KEYS = {genre: key for key, genre in GENRES.items()}
_PAGE_RANGE = re.compile(r"(?<![^,; ])([^-,; ]+)-(?=[^-,; ]+(?:[,; ]|$))")
_JOINT = re.compile(r": |(?<=[?!]) |(?<=[?!:]\}) ")
_MOST_JOINTS = 10
_LETTERED_YEAR = re.compile(r"[0-9]{4}[a-z]")


class Macro(str):
    """A value that is written without braces."""


def tidied(record: Mapping[str, Any]) -> dict[str, Any]:
    """What there is to export of a record that may have been edited by hand, each field with its proper type."""
    lines = (*ONE_LINE, "date_text", "doi", "arxiv", "doc_type")
    fields: dict[str, Any] = {key: clean_line(_as_text(record[key])) for key in lines if key in record}
    fields |= {key: paragraphs(_as_text(record[key])) for key in PARAGRAPHS if key in record}
    fields |= {key: distinct(_as_list(record[key])) for key in ("keywords",) if key in record}
    fields |= {key: [*filter(None, map(clean_line, _as_list(record[key])))] for key in PEOPLE if key in record}
    fields["more_authors"] = record.get("more_authors") is True
    fields["entry_type"] = clean_line(entry_type_of(record))
    fields["doc_type"] = fields.get("doc_type") or kind_fields(fields["entry_type"])["doc_type"]
    others = other_fields(record, "bibtex").items()
    fields["other"] = {str(name): text for name, value in others if (text := paragraphs(_as_text(value)))}
    year = record.get("year")
    if isinstance(year, int) and not isinstance(year, bool):
        fields |= {"year": year, "date": record.get("date")}
    elif written := clean_line(_as_text(year)):
        fields |= dict(zip(("year", "date", "date_text"), parse_date(written), strict=True))
    fields["latex"] = current_forms(fields | {"latex": record.get("latex")})
    return {key: value for key, value in fields.items() if value and (key, value) != ("title", UNTITLED)}


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return "; ".join(map(_as_text, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)


def _as_list(value: Any) -> list[str]:
    return [_as_text(item) for item in (value if isinstance(value, list) else [value])]


class Composer:
    def __init__(self, fields: Mapping[str, Any], rewriter: Rewriter, has_members: bool) -> None:
        """`fields` are as `tidied` gives them."""
        self._fields, self._is_classic, self._rewriter = fields, rewriter.ascii_only, rewriter
        self._other: Mapping[str, str] = fields.get("other", {})
        self._forms: Mapping[str, str] = fields.get("latex", {})
        self.kind = self._kind(has_members)
        # Biber hands `howpublished` to LaTeX in a way that no `%` or `#` survives, but not `url`.
        link = implied_by(self._other).get("url", "")
        self.moves_link = not self._is_classic and link == fields.get("url") and ("%" in link or "#" in link)

    def compose(self) -> dict[str, str]:
        """All but `other`."""
        implied = {key: text for key, text in implied_by(self._other).items() if key != "url" or not self.moves_link}
        wanted = [key for key in SLOTS if key in self._fields and implied.get(key) != self._fields[key]]
        written = self._people()
        for key in wanted:
            written |= self._text(key)
        if self.kind == "phdthesis" and "genre" not in self._fields:
            written["type"] = "Thesis"  # or the style would call it a PhD thesis
        if keywords := self._fields.get("keywords"):
            written["keywords"] = ", ".join(map(self._keyword, keywords))
        return written | self._dates() | self._identifiers(implied)

    def _kind(self, has_members: bool) -> str:
        kind, genre = self._fields["entry_type"], self._fields.get("genre", "")
        if not self._is_classic:
            is_empty_set = kind == "set" and not has_members
            return "online" if kind == "preprint" else kind if kind in BIBLATEX_TYPES and not is_empty_set else "misc"
        if kind == "thesis" and "master" in genre.lower():
            return "mastersthesis"
        # The classic styles take an @inbook's title for the book's, and would not print both.
        return "incollection" if kind == "inbook" and "booktitle" in self._fields else BIBTEX_TYPES.get(kind, "misc")

    def _people(self) -> dict[str, str]:
        return {name: self._names(role) for role, name in ROLES.items() if role in self._fields}

    def _names(self, role: str) -> str:
        people, spelt = self._fields[role], self._forms.get(role, "")
        has_more = "more_authors" in self._fields if role == "authors" else ends_in_others(spelt, people)
        return write_names(people, has_more, self._is_classic, spelt)

    def _name(self, key: str) -> str:
        kind = self._fields["entry_type"]
        if key == "publisher" and kind in ("thesis", "report"):
            return "school" if kind == "thesis" and self._is_classic else "institution"
        if key == "address" and "location" in self._other:  # the ACM's, for where the conference was
            return key
        return (_BIBTEX_NAMES if self._is_classic else _BIBLATEX_NAMES)[key]

    def _text(self, key: str) -> dict[str, str]:
        plain, name = self._fields[key], self._name(key)
        latex = self._forms.get(key)
        plain = with_unicode_scripts(plain) if key in MARKED_UP else plain
        if key in LISTS:
            return {name: write_list(latex, self._rewriter) if latex else as_one_item(self._rewriter.text(plain))}
        value = self._rewriter.rewrite(latex, key == "title") if latex else self._rewriter.text(plain, key == "title")
        if key == "pages":
            return {name: _PAGE_RANGE.sub(r"\1--", value)}
        if key == "genre" and self._is_classic:
            return {} if THESES.get(self.kind) == plain else {name: value}
        if self._is_classic:
            return {name: value}
        if key == "genre":
            return {name: _GENRE_KEYS.get(plain, value)}
        if key == "accessed":
            return {name: date} if (date := parse_date(plain).iso) else {}
        return self._parted(key, name, value) if SUBTITLES.get(key) in self._other else {name: value}

    def _parted(self, key: str, name: str, value: str) -> dict[str, str]:
        """The title and its subtitle, unless the title has been edited since they were joined."""
        subtitle = to_plain(self._other[SUBTITLES[key]])
        for joint in islice(_JOINT.finditer(value), _MOST_JOINTS):
            head, tail = value[: joint.start()], value[joint.end() :]
            if is_balanced(head) and subtitle_joint(head) == joint[0] and to_plain(tail) == subtitle:
                return {name: head, SUBTITLES[key]: tail}
        return {name: value}

    def _keyword(self, word: str) -> str:
        value = self._rewriter.text(word)
        return f"{{{value}}}" if "," in word or ";" in word else value

    def _dates(self) -> dict[str, str]:
        points, text = date_points(self._fields), self._fields.get("date_text", "")
        if not points:
            return {"year": self._rewriter.text(text)} if text and parse_date(text).year is None else {}
        date = iso_range(points)
        spelt = self._forms.get("year", "")
        is_whole_date = parse_date(to_plain(spelt)).iso is not None
        if not self._is_classic and (not spelt or is_whole_date):
            return {"date": date}
        year, *rest = points[0]
        written = {"year": text if _LETTERED_YEAR.fullmatch(text) and text[:4] == str(year) else str(year)}
        if spelt:
            written["year"] = self._rewriter.rewrite(spelt)
        if is_whole_date:
            return written
        if rest and 1 <= rest[0] <= len(MONTHS):
            written["month"] = Macro(MONTHS[rest[0] - 1][:3].lower())
        return written | ({"date": date} if len(points) > 1 or len(rest) > 1 or (rest and year < 1000) else {})

    def _identifiers(self, implied: Mapping[str, str]) -> dict[str, str]:
        fields = self._fields
        written = {
            key: to_verbatim(self._forms.get(key, fields[key]))
            for key in ("doi", "url")
            if fields.get(key) not in (None, implied.get(key))
        }
        arxiv = self._forms.get("arxiv", fields.get("arxiv"))
        # Where the journal's name already gives it, a style would print it twice.
        if not arxiv or arxiv == arxiv_mentioned({"journal": fields.get("journal", "")}):
            return written
        if "eprint" in self._other:
            return written | {"arxivid": to_verbatim(arxiv)}
        archive = {"archiveprefix": "arXiv"} if self._is_classic else {"eprinttype": "arxiv"}
        return written | {"eprint": to_verbatim(arxiv)} | archive
