"""Whether a record has come to describe another work. Corrections are welcome, so only a clear case counts."""

import re
from collections.abc import Iterable

from litgit.checks.problem import quoted
from litgit.corpus.catalog import UNDONE
from litgit.corpus.record import WEAK_ORIGINS, Record, digest, people_of
from litgit.text.folding import fold
from litgit.text.names import PARTICLES, family_name
from litgit.text.wording import shorten

FORMER_TITLES = "former_titles"
# Unrelated titles in one field share about a tenth of their runs of three letters, and two wordings of one title most.
_LEAST_SHARED = 0.5
_OPENING = 8000  # characters: a cover sheet, and a first page
_RUN = 8  # letters; a page holds nearly every shorter run by chance


def is_another_work(old: Record, new: Record) -> bool:
    """Whether one record's next version is of another work, and nothing in it accounts for that."""
    if old.text("removed") == UNDONE or not _differ_clearly(old, new):
        return False
    return not (_is_declared(old, new) or _is_same_file_read_anew(old, new) or _is_same_entry(old, new))


def replaces_a_reading(old: Record, new: Record) -> bool:
    """Whether someone has typed another work's description over what litgit read off the file, or guessed."""
    title = new.fields.get("title")
    if not old.proposed("title", old.fields.get("title")) or old.text("removed") or is_another_work(old, new):
        return False
    if new.proposed("title", title) or new.origin("title") == "given" or _is_from_a_bibliography(new):
        return False
    as_stated = Record({**old.fields, "provenance": {}, "proposed": {}})
    return _differ_clearly(as_stated, new) and not _is_declared(as_stated, new)


def is_named_in(old: Record, new: Record, text: str) -> bool:
    """Whether the text's opening has most of the new title, or an identifier that the old record lacked."""
    opening, title = fold(text[:_OPENING]), _title(new)
    runs = [title[at : at + _RUN] for at in range(max(len(title) - _RUN + 1, 1))]
    identifiers = [fold(new.text(key) or "") for key in ("doi", "arxiv") if new.text(key) != old.text(key)]
    has_title = sum(run in opening for run in runs) > _LEAST_SHARED * len(runs)
    return has_title or any(identifier in opening for identifier in identifiers if identifier)


def have_like_titles(one: Record, other: Record) -> bool:
    titles = [fold(record.text("title") or "") for record in (one, other)]
    return all(titles) and _resemble(*titles)


def _differ_clearly(one: Record, other: Record) -> bool:
    """The titles are unlike, and so are the authors, the DOIs, or both the years and the files."""
    titles = [_title(one), _title(other)]
    if titles[0] == titles[1] or not all(titles) or _resemble(*titles):
        return False
    if _disagree(one, other, "doi") or _disagree(one, other, "arxiv"):
        return True
    is_other_year = len({one.number("year"), other.number("year")} - {None}) == 2
    return (is_other_year and _disagree(one, other, "original", "sha256")) or _have_other_authors(one, other)


def described(record: Record) -> str:
    title = quoted(record.text("title") or "", 60)
    people = people_of(record)
    facts = [shorten(family_name(people[0]), 30) if people else "", str(record.number("year") or "")]
    return f"{title} ({' '.join(filter(None, facts))})" if any(facts) else title


def _title(record: Record) -> str:
    """Folded, and empty for one that only holds the place of a title."""
    title = record.text("title") or ""
    is_placeholder = title in (record.text("id"), record.text("bib_key")) or record.origin("title") in WEAK_ORIGINS
    return "" if is_placeholder else fold(title)


def _resemble(one: str, other: str) -> bool:
    runs = [{text[at : at + 3] for at in range(max(len(text) - 2, 1))} for text in (one, other)]
    return len(runs[0] & runs[1]) >= _LEAST_SHARED * min(map(len, runs))


def _disagree(one: Record, other: Record, *keys: str) -> bool:
    values = [record.text(*keys) for record in (one, other)]
    return all(values) and len({value.lower().rpartition("doi.org/")[2] for value in values if value}) == 2


def _have_other_authors(one: Record, other: Record) -> bool:
    people = [record.texts("authors") + record.texts("editors") for record in (one, other)]
    families, words = [_words(map(family_name, names)) for names in people], [_words(names) for names in people]
    # The same people look unlike in two scripts.
    is_one_script = len({any(word.isascii() for word in side) for side in families}) == 1
    if not all(families) or not is_one_script:
        return False
    # Whole names are searched, since a correction may swap the family and given names.
    return not any(_resemble(family, word) for at in (0, 1) for family in families[at] for word in words[1 - at])


def _words(names: Iterable[str]) -> set[str]:
    words = {fold(word) for name in names for word in re.split(r"[\s,.-]+", name)}
    return {word for word in words - PARTICLES - {"and"} if len(word) > 1 or not word.isascii()}


def _is_declared(old: Record, new: Record) -> bool:
    return _title(old) in map(fold, new.texts(FORMER_TITLES))


def _is_same_file_read_anew(old: Record, new: Record) -> bool:
    """What litgit read off a file may be wrong throughout, and an import may be told better."""
    sha256 = old.text("original", "sha256")
    if not sha256 or sha256 != new.text("original", "sha256"):
        return False
    was_read = old.proposed("title", old.fields.get("title")) and old.origin("title") != "front-matter"
    is_imported = new.origin("title") == "given" or _is_from_a_bibliography(new)
    return was_read or is_imported or old.text("removed") is not None


def _is_same_entry(old: Record, new: Record) -> bool:
    """The import has judged that a bibliography's entry is still the same work."""
    if not _is_from_a_bibliography(new):
        return False
    title, earlier = digest("title", new.fields.get("title")), old.accounts()
    keys = {old.text("bib_key"), *old.texts("aliases"), *(account.key for account in earlier)} - {None}
    items = {old.text("zotero_key"), *(account.item for account in earlier)} - {None}
    return any(
        account.key in keys or account.item in items or any(account.said == past.said for past in earlier)
        for account in new.accounts()
        if account.said.get("title") == title
    )


def _is_from_a_bibliography(record: Record) -> bool:
    return any(a.said.get("title") == digest("title", record.fields.get("title")) for a in record.accounts())
