"""Which libraries a change touches. The hook asks at every commit, so this goes by paths and imports little."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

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


def projects_around(touched: Iterable[str], has: Callable[[str], bool]) -> list[str]:
    """The prefixes at which a library may lie. `has` says whether a path is a file, or was until the change."""
    touched, found = list(touched), set()
    for path in (path for path in touched if "fidelity-ledger" in path or ".agents/skills" in path):
        found.update(match[1] for pattern in (_NESTED, _IN_LEDGER) if (match := pattern.match(path)))
    folders = {path.rpartition("/")[0] for path in touched}
    above = {prefix for folder in folders for prefix in folders_above(f"{folder}/" if folder else "")}
    found.update(prefix for prefix in above if has(prefix + _MASTER) and not _NESTED.match(prefix))
    return sorted(found)


def libraries_at(prefix: str, paths: Iterable[str], touched: Collection[str]) -> list[Place]:
    """An ordinary skill, with no book's reference and no ledger, is no library. Nor is a ledger alone, which lets
    a suite be committed before anything is distilled."""
    inside = {path.removeprefix(prefix) for path in paths if path.startswith(prefix)}
    changed = {path.removeprefix(prefix) for path in touched if path.startswith(prefix)}
    nested = [path.removeprefix(_SKILLS).partition("/") for path in inside if path.startswith(_SKILLS)]
    at_top = any(map(_REFERENCE.fullmatch, inside))
    if any(path.startswith(_LEDGER) for path in inside):
        has_skill = any(rest == _MASTER or _REFERENCE.fullmatch(rest) for _, _, rest in nested)
        return [Place(prefix)] if has_skill or at_top or _MASTER in inside else []
    if at_top and (_MASTER in inside or _MASTER in changed):
        return [Place(prefix)]
    # With no ledger, these are copies installed among other skills, and each stands alone.
    skills = sorted({name for name, _, rest in nested if _REFERENCE.fullmatch(rest)})
    return [Place(prefix, name) for name in skills if any(f"{p}/".startswith(f"{_SKILLS}{name}/") for p in changed)]
