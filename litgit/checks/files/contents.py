"""Reading each file in a scope once, and giving it to the checks that need nothing but its content."""

from collections.abc import Iterator

from litgit.checks.files.absolute_paths import paths_in_json, paths_in_text
from litgit.checks.files.budgets import check_bytes, check_tokens
from litgit.checks.files.originals import check_archive, check_original, is_document, sized_contents
from litgit.checks.files.reading import check_topic_terms, is_lfs_pointer, read_json, read_text, unreadable
from litgit.checks.files.strays import is_quarantined
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.checks.sources.records import check_source
from litgit.claims.verifying.quoted_files import is_markdown
from litgit.corpus.layout import (
    ACCEPTED,
    OWN_FILES,
    SETTINGS_FILE,
    TEXT_NAME,
    TOPIC_TERMS,
    WRITING_NAMES,
    name_in_source,
    record_path,
    source_of,
    text_path,
)
from litgit.corpus.schema import schema_of
from litgit.text.markers import CONFLICT_MARKER

_TEXT_SUFFIXES = (".txt", ".tsv", ".jsonl")
# Patterns that start with a slash, a work's own words, and passages that were flagged in them.
_MAY_HOLD_PATHS = (".gitignore", ".gitattributes", ACCEPTED)


def check(scope: Scope) -> Iterator[Problem]:
    snapshot, recorded = scope.snapshot, scope.recorded
    yield from _sources(scope, recorded)
    done = {SETTINGS_FILE, *map(record_path, recorded), *map(text_path, recorded)}
    others = [path for path in scope.paths if path not in done and path not in scope.unseen and snapshot.stamp(path)]
    # Asking for sizes first costs a process, which is spent only on files that may be huge.
    usual = [path for path in others if path.endswith(".md")]
    for path, content in zip(usual, snapshot.read_each(usual), strict=True):
        yield from _file(scope, path, len(content) if isinstance(content, bytes) else 0, content)
    for path, size, content in sized_contents(snapshot, sorted(set(others).difference(usual))):
        yield from _file(scope, path, size, content)


def _sources(scope: Scope, sources: list[str]) -> Iterator[Problem]:
    with_text = {source for source in sources if scope.snapshot.stamp(text_path(source))}
    files = [[record_path(source), *([text_path(source)] if source in with_text else [])] for source in sources]
    contents = scope.snapshot.read_each([path for paths in files for path in paths])
    for source, paths in zip(sources, files, strict=True):
        whole = []
        for path, content in [(path, next(contents)) for path in paths]:
            if isinstance(content, OSError):
                yield from () if path in scope.unseen else [unreadable(path, content)]
            else:
                whole.append(content)
                yield from check_bytes(path, len(content), scope.rules.settings)
        if len(whole) == len(paths):
            yield from check_source(scope, source, whole[0], whole[1] if source in with_text else None)
        if len(whole) == 2 and is_document(TEXT_NAME, whole[1]) and b"\0" in whole[1]:
            yield from check_original(scope, paths[1], len(whole[1]), whole[1])


def _file(scope: Scope, path: str, size: int, content: bytes | OSError) -> list[Problem]:
    problems: list[Problem] = []
    source = source_of(path) or ""
    if name_in_source(path) in (TEXT_NAME, *WRITING_NAMES) and not scope.snapshot.stamp(record_path(source)):
        message = "this file has no record. Restore and stage source.json beside it, or take the file out."
        problems.append(Problem(path, 1, "dangling-record", message))
    if isinstance(content, OSError):
        return [*problems, unreadable(path, content)]
    if is_document(path, content):
        return [*problems, *check_original(scope, path, size, content)]
    problems += check_bytes(path, size, scope.rules.settings)
    if (archive := list(check_archive(scope, path, content))) and not scope.snapshot.never_committed([path]):
        problems += archive
    if len(content) != size or is_quarantined(path) or is_lfs_pointer(content):
        return problems
    if path.endswith(".json"):
        parsed, value = read_json(path, content, scope.nesting, problems)
        problems += paths_in_json(path, content, value) if parsed else ()
    elif path in OWN_FILES or path.endswith(_TEXT_SUFFIXES) or is_markdown(path):
        text = read_text(path, content, problems)
        problems += _text(scope, path, text) if text and name_in_source(path) != TEXT_NAME else ()
    return problems


def _text(scope: Scope, path: str, text: str) -> Iterator[Problem]:
    yield from check_tokens(path, text, scope.rules.settings.budgets)
    if path not in _MAY_HOLD_PATHS and not path.endswith(".jsonl"):
        yield from paths_in_text(path, text)
    if path == TOPIC_TERMS:
        yield from check_topic_terms(path, text)
    elif CONFLICT_MARKER.search(text):
        return  # reported as that, and not as the broken table that it makes
    elif path.endswith((".tsv", ".jsonl")):
        from litgit.checks.files.tables import check_json_lines, check_table

        yield from check_table(path, text) if path.endswith(".tsv") else check_json_lines(path, text, scope.nesting)
    elif schema := schema_of(path):
        from litgit.checks.files.front_matter import check_front_matter

        yield from check_front_matter(path, text, schema)
