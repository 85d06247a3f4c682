"""Reading a PDF's text layer.

What is `hidden` in a page's `drawing` is set apart. The `characters` (see `layer`, `naming`, `glyphs`, `spaces`,
`scripts`, `bidi`) are parted into `spans`, of which some need a `close_reading`, and become `rows`. These lose their
`furniture` and are gathered into `blocks` in reading order. Blocks are cut into `paragraphs` and `headings`, which
`flow` follows across columns and pages and `writing` turns into Markdown. `reader` runs the stages.
"""

from litgit.convert.pdf.reader import read_pdf

__all__ = ["read_pdf"]
