"""Which reference each of the books that a user supplies was distilled into."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from anyascii import anyascii

from litgit.checks.skills.subject import Subject
from litgit.libraries.shelf import text_hash
from litgit.skill.book import Book
from litgit.skill.naming import title_of

Ground = Literal["hash", "title", "author"]
_SMALL_WORDS = frozenset("a an and the of on in to for by from reference md".split())
_SUBTITLE = re.compile(r":|\s[—–-]\s|\(")


class Pair(NamedTuple):
    book: Book
    slug: str
    by: Ground  # only a hash is certain


class _Known(NamedTuple):
    slug: str
    hash: str
    titles: list[tuple[str, ...]]  # the whole, and what comes before a subtitle
    words: set[str]  # all that the heading, the file's name and the manifest say


def pair_books(subject: Subject, books: Sequence[Book]) -> list[Pair]:
    """A doubt pairs nothing, since the wrong book would make every framework seem invented.

    A book that was split into parts pairs with each, by its hash.
    """
    known = [_known(subject, path) for path in subject.references]
    by_hash = {text_hash(book.text): book for book in books}
    pairs = [Pair(by_hash[one.hash], one.slug, "hash") for one in known if one.hash in by_hash]
    grounds: tuple[Ground, ...] = ("title", "author")
    for ground in grounds:
        references = [one for one in known if all(pair.slug != one.slug for pair in pairs)]
        waiting = [book for book in books if all(pair.book is not book for pair in pairs)]
        scores = {(at, one.slug): _score(ground, b, one) for at, b in enumerate(waiting) for one in references}
        for (at, slug), score in scores.items():
            rivals = [other for (b, s), other in scores.items() if (b == at) != (s == slug)]
            if score > max(rivals, default=0) and (ground == "title" or _is_only_one_by(waiting[at], known)):
                pairs.append(Pair(waiting[at], slug, ground))
    return pairs


def _known(subject: Subject, path: str) -> _Known:
    entry, slug = subject.entries.get(path), subject.slug_of(path)
    heading = title_of(subject.references[path].text)
    titles = [re.split(r"\s[—–]\s", heading)[0], *([entry.title] if entry else [])]
    titles += [PurePath(entry.origin).stem] if entry and entry.origin else []
    words = _words(" ".join([heading, slug, *titles, *(entry.authors if entry else ())]))
    return _Known(slug, entry.text_sha256 if entry else "", [*_forms(*titles), _words(slug)], set(words))


def _score(ground: Ground, book: Book, reference: _Known) -> int:
    is_by_author = _has_author(book, reference)
    if ground == "author":
        return is_by_author
    shared = set(_forms(book.title, PurePath(book.origin).stem)) & set(reference.titles)
    return 2 * max(map(len, shared)) + is_by_author if shared else 0


def _has_author(book: Book, reference: _Known) -> bool:
    families = (_words(author.partition(",")[0]) for author in book.authors)
    return any(family and reference.words.issuperset(family) for family in families)


def _is_only_one_by(book: Book, known: Sequence[_Known]) -> bool:
    return sum(_has_author(book, reference) for reference in known) == 1


def _forms(*titles: str) -> list[tuple[str, ...]]:
    return [words for title in titles for form in (title, _SUBTITLE.split(title)[0]) if (words := _words(form))]


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall("[a-z0-9]+", anyascii(text).lower()) if word not in _SMALL_WORDS)
