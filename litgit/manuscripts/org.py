"""Org: its own citations, `[cite:@key]`, and org-ref's links, `cite:key` and `[[cite:&key]]`."""

import re
from collections.abc import Iterator
from functools import partial

from litgit.manuscripts.model import File, Manuscript, blank, without
from litgit.manuscripts.tex import TexReader
from litgit.manuscripts.tex_commands import CITE_COMMANDS

_NOT_PROSE = re.compile(
    r"^[ \t]*#\+begin_(?P<block>src|example|comment)\b.*?(?:^[ \t]*#\+end_(?P=block)\b|\Z)"
    r"|^[ \t]*[#:](?:[ \t][^\n]*)?$"
    r"|(?<![^\s('\"{-])(?P<mark>[=~])(?!\s)[^\n]{1,500}?(?<!\s)(?P=mark)(?![^\s.,;:!?'\")}\[-])",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_HEADING = re.compile(r"(\*+) ")
_UNEXPORTED = re.compile(r"^\*+ +(?:[A-Z]+ +)?(?:\[#\w\] +)?COMMENT\b|:noexport:[\w@:]{0,500}+\s*+$")
_KEY = r"[\w.:?!`'/*@+|(){}<>&^$#%~-]+"
CITATION = re.compile(
    r"\[\[(?P<linked>\w+)\*?:(?P<path>[^][]*+)\]"
    r"|\[cite(?:/[\w/-]*)?:(?P<own>(?:[^][]|\[[^][]*+\])*+)\]"
    r"|(?<![\w\[])(?P<plain>\w++)\*?:(?P<keys>[\w&*][^\s\][()<>]*+)"
)
_INCLUDE = re.compile(r'^[ \t]*#\+include: *(?:"([^"\n]*)"|(\S+))(.*)', re.MULTILINE | re.IGNORECASE)


def scan_org(manuscript: Manuscript, tex: TexReader, file: File) -> None:
    manuscript.prose.append((file, "org"))
    text = "\n".join(_exported(without(_NOT_PROSE, file.text).split("\n")))
    for found in CITATION.finditer(text):
        for key, offset in keys_in(found):
            manuscript.cite(key, file.place(offset))
    tex.scan(text, file.place)
    for found in _INCLUDE.finditer(text):
        name = (found[1] or found[2] or "").partition("::")[0]
        if not re.match(r"\s*(?:src|example|export)\b", found[3]):
            scan = partial(scan_org, manuscript, tex)
            manuscript.include(name, [file.path.parent / name], file.place(found.start()), scan)


def printed_blocks(text: str) -> str:
    """With blocks of code, comments and what is not exported blanked."""
    text = _NOT_PROSE.sub(lambda found: found[0] if found["mark"] else blank(found[0]), text)
    return "\n".join(_exported(text.split("\n")))


def keys_in(found: re.Match[str]) -> Iterator[tuple[str, int]]:
    if found["own"]:
        part, written, pattern = "own", found["own"], f"@({_KEY})"
    elif (found["linked"] or found["plain"]) in CITE_COMMANDS:
        part = "path" if found["linked"] else "keys"
        written = found[part] if found["linked"] else found[part].rstrip(".,;:!?'\"")
        pattern = f"&({_KEY})" if re.search(r"(?<!\w)&\S", written) else r"([^\s,]+)"
    else:
        return
    for key in re.finditer(pattern, written):
        yield key[1], found.start(part) + key.start()


def _exported(lines: list[str]) -> Iterator[str]:
    hidden_level = 0
    for line in lines:
        heading = _HEADING.match(line)
        if heading and not 0 < hidden_level < len(heading[1]):
            hidden_level = len(heading[1]) if _UNEXPORTED.search(line) else 0
        yield blank(line) if hidden_level else line
