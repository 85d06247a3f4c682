"""What stands before an entry: a number, a key, a note's mark or a bullet."""

import re
from typing import Literal, NamedTuple

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERING = str.maketrans(RAISED + "⁻", "0123456789-")

Kind = Literal["bracket", "raised", "note", "plain", "bullet"]

_LABEL = re.compile(
    r" {0,8}(?:[-*+•] )?(?:\[\^(?P<note>[^\]\s]{1,40})\]:"
    r"|\\?[\[［【] ?(?P<bracket>\d{1,4}|[^\W\d_][^\[\]]{0,38}?\d\d[a-z]?"
    r"|[A-Z][A-Za-z+-]{0,7}\d?) ?\\?[\]℄］】](?![(,;]|\.$)[.:]?"
    rf"|(?P<raised>[{RAISED}]{{1,4}})[⁾)]?"
    r"|(?P<plain>\(\d{1,3}\)|\d{1,3}(?:[.)](?!\d)|(?=\t| [^\W\d]|[A-Z]\.(?:[ -]?[A-Z]|$)|$))|1[0-4]\d\d\.(?= ))"
    r"|(?P<bullet>[-*+•·▪](?= )))\s*"
)


class Label(NamedTuple):
    kind: Kind
    name: str | None
    end: int

    @property
    def number(self) -> int | None:
        return int(self.name) if self.name and self.name.isdecimal() else None


def label_at(text: str, start: int = 0) -> Label | None:
    found = _LABEL.match(text, start)
    if found is None:
        return None
    kinds: tuple[Kind, ...] = ("bracket", "raised", "note", "plain")
    for kind in kinds:
        if name := found[kind]:
            return Label(kind, name.strip("().") if kind == "plain" else name.translate(LOWERING), found.end())
    return Label("bullet", None, found.end())
