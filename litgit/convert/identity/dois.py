"""Telling a document's own DOI from the others that it prints."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.convert.document import Line
from litgit.convert.identity.evidence import FIRST_PAGE, LAST_PAGE, METADATA, Found
from litgit.convert.identity.identifiers import (
    DOI_START,
    doi_at,
    first_doi,
    is_placeholder,
    is_whole_book,
    plain_dashes,
)
from litgit.convert.identity.layout import Sheet
from litgit.convert.identity.titles import Block
from litgit.text.folding import fold

_OWN = 3  # the weight of a sighting that is enough by itself
_MOST_NOTES = 3
_MOST_SIGHTINGS_ON_A_PAGE = 40
FEWEST_PAGES_OF_A_BOOK = 80

_LABEL = r"(?:(?:digital object identifier|(?:article )?doi)\W{0,3})?(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/)?"
_ONLY_A_LABEL = re.compile(rf"\W{{0,3}}{_LABEL}\W{{0,2}}")
_LABELLED = re.compile(r"(?:doi\b|identifier).{0,12}$")
_CITE_THIS = re.compile(
    r"\b(?:cite (?:this|as)|to cite|citation\b|please cite|link to this|article is online|reference format|latest published"
    r"|(?:published|publisher'?s?|final) version|version of record|digital object identifier|this version posted|preprint doi)"
)
_IMPRINT = re.compile(
    r"©|copyright|\b(?:received|accepted|published|issn|isbn|vol(?:ume)?\b|licen[sc]e)|文献标|文章编号"
)
_ANOTHER_WORK = re.compile(
    r"\b(?:(?:erratum|corrigendum|correction|addendum|retraction|reply|response|comment(?:ary)?) (?:to|on|of|for)\b|refers to"
    r"|(?:original|related|companion|linked|target) (?:article|paper|publication)s?(?: can| is| was|:| doi)|see(?: also)? (?!http)|cf\."
    r"|(?:earlier|previous|preliminary|conference|shorter) version|reviewed work|review of:|(?:book|journal|issue|series|proceedings) doi)"
)
_DATA = re.compile(
    r"\b(?:data ?sets?|data (?:are|is|availab|repositor|deposit|doi|citation)|deposited|source code|code (?:is|availab)|software (?:is|doi|archive)|artifact|archived)"
)
_DATA_ARCHIVE = re.compile(
    r"zenodo|dryad|figshare|pangaea|osf\.io|/dvn/|^10\.(?:17632|15468|5067|3886|21227|18112|24433)/"
)
_PART = re.compile(r"\.[gts]\d{3}$|/(?:fig|table|supp)-\d+$|\(issn\)|^10\.13039/|/issn\.[\dx-]{9}$")
_CITATION = re.compile(
    r"^(?:\[\d+\]|[\d¹²³⁰-⁹]{1,3}\.? ?(?=[a-z]+,? ))|[“\"].{10,200}[”\"]|[a-z], (?:[a-z]\. ?){1,3}[,(&]| et al\b"
)


class Sighting(NamedTuple):
    """One place where a DOI is printed. `objection` completes the sentence "It was left out because ..."."""

    doi: str
    page: int  # 0 for the metadata
    weight: int
    source: str
    objection: str = ""
    in_margin: bool = False


class Work(NamedTuple):
    """What is already known, by which the work's own citation is recognised."""

    title: str
    block: Block | None
    page_count: int


def choose_doi(
    sheets: list[Sheet], last: Sheet | None, stated: list[str], work: Work
) -> tuple[Found[str] | None, list[str]]:
    """The DOI if it is beyond reasonable doubt, and notes on those that were left out."""
    sightings = [Sighting(doi, 0, _OWN, METADATA) for doi in dict.fromkeys(map(first_doi, stated)) if doi]
    front = max(work.block.sheet.number if work.block else 1, 2 if sheets and sheets[0].is_cover else 1)
    for sheet in [*sheets, *([last] if last else [])]:
        # A book's DOI is on the back of its title page.
        is_front = sheet.number <= front or (
            sheet is not last and work.page_count >= FEWEST_PAGES_OF_A_BOOK and "ISBN" in sheet.text
        )
        sightings += _sightings(sheet, work, is_front, LAST_PAGE if sheet is last else FIRST_PAGE)
    groups: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        groups.setdefault(sighting.doi, []).append(sighting)
    weights = {doi: _weight(group) for doi, group in groups.items()}
    objections = {doi: _objection(doi, groups, weights, work) for doi in groups}
    ranked = sorted((doi for doi in groups if not objections[doi]), key=lambda doi: -weights[doi])
    if len(ranked) == 1 or (ranked and weights[ranked[0]] > weights[ranked[1]] + 1):
        return Found(ranked[0], max(groups[ranked[0]], key=lambda seen: (seen.weight, seen.page > 0)).source), []
    if ranked:
        return None, [f"No DOI was recorded: {ranked[0]} and {ranked[1]} both appear as if they were this work's."]
    shown = [
        doi for doi, group in groups.items() if any(seen.page <= front and seen.objection != _CITED for seen in group)
    ]
    return None, [f"The DOI {doi} was left out because {objections[doi]}." for doi in shown[:_MOST_NOTES]]


_CITED = "it is in a list of references"


def _weight(group: list[Sighting]) -> int:
    """The best sighting, and more for each independent one."""
    margins = len({seen.page for seen in group if seen.in_margin})
    sound = [seen for seen in group if not seen.objection]
    best = max((seen.weight for seen in sound), default=0)
    return (
        max(best, _OWN if margins > 1 else 0)
        + 2 * (margins > 1)
        + min(max(len({seen.page for seen in sound if seen.weight >= _OWN}) - 1, 0), 2) * 2
    )


def _objection(doi: str, groups: dict[str, list[Sighting]], weights: dict[str, int], work: Work) -> str:
    if is_placeholder(doi) or not any(map(str.isdigit, doi.partition("/")[2])):
        return "it looks like a template's placeholder"
    if _PART.search(doi):
        return "it belongs to a figure, a journal or a funder"
    if is_whole_book(doi) and work.page_count < FEWEST_PAGES_OF_A_BOOK:
        return "it belongs to the whole book of which this seems to be a part"
    if _DATA_ARCHIVE.search(doi) and weights[doi] <= _OWN:
        return "it is at an archive for data and software, and may not be this text's"
    for other in groups:
        if weights[other] >= _OWN and other != doi:
            if doi.startswith(other) and re.fullmatch(r"\.\d{3}", doi[len(other) :]):
                return "it belongs to a part of the work"
            if other.startswith(doi) and not re.fullmatch(r"\.(?:[gts]?\d{3})|/.*", other[len(doi) :]):
                return "it is only the beginning of another"
    if weights[doi] < _OWN:
        return next(
            (seen.objection for seen in groups[doi] if seen.objection), "nothing shows that it is this work's own"
        )
    return ""


def _sightings(sheet: Sheet, work: Work, is_front: bool, source: str) -> Iterator[Sighting]:
    starts = [
        (row, match.start())
        for row in sheet.rows
        if "10." in row.text
        for match in DOI_START.finditer(plain_dashes(row.text))
    ]
    for row, start in starts[:_MOST_SIGHTINGS_ON_A_PAGE]:
        doi, whole = _unwrapped(sheet, row, start)
        if doi is None:
            continue
        before = plain_dashes(row.text)[:start].lower()
        lead_in = " ".join([*(other.text.lower() for other in sheet.lead_in(row)), before])
        margin = sheet.in_margin(row)
        weight, objection = _judge(sheet, row, before, lead_in, work, is_front=is_front)
        if not whole:
            weight, objection = 0, "it is broken across lines, and its end is uncertain"
        yield Sighting(doi, sheet.number, weight, source, objection, margin and whole and "/stable/" not in before)


def _unwrapped(sheet: Sheet, row: Line, start: int) -> tuple[str | None, bool]:
    """The DOI with its continuation on the next row, if any, and whether its end is certain."""
    text = plain_dashes(row.text)[start:]
    below = sheet.run_on(row, 1)
    if " " in re.sub(" ?/ ?", "/", text, count=1):
        doi = doi_at(text, 0)
        # Letter-spacing and OCR put spaces inside a DOI.
        return doi, not re.match(r"\S+(?:[-/_] \w|\. \d+[.-]\d| [.-]\d)", re.sub(" ?/ ?", "/", text, count=1))
    more = plain_dashes(below[0].text).split(" ")[0] if below else ""
    fits = (
        bool(re.match(r"[\w(./-]", more))
        and any(map(str.isdigit, more))
        and not re.match(r"https?:|www\.|10\.\d{4}/", more)
    )
    unfinished = (
        text[-1] in "-/_(" or "/" not in text or (text[-1] == "." and not any(map(str.isdigit, text.partition("/")[2])))
    )
    if unfinished:
        return doi_at(text + more, 0) if fits else doi_at(text, 0), fits
    if fits and not re.fullmatch(r"\d{4}-\d{3}[\dX].*|97[89]-.*", more):
        if text[-1] == "." and (more[0].islower() or below[0].text == more or re.match(r"\d+[.-]\d", more)):
            return doi_at(text + more, 0), True
        if (
            below[0].text == more
            and abs(below[0].left - row.left) < 2 * row.size
            and row.right - row.left > 2 * (below[0].right - below[0].left)
        ):
            return doi_at(text, 0), False
    return doi_at(text, 0), True


def _judge(sheet: Sheet, row: Line, before: str, lead_in: str, work: Work, *, is_front: bool) -> tuple[int, str]:
    """How strongly the place and the words around a DOI say that it is the work's own, or why it is not."""
    title = fold(work.title)[:60]
    names_this_work = len(title) > 15 and title in fold(lead_in)
    alone = _ONLY_A_LABEL.fullmatch(before) is not None
    if not is_front:
        after = " ".join(other.text.lower() for other in sheet.run_on(row, 1))
        cites_itself = re.search(r"cite this (?:article|paper|chapter)", f"{lead_in} {after}" if alone else lead_in)
        return (_OWN if cites_itself and (names_this_work or after.startswith("cite this")) else 0), ""
    if "/stable/" in before:
        return 0, "it is part of an archive's web address, and may not be registered"
    # Words of the title itself (`A reply to ...`) say nothing about the DOI, but the title of a notice does.
    near = lead_in[-220:].rpartition("doi.org/10.")[2]
    if not names_this_work and (objection := _foreign(near, before, alone)):
        return 0, objection
    if names_this_work or _CITE_THIS.search(before if "published:" in before else lead_in):
        return _OWN + 1 + 2 * ("latest" in before), ""
    return _judge_by_place(sheet, row, before, lead_in, work, alone=alone)


def _foreign(near: str, before: str, alone: bool) -> str:
    # A label on a row of its own starts afresh, unless the row above leads into it.
    if alone and before.startswith("doi") and not re.search(r"(?:[:,]|\bat|\bin|\bunder|\bfrom) doi\W*$", near):
        return ""
    if _DATA.search(near):
        return "it seems to belong to a data set or to software"
    return "it seems to belong to another work" if _ANOTHER_WORK.search(near) else ""


def _judge_by_place(sheet: Sheet, row: Line, before: str, lead_in: str, work: Work, *, alone: bool) -> tuple[int, str]:
    above = sheet.lead_in(row)
    margin = sheet.in_margin(row)
    if sheet.in_references(row) and not (margin and not above):
        return 0, _CITED
    block = work.block if work.block and work.block.sheet is sheet else None
    if (block and row.top < block.rows[0].top and row.top < 0.25 * sheet.height) or (
        margin and row.top < sheet.height / 2
    ):
        return _OWN, ""
    imprint = _IMPRINT.search(f"{lead_in[-200:]} {row.text.lower()}")
    cites = any(_CITATION.search(text) for text in (before, *(other.text.lower() for other in above[-2:])))
    if cites and not re.search(r"©|copyright|received|accepted|licen[sc]e", lead_in):
        return 1, "it seems to belong to a work that is cited"
    labelled = _LABELLED.search(lead_in[-40:]) is not None
    ends_abstract = (
        re.search(r"(?:\[doi|[.\]] doi): ?$", before) is not None and row.text.isupper() is False and "DOI" in row.text
    )
    if (
        margin
        or sheet.is_cover
        or (labelled and (imprint or ends_abstract or (alone and _starts_afresh(above, before))))
    ):
        return _OWN, ""
    return 1, ""


def _starts_afresh(above: list[Line], before: str) -> bool:
    """Whether a DOI at the start of a row is an item of its own, rather than the end of a sentence."""
    if not above:
        return True
    last = above[-1].text.split()[-1]
    return before.startswith("doi") or len(above) < 4 if not (last.islower() and last.rstrip(",:").isalpha()) else False
