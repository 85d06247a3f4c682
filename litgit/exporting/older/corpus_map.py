"""lit-tools' `CORPUS-MAP.md`: each source's route, as a block of fields under its tradition."""

import re
from collections import defaultdict

from litgit.checks.files.front_matter import fields_of
from litgit.corpus.record import Record
from litgit.corpus.retractions import retraction_of
from litgit.corpus.templates import DRAFT_NOTICE
from litgit.exporting.older.chosen import ChosenSources, Rendering
from litgit.exporting.older.tables import naming_cells, status_of, without_rejected
from litgit.knowledge.files import label, read_writing, without_comments
from litgit.knowledge.guides import guide_path, parse_guide, split_front_matter
from litgit.text.cleaning import clean_line

_WHAT, _DIALECT, _ROUTE = _FIELDS = ("What", "Dialect", "Route here for")
_MEANT = {"results and limits": _WHAT, "vocabulary": _DIALECT, "route": _WHAT, **{label(f): f for f in _FIELDS}}
_DRAFTED = {"abstract": _WHAT, "opening": _WHAT, "keywords": _DIALECT}
_HEADING = re.compile(r"(#{1,6}) (.*)")
_FIELD = re.compile(r"(?:[-*][ \t]+)?\*\*([^*:]{1,60})(?:\*\*:|:\*\*)(.*)")
_MARKUP = re.compile(r"[\\`*<>\[\]]")


def write_corpus_map(chosen: ChosenSources) -> Rendering:
    sources = without_rejected(chosen)
    named, blocks = naming_cells(chosen, sources), defaultdict[str, list[str]](list)
    unrouted, drafts = [], []
    for source in sorted(sources, key=lambda source: named[source.id]["slug"]):
        cells, path = {key: _inert(cell) for key, cell in named[source.id].items()}, guide_path(source.id, "route")
        written = read_writing(chosen.tree, path)
        is_draft = parse_guide("route", path, written).is_draft
        fields = _fields(written, is_draft=is_draft)
        if not fields:
            unrouted.append(source.id)
            fields = {_WHAT: f"(no route has been written) {_described(source.record)}"}
        elif is_draft:
            drafts.append(source.id)
            fields[_WHAT] = f"(drafted from the work's own words; nobody has read it) {fields.get(_WHAT, '')}".strip()
        if retracted := retraction_of(source.record):
            fields[_WHAT] = f"(this work was {_inert(retracted)}) {fields.get(_WHAT, '')}".strip()
        facts = f"{cells['bibkey']} · **tradition**: {cells['tradition']} · **ocr**: {_inert(status_of(source))}"
        lines = [
            f"- **{name}**: {value}\n"
            for name, value in {"key": facts, **dict.fromkeys(_FIELDS, "-"), **fields}.items()
        ]
        blocks[_group(written) or cells["tradition"]].append(f"\n### {cells['slug']}\n{''.join(lines)}")
    chosen.tell("there is no route for {}", unrouted)
    chosen.tell("the route of {} is only a draft", drafts)
    groups = (f"\n## {group}\n{''.join(blocks[group])}" for group in sorted(blocks))
    return Rendering("# Corpus map\n" + "".join(groups), {source: cells["slug"] for source, cells in named.items()})


def _group(route: str) -> str:
    """The heading under which an older map had it."""
    return clean_line(fields_of(split_front_matter(route)).get("group", (0, ""))[1])


def _fields(route: str, *, is_draft: bool) -> dict[str, str]:
    """Each on one line, so that none can start a block. A heading that the map has no field for becomes one."""
    meant = _MEANT | (_DRAFTED if is_draft else {})
    parts, name = defaultdict[str, list[str]](list), _WHAT
    for line in without_comments(split_front_matter(route).body).split("\n"):
        words = clean_line(line)
        if heading := _HEADING.fullmatch(words):
            title = clean_line(heading[2].replace("*", "")).rstrip("#: ")
            name, words = meant.get(label(title), title if heading[1] != "#" and title else _WHAT), ""
        elif field := _FIELD.fullmatch(words):
            name, words = meant.get(label(field[1]), clean_line(field[1])), field[2]
        if (words := clean_line(words.removeprefix(">"))) and words != DRAFT_NOTICE:
            parts[name].append(words)
    # The record has the key, which a route that was cut from a map may repeat.
    return {name: " ".join(words) for name, words in parts.items() if label(name) != "key"}


def _described(record: Record) -> str:
    year = record.number("year")
    return _inert(record.text("title") or "") + (f" ({year})" if year else "")


def _inert(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", clean_line(words))
