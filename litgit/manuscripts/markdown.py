"""Pandoc's Markdown, which Quarto and R Markdown are too."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from litgit.manuscripts.model import File, Manuscript, blank, without
from litgit.manuscripts.prose import UNPRINTED
from litgit.manuscripts.tex import TexReader

CITATION = re.compile(
    r"(?<![^\W_])(?<![^\W_]\.)@(?:\{((?:[^\s{}]|\{[^\s{}]{0,200}\}){1,500}+)\}"
    r"|([\w*](?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*))"
)
_CROSS_REFERENCE = re.compile(
    r"(?:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau)[-:]", re.IGNORECASE
)
_EXAMPLE = re.compile(r"^[ >]*\(?@([\w-]+)[.)]\s", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?!\s*\n).*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_PRINTED_FIELD = re.compile(r"^(?:nocite|abstract|title|subtitle) *:.*(?:\n(?:[ \t-].*)?$)*", re.MULTILINE)
_ABSTRACT = re.compile(r"^abstract *: *(?:[|>][-+]?|(?![ \"']))(.*(?:\n(?:[ \t].*)?$)*)", re.MULTILINE)
_YAML_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_FENCE = re.compile(r"(?:[ \t>]|[-*+:] |\d+[.)] )*+(`{3,}+(?!.*`)|~{3,})(.*)")
_CAPTION = re.compile(r"\s*(?:#|//|%%)\| *[\w.-]*cap *:")
_CONTAINER = re.compile(r" {0,3}(?:[-*+:~]|\(?(?:\d+|[a-zA-Z#]|[ivxIVX]+|@[\w-]*)[.)]|\[\^[^]]+\]:)\s|\s*<")
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_NOT_PROSE = re.compile(
    r"(?P<keep>\\[^@]|\{\{< *include [^\n<>]*>\}\})|\\@"
    r"|<!--.*?(?:-->|\Z)|<(?P<raw>pre|script|style)\b.*?(?:</(?P=raw)>|\Z)"
    rf"|(?<!`)(?P<ticks>`++){_IN_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`)"
    rf"|\$\${_IN_PARAGRAPH}{{1,4000}}?\$\$|\$(?!\s)(?:[^$\n]|\n(?![ \t]*\n)){{1,2000}}+(?<!\s)\$(?!\d)"
    r"|<[a-zA-Z][\w.+-]*+[:@][^\s<>]*+>|<[a-zA-Z][\w-]*+\s+[\w-]++=[^<>]*+>"
    r"|(?<=\])\([^\s()]*+(?:\([^\s()]*+\)[^\s()]*+)*+(?: +\"[^\"\n]*+\")?\)"
    r"|^ {0,3}\[[^]\n^@]++\]: *\S+",
    re.DOTALL | re.MULTILINE,
)
_INCLUDE = re.compile(r"\{\{< *include ++[\"']?([^\n<>\"']*[^\s<>\"'])[\"']? *>\}\}")


def scan_markdown(manuscript: Manuscript, tex: TexReader, main: Path, file: File) -> None:
    manuscript.prose.append((file, "markdown"))
    front = found[0] if (found := _FRONT_MATTER.match(file.text)) else ""
    prose = without(_NOT_PROSE, "\n".join(_without_code(file.text[len(front) :].split("\n"))))
    text = without(_YAML_COMMENT, front) + prose
    printed = [range(*field.span()) for field in _PRINTED_FIELD.finditer(front)]
    examples = set(_EXAMPLE.findall(prose))
    for citation in CITATION.finditer(text):
        key, start = citation[1] or citation[2], citation.start()
        # Pandoc takes the handle in `https://example.org/@name` or in the metadata for a key, but its author does not.
        is_handle = text[start - 1 : start] == "/" or (start < len(front) and all(start not in at for at in printed))
        is_other = is_handle or key in examples or _CROSS_REFERENCE.match(key) or (key == "*" and start >= len(front))
        manuscript.cite(key, file.place(start), certain=not is_other)
    tex.scan(blank(front) + prose, file.place)
    for included in _INCLUDE.finditer(text):
        name = included[1]
        # A leading slash means the project's folder.
        folders = main.absolute().parents if name.startswith("/") else [main.parent, file.path.parent]
        paths = [folder / name.lstrip("/") for folder in folders]
        manuscript.include(name, paths, file.place(included.start()), partial(scan_markdown, manuscript, tex, main))


def printed_blocks(text: str) -> str:
    """With metadata, blocks of code and comments blanked. The abstract stays."""
    front = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    body = "\n".join(_without_code(text[len(front) :].split("\n")))
    kept = blank(front)
    if abstract := _ABSTRACT.search(front):
        kept = kept[: abstract.start(1)] + abstract[1] + kept[abstract.end(1) :]
    return kept + _NOT_PROSE.sub(_unless_inline, body)


def _unless_inline(found: re.Match[str]) -> str:
    if found[0].startswith("<!--"):
        return UNPRINTED * len(found[0])
    return blank(found[0]) if found["raw"] else found[0]


def _without_code(lines: list[str]) -> Iterator[str]:
    fence, may_start_code, in_container = "", True, False
    for line in lines:
        marks = _FENCE.match(line)
        is_indented = line.startswith(("    ", "\t"))
        if fence:
            fence = "" if marks and marks[1].startswith(fence) and not marks[2].strip() else fence
            yield line if _CAPTION.match(line) else blank(line)
        elif is_indented and may_start_code and not in_container:
            yield blank(line)
        elif marks:
            fence = marks[1]
            yield blank(line)
        else:
            # In a list or a note, indented lines go on with its text.
            if line.strip():
                goes_on = in_container and (line[0].isspace() or not may_start_code)
                in_container = goes_on or _CONTAINER.match(line) is not None
            may_start_code = not line.strip() or line.startswith("#")
            yield line
