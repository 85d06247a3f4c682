"""The running heads and layout tags that pages leave in a text which litgit did not convert."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set

PERMALINK = re.compile(r' ?\[[¶#§🔗]\]\(#[^()\s]*(?: "[^"]*")?\)')

_HEAD = re.compile(r"(\d{1,4}) {6,}(\S.*)|(.*\S) {6,}(\d{1,4})|(\d{1,4})")
_FEWEST_PAGES, _LONGEST_STEP = 6, 4
_FEWEST_LETTERS, _LONGEST_LABEL = 3, 8
_SHORTEST_PAGE, _LONGEST_PAGE, _LONGEST_HEAD = 8, 200, 250  # lines, lines, characters
_CHAPTER_HEAD = re.compile(r"\s*(?:chapter|appendix|kapitel|chapitre|capítulo) \w+[.:]? +\w", re.IGNORECASE)
_TAG = re.compile(r"</?(?:div|p|span|a|img|br|center|picture|source|section|nav|main|article)\b[^<>]*>")
_SAYS_SOMETHING = re.compile(r"""\balt=["'](?:[^"'\s]+\s+){5}\w|hidden|display: *none""")


def numbered_heads_in(lines: Sequence[str], code: Set[int]) -> Iterator[int]:
    """Running heads beside a page's number. Most come again, and the words of the rest stand elsewhere too."""
    pages: dict[int, int] = {}
    words: dict[int, str] = {}
    for at, line in enumerate(lines):
        if len(line) <= _LONGEST_HEAD and at not in code and (found := _HEAD.fullmatch(line.strip())):
            pages[at] = int(found[1] or found[4] or found[5])
            beside = found[2] or found[3] or ""
            # More columns make it a table's row. A lone number stays too, since it may be a section's.
            if "   " not in beside[_LONGEST_LABEL:] and sum(map(str.isalpha, beside)) >= _FEWEST_LETTERS:
                words[at] = _plain(beside)
    heads = [at for at in _counting_up(pages) if at in words]
    counts = Counter(words[at] for at in heads)
    if len(heads) >= _FEWEST_PAGES and 2 * sum(counts[words[at]] > 1 for at in heads) >= len(heads):
        counts.update(map(_plain, lines))
        yield from (at for at in heads if counts[words[at]] > 1)


def is_chapter_head(line: str) -> bool:
    """A chapter has one heading, so its number and title again and again are a running head."""
    return bool(_CHAPTER_HEAD.match(line))


def is_layout(line: str) -> bool:
    """Nothing but HTML tags that place things."""
    return line.lstrip().startswith("<") and not _TAG.sub("", line).strip() and not _SAYS_SOMETHING.search(line)


def _counting_up(numbers: dict[int, int]) -> set[int]:
    """The places of those that follow one another as pages do."""
    before: dict[int, int | None] = {}
    length: dict[int, int] = {}
    latest: dict[int, list[int]] = {}
    for at, number in numbers.items():
        earlier = (
            other
            for step in range(1, _LONGEST_STEP + 1)
            for other in latest.get(number - step, [])[-_LONGEST_STEP:]
            if _SHORTEST_PAGE <= at - other <= step * _LONGEST_PAGE
        )
        last = before[at] = max(earlier, key=length.__getitem__, default=None)
        length[at] = 1 if last is None else length[last] + 1
        latest.setdefault(number, []).append(at)
    found: set[int] = set()
    for end in sorted(length, key=length.__getitem__, reverse=True):
        run = [end]
        while (last := before[run[-1]]) is not None and last not in found:
            run.append(last)
        found.update(run if len(run) >= _FEWEST_PAGES else ())
    return found


def _plain(words: str) -> str:
    return " ".join(words.split()).casefold()
