"""Maths, formulae and quantities as titles have them: their plain text, and an export that LaTeX sets."""

import shutil
import subprocess

import pytest

from litgit.bibliography.latex import symbols, to_plain
from litgit.bibliography.latex.escaping import escaped, with_capitals_protected
from litgit.bibliography.latex.rewriting import Rewriter

PRINTED = [
    (r"$\binom{m}{2}$ and ${m \choose 3}$", "(m choose 2) and (m choose 3)"),
    (r"$a \equiv 1\pmod{q}$, $a\bmod q$", "a ≡ 1 (mod q), a mod q"),
    (r"$A\xrightarrow{h}B$, $A\xleftarrow[1]{2}B$", "A→ʰB, A←²₁B"),
    (r"$\varprojlim G$, $\overset{n}{=}$, $\operatorname*{ess}$", "lim← G, =ⁿ, ess"),
    (r"$\sqrt[3]{x}$, $\sqrt[n]{xy}$, ${a+b \over 2}$", "∛x, ⁿ√(xy), (a+b)/2"),
    (r"$\left.f\right|_0 \subsetneq \bigoplus V$", "f|₀ ⊊ ⨁ V"),
    (r"$\bm{v} \coloneqq 1$", "v := 1"),
    (r"{${\Bbb Q}\sp 2$} and $\bold F\sb 4$, $\germ g$", "ℚ² and F₄, g"),
    (r"Il\cprime in, \polhk{e}, \Dbar{}ang, \cfac{e}", "Ilʹin, ę, Đang, ế"),
    (r"z\raisebox{-0.5ex}\textasciitilde 3", "z~3"),
    (r"5 R$_{{\ensuremath{\oplus}}}$ within 2\arcsec", "5 R_{⊕} within 2″"),
    (r"\ion{Fe}{2} and \ion{O}{iii}", "Fe II and O III"),
    (r"\ce{2NaOH + H2SO4 -> Na2SO4}", "2NaOH + H₂SO₄ → Na₂SO₄"),
    (r"\ce{Fe^3+}, \ce{NO3-}, \ce{^{14}C}, \ce{CuSO4*5H2O}", "Fe³⁺, NO₃⁻, ¹⁴C, CuSO₄·5H₂O"),
    (r"\SI{3}{\kilo\metre\per\second\squared}, \qty[mode=text]{2e-3}{m^2}", "3 km s⁻², 2 × 10⁻³ m²"),
    (r"\SIrange{1}{4}{\degreeCelsius}, \ang{12;30}, \SI{5}{\percent}", "1 °C to 4 °C, 12°30′, 5 %"),
    (r"\enquote{On \enquote{Tides}} and \enquote*{ebbs}", "“On ‘Tides’” and ‘ebbs’"),
    (r"$a\kern-1pt b\hspace{1em}c$", "ab c"),
]


@pytest.mark.parametrize(("latex", "plain"), PRINTED)
@pytest.mark.parametrize("ascii_only", [True, False])
def test_it_is_read_and_written_without_a_warning(latex, plain, ascii_only):
    rewriter = Rewriter(ascii_only)
    written = rewriter.rewrite(latex, is_title=True)
    assert (to_plain(latex), to_plain(written), rewriter.refused) == (plain, plain, set())


def test_maths_is_written_as_maths():
    rewrite = Rewriter(ascii_only=True).rewrite
    assert rewrite(r"$\binom{m}{2} \pmod{q}$ $\Bbb Q\sp 2$") == r"$\binom{m}{2} \pmod{q}$ {$\mathbb Q^ 2$}"
    assert rewrite(r"$\bm{v}$ \ce{CO2}") == r"$\boldsymbol{v}$ {CO\textsubscript{2}}"


def test_a_package_that_the_user_has_is_used_but_runs_nothing_else():
    rewrite = Rewriter(ascii_only=True, macros={"ce", "SI", "bm"}).rewrite
    assert rewrite(latex := r"\ce{CO2} at \SI{3}{\kilo\pascal}, $\bm{v}$") == latex
    assert "\\input" not in rewrite(r"\ce{\input{x}} \raisebox{\input x}{y} $\xrightarrow[\input x]{}$")


def test_a_journals_macro_gives_its_name():
    assert (to_plain(r"\mnras"), Rewriter(ascii_only=True).rewrite(r"\mnras")) == ("MNRAS", r"\mnras")


@pytest.mark.parametrize("unit", [r"\SIrange{1}{2}{", r"\ce{", r"\binom", r"\sqrt[", r"\xrightarrow[{", r"{a\over "])
def test_deep_nesting_stays_short(unit):
    assert len(to_plain(f"${unit * 300}x{'}' * 300}$")) < 20_000


def test_plain_scripts_are_written_as_scripts():
    assert escaped("e^{q_{AB}} a^b", True) == r"e\textsuperscript{q\textsubscript{AB}} a{\textasciicircum}b"
    assert with_capitals_protected("On T_{CW} in DNA", True) == r"On {T}\textsubscript{CW} in {DNA}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_sets_it_all_with_the_ams_packages_alone(tmp_path):
    signs = [f"$\\{name}$" for name in (*symbols.MATHS_SYMBOLS, *symbols.OPERATORS, *symbols.STAND_INS)]
    lines = [Rewriter(ascii_only=True).rewrite(latex) for latex in (*signs, *(latex for latex, _ in PRINTED))]
    lines += [escaped(plain, ascii_only=True) for _, plain in PRINTED]
    start = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "a.tex").write_text("\n\n".join([start, *lines, r"\end{document}"]), encoding="utf-8")
    command = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "a.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace").stdout
    assert [line for line in log.splitlines() if line.startswith(("!", "l."))] == []
    assert "Transcript written" in log
