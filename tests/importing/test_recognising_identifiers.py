"""Which words on a command line are identifiers, and so are sent to a service."""

import pytest

from litgit.fetching.identifiers import doi_in_address, recognise_identifier, why_no_identifier
from litgit.fetching.redacting import public_address, without_secrets

SICI = "10.1002/(sici)1097-0258(19980430)17:8<857::aid-sim777>3.0.co;2-e"
NAMED = {
    ("doi", "10.1000/xyz", ""): "10.1000/XYZ|doi:10.1000/xyz|DOI: 10.1000/xyz.|https://doi.org/10.1000%2Fxyz?via=a#b"
    "|dx.doi.org/10.1000/xyz",
    ("doi", SICI, ""): SICI,
    ("doi", "10.1000/a.pdf", ""): "doi:10.1000/a.pdf",
    ("arxiv", "1706.03762", ""): "arXiv:1706.03762|arxiv: 1706.03762 [cs.CL]|10.48550/arXiv.1706.03762"
    "|https://doi.org/10.48550/ARXIV.1706.03762|arxiv.org/abs/1706.03762?context=cs",
    ("arxiv", "1706.03762", "v5"): "arXiv:1706.03762v5|https://arxiv.org/pdf/1706.03762v5.pdf",
    ("arxiv", "math/0309136", "v1"): "arXiv:math.GT/0309136v1|http://export.arxiv.org/abs/math/0309136v1",
    ("pmid", "9500320", ""): "PMID:9500320|pmid: 9500320|https://pubmed.ncbi.nlm.nih.gov/9500320/"
    "|https://europepmc.org/article/MED/9500320",
    ("pmcid", "PMC123", ""): "PMC123|pmcid:PMC123|PMCID:123|https://www.ncbi.nlm.nih.gov/pmc/articles/PMC123/pdf/a.pdf"
    "|https://pmc.ncbi.nlm.nih.gov/articles/PMC123/",
    ("openalex", "W42", ""): "openalex:W42|https://openalex.org/works/w42|https://openalex.org/W42",
    ("url", "https://example.org/doi.org/10.1000/x", ""): "https://example.org/doi.org/10.1000/x#top",
    ("url", "https://arxiv.org.example.org/abs/1706.03762", ""): "https://arxiv.org.example.org/abs/1706.03762",
}
PATHS = (
    "10.1000/my paper|papers/10.1000/xyz|./10.1000/xyz|10.1000/xyz.pdf|10.1000/*|10.1000/xyz/|10.1000/|1706.03762"
    "|1706.03762.pdf|9500320|PMC123.pdf|W42|www.example.org/a|https://a b|http://|http://[|ftp://example.org/a"
    "|file:///etc/hosts|arXiv:1713.03762|PMID:x|doi:10.1000/a b|10.1000/a\nb|"
)


@pytest.mark.parametrize(("meant", "words"), NAMED.items())
def test_identifiers_as_people_write_them(meant, words):
    assert {word: recognise_identifier(word) for word in words.split("|")} == {w: (w, *meant) for w in words.split("|")}


def test_what_may_be_a_path_is_no_identifier(tmp_path, monkeypatch):
    assert [word for word in PATHS.split("|") if recognise_identifier(word)] == []
    monkeypatch.chdir(tmp_path)
    (tmp_path / "10.1000").mkdir()
    assert recognise_identifier("10.1000/mistyped") is None
    assert recognise_identifier("doi:10.1000/mistyped")


def test_a_near_miss_is_told_what_to_write():
    assert "write arXiv:1706.03762" in why_no_identifier("1706.03762")
    assert "such as PMID:" in why_no_identifier("PMID:x")
    assert why_no_identifier("paper.pdf") is None


def test_addresses():
    assert doi_in_address("https://example.org/doi/pdf/10.1145/12.34/full?x=1") == "10.1145/12.34"
    assert doi_in_address("https://example.org/content/10.1101/2020.01.02.3v2.full.pdf") == "10.1101/2020.01.02.3"
    assert doi_in_address("https://example.org/a.pdf") is None
    assert public_address("https://me:pw@example.org/a?id=3&token=t&X-Amz-Date=1#p") == "https://example.org/a?id=3"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://me:hush@example.org/a.pdf", "https://***@example.org/a.pdf"),
        ("https://hush@example.org/@me", "https://***@example.org/@me"),
        ("https://me:hu/s#h@x@example.org/a", "https://***@example.org/a"),
        ("ftp://me:hush@example.org/a", "ftp://***@example.org/a"),
        (
            "https://example.org/a?id=3&token=hush#access_token=hush",
            "https://example.org/a?id=3&token=***#access_token=***",
        ),
        ("https://example.org:8080/@me/a?id=3", "https://example.org:8080/@me/a?id=3"),
        ("notes/a?token=b@c.md", "notes/a?token=b@c.md"),
    ],
)
def test_what_was_typed_is_shown_without_its_secrets(typed, shown):
    assert without_secrets(typed) == shown


def test_an_import_repeats_no_password(corpus):
    typed = ["http://me:hush@127.0.0.1/a.pdf", "http://127.0.0.1/a?key=hush", "https://doi.org/10.5555/a?token=hush"]
    typed += ["http://me:hush/x@127.0.0.1/a", "ftp://me:hush@127.0.0.1/a"]
    done = corpus.litgit("import", "--json", *typed, status=None)
    assert done.stdout.count('"failed"') >= len(typed)
    assert "hush" not in done.stdout + done.stderr
