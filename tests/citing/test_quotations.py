"""What is taken for a quotation, a citation's page and a mention, in each markup."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.citing.pages import cited_pages, printed_pages
from litgit.citing.resolving import name_of
from litgit.manuscripts.mentions import find_mentions
from litgit.manuscripts.printing import paragraphs_of
from litgit.manuscripts.quotations import find_quotations
from litgit.manuscripts.reading import read_manuscript
from litgit.manuscripts.sentences import Sentences
from litgit.manuscripts.tex import Definitions

LAG = "the lag grows with depth"


@pytest.fixture(scope="module")
def quotations(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafts")

    def read(suffix, text):
        path, defined = folder / f"draft.{suffix}", Definitions()
        path.write_text(text, encoding="utf-8")
        manuscript = read_manuscript([path], None, defined)
        keys = {citation.key for citation in manuscript.citations if citation.certain}
        paragraphs = paragraphs_of(manuscript, defined, keys.__contains__)
        return [found for one in paragraphs for found in find_quotations(Sentences(one), lambda _: True)]

    return read


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("tex", r"So ``the lag grows with depth''~\cite[p.~12]{holm}."),
        ("tex", "So ``the \\emph{lag} % a remark\n  % another\n gro%\n  ws\nwith~depth,'' says \\citet[12]{holm}."),
        ("tex", r"\citet[p.~12]{holm} says `the lag\footnote{Ours, ``too''.} grows [sic] with depth.' \citet{ek} not."),
        ("tex", r"So ``the lag grows with depth \cite[see][p.~12]{holm}.'' Others \cite{ek} differ."),
        ("tex", r"So \enquote{the lag grows with depth}.\footnote{See \cite[12]{holm}.}"),
        ("tex", r"So \textcquote[12]{holm}{the lag grows with depth}, unlike \cite{ek}."),
        ("tex", r"So \textquote[{\cite[12]{holm}}][.]{the lag grows with depth}"),
        ("tex", r"So \blockquote[{\cite[12]{holm}}]{the lag grows with depth.} And \cite{ek}."),
        ("tex", r"So \foreignblockcquote{english}[12]{holm}{the lag grows with depth.}"),
        ("tex", "\\begin{displaycquote}[12]{holm}\nthe lag grows with depth.\n\\end{displaycquote}"),
        (
            "tex",
            "See \\cite{ek}. As \\citet[12]{holm} has it:\n\\begin{quote}\\small the lag grows with depth.\\end{quote}",
        ),
        ("tex", "\\begin{quotation}``the lag grows with depth.''\\end{quotation}\n\\hfill\\citep[12]{holm}"),
        (
            "tex",
            "\\newcommand{\\q}[2]{``#1''~\\cite[12]{#2}}\\def\\lag{lag}\nSo \\q{the \\lag{} grows with depth}{holm}.",
        ),
        ("tex", 'So "`the lag grows with depth"\' \\parencite[\\pno~12]{holm}.'),
        ("tex", r"\epigraph{the lag grows with depth.}{\textcite[12]{holm}}"),
        ("md", 'So "the *lag* grows\nwith __depth__" [see @holm, p. 12, emphasis added].'),
        ("md", "@holm [p. 12] says “the lag <!-- hm --> grows with depth (emphasis added).” Then @ek came."),
        ("md", "So « the lag grows with depth » [-@holm, 12], see @fig-map."),
        ("md", "So „the lag grows with [depth](https://example.org)“^[@holm, S. 12]"),
        ("md", "So 'the lag grows with depth'.[^a]\n\nMore.\n\n[^a]: See [@holm, p. 12].\n"),
        ("md", "As @ek says.\n\n> the lag grows\nwith depth. [@holm, p. 12]\n"),
        ("md", "> the lag grows with depth.\n>\n> --- @holm [p. 12]\n"),
        ("qmd", '```{r}\nx <- "not a quotation at all"\n```\n\nSo "the lag grows with depth" \\cite[12]{holm}.'),
        ("typ", '#set text(font: "A B C")\nSo "the _lag_ grows // hm\nwith #emph[depth]" @holm[p. 12].'),
        ("typ", "#quote(block: true, attribution: [@holm[p. 12]])[\n  the lag grows with depth.\n]"),
        ("typ", 'So #quote[the lag#footnote[Ours.] grows with depth] #cite(label("holm"), supplement: [p. 12]).'),
        ("org", 'So "the /lag/ grows with *depth*" [cite:see @holm p. 12].'),
        ("org", "As [cite/t:@holm p. 12] says:\n#+BEGIN_QUOTE\nthe lag grows\nwith depth.\n#+END_QUOTE\n"),
        ("org", 'So "the lag grows[fn::Ours.] with depth" [[citep:holm][p. 12]].'),
    ],
)
def test_a_quotation_has_its_own_words_its_key_and_its_page(quotations, suffix, text):
    (found,) = [one for one in quotations(suffix, text) if not one.doubt]
    assert (found.text, [one.key for one in found.named]) == (LAG, ["holm"])
    assert cited_pages(found.named[0].locator) == [range(12, 13)]


@pytest.mark.parametrize(
    ("suffix", "text", "words"),
    [
        ("tex", r"``Bj\o rn's caf\'e, 5--10\% \ldots{} of $\alpha^2$''", "Bjørn's café, 5–10% … of α²"),
        ("tex", r"``a `so-called' lag \textelp{} \textins{grows}''", "a ‘so-called' lag … [grows]"),
        ("tex", r"``as shown \cite{ek} it grows''", "as shown … it grows"),
        ("md", "It's ‘the basins’ depth, which isn’t small’ in the '90s.", "the basins’ depth, which isn’t small"),
        ("md", '"H~2~O &amp; 2*3 \\[in\\] snake_case..."', "H₂O & 2*3 [in] snake_case..."),
        ("typ", '#quote(attribution: <ek>, "so it grows")', "so it grows"),
    ],
)
def test_markup_is_read_as_it_prints(quotations, suffix, text, words):
    assert [one.text for one in quotations(suffix, text)] == [words]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ('@ek said so. Then "it grows with depth" was heard. See [@holm].', []),
        ('"It grows with depth." @holm disagrees.', []),
        ('"It grows. It is deep." [@holm; @ek] Then [@lind].', ["holm", "ek"]),
        ('@holm says "it grows with depth", which others deny [@ek].', ["holm"]),
        ('Unlike @ek, we hold that "it grows with depth" [@holm].', ["holm"]),
        ('Holm et al. (1998) say that "it grows with depth" (p. 3).', ["Holm et al. (1998)"]),
        ('"It grows with depth." (Ek & Lind, 2003a, p. 4)', ["Ek & Lind (2003a)"]),
        ("> It grows with depth. (Holm 1998: 4)", ["Holm (1998)"]),
        ("See [@ek]. It is said:\n\n> It grows with depth.\n\n@holm disagrees.", []),
    ],
)
def test_attribution(quotations, text, cited):
    assert [list(map(name_of, one.named)) for one in quotations("md", text)] == [cited]


@pytest.mark.parametrize("words", ["It grows. — Nothing else ever does", "It grows as found by Ek (2001)"])
def test_a_blocks_last_words_are_not_taken_for_its_source(quotations, words):
    (found,) = quotations("md", f"@holm says:\n\n> {words}.")
    assert (found.text, [one.key for one in found.named]) == (words, ["holm"])


def test_an_open_mark_swallows_nothing(quotations):
    found = quotations("md", 'A 5" disk. He said "never closed, and "the lag grows" [@a].\n\nThen\n"it is so" [@b].')
    assert [(one.place.line, one.doubt) for one in found] == [(1, None), (1, "unclosed"), (4, None)]
    assert found[0].text == "the lag grows"


def test_terms_titles_and_examples_are_doubted(quotations):
    text = '"Big data", "On the Tides of Lakes", queries such as "what is a tide" or "how deep is it" [@a].'
    assert [one.doubt for one in quotations("md", text)] == ["short", "title", "example", "example"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "as (see Holm et al., 1998; Ek & Lind 2003a, 2004)",
            ["Holm et al. (1998)", "Ek & Lind (2003a)", "Ek & Lind (2004)"],
        ),
        ("in van der Berg’s (2001, p. 4) view", ["van der Berg (2001)"]),
        (
            "by the World Health Organization (2019) and Ångström [1868]",
            ["World Health Organization (2019)", "Ångström (1868)"],
        ),
        ("Figure (2019), in January (2020), since the Treaty (1648), the Peace of Westphalia (1648)", []),
        ("Darwin (1809–1882) at (ICML 2019), (in May 2020), (n = 2000), (Oxford University Press, 1998)", []),
        ("Holm, K. (1998). Tides (North-Holland, Amsterdam, 1990).", []),
        ("However, Holm (1998) did. And Ek (2001) too.", ["Holm (1998)", "Ek (2001)"]),
    ],
)
def test_mentions(text, written):
    assert [one.written for one in find_mentions(text) if one.is_likely] == written


@pytest.mark.parametrize(
    ("locator", "pages"),
    [
        ("pp. 345–52", [(345, 352)]),
        ("12f.", [(12, 13)]),
        ("Thm. 2, p. 4, 9", [(4, 4), (9, 9)]),
        ("p. xii", [(-12, -12)]),
    ]
    + [(other, []) for other in ("ch. 3", "§ 4", "2.1", "see also", "")],
)
def test_locators(locator, pages):
    assert [(one[0], one[-1]) for one in cited_pages(locator)] == pages


def test_a_records_pages_number_a_text_only_if_they_fit_it():
    text = "<!-- page 1 -->a<!-- page 2 -->b"
    assert printed_pages(text, range(40, 42)) == {1: "40", 2: "41"}
    assert printed_pages(text, range(40, 41)) == printed_pages(text, None) == {}


PIECES = r"""`` '' " ' “ ” ‘ ’ { } [ ] ( ) $ % \ @a \cite{a} \enquote \footnote \begin{quote} \end{quote} ^[ [^a] [^a]:
> #quote #cite( <a> attribution: [cite:@a] cite:a [fn:: #+begin_quote Holm (1998) and , . — word
\blockquote \epigraph"""


@given(
    st.sampled_from(["tex", "md", "typ", "org"]), st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n", "\n\n"]))
)
def test_broken_markup_gives_places_inside_the_file(quotations, suffix, pieces):
    text = "".join(pieces)
    assert all(1 <= one.place.line <= text.count("\n") + 1 for one in quotations(suffix, text))
