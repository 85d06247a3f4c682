"""Small PDFs of one invented article, in the versions in which people meet it."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from litgit.convert import workers

TITLE, DOI, ARXIV = "Tidal Lag in Narrow Fjords of the North", "10.5555/tides.1998", "1706.03762"
FIELDS = {"title": TITLE, "authors": ["Holm, Karin"], "year": 2018, "doi": DOI, "journal": "Coast", "volume": "7"}
LAG = "The lag grows with the depth of the sill in every basin that we measured."


@pytest.fixture(autouse=True)
def converting_in_process(monkeypatch):
    """Starting a worker costs ten times what converting one of these does."""

    def run(work, jobs, **_):
        return enumerate(workers._attempt(work, job, int) for job in jobs)

    for module in ("litgit.importing.batches", "litgit.fetching.fronts"):
        monkeypatch.setattr(f"{module}.run_in_workers", run)


def article(path, *, title=TITLE, author="Karin Holm", stamp=None, body=LAG):
    """`stamp` is the line at its head, such as a DOI or arXiv's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    filler = [
        f"Gauge number {number} stood on the quay, and was read at every turn of the tide." for number in range(8)
    ]
    rows = [(stamp, 8), (title, 20), (author, 12), ("Abstract", 11), *((line, 10) for line in (body, *filler))]
    canvas, height = Canvas(str(path), invariant=True), 800
    for text, size in rows:
        height -= size + 8
        canvas.setFont("Helvetica", size)
        canvas.drawString(72, height, text or "")
    canvas.save()
    return path


def preprint(path, **parts):
    return article(path, stamp=f"arXiv:{ARXIV}v1 [physics.ao-ph] 12 Jun 2017", **parts)


def published(path, **parts):
    body = "After review, the lag is found to grow with the depth of the sill in most basins."
    return article(path, **{"stamp": f"Coast 7 (2018) 1-9. https://doi.org/{DOI}", "body": body, **parts})
