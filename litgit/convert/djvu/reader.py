"""The stages that turn a DjVu file into a document, in order."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from litgit.convert.djvu.container import Leaf, read_leaves
from litgit.convert.djvu.djvulibre import Djvulibre, open_with_djvulibre
from litgit.convert.djvu.layer import Piece, read_pieces
from litgit.convert.djvu.lines import join_pieces
from litgit.convert.djvu.outline import read_bookmarks
from litgit.convert.document import Document, Heartbeat, ReadOptions
from litgit.convert.layout.gibberish import is_nonsense
from litgit.convert.layout.model import SPARSE_ROWS, Bitmap, Sheet
from litgit.convert.layout.paged import PagedFile, compose_document, damage_warnings, is_evidence
from litgit.convert.layout.words import as_printed, sheet_of_words
from litgit.convert.refusals import require_pages
from litgit.convert.runner import ProgramFailedError
from litgit.corpus.settings import Limits

_LONGEST_LABEL = 8


def count_pages(path: Path) -> int:
    """How many pages the file has. This needs no program."""
    return len(read_leaves(path))


def page_texts(path: Path, heartbeat: Heartbeat = lambda: None) -> Iterator[str]:
    """Each page's text layer with no layout rule applied, a printed line to a line."""
    leaves = read_leaves(path)
    with open_with_djvulibre(path, Limits(), heartbeat) as djvulibre:
        for lines in _page_lines(djvulibre, leaves):
            yield "\n".join(" ".join(word.text for word in line) for line in lines or ())
            heartbeat()


def read_djvu(path: Path, options: ReadOptions | None = None, heartbeat: Heartbeat = lambda: None) -> Document:
    """The document's text, and the evidence for identifying it."""
    options = options or ReadOptions()
    leaves = read_leaves(path)
    require_pages(len(leaves), options.limits, "the DjVu file")
    with open_with_djvulibre(path, options.limits, heartbeat) as djvulibre:
        names = djvulibre.page_names()
        sheets = []
        for number, (leaf, lines) in enumerate(zip(leaves, _page_lines(djvulibre, leaves), strict=True), 1):
            sheets.append(_sheet(number, leaf, lines))
            heartbeat()
        warnings = damage_warnings(sheets, "the DjVu file")
        try:
            outline = read_bookmarks(djvulibre.outline(), names)
        except ProgramFailedError:
            outline = []
            warnings.append("its outline is damaged, so its headings are judged by their type alone")

        def render(number: int, zoom: float) -> Bitmap:
            leaf = leaves[number - 1]
            assert leaf, "a damaged page is not rendered"
            return djvulibre.render(number, leaf, zoom)

        file = PagedFile(
            source_format="djvu",
            engines=[djvulibre.name()],
            sheets=sheets,
            printed={sheet.number: as_printed(sheet) for sheet in sheets if is_evidence(sheet.number, len(sheets))},
            metadata=djvulibre.metadata(),
            outline=outline,
            stated_labels=_labels(names),
            render=render,
            picture_share=lambda number: 1.0,
            warnings=warnings,
        )
        return compose_document(file, options, heartbeat)


def _page_lines(djvulibre: Djvulibre, leaves: Sequence[Leaf | None]) -> Iterator[list[Piece] | None]:
    """Each page's lines, or None if its layer is damaged."""
    layers = djvulibre.layers([number for number, leaf in enumerate(leaves, 1) if leaf and leaf.has_text])
    for number, leaf in enumerate(leaves, 1):
        zone = next(layers) if leaf and leaf.has_text else []
        if leaf is None or zone is None:
            yield None
        else:
            yield join_pieces(read_pieces(zone, leaf), cache(partial(_picture, djvulibre, number, leaf)))


def _picture(djvulibre: Djvulibre, number: int, leaf: Leaf) -> Bitmap | None:
    try:
        return djvulibre.render(number, leaf, 1)
    except ProgramFailedError:
        return None


def _sheet(number: int, leaf: Leaf | None, lines: list[Piece] | None) -> Sheet:
    if leaf is None:
        return Sheet(number, damaged=True)
    width, height = (72 * side / leaf.dpi for side in (leaf.width, leaf.height))
    text = " ".join([word.text for line in lines or () for word in line])
    # A layer that cannot be decoded is as good as gibberish, and the picture may still be read.
    garbled = lines is None or (bool(text) and is_nonsense(text, unmapped=False))
    size = (height, width) if leaf.quarters % 2 else (width, height)
    sheet = sheet_of_words(number, *size, () if garbled else lines or ())
    sheet.garbled, sheet.has_picture = garbled, leaf.has_picture and len(sheet.rows) <= SPARSE_ROWS
    return sheet


def _labels(names: Mapping[int, tuple[str, str]]) -> dict[int, str]:
    """The pages' titles, where they are such as a page's number is."""
    return {number: title for number, (_, title) in names.items() if len(title) <= _LONGEST_LABEL and title.isalnum()}
