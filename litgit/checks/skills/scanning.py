"""The injection scan over each file of a library that an agent loads."""

import posixpath
from collections.abc import Collection, Iterator

from litgit.checks.injection.agent_files import agent_files
from litgit.checks.injection.flags import NO_TEXT, flags_in_file
from litgit.checks.injection.scanning import problem_of, unscanned
from litgit.checks.problem import Problem
from litgit.checks.skills.folders import PAPERWORK
from litgit.checks.skills.router import destination, links_in
from litgit.checks.skills.subject import Subject
from litgit.libraries.layout import LEDGER, SKILLS
from litgit.text.injection import ScanTimeoutError
from litgit.text.wording import counted


def loaded_files(subject: Subject) -> list[str]:
    """The skill's own, whatever its master links to, and the project's instructions to agents."""
    files, master = subject.files, subject.master
    if subject.root:
        own = list(files.walk(subject.root))
    else:
        top = [name for name in files.entries("") if not (name[0] == "." or name == LEDGER or PAPERWORK.match(name))]
        own = [path for name in top for path in (files.walk(name) if files.kind(name) == "folder" else [name])]
    links = links_in(master, 1, len(master.lines)) if master else ()
    own += [path for _, to in links if (path := destination(subject, to)) and files.kind(path) in ("file", "link")]
    if not subject.is_picked:
        folders = [name for name, kind in files.entries("").items() if kind == "folder" and _is_for_agents(name)]
        beside = [name for name, kind in files.entries("").items() if kind != "folder"]
        own += agent_files([*beside, *(path for name in folders for path in files.walk(name))])
    followed = (_followed(subject, path) for path in own)
    return sorted({path for path in followed if path is not None and not NO_TEXT.search(path)})


def _followed(subject: Subject, path: str) -> str | None:
    """What holds a link's words, if that is in the project. None for a link to the skill itself."""
    target = subject.files.link_target(path)
    if target is None:
        return path
    holder = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
    if holder in (subject.root or ".", SKILLS):
        return None
    return holder if not holder.startswith("/") and subject.files.kind(holder) == "file" else path


def _is_for_agents(folder: str) -> bool:
    return folder.startswith(".") and bool(agent_files([f"{folder}/prompts/"]))


def check_loaded(subject: Subject, accepted: Collection[str]) -> Iterator[Problem]:
    excused = 0
    for path in loaded_files(subject):
        if subject.files.kind(path) == "link":
            yield unscanned(path, "it is a link that litgit cannot follow")
            continue
        known = len(subject.faults)
        if subject.text(path) is None:
            # The contract's own files have been read by now. Another that is no text is only a gap in the scan.
            yield from (unscanned(path, "it cannot be read as text") for _ in subject.faults[known:])
            del subject.faults[known:]
            continue
        try:
            flags = flags_in_file(path, subject.content(path) or b"")
        except ScanTimeoutError:
            yield unscanned(path, "it ran out of time")
            continue
        excused += sum(flag.hash in accepted for flag in flags)
        yield from (problem_of(path, flag, is_loaded=True) for flag in flags if flag.hash not in accepted)
    if excused:
        passages = counted(excused, "flagged passage is", "flagged passages are")
        subject.unchecked.append(f"{passages} not reported, since someone has accepted the words as harmless.")
