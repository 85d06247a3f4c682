"""Where a title heads a page, and what stands around it that makes the file another work."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from litgit.convert.document import Line, Page
from litgit.duplicates.notices import CORRECTION, notices_in
from litgit.text.folding import fold

SUPPLEMENT = "a supplement"

_MOST_LINES = 7
_HEAD = 700  # folded characters before a title that is not set in large type
_SHORTEST_WITH_SLIPS = 30
_LABEL_WORDS = 8
_SUPPLEMENT = re.compile(
    r"\W*(?:(?:electronic|online|web) )*(?:(?:supplementa(?:ry|l)|supporting)(?: online)? "
    r"(?:materials?|information|data|appendix|appendices|methods|figures?|tables?|text|files?|notes?|content)"
    r"|appendix|appendices|supplement|si appendix|peer review (?:file|history)|reporting summary)"
    r"(?: \(\w+\))?(?: (?:for|to|of)\b.*| ?:.*|\W*)"
)
_SUPPLEMENTS_CAPTION = re.compile(r"^(?:(?:Fig(?:ure|\.)|Table) S1|Supplementa(?:ry|l) (?:Figure|Table) S?1)[.:]", re.M)
_PART = re.compile(
    r"\W*(?i:part|teil|partie|parte|volume) (\d{1,2}|[IVX]{1,5}|(?i:one|two|three|four))\b(?: ?[.:—–-]|$)"
)
_LEADS_ON = re.compile(r"(?:\b(?:on|to|for|of)|:)\W*$")
_REVIEW = re.compile(r"\W*(?:book reviews?|review of\W*|reviewed works?(?:\(s\))?\W*)$")


class TitleBlock(NamedTuple):
    """The lines `start` to `end` of a page, the last excluded."""

    page: Page
    start: int
    end: int

    @property
    def size(self) -> float:
        return max(line.size for line in self.page.lines[self.start : self.end])

    @property
    def stands_out(self) -> bool:
        """Whether no more than a masthead is set larger, and it is either large or first. A cited title is neither."""
        lines = self.page.lines
        letters = sorted(line.size for line in lines for _ in line.text)
        is_large = self.size > 1.1 * letters[len(letters) // 2]
        return is_large or sum(len(fold(line.text)) for line in lines[: self.start]) < _HEAD

    @property
    def part(self) -> str | None:
        """As in "Part III", on a line of its own under the title."""
        below = self.page.lines[self.end : self.end + 1]
        found = _PART.match(below[0].text) if below else None
        return found[1] if found else None


def find_title_block(page: Page, title: str, *, slips: bool = False) -> TitleBlock | None:
    """The largest setting of the title in lines of its own, give or take a footnote's mark."""
    from rapidfuzz.fuzz import ratio

    sought, folded, found = fold(title), [fold(line.text) for line in page.lines], []
    for start in (at for at, line in enumerate(folded) if line and sought):
        run = ""
        for end in range(start + 1, min(start + _MOST_LINES, len(folded)) + 1):
            run += folded[end - 1]
            if len(run) > len(sought) + 3:
                break
            if run == sought or (slips and len(sought) >= _SHORTEST_WITH_SLIPS and ratio(run, sought) >= 94):
                found.append(TitleBlock(page, start, end))
                break
    return max(found, key=lambda block: block.size, default=None)


def notice_around(page: Page, block: TitleBlock | None, text: str) -> str | None:
    """What the page calls itself, if that is something about the work: "a supplement", "a correction"...

    `text` is that of the first pages. An article's own first page may well point to its supplement, but lower down.
    """
    if block is None:
        above, beside = list(page.lines[:3]), list(page.lines[:3])
    else:
        top = page.lines[block.start].top
        above = [line for line in page.lines if line.top < top - 1]
        beside = [*above, *page.lines[block.end : block.end + 1]]
        beside += [line for line in page.lines if line.size >= block.size and line.size > _above_body(page.lines)]
    labels = [line for line in page.lines if _SUPPLEMENT.fullmatch(line.text.lower()) and line.text[:1].isupper()]
    if any(label in beside for label in labels) or (labels and _SUPPLEMENTS_CAPTION.search(text)):
        return SUPPLEMENT
    for line in beside:
        label = line.text.lower().strip()
        if _REVIEW.match(label):
            return "a review"
        if len(label.split()) > _LABEL_WORDS:
            continue
        # "Comment" and "Response" also head a journal's section, and then lead on to nothing.
        for notice in notices_in(label):
            if notice in (CORRECTION, "a retraction") or (line in above and _LEADS_ON.search(label)):
                return notice
    return None


def _above_body(lines: Sequence[Line]) -> float:
    """A size beyond that of the running text."""
    return 1.1 * max(lines, key=lambda line: len(line.text)).size
