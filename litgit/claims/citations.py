"""A quote with its citation and page, ready to paste."""

import re
from typing import NamedTuple

from litgit.claims.hits import escape
from litgit.claims.matching.quoted_text import QuoteCheck
from litgit.corpus.record import WEAK_ORIGINS, Record, people_of
from litgit.text.names import family_name

NOT_AS_PUBLISHED = "The text is not the published version, whose wording and pages may differ."


class CitationLine(NamedTuple):
    text: str
    warnings: list[str]


def citation_line(record: Record, quote: str, check: QuoteCheck, style: str = "plain") -> CitationLine:
    key, pages = record.text("bib_key") or "", _pages(check)
    after = f", {pages}" if pages else ""
    if style == "latex":
        from litgit.bibliography.latex.escaping import escaped

        where = f"[{escaped(pages, True).replace(' ', '~')}]" if pages else ""
        text = f"``{escaped(quote, False)}'' \\cite{where}{{{key}}}"
    elif style == "pandoc":
        name = key if re.fullmatch(r"\w+(?:[:.+/-]\w+)*", key) else f"{{{key}}}"
        text = "“{}” [@{}{}]".format(escape(quote).replace("@", "\\@").replace("^", "\\^"), name, after)
    elif style == "typst":
        words, label = re.sub(r"[\\#@$*_`<>\[\]~]|/(?=/)", r"\\\g<0>", quote), re.sub(r'["\\]', r"\\\g<0>", key)
        text = f'“{words}” #cite(label("{label}"){f", supplement: [{pages}]" if pages else ""})'
    elif style == "org":
        text = f"“{quote}” [cite:@{key}{f' {pages}' if pages else ''}]"
    else:
        text = f"“{quote}” ({author_and_year(record)}{after})"
    return CitationLine(text, list(filter(None, [_page_doubt(record, check), _record_doubt(record)])))


def author_and_year(record: Record) -> str:
    families = [family_name(person) for person in people_of(record)]
    is_long = len(families) > 2 or (families and record.fields.get("more_authors"))
    who = f"{families[0]} et al." if is_long else " and ".join(families) or record.text("title") or ""
    return f"{who} {record.number('year') or record.text('date_text') or 'n.d.'}"


def _pages(check: QuoteCheck) -> str:
    if check.page is None:
        return ""
    first, more = check.page_label or str(check.page), (check.end_page or check.page) - check.page
    if not more:
        return f"p. {first}"
    if first.isdecimal() and len(first) < 10:
        return f"pp. {first}–{int(first) + more}"
    return f"pp. {first} f{'f' * (more > 1)}."


def _page_doubt(record: Record, check: QuoteCheck) -> str | None:
    if record.text("text_version") in ("preprint", "accepted"):
        return NOT_AS_PUBLISHED
    if check.page is None:
        return "The text has no pages, so the citation has none."
    if check.page_label is None:
        return f"That is page {check.page} of the file. No other number was found printed on it; check the original."
    return None


def _record_doubt(record: Record) -> str | None:
    guessed = [key for key in ("authors", "year") if not record.fields.get(key) or record.origin(key) in WEAK_ORIGINS]
    return f"Check the record's {' and '.join(guessed)}: unknown, or only a guess." if guessed else None
