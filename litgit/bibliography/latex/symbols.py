"""What LaTeX's commands stand for. Where several give one character, the first is the one that is written."""

import unicodedata


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _greek() -> dict[str, str]:
    names = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma"
    return {name: chr(code) for code, name in enumerate(f"{names} tau upsilon varphi chi psi omega".split(), ord("α"))}


def _cyrillic() -> dict[str, str]:
    names = "a b v g d e zh z i ishrt k l m n o p r s t u f h c ch sh shch hrdsn ery sftsn erev yu ya".split()
    small = {f"cyr{name}": chr(code) for code, name in enumerate(names, ord("а"))}
    small |= _table("cyryo ё cyrii і cyryi ї cyrie є cyrje ј cyrgup ґ cyrushrt ў")
    return small | {name.upper(): letter.upper() for name, letter in small.items()}


def _marks(pairs: str) -> dict[str, str]:
    return {name: chr(int(code, 16)) for name, code in _table(pairs).items()}


ACCENTS = _marks("""` 300 ' 301 ^ 302 ~ 303 = 304 u 306 . 307 " 308 r 30a H 30b v 30c d 323 c 327 k 328 b 331 t 361""")
RARE_ACCENTS = _marks("textcommabelow 326 h 309 horn 31b G 30f textogonekcentered 328")
MATHS_ACCENTS = _marks(
    "grave 300 acute 301 hat 302 widehat 302 tilde 303 widetilde 303 bar 304 overline 304 breve 306 dot 307 ddot 308 "
    "mathring 30a check 30c vec 20d7 overrightarrow 20d7 not 338"
)
# What an accent over nothing gives.
BARE_ACCENTS = _table("""^ ^ ~ ~ ` ` ' ´ " ¨ = ¯ r ° c ¸ u ˘ v ˇ . ˙ hat ^ tilde ~""")

# These need no package.
TEXT_SYMBOLS = _table("""
    ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ ng ŋ NG Ŋ ij ĳ IJ Ĳ
    textbackslash \\ textasciitilde ~ textasciicircum ^ textasciigrave ` textless < textgreater > textbar |
    textbraceleft { textbraceright } textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotedblleft “
    textquotedblright ” quotedblbase „ quotesinglbase ‚ guillemotleft « guillemotright » guilsinglleft ‹
    guilsinglright › textexclamdown ¡ textquestiondown ¿ ldots … S § P ¶ dag † ddag ‡ pounds £ texteuro € textyen ¥
    textcent ¢ textcurrency ¤ textcopyright © textregistered ® texttrademark ™ textdegree ° textmu µ textpm ±
    texttimes × textdiv ÷ textminus − textperiodcentered · textbullet • textperthousand ‰ textonehalf ½
    textonequarter ¼ textthreequarters ¾ textordfeminine ª textordmasculine º textasciiacute ´ textasciimacron ¯
    textasciidieresis ¨ textasciibreve ˘ textasciicaron ˇ textbrokenbar ¦ textlnot ¬ textnumero № textcelsius ℃
    textfractionsolidus ⁄ textflorin ƒ textservicemark ℠
""")
# These work in maths, some of them with amssymb.
MATHS_SYMBOLS = _greek() | _table("""
    epsilon ϵ phi ϕ vartheta ϑ varpi ϖ varrho ϱ varkappa ϰ Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ
    Upsilon Υ Phi Φ Psi Ψ Omega Ω pm ± mp ∓ times × div ÷ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ cap ∩ cup ∪ vee ∨ lor ∨
    wedge ∧ land ∧ setminus ∖ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ dagger † ddagger ‡ diamond ⋄ leq ≤ le ≤ geq ≥ ge ≥ neq ≠
    ne ≠ equiv ≡ sim ∼ simeq ≃ approx ≈ cong ≅ propto ∝ ll ≪ gg ≫ prec ≺ succ ≻ preceq ⪯ succeq ⪰ subset ⊂ supset ⊃
    subseteq ⊆ supseteq ⊇ sqsubseteq ⊑ in ∈ ni ∋ notin ∉ vdash ⊢ dashv ⊣ models ⊨ perp ⊥ bot ⊥ top ⊤ mid ∣ parallel ∥
    rightarrow → to → leftarrow ← gets ← leftrightarrow ↔ uparrow ↑ downarrow ↓ Rightarrow ⇒ Leftarrow ⇐
    Leftrightarrow ⇔ mapsto ↦ longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ iff ⟺
    hookrightarrow ↪ rightleftharpoons ⇌ infty ∞ partial ∂ nabla ∇ forall ∀ exists ∃ neg ¬ lnot ¬ emptyset ∅ aleph ℵ
    hbar ℏ ell ℓ wp ℘ Re ℜ Im ℑ prime ′ surd √ angle ∠ triangle △ flat ♭ natural ♮ sharp ♯ sum ∑ prod ∏ int ∫ oint ∮
    bigcup ⋃ bigcap ⋂ langle ⟨ rangle ⟩ lceil ⌈ rceil ⌉ lfloor ⌊ rfloor ⌋ cdots ⋯ ldots … dots … vdots ⋮ imath ı
    backslash \\ slash / lbrace { rbrace } lbrack [ rbrack ] vert | Vert ‖ colon : lesssim ≲ gtrsim ≳ leqslant ⩽
    geqslant ⩾ Box □ square □ Diamond ◇ varnothing ∅ checkmark ✓ rtimes ⋊ ltimes ⋉ lvert | rvert |
""")
del MATHS_SYMBOLS["omicron"]
_GREEK_IN_TEXT = {
    f"{prefix}{name}": letter
    for small, lower in (_greek() | {"epsilon": "ε", "phi": "φ"}).items()
    for name, letter in ((small, lower), (small.capitalize(), lower.upper()))
    for prefix in ("text", "up")
}
_ONLY_READ = _table("""
    textunderscore _ textdollar $ textpercent % textampersand & textnumbersign # textquotesingle ' textquotedbl "
    textellipsis … textsection § textparagraph ¶ textdagger † textdaggerdbl ‡ textsterling £ euro € copyright ©
    degree ° celsius ℃ micro µ permil ‰ textohm Ω guillemetleft « guillemetright » glqq „ grqq “ glq ‚ grq ‘ flqq «
    frqq » lq ‘ rq ’ dq " hyphen - textslash / textrightarrow → textleftarrow ← textlangle ⟨ textrangle ⟩ textsurd √
    textonesuperior ¹ texttwosuperior ² textthreesuperior ³ texttildelow ~ textasteriskcentered * textprime ′ lt <
    gt > SS SS omicron ο textthorn þ cprime ʹ bibrangedash – adddot . addcomma , addcolon : sun ☉
""")
SPACES = {
    **dict.fromkeys([" ", "\n", "\t", "\\", ";", ":", ">", *"space quad qquad enspace newline addspace".split()], " "),
    **dict.fromkeys((",", "thinspace"), "\N{NARROW NO-BREAK SPACE}"),
    **dict.fromkeys(("nobreakspace", "addnbspace"), "\N{NO-BREAK SPACE}"),
    "par": "\n\n",
}
SILENT = frozenset(
    "- / @ ! relax protect cyrchar xspace unskip ignorespaces allowbreak nobreak linebreak noindent leavevmode "
    "textcompwordmark tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge".split()
)
SYMBOLS = {
    **_GREEK_IN_TEXT,
    **_cyrillic(),
    **_ONLY_READ,
    **MATHS_SYMBOLS,
    **TEXT_SYMBOLS,
    **SPACES,
    **dict.fromkeys(SILENT, ""),
    **{sign: sign for sign in "&%$#_{}"},
    "|": "‖",
}

OPERATORS = frozenset(
    "arccos arcsin arctan arg cos cosh cot deg det dim exp gcd hom inf ker lg lim ln log max min bmod sin sinh sup tan "
    "tanh Pr".split()
)
MATHS_LAYOUT = frozenset(
    "left right big Big bigg Bigg bigl bigr Bigl Bigr limits nolimits displaystyle textstyle scriptstyle cal".split()
)
MATHS_FONTS = frozenset(
    "mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak mathscr mathnormal boldsymbol bm operatorname mathop "
    "mathrel mathbin".split()
)
FRACTIONS = frozenset(("frac", "tfrac", "dfrac", "nicefrac"))
LOGOS = frozenset(("TeX", "LaTeX"))
OTHER_LOGOS = {"BibTeX": "BibTeX", "LaTeXe": "LaTeX2ε", "XeTeX": "XeTeX", "LuaTeX": "LuaTeX", "MF": "METAFONT"}

# Each takes one argument, in text, and is written as the command that it maps to.
STYLES = {
    **{name: name for name in "emph textit textbf textsc texttt textrm textsf textsl textup textmd".split()},
    **{name: name for name in "textnormal underline mbox textsuperscript textsubscript".split()},
    **_table("mkbibemph emph mkbibitalic textit mkbibbold textbf mkbibsuperscript textsuperscript text mbox hbox mbox"),
}
# Each holds to the end of its group, and does what this style would.
DECLARATIONS = _table(
    "em emph it textit itshape textit sl textsl slshape textsl bf textbf bfseries textbf sc textsc scshape textsc "
    "tt texttt ttfamily texttt rm textrm rmfamily textrm sf textsf sffamily textsf upshape textup normalfont textnormal"
)
# Each takes one argument, and puts this round it.
ENCLOSING = {
    **dict.fromkeys(("enquote", "mkbibquote", "textquote"), ("“", "”")),
    **dict.fromkeys(("autocap", "bibstring", "MakeSentenceCase"), ("", "")),
    "mkbibparens": ("(", ")"),
    "mkbibbrackets": ("[", "]"),
}
# Each takes one argument, which is not printed.
UNPRINTED = frozenset("noopsort noop sortnoop SortNoop vphantom hphantom phantom index label selectlanguage".split())


def double_struck(letter: str) -> str:
    """`ℝ` for `R`. The letters that Unicode has only beyond its first plane stay as they are: few fonts have them."""
    return unicodedata.lookup(f"DOUBLE-STRUCK CAPITAL {letter}") if letter in "CHNPQRZ" else letter
