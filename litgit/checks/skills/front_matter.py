"""A master's front matter: the Agent Skills specification, and what the contract adds to it."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from litgit.checks.problem import Problem
from litgit.checks.skills.folders import discovery_entry
from litgit.checks.skills.subject import Subject
from litgit.libraries.master import Master
from litgit.text.wording import shorten

_KEYS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_RESERVED = ("claude", "anthropic")
_MOST_NAME, _LEAST_DESCRIPTION, _MOST_DESCRIPTION, _MOST_COMPATIBILITY = 64, 40, 1024, 500
_FIRST_LINE = 2
_CODE = "skill-front-matter"
# Sound YAML, which the specification's own validator refuses.
_REFUSED = {
    yaml.FlowMappingStartToken: "braces",
    yaml.FlowSequenceStartToken: "square brackets",
    yaml.AnchorToken: "an anchor",
    yaml.AliasToken: "an alias",
    yaml.TagToken: "a tag",
}

# A line, a code and a message.
_Fault = tuple[int, str, str]
_Fields = dict[str, tuple[int, Any]]


class _UnreadableError(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.fault: _Fault = (line, _CODE, message)


def check_front_matter(subject: Subject, master: Master) -> Iterator[Problem]:
    path, folder = subject.master_path, _folder_name(subject)
    if master.front_matter is None:
        is_open = master.text.startswith("---")
        fault = "the front matter never ends" if is_open else "the file does not start with front matter"
        yield Problem(path, 1, _CODE, f"{fault}. Put `name:` and `description:` between two lines of `---`.")
        return
    if not _is_plain_utf8(subject.content(path) or b""):
        message = (
            "this is not plain UTF-8, so agents may not find its front matter. Save it so, with no byte-order mark."
        )
        yield Problem(path, 1, _CODE, message)
    faults = _faults(master.front_matter, folder)
    cut, dashes, _ = master.front_matter.partition("---")
    if dashes and not faults and _faults(cut, folder):
        message = "some readers end the front matter at any `---`, even within a line. Use another dash."
        faults = [(_FIRST_LINE + cut.count("\n"), _CODE, message)]
    yield from (Problem(path, *fault) for fault in faults)


def _is_plain_utf8(content: bytes) -> bool:
    return content.startswith(b"---") and content.decode(errors="ignore").encode() == content


def _folder_name(subject: Subject) -> str | None:
    """As an agent sees it. A published repository is reached through its link, whatever its clone is called."""
    if subject.layout == "published-repo":
        return posixpath.basename(discovery_entry(subject) or "") or None
    name = posixpath.basename(subject.root) or subject.files.name
    if name is None:
        subject.unchecked.append("No commit holds its repository's name, so the skill's was not compared with it.")
    return name


def _faults(front: str, folder: str | None) -> list[_Fault]:
    try:
        fields = _read(front)
    except _UnreadableError as error:
        return [error.fault]
    return [*_name(fields, folder), *_description(fields), *_others(fields)]


def _read(front: str) -> _Fields:
    try:
        for token in yaml.scan(front, yaml.BaseLoader):
            if what := _REFUSED.get(type(token)):
                message = (
                    f"the front matter has {what}, which strict readers refuse. Quote the value, or indent a list."
                )
                raise _UnreadableError(_FIRST_LINE + token.start_mark.line, message)
        node = yaml.compose(front, yaml.BaseLoader)
        if not isinstance(node, yaml.MappingNode):
            raise _UnreadableError(1, "the front matter has no keys. Write `name:` and `description:` lines.")
        return _mapping(node)
    except (yaml.YAMLError, RecursionError) as error:
        mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "it cannot be read"
        message = f"the front matter is not YAML: {why}. Put quotes around a value that holds a colon."
        raise _UnreadableError(_FIRST_LINE + (mark.line if mark else 0), message) from None


def _mapping(node: yaml.MappingNode) -> _Fields:
    fields: _Fields = {}
    for key, value in node.value:
        line, name = _FIRST_LINE + key.start_mark.line, key.value if isinstance(key.value, str) else "?"
        if name in fields:
            raise _UnreadableError(line, f"{shorten(name, 40)} is given twice. Keep only one.")
        fields[name] = line, _mapping(value) if isinstance(value, yaml.MappingNode) else value.value
    return fields


def _name(fields: _Fields, folder: str | None) -> Iterator[_Fault]:
    line, name = fields.get("name", (1, ""))
    if not isinstance(name, str) or not (name := name.strip()):
        yield line, "skill-name", "the skill has no name. Add `name:`, with the name of its folder."
        return
    shown = f"the name “{shorten(name, 70)}”"
    if not _SLUG.fullmatch(name):
        yield line, "skill-name", f"{shown} is no slug. Use a to z and digits, with single hyphens between words."
    if len(name) > _MOST_NAME:
        yield line, "skill-name", f"the name has {len(name):,} characters. Shorten it to {_MOST_NAME}."
    for word in (word for word in _RESERVED if word in name.lower()):
        yield line, "skill-name", f"{shown} holds “{word}”, which is reserved. Choose another."
    if folder is not None and unicodedata.normalize("NFKC", folder) != unicodedata.normalize("NFKC", name):
        yield line, "skill-name", f"{shown} is not that of its folder, “{folder}”. Make them the same."


def _description(fields: _Fields) -> Iterator[_Fault]:
    line, description = fields.get("description", (1, ""))
    length = len(description.strip()) if isinstance(description, str) else 0
    if length < _LEAST_DESCRIPTION:
        fault = f"the description has only {length} characters" if length else "the skill has no description"
        yield line, "skill-description", f"{fault}. Say what it does and when, in {_LEAST_DESCRIPTION} or more."
    elif len(description) > _MOST_DESCRIPTION:
        fault = f"the description has {len(description):,} characters"
        yield line, "skill-description", f"{fault}. Shorten it to {_MOST_DESCRIPTION:,}."


def _others(fields: _Fields) -> Iterator[_Fault]:
    for key, (line, value) in fields.items():
        if key not in _KEYS:
            yield line, _CODE, f"the specification has no key “{shorten(key, 40)}”. Put it under `metadata:`."
        elif key == "compatibility" and not (isinstance(value, str) and len(value) <= _MOST_COMPATIBILITY):
            yield line, _CODE, f"compatibility must be one text of up to {_MOST_COMPATIBILITY} characters."
        elif key == "metadata" and value != "" and not _is_flat(value):
            yield line, "skill-spec", "metadata should map names to plain texts. Write indented `key: value` lines."
        elif key in ("license", "allowed-tools") and not isinstance(value, str):
            yield line, "skill-spec", f"{key} should be one text. Write it on one line, with spaces between its parts."


def _is_flat(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(inner, str) for _, inner in value.values())
