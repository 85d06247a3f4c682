"""Whether an entry that shares a key or an identifier with a source is that work. A wrong yes changes a citation."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from litgit.corpus.record import WEAK_ORIGINS, Account, Record
from litgit.duplicates.bylines import Byline, compare_people, parse_people
from litgit.duplicates.places import Place, parse_place, same_start
from litgit.duplicates.title_words import parse_title
from litgit.duplicates.titles import Likeness, distinction, is_generic, likeness, titles_agree
from litgit.importing.entries.statements import Statement
from litgit.text.folding import fold

# Two entries that differ in one of these may be two publications.
TELLING = ("doi", "year", "journal", "booktitle", "edition", "volume", "pages")


def has_title(record: Record, statement: Statement) -> bool:
    """Whether the titles are the same, now or as a bibliography last gave the record's."""
    if not statement.title:
        return record.origin("title") in WEAK_ORIGINS
    if fold(record.text("title") or "") == fold(statement.title) != "":
        return True
    return any(account.said.get("title") == statement.account.said["title"] for account in record.accounts())


def has_agreeing_title(record: Record, statement: Statement) -> bool:
    return has_title(record, statement) or titles_agree(record.text("title") or "", statement.title)


def titles_resemble(one: str, other: str) -> bool:
    first, second = parse_title(one), parse_title(other)
    return likeness(first, second) >= Likeness.LOOSE and not distinction(first, second)


def is_same_by_identifier(record: Record, statement: Statement) -> bool:
    """Chapters carry their book's DOI, and letters and abstracts their page's or supplement's."""
    if not statement.title or not has_agreeing_title(record, statement):
        return False
    # What litgit took from a document says nothing against an entry, but nor does it vouch for the record.
    kinds = {None if record.text("proposed", "doc_type") else record.text("doc_type"), statement.fields.get("doc_type")}
    if kinds == {"book", "chapter"} or (record.text("proposed", "doi") and differences(record, statement, ["pages"])):
        return False
    is_exact, found = has_title(record, statement), differences(record, statement, ("authors", "pages"))
    if "chapter" in kinds:
        return not found and (is_exact or agreements(record, statement, ["pages"]) > 0)
    return found < (2 if is_exact and not is_generic(parse_title(statement.title)) else 1)


def is_repeated_entry(record: Record, statement: Statement) -> bool:
    """Whether it is the same work as an entry of its own file that has its key."""
    if agreements(record, statement, ["doi"]):
        return is_same_by_identifier(record, statement)
    is_alike = has_title(record, statement) and not differences(record, statement, ("authors", *TELLING))
    return is_alike and not statement.account.item


def is_later_version(record: Record, statement: Statement, *, is_own_file: bool) -> bool:
    """Whether it is the same work as the source that had its key before this import."""
    if agreements(record, statement, ["doi"]) and has_agreeing_title(record, statement):
        return True
    if has_title(record, statement):
        return differences(record, statement, ("authors", "year")) < 2
    title = record.text("title") or ""
    if differences(record, statement, ["authors"]) or not titles_resemble(title, statement.title):
        return False
    is_slip = titles_agree(title, statement.title) or OSA.distance(fold(title), fold(statement.title)) < 2
    changes = differences(record, statement, TELLING)
    if is_own_file:
        return is_slip or changes < 2
    if changes > 1 or differences(record, statement, ["pages"]):
        return False
    return is_slip or (
        agreements(record, statement, ("volume", "pages")) > 0 and not differences(record, statement, ["doi"])
    )


def is_retitled(earlier: Account, own: Account) -> bool:
    """Whether the work has a wholly new title, as opposed to its key having a new work."""

    def agree(*keys: str) -> bool:
        return all(key in own.said and own.said[key] == earlier.said.get(key) for key in keys)

    if agree("doi"):
        return agree("authors") or earlier.name == own.name
    if any(key in own.said and key in earlier.said and not agree(key) for key in TELLING):
        return False
    is_own_file = earlier.name == own.name
    return agree("authors", "year", "pages") or (
        is_own_file and (agree("authors", "year") or "title" not in earlier.said)
    )


def differences(record: Record, statement: Statement, keys: Sequence[str]) -> int:
    """In how many of these both state something, and disagree."""
    return sum(_agree(key, record, statement) is False for key in keys)


def agreements(record: Record, statement: Statement, keys: Sequence[str]) -> int:
    return sum(_agree(key, record, statement) is True for key in keys)


def place_of(record: Record) -> Place:
    volume, number, pages = (record.text(key) or "" for key in ("volume", "number", "pages"))
    return parse_place(volume, number, pages, record.number("year"), at_meeting=False)


def _agree(key: str, one: Record, statement: Statement) -> bool | None:
    other, said = Record(statement.fields), statement.account.said.get(key)
    if said and any(account.said.get(key) == said for account in one.accounts()):
        return True  # whatever someone has made of it since
    if not one.fields.get(key) or not said or (key != "doi" and one.proposed(key, one.fields[key])):
        return None
    if key == "authors":
        people = compare_people(parse_people(one.texts(key)), parse_people(other.texts(key)))
        return None if people is Byline.UNKNOWN else people is not Byline.DIFFERENT
    if key == "pages":
        here, there = place_of(one), place_of(other)
        # An article may be paged from 1 in one database, but a chapter is not.
        is_chapter = "chapter" in (one.text("doc_type"), other.text("doc_type"))
        return (
            here.pages.first == there.pages.first
            if is_chapter and here.pages and there.pages
            else same_start(here, there)
        )
    return fold(str(one.fields[key])) == fold(str(other.fields[key]))
