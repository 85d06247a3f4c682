"""Which files and folders a library has, in its layout."""

import posixpath
import re
from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.checks.skills.subject import PUBLISHED_FILES, Subject
from litgit.libraries.layout import (
    LEDGER,
    MANIFEST,
    MASTER,
    READING_LEDGER,
    REFERENCE_NAME,
    REFERENCES,
    SKILLS,
    SUITE,
    TOPIC_INDEX,
)
from litgit.text.wording import counted, some_of

VALIDATION = f"{LEDGER}/validation.json"
# What a repository says to people about itself.
PAPERWORK = re.compile(r"(?i)(?:README|LICEN[CS]E|NOTICE|CHANGELOG|CONTRIBUTING|CITATION|SECURITY|CODE_OF_CONDUCT)\b.*")
_FOR_AGENTS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_TO_THE_TOP = "../.."


def check_folders(subject: Subject) -> Iterator[Problem]:
    if subject.layout in ("nested", "published-repo") and not subject.is_picked and len(subject.skills) > 1:
        found = f"{counted(len(subject.skills), 'skill')} ({some_of(subject.skills)})"
        yield Problem(SKILLS, 1, "skill-count", f"there are {found}. A project holds one: move the others out.")
    if subject.layout == "nested" and not subject.skills:
        yield Problem(SKILLS, 1, "skill-count", f"there is no skill here. Put it in {SKILLS}/NAME/.")
        return
    if subject.layout == "published-repo":
        yield from _published(subject)
    yield from _missing(subject)
    if subject.layout == "oldest":
        message = f"the references lie beside {MASTER}, as in the oldest layout. Move them into {REFERENCES}/."
        yield Problem(subject.master_path, 1, "skill-older", message)
    if not subject.has_own_shape:
        yield from _in_the_root(subject)
        yield from _in_references(subject) if subject.layout != "oldest" else ()


def _missing(subject: Subject) -> Iterator[Problem]:
    files = subject.files
    if files.kind(subject.root) == "link":
        message = "this is a link, which litgit does not follow. Check the folder that it leads to."
        yield Problem(subject.root, 1, "skill-unreadable", message)
        return
    if files.kind(subject.master_path) in (None, "folder"):
        alike = [name for name in files.entries(subject.root) if name != MASTER and name.upper() == MASTER.upper()]
        remedy = f"Rename {alike[0]}." if alike else "`litgit skill new` lays out a library."
        yield Problem(subject.master_path, 1, "skill-missing", f"there is no {MASTER}. {remedy}")
    if not (subject.standard or subject.adopted):
        lack = "it has no reference-*.md" if files.kind(subject.shelf) == "folder" else "there is no such folder"
        message = f"{lack}, and a library needs at least one book. Name each reference-<author>-<concept>.md."
        yield Problem(subject.shelf or ".", 1, "skill-missing", message)
    for path, book in subject.entries.items():
        if not files.kind(path):
            message = f"it lists {book.reference}, which is not there. Restore the file, or correct the entry."
            yield Problem(MANIFEST, 1, "skill-manifest", message)


def _in_the_root(subject: Subject) -> Iterator[Problem]:
    is_published, is_oldest = subject.layout == "published-repo", subject.layout == "oldest"
    for name, kind in subject.files.entries(subject.root).items():
        path = subject.in_root(name)
        is_hidden = name.startswith(".") and not (subject.root and kind == "folder")
        if is_hidden or name == MASTER or (name == REFERENCES and not is_oldest) or path in subject.adopted:
            continue
        if kind == "folder":
            if not (path == LEDGER and (is_published or _is_tools_ledger(subject))):
                yield from _folder(subject, path)
        elif REFERENCE_NAME.fullmatch(name):
            if not is_oldest:
                message = f"this reference lies beside {MASTER}. Move it into {REFERENCES}/, and mend its link."
                yield Problem(path, 1, "skill-folder", message)
        elif not (is_published and (name in _FOR_AGENTS or PAPERWORK.fullmatch(name))) and path != topic_file(subject):
            message = f"a skill's folder holds only {MASTER} and {REFERENCES}/. Move this file out, or delete it."
            yield Problem(path, 1, "skill-stray", message)


def topic_file(subject: Subject) -> str:
    return posixpath.join(subject.shelf, posixpath.basename(TOPIC_INDEX))


def _is_tools_ledger(subject: Subject) -> bool:
    """In the root layout litgit has nowhere else to put what it records, and must not fail a library for that."""
    return any(map(subject.files.kind, (VALIDATION, MANIFEST, SUITE, READING_LEDGER)))


def _in_references(subject: Subject) -> Iterator[Problem]:
    for name, kind in subject.files.entries(subject.shelf).items():
        path = f"{subject.shelf}/{name}"
        if kind == "folder":
            yield from _folder(subject, path)
        elif not name.startswith(".") and path not in (*subject.standard, *subject.adopted, topic_file(subject)):
            message = f"{REFERENCES}/ holds only reference-<slug>.md and topic-index.md. Rename this, or move it out."
            yield Problem(path, 1, "skill-stray", message)


def _folder(subject: Subject, path: str) -> Iterator[Problem]:
    if not any(reference.startswith(f"{path}/") for reference in subject.adopted):
        remedy = f"Move the skill to {SKILLS}/NAME/." if path == LEDGER else "Fold it into a reference, or move it out."
        yield Problem(path, 1, "skill-folder", f"a skill has no folder but {REFERENCES}/. {remedy}")


def discovery_entry(subject: Subject) -> str | None:
    """The link by which agents find a published library. Without `core.symlinks`, git has made it a plain file."""
    names = [name for name in subject.files.entries(SKILLS) if not name.startswith(".")]
    names.sort(key=lambda name: subject.files.kind(f"{SKILLS}/{name}") != "link")
    return f"{SKILLS}/{names[0]}" if names else None


def _published(subject: Subject) -> Iterator[Problem]:
    entry = discovery_entry(subject)
    target = subject.files.link_target(entry) if entry else None
    if target is None or posixpath.normpath(target) != _TO_THE_TOP:
        fault = "there is no link here" if not entry else f"it leads to {target}" if target else "this is no link"
        remedy = f"Make it one to the top: `ln -s {_TO_THE_TOP} {entry or f'{SKILLS}/NAME'}`."
        if entry and subject.files.kind(entry) == "file" and subject.content(entry) == _TO_THE_TOP.encode():
            remedy = f"Git checked it out as a file: `git config core.symlinks true`, then `git restore {entry}`."
        yield Problem(entry or SKILLS, 1, "skill-published", f"{fault}, so agents do not find the skill. {remedy}")
    for path in (*PUBLISHED_FILES, LEDGER):
        is_filled = any(subject.files.walk(path)) if path == LEDGER else (subject.content(path) or b"").strip()
        if not is_filled:
            state = "empty" if subject.files.kind(path) else "missing"
            yield Problem(path, 1, "skill-published", f"this is {state}, and a published repository needs it.")
