"""Whether a PDF is the work that was asked for."""

import io
import textwrap
from dataclasses import replace

import pytest
from harness import needs
from offprints import PROSE, first_page, offprint, pdf_of

from litgit.convert.workers import Failure
from litgit.corpus.settings import Limits
from litgit.fetching.fronts import read_front, read_fronts
from litgit.fetching.judging import Sought, judge, version_of

TITLE, DOI = "Tidal Lag in Narrow Fjords of the North", "10.5555/tides.1998"
ABSTRACT = (
    "We show from forty years of gauge readings that high water reaches the head of a fjord later as its sill gets "
    "shallower, that bottom friction explains most of the delay, and that the rest follows from the fresh water which "
    "rivers bring in spring, so that tables for pilots can be corrected by a simple rule."
)
WORK = Sought((TITLE,), ("Holm, Karin",), (DOI,), "1706.03762", ABSTRACT)
STAMP = [("arXiv:1706.03762v1 [physics.ao-ph] 12 Jun 2017", 9)]
COVER = [
    ("University of Bergen Research Repository", 22),
    ("This is the accepted version of the following article:", 10),
    (f"Holm, K. (2018). {TITLE}. Coast, 7, 1-9.", 10),
    ("Terms of use: see the repository.", 10),
]
SUPPLEMENT = [("Supplementary Information for", 13)]

CASES = {
    "by its DOI": (offprint(TITLE, doi=DOI), "yes", "DOI"),
    "by its title": (offprint(TITLE), "yes", "title"),
    "in capitals": (offprint(TITLE.upper()), "yes", "title"),
    "with a subtitle": (offprint(f"{TITLE}: New Data"), "yes", "title"),
    "under a cover sheet": (pdf_of(COVER, first_page(TITLE)), "yes", "title"),
    "that points to its supplement": (offprint(TITLE, body=["It is so.", "Supporting Information"]), "yes", "title"),
    "in a section called Comment": (offprint(TITLE, above=[("Comment", 11)]), "yes", "title"),
    "retitled on arXiv": (offprint("Why High Water Comes Late", above=STAMP), "yes", "arXiv id"),
    "that names its preprint": (offprint(TITLE, doi=DOI, above=[("ArXiv ePrint: 1706.03762", 9)]), "yes", "DOI"),
    "stamped over its DOI": (offprint(TITLE, doi=DOI, above=STAMP), "yes", "DOI"),
    "retitled elsewhere": (offprint("Why High Water Comes Late", body=textwrap.wrap(ABSTRACT, 90)), "yes", "abstract"),
    "with a preprint's DOI": (offprint(TITLE, doi="10.1101/2017.01.02.123456"), "yes", "title"),
    "that cites it": (offprint("Seiches in Alpine Lakes", body=[f"See Holm, {TITLE}, doi:{DOI}."]), "no", "mentions"),
    "that lists it": (pdf_of([*first_page("Seiches in Alpine Lakes"), (TITLE, 10)]), "no", "mentions"),
    "its supplement": (offprint(TITLE, doi=DOI, above=SUPPLEMENT), "no", "supplement"),
    "its supplement, said below": (offprint(TITLE, below=[("Supplemental Material", 12)]), "no", "supplement"),
    "its covered supplement": (pdf_of(COVER, first_page(TITLE, above=SUPPLEMENT)), "no", "supplement"),
    "its erratum": (offprint(f"Erratum: {TITLE}"), "no", "correction"),
    "its labelled erratum": (offprint(TITLE, above=[("CORRIGENDUM", 11)]), "no", "correction"),
    "a comment on it": (offprint(TITLE, above=[("Comment on", 12)]), "no", "comment"),
    "a review of it": (offprint(TITLE, above=[("Book Review", 12)]), "no", "review"),
    "its third part": (offprint(f"{TITLE}. Part III"), "no", "part 3"),
    "its third part, said below": (offprint(TITLE, below=[("Part III", 12)]), "no", "part 3"),
    "a namesake": (offprint(TITLE, "Pedro Alvarez and Mei Tanaka"), "no", "other authors"),
    "a stranger under its id": (offprint("Seiches in Alpine Lakes", "Pedro Alvarez", above=STAMP), "no", "identifier"),
    "its sibling": (offprint("Tidal Lag in Narrow Fjords of the South"), "unsure", "only similar"),
    "another edition": (offprint(TITLE, doi="10.5555/meeting.77"), "unsure", "10.5555/meeting.77"),
    "its slides": (pdf_of([(TITLE, 28), ("Karin Holm", 16)], PROSE[:2], pagesize=(800, 450)), "unsure", "slides"),
    "blank": (pdf_of([]), "unsure", "no text"),
}


@pytest.fixture
def front_of(tmp_path):
    def read(content):
        (tmp_path / "a.pdf").write_bytes(content)
        return read_front((tmp_path / "a.pdf", Limits()), lambda: None)

    return read


@pytest.mark.parametrize("case", CASES)
def test_a_file(front_of, case):
    content, answer, why = CASES[case]
    verdict = judge(front_of(content), WORK)
    assert (verdict.answer, why in verdict.reason) == (answer, True), verdict


def test_parts_are_told_apart_whichever_is_asked_for(front_of):
    second = replace(WORK, titles=(f"{TITLE}. Part II",))
    answers = [judge(front_of(offprint(TITLE, below=[(f"Part {n}", 12)])), second).answer for n in ("I", "II", "III")]
    assert answers == ["no", "yes", "no"]


def test_an_erratum_can_be_asked_for(front_of):
    erratum = replace(WORK, titles=(f"Erratum: {TITLE}",), abstract=None)
    assert judge(front_of(offprint(f"Erratum: {TITLE}")), erratum).answer == "yes"
    assert judge(front_of(offprint(TITLE)), erratum).answer == "no"


def test_a_common_title_needs_an_author(front_of):
    front = front_of(offprint("Introduction"))
    assert judge(front, Sought(("Introduction",))).answer == "unsure"
    assert judge(front, Sought(("Introduction",), ("Holm, Karin",))).answer == "yes"


def test_an_archive_vouches_only_for_what_cannot_be_read(front_of):
    assert judge(front_of(pdf_of([])), WORK, is_vouched=True).by == "address"
    assert judge(front_of(offprint("Seiches in Alpine Lakes")), WORK, is_vouched=True).answer == "no"


@pytest.mark.parametrize(
    ("case", "stated", "version"),
    [
        ("by its DOI", "unknown", "published"),
        ("by its DOI", "accepted", "accepted"),
        ("that names its preprint", "unknown", "published"),
        ("stamped over its DOI", "published", "preprint"),
        ("by its title", "unknown", "unknown"),
        ("under a cover sheet", "published", "accepted"),
        ("retitled on arXiv", "published", "preprint"),
        ("with a preprint's DOI", "unknown", "preprint"),
    ],
)
def test_whose_wording_it_has(front_of, case, stated, version):
    front = front_of(CASES[case][0])
    assert version_of(front, judge(front, WORK), stated) == version


def test_truncated_and_locked_files_fail_in_a_worker(inbox):
    whole = offprint(TITLE)
    files = [inbox.write("cut.pdf", whole[:-300]), inbox.write("locked.pdf", pdf_of(PROSE, encrypt="secret"))]
    cut, locked = read_fronts(files, Limits())
    assert cut == Failure("the PDF is truncated: its end is missing")
    assert "password" in locked.reason


@needs("tesseract")
def test_a_scan_is_read_by_ocr(front_of):
    import pypdfium2

    page = pdf_of([(TITLE, 17), ("Karin Holm", 12), *PROSE[:3]], pagesize=(420, 430))
    scan = io.BytesIO()
    pypdfium2.PdfDocument(page)[0].render(scale=3, grayscale=True).to_pil().save(scan, "PDF", resolution=216)
    front = front_of(scan.getvalue())
    assert front.is_scan
    assert judge(front, replace(WORK, titles=("Seiches in Alpine Lakes",))).answer == "no"
    assert judge(front, WORK).answer == "yes"


@pytest.mark.parametrize("printed", ["山田太郎", "山田 太郎", "山田, 太郎"])
def test_a_japanese_name_matches_however_it_was_split(front_of, printed):
    front = front_of(offprint(TITLE))
    (opening,) = front.openings
    front = replace(front, openings=(replace(opening, identity=replace(opening.identity, authors=(printed,))),))
    # BibTeX takes the last word of `山田 太郎` for the family name.
    names = ["山田太郎", "山田 太郎", "山田　太郎", "山田, 太郎", "太郎, 山田", "花子, 佐藤"]
    assert [judge(front, Sought((TITLE,), (name,))).answer for name in names] == ["yes"] * 5 + ["no"]
