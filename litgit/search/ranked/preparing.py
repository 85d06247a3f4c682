"""From texts to the terms of their passages, on several cores when the texts are many."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.snapshot import WorkTree
from litgit.errors import LitgitError
from litgit.search.gaps import why_unreadable
from litgit.search.ranked.passages import Lines, PassageText
from litgit.search.ranked.terms import terms, terms_by_line
from litgit.system import usable_cores
from litgit.text.decoding import DecodingError

_MANY_TEXTS = 200
# The index takes in texts about as fast as this many prepare them. What waits for it is at most one round.
_MOST_WORKERS, _TEXTS_IN_A_ROUND = 3, 2500


class Indexable(NamedTuple):
    path: str
    stamp: str
    title: str


class Prepared(NamedTuple):
    """Terms have spaces between them."""

    passages: list[tuple[Lines, str]]
    vocabulary: str = ""
    length: int = 0  # in terms
    failure: str | None = None


class UnreadableTextError(LitgitError):
    """The message says why a source was not searched."""


def read_text(tree: WorkTree, path: str) -> PassageText:
    try:
        return PassageText(decode_text(tree.read(path)))
    except (OSError, DecodingError) as error:
        raise UnreadableTextError(why_unreadable(error)) from None


def passage_terms(text: PassageText, lines: Lines, title: str, *, is_first: bool) -> list[str]:
    """The terms of each line, and last those of the heading above and, in a text's first passage, of its title."""
    heading = text.heading_above(lines.start)
    # A heading that opens a text is its title, and says nothing of one passage that it does not say of all.
    is_inherited = heading and 1 < heading.line < lines.start and heading.title != title
    context = f"{heading.title if heading and is_inherited else ''} {title if is_first else ''}"
    return [*terms_by_line(text.lines(lines)), " ".join(terms(context))]


def prepare_each(tree: WorkTree, texts: Sequence[Indexable]) -> Iterator[tuple[int, Prepared]]:
    """With each one's place among them, in any order."""
    if len(texts) < _MANY_TEXTS or usable_cores() == 1:
        yield from enumerate(_prepared(tree, text) for text in texts)
        return
    from litgit.convert.workers import Failure, run_in_workers

    work, workers = partial(_prepared_in_worker, tree.corpus.root), min(usable_cores(), _MOST_WORKERS)
    stall_seconds = tree.corpus.settings.limits.stall_seconds
    for first in range(0, len(texts), _TEXTS_IN_A_ROUND):
        jobs = texts[first : first + _TEXTS_IN_A_ROUND]
        for place, result in run_in_workers(work, jobs, workers=workers, stall_seconds=stall_seconds):
            yield first + place, _prepared(tree, jobs[place]) if isinstance(result, Failure) else result


def _prepared_in_worker(root: Path, text: Indexable, _: Callable[[], object]) -> Prepared:
    return _prepared(WorkTree(Corpus(root)), text)


def _prepared(tree: WorkTree, indexable: Indexable) -> Prepared:
    try:
        text = read_text(tree, indexable.path)
    except UnreadableTextError as error:
        return Prepared([], failure=str(error))
    passages, vocabulary, length = [], set(), 0
    for place, lines in enumerate(text.passages()):
        found = " ".join(passage_terms(text, lines, indexable.title, is_first=not place))
        passages.append((lines, found))
        each = found.split()
        vocabulary.update(each)
        length += len(each)
    return Prepared(passages, " ".join(vocabulary), length)
