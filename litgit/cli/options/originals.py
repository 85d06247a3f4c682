"""How originals are read and kept."""

from argparse import ArgumentParser


def add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading PDF and DjVu")
    ocr = "auto reads pages with no text, or with gibberish (default)"
    group.add_argument("--ocr", choices=("auto", "never", "always"), default="auto", help=ocr)
    group.add_argument("--lang", metavar="LANG", help="tesseract's languages for OCR, as in deu or deu+eng")
    group.add_argument("--password", help="open locked PDFs with this; it is not stored")
    group.add_argument("--engine", choices=("pdfium", "pdfminer"), default="pdfium", help="default: pdfium")


def add_copy(parser: ArgumentParser) -> None:
    parser.add_argument("--copy", action="store_true", help="copy originals into pdfs/, instead of linking to them")
