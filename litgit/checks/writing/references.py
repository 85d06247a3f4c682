"""Names of sources, and lines of their texts, that lead nowhere: in findings, cards, routes, notes and tables."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from litgit.checks.files.tables import SEED_COLUMNS, json_lines, table_rows
from litgit.checks.problem import Problem
from litgit.checks.scope import Scope
from litgit.claims.verifying.quoted_files import holds_quotes, is_markdown
from litgit.corpus.layout import (
    CANDIDATES,
    DECISIONS,
    EXPANSION_OUTPUTS,
    SEEDS,
    TRAPS,
    name_in_source,
    source_of,
    text_path,
)
from litgit.knowledge.files import readable, without_comments
from litgit.knowledge.guides import split_front_matter
from litgit.knowledge.named_sources import apparent_names, references_in
from litgit.text.markers import CONFLICT_MARKER, GENERATED_BLOCK, NOTHING_FOUND
from litgit.text.wording import counted, shorten

_GUIDES = ("route.md", "card.md")
_BULLET = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)])[ \t]", re.MULTILINE)
_NOT_IN_CORPUS = re.compile(r"^#+ +not in (?:the )?corpus.*(?:\n(?!#).*)*", re.MULTILINE | re.IGNORECASE)
_LINK_UPWARDS = re.compile(r"(?:\.\./){1,9}(?=sources/)")
_LINES = re.compile(r"L\d")
_SOURCE_COLUMNS = ("source", "sources", "source_id", "slug", "bibkey", "bib_key", "parent_doc")


def check_references(scope: Scope, texts: Mapping[str, str]) -> Iterator[Problem]:
    """Of a file outside the scope, only the references that the change bears on."""
    # A file with no record, or beside a tombstone, is reported as that.
    texts = {path: text for path, text in texts.items() if not source_of(path) or scope.is_living(source_of(path))}
    for path, text in texts.items():
        for line, name in names_in(path, text, scope.nesting):
            if scope.is_living(name) or not (scope.covers(path) or name.casefold() in scope.affected_names):
                continue
            if not scope.is_living(owner := scope.ids.get(name)) and (owner or scope.knows_every_name):
                fate = "was removed" if owner else "is no source's id, key or alias"
                is_rewritten = owner and path in EXPANSION_OUTPUTS
                remedy = "Run this stage of `expand` again" if is_rewritten else "Correct the name, or take it out"
                message = f"{shorten(name, 160)} {fate}, so this leads no reader to it. {remedy}."
                yield Problem(path, line, "dangling-source", message)
    located = {path: _prose(path, text) for path, text in texts.items() if is_markdown(path) and _LINES.search(text)}
    yield from _locations(scope, located) if located else ()


def names_in(path: str, text: str, nesting: int) -> Iterator[tuple[int, str]]:
    """Each line, and a name in it that can only be meant as a source's."""
    if path.endswith(".tsv") and CONFLICT_MARKER.search(text):
        return
    if path == CANDIDATES:
        yield from _seeds_of_candidates(text, nesting)
    elif path.endswith(".tsv"):
        yield from _in_table(path, text)
    elif is_markdown(path):
        prose = _LINK_UPWARDS.sub("", _prose(path, text))
        # Elsewhere a list of authors and years may as well be one of works to read.
        heads_bullets = path == TRAPS or name_in_source(path) in _GUIDES
        yield from apparent_names(prose if heads_bullets else _BULLET.sub(" ", prose))
        for number, line in enumerate(prose.split("\n"), 1) if path.startswith("findings/") else ():
            if found := NOTHING_FOUND.match(line):
                yield number, found[1]


def _prose(path: str, text: str) -> str:
    """With every line in place, but without a finding's hits, which are checked as quotes, and litgit's own lines."""
    if name_in_source(path) in _GUIDES:
        return without_comments(split_front_matter(text).body)
    if not holds_quotes(path):
        return without_comments(text)
    from litgit.claims.hits import read_hits

    for pattern in (GENERATED_BLOCK, _NOT_IN_CORPUS):
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    hits = {row.line for row in read_hits(text)}
    return without_comments("\n".join("" if at in hits else line for at, line in enumerate(text.split("\n"), 1)))


def _in_table(path: str, text: str) -> Iterator[tuple[int, str]]:
    for line, row in table_rows(path, text):
        if path == SEEDS:
            yield from [(line, row[column]) for column in SEED_COLUMNS if column in row][:1]
            continue
        # A column called `source` may as well hold "Scopus", and a decision is about a work that need not be here.
        cells = [row[column] for column in _SOURCE_COLUMNS if column in row]
        listed = ["- " + item.strip(' "') for cell in cells for item in re.split("[,;]", cell)]
        others = [] if path == DECISIONS else [f"; {cell}" for cell in row.values()]
        yield from ((line, name) for _, name in apparent_names("\n".join(listed + others)))


def _seeds_of_candidates(text: str, nesting: int) -> Iterator[tuple[int, str]]:
    for line, value in json_lines(text, nesting):
        lists = [value.get(key) for key in ("seeds_back", "seeds_fwd", "edges")] if isinstance(value, dict) else []
        items = (item for items in lists if isinstance(items, list) for item in items)
        seeds = (item.get("seed") if isinstance(item, dict) else item for item in items)
        yield from ((line, seed) for seed in seeds if seed and isinstance(seed, str))


def _locations(scope: Scope, texts: Mapping[str, str]) -> Iterator[Problem]:
    @cache
    def length(source: str) -> int | None:
        text = dict(readable(scope.snapshot, [text_path(source)])).get(text_path(source))
        return None if text is None else text.removesuffix("\n").count("\n") + 1

    for reference in references_in(scope.snapshot.corpus, scope.catalog, texts):
        path, source = reference.path, reference.source
        # Only a card is written in lines of its source. Elsewhere L12 may be anything.
        if reference.kind == "lines" and not (name_in_source(path) == "card.md" and source == source_of(path)):
            continue
        if not scope.covers(path) and scope.affected_names.isdisjoint((source.casefold(), reference.name.casefold())):
            continue
        for first, last, *_ in reference.lines:
            count = length(source)
            if count is not None and not 1 <= first <= last <= count:
                place = f"L{first}" if first == last else f"L{first}-L{last}"
                message = f"{place} is not in {source}, which has {counted(count, 'line')}. Correct it."
                yield Problem(path, reference.line, "dangling-location", message)
