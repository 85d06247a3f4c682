"""How a book is built: its own top-level sections, and whether it is technical."""

from litgit.skill.book import Book, Chapter, Shape
from litgit.skill.technical import TECHNICAL_SHARE, technical_share
from litgit.text.structure import Structure


def shape_of(book: Book) -> Shape:
    structure = Structure(book.text, book.format)
    sections = [one for one in structure.sections() if not one.title.startswith("(before")]
    levels = sorted({one.level for one in sections})
    level = next((level for level in levels if sum(one.level == level for one in sections) > 1), levels[0])
    chapters = [Chapter(one.title, one.start, one.end, one.tokens) for one in sections if one.level == level]
    share = technical_share(structure.lines, book.format)
    mode = "technical" if share > TECHNICAL_SHARE else "text"
    return Shape(chapters=chapters, mode=mode, technical_share=share, is_doubtful=len(chapters) < 2)
