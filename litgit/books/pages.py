"""One page as Markdown, whatever it is written in."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from litgit.books.files import BookFiles
from litgit.books.including import PageReading
from litgit.books.inserts import with_mdbook_includes, with_snippets
from litgit.books.levels import fenced
from litgit.books.model import Outline, Page
from litgit.books.myst import myst_lines
from litgit.books.notebooks import notebook_markdown
from litgit.books.rst import rst_lines
from litgit.books.settings import as_text
from litgit.convert.document import ConversionError, Heartbeat, ReadOptions
from litgit.corpus.settings import Limits
from litgit.text.markers import HIDDEN_TEXT, without_markers

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=(?:#.*\n)*[\w-]+ *[:=]|\1)((?:.*\n){0,500}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"""^title *[:=] *(?![>|])(["']?)(.+)\1[ \t]*$""", re.MULTILINE)
# A table of contents may list one, and its comments are no headings.
_SCRIPTS = (".py", ".r", ".jl", ".sh", ".yml", ".yaml", ".toml")
_FILE_FIELDS = re.compile(r"\A\s*(?::[\w-]+:(?: .*)?\n)+")


def read_page(files: BookFiles, outline: Outline, path: str) -> tuple[Page, bool]:
    """With whether some of it is made from code when the book is built."""
    reading, text = PageReading(files, path, outline.folder, outline.include_bases), files.read(path)

    if not text.strip():
        files.warn(f"{path} is empty")

    def from_rst(source: str) -> str:
        return "\n".join(rst_lines(source.split("\n"), reading))

    def from_markdown(source: str) -> str:
        if outline.kind in ("sphinx", "jupyter-book"):
            return "\n".join(myst_lines(source.split("\n"), reading))
        expand = {"mdbook": with_mdbook_includes, "mkdocs": with_snippets}.get(outline.kind)
        return expand(source, reading) if expand else source

    if path.lower().endswith(".ipynb"):
        markdown, title = notebook_markdown(text, files.limits.nesting, from_markdown, from_rst)
    elif path.lower().endswith(outline.rst_suffixes):
        markdown, title = from_rst(_FILE_FIELDS.sub("", text)), None
    elif path.lower().endswith(_SCRIPTS):
        markdown, title = "\n".join(fenced(text.rstrip("\n").split("\n"))), None
    else:
        front = _FRONT_MATTER.match(text)
        stated = _TITLE.search(front[2]) if front else None
        markdown, title = from_markdown(text[front.end() :] if front else text), as_text(stated[2]) if stated else None
    return Page(markdown, title, reading.toctrees), reading.is_generated


def convert_pages(files: Sequence[tuple[Path, str]], limits: Limits) -> list[tuple[Page, list[str]] | str]:
    """Files with their names, through litgit's converters. Each gives a page with warnings, or why it gives none."""
    from litgit.convert.workers import Failure, run_in_workers
    from litgit.system import usable_cores

    jobs = [(file, name, limits) for file, name in files]
    workers = min(usable_cores(), 1 + len(jobs) // 8)
    done = dict(run_in_workers(_convert, jobs, workers=workers, stall_seconds=limits.stall_seconds))
    return [result.reason if isinstance(result := done[at], Failure) else result for at in range(len(jobs))]


def _convert(job: tuple[Path, str, Limits], heartbeat: Heartbeat) -> tuple[Page, list[str]]:
    from litgit.convert.files import ConversionJob, convert_file
    from litgit.convert.formats import recognise
    from litgit.text.headings import find_headings

    file, name, limits = job
    source_format = recognise(file, name)
    with tempfile.TemporaryDirectory(prefix="litgit-") as scratch:
        draft = Path(scratch, "text.md")
        made = convert_file(ConversionJob(file, name, source_format, draft, ReadOptions(limits=limits)), heartbeat)
        if not made.text_sha256:
            raise ConversionError(f"has no text: {made.document.why_no_text or 'it needs OCR'}")
        text = draft.read_text("utf-8")
    text = without_markers(HIDDEN_TEXT.sub(_as_hidden_element, text))
    if source_format == "rst":
        text = "\n".join(rst_lines(text.split("\n"), PageReading(BookFiles(Path(scratch), limits), name, "")))
    elif source_format == "asciidoc":
        lines = [re.sub(r"^#", r"\\#", line) for line in text.split("\n")]
        for found in find_headings(text.split("\n"), source_format):
            lines[found.line - 1] = f"{'#' * found.level} {found.title}"
        text = "\n".join(lines)
    elif source_format == "markdown":
        text = _FRONT_MATTER.sub("", text)
    is_stated = made.identity.provenance.get("title") not in ("file-name", "guess")
    warnings = [warning for warning in made.document.warnings if "site navigation" not in warning]
    return Page(text, made.identity.title if is_stated else None), warnings


def _as_hidden_element(found: re.Match[str]) -> str:
    """The joined book is converted as Markdown, which trusts no marker, and marks such an element again."""
    return f"<span hidden>{found[0].replace('</', '< /')}</span>"
