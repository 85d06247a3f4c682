"""What the opening paragraphs of a work without pages say about it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from litgit.convert.document import Document
from litgit.convert.identity import labels
from litgit.convert.identity.doi_notes import (
    MOST_NOTES,
    NOT_SHOWN_AS_OWN,
    OF_ANOTHER_WORK,
    TOO_WEAK,
    left_out,
    rivals,
)
from litgit.convert.identity.evidence import GUESS, HEADING, METADATA, TEXT, Found, stated
from litgit.convert.identity.identifiers import ARXIV_LABELLED, arxiv_id, doubt_about, first_doi
from litgit.convert.identity.other_works import is_about_another, lines_about_another
from litgit.convert.identity.people import (
    BY,
    ET_AL,
    INCOMPLETE,
    UNDER_THE_TITLE,
    Byline,
    IsOrdinary,
    is_evident_byline,
    read_byline,
    stated_authors,
    unique,
)
from litgit.convert.identity.prose import Paragraph, plain
from litgit.convert.identity.stated_titles import LONGEST_TITLE, is_plausible_title, without_note_mark
from litgit.convert.identity.vocabulary import Vocabulary
from litgit.text.folding import fold

_MOST_PARAGRAPHS = 40
_BYLINE_REACH = 6
_RUNNING_TEXT = 250

_NOTICE = re.compile(
    r"running (?:head|title)|short title|do not (?:cite|quote|circulate|distribute)|(?:for|to be) submi|submitted to"
    r"|word count|confidential|manuscript (?:type|number|no)|title page$"
)
_TITLE_LABEL = re.compile(r"(?:full |article |manuscript )?title ?: ?", re.IGNORECASE)
_OWN_DOI = re.compile(r"(?:(?:article )?doi(?: ?:)? ?)?(?:https?://(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+")
_OWN_CITATION = re.compile(r"(?:to cite this|how to cite|(?:please )?cite (?:this|as)|(?:\w+ )?citation ?:)")
_OF_OTHER_THINGS = re.compile(r"\b(?:data|code|software|supplement|correct|errat|retract|comment|repl[yi]|review of)")
_YEAR = r"(?<![\d/.-])(1[5-9]\d\d|20[0-6]\d)(?!\d)"
# In falling order of how surely each gives the year of publication.
_DATINGS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\bvol(?:ume|\.)? ?\d{{1,4}}\b.{{0,40}}?[ (]{_YEAR}",
        rf"(?:^|[;.] )(?:first |originally )?published\b(?: online| in| on)?:? ?(?:[\w.,]+ ){{0,3}}?{_YEAR}",
        rf"(?:©|^copyright\b)[^\d]{{0,40}}{_YEAR}",
        r"^(?:date ?: ?.{0,20}?|"
        rf"(?:\d\d?(?:st|nd|rd|th|\.)? )?{labels.MONTH}\.?,? (?:\d\d?(?:st|nd|rd|th)?,? )?|){_YEAR}"
        r"(?:-\d\d-\d\d)?$",
    )
)


class FrontPage:
    """The paragraphs before the work's running text begins."""

    def __init__(self, document: Document, paragraphs: list[Paragraph]) -> None:
        self._document = document
        self.paragraphs: list[Paragraph] = []
        for paragraph in paragraphs[:_MOST_PARAGRAPHS]:
            text = paragraph.text
            is_list = text.count(",") > len(text) / 40 or labels.INSTITUTION.search(text[:150].lower())
            if (self.paragraphs or paragraph.level) and labels.SECTION_HEADING.fullmatch(text):
                break
            if len(text) > _RUNNING_TEXT and not is_list and not _OWN_CITATION.match(text.lower()):
                if not labels.LEGAL_NOTICE.search(text.lower()):
                    break
                paragraph = Paragraph(paragraph.lines[:1])
            self.paragraphs.append(paragraph)
        self._texts = [paragraph.text for paragraph in self.paragraphs]
        self._rows = [[plain(line[:600]).removeprefix("- ") for line in p.lines[:20]] for p in self.paragraphs]
        self._lines = [line for lines in self._rows for line in lines]

    def prints(self, text: str) -> bool:
        return bool(fold(text)) and fold(text) in fold(" ".join(self._texts))

    def title(self, claimed: str) -> Found[str] | None:
        """From the title's style, else the metadata's `claimed` title if it is printed, else from how it is set."""
        if styled := " ".join(stated(self._document, "styled title")[:3]):
            subtitle = stated(self._document, "styled subtitle")[:1] if styled.endswith(":") else []
            if _could_be_title(styled):
                return Found(_tidied(" ".join([styled, *subtitle])), HEADING)
        if claimed and is_plausible_title(claimed) and any(fold(text) == fold(claimed) for text in self._texts):
            return Found(claimed, METADATA)
        if labelled := next((text for text in self._texts[:8] if _TITLE_LABEL.match(text) and _tidied(text)), ""):
            return Found(_tidied(labelled), TEXT)
        largest = stated(self._document, "largest type")
        largest = largest[:1] + [line for line in largest[1:] if not is_evident_byline(line)]
        if largest and _could_be_title(" ".join(largest)) and self.prints(largest[0]) and self._is_early(largest[0]):
            return Found(_tidied(" ".join(largest)), HEADING)
        for paragraph, text in list(zip(self.paragraphs, self._texts, strict=True))[:8]:
            is_phrase = (len(text.split()) > 2 or labels.CJK.match(text)) and text[-1] not in ".,;:。"
            if _could_be_title(text) and (paragraph.level or (is_phrase and text[0] not in "|-")):
                if paragraph.level:
                    return Found(_tidied(text), HEADING)
                return Found(_tidied(text), GUESS, "The title is a guess: it is the first line that looks like one.")
        return None

    def _is_early(self, heading: str) -> bool:
        """Under a title and a by-line in plain type, the largest type is the first section's heading."""
        at = next((at for at, text in enumerate(self._texts) if fold(heading) in fold(text)), 0)
        return not any(map(is_evident_byline, self._texts[1:at]))

    def authors(self, title: str, claimed: list[str]) -> Found[tuple[str, ...]] | None:
        """The names under the title. `claimed` are the metadata's, which may be those of whoever typed the file."""
        is_ordinary = Vocabulary(self._document.text).is_ordinary
        styled = [read_byline(line) for line in stated(self._document, "styled author")]
        if names := unique(name for byline in styled if byline for name in byline.names):
            return Found(names, TEXT)
        folded = fold(title)
        at = next(
            (at for at, text in enumerate(self._texts) if len(text) > 3 and folded.endswith(fold(text)[-20:])), -1
        )
        following = self.paragraphs[at + 1 :]
        for position, paragraph in enumerate(following[:_BYLINE_REACH]):
            line, byline = _byline_in(paragraph, is_ordinary)
            if byline is None or fold(line) in folded:
                continue
            rest = following[position + 1 :]
            names = unique([*byline.names, *(_further_names(rest, is_ordinary) if len(byline.names) == 1 else ())])
            confirmed = BY.match(line) or not set(map(fold, names)).isdisjoint(map(fold, stated_authors(claimed)))
            around = " ".join(other.text[:200] for other in following[position : position + 2]).lower()
            placed = labels.INSTITUTION.search(around) or "@" in around
            note = INCOMPLETE if ET_AL.search(line) else ""
            if confirmed or (byline.evident and (placed or len(names) > 2)):
                return Found(names, TEXT, note)
            # Two capitalised words at the top of a web page are more often a menu's than a name.
            if placed or byline.evident or (position == 0 and self._document.source_format != "html"):
                return Found(names, GUESS, note or UNDER_THE_TITLE)
        return None

    def year(self, title: str) -> Found[int] | None:
        cited = lines_about_another(self._rows, title)
        own = [*stated(self._document, "styled date"), *(line for line in self._lines if line not in cited)]
        lines = [line.lower() for line in own if len(line) < 300]
        for dating in _DATINGS:
            for line in lines:
                if (match := dating.search(line)) and "download" not in line:
                    if last := re.match(r" ?[-–] ?((?:19|20)\d\d)\b", line[match.end(1) :]):
                        return Found(int(last[1]), GUESS, "The year is a guess: it is the last of a span of years.")
                    return Found(int(match[1]), TEXT)
        return None

    def doi(self, title: str) -> tuple[Found[str] | None, list[str]]:
        """One on a line of its own or in the work's own citation; else notes on those that were left out."""
        own, notes = [], []
        cited = set(map(first_doi, lines_about_another(self._rows, title)))
        for before, text in zip(["", *self._texts], self._texts, strict=False):
            doi, lower = first_doi(text), text.lower()
            if doi is None:
                continue
            is_alone = any(_OWN_DOI.fullmatch(line.lower()) and doi in line.lower() for line in self._lines)
            context = (lower if len(lower) > len(doi) + 30 else before.lower()[-80:]).replace(title.lower(), "")
            cites_itself = _OWN_CITATION.match(lower) and fold(title) in fold(text)
            is_own = cites_itself or (is_alone and not _OF_OTHER_THINGS.search(context.partition(",")[0]))
            doubt = doubt_about(doi, printed=True) or ("" if is_own else NOT_SHOWN_AS_OWN)
            if doi in cited:
                doubt = OF_ANOTHER_WORK
            elif not doubt and not cites_itself and is_about_another(title):
                doubt = TOO_WEAK
            if doubt:
                notes.append(left_out(doi, doubt))
            else:
                own.append(doi)
        own = list(dict.fromkeys(own))
        if len(own) > 1:
            return None, [rivals(own[0], own[1])]
        return (Found(own[0], TEXT), []) if own else (None, notes[:MOST_NOTES])

    def arxiv(self, title: str) -> Found[str] | None:
        cited = lines_about_another(self._rows, title)
        matches = (ARXIV_LABELLED.match(line) for line in self._lines if len(line) < 70 and line not in cited)
        return next((Found(arxiv_id(match), TEXT) for match in matches if match), None)


def _byline_in(paragraph: Paragraph, is_ordinary: IsOrdinary) -> tuple[str, Byline | None]:
    """A list of names may have been cut into sentences at an initial, so it is tried whole as well as by the line."""
    whole = " ".join(line if line.endswith((".", ",", " and")) else f"{line}," for line in paragraph.lines[:30])
    for line in (plain(whole[:3_000]).rstrip(","), plain(paragraph.lines[0][:3_000]))[: len(paragraph.lines)]:
        line = line.removeprefix("- ")
        byline = None if line.endswith((":", "!", "?")) else read_byline(line, is_ordinary)
        if byline and byline.names:
            return line, byline
    return "", None


def _further_names(paragraphs: list[Paragraph], is_ordinary: IsOrdinary) -> Iterator[str]:
    """Where each author has a paragraph, those of the others. Affiliations may stand between them."""
    after_affiliation = False
    for paragraph, following in pairwise([*paragraphs, Paragraph([])]):
        _, byline = _byline_in(paragraph, is_ordinary)
        # Under an affiliation, two capitalised words are a town unless another affiliation follows.
        is_placed = not after_affiliation or _is_affiliation(Paragraph([*paragraph.lines[1:], *following.lines]))
        if byline and len(byline.names) == 1 and not paragraph.level and is_placed:
            yield byline.names[0]
        elif _is_affiliation(paragraph):
            after_affiliation = True
        else:
            return


def _is_affiliation(paragraph: Paragraph) -> bool:
    text = paragraph.text.lower()
    return "@" in text or labels.INSTITUTION.search(text) is not None


def _could_be_title(text: str) -> bool:
    lower = text.lower()
    if not 1 < len(text) <= LONGEST_TITLE or sum(map(str.isalpha, text)) < len(text) / 2 or text[0].islower():
        return False
    is_label = labels.SECTION_HEADING.fullmatch(text) or labels.GENRE.fullmatch(fold(text)) or _NOTICE.match(lower)
    is_imprint = labels.ADDRESS.search(lower) or lower.startswith(("©", "copyright ©")) or labels.JOURNAL.match(lower)
    return not (is_label or is_imprint or labels.DATE_ALONE.fullmatch(lower))


def _tidied(title: str) -> str:
    label = _TITLE_LABEL.match(title)
    return without_note_mark(title[label.end() if label else 0 :])
