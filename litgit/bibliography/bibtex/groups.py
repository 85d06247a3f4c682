"""JabRef's groups: named in each entry, and arranged in a tree in a comment."""

import re
from dataclasses import dataclass, field

_HEADING = re.compile(r"\s*jabref-meta:\s*(?:grouping|groupstree):")
_GROUP = re.compile(r"^(\d{1,3}) (\w+):(.*?);?$", re.MULTILINE)
_SEPARATOR = re.compile(r"(?<!\\)\\;")


@dataclass
class Groups:
    paths: dict[str, tuple[str, ...]] = field(default_factory=dict)
    of_key: dict[str, list[str]] = field(default_factory=dict)  # older versions list the members in the tree


def read_groups(comments: list[str]) -> Groups:
    groups = Groups()
    for comment in filter(_HEADING.match, comments):
        path: tuple[str, ...] = ()
        # Older versions wrap the lines, even inside a word.
        for level, kind, rest in _GROUP.findall(re.sub(r"\n(?!\d{1,3} \w+Group:)", "", comment)):
            if int(level) == 0:
                continue
            name, *details = (part.replace("\\", "") for part in _SEPARATOR.split(rest))
            path = (*path[: int(level) - 1], name)
            groups.paths.setdefault(name, path)
            for key in filter(None, details[1:] if kind == "ExplicitGroup" else ()):
                groups.of_key.setdefault(key, []).append(name)
    return groups
