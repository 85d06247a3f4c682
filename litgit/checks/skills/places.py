"""Which libraries a change touches. The hook asks at every commit, so this goes by paths and imports little."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

SHELF = "libraries/"

_MASTER, _SKILLS, _LEDGER = "SKILL.md", ".agents/skills/", "fidelity-ledger/"
_NESTED = re.compile(r"(\A|.*?/)\.agents/skills(?:/([^/]+)|\Z)", re.DOTALL)
_IN_LEDGER = re.compile(r"(\A|.*?/)fidelity-ledger(?:/|\Z)", re.DOTALL)
_REFERENCE = re.compile(r"(references/)?reference-[^/]+\.md")


class Place(NamedTuple):
    prefix: str  # the project's path, with a closing slash unless it is empty
    skill: str | None = None  # one of several under `.agents/skills/`


def folders_above(path: str) -> Iterator[str]:
    parts = path.split("/")
    return ("".join(f"{part}/" for part in parts[:at]) for at in range(len(parts)))


def projects_around(touched: Iterable[str], files: Collection[str]) -> list[str]:
    """The prefixes at which a library may lie. `files` has each SKILL.md that is or was above a touched path."""
    touched, found = list(touched), set[str]()
    for path in (path for path in touched if "fidelity-ledger" in path or ".agents/skills" in path):
        found.update(match[1] for pattern in (_NESTED, _IN_LEDGER) if (match := pattern.match(path)))
    folders = {path.rpartition("/")[0] for path in touched}
    above = {prefix for folder in folders for prefix in folders_above(f"{folder}/" if folder else "")}
    found.update(prefix for prefix in above if prefix + _MASTER in files and not _NESTED.match(prefix))
    return sorted(found)


def libraries_at(prefixes: Iterable[str], paths: Collection[str], touched: Collection[str]) -> list[Place]:
    return [place for prefix in prefixes for place in _libraries_at(prefix, paths, touched)]


def _libraries_at(prefix: str, paths: Iterable[str], touched: Collection[str]) -> list[Place]:
    """An ordinary skill, with no book's reference and no ledger, is no library. Nor is a ledger alone, which lets
    a suite be committed before anything is distilled."""
    inside = {path.removeprefix(prefix) for path in paths if path.startswith(prefix)}
    changed = {path.removeprefix(prefix) for path in touched if path.startswith(prefix)}
    nested = _in_skills(inside)
    at_top = any(map(_REFERENCE.fullmatch, inside))
    if any(path.startswith(_LEDGER) for path in inside):
        has_skill = any(rest == _MASTER or _REFERENCE.fullmatch(rest) for _, rest in nested)
        return [Place(prefix)] if has_skill or at_top or _MASTER in inside else []
    # A change cannot escape by deleting the master, or the last reference.
    if (at_top and _MASTER in changed) or (_MASTER in inside and any(map(_REFERENCE.fullmatch, inside | changed))):
        return [Place(prefix)]
    # With no ledger, these are copies installed among other skills, and each stands alone.
    altered = _in_skills(changed)
    books = {name for name, rest in (*nested, *altered) if _REFERENCE.fullmatch(rest)}
    return [Place(prefix, name) for name in sorted(books & dict(nested).keys() & dict(altered).keys())]


def _in_skills(paths: Iterable[str]) -> list[tuple[str, str]]:
    """The skill's name, and the path within it."""
    return [path.removeprefix(_SKILLS).partition("/")[::2] for path in paths if path.startswith(_SKILLS)]
