"""A Jupyter notebook as Markdown: its prose, its code, and what the code printed. Nothing is run."""

import re
from collections.abc import Callable
from typing import Any

from litgit.books.files import UnreadableError
from litgit.books.levels import fenced
from litgit.books.settings import as_list, as_map, as_text
from litgit.corpus.jsonfile import JsonError, parse_json

_MOST_OUTPUT_LINES = 20
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def notebook_markdown(
    text: str, nesting: int, prose: Callable[[str], str], rst: Callable[[str], str]
) -> tuple[str, str | None]:
    """With its title, if its metadata has one."""
    try:
        notebook = as_map(parse_json(text.encode(), nesting))
    except JsonError as error:
        raise UnreadableError(f"is not a valid notebook: {error}") from None
    sheets = [notebook, *map(as_map, as_list(notebook.get("worksheets")))]
    if not any("cells" in sheet for sheet in sheets):
        raise UnreadableError("is not a notebook: it has no cells")
    about = as_map(notebook.get("metadata"))
    language = as_map(about.get("kernelspec")).get("language") or as_map(about.get("language_info")).get("name")
    blocks = []
    for cell in (as_map(cell) for sheet in sheets for cell in as_list(sheet.get("cells"))):
        kind, source = cell.get("cell_type"), _joined(cell.get("source") or cell.get("input"))
        metadata = as_map(cell.get("metadata"))
        tags = [tag.replace("_", "-") for tag in as_list(metadata.get("tags")) if isinstance(tag, str)]
        if "remove-cell" in tags or not source:
            continue
        if kind == "code":
            shown = [] if "remove-input" in tags else fenced(source.split("\n"), as_text(language) or "")
            blocks += ["\n".join(shown), "" if "remove-output" in tags else _printed(cell)]
        elif kind != "raw":
            blocks.append(prose(f"## {source}" if kind == "heading" else source))
        elif "restructuredtext" in str(metadata.get("raw_mimetype")):
            blocks.append(rst(source))
    return "\n\n".join(filter(None, blocks)), as_text(about.get("title"))


def _printed(cell: dict[str, Any]) -> str:
    outputs = map(as_map, as_list(cell.get("outputs")))
    texts = (_joined(output.get("text") or as_map(output.get("data")).get("text/plain")) for output in outputs)
    # `<Figure size 640x480 with 1 Axes>` stands for a picture.
    lines = [line for text in texts if text and not re.fullmatch(r"\[?<.*>\]?", text) for line in text.split("\n")]
    if len(lines) > _MOST_OUTPUT_LINES:
        lines[_MOST_OUTPUT_LINES:] = [f"[{len(lines) - _MOST_OUTPUT_LINES:,} more lines of output]"]
    return "\n".join(fenced([_COLOURS.sub("", line) for line in lines], "output")) if lines else ""


def _joined(source: Any) -> str:
    return "".join(piece for piece in as_list(source) if isinstance(piece, str)).replace("\r\n", "\n").strip("\n")
