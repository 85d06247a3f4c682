"""The citation keys that Better BibTeX kept in a database of its own, until Zotero had a field for them."""

import json
import sqlite3
from pathlib import Path

from litgit.bibliography.entry import BibliographyError
from litgit.bibliography.zotero.copying import open_copy, table_names

# The plugin renames its database once the keys have moved into Zotero's. The later name here wins.
_NAMES = ("better-bibtex.migrated", "better-bibtex.sqlite")

Keys = dict[tuple[str, str], str]  # by the library's id and the item's key


def read_plugin_keys(folder: Path) -> tuple[Keys, list[str]]:
    """The keys, and a warning for each file that could not be read."""
    keys: Keys = {}
    warnings = []
    for name in _NAMES:
        if (folder / name).is_file():
            try:
                with open_copy(folder / name) as connection:
                    keys |= _keys(connection)
            except BibliographyError as error:
                warnings.append(f"may lack citation keys: {name} {error}")
    return keys, warnings


def _keys(connection: sqlite3.Connection) -> Keys:
    tables = table_names(connection)
    rows = []
    if "citationkey" in tables:
        rows = connection.execute("SELECT libraryID, itemKey, citationKey FROM citationkey").fetchall()
    elif "better-bibtex" in tables:
        # Older versions kept all keys in one JSON value.
        stored = connection.execute("""SELECT data FROM "better-bibtex" WHERE name = 'better-bibtex.citekey'""")
        try:
            listed = [row for (data,) in stored for row in json.loads(data)["data"]]
            rows = [(row["libraryID"], row.get("itemKey"), row["citekey"]) for row in listed]
        except (ValueError, TypeError, KeyError, RecursionError):
            raise BibliographyError("holds its keys in a form that litgit does not know") from None
    return {(str(library), str(item)): str(key) for library, item, key in rows if key}
