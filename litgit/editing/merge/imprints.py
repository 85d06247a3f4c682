"""Where a work was published. Fields of two places must not be mixed into a citation of neither."""

from litgit.corpus.record import Record
from litgit.duplicates.comparing import Comparison, compare
from litgit.duplicates.particulars import contradiction
from litgit.duplicates.profiles import profile_of
from litgit.editing.workspace import Fields

_CONTAINERS = ("journal", "booktitle")
_NAMING_A_PLACE = (*_CONTAINERS, "publisher", "volume", "pages", "doi", "isbn")
_OF_THE_PLACE = (
    *_NAMING_A_PLACE,
    *("journal_short", "series", "edition", "number", "address", "editors", "issn", "pmid", "pmcid", "url"),
    *("accessed", "date", "date_text", "doc_type", "entry_type", "genre"),
)
# The like among the fields that litgit has no name for.
_OTHERS_OF_THE_PLACE = frozenset(
    "howpublished organization institution school eventtitle eventdate venue location eid articleno numpages "
    "pagetotal chapter issue month day pubstate event event-title event-place conferencename repository".split()
)


def without_foreign_place(mine: Fields, theirs: Fields) -> tuple[Fields, dict[str, object]]:
    """What of their record may go into mine, and what may not, by its name as shown."""
    pair = compare(*(profile_of("", Record(fields), frozenset()) for fields in (mine, theirs)))
    is_elsewhere = any(mine.get(key) for key in _NAMING_A_PLACE) and _is_elsewhere(pair)
    # One bibliography calls the proceedings a journal, and the next a book.
    second_container = [key for key in _CONTAINERS if not mine.get(key)] if any(map(mine.get, _CONTAINERS)) else []
    barred = _OF_THE_PLACE if is_elsewhere else second_container
    usable = {key: value for key, value in theirs.items() if key not in barred}
    left = {key: theirs[key] for key in barred if theirs.get(key) and theirs[key] != mine.get(key)}
    if is_elsewhere and pair.other.arxiv:
        usable["arxiv"] = pair.other.arxiv  # which may have stood only in the journal's name
    if is_elsewhere and isinstance(families := theirs.get("other"), dict):
        usable["other"] = {}
        for family, fields in families.items():
            for key, value in fields.items() if isinstance(fields, dict) else ():
                if key.lower() not in _OTHERS_OF_THE_PLACE:
                    usable["other"].setdefault(family, {})[key] = value
                elif not Record(mine).text("other", family, key):
                    left[f"other.{family}.{key}"] = value
    return usable, left


def _is_elsewhere(pair: Comparison) -> bool:
    one, other = pair.one, pair.other
    if one.is_preprint != other.is_preprint and (other.is_preprint or not pair.doi):
        return True
    if pair.doi or pair.pmid or pair.isbn or pair.full_range or (pair.start and pair.volume):
        return False
    if False in (pair.doi, pair.venue, pair.volume, pair.start, pair.isbn):
        return True
    if pair.venue:
        return False
    are_two_kinds = one.kind != other.kind and all(side.kind or side.venue for side in (one, other))
    are_two_editions = bool(one.edition and other.edition and one.edition != other.edition)
    return (
        are_two_kinds or are_two_editions or bool(contradiction(one.particulars, other.particulars, in_one_issue=True))
    )
