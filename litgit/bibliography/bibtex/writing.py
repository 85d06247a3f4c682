"""Entries to a .bib file. Each is read back as it is written, and what would be lost goes into extra fields."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from litgit.bibliography.bibtex.attachments import is_file_field
from litgit.bibliography.bibtex.composing import Composer, Macro, tidied
from litgit.bibliography.bibtex.expressions import MONTHS, field_name
from litgit.bibliography.bibtex.interpreting import RESTORABLE, interpreted
from litgit.bibliography.bibtex.names import has_too_many_commas
from litgit.bibliography.bibtex.vocabulary import EXACT, KEPT, REFERENCES, SUBTITLES
from litgit.bibliography.entry import BibEntry, Written, other_fields
from litgit.bibliography.latex.escaping import escaped
from litgit.bibliography.latex.rewriting import Rewriter
from litgit.bibliography.latex.verbatim import to_verbatim
from litgit.bibliography.values import distinct
from litgit.bibliography.work_types import kind_fields
from litgit.text.wording import counted, some_of

# Under their own names these would act, or print a subtitle that the title already has.
_INERT = frozenset(("ids", "groups", *REFERENCES, *SUBTITLES.values()))
# BibLaTeX does not print these but runs them, or pastes them into its own commands.
_CODE = frozenset(("execute", "presort"))
_OPTIONS = re.compile(r"options|langidopts|relatedoptions|langid|hyphenation|relatedtype|gender|.*pagination")
_PLAIN_OPTIONS = re.compile(r"[A-Za-z0-9 ,=-]+")
_PEOPLE = re.compile(r".*author|.*editor[abc]?|holder|annotator|commentator|introduction|.*word|name[abc]|sortname")
_VERBATIM = re.compile(r".*(?:url|uri|doi|link)(?:-\d+)?|eprint|ee|file|pdf|verb[abc]")
_MONTH_RANGE = re.compile(f"({'|'.join(MONTHS)})(--?|/)({'|'.join(MONTHS)})")
_PLAIN_NAME = re.compile(r"[a-z][a-z0-9_:+-]{0,60}")
_PLAIN_KEY = re.compile(r"""[^\s,{}()"#%'=\\~$^@]+""")
_KEYS = re.compile(rf"{_PLAIN_KEY.pattern}(?:, ?{_PLAIN_KEY.pattern})*")
_PLAIN_LATEX = re.compile(r"""(?:[^\\{}%&#$_^@<>|\u0370-\U0010ffff]++|\\[%&#$_]|\{\\["'`^~][A-Za-z]\})*+""")


def write_bibtex(entries: Iterable[BibEntry], macros: Collection[str] = ()) -> Written:
    """Classic types and fields, in ASCII wherever LaTeX has an escape.

    `macros` names, without backslashes, the user's own commands, which would otherwise be written as text.
    """
    return _write(list(entries), is_classic=True, macros=macros)


def write_biblatex(entries: Iterable[BibEntry], macros: Collection[str] = ()) -> Written:
    """UTF-8, with `date`, and with aliases as `ids`. `macros` is as for `write_bibtex`."""
    return _write(list(entries), is_classic=False, macros=macros)


def _write(entries: list[BibEntry], is_classic: bool, macros: Collection[str]) -> Written:
    keys = {entry.key or "" for entry in entries}
    taken = set(keys)
    blocks, warnings, beyond_ascii, incomplete = [], [], [], []
    for entry in entries:
        rewriter, fields = Rewriter(is_classic, macros), tidied(entry.fields)
        references, missed = _references(fields, keys)
        incomplete += [f"{entry.key} ({some_of(missed)})"] if missed else []
        kind, written = _entry_fields(fields, references, rewriter)
        if not is_classic and (ids := [key for key in entry.aliases if key not in taken and _PLAIN_KEY.fullmatch(key)]):
            written["ids"] = ", ".join(dict.fromkeys(ids))
            taken.update(ids)
        if rewriter.refused:
            warnings.append(f"{entry.key}: {_refusal(rewriter.refused)}")
        blocks.append(_block(kind, entry.key or "", written))
        beyond_ascii += [entry.key or ""] if is_classic and not blocks[-1].isascii() else []
    for what, where in (
        ("references to entries that the export does not hold were left out of", incomplete),
        ("characters that LaTeX has no escape for stay in UTF-8 in", beyond_ascii),
    ):
        warnings += [f"{what} {counted(len(where), 'entry', 'entries')}: {some_of(where)}"] if where else []
    return Written("\n".join(blocks), warnings)


def _refusal(refused: set[str]) -> str:
    has_commands = any(name.startswith("\\") for name in refused)
    remedy = "; `--macro NAME` keeps a command that your document defines" if has_commands else ""
    return f"LaTeX that is not known to be safe was written as text ({some_of(sorted(refused))}){remedy}"


def _block(kind: str, key: str, written: Mapping[str, str]) -> str:
    lines = (
        f"  {name} = {value if isinstance(value, Macro) else f'{{{value}}}'},\n" for name, value in written.items()
    )
    return f"@{kind}{{{key},\n{''.join(lines)}}}\n"


def _references(fields: Mapping[str, Any], keys: Collection[str]) -> tuple[dict[str, str], list[str]]:
    """Those to entries that the export holds, and the keys of others that a reader would miss."""
    other, references, missed = fields.get("other", {}), {}, []
    for name in (name for name in REFERENCES if name in other):
        targets = distinct(other[name].split(","))
        present = [target for target in targets if target in keys and _PLAIN_KEY.fullmatch(target)]
        # An entry already has what it inherits, and BibTeX would add the parent's DOI.
        if present and name not in ("crossref", "xdata"):
            references[name] = other[name] if present == targets and _KEYS.fullmatch(other[name]) else ",".join(present)
        is_orphan = name == "crossref" and not {"booktitle", "journal", "publisher"} & fields.keys()
        if is_orphan or name in ("entryset", "related"):
            missed += [target for target in targets if target not in present]
    return references, missed


def _entry_fields(fields: dict[str, Any], references: dict[str, str], rewriter: Rewriter) -> tuple[str, dict[str, str]]:
    composer = Composer(fields, rewriter, has_members="entryset" in references)
    own, other = composer.compose() | references, fields.get("other", {})
    written = dict(own)
    for name, latex in sorted(other.items()):
        is_moved = name == "howpublished" and composer.moves_link
        if name not in own and not is_moved and (value := _under_own_name(name, latex, rewriter)):
            written[name] = value
    read = interpreted(composer.kind, written, [])
    # One that the reader takes for a field of the record must not stand in for what the record lacks, or displace it.
    if mistaken := [name for name in written if name not in own and name not in other_fields(read, "bibtex")]:
        written = {name: value for name, value in written.items() if name not in mistaken}
        read = interpreted(composer.kind, written, [])
    extras = _exact_fields(fields, read)
    extras |= {
        REFERENCES.get(name, KEPT + field_name(name)): latex
        for name, latex in sorted(other.items())
        if other_fields(read, "bibtex").get(name) != latex
    }
    if rewriter.ascii_only and (months := _MONTH_RANGE.fullmatch(written.get("month", ""))):
        written["month"] = Macro(f'{months[1][:3].lower()} # "{months[2]}" # {months[3][:3].lower()}')
    return composer.kind, written | {name: escaped(text, rewriter.ascii_only) for name, text in extras.items()}


def _under_own_name(name: str, latex: str, rewriter: Rewriter) -> str | None:
    if not _PLAIN_NAME.fullmatch(name) or name in _INERT or name.startswith(EXACT) or is_file_field(name, latex):
        return None
    if name in _CODE or (_OPTIONS.fullmatch(name) and not _PLAIN_OPTIONS.fullmatch(latex)):
        rewriter.refused.add(f"the field {name}")
        return None
    if name == "unique-id" and not _PLAIN_KEY.fullmatch(latex):
        return None  # braces there are how the reader knows Web of Science's files
    if _PEOPLE.fullmatch(name) and has_too_many_commas(latex):
        return None
    if _VERBATIM.fullmatch(name) and not re.search(r"\s", latex):
        return to_verbatim(latex)
    is_plain = _PLAIN_LATEX.fullmatch(latex) and (latex.isascii() or not rewriter.ascii_only)
    return latex if is_plain else rewriter.rewrite(latex).strip()


def _exact_fields(fields: Mapping[str, Any], read: Mapping[str, Any]) -> dict[str, str]:
    read = {**read, **kind_fields(fields["entry_type"]), "entry_type": read["entry_type"]}
    differing = (name for name in RESTORABLE if fields.get(name) != read.get(name))
    return {EXACT + name: "true" if fields.get(name) is True else str(fields.get(name, "")) for name in differing}
