"""`acceptance-results.json`, and the hashes that tie it to the files that were measured."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from litgit.corpus.jsonfile import JsonError, dump_json, parse_json
from litgit.errors import LitgitError
from litgit.libraries.layout import LEDGER, MASTER, REFERENCE_NAME, REFERENCES, RESULTS, SUITE, Library
from litgit.libraries.manifest import content_hash_of
from litgit.text.wording import shorten, some_of

STAND_IN = f"{LEDGER}/acceptance-status.json"  # some of the predecessor's libraries have this in place of results
HISTORY = f"{LEDGER}/acceptance-history"


@dataclass(frozen=True)
class Standing:
    state: Literal["unrun", "stale", "current", "invalid"]
    reason: str = ""
    changed: list[str] = field(default_factory=list)  # the suite by its path in the project, the rest from the root


def is_runtime_file(path: str) -> bool:
    """Whether a host would load this path, given from the skill's root."""
    is_beside_master = "/" not in path and bool(REFERENCE_NAME.fullmatch(path))
    return path == MASTER or path.startswith(f"{REFERENCES}/") or is_beside_master


def runtime_files(library: Library) -> dict[str, bytes]:
    """SKILL.md and the references, by path from the skill's root. No link is followed."""
    root = library.file(library.skill_root)
    found = list(root.glob("*.md"))
    if not (root / REFERENCES).is_symlink():
        found += [Path(folder, name) for folder, _, names in os.walk(root / REFERENCES) for name in names]
    plain = {file.relative_to(root).as_posix(): file for file in found if file.is_file() and not file.is_symlink()}
    return {path: file.read_bytes() for path, file in plain.items() if is_runtime_file(path)}


def file_hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    order = sorted(files, key=lambda path: (path != MASTER, path.split("/")))
    return {path: content_hash_of(files[path]) for path in order}


def content_hash(files: Mapping[str, bytes]) -> str:
    pairs = json.dumps(list(file_hashes(files).items()), separators=(",", ":"), ensure_ascii=False)
    return content_hash_of(pairs.encode(errors="surrogateescape"))


def differing(earlier: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*earlier, *now} if earlier.get(name) != now.get(name))


def is_unrun(results: Mapping[str, Any]) -> bool:
    return results.get("status") == "unrun" or not results.get("runs")


def parse_results(content: bytes) -> dict[str, Any]:
    try:
        results = parse_json(content)
    except JsonError as error:
        raise LitgitError(f"{RESULTS}, line {error.line}: {error}") from None
    if not isinstance(results, dict) or not is_unrun(results):
        from litgit.corpus.schema import violations

        for _, message in violations("acceptance-results", results):
            raise LitgitError(f"{RESULTS}: {message}")
    return dict(results)


def standing_of(
    results: bytes | None, suite: bytes | None, files: Mapping[str, bytes], stand_in: bytes | None = None
) -> Standing:
    if results is None:
        return Standing("unrun", _reason_in(stand_in))
    try:
        recorded = parse_results(results)
    except LitgitError as error:
        return Standing("invalid", str(error))
    if is_unrun(recorded):
        return Standing("unrun", _reason_in(results))
    changed = changes_since(recorded, suite, files)
    if changed:
        return Standing("stale", f"{some_of(changed, 8)} changed after the results were recorded.", changed)
    return Standing("current")


def changes_since(recorded: Mapping[str, Any], suite: bytes | None, files: Mapping[str, bytes]) -> list[str]:
    """What differs from what a run or its results measured. The predecessor recorded no hash for each file."""
    changed = [] if suite is not None and recorded["suite_hash"] == content_hash_of(suite) else [SUITE]
    if recorded["content_hash"] != content_hash(files):
        named = differing(recorded["files"], file_hashes(files)) if recorded.get("files") else []
        changed += named or [f"{MASTER} or a reference"]
    return changed


def write_results(library: Library, results: Mapping[str, Any]) -> None:
    """What was there goes to the history first, byte for byte."""
    earlier, content = library.read_bytes(RESULTS), dump_json(results)
    if earlier == content:
        return
    kept = earlier_results(library)
    if earlier is not None and not any(library.read_bytes(path) == earlier for path in kept):
        digest = content_hash_of(earlier).removeprefix("sha256:")
        library.write(f"{HISTORY}/{len(kept) + 1:03}-{digest[:12]}.json", earlier)
    library.write(RESULTS, content)


def earlier_results(library: Library) -> list[str]:
    return sorted(f"{HISTORY}/{file.name}" for file in library.file(HISTORY).glob("*.json"))


def _reason_in(content: bytes | None) -> str:
    try:
        value = parse_json(content) if content else None
    except JsonError:
        value = None
    reason = value.get("reason") if isinstance(value, dict) else None
    return shorten(reason, 300) if isinstance(reason, str) and reason else "No results are recorded."
