"""Adding a file to the table or list in which a document links its fellows, in the manner of their entries."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from posixpath import basename
from typing import NamedTuple

from litgit.libraries.markdown import Markdown, to_write
from litgit.skill.markdown.escaping import as_cell, as_text

_FILE = re.compile(r"(?<![\w./%-])[\w./%-]+\.md(?![\w-])")
_TARGET = re.compile(r"\]\(([^()]*)\)|<(\w+:[^<>\s]*)>|(https?://[^\s|<>()]+)|\]\[([^\[\]]+)\]")
_BULLET = re.compile(r"(\s*)([-*+]|\d{1,6}[.)])\s+")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:-]*-[\s|:-]*")
_TRIGGER_HEADER = re.compile(r"trigger|when|task|question|\bfor\b|\buse\b|\bneed|\bif\b", re.IGNORECASE)
_TITLE_HEADER = re.compile(r"book|title|source", re.IGNORECASE)


class Trigger(NamedTuple):
    """`title` is plain text. `task` and `contribution` are Markdown."""

    task: str
    reference: str  # relative to the skill's root
    title: str
    contribution: str = ""


def files_in(text: str) -> list[str]:
    """The Markdown files that it names, whether as links or not."""
    return [name.removeprefix("./") for name in _FILE.findall(text)]


def names_file(text: str, path: str) -> bool:
    """In whatever folder, since a link is relative to the file that holds it."""
    return basename(path) in map(basename, files_in(text))


def links_in(text: str) -> set[str]:
    return {*files_in(text), *("".join(groups) for groups in _TARGET.findall(text))}


def cells_of(row: str) -> list[str]:
    cells = _BETWEEN_CELLS.split(row.strip().removeprefix("|"))
    return [cell.strip() for cell in (cells if cells[-1] else cells[:-1])]


def row_of(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _is_rule(line: str) -> bool:
    return "|" in line and _RULE.fullmatch(line) is not None


def table_rows(document: Markdown, numbers: range) -> list[list[int]]:
    """For each table among these lines, counted from 0: its header, its rule and its rows."""
    runs = (list(run) for has_bar, run in groupby(numbers, lambda at: "|" in document.prose[at]) if has_bar)
    found = ((run, next((n for n, at in enumerate(run) if n and _is_rule(document.prose[at])), 0)) for run in runs)
    return [run[rule - 1 :] for run, rule in found if rule]


def entry_for(trigger: Trigger, model: str = "](", *, with_title: bool = True) -> str:
    """A link or a path in backticks, whichever the model has, and what the file adds."""
    title = as_text(trigger.title)
    if "](" in model:
        shows_path = re.search(r"\.md`?\]\(", model)
        link = f"[{trigger.reference if shows_path else title}]({trigger.reference})"
        with_title = with_title and bool(shows_path)
    else:
        link = f"`{trigger.reference}`"
    about = ": ".join(filter(None, (title if with_title else "", as_cell(trigger.contribution))))
    return f"{link} — {about}" if about else link


def with_link(
    document: Markdown, trigger: Trigger, numbers: range, is_fellow: Callable[[str], bool], *, least: int = 1
) -> str | None:
    """None if among these lines no table or list has `least` entries for its fellows."""
    linking = {at for at in numbers if any(map(is_fellow, files_in(document.prose[at])))}
    tables = table_rows(document, numbers)
    block = max([*tables, *_lists(document, numbers)], key=lambda block: len(linking & set(block)), default=[])
    entries = [at for at in block if at in linking]
    if len(entries) < least or not block:
        return None
    lines = document.lines
    if block in tables:
        last = entries[-1] if entries else block[-1]
        line = _row(trigger, cells_of(lines[block[0]]), [cells_of(lines[at]) for at in entries])
    else:
        last, line = _list_item(trigger, lines, block, entries)
    return "\n".join([*lines[: last + 1], line, *lines[last + 1 :]]) + "\n"


def _row(trigger: Trigger, headers: list[str], rows: list[list[str]]) -> str:
    linked = Counter(at for row in rows for at, cell in enumerate(row[: len(headers)]) if files_in(cell))
    link = linked.most_common(1)[0][0] if linked else len(headers) - 1
    others = [at for at in range(len(headers)) if at != link]
    task = next((at for at in others if _TRIGGER_HEADER.search(headers[at])), None)
    title = next((at for at in others if at != task and _TITLE_HEADER.search(headers[at])), None)
    task = next((at for at in others if at != title), None) if task is None else task
    cells = [to_write(as_text(header) or "this column") if trigger.contribution else "" for header in headers]
    model = next((row[link] for row in rows if len(row) > link), "](")
    cells[link] = entry_for(trigger, model, with_title=title is None and bool(trigger.contribution or task is None))
    if title is not None:
        cells[title] = as_text(trigger.title)
    if task is not None:
        cells[task] = as_cell(trigger.task)
    return row_of(cells)


def _lists(document: Markdown, numbers: range) -> list[list[int]]:
    lists: list[list[int]] = [[]]
    for at in numbers:
        line = document.prose[at]
        if _BULLET.match(line) or (lists[-1] and line[:1].isspace() and line.strip()):
            lists[-1].append(at)
        elif line.strip() and lists[-1]:
            lists.append([])
    return [one for one in lists if one]


def _list_item(trigger: Trigger, lines: list[str], block: list[int], entries: list[int]) -> tuple[int, str]:
    """The line after which it goes, and the item."""
    last = entries[-1] if entries else block[-1]
    indent, bullet = next(found for at in block[::-1] if at <= last and (found := _BULLET.match(lines[at]))).groups()
    model = lines[last]
    while last + 1 in block and len(lines[last + 1]) - len(lines[last + 1].lstrip()) > len(indent):
        last += 1
    bullet = f"{int(bullet[:-1]) + 1}{bullet[-1]}" if bullet[0].isdigit() else bullet
    when = f" (load for: {as_cell(trigger.task)})" if trigger.contribution else ""
    return last, f"{indent}{bullet} {entry_for(trigger, model)}{when}"
