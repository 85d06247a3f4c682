"""`litgit project`, and what its commands and the `--project` flags share."""

from argparse import Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from litgit.cli.output import NOTHING_CHANGED, nearby, note, say, say_lines, warn
from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError
from litgit.project.subindex import SUB_INDEX, read_sub_index
from litgit.text.wording import counted, some_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from litgit.importing.decision import ImportItem
    from litgit.project.changing import ProjectChange
    from litgit.project.scope import ProjectScope

NO_SUB_INDEX = f"This project has no {SUB_INDEX}"


def run(arguments: Namespace) -> int:
    from litgit.cli.commands import project_list

    return project_list.run(arguments)


def change_as_json(change: "ProjectChange") -> dict[str, Any]:
    return {**asdict(change), "path": str(change.path)}


def print_change(change: "ProjectChange", *, dry_run: bool = False) -> None:
    if dry_run and change.diff:
        say_lines(change.diff)
    for item in change.items:
        say(f"{item.status:9} {item.doc_id}")
    warn(change.warnings)
    if dry_run:
        say(NOTHING_CHANGED)
    elif change.diff:
        say(f"{'Made' if change.created else 'Changed'} {nearby(change.path)}, which is yours to commit.")


def scope_for(corpus: Corpus, *, is_search: bool = True) -> "ProjectScope | None":
    """What `--project` stands for, with a note of where that is more than the entries name."""
    from litgit.project.scope import project_scope

    scope = project_scope(corpus)
    if scope is None:
        note(f"{NO_SUB_INDEX}, so --project takes the whole corpus.")
    elif is_search and scope.widened:
        entries = counted(len(scope.widened), "entry names", "entries name")
        note(f"{entries} a section ({some_of(scope.widened)}); the whole of its source is searched.")
    return scope


def require_sound_sub_index(arguments: Namespace) -> None:
    """Before an import, which should not be half done for want of it."""
    if arguments.project:
        read_sub_index()
    elif arguments.reason is not None:
        raise LitgitError("--reason is for --project")


def list_imported(corpus: Corpus, items: "Sequence[ImportItem]", arguments: Namespace) -> dict[str, Any]:
    """What `import --project` adds to the JSON. A failure is told there, since the import itself stands."""
    from litgit.project.imported import add_imported, imported_ids

    if arguments.dry_run:
        ids = list(imported_ids(items))
        note(f"Would list in {SUB_INDEX}, where not yet there: {some_of(ids, 10) or 'nothing'}")
        return {"would_list": ids}
    try:
        change = add_imported(corpus, items, reason=arguments.reason)
    except LitgitError as error:
        note(f"litgit: the import stands, but its sources were not added to the project: {error}")
        return {"error": str(error)}
    added = sum(item.status == "added" for item in change.items)
    warn(change.warnings if arguments.reason else [line for line in change.warnings if "listed already" not in line])
    there = f"; {len(change.items) - added:,} listed already" if len(change.items) > added else ""
    if added:
        note(f"Added {counted(added, 'entry', 'entries')} to {nearby(change.path)}, which is yours to commit{there}.")
    else:
        note(f"Added nothing to {nearby(change.path)}{there}.")
    return change_as_json(change)
