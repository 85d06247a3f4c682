"""No false quotation passes in silence, and no faithful one is refused."""

import pytest

from litgit.citing.checking import check_manuscript
from litgit.citing.pages import printed_pages
from litgit.corpus.corpus import open_corpus

MOSS = """<!-- page 1 -->
Moss does not grow on the sunny wall.
<!-- page 2 label=22 -->
Lichen spreads slowly over bare granite.
"""
TRUE, FALSE, FERN = (
    "Moss does not grow on the sunny wall",
    "Snails eat every leaf by night",
    "Ferns need deep shade too",
)
GOOD, UNCHECKED = ("verified", []), ("unchecked", ["cite-quote-unchecked"])
MISSING, RIVAL = ("missing", ["cite-quote-missing"]), ("missing", ["cite-attribution"])
PAGE = ("verified", ["cite-page"])

CASES = [
    ("md", f'@ash studied walls. She says "{TRUE}".', GOOD),
    ("md", f'@ash studied walls. She says "{FALSE}".', UNCHECKED),
    ("md", f'@ash [p. 22] studied walls. She says "{TRUE}".', GOOD),
    ("md", f'@ash studied walls.\n\nShe says "{TRUE}".', UNCHECKED),
    ("md", f'See @ash.\n\n"{TRUE}" (ibid.), unlike @elm.', GOOD),
    ("md", f'See @ash.\n\n"{TRUE}" (Ibid., p. 22).', PAGE),
    ("md", f"See @ash.\n\n> {TRUE} (ibid.)", GOOD),
    ("tex", f"See \\cite{{ash}}.\n\n``{TRUE}''.\\footnote{{Ibid., 21.}} So.\\footnote{{\\cite{{elm}}}}", GOOD),
    ("md", f'See @elm.\n\n"{TRUE}" (ibid.).', UNCHECKED),
    ("md", f'@ash has claims such as "{FALSE}".', UNCHECKED),
    ("md", 'It is "quite purple" [@ash, p. 21].', MISSING),
    ("md", f'"{FALSE.title()}" [@ash, p. 21].', MISSING),
    ("md", 'It is "quite purple" [@ash].', ("unchecked", [])),
    ("md", f'@ash says "{FERN}", unlike @elm.', RIVAL),
    ("md", f'@ash says "{FERN}" (unlike @elm).', RIVAL),
    ("md", f'Unlike @elm, @ash says "{FERN}".', RIVAL),
    ("typ", f'@ash says "{FERN}", unlike @elm.', RIVAL),
    ("md", f'@ash repeats that "{FERN}" [@elm].', GOOD),
    ("md", f'"{TRUE}" [@ash, p. 21].', GOOD),
    ("md", f'"{TRUE}" [@ash, p. 22].', PAGE),
    ("md", f'"{TRUE}" [@ash, p. 300].', PAGE),
    ("md", 'We use a "pick any two" rule, following @ash.', UNCHECKED),
    ("md", 'We use "pick any two" [@ash].', MISSING),
    ("typ", '"Moss does #emph("not") #text(red, "grow") #strong(emph("on")) #emph([the]) #"sunny" wall" @ash.', GOOD),
    ("typ", '"Moss #link("https://example.org")[does] #text(font: "A", rgb("#fff"))[not] grow" @ash.', GOOD),
    ("typ", '"Lichen #emph("never") spreads slowly over bare granite" @ash.', ("near", ["cite-quote-near"])),
    ("typ", f"#quote(block: true, attribution: [@ash])[{TRUE}]", GOOD),
    ("typ", f"#quote(block: true, attribution: [from the first lecture of @ash])[{TRUE}]", GOOD),
    ("tex", f"\\epigraph{{{TRUE}}}{{\\citet{{ash}}}}", GOOD),
    ("tex", f"\\begin{{quote}}\\small {TRUE} \\hfill --- Ann Ash \\cite{{ash}}\\end{{quote}}", GOOD),
    ("tex", f"\\begin{{quote}}{TRUE}\\\\ \\citet{{ash}}\\end{{quote}}", GOOD),
    ("md", f"> {TRUE}\n> --- Ann Ash [@ash]", GOOD),
    ("md", f"> {TRUE} -- @ash", GOOD),
    ("md", f"<blockquote>\n{TRUE}\n<footer>@ash</footer>\n</blockquote>", GOOD),
    ("org", f"#+begin_quote\n{TRUE}\n--- [cite/t:@ash]\n#+end_quote", GOOD),
    ("md", f"> {TRUE} --- or so [@ash]", ("near", ["cite-quote-near"])),
    ("tex", "\\begin{quote}\\saying\\end{quote}\\cite{ash}", UNCHECKED),
    ("typ", "#quote(saying) @ash", UNCHECKED),
]
UNREAD = {
    "tex": [r"\nope{}", r"\gls{nope}", r"$\nope$", r"\nopecite"],
    "typ": ["#nope", "#nope()", "#emph(nope)", '#emph("" + nope)', "#(nope)"],
    "qmd": ["`r nope`", "`{python} nope`", "{{< var nope >}}", r"\nope"],
    "org": ["{{{nope}}}", "src_python{nope}", "call_nope()", "[[nope]]"],
}


@pytest.fixture
def garden(corpus):
    corpus.source("ash", MOSS)
    corpus.source("elm", f"{FERN}.\n")
    return corpus


def report_on(garden, suffix, text):
    return check_manuscript(open_corpus(garden.path), [garden.write(f"paper.{suffix}", text)])


def outcome(report):
    return " ".join(quote.status for quote in report.quotes), [problem.code for problem in report.problems]


def test_each_quotation_gets_its_status_and_problem(garden):
    found = {text: outcome(report_on(garden, suffix, text)) for suffix, text, _ in CASES}
    assert found == {text: expected for _, text, expected in CASES}


@pytest.mark.parametrize("suffix", UNREAD)
def test_markup_that_may_print_words_is_named(garden, suffix):
    cite = {"tex": r"\cite{ash}", "org": "[cite:@ash]"}.get(suffix, "@ash")
    for markup in UNREAD[suffix]:
        report = report_on(garden, suffix, f"“Lichen {markup} spreads slowly” {cite}.")
        assert outcome(report) == UNCHECKED, markup
        assert markup[:2].strip("$") in report.problems[0].message.partition("printed for")[2]
        assert outcome(report_on(garden, suffix, f"So {markup} “Lichen spreads slowly” {cite} {markup}.")) == GOOD


def test_a_page_is_inferred_only_where_its_neighbours_agree():
    labels = ["", "", " label=2", "", " label=4", "", " label=9", ""]
    text = "".join(f"<!-- page {page}{label} -->" for page, label in enumerate(labels, 1))
    assert printed_pages(text, None) == {2: "1", 3: "2", 4: "3", 5: "4", 7: "9", 8: "10"}


def test_a_page_without_a_number_is_not_one_that_has_one(garden):
    garden.source("oak", "<!-- page 1 -->\nAcorns fall early.\n<!-- page 2 label=1 -->\nRoots go deep.\n")
    assert outcome(report_on(garden, "md", '"Acorns fall early" [@oak, p. 1].')) == PAGE


def test_pages_that_could_not_be_checked_are_stated(garden):
    garden.write("paper.md", f'"{FERN}" [@elm, p. 4]. "{TRUE}" [@ash, p. 21].')
    done = garden.litgit("cite", "paper.md")
    assert done.stdout.count("the cited page could not be checked") == 1
    assert "1 of 2 cited pages could not be checked" in done.stderr
