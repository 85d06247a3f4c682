"""git's merge driver: three versions of one file in, the joined one out."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from litgit.corpus.layout import QUEUE, RECORD_NAME, SETTINGS_FILE, TOPIC_TERMS
from litgit.errors import LitgitError
from litgit.git.merging import conflict_labels, merge_lines, shows_base
from litgit.reconciling.pieces import (
    OURS,
    THEIRS,
    Markers,
    Piece,
    UnjoinableError,
    count_clashes,
    read_pieces,
    reading,
    write_pieces,
)
from litgit.system import replace_file
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import CONFLICT_MARKER

_Join = Callable[[str, str, str], list[Piece]]
_ANY_MARKER = re.compile(r"^<{7,}(?= |$)", re.MULTILINE)


@dataclass
class Reconciled:
    content: bytes
    conflicts: int
    by_lines: str | None = None  # why it was left to git's own merge
    notes: list[str] = field(default_factory=list)


def reconcile_files(
    base: Path, ours: Path, theirs: Path, path: str, *, marker_size: int = 7, labels: tuple[str, ...] = ()
) -> Reconciled:
    """Write the merge over `ours`. `path` is the file's own, from the working directory, and says what it holds.

    `labels` name the base, our side and theirs.
    """
    markers, notes = Markers(marker_size, conflict_labels(labels)), list[str]()
    try:
        pieces = join_versions(path, base.read_bytes(), ours.read_bytes(), theirs.read_bytes(), notes.append)
    except LitgitError as error:
        result = Reconciled(*merge_lines(base, ours, theirs, marker_size, markers.labels), by_lines=str(error))
    else:
        clashes = count_clashes(pieces)
        if clashes and PurePosixPath(path).name == RECORD_NAME:
            notes += _of_tombstones(path, (base, ours, theirs))
        text = write_pieces(pieces, markers._replace(shows_base=bool(clashes) and shows_base()))
        result = Reconciled(text.encode(), clashes, notes=list(dict.fromkeys(notes)))
    # If this is cut short, `ours` is as it was, and that is how the calling script knows to let git merge.
    draft = ours.with_name(f"{ours.name}.{os.urandom(6).hex()}.new")
    try:
        draft.write_bytes(result.content)
        replace_file(draft, ours)
    finally:
        draft.unlink(missing_ok=True)
    return result


def join_versions(
    path: str, base: bytes, ours: bytes, theirs: bytes, tell: Callable[[str], None] = lambda note: None
) -> list[Piece]:
    join = _join_for(PurePosixPath(path), tell)
    old, mine, yours = map(_text, (base, ours, theirs))
    if CONFLICT_MARKER.search(mine) or CONFLICT_MARKER.search(yours):
        raise UnjoinableError("one version holds conflict markers already")
    if not _ANY_MARKER.search(old):
        return join(old, mine, yours)
    # After criss-cross merges the base is a merge itself, and may be in dispute. What holds either way is safe.
    one, other = (join("\n".join([*reading(read_pieces(old), side), ""]), mine, yours) for side in (OURS, THEIRS))
    if any(reading(one, side) != reading(other, side) for side in (OURS, THEIRS)):
        raise UnjoinableError("the two sides settled an earlier conflict differently")
    return one


def _of_tombstones(path: str, files: tuple[Path, Path, Path]) -> list[str]:
    from litgit.reconciling.objects import parse_object

    try:
        sides = [parse_object(_text(file.read_bytes()) or "{}") for file in files]
    except UnjoinableError:  # a base that is itself in dispute
        return []
    if not any("moved_to" in side or "removed" in side for side in sides):
        return []
    from litgit.reconciling.tombstones import explain_fates

    return [advice] if (advice := explain_fates(path, sides, files)) else []


def _text(content: bytes) -> str:
    try:
        text = decode(content).text
    except DecodingError as error:
        raise UnjoinableError(f"one version {error}") from None
    if "\0" in text:
        raise UnjoinableError("one version is not text")
    return text


def _join_for(path: PurePosixPath, tell: Callable[[str], None]) -> _Join:
    """git starts a process for each file, so each kind loads only its own code."""
    if path.name in (RECORD_NAME, SETTINGS_FILE):
        from litgit.reconciling.records import join_records, join_settings

        return partial(join_records, tell) if path.name == RECORD_NAME else join_settings
    if path.suffix in (".tsv", ".jsonl") or path.match(TOPIC_TERMS):
        from litgit.reconciling.row_files import join_json_lines, join_terms, join_tsv

        return {".tsv": join_tsv, ".jsonl": join_json_lines}.get(path.suffix, join_terms)
    if path.suffix != ".md":
        raise UnjoinableError("litgit does not know this kind of file")
    if path.match(QUEUE):
        from litgit.reconciling.queues import join_queues

        return join_queues
    homes = (Path(folder.parent) for folder in path.parents if folder.name == "findings")
    if home := next((home for home in homes if (home / SETTINGS_FILE).is_file()), None):
        from litgit.corpus.corpus import Corpus
        from litgit.reconciling.findings import join_findings

        return partial(join_findings, Corpus(home.resolve()), tell)
    from litgit.reconciling.markdown import join_markdown

    return join_markdown
