"""Making a sub-index, and adding and removing its entries. It is the project's file, so nothing is committed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import dump_json
from litgit.corpus.sources import resolve_source
from litgit.errors import LitgitError, NotFoundError
from litgit.project.resolving import Resolver, Target
from litgit.project.saving import save_sub_index, sub_index_lock
from litgit.project.splicing import reason_key, with_entries, without_entries
from litgit.project.subindex import SUB_INDEX, SubIndex, parse_sub_index, project_root, read_sub_index
from litgit.text.cleaning import clean_text

_WITHOUT_A_CORPUS = f"No corpus could be opened to look it up in, so give the doc_id as {SUB_INDEX} has it."


class Addition(NamedTuple):
    name: str
    reason: str | None = None


@dataclass(frozen=True)
class ChangedEntry:
    doc_id: str
    status: Literal["added", "unchanged", "removed"]
    entry: Any  # as it stands, or stood, in the file


@dataclass(frozen=True)
class ProjectChange:
    path: Path
    created: bool = False
    items: list[ChangedEntry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    diff: str = ""


def init_project(corpus: Corpus | None, folder: Path | None = None, *, name: str | None = None) -> ProjectChange:
    """Make an empty sub-index. One that is there is left as it is."""
    root = project_root(folder)
    with sub_index_lock(root):
        if read_sub_index(root):
            return ProjectChange(root / SUB_INDEX)
        save_sub_index(_empty(corpus, root, name))
    return ProjectChange(root / SUB_INDEX, created=True)


def add_to_project(
    corpus: Corpus, additions: Sequence[Addition], folder: Path | None = None, *, dry_run: bool = False
) -> ProjectChange:
    """Append those that the sub-index lacks, making it if need be. A name that means no source stops them all."""
    root, resolver = project_root(folder), Resolver(corpus)
    wanted = [(*_meant(resolver, name), clean_text(reason or "").strip()) for name, reason in additions]
    with sub_index_lock(root):
        before = read_sub_index(root)
        index = before or _empty(corpus, root)
        listed = {resolver.target(entry.doc_id).place: entry for entry in reversed(index.entries)}
        key, items, warnings = reason_key(index), [], []
        added: dict[str | None, dict[str, str]] = {}
        for doc_id, target, reason in wanted:
            if entry := listed.get(target.place):
                items.append(ChangedEntry(entry.name, "unchanged", entry.written))
                if reason and reason != entry.reason:
                    warnings.append(f"{entry.name} is listed already, and keeps its entry; edit the file to change it")
            elif target.place not in added:
                added[target.place] = {"doc_id": doc_id, key: reason} if reason else {"doc_id": doc_id}
                items.append(ChangedEntry(doc_id, "added", added[target.place]))
                warnings += [] if reason else [f"{doc_id} has no reason, which `litgit project check` will report"]
                if target.source and target.source.retracted:
                    warnings.append(f"{doc_id} was {target.source.retracted}")
        if not added:
            return ProjectChange(index.path, False, items, warnings)
        after = with_entries(index, list(added.values()))
        if not dry_run:
            save_sub_index(after)
    return ProjectChange(index.path, before is None, items, warnings, _diff(before, after))


def remove_from_project(
    corpus: Corpus | None, names: Sequence[str], folder: Path | None = None, *, dry_run: bool = False
) -> ProjectChange:
    """Take out the entries written so; failing that, and given a corpus, those that mean the same."""
    root = project_root(folder)
    with sub_index_lock(root):
        index = read_sub_index(root)
        if index is None:
            return ProjectChange(root / SUB_INDEX, warnings=[f"there is no {SUB_INDEX}, so nothing was removed"])
        numbers = {number for name in names for number in _numbers(corpus, index, name.strip())}
        after = without_entries(index, numbers)
        if not dry_run:
            save_sub_index(after)
    gone = [ChangedEntry(entry.name, "removed", entry.written) for entry in index.entries if entry.number in numbers]
    return ProjectChange(index.path, items=gone, diff=_diff(index, after))


def _numbers(corpus: Corpus | None, index: SubIndex, name: str) -> list[int]:
    numbers = [entry.number for entry in index.entries if entry.doc_id == name]
    if not numbers and corpus:
        resolver = Resolver(corpus)
        with suppress(NotFoundError):
            place = resolver.target(name).place or resolve_source(resolver.catalog, name).id
            numbers = [entry.number for entry in index.entries if resolver.target(entry.doc_id).place == place]
    if not numbers:
        advice = "`litgit project list` shows them." if corpus else _WITHOUT_A_CORPUS
        raise NotFoundError(f"no entry names {name!r}, so nothing was removed. {advice}")
    return numbers


def _meant(resolver: Resolver, name: str) -> tuple[str, Target]:
    """What to write for a name that was typed: the whole id, unless it is a section's."""
    target = resolver.target(name.strip())
    if target.section:
        return name.strip(), target
    try:
        source = target.source or resolve_source(resolver.catalog, name)
    except NotFoundError as error:
        raise LitgitError(str(error)) from None
    return source.id, Target(source)


def _empty(corpus: Corpus | None, root: Path, name: str | None = None) -> SubIndex:
    # A path from the project holds on other machines only if the corpus lies in it, or beside it.
    is_near = corpus is not None and (corpus.root.is_relative_to(root) or corpus.root.parent == root.parent)
    place = Path(os.path.relpath(corpus.root, root)).as_posix() if corpus and is_near else None
    fields: dict[str, Any] = {"project": clean_text(name or root.name), "literature_dir": place, "entries": []}
    return parse_sub_index(root, dump_json(fields))


def _diff(before: SubIndex | None, after: SubIndex) -> str:
    from difflib import unified_diff

    from litgit.text.decoding import decode

    old, new = (decode(index.content).text.removesuffix("\n").split("\n") if index else [] for index in (before, after))
    return "\n".join(unified_diff(old, new, f"a/{SUB_INDEX}" if before else "/dev/null", f"b/{SUB_INDEX}", lineterm=""))
