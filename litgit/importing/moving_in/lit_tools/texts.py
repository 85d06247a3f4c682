"""pdftotext's output as a text of litgit's, with every line where it was."""

import codecs
from collections.abc import Mapping

from litgit.convert.finishing import Finished, finish_text, substitute
from litgit.text.cleaning import clean_text
from litgit.text.decoding import DecodingError, decode
from litgit.text.markers import defuse_markers, page_marker, without_markers


def converted(content: bytes, substitutions: Mapping[str, str]) -> Finished | None:
    """None if it has no words. Only LF ends a line; a form feed becomes a marker on the line where it stood."""
    text = _decoded(content).replace("\r\n", "\n")
    # A glyph that pdftotext could not map is often a control character, which must be repaired before it is dropped.
    repairs = {glyph: new for glyph, new in substitutions.items() if "\f" not in glyph}
    pages = [_page(page, repairs) for page in text.split("\f")]
    if len(pages) > 1:
        # pdftotext ends the last page with a form feed too.
        tail = "" if pages[-1].strip() else pages.pop()
        pages = [page_marker(number) + page for number, page in enumerate(pages, 1)] + [tail]
    finished = finish_text("".join(pages), {})
    if not without_markers(finished.text).strip():
        return None
    return finished._replace(text=finished.text.removesuffix("\n") + "\n")


def _page(page: str, substitutions: Mapping[str, str]) -> str:
    return defuse_markers(clean_text(substitute(page, substitutions)))


def _decoded(content: bytes) -> str:
    """`decode` may take a lone CR for a line end, which lit-tools never did."""
    try:
        encoding = decode(content).encoding
    except DecodingError:
        encoding = "utf-8"
    if encoding.startswith(("utf-16", "utf-32")):
        return content.decode(encoding)
    return content.removeprefix(codecs.BOM_UTF8).decode("utf-8", "litgit.windows-1252")
