"""Reading a PDF's text layer.

`reader` runs the stages. `engine` opens the file, `page` asks PDFium what each page draws, `lines` makes rows of that,
and `sheets` hands them to the layout rules. `miner` does as much with pdfminer, and `pictures` renders pages for OCR.
"""

from litgit.convert.pdf.reader import read_first_pages, read_pdf

__all__ = ["read_first_pages", "read_pdf"]
