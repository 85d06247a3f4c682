"""Telling references from prose, tables and indexes."""

import re
from collections.abc import Iterator

from litgit.expand.printed.words import YEAR
from litgit.expand.printed.works import CitedWork

_RUN = 3  # sure references close together make a list, though no heading says so
_GAP = 12  # lines
_PUBLISHED = re.compile(
    r"Press\b|Verlag|Publish|Éditions|Univ|\bProc\b|Proceedings|Conference|Symposium|Journal|[Tt]hesis|Diss\b|Report"
    rf"|\bpp\. ?\d|\bpages \d|\b[Vv]ol\. ?\d|\b[A-Z][a-z]+ ?: [A-Z][^.:]{{2,50}}(?:\.$|, {YEAR})"
    rf"|\([A-Z][^()]{{2,60}}, {YEAR}\)"
    rf"|[.,] [A-Z][\w-]+(?: [A-Z]\w+)?,? {YEAR}(?:\.?$|, (?:S|p)\. ?\d)"
)
_UNDATED = re.compile(r"\b(?:n\. ?d\.|o\. ?J\.|s\. ?d\.|in press|forthcoming|to appear)", re.IGNORECASE)
_ADDRESS = re.compile(r"\w@\w|\b(?:Tel|Fax)\b")
_PROSE = re.compile(r"\b(?:we|is|are|was|were|has|have|had|that|which|this|it|be|been|he|she|they|not|ist|est|wird)\b")


def references_among(works: list[CitedWork]) -> list[CitedWork]:
    return [work for group in _groups(works) for work in _kept(group)]


def _groups(works: list[CitedWork]) -> Iterator[list[CitedWork]]:
    group: list[CitedWork] = []
    for work in works:
        if group and (
            work.entry.line - group[-1].entry.last > _GAP or work.entry.is_headed != group[-1].entry.is_headed
        ):
            yield group
            group = []
        group.append(work)
    if group:
        yield group


def _kept(group: list[CitedWork]) -> list[CitedWork]:
    if group[0].entry.is_headed:
        return [work for work in group if _is_plausible(work)]
    sure = [_is_sure(work) for work in group]
    kept = []
    for at, work in enumerate(group):
        near = sum(sure[max(0, at - _RUN) : at + _RUN + 1])
        label = work.entry.label
        is_numbered = label is not None and label.kind != "bullet"
        is_identified = label is not None and bool(work.printed.doi or work.printed.arxiv)
        stands_alone = sure[at] and (is_numbered or is_identified)
        is_listed = near >= _RUN and (sure[at] or (_is_plausible(work) and (is_numbered or any(sure[at : at + _RUN]))))
        if stands_alone or is_listed:
            kept.append(work)
    return kept


def _is_sure(work: CitedWork) -> bool:
    """Whether it would be known for a reference anywhere."""
    printed = work.printed
    if not printed.authors or not printed.year or _is_prose(work) or work.people is None:
        return False
    if printed.doi or printed.arxiv:
        return True
    if _ADDRESS.search(printed.text):
        return False
    if printed.title and printed.title[0].islower():
        return False
    if (
        printed.venue
        and printed.volume
        and printed.page
        and len(printed.venue) < 90
        and not _PROSE.search(printed.venue)
    ):
        return True
    return bool(printed.title and printed.venue and work.people.form != "body" and _PUBLISHED.search(printed.text))


def _is_plausible(work: CitedWork) -> bool:
    """Whether it is a reference, given that it stands in a list of them."""
    printed, label = work.printed, work.entry.label
    is_numbered = label is not None and label.kind != "bullet"
    if printed.authors and (printed.doi or printed.arxiv or (printed.year and printed.volume and printed.page)):
        return True
    if _is_prose(work) or (not printed.year and _ADDRESS.search(printed.text)):
        return False
    if printed.authors and work.people:
        is_described = bool(printed.title or printed.venue)
        if printed.year:
            return is_described and (is_numbered or not (printed.title or "A")[0].islower() or bool(printed.venue))
        if "http" in printed.text:
            return is_numbered or (is_described and work.people.form != "initials-family")
        return is_described and (
            is_numbered or bool(printed.venue and (work.people.have_initials or _UNDATED.search(printed.text)))
        )
    if label and (printed.doi or printed.arxiv):
        return True
    if is_numbered:
        return len(printed.text) > 20 and bool(printed.year or "http" in printed.text or "www." in printed.text)
    return bool(printed.year and printed.title and (printed.venue or printed.doi))


def _is_prose(work: CitedWork) -> bool:
    """Whether it reads as sentences, the title aside."""
    printed = work.printed
    text = printed.text[:1500]
    if printed.authors and printed.title and len(printed.title) < 200:
        text = text.replace(printed.title, "")
        if work.entry.is_headed and printed.year and work.people and work.people.have_initials:
            return False  # a remark may follow an entry
    return len(_PROSE.findall(text)) > (2 if work.entry.label else 1)
