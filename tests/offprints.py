"""PDFs of invented papers, and of the things that get mistaken for them."""

import io

from reportlab.pdfgen.canvas import Canvas

PROSE = [(f"Gauge number {n} stood on the quay, and it was read at every turn of the tide.", 10) for n in range(14)]


def pdf_of(*pages, **options):
    """Each page is a list of lines, each with its size."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    for lines in pages:
        height = options.get("pagesize", (0, 842))[1] - 40
        for text, size in lines:
            height -= size + 7
            canvas.setFont("Helvetica", size)
            canvas.drawString(50, height, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def first_page(title, author="Karin Holm", *, doi=None, above=(), below=(), body=()):
    stamp = [(f"Coast 7 (2018) 1-9. https://doi.org/{doi}", 8)] if doi else []
    lines = [(line, 10) for line in body]
    return [*stamp, *above, (title, 17), *below, (author, 12), ("Abstract", 11), *lines, *PROSE]


def offprint(title, author="Karin Holm", **parts):
    return pdf_of(first_page(title, author, **parts))
