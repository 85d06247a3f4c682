"""How mdBook and MkDocs put one file into another: `{{#include}}`, and `--8<--`."""

import posixpath
import re

from litgit.books.files import UnreadableError, joined
from litgit.books.including import PageReading, excerpt

_HELPER = re.compile(r"(\\?)\{\{\s*#(include|rustdoc_include|playground|playpen|title)\s+([^{}\n]{1,500})\}\}")
_ANCHOR = re.compile(r"ANCHOR(_END)?:\s*([\w-]+)")
_SNIPPET = re.compile(r"""([ \t]*)-+8<-+(?:[ \t]+["'](.+)["'])?[ \t]*""")
_SNIPPET_SECTION = re.compile(r"(?<!-)-++8<-+\s+\[\s*(start|end)\s*:\s*([\w-]+)\s*\]")
_CODE_TAG = re.compile(r"\{\* +(\S+\.\w+) ([^*]*)\*\} *")
_RANGE = re.compile(r"([0-9]{0,9})(:?)([0-9]{0,9})")
_INCLUDE_TAG = re.compile(
    r"""\{%-?\s*include(?:-markdown)?\s+["']([^"'\n]+)["']([^%]{0,500})%\}|\{!\s*([^\s!]+)\s*!\}"""
)


def with_mdbook_includes(text: str, reading: PageReading) -> str:
    def expanded(found: re.Match[str]) -> str:
        if found[1] or found[2] == "title":
            return found[0][1:] if found[1] else ""
        name, _, choice = found[3].strip().partition(" ")[0].partition(":")
        lines = reading.include(
            joined(posixpath.dirname(reading.current), name),
            lambda inner: with_mdbook_includes(_chosen(inner, choice, _ANCHOR), reading).split("\n"),
        )
        return "\n".join(["```rust", *lines, "```"] if found[2].startswith("play") and lines else lines)

    return _HELPER.sub(expanded, text)


def with_snippets(text: str, reading: PageReading) -> str:
    made, in_block = [], False
    for line in _INCLUDE_TAG.sub(lambda found: _tagged(found, reading), text).split("\n"):
        found = _SNIPPET.fullmatch(line)
        if found and not found[2]:
            in_block = not in_block
        elif found or (in_block and line.strip()):
            margin, name = (found[1], found[2]) if found else ("", line.strip())
            made += [margin + inner for inner in _snippet(name, reading)]
        elif (code := _CODE_TAG.fullmatch(line)) and (lines := _code(code[1], code[2], reading)):
            made += lines
        else:
            made.append(line)
        if line.startswith("::: ") and re.fullmatch(r"::: +\w+(\.\w+)+\s*", line):
            reading.is_generated = True
    return "\n".join(made)


def _code(name: str, settings: str, reading: PageReading) -> list[str]:
    """`{* ../a.py ln[1:9] *}`, as markdown-include-variants has it."""
    forms = [joined(start, name) for start in (*reading.bases, reading.folder, posixpath.dirname(reading.current))]
    spans = re.search(r"\bln\[([\d:, ]+)\]", settings)
    options = {"language": posixpath.splitext(name)[1][1:], "lines": spans[1].replace(":", "-") if spans else ""}
    return reading.code(next(filter(reading.files.has, forms), forms[0]), options)


def _snippet(written: str, reading: PageReading) -> list[str]:
    if written.startswith(";"):
        return []
    name, _, choice = (written, "", "") if "://" in written else written.partition(":")
    # Snippets start where MkDocs is run, which is as a rule above the pages.
    starts = (*reading.bases, posixpath.dirname(reading.folder), "", reading.folder, posixpath.dirname(reading.current))
    forms = [joined(start, name) for start in starts]
    path = name if "://" in name else next(filter(reading.files.has, forms), forms[0])
    # There a lone number is where to start.
    choice = f"{choice}:" if choice.isdigit() else choice
    return reading.include(
        path, lambda text: with_snippets(_chosen(text, choice, _SNIPPET_SECTION), reading).split("\n")
    )


def _tagged(found: re.Match[str], reading: PageReading) -> str:
    name, signs = found[1] or found[3], dict(re.findall(r"""\b(start|end)=["']([^"']*)["']""", found[2] or ""))
    forms = [joined(start, name) for start in (posixpath.dirname(reading.current), reading.folder, *reading.bases, "")]
    path = next(filter(reading.files.has, forms), None)
    if path is None and "-markdown" not in found[0] and not name.startswith(("./", "../")):
        return found[0]  # most likely an example of a template
    options = {"start-after": signs.get("start", ""), "end-before": signs.get("end", "")}
    lines = reading.include(path or forms[0], lambda text: with_snippets(excerpt(text, options), reading).split("\n"))
    return "\n".join(lines)


def _chosen(text: str, choice: str, marks: re.Pattern[str]) -> str:
    """The lines of a range or of a named section."""
    lines = text.split("\n")
    if span := _RANGE.fullmatch(choice):
        first, last = span[1], span[3] if span[2] else span[1]
        return "\n".join(lines[max(int(first or 1), 1) - 1 : int(last) if last else None])
    places = [at for at, line in enumerate(lines) if (mark := marks.search(line)) and mark[2] == choice]
    if not places:
        raise UnreadableError(f"has no section {choice}")
    return "\n".join(line for line in lines[places[0] : [*places, None][1]] if not marks.search(line))
