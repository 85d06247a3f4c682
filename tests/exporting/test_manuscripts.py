"""Which keys a manuscript cites. Every key that starts with `no` is a decoy."""

import json
import os
import re
from itertools import pairwise

import pytest
from harness import Place, needs
from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.corpus.settings import Limits
from litgit.errors import LitgitError
from litgit.manuscripts.reading import read_manuscript

NATBIB = r"""\documentclass{article}
\usepackage{natbib,url,verbatim,ours}
\input{glyphtounicode}
\newcommand{\seealso}[2][see]{\citep[#1][]{#2}}
\newcommand*\pair[2]{\seealso{#1} and \citet{pre:#2}}
\newcommand{\unused}{\cite{no1}}
\newcommand{\chapterfile}[1]{\input{\parts/#1}}
\def\parts{parts}
\def\classic{constant}
\let\short=\citealp
\begin{document}
\cite{a,b, c}, \citep*[see {[this]} and \citealt{inner}][p.~3]{d} 50\% \Citet{e} % \cite{no2}
\citeauthor {f,% no3
   DBLP:g/h-1} \\% \cite{no4}
\verb|\cite{no5}| \url{a%20b} \cite{after-url} \citetext{no6, \citealp{i}}
\begin{verbatim}
\cite{no7}
\end{verbatim}
\begin{comment}
\cite{no8}
\end{comment}
\iffalse \cite{no9} \else \cite{j} \fi
\seealso[cf.]{k} \pair{l}{m} \short{n} \cite{\classic} \nocite{o} \ours{p}
\include{parts/one} \chapterfile{two} \input parts/three
\bibliographystyle{plainnat}
\bibliography{refs}
\end{document}
\cite{no10}
"""
NATBIB_KEYS = {*"abcdefijklnop", "inner", "DBLP:g/h-1", "after-url", "pre:m", "constant", "one", "two", "three"}

BIBLATEX = r"""\documentclass{article}
\usepackage{biblatex}
\addbibresource{refs.bib}
\NewDocumentCommand{\mine}{s O{} m}{\parencite[#2]{#3}}
\DeclareCiteCommand{\boxed}{}{\printfield{title}}{}{}
\begin{document}
\textcite{a} \Autocite*[1]{b} \parencites(all)(of it)[see][2]{c}[3]{d,e}{f} and {no1}
\volcite[see]{4}[12]{g} \pvolcites{1}{h}{2}[5]{i} \citefield{j}{title} \footfullcite{k}
\mine*[5]{l} \mine{m} \boxed{n}
\printbibliography
\end{document}
"""

MARKDOWN = r"""---
title: On @a
# after @no1
nocite: |
  @b, @c
---

[see @d, p. 3; -@e] and @f. Also @g:h/i-1, @{j.k!}, (@l), @Müller_2001's and *@m*.
Mail no@no2.org or <no@no3.org>, \@no4, `@no5`, ``a ` @no6``, $x @no7$, $5 for @n and $6.
A [link by @o](https://example.org/@no8). <!-- @no9

@no10 -->

```python
@no11
```

~~~~
~~~
@no12
~~~~

    @no13

- A list

    goes on with @p.

(@no14) An example.

As in (@no14), with a note.[^1]

[^1]: It cites @q.

    And @r.

[site]: https://example.org/@no15
"""
MARKDOWN_KEYS = {*"abcdeflmnopqr", "g:h/i-1", "j.k!", "Müller_2001"}


@pytest.fixture
def desk(tmp_path):
    return Place(tmp_path / "paper")


def cited(*paths):
    manuscript = read_manuscript(paths)
    assert manuscript.gaps == []
    return {citation.key for citation in manuscript.citations if citation.certain}


def write_natbib(desk):
    desk.write("ours.sty", r"\DeclareRobustCommand{\ours}{\citep}")
    for name in ("one", "two", "three"):
        desk.write(f"parts/{name}.tex", f"\\cite{{{name}}}\n")
    return desk.write("main.tex", NATBIB)


def write_entries(desk, keys):
    desk.write("refs.bib", "".join(f"@misc{{{key}, title={{T}}, author={{A, B}}, year=2000}}\n" for key in keys))


def test_latex_with_comments_verbatim_macros_and_includes(desk):
    assert cited(write_natbib(desk)) == NATBIB_KEYS
    places = {
        c.key: (os.path.basename(c.place.path), c.place.line) for c in read_manuscript([desk / "main.tex"]).citations
    }
    assert [places[key] for key in ("DBLP:g/h-1", "pre:m", "two")] == [
        ("main.tex", 14),
        ("main.tex", 23),
        ("two.tex", 1),
    ]


@needs("pdflatex", "bibtex")
def test_latex_and_bibtex_find_the_same_keys(desk):
    write_natbib(desk)
    write_entries(desk, NATBIB_KEYS)
    desk.run("pdflatex", "-interaction=nonstopmode", "-draftmode", "main")
    desk.run("bibtex", "main")
    assert cited(desk / "main.aux") == cited(desk / "main.bbl") == NATBIB_KEYS


def test_biblatexs_commands(desk):
    assert cited(desk.write("main.tex", BIBLATEX)) == set("abcdefghijklmn")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.aux", r"\citation{biblatex-control,a}\abx@aux@cite{0}{b&c}\abx@aux@segm{0}{0}{no}\abx@aux@cite{d}"),
        ("a.bbl", r"\entry{a}{misc}{}\field{title}{no}\endentry \keyalias{b&c}{a} \missing{d}"),
        ("a.bbl", "\\bibitem[{A [1]}]%\n{a}\n\\harvarditem[A]{B}{2000}{b&c} \\bibitem{d} % \\bibitem{no}"),
        (
            "a.bcf",
            '<bcf:citekey order="1">b&amp;c</bcf:citekey><bcf:citekey type="set" members="a,d">no</bcf:citekey>'
            '<bcf:citekey order="2">no</bcf:citekey></bcf:controlfile>',
        ),
    ],
)
def test_what_a_run_of_latex_leaves(desk, name, text):
    assert cited(desk.write(name, text)) == {"a", "b&c", "d"}


def test_imports_subfiles_circles_and_files_that_are_missing(desk):
    desk.write("ch/a/a.tex", r"\cite{a}\input{beside}\subimport{deep/}{d}\input{main}")
    desk.write("ch/a/beside.tex", r"\cite{b}")
    desk.write("ch/a/deep/d.tex", r"\cite{d}")
    desk.write("ch/s.tex", r"\documentclass[../main]{subfiles}\begin{document}\cite{s}\end{document}\cite{no}")
    os.mkfifo(desk / "pipe.tex")
    main = desk.write("main.tex", "\\import{ch/a/}{a}\\subfile{ch/s}\n\\input{gone}\n\\input{pipe}\\cite{z,\\what}")
    manuscript = read_manuscript([main])
    assert [citation.key for citation in manuscript.citations] == ["a", "b", "d", "s", "z"]
    assert [(gap.place.line, gap.message.split()[0]) for gap in manuscript.gaps] == [
        (2, "gone"),
        (3, "pipe"),
        (3, "only"),
    ]


def test_a_macro_from_a_file_named_later_and_one_that_never_ends(desk):
    macros = desk.write("macros.tex", r"\def\see#1{\cite{#1}\see{#1}}")
    assert cited(desk.write("chapter.tex", r"\see{a}"), macros) == {"a"}
    letters = "abcdefghijklmnopqrstuvwxyz"
    doubling = "".join(rf"\def\m{new}#1{{\m{old}{{#1#1#1}}}}" for old, new in pairwise(letters))
    manuscript = read_manuscript([desk.write("bomb.tex", r"\def\ma#1{\cite{#1}}" + doubling + r"\mz{x}\cite{y}")])
    assert "expand too far" in manuscript.gaps[0].message
    assert manuscript.citations[-1].key == "y"


def test_pandocs_markdown(desk):
    assert cited(desk.write("paper.md", MARKDOWN)) == MARKDOWN_KEYS


@needs("pandoc")
def test_pandoc_finds_the_same_keys(desk):
    tree = json.dumps(json.loads(desk.run("pandoc", "-t", "json", stdin=MARKDOWN).stdout), ensure_ascii=False)
    assert set(re.findall(r'"citationId": "([^"]*)"', tree)) == MARKDOWN_KEYS


def test_quarto(desk):
    desk.write("parts/_one.qmd", "@b and \\citep{c}\n")
    text = "@a, @fig-no, @Sec:no, \\@ref(no)\n\n{{< include parts/_one.qmd >}}\n\n"
    text += '```{r}\n#| fig-cap: "After @d"\nx@no\n```\n'
    assert cited(desk.write("paper.qmd", '---\nhandle: "@no"\n---\n' + text)) == set("abcd")


def test_typst(desk):
    desk.write("parts/one.typ", '= One <no1>\n@h\n#include "/two.typ"\n')
    desk.write("two.typ", "@i\n")
    text = r"""#import "@preview/no2:0.1.0": *
#set document(author: "no@no3.org")
#let note(body) = [See @a. #body]
"Quoted @b", @c:d[p. 3] and @no1: #cite(<e>, form: "prose") #cite(label("DBLP:f/1")).
#figure(image("x@no4.png"), caption: [After @g]) <no5> @no5 \@no6 `@no7` $a "@no8"$ // @no9
/* @no10 /* @no11 */ @no12 */ https://example.org/@no13 #link("mailto:a@no14")[@j]
```
@no15
```
#include "parts/one.typ"
"""
    assert cited(desk.write("paper.typ", text)) == {*"abeghij", "c:d", "DBLP:f/1"}


def test_org(desk):
    desk.write("one.org", "[cite:@k]\n")
    text = """#+title: Tides
[cite:@a] [cite/t/c:see @b p. 3;@c:d] cite:e,f. citep:&g;&h [[citet:see &i p. 2]] [[cite:j][p. 3]] \\cite{l}
no@no1.org =[cite:@no2]= excite:no3 https://example.org/no4
# [cite:@no5]
: [cite:@no6]
#+BEGIN_SRC python
[cite:@no7]
#+END_SRC
* COMMENT Old
** [cite:@no8]
* Plans :noexport:
cite:no9
* Kept
#+INCLUDE: "one.org" :minlevel 1
#+include: "absent.py" src python
"""
    assert cited(desk.write("paper.org", text)) == {*"abefghijkl", "c:d"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\nocite{*}"),
        ("a.aux", r"\abx@aux@cite{0}{*}"),
        ("a.md", "---\nnocite: '@*'\n---\n"),
        ("a.typ", '#bibliography("refs.bib", full: true)'),
        ("a.org", "[cite/n:@*]"),
    ],
)
def test_citing_everything(desk, name, text):
    manuscript = read_manuscript([desk.write(name, text)])
    assert (manuscript.cites_all, manuscript.citations) == (True, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_manuscript_as_windows_saves_it(desk, encoding):
    (citation,) = read_manuscript([desk.write("a.TEX", "% é\r\n\\cite{Müller}\r\n".encode(encoding))]).citations
    assert (citation.key, citation.place.line) == ("Müller", 2)


def test_an_older_encoding_does_not_hide_ascii_keys(desk):
    assert cited(desk.write("a.tex", "Приливы и отливы \\cite{a}".encode("cp1251"))) == {"a"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", "PK", "no manuscript"),
        ("a.tex", bytes(range(8)) * 9, "not text"),
        ("a.md", "x" * 101, "limits.text_bytes"),
        ("a.bcf", "<bcf:controlfile>", "cut short"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(desk, name, content, cause):
    with pytest.raises(LitgitError, match=cause):
        read_manuscript([desk.write(name, content)], Limits(text_bytes=100))


PIECES = r"\cite \cites \def \let \newcommand \input \a \verb \iffalse #1 # { } [ ] ( ) < > @ a , % $ ` ``` /* */ * = :"


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*PIECES.split(), '"', " ", "\n", "[cite:", "cite:", "#let ", "#cite("]), max_size=40))
def test_any_text_gives_keys_that_stand_on_its_lines(tmp_path_factory, pieces):
    text, desk = "".join(pieces), Place(tmp_path_factory.getbasetemp() / "any-text")
    for extension in ("tex", "aux", "bbl", "md", "typ", "org"):
        for citation in read_manuscript([desk.write(f"paper.{extension}", text)]).citations:
            assert citation.key == citation.key.strip() != ""
            assert 1 <= citation.place.line <= text.count("\n") + 1
