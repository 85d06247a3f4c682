"""Putting finished drafts in place, without the loss of anyone's words."""

from collections.abc import Sequence
from dataclasses import replace

from litgit.corpus.layout import CACHE
from litgit.errors import LitgitError
from litgit.libraries.layout import MASTER, Library
from litgit.libraries.manifest import BookEntry, load_manifest, save_manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.shelf import text_hash
from litgit.skill.drafting.assignments import Assignment
from litgit.skill.drafting.desk import Desk
from litgit.skill.markdown.master import with_book
from litgit.skill.markdown.templates import trigger_template


def is_untouched(library: Library, assignment: Assignment) -> bool:
    """A draft can take hours, and someone may have written in the file meanwhile."""
    return assignment.found == [library.read(library.in_root(part.reference)) for part in assignment.parts]


def save_file(desk: Desk, path: str, text: str) -> None:
    """`path` is from the skill's root. What was there is kept privately, since it may never have been committed."""
    library = desk.library
    if (earlier := library.read(library.in_root(path))) == text:
        return
    if earlier:
        kept = f"drafts/replaced/{text_hash(earlier)[:8]}-{path.rpartition('/')[2]}"
        library.write_private(kept, earlier)
        if desk.round and not is_unwritten(earlier):
            desk.notify(f"{path}: what was there is kept in {CACHE}/{kept}")
    library.write(library.in_root(path), text)


def part_of(library: Library, book: BookEntry, number: int) -> BookEntry:
    slug, reference = f"{book.slug}-part-{number}", f"{book.reference.removesuffix('.md')}-part-{number}.md"
    if any(other.slug == slug for other in load_manifest(library).books) or library.read(library.in_root(reference)):
        raise LitgitError(f"part {number} of {book.slug} would be {reference}, and that name is taken")
    return replace(book, slug=slug, reference=reference, title=f"Part {number} of {book.title}")


def enter_parts(library: Library, parts: Sequence[BookEntry]) -> None:
    """In the manifest, and with a row to be written in the master. Doing it twice adds nothing."""
    if len(parts) < 2:
        return
    manifest = load_manifest(library)
    books = [*manifest.books, *(part for part in parts if part.slug not in {book.slug for book in manifest.books})]
    save_manifest(library, replace(manifest, books=books))
    master = library.read(library.in_root(MASTER)) or ""
    for part in parts[1:]:
        master = with_book(master, trigger_template(part), "", len(books))
    library.write(library.in_root(MASTER), master)
