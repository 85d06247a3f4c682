"""What the old folder says of one work, or of one part that has a file to itself."""

import re
from dataclasses import dataclass, field
from typing import Any

from litgit.text.cleaning import clean_line

_LINES = re.compile(r"lines?:? *(\d{1,9}) *[-\u2013] *(\d{1,9})")


@dataclass
class Mention:
    """An entry of an index, which gets an item in the report. Unindexed files and folders count as their own."""

    path: str
    key: str | None
    remark: str | None = None


@dataclass(eq=False)
class OldWork:
    name: str  # its old id
    fields: dict[str, Any]
    mentions: list[Mention]
    file: str | None = None
    folder: str | None = None
    parent: "OldWork | None" = None
    children: list["OldWork"] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    chunk_folders: list[str] = field(default_factory=list)
    stretches: list[dict[str, Any]] = field(default_factory=list)  # further entries for the same file
    absent: str | None = None  # why the file that the index names is not here
    original: str | None = None
    described: dict[str, Any] = field(default_factory=dict)  # by zotero-library.json, in the record's terms

    def adopt(self, child: "OldWork") -> None:
        """Unless the child has a parent, or that would close a circle."""
        if child.parent is None and child not in self.lineage():
            child.parent = self
            self.children.append(child)

    def lineage(self) -> list["OldWork"]:
        """Itself, its parent, and so on."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line

    def learn(self, fields: dict[str, Any], mention: Mention) -> None:
        """Take in a second account. Where the two differ the first stands, and the second is kept beside it."""
        differing = {}
        for key, value in fields.items():
            if self.fields.get(key) in (None, "", []):
                self.fields[key] = value
            elif value not in (None, "", [], self.fields[key]):
                differing[key] = value
        if differing:
            earlier = self.fields.get("also_said", [])
            self.fields["also_said"] = [*(earlier if isinstance(earlier, list) else [earlier]), differing]
        self.mentions.append(mention)


def words(value: object) -> str:
    """A value that stands for text, on one line; else nothing."""
    return clean_line(str(value)) if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def id_of_path(path: str) -> str:
    """The id that the old tool made of a file's path."""
    return words(re.sub(r"[/ -]", "_", re.sub(r"(?i)\.md$", "", path)).lower()) or "untitled"


def line_range(fields: dict[str, Any]) -> tuple[int, int] | None:
    found = _LINES.fullmatch(words(fields.get("page_range")))
    return (int(found[1]), int(found[2])) if found else None
