"""Entries under the names that a source had before a rename or a merge, which a manuscript may still cite."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from litgit.corpus.catalog import Catalog
from litgit.corpus.keys import KeyIndex
from litgit.exporting.formats import FORMATS
from litgit.exporting.keys import Grant, Wish, comparable, key_flaw
from litgit.text.wording import counted, some_of

# Manuscripts read these, and print only what they cite. In the others, a second entry would be a duplicate.
_KEEPS_KEYS_ON_FILE = ("bibtex", "csl-json")
_GENERATED_ID = re.compile(r".+_[0-9a-f]{4,}")
_MOST_NAMED = 10


class FormerKeys(NamedTuple):
    grants: list[Grant]
    warnings: list[str]


def former_keys(
    grants: list[Grant],
    format_: str,
    index: KeyIndex,
    keys_on_file: Callable[[], Collection[str]],
    *,
    wants_all: bool,
) -> FormerKeys:
    """The further entries: for every alias, or else for those that the file being replaced has."""
    holders = {comparable(grant.key, format_): grant.wish.id for grant in grants}
    sources = dict.fromkeys(grant.wish.id for grant in grants)
    wishes = [Wish(alias, id_) for id_ in sources for alias in index.aliases_of(id_)]
    on_file = keys_on_file() if wishes and not wants_all else ()
    kept, omitted, impossible = [], [], []
    for wish in sorted(wishes, key=lambda wish: (wish.key not in on_file, wish)):
        holder = holders.get(comparable(wish.key, format_))
        if holder == wish.id:
            continue
        is_citable = wish.key in on_file or not _is_only_an_id(wish.key, index.catalog)
        if holder or key_flaw(wish._replace(cited=wish.key in on_file), format_):
            if is_citable:
                impossible.append(wish.key)
        elif wants_all or (wish.key in on_file and format_ in _KEEPS_KEYS_ON_FILE):
            holders[comparable(wish.key, format_)] = wish.id
            kept.append(wish)
        elif is_citable:
            omitted.append(wish.key)
    unasked = [] if wants_all else [wish.key for wish in kept]
    return FormerKeys([Grant(wish, wish.key) for wish in kept], list(_warnings(format_, unasked, omitted, impossible)))


def _warnings(format_: str, kept: list[str], omitted: list[str], impossible: list[str]) -> Iterator[str]:
    def named(keys: list[str], remark: str = ", which a manuscript may still cite") -> str:
        return f"{counted(len(keys), 'former key')}{remark}: {some_of(keys, _MOST_NAMED)}"

    if kept:
        yield f"the file keeps {named(kept)}. --no-aliases drops such entries"
    if omitted:
        remedy = "--aliases, --cited-in or --format biblatex keeps them working, and --no-aliases ends this warning"
        yield f"this export leaves out {named(omitted)}. {remedy}"
    if impossible:
        yield f"{FORMATS[format_]} cannot hold {named(impossible, '')}. Cite the present keys"


def _is_only_an_id(alias: str, catalog: Catalog) -> bool:
    """Whether it is a folder's name that nobody chose as a citation key."""
    return alias in catalog and (catalog[alias].bib_key != alias or _GENERATED_ID.fullmatch(alias) is not None)
