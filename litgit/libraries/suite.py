"""`acceptance-suite.json`: the tasks that a library is measured by, fixed before any book is distilled."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from litgit.corpus.jsonfile import JsonError, parse_json
from litgit.errors import LitgitError
from litgit.libraries.layout import READING_LEDGER, RESULTS, SUITE, Library, parse_json_file
from litgit.libraries.manifest import Manifest, content_hash_of, load_manifest, save_manifest
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.results import (
    STAND_IN,
    Standing,
    differing,
    has_hash,
    is_runtime_file,
    portable_hash,
    runtime_files,
    standing_of,
)
from litgit.text.wording import some_of

Phase = Literal["development", "final"]
PHASES: tuple[Phase, ...] = ("development", "final")
KINDS = ("apply", "inapplicable", "disagreement", "unsupported")
WRITTEN_LATE = "written_after_distilling"

_BASELINE = "(baseline_prompt)"  # its place among the frozen tasks


@dataclass(frozen=True, kw_only=True)
class Task:
    id: str
    kind: str
    prompt: str
    criteria: dict[str, str]
    references_required: bool = False
    qualification_criteria: Sequence[str] = ()
    partition: Phase = "development"
    group: str = ""
    general: bool = False  # litgit's own wording, which nobody has sharpened
    added_for: str = ""  # the slug of a book that came after the first ones


@dataclass(frozen=True)
class Suite:
    version: int
    baseline_prompt: str
    tasks: list[Task]
    hash: str
    is_late: bool = False  # it says that it was written for a library that existed already

    def of(self, phase: str) -> list[Task]:
        return [task for task in self.tasks if task.partition == phase]


def parse_suite(content: bytes) -> Suite:
    value = parse_json_file(SUITE, content)
    if faults := suite_faults(value):
        raise LitgitError("\n".join(f"{SUITE}: {fault}" for fault in faults[:10]))
    is_late = bool(value.get(WRITTEN_LATE))
    return Suite(int(value["version"]), value["baseline_prompt"], _tasks_in(value), portable_hash(content), is_late)


def load_suite(library: Library) -> Suite:
    content = library.read_bytes(SUITE)
    if content is None:
        raise LitgitError(f"there is no {SUITE} in {library.project}. `litgit skill evaluate --new-suite` writes one.")
    return parse_suite(content)


def suite_faults(value: Any) -> list[str]:
    from litgit.corpus.schema import violations

    if faults := [message for _, message in violations("acceptance-suite", value)]:
        return faults
    if value["version"] == 2:
        needs = {"partition": "development or final", "group": "a name that tasks on one scenario share"}
        faults = [
            f"tasks[{at}].{key} is missing. Add it: {what}."
            for at, task in enumerate(value["tasks"])
            for key, what in needs.items()
            if key not in task
        ]
    return faults or list(_broken_rules(_tasks_in(value), value["version"]))


def lacks_of(tasks: Sequence[Task]) -> list[str]:
    """What these tasks need to be a whole partition."""
    lacks = [f"a task of kind {kind}" for kind in KINDS if all(task.kind != kind for task in tasks)]
    return lacks if any(task.references_required for task in tasks) else [*lacks, "a task with references_required"]


def results_standing(library: Library | Mapping[str, bytes], skill_root: str = ".") -> Standing:
    """Of a library on disk, or of its files by path from the project, with SKILL.md in `skill_root`."""
    if isinstance(library, Library):
        read = library.read_bytes
        return standing_of(read(RESULTS), read(SUITE), runtime_files(library), read(STAND_IN))
    prefix = "" if skill_root in ("", ".") else f"{skill_root}/"
    inside = {path.removeprefix(prefix): path for path in library if path.startswith(prefix)}
    files = {name: library[path] for name, path in inside.items() if is_runtime_file(name)}
    return standing_of(library.get(RESULTS), library.get(SUITE), files, library.get(STAND_IN))


def freeze_suite(library: Library, *, amend: bool = False, dry_run: bool = False) -> None:
    """Adopts the edits that no book can have informed, and refuses others unless `amend` puts them on record."""
    manifest = load_manifest(library)
    if manifest.suite_hash is None and (not manifest.books or library.read_bytes(SUITE) is None):
        return  # made by another tool, or with no suite: there is no record to hold it to
    if library.read_bytes(SUITE) is None:
        raise LitgitError(f"{SUITE} was frozen, and is gone. Bring it back, as with `git restore {SUITE}`.")
    suite = load_suite(library)
    late = [] if has_hash(library.read_bytes(SUITE), manifest.suite_hash) else _late_edits(library, manifest, suite)
    if late and not (amend or suite.is_late):
        raise LitgitError(
            f"{SUITE} changed after distilling began ({some_of(late)}), so it could be fitted to the library. "
            f"Put it back, as with `git restore {SUITE}`, or keep the change with "
            "`litgit skill evaluate --refreeze`, which every later report will mention."
        )
    amended = manifest.suite_amended or bool(late)
    frozen = replace(manifest, suite_hash=suite.hash, frozen_tasks=_fingerprints(suite), suite_amended=amended)
    if frozen != manifest and not dry_run:
        save_manifest(library, frozen)


def _tasks_in(value: Mapping[str, Any]) -> list[Task]:
    known = set(Task.__dataclass_fields__) - ({"partition", "group"} if value["version"] == 1 else set())
    return [Task(**{key: task[key] for key in known if key in task}) for task in value["tasks"]]


def _broken_rules(tasks: Sequence[Task], version: int) -> Iterator[str]:
    for name, count in Counter(task.id for task in tasks).items():
        if count > 1:
            yield f"{count} tasks have the id {name!r}. Give each its own."
    for task in tasks:
        for name in task.qualification_criteria:
            if name not in task.criteria:
                yield f"task {task.id!r} has {name!r} in qualification_criteria, but no criterion of that name."
    for phase in PHASES[: int(version)]:
        for lack in lacks_of([task for task in tasks if task.partition == phase]):
            yield f"the {f'{phase} partition' if version == 2 else 'suite'} needs {lack}."
    development, final = ({task.group for task in tasks if task.partition == phase} for phase in PHASES)
    for group in sorted(development & final):
        yield f"the group {group!r} is in both partitions. Keep a scenario's tasks in one."


def _fingerprints(suite: Suite) -> dict[str, str]:
    """Each starts with the book that its task was added for, so that an old task cannot pose as a new book's."""
    parts = [(_BASELINE, "", suite.baseline_prompt), *((task.id, task.added_for, asdict(task)) for task in suite.tasks)]
    return {
        name: f"{book}:{content_hash_of(json.dumps(part, sort_keys=True).encode())[-16:]}".removeprefix(":")
        for name, book, part in parts
    }


def _late_edits(library: Library, manifest: Manifest, suite: Suite) -> list[str]:
    begun = _books_begun(library, manifest)
    if not begun:
        return []
    if not manifest.frozen_tasks:
        return ["its hash differs"]
    waiting = {book.slug for book in manifest.books} - begun
    now = _fingerprints(suite)
    versions = now | manifest.frozen_tasks
    return [name for name in differing(manifest.frozen_tasks, now) if versions[name].rpartition(":")[0] not in waiting]


def _books_begun(library: Library, manifest: Manifest) -> set[str]:
    """Those that were read through the ledger, or whose reference is written."""
    texts = {book.slug: library.read(library.in_root(book.reference)) for book in manifest.books}
    begun = {slug for slug, text in texts.items() if text and not is_unwritten(text)}
    try:
        ledger = parse_json(library.read_bytes(READING_LEDGER) or b"{}")
        return begun | {read["source"] for read in ledger.get("reads", [])}
    except (JsonError, AttributeError, KeyError, TypeError):
        return set(texts)  # a ledger that cannot be read may hold anything
