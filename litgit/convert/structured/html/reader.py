"""Reading a web page. Nothing that it links to is fetched or opened, its style sheets included."""

import re
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.oversized import require_few_words, require_parsable_size
from litgit.convert.structured.composing import bounded_depth, compose_document, missed_warnings
from litgit.convert.structured.encodings import decode_markup
from litgit.convert.structured.headings import infer_headings
from litgit.convert.structured.html.blocks import PageReader
from litgit.convert.structured.html.metadata import page_metadata
from litgit.convert.structured.html.navigation import remove_navigation
from litgit.convert.structured.html.tree import parse_page

_XHTML = re.compile(r"\s*<\?xml|.{0,500}?<html[^<>]{0,200}xmlns=.http://www\.w3\.org/1999/xhtml", re.DOTALL)


def read_html(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    limits = options.limits
    require_parsable_size(path.stat().st_size, limits)
    markup, doubt = decode_markup(require_few_words(path.read_bytes(), limits))
    if not markup.strip():
        raise ConversionError("is empty")
    with bounded_depth(limits):
        root = parse_page(markup, limits, heartbeat, is_xml=_XHTML.match(markup) is not None)
        metadata = page_metadata(root)
        titles = (metadata[key][0] for key in ("citation_title", "dc.title", "og.title", "title") if key in metadata)
        navigation = remove_navigation(root, next(titles, ""))
        reader = PageReader(heartbeat)
        blocks = reader.read(root)
    infer_headings(blocks)
    warnings = [doubt, *missed_warnings(reader.missed)]
    if navigation:
        warnings.append(f"has site navigation, which was left out (about {navigation:,} characters)")
    return compose_document("html", blocks, metadata, warnings, limits, heartbeat)
