"""What LaTeX's commands stand for. Where several give one character, the first is the one that is written."""

import unicodedata


def table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _greek() -> dict[str, str]:
    names = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma"
    return {name: chr(code) for code, name in enumerate(f"{names} tau upsilon varphi chi psi omega".split(), ord("α"))}


def _cyrillic() -> dict[str, str]:
    names = "a b v g d e zh z i ishrt k l m n o p r s t u f h c ch sh shch hrdsn ery sftsn erev yu ya".split()
    small = {f"cyr{name}": chr(code) for code, name in enumerate(names, ord("а"))}
    small |= table("cyryo ё cyrii і cyryi ї cyrie є cyrje ј cyrgup ґ cyrushrt ў")
    return small | {name.upper(): letter.upper() for name, letter in small.items()}


def _marks(pairs: str) -> dict[str, str]:
    return {name: "".join(chr(int(code, 16)) for code in codes.split("+")) for name, codes in table(pairs).items()}


ACCENTS = _marks("""` 300 ' 301 ^ 302 ~ 303 = 304 u 306 . 307 " 308 r 30a H 30b v 30c d 323 c 327 k 328 b 331 t 361""")
RARE_ACCENTS = _marks(
    "textcommabelow 326 h 309 horn 31b G 30f textogonekcentered 328 "
    # MathSciNet's
    "polhk 328 lfhook 326 soft 30c ocirc 30a uarc 306 udot 323 cfac 302+301 cfgrv 302+300 cftil 302+303 cfudot 323+302"
)
MATHS_ACCENTS = _marks(
    "grave 300 acute 301 hat 302 widehat 302 tilde 303 widetilde 303 bar 304 overline 304 breve 306 dot 307 ddot 308 "
    "mathring 30a check 30c vec 20d7 overrightarrow 20d7 not 338 overleftarrow 20d6 overleftrightarrow 20e1 dddot 20db"
)
# What an accent over nothing gives.
BARE_ACCENTS = table("""^ ^ ~ ~ ` ` ' ´ " ¨ = ¯ r ° c ¸ u ˘ v ˇ . ˙ hat ^ tilde ~""")

# These need no package.
TEXT_SYMBOLS = table("""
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
MATHS_SYMBOLS = _greek() | table("""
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
    uplus ⊎ sqcap ⊓ sqcup ⊔ wr ≀ oslash ⊘ amalg ⨿ bigcirc ◯ triangleleft ◁ triangleright ▷ bigtriangleup △
    bigtriangledown ▽ asymp ≍ doteq ≐ bowtie ⋈ smile ⌣ frown ⌢ sqsupseteq ⊒ owns ∋ updownarrow ↕ Uparrow ⇑ Downarrow ⇓
    Updownarrow ⇕ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ Longleftarrow ⟸ Longleftrightarrow ⟺ longmapsto ⟼
    hookleftarrow ↩ leftharpoonup ↼ leftharpoondown ↽ rightharpoonup ⇀ rightharpoondown ⇁ implies ⟹ impliedby ⟸
    coprod ∐ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂ bigodot ⨀ biguplus ⨄ bigsqcup ⨆ iint ∬ iiint ∭ iiiint ⨌
    smallint ∫ ddots ⋱ dotsc … dotso … dotsb ⋯ dotsm ⋯ dotsi ⋯ cdotp ⋅ ldotp . jmath ȷ lVert ‖ rVert ‖ clubsuit ♣
    diamondsuit ♢ heartsuit ♡ spadesuit ♠ varGamma Γ varDelta Δ varTheta Θ varLambda Λ varXi Ξ varPi Π varSigma Σ
    varUpsilon Υ varPhi Φ varPsi Ψ varOmega Ω digamma ϝ beth ℶ gimel ℷ daleth ℸ hslash ℏ mho ℧ eth ð Finv Ⅎ Game ⅁
    Bbbk k complement ∁ nexists ∄ backprime ‵ measuredangle ∡ sphericalangle ∢ blacksquare ■ lozenge ◊ blacklozenge ⧫
    bigstar ★ blacktriangle ▴ blacktriangledown ▾ triangledown ▿ vartriangle ▵ circledS Ⓢ circledR ® maltese ✠
    boxplus ⊞ boxminus ⊟ boxtimes ⊠ boxdot ⊡ circledast ⊛ circledcirc ⊚ circleddash ⊝ dotplus ∔ divideontimes ⋇
    smallsetminus ∖ centerdot ⋅ intercal ⊺ barwedge ⊼ veebar ⊻ curlyvee ⋎ curlywedge ⋏ Cap ⋒ Cup ⋓ leftthreetimes ⋋
    rightthreetimes ⋌ leqq ≦ geqq ≧ lessapprox ⪅ gtrapprox ⪆ lessgtr ≶ gtrless ≷ lesseqgtr ⋚ gtreqless ⋛ lessdot ⋖
    gtrdot ⋗ lll ⋘ ggg ⋙ eqslantless ⪕ eqslantgtr ⪖ lneq ⪇ gneq ⪈ lneqq ≨ gneqq ≩ nless ≮ ngtr ≯ nleq ≰ ngeq ≱
    nleqslant ≰ ngeqslant ≱ nsim ≁ ncong ≇ nmid ∤ nparallel ∦ nprec ⊀ nsucc ⊁ precsim ≾ succsim ≿ preccurlyeq ≼
    succcurlyeq ≽ approxeq ≊ eqsim ≂ backsim ∽ backsimeq ⋍ thicksim ∼ thickapprox ≈ triangleq ≜ circeq ≗ eqcirc ≖
    doteqdot ≑ risingdotseq ≓ fallingdotseq ≒ bumpeq ≏ Bumpeq ≎ varpropto ∝ shortmid ∣ shortparallel ∥ between ≬
    pitchfork ⋔ therefore ∴ because ∵ backepsilon ϶ subsetneq ⊊ supsetneq ⊋ varsubsetneq ⊊ varsupsetneq ⊋ subseteqq ⫅
    supseteqq ⫆ subsetneqq ⫋ supsetneqq ⫌ nsubseteq ⊈ nsupseteq ⊉ Subset ⋐ Supset ⋑ sqsubset ⊏ sqsupset ⊐
    vartriangleleft ⊲ vartriangleright ⊳ trianglelefteq ⊴ trianglerighteq ⊵ lhd ⊲ rhd ⊳ unlhd ⊴ unrhd ⊵ ntriangleleft ⋪
    ntriangleright ⋫ blacktriangleleft ◂ blacktriangleright ▸ vDash ⊨ Vdash ⊩ Vvdash ⊪ nvdash ⊬ nvDash ⊭ nVdash ⊮
    Join ⨝ twoheadrightarrow ↠ twoheadleftarrow ↞ rightarrowtail ↣ leftarrowtail ↢ rightrightarrows ⇉ leftleftarrows ⇇
    rightleftarrows ⇄ leftrightarrows ⇆ leftrightharpoons ⇋ rightsquigarrow ⇝ leadsto ⇝ leftrightsquigarrow ↭
    dashrightarrow ⇢ dashleftarrow ⇠ nrightarrow ↛ nleftarrow ↚ nleftrightarrow ↮ nRightarrow ⇏ nLeftarrow ⇍
    nLeftrightarrow ⇎ Rrightarrow ⇛ Lleftarrow ⇚ curvearrowright ↷ curvearrowleft ↶ circlearrowright ↻
    circlearrowleft ↺ looparrowright ↬ looparrowleft ↫ upuparrows ⇈ downdownarrows ⇊ upharpoonright ↾ upharpoonleft ↿
    downharpoonright ⇂ downharpoonleft ⇃ restriction ↾ multimap ⊸ Lsh ↰ Rsh ↱ ulcorner ⌜ urcorner ⌝
    llcorner ⌞ lrcorner ⌟
""")
del MATHS_SYMBOLS["omicron"]
_GREEK_IN_TEXT = {
    f"{prefix}{name}": letter
    for small, lower in (_greek() | {"epsilon": "ε", "phi": "φ"}).items()
    for name, letter in ((small, lower), (small.capitalize(), lower.upper()))
    for prefix in ("text", "up")
}
_ONLY_READ = table("""
    textunderscore _ textdollar $ textpercent % textampersand & textnumbersign # textquotesingle ' textquotedbl "
    textellipsis … textsection § textparagraph ¶ textdagger † textdaggerdbl ‡ textsterling £ euro € copyright ©
    degree ° celsius ℃ micro µ permil ‰ textohm Ω guillemetleft « guillemetright » glqq „ grqq “ glq ‚ grq ‘ flqq «
    frqq » lq ‘ rq ’ dq " hyphen - textslash / textrightarrow → textleftarrow ← textlangle ⟨ textrangle ⟩ textsurd √
    textonesuperior ¹ texttwosuperior ² textthreesuperior ³ texttildelow ~ textasteriskcentered * textprime ′ lt <
    gt > SS SS omicron ο textthorn þ cprime ʹ bibrangedash – adddot . addcomma , addcolon : sun ⊙
    earth ⊕ degr ° arcdeg ° arcmin ′ arcsec ″ farcs .″ farcm .′ fdg .° micron µm Dbar Đ dbar đ cdprime ʺ
    bud ʺ cydot · lasp ‘ rasp ’ coloneqq := coloneq := eqqcolon =: Coloneqq ::= vcentcolon : dblcolon :: textelp …
    addsemicolon ; addperiod . addslash / bibellipsis … nbhyphen - hyp - ndash – mdash — textvisiblespace ␣
""")
# For maths that needs a package or a publisher's class: what prints the same with amsmath and amssymb alone.
STAND_INS = table(r"""
    bm \boldsymbol coloneqq \mathrel{:=} coloneq \mathrel{:=} eqqcolon \mathrel{=:} Coloneqq \mathrel{::=}
    vcentcolon \mathrel{:} dblcolon \mathrel{::} sun \odot earth \oplus lt < gt >
""")
# AMS-TeX's names, which MathSciNet uses.
OLD_NAMES = table(r"""
    \Bbb \mathbb \bold \mathbf \frak \mathfrak \germ \mathfrak \goth \mathfrak \Cal \mathcal \scr \mathcal
    \roman \mathrm \ssf \mathsf \sp ^ \sb _
""")
SPACES = {
    **dict.fromkeys([" ", "\n", "\t", "\\", ";", ":", ">", *"space quad qquad enspace newline addspace".split()], " "),
    **dict.fromkeys("medspace thickspace enskip addabbrvspace hfill break".split(), " "),
    **dict.fromkeys((",", "thinspace"), "\N{NARROW NO-BREAK SPACE}"),
    **dict.fromkeys(("nobreakspace", "addnbspace"), "\N{NO-BREAK SPACE}"),
    "par": "\n\n",
}
SILENT = frozenset(
    "- / @ ! relax protect cyrchar xspace unskip ignorespaces allowbreak nobreak linebreak noindent leavevmode "
    "textcompwordmark tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge boldmath unboldmath "
    "negthinspace negmedspace negthickspace strut null isdot".split()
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
    "arccos arcsin arctan arg cos cosh cot deg det dim exp gcd hom inf ker lg lim ln log max min sin sinh sup tan "
    "tanh Pr coth csc sec liminf limsup".split()
)
# What each prints, as LaTeX: #1 and #2 are its arguments, and #0 is one in square brackets.
MATHS_FORMS = {
    **dict.fromkeys(("binom", "tbinom", "dbinom"), "(#1 choose #2)"),
    **dict.fromkeys(("overset", "stackrel"), "#2^#1"),
    **dict.fromkeys("boxed smash substack underbrace overbrace mathclap mathllap mathrlap underbar".split(), "#1"),
    **dict.fromkeys(("bmod", "mod"), " mod "),
    **table("""
        underset #2_#1 prescript ^#1_#2#3 varprojlim lim← varinjlim lim→ varlimsup limsup varliminf liminf
        projlim lim← injlim lim→ xrightarrow →^#1_#0 xleftarrow ←^#1_#0 xleftrightarrow ↔^#1_#0 xRightarrow ⇒^#1_#0
        xLeftarrow ⇐^#1_#0 xLeftrightarrow ⇔^#1_#0 xmapsto ↦^#1_#0 xhookrightarrow ↪^#1_#0 xhookleftarrow ↩^#1_#0
        xrightleftharpoons ⇌^#1_#0
    """),
    "pmod": " (mod #1)",
    "pod": " (#1)",
}
# Each stands between its two arguments.
INFIXES = {"over": "frac", "choose": "binom"}
MATHS_LAYOUT = frozenset(
    "left right big Big bigg Bigg bigl bigr Bigl Bigr limits nolimits displaystyle textstyle scriptstyle cal "
    "biggl biggr Biggl Biggr bigm Bigm middle scriptscriptstyle mathstrut mit".split()
)
MATHS_FONTS = frozenset(
    "mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak mathscr mathnormal boldsymbol bm operatorname mathop "
    "mathrel mathbin mathord mathopen mathclose mathpunct mathinner pmb mathds mathbbm".split()
)
FRACTIONS = frozenset(("frac", "tfrac", "dfrac", "cfrac", "nicefrac", "sfrac"))
LOGOS = {"TeX": "TeX", "LaTeX": "LaTeX", "LaTeXe": "LaTeX2ε"}
OTHER_LOGOS = {"BibTeX": "BibTeX", "XeTeX": "XeTeX", "LuaTeX": "LuaTeX", "MF": "METAFONT"}

# Each takes one argument, in text, and is written as the command that it maps to.
STYLES = {
    **{name: name for name in "emph textit textbf textsc texttt textrm textsf textsl textup textmd".split()},
    **{name: name for name in "textnormal underline mbox textsuperscript textsubscript".split()},
    **table("mkbibemph emph mkbibitalic textit mkbibbold textbf mkbibsuperscript textsuperscript text mbox hbox mbox"),
}
# Each holds to the end of its group, and does what this style would.
DECLARATIONS = table(
    "em emph it textit itshape textit sl textsl slshape textsl bf textbf bfseries textbf sc textsc scshape textsc "
    "tt texttt ttfamily texttt rm textrm rmfamily textrm sf textsf sffamily textsf upshape textup normalfont textnormal"
)
# Each takes one argument, and is written as BibLaTeX's own, which needs no csquotes.
QUOTES = ("mkbibquote", "enquote", "textquote", "blockquote")
# BibLaTeX's own. Each takes one argument, and puts this round it.
ENCLOSING = {
    "mkbibquote": ("“", "”"),
    **dict.fromkeys(("autocap", "bibstring", "MakeSentenceCase"), ("", "")),
    "mkbibparens": ("(", ")"),
    "mkbibbrackets": ("[", "]"),
}
# Each takes one argument, which is not printed.
UNPRINTED = frozenset("hphantom phantom index label selectlanguage vspace".split())
# Nor is the argument of these, but BibTeX sorts by it.
SORT_KEYS = frozenset("noopsort noop sortnoop SortNoop NoopSort vphantom".split())
# The astronomers' classes define these, and ADS's exports use them.
JOURNALS = table("""
    aap A&A aapr A&ARv aaps A&AS actaa AcA aj AJ ao ApOpt apj ApJ apjl ApJL apjs ApJS apss Ap&SS araa ARA&A baas BAAS
    gca GeoCoA grl GeoRL icarus Icarus jcap JCAP jcp JChPh jgr JGR jqsrt JQSRT memsai MmSAI mnras MNRAS na NewA
    nar NewAR nat Nature pasa PASA pasj PASJ pasp PASP physrep PhR planss P&SS procspie SPIE psj PSJ rmxaa RMxAA
    solphys SoPh ssr SSRv
""") | {f"pr{part.lower()}": f"Phys. Rev. {part}" for part in "ABCDE"}
JOURNALS["prl"] = "Phys. Rev. Lett."


def double_struck(letter: str) -> str:
    """`ℝ` for `R`. The letters that Unicode has only beyond its first plane stay as they are: few fonts have them."""
    return unicodedata.lookup(f"DOUBLE-STRUCK CAPITAL {letter}") if letter in "CHNPQRZ" else letter
