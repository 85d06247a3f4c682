"""Each DOI on a page, and what its place and the words around it say about whose it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.convert.document import Line
from litgit.convert.identity.doi_notes import OF_ANOTHER_WORK, TOO_WEAK
from litgit.convert.identity.identifiers import DOI_START, doi_at, plain_dashes
from litgit.convert.identity.other_works import is_about_another, returns_to_own
from litgit.convert.identity.paginated.cited_rows import label_over
from litgit.convert.identity.paginated.pages import PrintedSheet, is_prose
from litgit.convert.identity.paginated.titles import TitleBlock
from litgit.text.folding import fold

# The weight of a sighting that is enough by itself, and what the words around it can add.
OWN = 3
_CITES_ITSELF = 1
_LATEST_VERSION = 2

IN_REFERENCES = "it is in a list of references"
_MOST_ON_A_PAGE = 40

# All of these patterns are for text in lower case.
_ONLY_A_LABEL = re.compile(
    r"\W{0,3}(?:(?:digital object identifier|(?:article )?doi)\W{0,3})?(?:(?:https?://)?(?:dx\."
    r"|www\.)?doi\.org/)?\W{0,2}"
)
_LABELLED = re.compile(r"(?:doi\b|identifier).{0,12}$")
_CITE_THIS = re.compile(
    r"\b(?:cite (?:this|as)|to cite|citation(?::| for)|(?:recommended|suggested) citation|please cite|link to this"
    r"|article is online|reference format|(?:published|publisher'?’?s?|final) version|version of record"
    r"|digital object identifier|this version posted|preprint doi|online version of this)"
)
_IMPRINT = re.compile(
    r"©|copyright|\b(?:received|accepted|issn|isbn|licen[sc]e|published (?:online|by))|文献标|文章编号"
)
_ISSUE = re.compile(r"\bvol(?:ume)?\b|\d{4} ?[;,] ?\d|\d ?\(\d{4}\)|\bpublished:")
_NOTICE = re.compile(
    r"\b(?:(?:erratum|corrigendum|correction|addendum|retraction(?: note)?|reply|response|comment(?:ary)?) (?:to|on"
    r"|of|for)\b"
    r"|refers to|arising from|reviewed work|review of:|(?:book|journal|issue|series|proceedings) doi"
    r"|doi of (?:the )?original"
    r"|(?:original|related|companion|linked|target) (?:article|paper|publication)s?(?: can| is| was|:)"
    r"|(?:earlier|previous|preliminary|conference|shorter) version)"
)
_POINTER = re.compile(r"\b(?:see(?: also)? (?!http|front matter|www)|cf\.)")
_DATA = re.compile(
    r"\b(?:data ?sets?|data (?:are|is|availab|repositor|deposit|doi|citation)|deposited|source code|code (?:is|availab)"
    r"|software (?:is|doi|archive)|artifact|archived)"
)
_CITATION = re.compile(
    r"^(?:\[\d+\]|(?:\d{1,2}\.?|[*∗†‡¹²³⁰-⁹]{1,3}) ?(?=[a-z]+,? ))|[“\"].{10,200}[”\"]"
    r"|[a-z], (?:[a-z]\. ?){1,3}[,(&]| et al\b"
)
_LEADS_ON = re.compile(r"(?:[:,(]|\b(?:at|in|under|from|as|see))$")
_ISSN_OR_ISBN = re.compile(r"\d{4}-\d{3}[\dX]\b|97[89]-")


class Sighting(NamedTuple):
    """One place where a DOI stands. `objection` completes the sentence "It was left out because ..."."""

    doi: str
    page: int  # 0 for the metadata
    weight: int
    objection: str = ""
    in_margin: bool = False


class _Setting(NamedTuple):
    """A DOI's surroundings. `before` is its row up to it, and `above` the rows of its paragraph above that."""

    sheet: PrintedSheet
    row: Line
    before: str
    above: list[str]

    @property
    def lead_in(self) -> str:
        return " ".join([*self.above, self.before])

    @property
    def starts_afresh(self) -> bool:
        """Whether the DOI is an item of its own, rather than the end of a sentence or of a citation."""
        if not _ONLY_A_LABEL.fullmatch(self.before):
            return False
        if not self.above:
            return True
        if _LEADS_ON.search(self.above[-1]):
            return False
        return "DOI" in self.row.text or _IMPRINT.search(" ".join(self.above[-2:])) is not None


def sightings_on(sheet: PrintedSheet, title: str, block: TitleBlock | None, *, is_front: bool) -> Iterator[Sighting]:
    """The page's DOIs. `is_front` says that it is the work's first page, or a cover sheet before that."""
    starts = [(row, at) for row in sheet.rows if "10." in row.text for at in _starts(sheet, row)]
    for row, start in starts[:_MOST_ON_A_PAGE]:
        doi, whole = _unwrapped(sheet, row, start)
        if doi is None:
            continue
        above = [other.text.lower() for other in sheet.lead_in(row)]
        setting = _Setting(sheet, row, plain_dashes(row.text)[:start].lower(), above)
        if not whole:
            yield Sighting(doi, sheet.number, 0, "it is broken in two, and its end is uncertain")
        elif "/stable/" in setting.before:
            yield Sighting(doi, sheet.number, 0, "it is part of an archive's web address, and may not be registered")
        else:
            weight, objection = _judge(setting, title, block) if is_front else (_judge_later_page(setting, title), "")
            yield Sighting(doi, sheet.number, weight, objection, sheet.in_margin(row))


def _starts(sheet: PrintedSheet, row: Line) -> list[int]:
    text = plain_dashes(row.text)
    starts = [match.start() for match in DOI_START.finditer(text)]
    return [*starts, len(text) - 3] if re.search(r"(?i)doi(?:\.org/|: ?| )10\.$", text[-12:]) else starts


def _unwrapped(sheet: PrintedSheet, row: Line, start: int) -> tuple[str | None, bool]:
    """The DOI with its continuation on the next row, if any, and whether its end is certain."""
    text = re.sub(" ?/ ?", "/", plain_dashes(row.text)[start:], count=1)
    if " " in text:
        # Letter-spacing and OCR put spaces inside a DOI.
        return doi_at(text, 0), not re.match(r"\S+(?:[-/_] \w|\. \d+[.-]\d| [.-]\d|\ufffd\w)|\S+/(?:\w ){2}", text)
    below = next(iter(sheet.run_on(row, 1)), None)
    more = plain_dashes(below.text).split(" ")[0] if below else ""
    fits = re.match(r"(?!https?:|www\.|10\.\d{4}/)(?=[\w(./-]).*\d", more) is not None
    suffix = text.partition("/")[2]
    if not suffix or text[-1] in "-/_(" or (fits and not any(map(str.isdigit, suffix))):
        return doi_at(text + more if fits else text, 0), fits
    if below is None or not fits or _ISSN_OR_ISBN.match(more):
        return doi_at(text, 0), True
    if more[0] in "./-" or (text[-1] == "." and (more[0].islower() or re.match(r"\d+(?:[.-]\d|\.?$)", below.text))):
        return doi_at(text + more, 0), True
    # A row with one number, flush with this one, may be the rest of a DOI that was cut wherever the row was full.
    return doi_at(text, 0), text[-1] in ".)]" or below.text != more or abs(below.left - row.left) > 2 * row.size


def _names_title(setting: _Setting, title: str) -> bool:
    # The title of `...: a reply` begins like that of the work it answers.
    start = fold(title) if is_about_another(title) else fold(title)[:60]
    return len(start) > 15 and start in fold(setting.lead_in)


def _judge_later_page(setting: _Setting, title: str) -> int:
    """Past the first page, DOIs are those of cited works, except where the work says how to cite itself."""
    after = "".join(row.text.lower() for row in setting.sheet.run_on(setting.row, 1))
    if after.startswith("cite this") and _ONLY_A_LABEL.fullmatch(setting.before):
        return OWN
    return OWN if "cite this" in setting.lead_in and _names_title(setting, title) else 0


def _judge(setting: _Setting, title: str, block: TitleBlock | None) -> tuple[int, str]:
    if label_over(setting.row, setting.sheet, block) and not _CITE_THIS.search(setting.before):
        return 0, OF_ANOTHER_WORK
    if objection := _foreign(setting, title):
        return 0, objection
    if "latest" in setting.before:
        return OWN + _LATEST_VERSION, ""
    if _names_title(setting, title) or _CITE_THIS.search(setting.lead_in):
        return OWN + _CITES_ITSELF, ""
    sheet, row = setting.sheet, setting.row
    top = block.rows[0].top if block and block.sheet is sheet else 0
    margin = sheet.in_margin(row)
    if sheet.in_references(row, after=top) and not (margin and not setting.above):
        return 0, IN_REFERENCES
    if margin and (row.top < sheet.height / 2 or _opens_with_first_author(setting, block)):
        return OWN, ""
    if row.top < top:
        # Where articles follow one another on a page, what is above the title ends the one before.
        follows_another = sum(is_prose(other.text) for other in sheet.rows if other.top < top) > 5
        if follows_another or row.top < sheet.height / 4:
            return (0, OF_ANOTHER_WORK) if follows_another else (OWN, "")
    weight, objection = _judge_below_title(setting, margin=margin)
    if weight >= OWN and is_about_another(title) and not (margin or sheet.is_cover or _is_in_imprint(setting)):
        return 1, TOO_WEAK
    return weight, objection


def _is_in_imprint(setting: _Setting) -> bool:
    """Whether the work's own dates or copyright lead up to the DOI. An ISBN or a publisher may be a reviewed book's."""
    return any(returns_to_own(text) for text in (*setting.above[-3:], setting.before))


def _opens_with_first_author(setting: _Setting, block: TitleBlock | None) -> bool:
    """Whether the row is a running foot such as `Holm A, et al. ...`, in which the work cites itself."""
    name = re.match(r"([^\W\d_]{2,30})(?: \w{1,3},)? et al\b", setting.before)
    byline = block.sheet.neighbour(block.rows[-1], 1) if block else None
    return bool(name and byline and not setting.above and name[1] in byline.text.lower().partition(",")[0])


def _foreign(setting: _Setting, title: str) -> str:
    """Why the words before the DOI show it to be something else's, if they do."""
    # What stands before another DOI or a copyright line is about something else.
    near = _IMPRINT.split(re.split(r"10\.\d{4,9}/", setting.lead_in[-240:])[-1])[-1]
    notice = _NOTICE.search(near)
    if notice and not (_names_title(setting, title) and fold(notice[0]) in fold(title)):
        return OF_ANOTHER_WORK
    if setting.starts_afresh or _names_title(setting, title):
        return ""
    if _DATA.search(near):
        return "it seems to belong to a data set or to software"
    return OF_ANOTHER_WORK if _POINTER.search(near) else ""


def _judge_below_title(setting: _Setting, *, margin: bool) -> tuple[int, str]:
    labelled = _LABELLED.search(setting.lead_in[-40:]) is not None
    if _IMPRINT.search(" ".join([*setting.above[-3:], setting.row.text.lower()])) and (labelled or margin):
        return OWN, ""
    if any(_CITATION.search(text) for text in (setting.before, *setting.above[-2:])):
        return 1, "it seems to belong to a work that is cited"
    if setting.starts_afresh or (re.search(r"(?:\[doi|[.\]] doi): ?$", setting.before) and "DOI" in setting.row.text):
        return OWN if labelled or margin else 1, ""
    in_sentence = is_prose(setting.row.text[: len(setting.before)]) or any(
        is_prose(row.text) for row in setting.sheet.lead_in(setting.row, 1)
    )
    short = len(setting.above) < 2 and labelled and _ISSUE.search(setting.lead_in)
    return OWN if not in_sentence and (margin or setting.sheet.is_cover or short) else 1, ""
