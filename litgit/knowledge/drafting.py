"""First versions of a source's route and card. A work's words go into them only as quoted, escaped text."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Sequence

from litgit.convert.identity.evidence import ABSTRACT
from litgit.convert.identity.prose import KEYWORDS_LABEL, opening_paragraphs, plain, summarise, visible
from litgit.corpus.record import Record
from litgit.corpus.templates import CARD, DRAFT_HEADINGS, DRAFT_NOTICE, MOST_ROUTE_TOKENS, ROUTE
from litgit.knowledge.files import label
from litgit.text.cleaning import clean_line
from litgit.text.flagged import warning_in, without_flagged
from litgit.text.headings import find_headings
from litgit.text.markers import HIDDEN_TEXT, without_markers
from litgit.text.sentences import split_sentences
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import shorten

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$]|^[#+=-]|(?<=^\d)[.)]")
_DRAFT = re.compile(r"---\nid: .*\ndraft: true\nchecksum: [0-9a-f]{8}\n---\n")
_NUMBERING = re.compile(r"(?:\d+(?:\.\d+)*\.?|[IVX]+\.|[A-Z]\.)\s+")
# Headings that any work may have say nothing of this one.
_COMMONPLACE = re.compile(
    r"abstract|summary|introduction|background|related work|(?:materials and )?methods?|results?(?: and discussion)?"
    r"|discussion|conclusions?|references|bibliography|acknowledge?ments?|(?:table of )?contents|index|appendix|funding"
    r"|preface|key ?words|notes|author contributions|conflicts? of interest|competing interests|data availability"
)
_KEYWORD_TOKENS, _SECTION_TOKENS = 40, 120
_LONGEST_PIECE = 4 * MOST_ROUTE_TOKENS


def draft_route(source_id: str, record: Record, text: str) -> str | None:
    """At most 500 tokens, front matter included. None if there is neither an abstract nor a text to go by."""
    abstract_heading, opening_heading, keywords_heading, sections_heading = DRAFT_HEADINGS
    abstract, is_abstract = _abstract(record, text)
    sections = _sections(record, text)
    if not (abstract or sections):
        return None
    keywords = record.texts("keywords") if record.origin("keywords") != "word-counts" else []
    after = _block(keywords_heading, [_shown(keyword)[:80] for keyword in keywords], "; ", _KEYWORD_TOKENS)
    room = MOST_ROUTE_TOKENS - estimate_tokens(_sealed(source_id, f"\n{DRAFT_NOTICE}\n{after}")) - 3
    after += _block(sections_heading, sections, "; ", max(_SECTION_TOKENS, room - estimate_tokens(abstract) - 20))
    room = MOST_ROUTE_TOKENS - estimate_tokens(_sealed(source_id, f"\n{DRAFT_NOTICE}\n{after}")) - 1
    first = _block(abstract_heading if is_abstract else opening_heading, split_sentences(abstract), "\n> ", room)
    # Pieces that are harmless apart may be flagged side by side.
    body = next(body for body in (first + after, first, after, "") if warning_in(body) is None)
    return _sealed(source_id, f"\n{DRAFT_NOTICE}\n{body}") if body else None


def blank_route(source_id: str) -> str:
    return _sealed(source_id, f"\n{ROUTE}").replace("draft: true\n", "", 1)


def blank_card(source_id: str, text_sha256: str | None) -> str:
    return f"---\nid: {source_id}\n" + (f"text_sha256: {text_sha256}\n" if text_sha256 else "") + f"---\n\n{CARD}"


def is_untouched(source_id: str, route: str) -> bool:
    """Whether the route is just as litgit wrote it."""
    front = _DRAFT.match(route)
    return route == (_sealed(source_id, route[front.end() :]) if front else blank_route(source_id))


def _sealed(source_id: str, body: str) -> str:
    return f"---\nid: {source_id}\ndraft: true\nchecksum: {zlib.crc32(body.encode()):08x}\n---\n{body}"


def _block(heading: str, pieces: Sequence[str], between: str, room: int) -> str:
    """As many pieces as fit, with an ellipsis for the rest. The first is cut if it must be."""

    def written(kept: Sequence[str], is_cut: bool) -> str:
        return f"\n## {heading}\n\n> {between.join(_MARKUP.sub(_escape, piece) for piece in kept)}{' …' * is_cut}\n"

    pieces = [piece for piece in pieces if piece]
    if not pieces:
        return ""
    if estimate_tokens(whole := written(pieces, False)) <= room:
        return whole
    if count := bisect_right(range(1, len(pieces)), room, key=lambda n: estimate_tokens(written(pieces[:n], True))):
        return written(pieces[:count], True)
    start = pieces[0]
    while start and estimate_tokens(written([start], True)) > room:
        start = start[: len(start) * 9 // 10]
    return written([start.rpartition(" ")[0] or start], True) if start else ""


def _escape(sign: re.Match[str]) -> str:
    return f"\\{sign[0]}"


def _shown(words: str) -> str:
    return without_flagged(clean_line(without_markers(HIDDEN_TEXT.sub(" ", words))))


def _abstract(record: Record, text: str) -> tuple[str, bool]:
    """The record's abstract, else the text's, else the text's opening; and whether it is an abstract."""
    if stated := _shown(record.text("abstract") or ""):
        return stated[:_LONGEST_PIECE], True
    paragraphs = opening_paragraphs(text)
    found = summarise(paragraphs, record.text("title") or "")
    if found is None or not found.value:
        return "", False
    # A summary is only the first lines, so read on from where it starts to the end of that section.
    whole = ""
    for paragraph in paragraphs:
        words = paragraph.text
        if whole and (paragraph.level or KEYWORDS_LABEL.match(words) or len(whole) > _LONGEST_PIECE):
            break
        start = 0 if whole else words.find(split_sentences(found.value)[0][:40])
        whole += f"{words[start:]} " if start >= 0 and not paragraph.level else ""
    return _shown(max(whole, found.value, key=len))[:_LONGEST_PIECE], found.origin == ABSTRACT


def _sections(record: Record, text: str) -> list[str]:
    """The telling headings, down to the deepest level at which they all still fit."""
    seen, titles = {label(record.text("title") or ""), ""}, []
    for heading in find_headings(visible(text).split("\n"), record.text("source_format")):
        title = _shown(plain(heading.title[:300]))
        title = title[number.end() :] if (number := _NUMBERING.match(title)) else title
        if label(title) not in seen and not _COMMONPLACE.fullmatch(label(title)):
            seen.add(label(title))
            titles.append((heading.level, shorten(title, 80)))
    chosen: list[str] = []
    for deepest in sorted({level for level, _ in titles}):
        finer = [title for level, title in titles if level <= deepest]
        if len(chosen) > 3 and estimate_tokens("; ".join(finer)) > _SECTION_TOKENS:
            break
        chosen = finer
    return chosen
