"""Checking a manuscript against a corpus."""

import pytest

from litgit.citing.checking import check_manuscript
from litgit.corpus.corpus import open_corpus

TIDES = """<!-- page 1 label=345 -->
The lag grows with depth in every basin.
Wind does not explain the seasonal part of the signal.
<!-- page 2 label=346 -->
Friction is strongest over shallow banks.
The lag grows with depth in every basin.
"""
EARLY = "<!-- page 1 -->\nEddies carry most of the heat northward.\n"


@pytest.fixture
def library(corpus):
    corpus.source("holm", TIDES, title="Tides of the north", year=1998)
    corpus.source("ek", year=2003, authors=["Ek, Bo", "Lind, Åsa"], title="Waves")
    corpus.source("berg", EARLY, year=2001, authors=["van der Berg, Jo"], journal="Sea", text_version="preprint")
    corpus.source("scan", "The rnoon pulls the water toward it.\n", quality={"status": "ocr-fair"})
    corpus.source("who", "Health.\n", year=2019, authors=["{World Health Organization}"])
    corpus.source("gone", removed="retracted")
    return corpus


def check(library, text, name="paper.md"):
    return check_manuscript(open_corpus(library.path), [library.write(name, text)])


def codes(report):
    return [problem.code for problem in report.problems]


def test_a_faithful_manuscript_passes_and_names_the_page(library):
    library.write("paper.tex", "\\documentclass{article}\\begin{document}\n\\input{one}\n\\end{document}")
    library.write("one.tex", "\n``Friction is strongest over shallow banks,'' says \\citet[p.~346]{holm}.")
    done = library.litgit("cite", "paper.tex", "--strict")
    assert done.stdout == "one.tex:2: verified “Friction is strongest over shallow banks”: holm:L5, p. 346\n"
    assert "1 verified, 0 not checked" in done.stderr


def test_keys_and_includes(library):
    library.write("paper.tex", "\\cite{holn}\n\\cite{gone}\n\\cite{ek} \\cite{ek}\n\\input{absent}")
    problems = library.ask("cite", "paper.tex", status=1)["problems"]
    assert [(one["code"], one["severity"], one["path"], one["line"]) for one in problems] == [
        ("cite-unknown", "error", "paper.tex", 1),
        ("cite-removed", "error", "paper.tex", 2),
        ("cite-stub", "warning", "paper.tex", 3),
        ("cite-unread", "error", "paper.tex", 4),
    ]
    assert "Did you mean holm" in problems[0]["message"]
    assert "absent.md" in library.litgit("cite", "absent.md", status=2).stderr


def test_a_stubs_quotation_is_unchecked_and_fails_only_if_strict(library):
    library.write("paper.md", 'So "waves break on the shore" [@holm; @ek].\n\nAnd "nobody is cited for this".')
    answer = library.ask("cite", "paper.md")
    assert [quote["status"] for quote in answer["quotes"]] == ["unchecked", "unchecked"]
    assert (answer["counts"]["unchecked"], answer["counts"]["uncited"], answer["counts"]["verified"]) == (2, 1, 0)
    library.litgit("cite", "paper.md", "--strict", status=1)


@pytest.mark.parametrize(
    ("text", "status", "code", "said"),
    [
        ('"Wind does explain the seasonal part of the signal" [@holm]', "near", "cite-quote-near", "not"),
        ('"Salt is of no account here" [@holm]', "missing", "cite-quote-missing", "is not in holm"),
        ('"Eddies carry most of the heat" [@holm]', "missing", "cite-quote-missing", "another source: berg (berg:L2)"),
        ('"The moon pulls the water toward it" [@scan]', "near", "cite-quote-near", "the scan's"),
        ('"Friction is strongest over" [@holm, p. 345]', "verified", "cite-page", "stands on p. 346"),
        ('"Eddies carry most of the heat" [@berg, p. 9]', "verified", "cite-preprint", "not to be trusted"),
        ('"Wind does … explain the seasonal part" [@holm]', "verified", "cite-quote-caution", "not"),
        ('"Friction is never closed [@holm]', "unchecked", "cite-quote-unchecked", "not closed"),
    ],
)
def test_faults_of_a_quotation(library, text, status, code, said):
    report = check(library, text)
    assert ([quote.status for quote in report.quotes], codes(report)) == ([status], [code])
    assert said in report.problems[0].message.partition("”")[2]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ('"The lag grows with depth" [@holm, p. 346]', "verified"),
        ('"The lag grows with depth" [@who; @holm]', "verified"),
        ('Holm (1998) finds that "the lag grows with depth."', "verified"),
        ('The "tidal paradox" [@holm]', "unchecked"),
        ('In "Tides of the north" [@holm]', "unchecked"),
    ],
)
def test_what_is_no_fault(library, text, status):
    report = check(library, text)
    assert ([quote.status for quote in report.quotes], codes(report)) == ([status], [])


def test_wording_that_only_a_separate_preprint_has(library):
    library.source("early", "Ice damps the tide in winter.\n", title="Tides of the North", arxiv="9801.00001")
    report = check(library, '"Ice damps the tide in winter" [@holm].')
    assert (codes(report), report.quotes[0].status, report.quotes[0].found_in) == (
        ["cite-preprint"],
        "missing",
        "early:L1",
    )


def test_mentions_are_matched_by_authors_and_year(library):
    known = "However, Holm's (1998) and Van der Berg (2001) (WHO, 2019; World Health Organization 2019; Berg, 2001)."
    report = check(library, f"{known}\nHolm (1989).\nNobody et al. (2000).\n(Ek & Lind 2003a)\nEk and Berg (2003).")
    found = [(problem.line, problem.code) for problem in report.problems]
    assert found == [(2, "cite-year"), (3, "cite-mention"), (4, "cite-stub"), (5, "cite-mention")]
    assert "holm (1998)" in report.problems[0].message


def test_evidence_is_shown_without_a_verdict(library):
    library.write("paper.md", "We begin. Wind explains the seasonal signal [@holm; @ek]. We end.")
    held, stub = library.ask("cite", "paper.md", "--evidence")["evidence"]
    assert held["sentence"] == "Wind explains the seasonal signal [holm; ek]."
    assert "Wind does not explain" in held["passages"][0]["text"]
    assert (stub["passages"], stub["note"]) == ([], "not searched: stub, no text")
    done = library.litgit("cite", "paper.md", "--evidence")
    assert "holm:L" in done.stdout
    assert not any(word in (done.stdout + done.stderr).lower() for word in ("confirm", "support"))
