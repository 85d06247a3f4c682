"""LaTeX to text, text to LaTeX, and a stranger's LaTeX to safe LaTeX."""

import pytest

from litgit.bibliography.latex import symbols, to_plain
from litgit.bibliography.latex.escaping import escaped, is_balanced, with_capitals_protected
from litgit.bibliography.latex.rewriting import Rewriter, says_more
from litgit.text.cleaning import clean_line


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\"o \"{o} {\"o} {\"{o}} \" o", "ö ö ö ö ö"),
        (r"\v s \v{s} {\c c} \k{a} \H o \r u \d{h} \=a \.z", "š š ç ą ő ů ḥ ā ż"),
        (r"\'\i{} \'{\i} {\"\i} \~{\^e} \'{\o}", "í í ï ễ ǿ"),
        (r"Gro\ss e {\AA}s \L{}\'od\'z \cyrchar\CYRD", "Große Ås Łódź Д"),
        (r"``a'' `b' c--d---e f-{}-g h~i ?`", "“a” ‘b’ c–d—e f--g h i ¿"),
        (r"5\% \& 6% & \#1 a\_b a_b \{x\} \~{} \^{}", "5% & 6% & #1 a_b a_b {x} ~ ^"),
        (r"\emph{a} {\it b} \textbf c \mkbibquote{d} {\TeX}book", "a b c “d” TeXbook"),
        (r"\url{http://a.example/~b--c%20d_e} \verb|\x{|", r"http://a.example/~b--c%20d_e \x{"),
        (r"\href{http://a.example}{Tides}", "Tides (http://a.example)"),
        (r"{\noopsort{b}}van Dam\-me", "van Damme"),
        (r"$\alpha$-decay of Ca$^{2+}$ in H$_2$O at 5$^\circ$C", "α-decay of Ca²⁺ in H₂O at 5°C"),
        (r"$\Sigma$$\Delta$ $$x^2$$ \(y_i\) \ensuremath{\mu}m", "ΣΔ x² yᵢ μm"),
        (r"$a \leq b$, $O(n\log n)$, $\mathbb{R}^n$, $a\not=b$", "a ≤ b, O(n log n), ℝⁿ, a≠b"),
        (r"$\frac{a+b}{2}$ $\sqrt{s_{NN}}$ $\foo{x}$", r"(a+b)/2 √(s_{NN}) \foo{x}"),
        (r"Ga\textsubscript{1-x}As 10\textsuperscript{th}", "Ga₁₋ₓAs 10ᵗʰ"),
        ("From $5 to $10, or US$ 3", "From $5 to $10, or US$ 3"),
        (r"\mine{Some words} in \jtides today", r"Some words in \jtides today"),
        ("one\n  two\n\nthree\\par four", "one two\n\nthree\n\nfour"),
        ("a} {b \\", "a b \\"),
    ],
)
def test_plain_text(latex, plain):
    assert to_plain(latex) == plain


@pytest.mark.parametrize("unit", ["{", "\\emph{", "\\'", "$^", "{$", "\\sqrt", "\\href{a}", "\\x{", "\\ensuremath{"])
def test_deep_nesting_keeps_the_word(unit):
    latex = unit * 2000 + " \\, word" + "}" * 2000
    assert "word" in to_plain(latex)
    assert is_balanced(Rewriter(ascii_only=True).rewrite(latex))


@pytest.mark.parametrize("ascii_only", [True, False])
def test_every_known_character_is_read_back(ascii_only):
    for character in {*map(chr, range(33, 0x250)), *map(chr, range(0x1E00, 0x20A0)), *symbols.SYMBOLS.values()}:
        text = clean_line(f"a{character}{character} b")
        assert to_plain(escaped(text, ascii_only)) == text


def test_escapes():
    assert (
        escaped("Łódź – 5% α CO₂ ~", True) == r"{\L}{\'o}d{\'z} -- 5\% $\alpha$ CO\textsubscript{2} {\textasciitilde}"
    )
    assert escaped("Łódź – λόγος & {a}", False) == r"Łódź – λόγος \& \{a\}"
    assert escaped("a} b", False) == r"a{\textbraceright} b"


@pytest.mark.parametrize(
    ("title", "latex"),
    [
        ("A Map of DNA on ZnO in 3D", "A Map of {DNA} on {ZnO} in {3D}"),
        ("X-rays and vitamin D at low pH", "X-rays and vitamin {D} at low {pH}"),
        ("ALL OF IT IN CAPITALS", "ALL OF IT IN CAPITALS"),
    ],
)
def test_acronyms_are_protected(title, latex):
    assert with_capitals_protected(title, ascii_only=True) == latex


def test_only_what_plain_text_lacks_says_more():
    assert all(map(says_more, ["On {G}auss", r"On {G}\"odel", "On {{G}}auss"]))
    assert all(map(says_more, ["In {Rome}", r"\emph{a}", "$x^2$", r"In {{\"U}ber}", r"\jtides", "{DNA} of {Rome}"]))
    assert not any(map(says_more, ["{{DNA}} repair", r"{\"U}ber \& a--b", r"$\alpha$", r"CO\textsubscript{2}", "{a}"]))


@pytest.mark.parametrize(
    ("latex", "safe", "refused"),
    [
        (r"a \input{notes} \emph{b}", r"a {notes} \emph{b}", {r"\input"}),
        (r"\write18{ls}", r"{\textbackslash}write18{ls}", {r"\write"}),
        (r"$\input x$", r"{\textbackslash}input x", {r"\input"}),
        (r"$\csname x$", r"{\textbackslash}csname x", {r"\csname"}),
        ("^^5cinput", r"{\textasciicircum}{\textasciicircum}5cinput", {"^^"}),
        (r"$90%$ & $x^a^b$ #1", r"90\% \& x\textsuperscript{ab} \#1", set()),
        (r"\url{a%b} \url{a_b}", r"a\%b \url{a_b}", set()),
        (r"\apj", r"\apj", set()),
    ],
)
def test_only_listed_commands_are_written(latex, safe, refused):
    rewriter = Rewriter(ascii_only=True)
    assert (rewriter.rewrite(latex), rewriter.refused) == (safe, refused)


def test_the_user_can_vouch_for_a_macro():
    rewriter = Rewriter(ascii_only=True, macros={"gene", "R"})
    assert rewriter.rewrite(r"\gene{abc} in $\R^n$") == r"\gene{abc} in {$\R^n$}"
    assert not rewriter.refused
