"""The master: its size, its core, and the note that says what to load."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from litgit.checks.problem import Problem
from litgit.checks.skills.headings import near_miss
from litgit.checks.skills.subject import Subject
from litgit.libraries.budgets import MASTER_CAP, TOLERANCE
from litgit.libraries.markdown import Markdown, Part
from litgit.libraries.master import LOADING_DEPTH, LOADING_HEADING, Master
from litgit.text.wording import counted, shorten

_LINK = re.compile(r"\]\(((?:[^()\n]|\([^()\n]*+\))*+)\)|\A {0,3}\[[^\]^]++\]:[ \t]*+(\S++)")
_TITLE = re.compile(r"""\s["'].*""")
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")
_CODE_SPAN = re.compile(r"`[^`]*`")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BOOKS = re.compile(r"\*\*Books:?\*\*:?\s*(\d{1,6})", re.IGNORECASE)
_MOST_LINES = 500
_SHRINK = "Move the topic index to its own file, merge sections and shorten the triggers; drop no link."


def check_master(subject: Subject, master: Master, budget: int) -> Iterator[Problem]:
    path, tokens = subject.master_path, master.body_tokens
    if tokens > MASTER_CAP:
        yield Problem(path, 1, "skill-cap", f"it has {tokens:,} tokens, over the cap of {MASTER_CAP:,}. {_SHRINK}")
    elif tokens > budget * TOLERANCE and not subject.has_own_shape:
        message = f"it has {tokens:,} tokens, more than 10% over its budget of {budget:,}. {_SHRINK}"
        yield Problem(path, 1, "skill-budget", message)
    if len(master.lines) > _MOST_LINES:
        message = f"it has {len(master.lines):,} lines. The specification recommends under {_MOST_LINES}."
        yield Problem(path, 1, "skill-spec", message)
    if subject.has_own_shape:
        unnamed = (one for one in subject.adopted if posixpath.basename(one) not in master.text)
        yield from (_unlinked(subject, one, 1, "it") for one in unnamed)
    elif master.router is None:
        line, remedy = near_miss(master, LOADING_DEPTH) or (len(master.lines), "End with one that links each.")
        message = f"it has no `{LOADING_HEADING}`, so nothing leads to the references. {remedy}"
        yield Problem(path, line, "skill-router", message)
    else:
        yield from _router(subject, master, master.router)
        yield from _links(subject, master, master.router)
        yield from _count(subject, master)


def _router(subject: Subject, master: Master, router: Part) -> Iterator[Problem]:
    if not master.named(LOADING_DEPTH):
        message = f"this is the older router. Give the expert's reasoning first, and end with `{LOADING_HEADING}`."
        yield Problem(subject.master_path, router.start, "skill-older", message)
        return
    headings = {part.start for part in master.parts}
    core = "\n".join(line for at, line in enumerate(master.prose[: router.start], 1) if at not in headings)
    if not any(map(str.isalpha, _COMMENT.sub("", core))):
        message = "no prose comes before this note. Say first how the expert reads a question and judges an answer."
        yield Problem(subject.master_path, router.start, "skill-core", message)


def links_in(page: Markdown, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Each one's line, and where it leads as it is written."""
    shown = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "\n".join(page.prose[start - 1 : end]))
    for number, line in enumerate(shown.split("\n"), start):
        for link in _LINK.finditer(_CODE_SPAN.sub("code", line)):
            yield number, _TITLE.sub("", (link[link.lastindex or 0]).strip()).strip()


def destination(subject: Subject, target: str) -> str | None:
    """The path in the project. None for an address, or a place in the same file."""
    file = unquote(target.partition("#")[0])
    return posixpath.normpath(subject.in_root(file)) if file and not _ADDRESS.match(file) else None


def _links(subject: Subject, master: Master, router: Part) -> Iterator[Problem]:
    linked = set()
    for line, target in links_in(master, router.start, router.end):
        path, fault = destination(subject, target), None
        if re.fullmatch("<[^<>{}]+[.]md>", target):
            path, fault = destination(subject, target[1:-1]), "has angle brackets, which count as a template's"
        elif re.search("[<>{}]", target) or not target:
            fault = "is a template's pattern, and no file"
        elif path is not None and (path.startswith(("/", "../")) or not f"{path}/".startswith(subject.in_root(""))):
            fault = "leads out of the skill"
        elif path is not None and subject.files.kind(path) is None:
            fault = "leads nowhere"
        if fault:
            message = f"the link to “{shorten(target, 120)}” {fault}. Give a file's path from the skill's folder."
            yield Problem(subject.master_path, line, "skill-link", message)
        linked.add(path)
    unlinked = (path for path in (*subject.standard, *subject.adopted) if path not in linked)
    yield from (_unlinked(subject, path, router.start, "this section") for path in unlinked)


def _unlinked(subject: Subject, path: str, line: int, where: str) -> Problem:
    message = f"{where} has no link to {subject.from_root(path)}, so no agent loads it. Add one, with its trigger."
    return Problem(subject.master_path, line, "skill-unlinked", message)


def _count(subject: Subject, master: Master) -> Iterator[Problem]:
    books = len(subject.standard) + len(subject.adopted)
    for line, text in enumerate(master.prose, 1):
        if (stated := _BOOKS.search(text)) and int(stated[1]) != books:
            message = f"it says {counted(int(stated[1]), 'book')}, and there are references for {books}. Correct it."
            yield Problem(subject.master_path, line, "skill-shape", message)
