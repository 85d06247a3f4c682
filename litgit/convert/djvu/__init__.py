"""Reading DjVu through djvulibre's programs.

`container` checks the file and finds its pages, `djvulibre` asks the programs about it, and their answers are parsed
by `expressions` into the `outline` and the `layer` of text, whose pieces become `lines`. `reader` hands those to the
layout rules that PDFs use.
"""

from litgit.convert.djvu.reader import count_pages, page_texts, read_djvu

__all__ = ["count_pages", "page_texts", "read_djvu"]
