"""The files that a change leaves alone but may break, because they name a source that it touches.

What each file names is cached by its stamp, so that the hook need not read every finding, card and route.
"""

import re

from litgit.checks.scope import Scope
from litgit.claims.verifying.quoted_files import has_quotes, is_markdown
from litgit.corpus.cache import load_cache, save_cache
from litgit.corpus.layout import ACCEPTED, CANDIDATES, QUEUE, RECORD_NAME, TEXT_NAME, name_in_source, source_of

# Raise the number whenever a file's names would come out differently.
_VERSION = "names-2"
_MISSES_WORTH_SAVING, _FEW_FILES = 16, 1000
_NO_WRITING = (f"/{RECORD_NAME}", f"/{TEXT_NAME}")
_BEFORE_LINES = re.compile(r"(?::|/text\.md[#:])L\d")
_TOKEN = r"[^\W\u2e80-\U0010ffff]+|\w"  # slow to compile, and seldom needed
_PLAIN_NAME = re.compile(r"(?!.*10\.\d)[\w./:+-]*")
# Part of every name, and so what is noted of a file whose quotes could come to mean any source.
_ANY = ""


def names_sources(path: str) -> bool:
    """Whether the file is one whose references are checked. The queue is of works that are not here."""
    if path.endswith(_NO_WRITING) and name_in_source(path) in (RECORD_NAME, TEXT_NAME):
        return False
    is_writing = is_markdown(path) or path.endswith(".tsv") or path == CANDIDATES
    return is_writing and "/" in path and path not in (ACCEPTED, QUEUE)


def dependents(scope: Scope) -> list[str]:
    """It may give a file too many, but none too few."""
    if scope.touched is None or not scope.sources or not scope.affected_names:
        return []
    # A quote may name its source by any part of an id.
    affected, noted = "\n".join(scope.affected_names), _names_by_file(scope)
    found = {name for name in set().union(*noted.values()) if name in affected}
    return [path for path, names in noted.items() if not found.isdisjoint(names)] if found else []


def _names_by_file(scope: Scope) -> dict[str, list[str]]:
    snapshot = scope.snapshot
    others = (p for p in scope.every_path if not (p.endswith(_NO_WRITING) and p.count("/") == 2 and p[0] == "s"))
    stamps = {p: stamp for p in others if names_sources(p) and not scope.covers(p) and (stamp := snapshot.stamp(p))}
    name = f"names-{snapshot.stamp_kind}.json"
    cached = (load_cache(snapshot.corpus, name, _VERSION) if stamps else None) or {}
    names = {path: known[1] for path, stamp in stamps.items() if (known := cached.get(path)) and known[0] == stamp}
    missed = [path for path in stamps if path not in names]
    for path, content in zip(missed, snapshot.read_each(missed), strict=True):
        if isinstance(content, bytes):
            names[path] = sorted({name.casefold() for name in _names(path, content, scope.nesting)})
    # To read even one file loads the readers, which takes longer than writing a small cache.
    is_worth_saving = len(missed) >= (1 if len(stamps) < _FEW_FILES else _MISSES_WORTH_SAVING)
    if is_worth_saving or (CANDIDATES in missed and CANDIDATES in names):
        save_cache(snapshot.corpus, name, _VERSION, {path: (stamps[path], names[path]) for path in names})
    return names


def _names(path: str, content: bytes, nesting: int) -> list[str]:
    """Whole names, or parts of them."""
    from litgit.checks.files.front_matter import fields_of
    from litgit.checks.writing.references import names_in
    from litgit.corpus.coverage import decode_text
    from litgit.knowledge.guides import split_front_matter
    from litgit.text.decoding import DecodingError

    quoted = _quoted_names(path, content) if has_quotes(path, content) else []
    try:
        text = decode_text(content)
    except DecodingError:
        return quoted
    names = [name for _, name in names_in(path, text, nesting)]
    for found in _BEFORE_LINES.finditer(text):
        names += re.findall(_TOKEN, text[max(0, found.start() - 200) : found.start()])[-1:]
    if source := source_of(path):
        stated = fields_of(split_front_matter(text)).get("id", (1, ""))[1]
        names += [stated] if stated not in ("", source) else []
    return names + quoted


def _quoted_names(path: str, content: bytes) -> list[str]:
    from litgit.checks.writing.quotes import is_loose, written_names
    from litgit.claims.verifying.verifier import quotations_in

    names = []
    for quotation in quotations_in(path, content):
        bare = [name.strip("`*[]{}@ ") for name in written_names(quotation)]
        names += [_ANY] if is_loose(quotation) else [name if _PLAIN_NAME.fullmatch(name) else _ANY for name in bare]
    return names
