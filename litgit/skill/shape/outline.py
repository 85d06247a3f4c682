"""Which of a book's headings are its chapters: not its title, its parts, or its front and back matter."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from litgit.skill.shape.matter import frames_the_chapters, is_contents_entry, is_matter
from litgit.skill.shape.numbering import chapter_number, is_label, leading_number, part_number, rising_run
from litgit.text.folding import fold
from litgit.text.structure import Section

_WHOLE_BOOK = 0.85  # a heading over this share of the text is the book's title
_MOST = 0.6
_MOST_AROUND_A_PAIR = 8  # among more headings, a 1 and a 2 may be chance
_LABEL_TOKENS = 12
_BARE_TOKENS = 60  # a title page, a part's page, or an entry of the contents


class Outline(NamedTuple):
    chapters: list[Section]  # each reaches to the next heading that is kept or left out
    left_out: list[Section]
    is_numbered: bool = False
    missing: Sequence[int] = ()  # numbers that no heading has


def outline_of(sections: Sequence[Section], book_title: str, *, is_assembled: bool = False) -> Outline:
    """The top level of an assembled book is what its table of contents declares, however uneven."""
    if not sections:
        return Outline([], [])
    sections = _with_labels_joined(sections)
    tree = _Tree(sections)
    is_declared = is_assembled and len(_body(tree.roots, book_title)) > 1
    top = tree.named_chapters() or tree.without_parts(tree.roots if is_declared else tree.below_titles())
    body = _body(top, book_title)
    numbered = _numbered(top, body, keeps_others=is_assembled)
    chapters = numbered.chapters if numbered else body
    if not chapters:
        return Outline([], [])
    # A stray heading between two chapters belongs to the first.
    ends = [after.start - 1 for after in chapters[1:]]
    starts = {chapter.start for chapter in chapters}
    rest = [one for one in top if one.start > chapters[-1].start]
    ends.append(next((one.start - 1 for one in rest if not _is_subsection(one)), max(one.end for one in top)))
    outside = {*top, *tree.roots}
    left_out = [one for one in sections if one in outside and one.start not in starts and one not in tree.opened]
    left_out = [one for one in left_out if not chapters[0].start < one.start <= ends[-1]]
    reaching = [chapter._replace(end=end) for chapter, end in zip(chapters, ends, strict=True)]
    return Outline(reaching, left_out, bool(numbered), numbered.missing if numbered else ())


class _Tree:
    def __init__(self, sections: Sequence[Section]) -> None:
        self._sections = list(sections)
        self._starts = [section.start for section in sections]
        self.roots = self._between(0, len(sections))
        self.opened: set[Section] = set()

    def children(self, parent: Section) -> list[Section]:
        return self._between(bisect_right(self._starts, parent.start), bisect_right(self._starts, parent.end))

    def named_chapters(self) -> list[Section]:
        """Where headings say `Chapter 3`, at whatever level: those, and the others that are as high."""
        named = [one for one in self._sections if chapter_number(one.title) is not None]
        if len(named) < 2 or named[-1].end - named[0].start < (self.roots[-1].end - self.roots[0].start) / 2:
            return []
        level = Counter(one.level for one in named).most_common(1)[0][0]
        top: list[Section] = []
        starts = [one.start for one in named]
        for one in self._sections:
            after = bisect_right(starts, one.start)
            if after and starts[after - 1] == one.start:
                top.append(one)
            elif after < len(starts) and starts[after] <= one.end:
                self.opened.add(one)
            elif one.level <= level and not (top and one.end <= top[-1].end):
                top.append(one)
        return top

    def below_titles(self) -> list[Section]:
        top = self.roots
        while body := [one for one in top if not is_matter(one.title)]:
            largest = max(body, key=lambda one: one.tokens)
            is_title = largest.tokens >= _WHOLE_BOOK * sum(one.tokens for one in body)
            is_one_of_many = len(body) > 1 and leading_number(largest.title) is not None
            if not is_title or is_one_of_many or not self.children(largest):
                break
            self.opened.add(largest)
            top = self.children(largest)
        return top

    def without_parts(self, top: list[Section]) -> list[Section]:
        """Parts may go by any name, if the chapters' numbers run on from one to the next."""
        inner = [self.children(one) for one in top if not is_matter(one.title)]
        numbers = [[n for child in children if (n := leading_number(child.title))] for children in inner]
        joined = [number for some in numbers for number in some]
        runs_on = sum(map(bool, numbers)) > 1 and joined == list(range(1, len(joined) + 1))
        runs_on = runs_on and len(joined) >= _MOST * sum(map(len, inner))
        found = []
        for one in top:
            children = self.children(one)
            has_numbered = runs_on and any(leading_number(child.title) for child in children)
            if children and (has_numbered or part_number(one.title) is not None):
                self.opened.add(one)
                found += self.without_parts(children)
            else:
                found.append(one)
        return found

    def _between(self, first: int, stop: int) -> list[Section]:
        found = []
        while first < stop:
            found.append(self._sections[first])
            first = bisect_right(self._starts, found[-1].end)
        return found


def _with_labels_joined(sections: Sequence[Section]) -> list[Section]:
    """A chapter's number may be set as a heading of its own, above its title."""
    joined: list[Section] = []
    for one in sections:
        above = joined[-1] if joined else None
        is_empty = above and above.level == one.level and above.tokens < _LABEL_TOKENS
        if above and is_empty and is_label(above.title) and leading_number(one.title) is None:
            joined[-1] = one._replace(title=f"{above.title.rstrip('.:')}: {one.title}", start=above.start)
        else:
            joined.append(one)
    return joined


def _body(top: Sequence[Section], book_title: str) -> list[Section]:
    body = [one for one in top if not is_matter(one.title) and not is_contents_entry(one.title)]
    last = {fold(one.title): one.start for one in body}
    typical = sorted(one.tokens for one in body)[3 * len(body) // 4] if body else 0

    # Where most headings say `Book 3`, those are the chapters.
    has_parts = 2 * sum(part_number(one.title) is not None for one in body) < len(body)

    def is_bare(one: Section) -> bool:
        is_page = fold(one.title) == fold(book_title) or (has_parts and part_number(one.title) is not None)
        is_entry = last[fold(one.title)] > one.start and one.tokens < _BARE_TOKENS
        has_number = leading_number(one.title) or part_number(one.title)
        is_cover = one == top[0] and one.tokens < min(_BARE_TOKENS, typical / 20) and not has_number
        return is_cover or ((is_page or is_entry) and 4 * one.tokens < typical)

    return [one for one in body if not is_bare(one)]


def _numbered(top: Sequence[Section], body: Sequence[Section], *, keeps_others: bool) -> Outline | None:
    """The chapters, if the book numbers them."""
    is_named = sum(chapter_number(one.title) is not None for one in body) > 1
    read = chapter_number if is_named else leading_number
    numbers = {one: number for one in body if (number := read(one.title)) is not None}
    found, values = list(numbers), list(numbers.values())
    run = [found[at] for at in rising_run(values, [one.tokens for one in found])]
    if len(run) < 2 or len(run) < _MOST * (numbers[run[-1]] - numbers[run[0]] + 1):
        return None
    if _starts_afresh(found, values):
        run = found
    covered = sum(one.tokens for one in body if run[0].start <= one.start <= run[-1].start or _is_subsection(one))
    if covered < _MOST * sum(one.tokens for one in body if not frames_the_chapters(one.title)):
        return None
    if not is_named and len(run) == 2 and sum(not _is_subsection(one) for one in body) > _MOST_AROUND_A_PAIR:
        return None
    kept, missing = set(run), list(range(1, numbers[run[0]]))
    for first, second in pairwise(run):
        absent = range(numbers[first] + 1, numbers[second])
        between = [one for one in top if first.start < one.start < second.start] if absent else []
        if len(between) == len(absent):  # only their numbers were lost
            kept.update(between)
        else:
            missing += absent
    outside = (one for one in body if not run[0].start < one.start < run[-1].start)
    kept.update(body if keeps_others else (one for one in outside if frames_the_chapters(one.title)))
    return Outline([one for one in top if one in kept], [], True, missing)


def _starts_afresh(found: Sequence[Section], numbers: Sequence[int]) -> bool:
    """As each part's chapters do in some books. A table of contents does too, but is next to empty."""
    restarts = [at for at in range(1, len(numbers)) if numbers[at] == 1]
    is_orderly = sum(second not in (1, first + 1) for first, second in pairwise(numbers)) <= len(numbers) // 10
    if not restarts or not is_orderly:
        return False
    sizes = [
        sorted(one.tokens for one in found[a:b])[(b - a - 1) // 2] for a, b in pairwise([0, *restarts, len(found)])
    ]
    return 8 * min(sizes) > max(sizes)


def _is_subsection(section: Section) -> bool:
    """`3.1`, which a converter may have put on its chapter's level."""
    chapter, _, rest = section.title.partition(".")
    return chapter.isdecimal() and rest[:1].isdecimal()
