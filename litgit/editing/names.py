"""The ids and keys that a source may take, and the lists of those that it has had."""

import re
from collections.abc import Iterable

from litgit.corpus.catalog import Catalog, follow_moves, is_undone
from litgit.corpus.record import Record
from litgit.corpus.schema import violations
from litgit.editing.workspace import Fields, InvalidEditError
from litgit.text.cleaning import clean_line

# Each of these ends a key, or means something else, in BibTeX, LaTeX or a Markdown table.
_NOT_IN_A_KEY = re.compile(r'[\s,{}\\%#~"|]')


def is_id(name: str) -> bool:
    return not violations("source", {"id": name, "removed": "only the id is in question"})


def is_key(name: str) -> bool:
    return bool(name) and name == clean_line(name) and not _NOT_IN_A_KEY.search(name)


def require_key(name: str) -> None:
    if not is_key(name):
        raise InvalidEditError(f'{name!r} cannot be a citation key. Use no space, and none of , {{ }} \\ % # ~ " |')


def require_free(catalog: Catalog, name: str, source_id: str) -> None:
    """A manuscript or a colleague's branch may still use any name that another work has ever had."""
    wanted = name.casefold()
    for entry in catalog.values():
        keys = () if is_undone(catalog, entry.id) else (entry.bib_key, *(entry.aliases or ()))
        known = [n for n in (entry.id, *keys) if n and n.casefold() == wanted]
        holder = follow_moves(catalog, entry.id)[-1] if known else source_id
        if holder != source_id:
            fate = ", which was removed" if holder in catalog and catalog[holder].removed else ""
            case = "" if name in known else f" (as {known[0]!r}: BibTeX takes the two for one)"
            raise InvalidEditError(f"the name {name!r} already belongs to {holder}{fate}{case}. Choose another.")


def with_aliases(fields: Fields, former: Iterable[str | None]) -> Fields:
    """The record with these among its aliases, and its present key not."""
    names = dict.fromkeys([*Record(fields).texts("aliases"), *former])
    aliases = [name for name in names if name and name != fields.get("bib_key")]
    return {key: value for key, value in {**fields, "aliases": aliases}.items() if key != "aliases" or aliases}


def with_listed(fields: Fields, key: str, items: Iterable[str]) -> Fields:
    """The record with these added to one of its lists."""
    return {**fields, key: list(dict.fromkeys([*Record(fields).texts(key), *items]))}
