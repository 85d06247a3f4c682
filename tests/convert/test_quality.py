"""The verdict on a text that came from OCR."""

import random

import pytest
from pdf_builder import Pdf, prose, wrap

from litgit.convert.document import ReadOptions
from litgit.convert.layout.model import Row, Sheet
from litgit.convert.layout.quality import judge, malformed_share
from litgit.convert.pdf import read_pdf

MISREAD = (
    "Tlie l~g of tbe t1de gr0ws witH deptb in ev^ry ba$in tliat we samp!ed, aNd it is smallest on tlie sh■lf. " * 4
)


def sheet(number, text, recognised=True):
    rows = [Row(line, 72, 500, 100 + 12 * at, 10, "", False, False, 0) for at, line in enumerate(wrap(text))]
    return Sheet(number, 612, 792, rows, recognised=recognised)


@pytest.mark.parametrize(
    "text",
    [
        "McKay's mRNA assays (n = 12; p < 0.05) used CO2, PDFs and https://example.org/a?b=c, i.e. well-known tools.",
        "Die Donaudampfschifffahrt fährt über die „Küstengewässer“ der Nordsee hinaus.",
        "Strč prst skrz krk, řekl čtvrthrst zmrzlých vlků v lese a u řeky.",
        "L’eau qu'on a mesurée, c’est-à-dire « l'onde », s’élève jusqu’à midi.",
        "Задержка прилива растёт с глубиной во всех бассейнах и в морях.",
        "Η υστέρηση αυξάνεται με το βάθος σε κάθε λεκάνη.",
        "潮汐的滞后随着深度的增加而增加，各个海盆都是如此。 ",
        "يزداد تأخر المد مع العمق في كل الأحواض، وهو أصغر في الصيف.",
        "ज्वार की देरी गहराई के साथ बढ़ती है और गर्मियों में सबसे कम होती है।",
    ],
)
def test_sound_text_in_any_language_is_not_malformed(text):
    assert malformed_share(f"{text} " * 10) == 0


def test_misread_and_scattered_words_are_malformed():
    assert malformed_share(MISREAD) > 0.3
    assert malformed_share(f"{prose(1)} {' '.join('thelaggrowswithdepth' * 2)}") > 0.1


def test_our_own_ocr_is_judged_by_its_confidence():
    sheets = [sheet(number, prose(number)) for number in range(1, 5)]
    assert judge(sheets, {1: 95, 2: 93, 3: 70, 4: 90}) == ("ocr-fair", (3,))
    assert judge(sheets, {1: 95, 2: 65, 3: 70, 4: 90}) == ("ocr-poor", (2, 3))
    assert judge(sheets, dict.fromkeys(range(1, 5), 81)) == ("ocr-poor", ())


def test_letters_misread_as_other_letters_are_noticed():
    generator = random.Random(1)
    sound = prose(1, 20)
    blurred = "".join(generator.choice("aceilnorstu") if c.islower() and generator.random() < 0.7 else c for c in sound)
    assert judge([sheet(1, sound), sheet(2, blurred)], {}) == ("ocr-poor", (2,))


def test_one_bad_page_of_ocr_is_listed_but_does_not_lower_a_long_paper():
    sheets = [sheet(number, prose(number, 10), recognised=False) for number in range(1, 10)]
    assert judge([*sheets, sheet(10, MISREAD)], {}) == ("ok", (10,))


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
@pytest.mark.parametrize(
    ("text", "state", "verdict"),
    [(prose(1, 5), "3 Tr", ("ocr-fair", ())), (MISREAD, "3 Tr", ("ocr-poor", (1,))), (MISREAD, "", ("ok", ()))],
)
def test_another_program_s_layer_is_judged_by_its_words(tmp_path, engine, text, state, verdict):
    pdf = Pdf(tmp_path / "scan.pdf")
    page = pdf.page()
    if state:
        page.content = b"q 612 0 0 792 0 0 cm BI /W 600 /H 1 /BPC 8 /CS /G ID %s\nEI Q\n" % (b"\xe0\x20" * 300)
    for index, line in enumerate(wrap(text)):
        page.put(line, 72, 200 + 12 * index, state=state)
    pdf.path.write_bytes(pdf.to_bytes())
    document = read_pdf(pdf.path, ReadOptions(engine=engine))
    assert (document.quality, document.doubtful_pages, document.ocr_pages) == (*verdict, ())
