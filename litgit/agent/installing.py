"""Putting litgit's own Agent Skills where an agent finds them. They are no part of a corpus, and are not committed."""

import contextlib
import itertools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from litgit import __version__
from litgit.agent.stamping import checksum, is_later, split_stamp, stamped
from litgit.corpus.cache import write_atomically
from litgit.errors import LitgitError, describe_os_error
from litgit.git.repository import find_repository
from litgit.libraries.layout import LEDGER, MASTER, OWN_SKILLS, SKILLS
from litgit.resources import read_resource

HOST_FOLDERS = (SKILLS, ".claude/skills", ".github/skills")
_PREFIX = "litgit-"
_MOST_BYTES = 1 << 20

State = Literal["missing", "current", "outdated", "newer", "retired", "edited", "foreign", "blocked"]
Action = Literal["installed", "updated", "replaced", "removed", "unchanged", "kept", "failed"]
_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class AgentSkill:
    name: str
    path: Path
    state: State  # as it was found
    version: str | None = None  # of the litgit that wrote it
    reason: str | None = None
    link: Path | None = None  # through which it is read, and never written
    action: Action | None = None
    copy: Path | None = None  # of what `force` displaced


@dataclass(frozen=True)
class SkillsReport:
    folder: Path
    skills: list[AgentSkill]
    dry_run: bool = False

    @property
    def is_done(self) -> bool:
        return not any(skill.action in ("kept", "failed") for skill in self.skills)


def skill_text(name: str) -> str:
    """As it ships, without a stamp."""
    return read_resource("skills", f"{name}/{MASTER}")


def installed_skills(folder: _Path | None = None, *, around: Path | None = None) -> list[SkillsReport]:
    """Of the folder; or else of the default one, and of each other host's that has any."""
    root = _root(around)
    folders = [root / host for host in HOST_FOLDERS] if folder is None else [Path(os.path.abspath(folder))]
    reports = [SkillsReport(place, [_inspect(place, name) for name in _names_in(place)]) for place in folders]
    return [report for report in reports if any(s.state != "missing" for s in report.skills)] or reports[:1]


def install_skills(
    names: Sequence[str] = (),
    folder: _Path | None = None,
    *,
    around: Path | None = None,
    force: bool = False,
    dry_run: bool = False,
) -> SkillsReport:
    """All, unless some are named. The default folder is at the root of the repository `around` a path, or here."""
    place = _writable_folder(folder, around)
    if (root := _library_holding(place)) is not None:
        raise LitgitError(
            f"{root} is a skill library, whose {SKILLS}/ holds one skill. Name another folder with --dir."
        )
    found = [_inspect(place, name) for name in _chosen(names, OWN_SKILLS)]
    return SkillsReport(place, [_carry_out(_install, _to_install(s, force), dry_run) for s in found], dry_run)


def uninstall_skills(
    names: Sequence[str] = (),
    folder: _Path | None = None,
    *,
    around: Path | None = None,
    force: bool = False,
    dry_run: bool = False,
) -> SkillsReport:
    """A stranger's skill stays even with `force`, as does any other file in a skill's folder."""
    place = _writable_folder(folder, around)
    found = [_inspect(place, name) for name in _chosen(names, _names_in(place))]
    return SkillsReport(place, [_carry_out(_remove, _to_remove(s, force), dry_run) for s in found], dry_run)


def _root(around: Path | None) -> Path:
    here = (around or Path.cwd()).resolve()
    repository = find_repository(here)
    return repository.root if repository else here


def _writable_folder(folder: _Path | None, around: Path | None) -> Path:
    """A clone brings its links with it, so none may lead a write out of the repository, or into git's files."""
    if folder is not None and not os.fspath(folder):
        raise LitgitError("the folder's name is empty")
    root = _root(around)
    place = root / SKILLS if folder is None else Path(os.path.abspath(os.path.expanduser(folder)))
    real = Path(os.path.realpath(place))
    is_inside = real.is_relative_to(root) and ".git" not in (part.lower() for part in real.relative_to(root).parts)
    if real != place and place.is_relative_to(root) and not is_inside:
        raise LitgitError(f"{place} leads through a link to {real}. If you mean that folder, name it with --dir.")
    nearest = next(path for path in (real, *real.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise LitgitError(f"{nearest} is not a folder. Name one with --dir.")
    return place


def _library_holding(place: Path) -> Path | None:
    is_nested = place.as_posix().endswith(f"/{SKILLS}")
    return place.parents[1] if is_nested and (place.parents[1] / LEDGER).is_dir() else None


def _names_in(place: Path) -> list[str]:
    """Those that ship, and those that another version of litgit left."""
    others = sorted(path.name for path in place.glob(f"{_PREFIX}*") if path.name not in OWN_SKILLS)
    return [*OWN_SKILLS, *(name for name in others if _inspect(place, name).state in ("retired", "newer"))]


def _chosen(names: Sequence[str], known: Sequence[str]) -> list[str]:
    chosen = [name if name in known else _PREFIX + name for name in names]
    for given, name in zip(names, chosen, strict=True):
        if name not in known:
            raise LitgitError(f"there is no skill {given!r}. There are {', '.join(known)}.")
    return list(dict.fromkeys(chosen or known))


def _inspect(place: Path, name: str) -> AgentSkill:
    file = place / name / MASTER
    skill = AgentSkill(name, file, "missing")
    try:
        skill = replace(skill, link=next((path for path in (file.parent, file) if path.is_symlink()), None))
        if file.is_file():
            with file.open("rb") as opened:
                return _judged(skill, opened.read(_MOST_BYTES))
        if skill.link or file.exists() or (file.parent.exists() and not file.parent.is_dir()):
            return replace(skill, state="blocked", reason="something that is no skill is in its place")
    except OSError as error:
        return replace(skill, state="blocked", reason=f"it cannot be read: {describe_os_error(error)}")
    return skill


def _judged(skill: AgentSkill, content: bytes) -> AgentSkill:
    text, stamp = split_stamp(content)
    skill = replace(skill, version=stamp.version if stamp else None)
    if skill.name in OWN_SKILLS and text == skill_text(skill.name):
        return replace(skill, state="current")
    if stamp is None and b"litgit-checksum" not in content:
        return replace(skill, state="foreign", reason="it has no stamp of litgit's")
    # A copy under another name is somebody's own.
    if stamp is None or stamp.checksum != checksum(text) or f"\nname: {skill.name}\n" not in text:
        return replace(skill, state="edited", reason="it was changed after litgit wrote it")
    if is_later(stamp.version, __version__):
        return replace(skill, state="newer", reason=f"litgit {stamp.version} wrote it, and this is {__version__}")
    return replace(skill, state="outdated" if skill.name in OWN_SKILLS else "retired")


def _to_install(skill: AgentSkill, force: bool) -> AgentSkill:
    if skill.state == "current":
        return replace(skill, action="unchanged")
    if skill.link or skill.state == "blocked":
        return _out_of_reach(skill)
    if skill.state in ("missing", "outdated"):
        return replace(skill, action="installed" if skill.state == "missing" else "updated")
    return replace(skill, action="replaced", copy=_free_name(skill.path)) if force else replace(skill, action="kept")


def _to_remove(skill: AgentSkill, force: bool) -> AgentSkill:
    if skill.state in ("missing", "foreign"):
        return replace(skill, action="unchanged")
    if skill.link or skill.state == "blocked":
        return _out_of_reach(skill)
    if skill.state != "edited":
        return replace(skill, action="removed")
    return replace(skill, action="removed", copy=_free_name(skill.path)) if force else replace(skill, action="kept")


def _out_of_reach(skill: AgentSkill) -> AgentSkill:
    reason = f"{skill.link.name} is a link, and litgit writes through none" if skill.link else skill.reason
    return replace(skill, action="failed", reason=reason)


def _free_name(file: Path) -> Path:
    """One that no host loads as a skill."""
    names = (file.with_name(f"{file.name}.old-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _carry_out(change: Callable[[AgentSkill], None], skill: AgentSkill, dry_run: bool) -> AgentSkill:
    if dry_run or skill.action in ("unchanged", "kept", "failed"):
        return skill
    try:
        if skill.copy:
            write_atomically(skill.copy, skill.path.read_bytes(), durable=True)
        change(skill)
    except OSError as error:
        return replace(skill, action="failed", reason=describe_os_error(error), copy=None)
    return skill


def _install(skill: AgentSkill) -> None:
    skill.path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(skill.path, stamped(skill_text(skill.name), __version__).encode())


def _remove(skill: AgentSkill) -> None:
    skill.path.unlink()
    with contextlib.suppress(OSError):  # it holds somebody's files
        skill.path.parent.rmdir()
