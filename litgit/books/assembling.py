"""A folder, a repository or a list of addresses as one text, in the order that it declares."""

import os
import tempfile
from pathlib import Path

from litgit.books.files import BookFiles, too_deep
from litgit.books.locating import find_markers, find_outline
from litgit.books.model import Assembled, BookError, ContentsLine
from litgit.convert.formats import is_named_as_a_document
from litgit.corpus.settings import Limits
from litgit.corpus.writes.outcome import Notify, ignore
from litgit.environment import is_switched_on
from litgit.git.cloning import check_out, looks_remote, parse_remote
from litgit.git.repository import GitError
from litgit.text.cleaning import clean_line

__all__ = [
    "Assembled",
    "BookError",
    "ContentsLine",
    "assemble_book",
    "assemble_urls",
    "is_declared_book",
    "is_git_url",
    "without_credentials",
]


def is_declared_book(folder: Path) -> bool:
    """Whether it has a table of contents, itself or in `docs/` or the like."""
    return os.path.isdir(folder) and any(find_markers(BookFiles(folder, Limits()), anywhere=False))


def is_git_url(word: str) -> bool:
    """Over HTTP only asking tells a repository from a site, so any address passes that names no document."""
    is_document = is_named_as_a_document(word.partition("#")[0].partition("?")[0])
    return looks_remote(word) and not is_document and not os.path.lexists(word)


def without_credentials(place: str) -> str:
    """The place as it may be shown."""
    scheme, separator, rest = place.partition("://")
    if not separator or scheme == "file":
        return place
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def assemble_book(place: str, *, limits: Limits, offline: bool = False, notify: Notify = ignore) -> Assembled:
    """`place` is a folder or a git URL. A `BookError` says why it gives no book, without naming it."""
    if os.path.lexists(place) or not looks_remote(place):
        folder = Path(os.path.abspath(os.path.expanduser(place)))
        if not place or not os.path.isdir(folder):
            raise BookError(
                "is a file; give the book's folder" if os.path.isfile(folder) else "is no folder or git URL"
            )
        return _assemble(folder, clean_line(folder.name) or "book", limits)
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        try:
            remote = parse_remote(place)
            if not remote.is_local and (offline or is_switched_on("LITGIT_OFFLINE")):
                raise BookError("was not cloned, since litgit is offline")
            notify(f"Cloning {remote.public}")
            tree = check_out(
                remote,
                Path(scratch),
                download_bytes=limits.download_bytes,
                unpacked_bytes=limits.unpacked_bytes,
                stall_seconds=limits.stall_seconds,
            )
        except GitError as error:
            may_be_a_site = place.startswith("http") and "cloned" in str(error) and ".git" not in place
            raise BookError(f"{error}{'. For a site, list its pages for --urls-from' * may_be_a_site}") from None
        return _assemble(tree, clean_line(remote.public) or "book", limits)


def assemble_urls(file: Path, *, limits: Limits, offline: bool = False, notify: Notify = ignore) -> Assembled:
    """The pages at the file's addresses, each a chapter. One that fails is in `missing`, with a warning."""
    from litgit.books.web_pages import join_web_pages

    return join_web_pages(file, limits, offline, notify)


def _assemble(folder: Path, origin: str, limits: Limits) -> Assembled:
    from litgit.books.joining import join_book

    files = BookFiles(folder, limits)
    try:
        return join_book(files, find_outline(files), origin)
    except RecursionError:
        raise too_deep("the book", limits) from None
