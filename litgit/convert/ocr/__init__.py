"""Reading pictures of pages with tesseract.

`tesseract` runs the program and `languages` picks its language packs. A `reading` of each page is weighed in `pages`,
which puts the good ones in place of the text layer's; `evidence` keeps doubtful identifiers from being believed.
"""

from litgit.convert.ocr.pages import recognise_pages

__all__ = ["recognise_pages"]
