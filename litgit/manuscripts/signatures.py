"""Where a block quotation's own words give way to the naming of their source."""

import re

from litgit.manuscripts.sentences import Sentences

REMARK = re.compile(
    r" ?[(\[](?:sic[.!]?|!|(?:(?:my|our|their|original) )?(?:emphasis|emphases|italics)[^()\[\]]{0,20}"
    r"|(?:footnotes?|citations?|references?) omitted)[)\]]",
    re.IGNORECASE,
)
BARE_PAGE = re.compile(r"[ ,.—]{0,50}+\((pp?\. ?[^()]{1,20})\)")
IBID = re.compile(
    r"[ ,.]{0,50}+[(\[—–] ?(?:ibid(?:em)?|ebd|id(?=\.)|idem)\b\.?(?P<page>[^()\[\]]{0,30})(?:[)\]]|$)", re.I
)

_SIGNATURE = re.compile(r"(?:^|(?<=[.!?”\"’)]) ?)(?:[—–―]|- )")
_DASH = re.compile(r" ?(?P<dash>[—–―]|(?<= )-(?= )) ?")
_WORD = re.compile(r"(?<!\w)(?!(?:and|the|for|van|von|der|den|pages?|chap|vol)\b)[^\W\d_]{3,}")
_LONGEST_SIGNATURE = 200


def is_signed_line(text: str) -> bool:
    return bool(_SIGNATURE.match(text)) and len(text) < _LONGEST_SIGNATURE


def is_signature(sentences: Sentences, start: int) -> bool:
    """Whether all from here on names a source, and so need not be found in it."""
    text = sentences.text
    anchors = sentences.between(start, len(text))
    words = text[start : anchors[0].start if anchors else None].split()
    return not text[start:].lstrip()[:1].islower() and sum(word.islower() and len(word) > 3 for word in words) < 2


def end_of_words(sentences: Sentences) -> int:
    text = sentences.text
    if sentences.paragraph.source_at is not None:
        return sentences.paragraph.source_at
    tail = max(len(text) - _LONGEST_SIGNATURE, 0)
    signatures = list(_SIGNATURE.finditer(text, tail))
    if signatures and is_signature(sentences, signatures[-1].end()):
        return signatures[-1].start()
    for dash in reversed(list(_DASH.finditer(text, tail))):
        if _leads_to_source(sentences, dash):
            return dash.start()
    end = _before_citations(sentences)
    ibid, page = IBID.search(text, max(end - 50, 0)), BARE_PAGE.search(text, max(end - 30, 0))
    if ibid and ibid.end() >= end - 1:
        return min(ibid.start(), end)
    return page.start(1) - 1 if page and page.end() >= end - 1 else end


def _leads_to_source(sentences: Sentences, dash: re.Match[str]) -> bool:
    """With no stop before it, a dash must start a line or lead straight to a citation, and only names may follow."""
    paragraph, at = sentences.paragraph, dash.start("dash")
    starts_line = paragraph.place(max(dash.start() - 1, 0)).line < paragraph.place(at).line
    is_set_off = starts_line or paragraph.turns_at(at) or sentences.between(dash.end(), dash.end() + 1)
    has_prose = any(word[0].islower() for word in _WORD.findall(sentences.text, dash.end()))
    return bool(is_set_off) and not has_prose and is_signature(sentences, dash.end())


def _before_citations(sentences: Sentences) -> int:
    text, end = sentences.text, len(sentences.text)
    for anchor in reversed(sentences.anchors[-20:]):
        opened = text.rfind("(", 0, anchor.start) if text[anchor.end : end].count(")") == 1 else -1
        rest = text[text.index(")", anchor.end) + 1 if opened >= 0 else anchor.end : end]
        lead = text[max(anchor.start - 10, 0) : anchor.start].rstrip()
        goes_on = lead[-1:].isalpha() and not sentences.paragraph.turns_at(anchor.start)
        if (anchor.is_narrative and opened < 0 and goes_on) or any(map(str.isalnum, REMARK.sub("", rest))):
            break
        end = opened if opened >= 0 else min(anchor.start, end)
    return end
