"""Reading pictures of pages with tesseract.

`tesseract` runs the program, and the `scanner` picks the way up and the `languages` for it. `pages` weighs the
`reading` of each page, and puts the good ones in place of the text layer's. `identifying` fits them for
telling which work it is.
"""

from litgit.convert.ocr.pages import recognise_pages

__all__ = ["recognise_pages"]
