"""The injection scan over a corpus: an error where agents load the words, a warning where they are a source's own."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.claims.quoted_files import has_quotes
from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.coverage import decode_text
from litgit.corpus.jsonfile import JsonError, line_of, parse_json
from litgit.corpus.layout import RECORD_NAME, SETTINGS_FILE, source_of
from litgit.corpus.snapshot import Snapshot, StoredTree, part_of_commit
from litgit.text.decoding import DecodingError
from litgit.text.flagged import of_a_source
from litgit.text.injection import VERSION, Flag, ScanTimeoutError, scan
from litgit.text.wording import shorten

_NO_TEXT = re.compile(r"(?i)\.(?:pdf|epub|djvu|docx|mobi|zip|gz|png|jpe?g|gif|webp|ico|ttf|otf|woff2?|xlsx|pptx)\Z")
_MOST_LINKS = 8
# Notes hold highlights, and the queue holds what services say of other papers.
_STRANGERS_WORDS = ("/text.md", "/notes.md")
_QUEUE = ("index/candidates.jsonl", "index/CANDIDATES.md", "index/SEEDS.tsv", "index/decisions.tsv")
_FILES_WORTH_A_CACHE = 64

# A flag, and whether it stands in words that agents load.
_Found = tuple[Flag, bool]


def check_injection(scope: Scope, also: Sequence[str]) -> Iterator[Problem]:
    trees: list[tuple[Snapshot, list[str]]] = [(scope.snapshot, list(dict.fromkeys([*scope.paths, *also])))]
    if around := scope.snapshot.surroundings:
        skills = skills_in(around) if any(map(scope.covers, around.paths())) else {}
        due = [path for path, holder in skills.items() if scope.covers(path) or scope.covers(holder or path)]
        # A new SKILL.md makes the files beside it count.
        folders = tuple(path.removesuffix("SKILL.md") for path in due if path.endswith("SKILL.md"))
        due += [path for path in skills if path.startswith(folders)]
        trees.append((around, list(dict.fromkeys(filter(None, map(skills.get, due))))))
        yield from (unscanned(path, "it is a link that litgit cannot follow") for path in due if not skills[path])
    for snapshot, paths in trees:
        for path, found in flags_by_file(snapshot, paths):
            if _is_older_than_the_corpus(scope, snapshot, path):
                continue
            if found is None:
                yield unscanned(path, "it ran out of time")
            for flag, is_loaded in found or ():
                yield from () if flag.hash in scope.rules.accepted else [problem_of(path, flag, is_loaded=is_loaded)]


def skills_in(around: StoredTree) -> dict[str, str | None]:
    """The files beside the corpus that agents load, each with the file that holds its words: a link has none."""
    from litgit.checks.agent_files import agent_files

    def holder(path: str) -> str | None:
        for _ in range(_MOST_LINKS):
            if not around.is_link(path) or (target := around.link_target(path)) is None:
                break
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        return path if around.stamp(path) else None

    return {path: holder(path) for path in agent_files(around.paths()) if not _NO_TEXT.search(path)}


def _is_older_than_the_corpus(scope: Scope, snapshot: Snapshot, path: str) -> bool:
    """What a repository already held must not stop `litgit init`."""
    if not (scope.is_change and scope.touched is None) or source_of(path):
        return False
    before = part_of_commit(snapshot.corpus, scope.parents[0], [SETTINGS_FILE, path])
    return not before.stamp(SETTINGS_FILE) and before.stamp(path) == snapshot.stamp(path)


def flags_by_file(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, list[_Found] | None]]:
    """None for a file that could not be scanned in time. Other checks report one that cannot be read."""
    stamps = {path: stamp for path in paths if not _NO_TEXT.search(path[-6:]) and (stamp := snapshot.stamp(path))}
    name, has_cache = f"injection-{snapshot.stamp_kind}.json", len(stamps) >= _FILES_WORTH_A_CACHE
    # Only that a file is clean is remembered, since what a quote's flag means depends on other files.
    clean = (load_cache(snapshot.corpus, name, str(VERSION)) if has_cache else None) or {}
    due, known = [path for path, stamp in stamps.items() if clean.get(path) != stamp], dict(clean)
    for path, content in zip(due, snapshot.read_each(due), strict=True):
        try:
            found = [] if isinstance(content, OSError) else _flags_in(path, content)
            if isinstance(content, bytes) and not found:
                clean[path] = stamps[path]
            elif isinstance(content, bytes) and has_quotes(path, content):
                from litgit.checks.injection_quotes import apart_from_quotes

                found = apart_from_quotes(snapshot, path, content)
        except ScanTimeoutError:
            yield path, None
            continue
        if found:
            yield path, [(flag if is_loaded else of_a_source(flag), is_loaded) for flag, is_loaded in found]
    if has_cache and clean != known:
        save_cache(snapshot.corpus, name, str(VERSION), clean)


def problem_of(path: str, flag: Flag, *, is_loaded: bool) -> Problem:
    code = "injection-text" if not is_loaded else "injection-strong" if flag.is_strong else "injection-weak"
    remedy = "Take it out, or if it is harmless" if is_loaded else "It is a source's words, and stays. Once read"
    message = f"{flag.why}: “{shorten(flag.text, 160)}” {remedy}: `litgit accept {flag.hash} --reason WHY`."
    return Problem(path, flag.line, code, message)


def unscanned(path: str, why: str) -> Problem:
    return Problem(path, 1, "injection-unscanned", f"the scan did not cover this file: {why}. Read it yourself.")


def flags_in_file(path: str, content: bytes) -> list[Flag]:
    """JSON is scanned for what its strings say, since its escapes would hide that."""
    if path.endswith(".json") and (found := _flags_in_json(content)) is not None:
        return [flag for flag, _ in found]
    return scan(decode_text(content))


def _flags_in(path: str, content: bytes) -> list[_Found]:
    is_record = bool(source_of(path)) and path.endswith(f"/{RECORD_NAME}")
    if is_record or path == SETTINGS_FILE:
        return [(flag, not is_record or field == "summary") for flag, field in _flags_in_json(content) or ()]
    try:
        flags = flags_in_file(path, content)
    except DecodingError:
        return []
    is_strangers = path in _QUEUE or (bool(source_of(path)) and path.endswith(_STRANGERS_WORDS))
    return [(flag, not is_strangers) for flag in flags]


def _flags_in_json(content: bytes) -> list[tuple[Flag, str]] | None:
    """Each with the top field that holds it. None if the file does not parse."""
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        try:
            value = parse_json(content)
        except JsonError:
            return None
    fields = value if isinstance(value, dict) else {"": value}
    if not scan(".\n\n".join(_strings(fields))):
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
