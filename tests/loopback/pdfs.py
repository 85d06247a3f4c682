"""A paper as a real PDF, the same bytes each time."""

import io
import textwrap
from functools import cache

_FILLER = (
    "We measured the water at several stations through two winters, and compared the records with a simple model. "
    "The agreement is good near the coast and poorer in the open sea. Further work should explain the difference."
)


def as_printed(cited):
    if isinstance(cited, str):
        return cited
    return f"{' and '.join(cited.names)}. {cited.title.rstrip('.')}. {cited.venue}, {cited.year}."


def pdf_of(paper, *, preprint=False):
    """Title, byline, DOI (or arXiv's stamp), abstract, body, citing sentences and reference list."""
    if paper.arxiv and (preprint or not paper.doi):
        imprint = f"arXiv:{paper.arxiv}v1 [physics.ao-ph] 4 Jan {paper.year}"
    else:
        imprint = f"{paper.venue} ({paper.year})" + (f". doi:{paper.doi}" if paper.doi else "")
    numbered = list(enumerate(paper.references, 1))
    citing = [f"{paper.contexts[cited].rstrip('.')} [{n}]." for n, cited in numbered if cited in paper.contexts]
    blocks = [(9, imprint), (18, paper.title), (11, ", ".join(paper.names))]
    blocks += [(12, "Abstract"), (10, paper.abstract)] if paper.abstract else []
    blocks += [(12, "1 Introduction"), (10, " ".join([paper.body or "", _FILLER, *citing]).strip())]
    blocks += [(12, "References")] if numbered else []
    return _draw((*blocks, *((10, f"[{n}] {as_printed(cited)}") for n, cited in numbered)))


@cache
def _draw(blocks):
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    canvas, height = Canvas(file, invariant=True), 790
    canvas.setTitle("")
    canvas.setAuthor("")
    for size, text in blocks:
        for line in textwrap.wrap(text, 900 // size):
            if height < 70:
                canvas.showPage()
                height = 790
            height -= size * 1.25
            canvas.setFont("Helvetica-Bold" if size >= 12 else "Helvetica", size)
            canvas.drawString(72, height, line)
        height -= 10
    canvas.save()
    return file.getvalue()
