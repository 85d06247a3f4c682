"""`acceptance-results.json`, and the hashes that tie it to the files that were measured."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from litgit.corpus.jsonfile import JsonError, dump_json, parse_json
from litgit.errors import LitgitError
from litgit.libraries.layout import LEDGER, MASTER, REFERENCE_NAME, REFERENCES, RESULTS, SUITE, Library, parse_json_file
from litgit.libraries.manifest import content_hash_of
from litgit.text.wording import shorten, some_of

STAND_IN = f"{LEDGER}/acceptance-status.json"  # some of the predecessor's libraries have this in place of results
HISTORY = f"{LEDGER}/acceptance-history"
RUNS = f"{LEDGER}/evaluation-runs"

_LITTER = frozenset(("Thumbs.db", "desktop.ini", "__MACOSX", "__pycache__"))


@dataclass(frozen=True)
class Standing:
    state: Literal["unrun", "stale", "current", "invalid"]
    reason: str = ""
    changed: list[str] = field(default_factory=list)  # the suite by its path in the project, the rest from the root


def is_runtime_file(path: str) -> bool:
    """Whether a host would load this path, given from the skill's root. None loads what an editor leaves behind."""
    if any(name.startswith(".") or name.endswith("~") or name in _LITTER for name in path.split("/")):
        return False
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


def portable_hash(content: bytes) -> str:
    """The same in every checkout, whichever line ends git gives it."""
    return content_hash_of(_with_lf(content))


def has_hash(content: bytes | None, recorded: str | None) -> bool:
    """Another tool may have recorded the hash of a checkout with Windows line ends."""
    return content is not None and any(content_hash_of(form(content)) == recorded for form in _FORMS)


def _with_lf(content: bytes) -> bytes:
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")  # git leaves a binary file alone


def _with_crlf(content: bytes) -> bytes:
    return content if b"\0" in content else _with_lf(content).replace(b"\n", b"\r\n")


_FORMS: tuple[Callable[[bytes], bytes], ...] = (_with_lf, bytes, _with_crlf)


def file_hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return _file_hashes(files, _with_lf)


def content_hash(files: Mapping[str, bytes]) -> str:
    return _hash_of_all(file_hashes(files))


def _file_hashes(files: Mapping[str, bytes], form: Callable[[bytes], bytes]) -> dict[str, str]:
    order = sorted(files, key=lambda path: (path != MASTER, path.split("/")))
    return {path: content_hash_of(form(files[path])) for path in order}


def _hash_of_all(hashes: Mapping[str, str]) -> str:
    pairs = json.dumps(list(hashes.items()), separators=(",", ":"), ensure_ascii=False)
    return content_hash_of(pairs.encode(errors="surrogateescape"))


def differing(earlier: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*earlier, *now} if earlier.get(name) != now.get(name))


def is_unrun(results: Mapping[str, Any]) -> bool:
    return results.get("status") == "unrun" or not results.get("runs")


def parse_results(content: bytes) -> dict[str, Any]:
    results = parse_json_file(RESULTS, content)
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
    changed = [] if has_hash(suite, recorded["suite_hash"]) else [SUITE]
    if all(recorded["content_hash"] != _hash_of_all(_file_hashes(files, form)) for form in _FORMS):
        named = differing(recorded["files"], file_hashes(files)) if recorded.get("files") else []
        changed += named or [f"{MASTER} or a reference"]
    return changed


def write_results(library: Library, results: Mapping[str, Any]) -> None:
    """What was there goes to the history first, byte for byte."""
    earlier, content = library.read_bytes(RESULTS), dump_json(results)
    if has_hash(earlier, portable_hash(content)):
        return
    kept = earlier_results(library)
    if earlier is not None and not any(has_hash(library.read_bytes(path), portable_hash(earlier)) for path in kept):
        digest = portable_hash(earlier).removeprefix("sha256:")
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
