"""Building small EPUB and DOCX files, and reading them."""

import zipfile

from litgit.convert.document import ReadOptions
from litgit.convert.files import reader_of
from litgit.corpus.settings import Limits

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
PROSE = (
    "The tide comes in twice a day and carries salt water far up the river, where it slides under the fresh water "
    "and stays there until the ebb draws it out again."
)


def read(source_format, path, **limits):
    reader = reader_of(source_format)
    return reader(path, ReadOptions(limits=Limits(**limits)), lambda: None)


def hidden(text):
    return f"<!-- hidden -->{text}<!-- /hidden -->"


def headings(document):
    return [line for line in document.text.split("\n") if line.startswith("#")]


def archive(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return path


def xhtml(body, head=""):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" '
        f'xmlns:epub="http://www.idpf.org/2007/ops"><head><title/>{head}</head><body>{body}</body></html>'
    )


def nav_points(entries):
    """Each entry is a label, a target and any entries under it."""
    return "".join(
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{target}"/>{nav_points(inner)}</navPoint>'
        for label, target, *inner in entries
    )


def epub(path, chapters, contents=(), metadata="<dc:title>Tides</dc:title>", parts=None, items=""):
    """`chapters` maps each file's name to its body, its whole source, or None to leave the file out."""
    items += "".join(
        f'<item id="c{at}" href="{name}" media-type="application/xhtml+xml"/>' for at, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf" version="2.0">'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{metadata}</metadata><manifest>{items}'
        '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
        f'<spine toc="ncx">{spine}</spine></package>'
    )
    ncx = f'<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>{nav_points(contents)}</navMap></ncx>'
    pages = {
        f"OPS/{name}": body if body.startswith("<?xml") else xhtml(body) for name, body in chapters.items() if body
    }
    frame = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "OPS/book.opf": package}
    return archive(path, {**frame, "OPS/toc.ncx": ncx, **pages, **(parts or {})})


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style="", settings=""):
    settings = f'<w:pStyle w:val="{style}"/>{settings}' if style else settings
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def style(style_id, name, content=""):
    return f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="{name}"/>{content}</w:style>'


def docx(path, body, core="", **parts):
    """Each further part is given by its name and what its root holds."""
    files = {"word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>"}
    files |= {f"word/{name}.xml": f"<w:{name} {WORD}>{content}</w:{name}>" for name, content in parts.items()}
    files["docProps/core.xml"] = f'<coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/">{core}</coreProperties>'
    return archive(path, files)
