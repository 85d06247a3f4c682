"""Choosing some of a bibliography's entries, by key, tag or collection."""

import difflib
from collections.abc import Callable, Iterable, Sequence

from litgit.bibliography.entry import BibEntry
from litgit.errors import LitgitError
from litgit.importing.options import ImportOptions
from litgit.text.cleaning import clean_line
from litgit.text.wording import some_of


def is_narrowed(options: ImportOptions) -> bool:
    return bool(options.keys or options.tags or options.collections)


def narrowing(entries: Sequence[BibEntry], options: ImportOptions) -> Callable[[BibEntry], bool]:
    """Whether an entry is wanted. A name that no entry has is an error, since it is most likely mistyped."""
    tests = [
        _test(entries, what, wanted, names_of)
        for what, wanted, names_of in (
            ("key", options.keys, _keys),
            ("tag", options.tags, _tags),
            ("collection", options.collections, _collections),
        )
        if wanted
    ]
    return lambda entry: all(test(entry) for test in tests)


def _test(
    entries: Sequence[BibEntry], what: str, wanted: Sequence[str], names_of: Callable[[BibEntry], Iterable[str]]
) -> Callable[[BibEntry], bool]:
    known = sorted({name for entry in entries for name in names_of(entry)})
    meant = set()
    for name in map(clean_line, wanted):
        found = [name] if name in known else [other for other in known if other.casefold() == name.casefold()]
        if not found:
            close = difflib.get_close_matches(name, known, 3)
            hint = f"Did you mean {' or '.join(close)}?" if close else f"There are: {some_of(known, 8) or 'none'}."
            raise LitgitError(f"no entry has the {what} {name!r}; nothing was imported. {hint}")
        meant.update(found)
    return lambda entry: not meant.isdisjoint(names_of(entry))


def _keys(entry: BibEntry) -> list[str]:
    item, library = entry.fields.get("zotero_key"), entry.fields.get("zotero_library")
    return list(filter(None, [entry.key, *entry.aliases, item, library and f"{library}/{item}"]))


def _tags(entry: BibEntry) -> list[str]:
    return list(entry.fields.get("keywords", ()))


def _collections(entry: BibEntry) -> list[str]:
    """A collection holds what its subcollections hold, and goes by its name or by any end of its path."""
    spans = (
        (path, start, end) for path in entry.collections for end in range(1, len(path) + 1) for start in range(end)
    )
    return [*("/".join(path[start:end]) for path, start, end in spans), *entry.fields.get("project_tags", ())]
