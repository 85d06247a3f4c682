"""A .bib file to entries."""

import re
from contextlib import closing
from functools import partial
from typing import Any

from litgit.bibliography.bibtex.attachments import attached_files, is_file_field
from litgit.bibliography.bibtex.braces import is_one_group, split_outside_braces
from litgit.bibliography.bibtex.groups import Groups, read_groups
from litgit.bibliography.bibtex.inheriting import Lineage
from litgit.bibliography.bibtex.interpreting import KEYWORD_FIELDS, interpreted
from litgit.bibliography.bibtex.syntax import RawEntry, Scanner
from litgit.bibliography.bibtex.vocabulary import EXACT, ROLES, SLOTS
from litgit.bibliography.entry import BibEntry, Bibliography
from litgit.bibliography.latex import to_plain
from litgit.bibliography.values import distinct
from litgit.corpus.jsonfile import DEFAULT_NESTING
from litgit.text.wording import counted, some_of

_LISTS = frozenset((*KEYWORD_FIELDS, "ids", "groups", "xdata"))
_SINGLE = {"year", "date", "doi", *ROLES.values(), *(name for names in SLOTS.values() for name in names)}
_BIBLATEX_ONLY = frozenset(("journaltitle", "date", "xdata"))
_WORTH_TWO_CORES = 500
_COMMA = re.compile(",")
_BRACED_YEAR = re.compile(r"\{[0-9]{4}\}")


def read_bibtex(text: str, nesting: int = DEFAULT_NESTING) -> Bibliography:
    """Every entry but @string, @preamble and @comment, in the file's order."""
    scanner = Scanner(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), nesting)
    scanner.scan()
    entries = [
        BibEntry(raw.key or None, line=raw.line, remarks=raw.remarks, fault=raw.fault) for raw in scanner.entries
    ]
    pairs = list(zip(scanner.entries, entries, strict=True))
    own = [(raw.key, raw.kind, _own_fields(raw, entry)) for raw, entry in pairs]
    lineage, groups = Lineage(own), read_groups(scanner.comments)
    sound = [
        (entry, raw.kind, dict(lineage.fields(place, entry.remarks)))
        for place, (raw, entry) in enumerate(pairs)
        if not entry.fault
    ]
    _fill_all(sound, groups)
    is_biblatex = 2 * sum(not _BIBLATEX_ONLY.isdisjoint(fields) for _, _, fields in own) > len(own)
    return Bibliography("BibLaTeX" if is_biblatex else "BibTeX", entries, _warnings(scanner))


def _warnings(scanner: Scanner) -> list[str]:
    if not (lines := scanner.commented_out):
        return scanner.warnings
    where = f"{'line' if len(set(lines)) == 1 else 'lines'} {some_of([*map(str, dict.fromkeys(lines))])}"
    return [*scanner.warnings, f"has {counted(len(lines), 'entry', 'entries')} commented out ({where}), and left out"]


def _own_fields(raw: RawEntry, entry: BibEntry) -> dict[str, str]:
    """A repeated field is numbered, as `note-2`, unless it is a list."""
    fields: dict[str, str] = {}
    files = []
    repeats: dict[str, int] = {}
    is_doubled = _has_double_braces(raw)
    for name, written in raw.fields:
        value = written.strip()
        value = value[1:-1].strip() if is_doubled and name != "author" and is_one_group(value) else value
        if (not value and not name.startswith(EXACT)) or value == fields.get(name):
            continue
        if is_file_field(name, value):
            files.append((name, value))
        elif name not in fields:
            fields[name] = value
        elif name in _LISTS:
            fields[name] += f"{';' if ';' in fields[name] + value else ','} {value}"
        else:
            repeats[name] = count = repeats.get(name, 1) + 1
            fields[f"{name}-{count}"] = value
    entry.remarks += [f"has more than one {name}, of which the first is used" for name in repeats if name in _SINGLE]
    entry.files = attached_files(files) if files else []
    return fields


def _has_double_braces(raw: RawEntry) -> bool:
    """Web of Science has them round every value but the authors, so there they protect nothing."""
    return any(
        (name == "year" and _BRACED_YEAR.fullmatch(value)) or (name == "unique-id" and value.startswith("{"))
        for name, value in raw.fields
    )


def _fill_all(sound: list[tuple[BibEntry, str, dict[str, str]]], groups: Groups) -> None:
    """This is most of the work, so in a long file another core does half."""

    def filled(some: list[tuple[BibEntry, str, dict[str, str]]]) -> list[dict[str, Any]]:
        for entry, kind, fields in some:
            _fill(entry, kind, fields, groups)
        return [vars(entry) for entry, _, _ in some]

    if len(sound) < _WORTH_TWO_CORES:
        filled(sound)
        return
    from litgit.aside import Aside

    with closing(Aside(partial(filled, sound[1::2]))) as aside:
        filled(sound[::2])
        for (entry, _, _), theirs in zip(sound[1::2], aside.result(), strict=True):
            vars(entry).update(theirs)


def _fill(entry: BibEntry, kind: str, fields: dict[str, str], groups: Groups) -> None:
    if "ids" in fields:
        entry.aliases = [key for key in distinct(fields.pop("ids").split(",")) if key != entry.key]
    named = [*map(to_plain, split_outside_braces(fields.pop("groups"), _COMMA))] if "groups" in fields else []
    tags = distinct([*named, *groups.of_key.get(entry.key or "", ())])
    entry.fields = interpreted(kind, fields, entry.remarks)
    if tags:
        entry.fields["project_tags"] = tags
        entry.collections = [groups.paths.get(tag, (tag,)) for tag in tags]
    if kind == "xdata":
        entry.remarks.append("is an @xdata, which holds fields for other entries and is no work")
