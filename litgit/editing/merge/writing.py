"""Bringing a group's notes, routes and cards together in the survivor's folder."""

import re
from pathlib import PurePosixPath

from litgit.corpus.layout import source_of, text_path
from litgit.corpus.record import Record
from litgit.editing.belongings import in_folder
from litgit.editing.merge.group import Group
from litgit.editing.workspace import Workspace
from litgit.knowledge.excerpts import is_draft
from litgit.knowledge.files import readable
from litgit.knowledge.guides import guide_path
from litgit.text.decoding import DecodingError, decode

_FRONT_MATTER = re.compile(r"\A---\n(.*?\n)(?:---|\.\.\.)\n", re.DOTALL)


def gather_writing(space: Workspace, group: Group, files: dict[str, bytes]) -> set[str]:
    """Changes `files`, which holds what is to be written so far. Gives the paths to remove."""
    drafts = _drafts_to_drop(space, group)
    for path in drafts:
        files.pop(path, None)
    _carry_writing(space, group, files, drafts)
    if drafts:
        _draft_again(space, group, files, drafts)
    return {*group.merge.files, *(path for path in drafts if path not in files)}


def _drafts_to_drop(space: Workspace, group: Group) -> set[str]:
    """Routes that may have been drafted from a text, where the survivor's is local."""
    shared = [s for s in (group.keep, *group.others) if group.is_local and space.catalog[s].fulltext != "local"]
    routes = readable(space.tree, [guide_path(source_id, "route") for source_id in shared])
    return {path for path, route in routes if space.head.stamp(path) and is_draft(source_of(path) or "", route)}


def _draft_again(space: Workspace, group: Group, files: dict[str, bytes], dropped: set[str]) -> None:
    """From the record alone, unless the survivor has another route."""
    from litgit.knowledge.drafting import draft_route

    path = guide_path(group.keep, "route")
    has_route = path in files or (path not in dropped and space.tree.stamp(path))
    if not has_route and (draft := draft_route(group.keep, Record(group.fields), "")):
        files[path] = draft.encode()


def _carry_writing(space: Workspace, group: Group, files: dict[str, bytes], dropped: set[str]) -> None:
    """Put the others' files into the survivor's folder, in `files`. Markdown goes after what is there."""

    def current(path: str) -> bytes | None:
        if path in files or path in dropped:
            return files.get(path)
        return space.content(path)

    for source_id in (group.keep, *group.others):
        hashes = group.text_hashes(source_id)
        for path in space.files_of(source_id)[0]:
            content = None if path == text_path(source_id) else current(path)
            if content is None:
                continue
            if hashes and path.endswith("/card.md"):  # its lines have all been found in the text that stays
                files[path] = content = content.replace(hashes[0].encode(), hashes[1].encode())
            if source_id != group.keep:
                files.pop(path, None)
                target = in_folder(path, group.keep)
                together = _together(current(target), content, source_id, path.endswith(".md"))
                if together is None:
                    target = str(PurePosixPath(target).with_stem(f"{PurePosixPath(target).stem}.{source_id}"))
                files[target], group.merge.files[path] = together or content, target


def _together(mine: bytes | None, theirs: bytes, source_id: str, is_markdown: bool) -> bytes | None:
    """One file with the content of both, if there can be one."""
    if not mine or mine == theirs:
        return theirs
    if not is_markdown:
        return None
    try:
        first, second = decode(mine).text, decode(theirs).text
    except DecodingError:
        return None
    body = _FRONT_MATTER.sub(r"```yaml\n\1```\n", second).strip("\n")
    return f"{first.rstrip()}\n\n## Merged from another record of this work ({source_id})\n\n{body}\n".encode()
