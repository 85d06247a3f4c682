"""What merges, editors and careless rewrites do to a file that agents load."""

import posixpath
import re
from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.checks.skills.router import links_in
from litgit.checks.skills.subject import Subject
from litgit.libraries.layout import REFERENCE_NAME
from litgit.libraries.markdown import Markdown
from litgit.text.decoding import decode
from litgit.text.markers import CONFLICT_MARKER
from litgit.text.wording import shorten

_FENCE = re.compile(r" {0,3}(?:```|~~~)")


def check_damage(subject: Subject, path: str) -> Iterator[Problem]:
    if (text := subject.text(path)) is None:
        return
    page = Markdown(text)
    # The master's own encoding is a matter of its front matter.
    if path != subject.master_path and (encoding := decode(subject.content(path) or b"").encoding) != "utf-8":
        yield Problem(path, 1, "files-encoding", f"this is in {encoding}, and agents read UTF-8. Save it as that.")
    yield from _conflicts(path, page)
    if page.open_fence:
        message = "the code fence from here on is never closed, so the rest of the file counts as code. Close it."
        yield Problem(path, _opened_at(page), "skill-garbled", message)
    yield from _dead_links(subject, path, page)


def _conflicts(path: str, page: Markdown) -> Iterator[Problem]:
    """A book on git may show the markers, in code."""
    inside, front = False, page.text.count("\n", 0, len(page.text) - len(page.body))
    for number, line in enumerate([*page.lines[:front], *page.prose[front:]], 1):
        if marker := CONFLICT_MARKER.match(line):
            if marker[0].startswith("<") or not inside:
                message = "git's conflict markers are here. Keep the right lines, and delete the markers."
                yield Problem(path, number, "files-conflict", message)
            inside = marker[0].startswith("<")


def _opened_at(page: Markdown) -> int:
    last_prose = max((number for number, line in enumerate(page.prose, 1) if line), default=0)
    return next((number for number, line in enumerate(page.lines, 1) if number > last_prose and _FENCE.match(line)), 1)


def _dead_links(subject: Subject, path: str, page: Markdown) -> Iterator[Problem]:
    """Those to references, which a renaming breaks. The ones under Loading depth are errors, and the router's."""
    router = subject.master.router if subject.master and path == subject.master_path else None
    for line, target in links_in(page, 1, len(page.lines)):
        file = target.partition("#")[0]
        is_routing = router is not None and router.start <= line <= router.end
        if is_routing or re.search("[:<{%]", file) or not REFERENCE_NAME.fullmatch(posixpath.basename(file)):
            continue
        # An agent tries a path from the file that it is reading, or from the skill's folder.
        tried = (posixpath.join(posixpath.dirname(path), file), subject.in_root(file))
        if not any(subject.files.kind(posixpath.normpath(one)) for one in tried):
            message = f"the link to “{shorten(target, 120)}” leads to no reference of this library. Correct it."
            yield Problem(path, line, "skill-garbled", message)
