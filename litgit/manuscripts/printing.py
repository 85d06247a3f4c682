"""From the files of a manuscript to their prose."""

from collections.abc import Callable, Iterator

from litgit.manuscripts.light_prose import write_markdown, write_org
from litgit.manuscripts.model import Manuscript
from litgit.manuscripts.prose import Paragraph, ProseWriter
from litgit.manuscripts.tex import Definitions
from litgit.manuscripts.tex_prose import write_tex
from litgit.manuscripts.typst_prose import write_typst

_WRITERS: dict[str, Callable[[str, ProseWriter, Definitions], None]] = {
    "tex": write_tex,
    "markdown": write_markdown,
    "org": write_org,
    "typst": write_typst,
}


def paragraphs_of(manuscript: Manuscript, defined: Definitions, is_key: Callable[[str], bool]) -> Iterator[Paragraph]:
    """File by file. `is_key` tells a citation from a cross-reference that is written like one."""
    for file, markup in manuscript.prose:
        writer = ProseWriter(file, is_key)
        _WRITERS[markup](file.text, writer, defined)
        yield from writer.finish()
