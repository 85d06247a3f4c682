"""From the files of a manuscript to their prose."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from litgit.manuscripts.languages import LANGUAGES
from litgit.manuscripts.model import Manuscript
from litgit.manuscripts.prose import Paragraph, ProseWriter
from litgit.manuscripts.tex import Definitions


def paragraphs_of(manuscript: Manuscript, defined: Definitions, is_key: Callable[[str], bool]) -> Iterator[Paragraph]:
    """File by file. `is_key` tells a citation from a cross-reference that is written like one."""
    for file, language in manuscript.prose:
        writer = ProseWriter(file, is_key)
        resolve_name(LANGUAGES[language].printer)(file.text, writer, defined)
        yield from writer.finish()
