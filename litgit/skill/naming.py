"""What a library, its books and their references are called."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from litgit.errors import LitgitError
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import Markdown
from litgit.skill.book import Book
from litgit.text.names import family_name, is_suffix
from litgit.text.wording import shorten

_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_LONGEST_NAME, _LONGEST_SLUG, _LONGEST_WORD = 64, 100, 20
_CONCEPT_WORDS, _AUTHOR_WORDS = 3, 3
_RESERVED = ("claude", "anthropic")
_SUBTITLE = re.compile(r"[:：(（]|\s[-–—]+\s|—")
_IDEOGRAPHS = re.compile("[\u3400-\u9fff\U00020000-\U0002a6df]")
_FAMILY_FIRST = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af, ]+")
_SMALL_WORDS = frozenset(
    "a an and at by for from in into of on or the to with "
    "das de del der des die du ein eine el et il la las le les los un una und une von y zur".split()
)


def require_name(name: str) -> None:
    """By the Agent Skills rules, and the narrower ones of the hosts that load skills."""
    if reserved := next((word for word in _RESERVED if word in name.lower()), None):
        raise LitgitError(f"{name!r} cannot name a skill: hosts reserve the word {reserved!r}.")
    if len(name) > _LONGEST_NAME:
        raise LitgitError(f"a skill's name has at most {_LONGEST_NAME} characters, and this one has {len(name)}.")
    if not _SLUG.fullmatch(name):
        close = "-".join(words_of(re.split(r"[/\\]", name.rstrip("/\\"))[-1]))
        advice = f", as in {close}" if close else ""
        where = " To choose the folder, give --out." if "/" in name else ""
        raise LitgitError(
            f"{name!r} cannot name a skill. Use lower-case letters and digits, with single hyphens{advice}.{where}"
        )


def words_of(text: str) -> list[str]:
    """In ASCII, since a file's name must mean the same on every system and in a link."""
    from anyascii import anyascii

    return [word[:_LONGEST_WORD] for word in re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(text)).lower())]


def title_of(text: str) -> str:
    return next((part.title for part in Markdown(text).parts if part.level == 1), "")


def main_title(title: str) -> str:
    return _SUBTITLE.split(title, maxsplit=1)[0].strip() or title


def byline(book: BookEntry) -> str:
    """`Karin Holm`, `Holm & Berg` or `Holm et al.`"""
    if len(book.authors) != 1:
        families = [family_name(author) for author in book.authors]
        return " & ".join(families) if len(families) < 3 else f"{families[0]} et al."
    (author,) = book.authors
    if "," not in author:
        return author.strip("{}")
    if _FAMILY_FIRST.fullmatch(author):
        return re.sub(r",\s*", "", author)
    rest = [part.strip() for part in author.rpartition("}")[2].split(",")[1:]]
    given, suffixes = [part for part in rest if not is_suffix(part)], [part for part in rest if is_suffix(part)]
    return " ".join(filter(None, [*given, family_name(author), *suffixes]))


def titled(book: BookEntry) -> str:
    """`Title — Author`, not yet made safe."""
    return " — ".join(filter(None, (shorten(book.title, 140) or book.slug, shorten(byline(book), 57))))


def is_guessed_reading(book: Book) -> bool:
    """How a Han character is read depends on the language, and the slug takes it for Mandarin."""
    return any(map(_IDEOGRAPHS.search, (main_title(book.title), *book.authors[:1])))


def slug_for(book: Book, taken: Collection[str], *, with_author: bool = True) -> str:
    """`<author>-<concept>`. One that is taken gains words of the title, then the year, then a number."""
    return next(slug for slug in _slugs(book, with_author) if slug not in taken)


def chosen_slug(word: str, taken: Collection[str]) -> str:
    slug = word.removeprefix("reference-").removesuffix(".md")
    if not _SLUG.fullmatch(slug) or len(slug) > _LONGEST_SLUG:
        raise LitgitError(
            f"{word!r} cannot be a slug. Use up to {_LONGEST_SLUG} lower-case letters, digits and single hyphens, "
            "as in holm-tides."
        )
    if slug in taken:
        raise LitgitError(f"the slug {slug} is another book's. Give each book its own, with --slug BOOK=SLUG.")
    return slug


def slug_of(reference: str) -> str:
    return reference.rpartition("/")[2].removeprefix("reference-").removesuffix(".md")


def _slugs(book: Book, with_author: bool) -> Iterator[str]:
    author = _telling(family_name(book.authors[0]))[:_AUTHOR_WORDS] if book.authors else []
    concept = _telling(main_title(book.title))[:_CONCEPT_WORDS] or ["book"]
    if not with_author:
        yield "-".join(concept)
    plain = "-".join([*author, *([word for word in concept if word not in author] or concept)])
    yield plain
    further = [word for word in _telling(book.title) if word not in concept]
    if further:
        yield "-".join([plain, *further[:2]])
    if book.year and book.year > 0:
        yield f"{plain}-{book.year}"
    yield from (f"{plain}-{number}" for number in count(2))


def _telling(text: str) -> list[str]:
    words = words_of(text)
    return [word for word in words if word not in _SMALL_WORDS] or words
