"""From `lit-corpus.json` to `litgit.json`. What is set here already stays."""

import json
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from litgit.corpus.jsonfile import dump_json, parse_json
from litgit.corpus.layout import SETTINGS_FILE
from litgit.corpus.schema import violations
from litgit.importing.moving_in.lit_tools import OLD_SETTINGS
from litgit.importing.moving_in.lit_tools.folder import OUTSIDE
from litgit.importing.moving_in.lit_tools.state import KEPT, Move, plain_name
from litgit.knowledge.files import label

_Keys = tuple[str, ...]
_OWN = "lit_tools"
_PLACES: dict[_Keys, _Keys] = {
    ("name",): ("name",),
    ("description",): ("description",),
    ("traditions",): ("traditions",),
    ("default_tradition",): ("default_tradition",),
    ("normalize", "substitutions"): ("substitutions",),
    **{("harvest", key): ("expand", key) for key in ("hub_traditions", "hub_cited_by", "max_edges")},
}
_SPENT = (("version",), ("layout",), ("bibliography", "bib"))  # they served to read the folder


def move_settings(move: Move) -> None:
    before = parse_json(move.current(SETTINGS_FILE).encode())
    settings, written = deepcopy(before), json.dumps(move.old.settings)
    if not move.old.settings:
        return None
    if not move.is_new(OLD_SETTINGS, written):
        return move.tell(OLD_SETTINGS, "unchanged")
    for keys, value in _leaves(move.old.settings, ()):
        if value in (None, "", [], {}) and keys[0] != "traditions":
            continue
        place = next(((*new, *keys[len(old) :]) for old, new in _PLACES.items() if keys[: len(old)] == old), None)
        if keys == ("bibliography", "cited_from") and (copies := _copied(move, value)):
            place, value = ("expand", "cited_from"), copies
        elif keys == ("paper",):
            why = "litgit keeps no list of manuscripts; name them to `litgit cite`"
            move.old.leave(OLD_SETTINGS, "the setting paper", f"{why}. It is kept under {_OWN} in {SETTINGS_FILE}")
        if any(keys[: len(spent)] == spent for spent in _SPENT):
            continue
        if place is None or (obstacle := _merge(settings, place, value)):
            _merge(settings, (_OWN, *keys), value)
            if place and keys != ("name",):
                why = f"{obstacle}. It is kept under {_OWN} in {SETTINGS_FILE}"
                move.old.leave(OLD_SETTINGS, f"the setting {'.'.join(keys)}", why)
    move.substitutions = settings.get("substitutions", {})
    merged = move.current(SETTINGS_FILE) if settings == before else dump_json(settings).decode()
    return move.settle(OLD_SETTINGS, written, SETTINGS_FILE, merged)


def _leaves(value: Any, keys: _Keys) -> Iterator[tuple[_Keys, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*keys, key))
    else:
        yield keys, value


def _merge(settings: dict[str, Any], place: _Keys, value: Any) -> str | None:
    """Why the value cannot be taken, if so. Lists are joined."""
    if place[0] == "traditions" and len(place) == 2:
        spelling = next((name for name in settings.get("traditions", ()) if label(name) == label(place[1])), place[1])
        place, value = ("traditions", spelling), [value] if isinstance(value, str) else value
    alone = value
    for key in reversed(place):
        alone = {key: alone}
    if faults := violations("settings", {"format_version": 1, **alone}):
        return faults[0].message.rstrip(".")
    holder = settings
    for key in place[:-1]:
        if not isinstance(holder := holder.setdefault(key, {}), dict):
            return f"{SETTINGS_FILE} has another {key}, which stays"
    here = holder.setdefault(place[-1], value)
    if isinstance(here, list) and isinstance(value, list):
        here += [item for item in value if item not in here]
    elif here != value:
        return f"{SETTINGS_FILE} has {here!r}, which stays"
    return None


def _copied(move: Move, written: Any) -> list[str]:
    """litgit's paths start at its own corpus, and must hold in a colleague's clone."""
    copies = []
    for name in written if isinstance(written, list) else [written]:
        path = move.old.inside(name) if isinstance(name, str) else None
        if path and (text := move.old.text(path)):
            copies.append(f"{KEPT}/{plain_name(path)}")
            move.write(copies[-1], text)
        else:
            why = "it cannot be read" if path else OUTSIDE
            remedy = f"Set expand.cited_from in {SETTINGS_FILE}"
            move.old.leave(OLD_SETTINGS, f"the setting bibliography.cited_from ({name})", f"{why}. {remedy}")
    return copies
