"""What an undo does with the originals and local texts, which no commit holds."""

import os
from collections.abc import Mapping
from pathlib import Path

from litgit.corpus.layout import ORIGINALS
from litgit.corpus.originals import find_original
from litgit.corpus.record import Record
from litgit.editing.belongings import carry_local_text, carry_original, exchange_belongings, in_folder
from litgit.editing.workspace import Workspace
from litgit.text.wording import some_of


def belongings_to_carry(
    space: Workspace, ids: list[str], restored: Mapping[str, Record], renamed: Mapping[str, str]
) -> dict[str, str]:
    """Each original and local text goes to the source whose restored record describes it."""
    corpus = space.corpus
    carried: dict[str, str] = {}
    for old, new in renamed.items():
        carried |= {path: in_folder(path, old) for path in space.files_of(new)[1]}
        carried |= exchange_belongings(corpus, new, old)
    # Living sources come last, so that they count for more than a tombstone with the same hash.
    entries = sorted((space.catalog[i] for i in ids if i in space.catalog), key=lambda entry: not entry.is_tombstone)
    originals = {entry.original_sha256: entry.id for entry in entries}
    texts = {entry.text_sha256: entry.id for entry in entries if entry.fulltext == "local"}
    for source_id, record in restored.items():
        for holders, keys, carry in (
            (originals, ("original", "sha256"), carry_original),
            (texts, ("text_sha256",), carry_local_text),
        ):
            wanted = record.text(*keys)
            holder = holders.get(wanted, source_id) if wanted else source_id
            holder_keeps_it = holder in restored and restored[holder].text(*keys) == wanted
            if holder != source_id and source_id not in renamed and not holder_keeps_it:
                carried |= carry(corpus, holder, source_id)
    return carried


def forsaken_links(
    space: Workspace, alive: set[str], restored: Mapping[str, Record], carried: Mapping[str, str], warnings: list[str]
) -> list[Path]:
    """The links to originals that no record will describe. A copy may be the only one, and stays."""
    forsaken = [
        source
        for source in sorted(alive)
        if space.catalog[source].original_sha256
        and not (source in restored and restored[source].text("original", "sha256"))
    ]
    found = filter(None, (find_original(space.corpus, source) for source in forsaken))
    places = [place for place in found if f"{ORIGINALS}/{place.name}" not in carried]
    if copies := [f"{ORIGINALS}/{place.name}" for place in places if not os.path.islink(place)]:
        warnings.append(f"An original is never deleted, so this stays: {some_of(copies)}")
    return [] if space.tree.is_link(ORIGINALS) else list(filter(os.path.islink, places))
