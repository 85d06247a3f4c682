"""Taking one printed reference apart. The references are model-written, in the forms of real styles."""

import pytest

from litgit.expand.printed import parse_reference
from litgit.text.names import looks_joined

TITLE = "Tides in shallow seas"


@pytest.mark.parametrize(
    "text",
    [
        "Holm, K. A., & van Berg, O. (1998). Tides in shallow seas. Ocean Letters, 12(3), 345–367.",
        "Holm, Karin A., and Ole van Berg. 1998. “Tides in shallow seas.” Ocean Letters 12 (3): 345–67.",
        'Holm, Karin, and Ole van Berg. "Tides in shallow seas." Ocean Letters, vol. 12, no. 3, 1998, pp. 345-67.',
        "7. Holm KA, van Berg O. Tides in shallow seas. Ocean Letters. 1998 Mar;12(3):345-67.",
        "Holm KA, van Berg O: Tides in shallow seas. Ocean Letters 1998, 12:345-67.",
        "[7] K. A. Holm and O. van Berg, “Tides in shallow seas,” Ocean Letters, vol. 12, no. 3, pp. 345–367, 1998.",
        "Karin A. Holm and Ole van Berg. 1998. Tides in shallow seas. Ocean Letters 12, 3 (March 1998), 345–367.",
        "Holm, K.A., van Berg, O.: Tides in shallow seas. Ocean Letters 12(3), 345–367 (1998)",
        "Holm KA, van Berg O (1998a) Tides in shallow seas. Ocean Letters 12:345–367",
        "Holm, K. A. & van Berg, O. Tides in shallow seas. Ocean Letters 12, 345–367 (1998).",
        "[HB98] Karin Holm and Ole van Berg, Tides in shallow seas, Ocean Letters 12 (1998), no. 3, 345–367.",
        "Karin Holm and Ole van Berg. Tides in shallow seas. Ocean Letters, 12(3):345–367, 1998.",
        "Holm, K.; van Berg, O. Tides in shallow seas. Ocean Letters 1998, 12, 345–367.",
        "Holm, Karin / van Berg, Ole: Tides in shallow seas. In: Ocean Letters, Bd. 12 (1998), S. 345–367.",
        "HOLM (K.) et VAN BERG (O.), « Tides in shallow seas », Ocean Letters, t. 12, 1998, p. 345-367.",
        "Holm, Karin, and Ole van Berg, ‘Tides in shallow seas’, Ocean Letters, 12.3 (1998), pp. 345–67",
        "HOLM K, VAN BERG O. Tides in shallow seas[J]. Ocean Letters, 1998, 12(3): 345-367.",
        "- **Holm, K.**, & van Berg, O. (1998). Tides in shallow seas. *Ocean Letters*, *12*(3), 345–367.",
    ],
)
def test_one_article_reads_the_same_in_every_style(text):
    read = parse_reference(text)
    assert (read.title, read.year, read.venue, read.volume, read.page) == (TITLE, 1998, "Ocean Letters", "12", "345")
    assert [name.lower()[: name.index(",") + 3] for name in read.authors] == ["holm, k", "van berg, o"]
    assert not any(map(looks_joined, read.authors))


@pytest.mark.parametrize(
    ("text", "venue"),
    [
        ("K. Holm, Phys. Rev. Lett. 12, 345 (1998).", "Phys. Rev. Lett."),
        ("K. Holm, J. Fluid Mech. 12, 345 (1998).", "J. Fluid Mech."),
        ("K. Holm, J. Chromatogr. 12, 345 (1998).", "J. Chromatogr."),
        ("K. Holm, Nature (London) 12, 345 (1998).", "Nature"),
        ("Holm K, 1998 Class. Quantum Grav. 12 345", "Class. Quantum Grav."),
        ("Holm, K. J. Am. Chem. Soc. 1998, 12, 345–367.", "J. Am. Chem. Soc."),
        ("K. Holm, Chem. Commun., 1998, 12, 345–367.", "Chem. Commun."),
        ("Holm, K. 1998, ApJ, 12, 345", "ApJ"),
        ("K. Holm, Ann. d. Phys. (4) 12, 345 (1998).", "Ann. d. Phys."),
        ("K. Holm, Zeitschrift für physikalische Chemie 12, 345 (1998).", "Zeitschrift für physikalische Chemie"),
        ("K. Holm, Nucl. Phys. 12 (1998) 345.", "Nucl. Phys."),
    ],
)
def test_no_title_is_made_up(text, venue):
    read = parse_reference(text)
    assert (read.title, read.authors, read.venue) == (None, ["Holm, K."], venue)
    assert (read.year, read.volume, read.page) == (1998, "12", "345")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("K. Holm, Theory of Tides (Harbour Press, Oslo, 1998).", "Theory of Tides"),
        ("Karin Holm, Shallow Seas (Oslo: Harbour, 1998), 12.", "Shallow Seas"),
        ("Karin A. Holm. Shallow Seas, volume 2 of Oceans. Harbour, 1998.", "Shallow Seas"),
        (
            "Holm, K. (1998). Do tides lag? A survey of basins. Ocean Letters, 12, 3–9.",
            "Do tides lag? A survey of basins",
        ),
        ("Holm, K. (1998). Do tides lag? Ocean Letters, 12, 3–9.", "Do tides lag?"),
        ("Holm K (1998) Tides. II. The lag. Ocean Lett 12:3–9", "Tides. II. The lag"),
        ("Holm K (1998) Growth of E. coli in St. Olav bay. Ocean Lett 12:3–9", "Growth of E. coli in St. Olav bay"),
        ("K. Holm, Wind, waves, and tides, Adv. Math. 12 (1998), 3–9.", "Wind, waves, and tides"),
        ("Holm, K. (1998). M2: The first years. Ocean Letters, 12, 3–9.", "M2: The first years"),
        ("Holm, K. The flood of 1953. Harbour Press, 1998.", "The flood of 1953"),
        ("Holm, K., zhou, M., & Berg, O. (1998). Tides at sea. Ocean Letters, 12, 3–9.", "Tides at sea"),
        ("K. Holm, in Shallow Seas, edited by O. Berg (Harbour, Oslo, 1998), p. 3.", None),
        ("Holm, K. (1998). Shallow Seas (Harbour Press).", "Shallow Seas"),
        ("Holm K, Berg O. Growth Patterns in Kelp. Ocean Lett. 1998;12:3-9.", "Growth Patterns in Kelp"),
        ("Holm K, Berg O, Tide Study Group: Lag in two basins. Ocean Lett 1998, 12:3-9.", "Lag in two basins"),
        ("K. Holm, Journal of Tides and Waves, 1998, TW-2, 14–23.", None),
        ("K. Holm, Ph.D. thesis, University of Oslo, 1998.", None),
    ],
)
def test_where_a_title_ends(text, title):
    read = parse_reference(text)
    assert (read.title, read.year) == (title, 1998)


@pytest.mark.parametrize(
    ("ending", "doi", "arxiv"),
    [
        ("https://doi.org/10.1234/Sea.1998.12.", "10.1234/sea.1998.12", None),
        ("doi:10.1234/ sea.1998.12", "10.1234/sea.1998.12", None),
        ("doi:10.1234/j.sea.\n1998.12.003", "10.1234/j.sea.1998.12.003", None),
        ("doi:10. 1234/S0140-\n6736(98)61235-5.", "10.1234/s0140-6736(98)61235-5", None),
        ("doi:10.1234/sea12. 14 pages.", "10.1234/sea12", None),
        ("doi:10.1234/sea12 PMID: 123456", "10.1234/sea12", None),
        ("[link](https://doi.org/10.1234/sea12)", "10.1234/sea12", None),
        ("doi:10.1234/sea-", None, None),
        ("arXiv:1502.01589v2 [astro-ph]", None, "1502.01589"),
        ("CoRR, abs/1502.01589.", None, "1502.01589"),
        ("hep-th/9801001", None, "hep-th/9801001"),
        ("https://doi.org/10.48550/arXiv.1502.01589", None, "1502.01589"),
    ],
)
def test_identifiers(ending, doi, arxiv):
    read = parse_reference(f"Holm, K. (1998). {TITLE}. {ending}")
    assert (read.doi, read.arxiv, read.title) == (doi, arxiv, TITLE)


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("K. Holm. Tides at sea. Ocean Letters, 12:1901–1910, 1998.", 1998),
        ("K. Holm. Tides at sea. Ocean Letters, 12:3-9,199O.", 1990),
        ("K. Holm. Tides at sea. http://example.org/2001/tides (accessed 3 May 2020).", None),
        ("Holm, K. (n.d.). The flood of 1953. Harbour Press.", None),
    ],
)
def test_only_the_year_of_publication_is_the_year(text, year):
    assert parse_reference(text).year == year


def test_an_organisation_is_one_author():
    read = parse_reference("Tide and Weather Office. (1998). Tables for the north. Oslo: Harbour.")
    assert (read.authors, read.title) == (["{Tide and Weather Office}"], "Tables for the north")


@pytest.mark.parametrize("text", ["", " \n", "[3]", "the tide came in, and went out again.", "12, 34, 56"])
def test_what_is_no_reference_has_no_title_or_authors(text):
    read = parse_reference(text)
    assert (read.title, read.authors, read.year) == (None, [], None)


@pytest.mark.parametrize(
    ("names", "kind", "authors"),
    [
        ("LIU Xiao-ming, WANG Lei, HOLM K", "", ["Liu, Xiao-ming", "Wang, Lei", "Holm, K."]),
        ("MA Jun, XU Li, et al", "[J]", ["Ma, Jun", "Xu, Li"]),
        ("DUPONT Jean, MARTIN Anne-Marie", "", ["Dupont, Jean", "Martin, Anne-Marie"]),
        ("MA Holm, JE Berg", "", ["Holm, M. A.", "Berg, J. E."]),
    ],
)
def test_capitals_are_family_names_or_initials(names, kind, authors):
    read = parse_reference(f"{names}. {TITLE}{kind}. Ocean Letters, 1998, 12(3): 345-367.")
    assert (read.authors, read.title) == (authors, TITLE)


@pytest.mark.parametrize("days", ["May 18-21, 1998", "18-21 May 1998"])
def test_a_meetings_days_are_no_pages(days):
    read = parse_reference(f"Karin Holm. {TITLE}. In Symposium on Seas, Oslo, {days}, pages 345–367. Harbour, 1998.")
    assert (read.year, read.page) == (1998, "345")


@pytest.mark.parametrize(("ending", "page"), [("pages 12–18, May 1998. (p. 7)", "12"), ("1998. (pp. 7, 30)", None)])
def test_the_pages_that_cite_a_work_are_not_its_own(ending, page):
    assert parse_reference(f"Karin Holm. {TITLE}. In Symposium on Seas, {ending}").page == page
