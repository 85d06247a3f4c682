"""The flags in each file of a corpus, found on all cores and remembered."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from litgit.checks.injection.remembered import MANY_FILES, CleanFiles, flags_in_text, load_scans
from litgit.claims.verifying.quoted_files import has_quotes
from litgit.corpus.corpus import Corpus
from litgit.corpus.coverage import decode_text
from litgit.corpus.jsonfile import JsonError, line_of, parse_json
from litgit.corpus.layout import (
    CANDIDATES,
    DECISIONS,
    QUEUE,
    RECORD_NAME,
    SEEDS,
    SETTINGS_FILE,
    TEXT_NAME,
    name_in_source,
    source_of,
)
from litgit.corpus.snapshot import Snapshot
from litgit.git.objects import object_id
from litgit.text.decoding import DecodingError
from litgit.text.flagged import of_a_source
from litgit.text.injection import Flag, ScanTimeoutError, scan

NO_TEXT = re.compile(r"(?i)\.(?:pdf|epub|djvu|docx|mobi|zip|gz|png|jpe?g|gif|webp|ico|ttf|otf|woff2?|xlsx|pptx)\Z")
# Notes hold highlights, and the queue holds what services say of other papers.
_STRANGERS_WORDS = ("/text.md", "/notes.md")
_QUEUE = (CANDIDATES, QUEUE, SEEDS, DECISIONS)
_BYTES_WORTH_REMEMBERING = 32 << 10
_BYTES_IN_MEMORY, _BYTES_IN_A_JOB, _JOBS_WORTH_WORKERS = 128 << 20, 128 << 10, 8

# A flag, and whether it stands in words that agents load.
_Found = tuple[Flag, bool]
_File = tuple[str, bytes | OSError]


def flags_by_file(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, list[_Found] | None]]:
    """None for a file that could not be scanned in time. Other checks report one that cannot be read."""
    stamps = {path: stamp for path in paths if not NO_TEXT.search(path[-6:]) and (stamp := snapshot.stamp(path))}
    texts = {path for path in stamps if path.endswith(TEXT_NAME) and name_in_source(path) == TEXT_NAME}
    # A commit's few small files are new, and scanned sooner than they are looked up. A work tree's come again.
    is_stored = snapshot.stamp_kind == "blobs"
    is_worth_asking = texts or len(stamps) >= MANY_FILES or not is_stored
    known = CleanFiles(snapshot.corpus, snapshot.stamp_kind) if is_worth_asking else None
    due, clean, scanned_bytes = known.others(stamps) if known else list(stamps), dict[str, str](), 0
    ahead = load_scans(snapshot.corpus) if is_stored and not texts.isdisjoint(due) else {}
    settled = {path: ahead[stamps[path]] for path in due if path in texts and stamps[path] in ahead}
    for path, flags in settled.items():
        if flags:
            yield path, [(of_a_source(flag), False) for flag in flags]
        else:
            clean[path] = stamps[path]
    due = [path for path in due if path not in settled]
    for path, content, is_clean in _sifted(zip(due, snapshot.read_each(due), strict=True)):
        try:
            found = [] if is_clean or isinstance(content, OSError) else _flags_in(path, content)
            if isinstance(content, bytes) and not found:
                clean[path], scanned_bytes = stamps[path], scanned_bytes + len(content)
            elif isinstance(content, bytes) and has_quotes(path, content):
                from litgit.checks.injection.quotes import apart_from_quotes

                found = apart_from_quotes(snapshot, path, content)
        except ScanTimeoutError:
            yield path, None
            continue
        if found:
            yield path, [(flag if is_loaded else of_a_source(flag), is_loaded) for flag, is_loaded in found]
    if known and clean and (not is_stored or len(clean) >= MANY_FILES or scanned_bytes >= _BYTES_WORTH_REMEMBERING):
        known.add(clean)


def note_clean_ahead(corpus: Corpus, files: Mapping[str, bytes]) -> None:
    """Of files that are about to be committed, so that the hook has only the others left to scan."""
    clean = {path: object_id(content) for path, content in files.items() if not _flags_in(path, content)}
    CleanFiles(corpus, "blobs").add(clean)


def _sifted(files: Iterable[_File]) -> Iterator[tuple[str, bytes | OSError, bool]]:
    """Each file, and whether a worker has found it clean. One that is not, or whose worker fails, is scanned again."""
    for batch in _of_size(files, _BYTES_IN_MEMORY):
        jobs, clean = list(_of_size(batch, _BYTES_IN_A_JOB)), set[str]()
        if len(jobs) >= _JOBS_WORTH_WORKERS:
            from litgit.convert.workers import run_in_workers
            from litgit.system import usable_cores

            cores = min(usable_cores(), len(jobs) // 2)
            for _, result in run_in_workers(_clean_ones, jobs, workers=cores, stall_seconds=300) if cores > 1 else ():
                clean.update(result if isinstance(result, list) else ())
        yield from ((path, content, path in clean) for path, content in batch)


def _of_size(files: Iterable[_File], enough: int) -> Iterator[list[_File]]:
    group, size = list[_File](), 0
    for path, content in files:
        group.append((path, content))
        if (size := size + (len(content) if isinstance(content, bytes) else 0)) >= enough:
            yield group
            group, size = [], 0
    yield from [group] if group else []


def _clean_ones(files: list[_File], _: Callable[[], None]) -> list[str]:
    return [path for path, content in files if isinstance(content, bytes) and not _flags_in(path, content)]


def flags_in_file(path: str, content: bytes) -> list[Flag]:
    """JSON is scanned for what its strings say, since its escapes would hide that."""
    if path.endswith(".json") and (found := _flags_in_json(content)) is not None:
        return [flag for flag, _ in found]
    return scan(decode_text(content))


def _flags_in(path: str, content: bytes) -> list[_Found]:
    is_record = bool(source_of(path)) and path.endswith(f"/{RECORD_NAME}")
    if is_record or path == SETTINGS_FILE:
        return [
            (flag, not is_record or field == "summary")
            for flag, field in _flags_in_json(content, is_record=is_record) or ()
        ]
    try:
        is_text = name_in_source(path) == TEXT_NAME
        flags = flags_in_text(content) if is_text else flags_in_file(path, content)
    except DecodingError:
        return []
    is_strangers = path in _QUEUE or (bool(source_of(path)) and path.endswith(_STRANGERS_WORDS))
    return [(flag, not is_strangers) for flag in flags]


def _flags_in_json(content: bytes, *, is_record: bool = False) -> list[tuple[Flag, str]] | None:
    """Each with the top field that holds it. None if the file does not parse."""
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        try:
            value = parse_json(content)
        except JsonError:
            return None
    fields = value if isinstance(value, dict) else {"": value}
    summary = _strings(fields.get("summary")) if is_record else ()
    if not (scan(".\n\n".join(_strings(fields)), sparing=is_record) or any(map(scan, summary))):
        return []
    found = []
    for key, inner in fields.items():
        line = line_of(content, (key,) if key else ())
        # Each apart, or a list of keywords could read as a sentence.
        flags = (flag for string in _strings({key: inner}) for flag in scan(string))
        found += [(flag._replace(line=line, last_line=line), key) for flag in flags]
    return found


def _strings(value: object) -> Iterable[str]:
    """Keys too, unless they are plain names."""
    strings, waiting = [], [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            strings.append(item)
        elif isinstance(item, dict):
            strings += [key for key in item if not (key.isascii() and key.isidentifier() and len(key) < 24)]
            waiting += reversed(item.values())
        elif isinstance(item, list):
            waiting += reversed(item)
    return strings
