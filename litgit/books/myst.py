"""MyST as plain Markdown: its directives are carried out or unwrapped, and an example of one in code is left alone."""

import re
import textwrap

from litgit.books.directives import Directive, render
from litgit.books.including import PageReading
from litgit.books.rst import rst_lines

_OPENING = re.compile(r"( *)(`{3,}(?=[^`]*$|\s*\{)|~{3,}|:{3,}(?=\s*\{))\s*(?:\{([\w:.+-]+)\}(.*)|(eval_rst)|.*)")
_OPTION = re.compile(r":?([\w-]+):(?:\s+(.*))?")
_UNSHOWN = re.compile(r"\([^\s()]+\)=\s*|\+\+\+(?: *\{.*)?\s*|%(?: .*)?")


def myst_lines(lines: list[str], reading: PageReading, depth: int = 0) -> list[str]:
    reading.files.require_depth(depth, reading.current)
    made: list[str] = []
    at = 0
    while at < len(lines):
        opening = _OPENING.fullmatch(lines[at])
        if not opening:
            made += [] if _UNSHOWN.fullmatch(lines[at]) else [lines[at]]
            at += 1
            continue
        margin, fence, name = opening[1], opening[2], opening[3] or opening[5]
        end = next((end for end in range(at + 1, len(lines)) if _closes(lines[end], fence, margin)), len(lines))
        body = textwrap.dedent("\n".join(lines[at + 1 : end])).split("\n")
        if not name:
            made += lines[at : end + 1]
        elif name in ("eval-rst", "eval_rst"):
            made += rst_lines(body, reading, depth + 1)
        else:
            directive = Directive(name.lower(), (opening[4] or "").strip(), *_options(body))
            block = render(directive, reading, lambda inner: myst_lines(inner, reading, depth + 1))
            made += [margin + line if line else line for line in block]
        at = end + 1
    return made


def _closes(line: str, fence: str, margin: str) -> bool:
    mark = line.strip()
    return mark.startswith(fence) and not mark.strip(fence[0]) and line.index(fence) < len(margin) + 4


def _options(body: list[str]) -> tuple[dict[str, str], list[str]]:
    """They are `:key: value` lines, or a block of YAML between `---` lines."""
    stripped = [line.strip() for line in body]
    if stripped[0] == "---" and "---" in stripped[1:]:
        end = stripped.index("---", 1) + 1
    else:
        is_option = [line.startswith(":") and bool(_OPTION.fullmatch(line)) for line in stripped]
        end = [*is_option, False].index(False)
    found = filter(None, map(_OPTION.fullmatch, stripped[:end]))
    options = {one[1]: re.sub(r"""^(["'])(.*)\1$""", r"\2", one[2] or "") for one in found}
    return {key: value for key, value in options.items() if value.lower() != "false"}, body[end:]
