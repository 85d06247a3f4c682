"""The entries of a .bib file, with their values still in LaTeX. A broken one ends where the next begins."""

import re
from dataclasses import dataclass, field

from litgit.bibliography.bibtex.expressions import NAME, Expressions, LimitError, UnreadableError, field_name
from litgit.bibliography.bibtex.repairing import repaired_fields

_TYPE = r"@[ \t]*+([A-Za-z][\w-]*+)"
_FIRST_FIELD = r""",\s*+[A-Za-z][\w-]*+\s*+=\s*+(?:[{"]|[0-9]{4})"""
_NO_OPENER = rf"(?=[ \t]+[^\s,]++(?:,[ \t]*\n\s*{NAME}\s*=|{_FIRST_FIELD}))"
# An entry's first line, if that has lost its `@`, its type or its brace. A key and a field tell it from a comment.
_DAMAGED = rf"(?:[A-Za-z]++[ \t]*+[{{(][^\s,{{}}=]*+|@(?:[{{(][^\s,{{}}=]*+|[^\n,{{}}(=@]{{1,200}}+))(?={_FIRST_FIELD})"
_START = re.compile(
    rf"(?P<remark>^[ \t]*%.*)|(?<![\w.]){_TYPE}(?:\s*+(?P<opener>[{{(])|{_NO_OPENER})"
    rf"|^[ \t]*+(?!{_TYPE}{_NO_OPENER})(?P<damaged>{_DAMAGED})",
    re.MULTILINE,
)
# What can hardly be anything but the start of an entry.
_BOUNDARY = re.compile(
    rf"^[ \t]*+(?:{_TYPE}\s*+[{{(]|{_DAMAGED})|@(?<!\w@)[ \t]*+[A-Za-z][\w-]*+\{{[^\s,{{}}\\]*+,", re.MULTILINE
)
_LOOSE_FIELD = re.compile(
    r"""(?<![\w-])(?:(title)|author|editor|year|date|journal)[ \t]*+=[ \t]*+[{"0-9]""", re.IGNORECASE
)
_KEY = re.compile(r"\s*+((?:[^,\n{}]|\{(?:[^,\n{}]|\{[^,\n{}]*+\})*+\})*+)")
_FIELD_IN_KEY = re.compile(r"""(?:^|\s)[A-Za-z][\w-]*+(?:\s+=|=\s*[{"])""")
_GAP = re.compile(r"(?:[\s,]++|%[^\n]*+)*+")
_FIELD = re.compile(rf"({NAME})\s*+=\s*+")
_FIELD_LEFT_OVER = re.compile(rf"[ \t]*+(?:[^\s%@][^\n@]*+\n|,)?\s*+{NAME}\s*+=")
_BRACED = r"(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+"
_BRACED_DEPTH = 4
_USUAL_FIELD = re.compile(rf"\s*+,\s*+([A-Za-z][\w-]*+)\s*+=\s*+\{{({_BRACED})\}}(?=\s*+[,}})])")
# How many things that look like entries one value may quote.
_MOST_QUOTED = 3


@dataclass
class RawEntry:
    kind: str
    key: str
    line: int
    fields: list[tuple[str, str]] = field(default_factory=list)  # names in lower case, which may repeat
    remarks: list[str] = field(default_factory=list)
    fault: str | None = None


class Scanner:
    def __init__(self, text: str, nesting: int) -> None:
        self.entries: list[RawEntry] = []
        self.comments: list[str] = []
        self.commented_out: list[int] = []  # lines
        self.warnings: list[str] = []
        self._text = text
        self._values = Expressions(text, nesting)
        self._takes_short_cuts = nesting >= _BRACED_DEPTH
        self._line, self._counted = 1, 0

    def scan(self) -> None:
        at = 0
        while start := _START.search(self._text, at):
            self._note_loose_fields(at, start.start())
            self._move_to(start.start())
            at, kind = start.end(), (start[2] or "").lower()
            if start["remark"]:
                self.commented_out += [self._line] if _BOUNDARY.search(start[0].lstrip("% \t")) else []
            elif start["damaged"]:
                at = self._note_damaged(start)
            elif kind in ("comment", "preamble"):
                at = self._skip_block(start, kind) if start["opener"] else at
            else:
                at = self._read_entry(start, kind)
        self._note_loose_fields(at, len(self._text))

    def _move_to(self, at: int) -> None:
        self._line += self._text.count("\n", self._counted, at)
        self._counted = at

    def _note_damaged(self, start: re.Match[str]) -> int:
        """It is not repaired: taking the `@` away is also how people put an entry aside."""
        head = start["damaged"]
        key = re.split(r"[{(]", head, maxsplit=1)[1:]
        if not head.startswith("@"):
            fault = "has no @ before its type, so BibTeX takes it for a comment"
        else:
            fault = "has no type" if key else "has no opening brace"
        self.entries.append(RawEntry("", "".join(key), self._line, fault=fault))
        limit = self._boundary(start.end())
        end = self._values.closing_brace(start.start("damaged") + head.find("{")) if "{" in head else None
        return limit if end is None else min(end + 1, limit)

    def _note_loose_fields(self, at: int, end: int) -> None:
        for start in self._headless(at, end):
            self._move_to(start)
            self.entries.append(RawEntry("", "", self._line, fault="does not start with an @, a type and a key"))

    def _headless(self, at: int, end: int) -> list[int]:
        """A title and another field, outside any entry, are what is left of one."""
        found = list(_LOOSE_FIELD.finditer(self._text, at, end))
        titles = [title.start() for title in found if title[1]]
        return [found[0].start(), *titles[1:]] if 0 < len(titles) < len(found) else []

    def _boundary(self, at: int, skipping: int = 0) -> int:
        for passed, found in enumerate(_BOUNDARY.finditer(self._text, at)):
            if passed == skipping:
                return found.start()
        return len(self._text)

    def _skip_block(self, start: re.Match[str], kind: str) -> int:
        """One that never closes is loose text."""
        end = self._values.closing_brace(start.end() - 1) if start["opener"] == "{" else None
        if end is None:
            return start.end()
        body = self._text[start.end() : end]
        if kind == "comment":
            self.comments.append(body)
            self.commented_out += [self._line] * len(_BOUNDARY.findall(body))
        return end + 1

    def _read_entry(self, start: re.Match[str], kind: str) -> int:
        limit, closer = self._boundary(start.end()), ")" if start["opener"] == "(" else "}"
        key, at = ("", start.end()) if kind == "string" else self._read_key(start.end(), limit, closer)
        entry = RawEntry(kind, key, self._line)
        try:
            end = self._read_body(entry, at, limit, closer)
        except (LimitError, UnreadableError) as error:
            entry.fields, entry.fault, end = [], str(error), limit
        if not start["opener"]:
            entry.remarks.append("has no opening brace")
        if kind != "string":
            self.entries.append(entry)
            return end
        self._values.macros.update(entry.fields)
        troubles = [entry.fault] if entry.fault else entry.remarks
        self.warnings += [f"has a @string on line {entry.line} that {trouble}" for trouble in troubles]
        return end

    def _read_key(self, at: int, limit: int, closer: str) -> tuple[str, int]:
        found = _KEY.match(self._text, at, limit)
        assert found  # the pattern matches the empty string
        key = found[1]
        if inner := _FIELD_IN_KEY.search(self._text, found.start(1), found.end() + 1):
            key = self._text[found.start(1) : inner.start()]
        elif _FIELD_IN_KEY.match(self._text[found.start(1) : found.end() + 1]):
            key = ""
        elif closer == ")" and not self._text.startswith(",", found.end()):
            key = key.rstrip().removesuffix(")")
        return key.strip(), found.start(1) + len(key)

    def _read_body(self, entry: RawEntry, at: int, limit: int, closer: str) -> int:
        try:
            return self._read_fields(entry, at, limit, closer)
        except UnreadableError as error:
            cause = str(error)
        if (end := self._read_with_quoted_entries(entry, at, limit, closer)) is not None:
            return end
        entry.remarks.clear()
        entry.fields = repaired_fields(self._values, at, limit, closer, entry.remarks)
        if not entry.fields:
            raise UnreadableError(cause)
        entry.remarks.insert(0, f"{cause}, and was read line by line")
        return limit

    def _read_with_quoted_entries(self, entry: RawEntry, at: int, limit: int, closer: str) -> int | None:
        """An abstract or a note may hold `@article{...}`, provided that all else about its entry is sound."""
        try:
            end = self._read_fields(entry, at, self._boundary(limit, _MOST_QUOTED), closer)
        except (LimitError, UnreadableError):
            return None
        if entry.remarks or end <= limit or not self._text[limit:end].strip():
            return None
        entry.remarks.append("has what looks like another entry inside a field, where it was left")
        return end

    def _read_fields(self, entry: RawEntry, at: int, limit: int, closer: str) -> int:
        text = self._text
        fields = entry.fields = []
        entry.remarks.clear()
        while True:
            while self._takes_short_cuts and (usual := _USUAL_FIELD.match(text, at, limit)):
                fields.append((usual[1].lower(), usual[2]))
                at = usual.end()
            gap = _GAP.match(text, at, limit)
            at = gap.end() if gap else at
            if at == limit or text[at] in "})":
                return self._close(entry, at, limit, closer)
            found = _FIELD.match(text, at, limit)
            lacks_comma = gap is not None and "," not in gap[0] and (fields or entry.key)
            if not found or (lacks_comma and " " in found[1]):
                raise UnreadableError(f"has stray text or a stray brace after its {fields[-1][0] if fields else 'key'}")
            name = field_name(found[1])
            entry.remarks += [f"lacks a comma before its {name}"] if lacks_comma else []
            value, at = self._values.read(found.end(), limit, name, entry.remarks)
            fields.append((name, value))

    def _has_rival(self, entry: RawEntry, at: int, limit: int) -> bool:
        """Whether the fields after its end have a title as it has, and so are another entry's."""
        return any(name == "title" for name, _ in entry.fields) and bool(self._headless(at, limit))

    def _close(self, entry: RawEntry, at: int, limit: int, closer: str) -> int:
        if at < limit and _FIELD_LEFT_OVER.match(self._text, at + 1, limit) and not self._has_rival(entry, at, limit):
            raise UnreadableError("has a closing brace too many")
        if at < limit and self._text[at] == closer:
            return at + 1
        # The entry's own brace may have closed a value that had lost one, and that value holds the later fields.
        if entry.fields and re.search(rf"[,\n][^\S\n]*+{NAME}\s*+=\s*+[{{\"\d]", entry.fields[-1][1]):
            raise UnreadableError(f"has an unbalanced brace in its {entry.fields[-1][0]}")
        entry.remarks.append("is not closed")
        return at
