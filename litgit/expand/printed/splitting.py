"""Cutting a text's lines into what may be entries. Whether they are is judged afterwards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from litgit.expand.printed.headings import after_run_in_heading, is_list_heading
from litgit.expand.printed.labels import RAISED, Label, label_at
from litgit.expand.printed.parsing import DATE, DITTO, LONGEST, take_apart, without_markup
from litgit.expand.printed.people import People, body_at, people_at
from litgit.expand.printed.words import ANY_YEAR, YEAR

_MOST_LINES = 24
_PATIENCE = 12  # entries in a row without a year, after which a list under a heading has ended
_WINDOW = 700
_INNER_LABEL = re.compile(
    rf"(?<=[\s.])(?:\[\d{{1,4}}[\]℄]|\d{{1,3}}\. (?=[^\W\d])|\(\d{{1,3}}\) |[{RAISED}]{{1,3}}(?= ?[^\W\d]))"
    rf"|(?<=\. )\[[A-Z][\w+⁺]{{1,8}}\d\d[a-z]?\] "
)
_MAY_HOLD_LABEL = re.compile(rf"[\[{RAISED}]|\d[.)] ")
_BEFORE_NO_LABEL = re.compile(r"(?:pp?|[Vv]ol|[Nn]o|Refs?|[a-z]{2},?(?<!\.)) $|\b(?:pp?|[Vv]ol|[Nn]o|Refs?)\. $")
_ENDED = re.compile(
    rf"(?:\d ?[-–‑] ?\w?\d+\w?|\b(?:S|pp?|Nr|no)\. ?\w?\d+|{YEAR}[a-z]?\)?|\d[,:] ?\w{{0,2}}\d+|Press|Verlag|\])[.;]?$"
)
_IMPRINT = re.compile(r": [A-Z][^.:\d]{2,50}\.$")
_MAY_BE_NAME = re.compile(
    r"[*_]{0,2}(?:[a-z]{2,3} ){0,2}[^\W\d_a-z](?:\.|[\w'’-]*(?:,? [^\W\d_a-z][\w'’-]*){1,3}(?: ?[,.:;]| \(| and "
    r"| & | et ))"
)
_READ_YEAR = re.compile(r"[12](?<!\d\d)(?:(?<=1)[5-9]|(?<=2)0)[\dO][\dOl](?!\d)")
# What a journal's links say, on lines of their own after an entry.
_LINK_WORDS = re.compile(
    r"^(?:(?:(?:Publisher|Free) Full Text|PubMed(?: Abstract)?|Reference Source|Cross[Rr]ef"
    r"|Google Scholar)(?:\.?$| \| | (?=[A-Z])))+"
)
_SECTION = re.compile(r"(#{1,6}) ")


@dataclass
class Entry:
    line: int
    last: int
    label: Label | None
    is_headed: bool  # it stands under a heading such as `References`
    people: People | None = None
    parts: list[str] = field(default_factory=list)
    has_year: bool = False
    length: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.parts)

    @property
    def has_date_first(self) -> bool:
        return self.people is not None and DATE.match(self.text, self.people.end) is not None

    @property
    def has_ended(self) -> bool:
        """Whether it stops as references do. An author's date at the end of a line is only a beginning."""
        if not self.parts or (self.people and self.length < self.people.end + 14):
            return False
        tail = self.parts[-1]
        if "http" in tail:
            return True
        return self.has_year and (
            ("10." in tail[-80:] and "/" in tail)
            or _ENDED.search(tail, max(0, len(tail) - 14)) is not None
            or _IMPRINT.search(tail[-60:]) is not None
        )


def entries_in(lines: list[str]) -> list[Entry]:
    """`lines` are without markers, hidden text and code."""
    return _Splitter(lines).run()


class _Splitter:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.entries: list[Entry] = []
        self.open: Entry | None = None
        self.number = 0  # the last label's
        self.is_headed = False
        self.level = 0  # of the list's heading
        self.undated = 0

    def run(self) -> list[Entry]:
        is_apart = True
        for at, line in enumerate(self.lines):
            if not line or line.isspace():
                is_apart = True
                continue
            rest = after_run_in_heading(line)
            section = _SECTION.match(line)
            if rest is not None or (len(line) < 71 and self._is_heading(line, is_apart)):
                self.open, self.number, self.is_headed, self.undated = None, 0, True, 0
                self.level, is_apart = len(section[1]) if section else 6, True
                if rest is None:
                    continue
                line = rest
            elif section:
                line = line[section.end() :]
                if not self._is_misread_as_heading(line):
                    self.open, is_apart = None, True
                    self.is_headed = self.is_headed and len(section[1]) > self.level
                    continue
            # The line after a hanging indent begins an entry, as a paragraph does.
            is_apart = is_apart or (self.lines[at - 1][:1] in " \t" and line[0] not in " \t")
            self._read(at, line, is_apart)
            is_apart = False
        return self.entries

    def _is_heading(self, line: str, is_apart: bool) -> bool:
        return (is_apart or line.isupper() or not line.endswith(".")) and is_list_heading(line)

    def _is_misread_as_heading(self, line: str) -> bool:
        label = label_at(line)
        return self.is_headed and self.number > 0 and label is not None and label.number == self.number + 1

    def _read(self, at: int, line: str, is_apart: bool) -> None:
        if self.open is None and not self.is_headed and not _MAY_BE_NAME.match(line) and not label_at(line):
            return
        for piece in self._pieces(line):
            self._place(at, piece, is_apart)
            is_apart = False

    def _pieces(self, line: str) -> Iterator[str]:
        """The line, cut where another entry's label stands in it. Each piece is placed before the next is sought."""
        start = 0
        own = label_at(line)
        number = own.number if own and own.number and (own.kind != "plain" or own.number <= self.number + 3) else 0
        first = own.end if own else 1
        for found in _INNER_LABEL.finditer(line, first) if _MAY_HOLD_LABEL.search(line, first) else ():
            label = label_at(line, found.start())
            before = line[max(0, found.start() - 8) : found.start()]
            if label is None or _BEFORE_NO_LABEL.search(before):
                continue
            is_next = label.number == (number or self.number) + 1 and (number or self.number) > 0
            if not is_next and label.kind != "bracket":
                continue
            people = people_at(line[label.end : label.end + _WINDOW])
            if people or (
                is_next and self.is_headed and label.kind != "plain" and line[label.end : label.end + 1].isupper()
            ):
                yield line[start : found.start()]
                start, number = found.start(), label.number or 0
        yield line[start:]

    def _place(self, at: int, piece: str, is_apart: bool) -> None:
        label = label_at(piece)
        if label and self._is_label(label, at, piece, is_apart):
            text = without_markup(piece[label.end :])
            self.number = label.number or self.number
            self._begin(at, label, text, people_at(self._window(at, text)))
            return
        text = _LINK_WORDS.sub("", without_markup(piece))
        if not text:
            return
        entry = self.open
        if entry and (entry.length > LONGEST or len(entry.parts) > _MOST_LINES):
            entry = self.open = None
        if entry and not entry.parts:
            entry.people = people_at(self._window(at, text))
            self._extend(entry, at, text)
        elif entry and not is_apart and piece[0] in " \t" and self.lines[entry.line - 1][:1] not in " \t":
            self._extend(entry, at, text)
        else:
            self._place_unlabelled(entry, at, text, is_apart)

    def _place_unlabelled(self, entry: Entry | None, at: int, text: str, is_apart: bool) -> None:
        may_begin = entry is None or is_apart or self._may_follow(entry)
        window = self._window(at, text) if may_begin else ""
        people = people_at(window) if may_begin and (is_apart or _MAY_BE_NAME.match(window)) else None
        if entry is None:
            if self.is_headed or (people and ANY_YEAR.search(window)):
                self._begin(at, None, text, people)
        elif may_begin and self._begins_entry(entry, window, people, is_apart):
            self._begin(at, None, text, people)
        elif not is_apart or self._carries_on(entry, text):
            self._extend(entry, at, text)
        elif self.is_headed:
            self._begin(at, None, text, people)
        else:
            self.open = None

    def _may_follow(self, entry: Entry) -> bool:
        """Whether a new entry may begin on the next line of the same paragraph."""
        if entry.people is None:
            return entry.label is None or entry.has_ended
        if entry.label and entry.label.kind != "bullet":
            return entry.has_ended
        return entry.length > entry.people.end + (14 if entry.has_year else 50) and entry.parts[-1][-1:] not in ",:&"

    def _begins_entry(self, entry: Entry, window: str, people: People | None, is_apart: bool) -> bool:
        if DITTO.match(window) and window[0] != ",":
            return entry.has_year
        if people is None:
            # In a list that puts its dates last, `IEEE, 2010.` is the open entry's publisher.
            may_be_publisher = entry.people is not None and not entry.has_date_first
            body = body_at(window) if is_apart or (entry.has_ended and not may_be_publisher) else None
            return body is not None and DATE.match(window, body.end) is not None and (entry.has_year or is_apart)
        if (
            entry.people
            and entry.length <= entry.people.end + 2
            and (entry.label or not is_apart or entry.text[-1] in ",;&")
        ):
            return False  # the list of authors goes on
        if entry.people is None and entry.label and not entry.has_year and "http" not in entry.parts[-1]:
            return False  # the title came first
        return (is_apart and entry.has_ended) or self._reads_as_entry(entry, window, people, is_apart)

    def _reads_as_entry(self, entry: Entry, window: str, people: People, is_apart: bool) -> bool:
        """Whether a work follows these names. They may be the open entry's editors, its journal or its town."""
        is_alike = entry.people is None or entry.people.form == "body" or people.are_written_like(entry.people)
        if not is_apart and not is_alike and not people.have_initials:
            return False
        printed = take_apart(window, known=people)[0]
        date = DATE.match(window, people.end)
        if people.are_editors and not date and not is_apart:
            return False
        if printed.title is None:
            return people.have_initials and bool(printed.venue and printed.page) and entry.has_ended
        if date:
            return people.have_initials or is_apart or entry.has_ended or people.form == "family-given"
        if " " not in printed.title:
            return False
        if is_apart:
            return is_alike or people.have_initials
        if not entry.has_year and not entry.has_ended:
            return is_alike and len(people.names) > 1 and people.form.startswith("family")
        return is_alike and (len(people.names) > 1 or (entry.has_ended and not entry.has_date_first))

    def _carries_on(self, entry: Entry, text: str) -> bool:
        """Whether a paragraph is the rest of the entry, which a column or a page has parted from it."""
        if not entry.people and not entry.label:
            return False
        if entry.has_ended:
            return (
                bool(re.match(r"(?i:https?://|doi\b|10\.\d{4}|arxiv)|\(?\d[\d(), :–-]*\d\)?\.$", text))
                and "10." not in entry.parts[-1]
            )
        if not entry.has_year or entry.parts[-1][-1:] != ".":
            return self.is_headed or (entry.people is not None and len(entry.parts) < 4)
        is_begun = entry.people is not None and entry.length < entry.people.end + 14
        return is_begun or text[:1].islower() or (len(text) < 200 and re.search(r"\d[-–:]\d|\d, \d", text) is not None)

    def _is_label(self, label: Label, at: int, piece: str, is_apart: bool) -> bool:
        entry, text = self.open, piece[label.end :]
        if label.kind == "bullet":
            return not (entry and entry.label and entry.label.kind != "bullet" and piece[0] == " ")
        if label.kind != "plain":
            return (
                is_apart
                or label.number is not None
                or entry is None
                or entry.has_ended
                or bool(people_at(text[:_WINDOW]))
            )
        is_next = 0 < (label.number or 0) - self.number <= 2
        if entry is None or (is_apart and is_next):
            return bool(text) or (self.is_headed and is_next)
        if is_next and self.number and text and entry.label and (entry.has_year or entry.has_ended):
            return True
        people = people_at(without_markup(self._window(at, text))) if text else None
        return people is not None and (people.have_initials or is_apart or is_next)

    def _window(self, at: int, text: str) -> str:
        """The text with enough of what follows in its paragraph to show authors, a date and a title."""
        for line in self.lines[at + 1 : at + 6]:
            # A short line without a stop was ended on purpose, not wrapped.
            if len(text) > 300 or not line or (len(text) < 30 and text[-1:].isalpha()):
                break
            text = f"{text} {without_markup(line[:_WINDOW])}"
        return text[:LONGEST].lstrip()

    def _begin(self, at: int, label: Label | None, text: str, people: People | None) -> None:
        if self.open:
            if self.open.has_year and (self.open.people or self.open.label):
                self.undated = 0
            elif self.open.label is None:
                self.undated += 1
            self.is_headed = self.is_headed and self.undated < _PATIENCE
        self.open = Entry(at + 1, at + 1, label, self.is_headed, people)
        self.entries.append(self.open)
        if text:
            self._extend(self.open, at, text)

    def _extend(self, entry: Entry, at: int, text: str) -> None:
        if (
            entry.parts
            and re.search(r"[a-z]{2}-$", entry.parts[-1][-3:])
            and text[:1].islower()
            and "/" not in entry.parts[-1].rpartition(" ")[2]
        ):
            entry.parts[-1] = entry.parts[-1][:-1] + text
        else:
            entry.parts.append(text)
        entry.last = at + 1
        entry.length += len(text) + 1
        entry.has_year = entry.has_year or _READ_YEAR.search(text) is not None
