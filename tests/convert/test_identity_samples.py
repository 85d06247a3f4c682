"""The sample papers, from their PDFs to their records."""

import subprocess
import sys
from pathlib import Path

import pytest

from litgit.convert.identity import identify
from litgit.convert.pdf import read_pdf

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "title", "authors", "year", "doi"),
    [
        (
            "tidal-lag-in-fjords.pdf",
            "Tidal lag and stratification in three sill fjords",
            ("Sæterbø, Ingrid", "Muñoz, José", "van der Aalst, Zoë"),
            2019,
            "10.5555/jio.2019.0341",
        ),
        (
            "slack-water-survey.pdf",
            "Slack water in shallow estuaries: a survey of forty gauges",
            ("Okonkwo-Hale, Adaeze", "Lefèvre, François"),
            2016,
            "10.5555/fel.2016.0015",
        ),
        (
            "mussel-growth.pdf",
            "Mussels on deep ropes feed by the local current, not by the tide table",
            ("Ní Dhálaigh, Siobhán", "Araújo, Tomás", "Zhuo, Mei-Ling"),
            2022,
            "10.5555/phe.2022.0088",
        ),
        (
            "deep-tide-report.pdf",
            "Observations of the deep tide in an enclosed basin",
            ("Brönnimann, Käthe",),
            1998,
            None,
        ),
    ],
)
def test_samples_are_identified(name: str, title: str, authors: tuple[str, ...], year: int, doi: str | None) -> None:
    found = identify(read_pdf(EXAMPLES / "papers" / name), name)
    assert (found.title, found.authors, found.year, found.doi, found.notes) == (title, authors, year, doi, ())
    assert found.provenance["summary"] == "abstract"


def test_the_committed_samples_say_what_the_manuscripts_say(tmp_path: Path) -> None:
    subprocess.run([sys.executable, EXAMPLES / "make_samples.py", tmp_path], check=True, capture_output=True)
    # The bytes also depend on the versions of ReportLab and zlib.
    made, committed = (
        {path.name: read_pdf(path).text for path in folder.glob("*.pdf")} for folder in (tmp_path, EXAMPLES / "papers")
    )
    assert made == committed
