"""Long passages that a library has copied from its books."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from litgit.checks.problem import Problem
from litgit.checks.skills.book_index import Joined, index_of, visible
from litgit.checks.skills.overlaps import Run, shared_passages
from litgit.checks.skills.rewording import reworded_passages
from litgit.libraries.markdown import Markdown
from litgit.text.folding import fold_to_bytes
from litgit.text.tokens import estimate_tokens
from litgit.text.wording import printable, shorten

_PROSE, _QUOTATION, _CODE, _NAME = b"pqcn"
# In tokens of folded text, of which an English word has about 1.2: so 25 and 50 words of prose, 75 and 150 quoted.
_ECHOED = {_PROSE: 30, _QUOTATION: 90, _CODE: 180}
_COPIED = {_PROSE: 60, _QUOTATION: 180}
_WORDS_PER_TOKEN = 5 / 6
_LEAST_SHARED = 60  # bytes, for a passage to count towards the file's share
_MOST_SHARE, _LEAST_TOKENS_FOR_SHARE = 0.3, 240

_IN_PARAGRAPH = r"(?:(?!\n\s*(?:\n|[-*+] )).)"
_QUOTED = re.compile(
    "|".join(
        rf"{opening}{_IN_PARAGRAPH}{{1,3000}}?{closing}"
        for opening, closing in (
            (r'(?<![\w"])"(?=\S)', '"'),
            ("“", "”"),
            ("„", "[“”]"),
            ("«", "»"),
            ("「", "」"),
            ("『", "』"),
            (r"(?<!\w)['‘](?=\w)", r"(?<=\S)['’](?!\w)"),
        )
    )
    + r"|^[ \t]*>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_NAMED = re.compile(r"^ {0,3}#{1,6} .{1,200}$|\*\*[^*\n]{1,80}\*\*|`[^`\n]{1,80}`|https?://\S+", re.MULTILINE)


@dataclass(frozen=True)
class _Writing:
    """A file of the library, folded, with what kind of text each byte is."""

    lines: list[str]
    folded: Joined
    kinds: bytes

    @cached_property
    def words(self) -> list[bytes]:
        """`folded`, cut where the lines have spaces."""
        words = []
        for line, (start, end) in zip(self.lines, pairwise(self.folded.starts), strict=True):
            cuts = accumulate((len(fold_to_bytes(word)) for word in line.split()), initial=start)
            edges = sorted({end, *(min(cut, end) for cut in cuts)})
            words += [self.folded.text[first:last] for first, last in pairwise(edges)]
        return words

    def tokens_by_kind(self, runs: list[Run]) -> Counter[int]:
        shared: dict[int, bytearray] = {kind: bytearray() for kind in _ECHOED}
        for at in (at for run in runs for at in range(run.start, run.end) if self.kinds[at] != _NAME):
            shared[self.kinds[at]].append(self.folded.text[at])
        return Counter({kind: estimate_tokens(letters.decode(errors="ignore")) for kind, letters in shared.items()})


def copied_passages(path: str, text: str, book_texts: Mapping[str, str]) -> list[Problem]:
    writing = _read(text)
    problems = []
    for name, book_text in book_texts.items():
        book = index_of(book_text).folded
        passages = shared_passages(writing.folded.text, book.text, _LEAST_SHARED)
        verdicts = [(runs, _judged(path, writing, runs, printable(name), book)) for runs in passages]
        judged = [runs for runs, problem in verdicts if problem]
        found = [problem for _, problem in verdicts if problem]
        found += _reworded(path, writing, judged, printable(name), book)
        problems += found or _patchwork(path, writing, passages, printable(name))
    return sorted(problems)


def _judged(path: str, writing: _Writing, runs: list[Run], name: str, book: Joined) -> Problem | None:
    tokens = writing.tokens_by_kind(runs)
    # Quotation marks around some of a passage excuse only that much of it.
    tokens[_QUOTATION] += tokens[_PROSE]
    grades = (("skill-copied", _COPIED), ("skill-echoed", _ECHOED))
    passed = [(code, kind) for code, limits in grades for kind, limit in limits.items() if tokens[kind] >= limit]
    if not passed:
        return None
    code, kind = passed[0]
    line = writing.folded.line_at(runs[0].start + min(3, runs[0].size - 1))
    first, last = book.line_at(runs[0].in_book + min(3, runs[0].size - 1)), book.line_at(runs[-1].end_in_book - 4)
    where = f"line {first}" if first >= last else f"lines {first}-{last}"
    how = "word for word" if len(runs) == 1 else "with small changes"
    advice = {
        _PROSE: "Give the idea in your own words, or quote a short part in quotation marks.",
        _QUOTATION: "Quote only the words that matter.",
        _CODE: "Keep only the lines that show the technique.",
    }[kind]
    words = round(tokens[kind] * _WORDS_PER_TOKEN / 5) * 5
    opening = printable(shorten(_opening(writing, line, runs[0].start), 50))
    return Problem(
        path, line, code, f'about {words:,} words from "{opening}" repeat {where} of {name}, {how}. {advice}'
    )


def _reworded(path: str, writing: _Writing, judged: list[list[Run]], name: str, book: Joined) -> Iterator[Problem]:
    """Never an error: a close paraphrase is a matter of degree."""
    for runs in reworded_passages(writing.words, book.text):
        is_known = any(one[0].start < runs[-1].end and runs[0].start < one[-1].end for one in judged)
        if not is_known and (problem := _judged(path, writing, runs, name, book)):
            yield problem._replace(code="skill-echoed")


def _opening(writing: _Writing, line: int, offset: int) -> str:
    """The words of the line from that offset of the folded text."""
    words, at = writing.lines[line - 1].split(), writing.folded.starts[line - 1]
    while len(words) > 1 and (at := at + len(fold_to_bytes(words[0]))) <= offset + 2:
        del words[0]
    return " ".join(words[:20])


def _patchwork(path: str, writing: _Writing, passages: list[list[Run]], name: str) -> list[Problem]:
    """No passage is long, but together they are much of the file."""
    tokens = writing.tokens_by_kind([run for runs in passages for run in runs])
    shared = tokens[_PROSE] + tokens[_QUOTATION]
    whole = estimate_tokens(writing.folded.text.decode())
    if shared < max(_LEAST_TOKENS_FOR_SHARE, _MOST_SHARE * whole):
        return []
    message = (
        f"{shared / whole:.0%} of this file repeats {name}, in {len(passages):,} short passages. "
        "Give the book's structure in your own words."
    )
    return [Problem(path, writing.folded.line_at(passages[0][0].start), "skill-echoed", message)]


def _read(text: str) -> _Writing:
    markdown = Markdown(visible(text))
    marks = bytearray([_PROSE]) * len(markdown.text)
    for kind, pattern in ((_QUOTATION, _QUOTED), (_NAME, _NAMED)):
        for found in pattern.finditer(markdown.text):
            marks[found.start() : found.end()] = bytes([kind]) * len(found[0])
    body_starts = len(markdown.text) - len(markdown.body)
    folded, kinds, at = [], bytearray(), 0
    for line, prose in zip(markdown.lines, markdown.prose, strict=False):
        is_code = line != prose and at >= body_starts
        letters = b""
        for kind, group in groupby(bytes([_CODE]) * len(line) if is_code else marks[at : at + len(line)]):
            size = len(list(group))
            piece = fold_to_bytes(markdown.text[at : at + size])
            letters += piece
            kinds += bytes([kind]) * len(piece)
            at += size
        folded.append(letters)
        at += 1
    return _Writing(markdown.lines, Joined(folded), bytes(kinds))
