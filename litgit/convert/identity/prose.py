"""The opening of a text as plain paragraphs, and its summary."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from litgit.convert.identity import labels
from litgit.convert.identity.evidence import ABSTRACT, TEXT, Found, one_line
from litgit.corpus.settings import Budgets
from litgit.text.abstract_labels import ABSTRACT_WORDS, KEYWORD_WORDS
from litgit.text.flagged import without_flagged
from litgit.text.folding import fold
from litgit.text.markers import HIDDEN_END, HIDDEN_START
from litgit.text.tokens import estimate_tokens

_SUMMARY_LENGTH = 300
_OPENING = 30_000
_LONGEST_PARAGRAPH = 3_000
_LONGEST_FRONT_MATTER = 1_000_000
_MOST_PARAGRAPHS = 250

_FRONT_MATTER_END = re.compile(r"\n(?:---|\.\.\.|\+\+\+)[ \t\r]*(?:\n|$)")
_FRONT_MATTER_START = re.compile(
    r"\ufeff?(?:---|\+\+\+)[ \t\r]*\n(?:[ \t\r]*\n|#[^\n]*\n){0,50}(?:[\"']?[\w -]{1,60}[\"']? ?[:=]|---)"
)
_HIDDEN = re.compile(rf"{HIDDEN_START}.*?(?:{HIDDEN_END}|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1[^\n]*|\Z)", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
_RULE = re.compile(r"[-=*_~ ]{3,}")
_IMAGE = re.compile(r"!\[[^\[\]]{0,300}\](?:\([^()]{0,500}\)|\[[^\[\]]{0,100}\])")
_LINK = re.compile(r"\[([^\[\]]{0,300})\](?:\([^()]{0,500}\)|\[[^\[\]\d]{0,100}\])")
_TAG = re.compile(
    r"</?(?:a|b|i|p|br|em|strong|div|span|img|center|h[1-6]|su[bp]|picture|source|details|summary)\b[^<>]{0,500}>"
    r"|\{#[\w-]+\}|\[\^\w+\]"
)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])([^*]{1,300}?)(?<=\S)\1(?![\w*])")
_ABSTRACT = re.compile(rf"[\[【]?(?:{ABSTRACT_WORDS})(?:$| ?[:.：．—–\]】-]+ ?| (?=(?-i:[^a-z])))", re.IGNORECASE)
KEYWORDS_LABEL = re.compile(rf"[\[【]?(?:{KEYWORD_WORDS})(?![a-z])", re.IGNORECASE)


class Paragraph(NamedTuple):
    """Lines between blank lines, as written. A heading's `level` is 1 to 6, and any other paragraph's is 0."""

    lines: list[str]
    level: int = 0

    @property
    def text(self) -> str:
        lines = (
            line[:_LONGEST_PARAGRAPH].lstrip("> \t").removeprefix("* ").removeprefix("- ") for line in self.lines[:200]
        )
        return plain(" ".join(lines)[:_LONGEST_PARAGRAPH])


def body_start(text: str) -> int:
    """Where the text begins, after any front matter."""
    if not _FRONT_MATTER_START.match(text, 0, _OPENING):
        return 0
    end = _FRONT_MATTER_END.search(text, 3, _LONGEST_FRONT_MATTER)
    return end.end() if end else 0


def visible(text: str) -> str:
    """The text without what is hidden, comments (page markers among them) and fenced code."""
    if "<!--" in text:
        text = _COMMENT.sub("", _HIDDEN.sub("", re.sub(r"\n<!-- page [^\n<>]{1,60}-->(?=\n)", "", text)))
    return _FENCED.sub("", text) if "```" in text or "~~~" in text else text


def plain(text: str) -> str:
    """A line without its Markdown."""
    # Most lines have none, and looking for a character is a hundred times faster than running a pattern.
    if "[" in text:
        text = _LINK.sub(r"\1", _IMAGE.sub("", text))
    if "<" in text or "{#" in text or "[^" in text:
        text = _TAG.sub("", text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    if "\\" in text or "`" in text:
        text = re.sub(r"\\(?=[*_#\[\]<>])|`", "", text)
    return one_line(text)


def opening_paragraphs(text: str) -> list[Paragraph]:
    start = body_start(text)
    paragraphs = _paragraphs(visible(text[start : start + _OPENING]).lstrip("\ufeff"))
    return list(islice(paragraphs, _MOST_PARAGRAPHS))


def _paragraphs(text: str) -> Iterator[Paragraph]:
    lines: list[str] = []
    for line in [*text.split("\n"), ""]:
        line = line.rstrip()
        heading, rule = (None, None) if line[:1].isalnum() else (_HEADING.match(line), _RULE.fullmatch(line))
        if line and not heading and not rule:
            lines.append(line)
            continue
        if lines:
            underlined = {"=": 1, "-": 2}.get(line[:1], 0) if rule and len(lines) == 1 else 0
            yield Paragraph(lines, underlined)
            lines = []
        if heading:
            title = line[heading.end() :]
            yield Paragraph([title.rstrip("#") if title.rstrip("#").endswith(" ") else title], len(heading[1]))


def summarise(paragraphs: list[Paragraph], title: str) -> Found[str] | None:
    """The start of the abstract, or else of the first running text."""
    for at, paragraph in enumerate(paragraphs[:60]):
        for row, line in enumerate(paragraph.lines[:80]):
            if _ABSTRACT.match(line.lstrip("*_> ")[:40].replace("*", "")):
                rest = Paragraph(paragraph.lines[row:]).text
                label = _ABSTRACT.match(rest)
                abstract = _gather(rest[label.end() :] if label else rest, paragraphs[at + 1 :])
                if len(abstract) > 40:
                    return Found(abridge(abstract), ABSTRACT)
    return _opening(paragraphs, fold(title))


def _opening(paragraphs: list[Paragraph], title: str) -> Found[str] | None:
    for shortest in (100, 20, 1):
        for at, paragraph in enumerate(paragraphs[:80]):
            text = "" if paragraph.level else paragraph.text
            if (
                len(text) >= shortest
                and (shortest == 1 or _is_running_text(text))
                and fold(text[:500]) not in ("", title)
            ):
                if shortest == 100 and len(title) > 20 and title in fold(text) and len(text) < 2 * len(title) + 200:
                    continue
                return Found(abridge(_gather(text, paragraphs[at + 1 :])), TEXT)
    return None


def _gather(text: str, following: list[Paragraph]) -> str:
    """The text, lengthened with the paragraphs after it up to the end of its section."""
    for paragraph in following[:8]:
        if len(text) > _SUMMARY_LENGTH:
            break
        more = paragraph.text
        if KEYWORDS_LABEL.match(more) or (text and paragraph.level):
            break
        if not paragraph.level and _is_running_text(more):
            text = f"{text} {more}".strip()
        elif text:
            break
    return re.split(r" (?:Key ?[Ww]ords|KEY ?WORDS|Index Terms) ?[:—]", text)[0]


def _is_running_text(text: str) -> bool:
    start = text[:500]
    if (
        labels.LEGAL_NOTICE.search(start.lower()[:300])
        or KEYWORDS_LABEL.match(start)
        or start.startswith(("|", "<", "["))
        or ". . ." in start
    ):
        return False
    if len(labels.CJK.findall(start)) > len(start) / 2:
        return any(mark in start for mark in "。．，、.")
    words = start.split()
    plain_words = sum(word.rstrip(".,;:").isalpha() and not word[0].isupper() for word in words)
    return len(words) > 3 and plain_words > 0.45 * len(words)


def abridge(text: str) -> str:
    """At most the length of a summary, cut at a word, with an ellipsis if anything was cut.

    Agents load summaries, so flagged sentences are left out.
    """
    text = without_flagged(one_line(text)[: 10 * _SUMMARY_LENGTH])
    length = _SUMMARY_LENGTH
    while estimate_tokens(text[:length]) >= Budgets().summary_tokens:
        length -= 10
    if len(text) <= length:
        return text
    space = text.rfind(" ", length - 40, length)
    return without_flagged(text[: space if space > 0 else length - 1].rstrip(" ,;:.") + "…")
