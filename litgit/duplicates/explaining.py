"""A group's reasons, in words that a person can check against the records."""

from collections.abc import Iterator, Sequence

from litgit.corpus.record import Record, people_of
from litgit.duplicates.bylines import Byline
from litgit.duplicates.comparing import Comparison
from litgit.duplicates.rules import Support, judge
from litgit.duplicates.title_wording import are_worded_alike, slight_difference
from litgit.duplicates.titles import Likeness
from litgit.text.names import family_name
from litgit.text.wording import shorten

_TITLES = {
    Likeness.SPELLING: "the titles differ in spelling",
    Likeness.SUBTITLE: "one title lacks a subtitle or is cut short",
    Likeness.GARBLED: "one title lacks or misspells a few words",
    Likeness.CLOSE: "the titles differ in a few words",
    Likeness.LOOSE: "the titles are worded differently",
    Likeness.UNLIKE: "the titles differ",
}
_AUTHORS = {
    Byline.OVERLAPPING: "only some authors are shared",
    Byline.DIFFERENT: "the authors differ",
    Byline.UNKNOWN: "the authors cannot be compared",
}
# How a field is called, and the record's keys that may hold it.
_FIELDS = {
    "DOI": ("doi",),
    "PubMed id": ("pmid",),
    "arXiv id": ("arxiv",),
    "ISBN": ("isbn",),
    "year": ("year",),
    "venue": ("journal", "booktitle", "journal_short"),
    "volume": ("volume",),
    "issue": ("number",),
    "first page": ("pages",),
}
_MOST_REMARKS = 6


def explain(pairs: Sequence[Comparison], *, is_certain: bool) -> str:
    """What agrees in all the pairs, then what does not in any."""
    agreements = [_agreement_of(pair, is_certain=is_certain) for pair in pairs]
    agreed = [name for name in agreements[0] if all(found[name] for found in agreements)]
    remarks = [remark for pair, found in zip(pairs, agreements, strict=True) for remark in _remarks(pair, found)]
    if not is_certain:
        remarks += filter(None, map(_reservation, pairs))
    remarks = list(dict.fromkeys(remarks))
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [f"and {len(remarks) - _MOST_REMARKS:,} more"]
    listed = " and ".join(filter(None, (", ".join(agreed[:-1]), *agreed[-1:])))
    return "; ".join([f"same {listed}" if agreed else "each agrees with another in different fields", *remarks])


def citation(record: Record) -> str:
    """Enough to tell the members of a group apart."""
    people = people_of(record)
    who = family_name(people[0]) + (" et al." if len(people) > 1 else "") if people else ""
    issue, pages = _value(record, "issue"), _value(record, "first page")
    numbers = _value(record, "volume") + (f"({issue})" if issue else "")
    where = f"{_value(record, 'venue')} {':'.join(filter(None, (numbers, pages)))}"
    parts = (f"{who} {_value(record, 'year')}", record.text("title") or "", where, _value(record, "DOI"))
    return ". ".join(part.strip().removesuffix(".") for part in parts if part.strip())


def _agreement_of(pair: Comparison, *, is_certain: bool) -> dict[str, bool | None]:
    is_same_title = pair.title >= Likeness.SUBTITLE and (
        is_certain or are_worded_alike(pair.one.title, pair.other.title)
    )
    return {
        "text": pair.text or None,
        "DOI": pair.doi,
        "PubMed id": pair.pmid,
        "arXiv id": pair.arxiv,
        "ISBN": pair.isbn,
        "title": is_same_title or None,
        "authors": pair.authors is Byline.SAME or None,
        "year": None if pair.years_apart is None else not pair.years_apart,
        "venue": pair.venue,
        "volume": pair.volume,
        "issue": pair.issue,
        "first page": pair.start,
        "last page": pair.full_range or None,
    }


def _remarks(pair: Comparison, agreement: dict[str, bool | None]) -> Iterator[str]:
    if pair.is_guessed:
        yield "a title is only a file's name"
    elif pair.distinction:
        yield f"in the titles, {pair.distinction.reason}"
    elif pair.title >= Likeness.SUBTITLE and not agreement["title"]:
        yield slight_difference(pair.one.title, pair.other.title) or _TITLES.get(pair.title, _TITLES[Likeness.SPELLING])
    elif pair.title in _TITLES and pair.one.title.key and pair.other.title.key:
        yield _TITLES[pair.title]
    if pair.authors in _AUTHORS:
        yield _AUTHORS[pair.authors]
    for name, same in agreement.items():
        if same is False:
            values = sorted(shorten(_value(side.record, name), 60) for side in (pair.one, pair.other))
            yield f"{name.replace('first page', 'pages')} {values[0]} against {values[1]}"


def _reservation(pair: Comparison) -> str | None:
    """Why it is not certain, where the differences do not show that."""
    verdict = judge(pair)
    if verdict.is_certain:
        return "other records that match these conflict, or vary too much"
    if verdict.doubt:
        return None if verdict.doubt.endswith(" differ") else verdict.doubt
    if pair.is_generic:
        return "many works have such a title" if pair.one.title.key and pair.other.title.key else "a title is missing"
    return "no pages or identifier confirm it" if pair.start is None and verdict.support is Support.SOME else None


def _value(record: Record, name: str) -> str:
    return next((value for key in _FIELDS[name] if (value := record.text(key) or str(record.number(key) or ""))), "")
