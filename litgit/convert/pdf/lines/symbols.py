"""What the glyphs of mathematical fonts are, by their names or by their places in TeX's layouts."""

import re
from functools import lru_cache

from litgit.convert.layout.tidying import NOTHING
from litgit.convert.symbol_font import PRIVATE_SYMBOLS, SYMBOL

# These two have no width and no Unicode of their own: TeX draws them over the sign that follows.
NEGATING_STROKE, MAPSTO_BAR = "\ue000", "\ue001"


def _pairs(listing: str) -> dict[str, str]:
    return {pair[1:]: pair[0] for pair in listing.split()}


# The 128 places of Computer Modern's symbols, of its extension, and of its italic. A space is a place left unnamed.
TEX_SYMBOLS = (
    "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝"
    f"′∞∈∋△▽{NEGATING_STROKE}{MAPSTO_BAR}∀∃¬∅ℜℑ⊤⊥ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨"
    "⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕∖≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"
)
TEX_EXTENSION = (
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\"
    "⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁"
    f"∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{{}}√√√√√  ‖↑↓{NOTHING * 4}⇑⇓"
)
TEX_ITALIC = (
    "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁  ▹◃"
    "0123456789.,</>⋆∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u20d7 "
)


def _sparse(places: dict[int, str]) -> str:
    return "".join(places.get(place, " ") for place in range(128))


# The commonest of the American Mathematical Society's two sets.
_AMS_A = _sparse({3: "□", 4: "■", 15: "⊨", 38: "≳", 44: "≜", 46: "≲", 54: "⩽", 62: "⩾", 88: "✓", 93: "∡"})
_AMS_B = _sparse({40: "⊊", 41: "⊋", 45: "∤", 63: "∅", 64: "∄", 126: "ℏ", **{at: chr(at) for at in range(65, 91)}})

_LAYOUTS = (
    (re.compile(r"MSAM\d", re.I), _AMS_A),
    (re.compile(r"MSBM\d", re.I), _AMS_B),
    (re.compile(r"CMB?SY\d|MTB?SY|[tp]xsy$|LMMathSymbols|EUSY|AdvP4C4E74|AdvMT_SY|TeX_CM.*Symbols", re.I), TEX_SYMBOLS),
    (re.compile(r"CMEX\d|MTEX|[tp]xex$|LMMathExtension|AdvP4C4E46|TeX_CM.*Extension", re.I), TEX_EXTENSION),
    (re.compile(r"CMMIB?\d|LMMathItalic|AdvP4C4E51|TeX_CM.*Maths_Italic", re.I), TEX_ITALIC),
)
_OTHER_SYMBOL_FONT = re.compile(r"R?MTMI|Math.*Pi|stmary|wasy|LASY|[tp]xsy[abc]", re.I)

# Publishers' copies of TeX's fonts call each glyph by the Latin letter at its place. A font that has no such letter
# cannot mean it. These copies keep a few more signs above the 128 places.
MISNAMED = {
    TEX_SYMBOLS: {
        **{letter: TEX_SYMBOLS[ord(letter)] for letter in "!$0123456789?bcdefghijkpryz"},
        **_pairs("=¼ +þ (ð )Þ [½"),
    },
    TEX_ITALIC: {letter: TEX_ITALIC[ord(letter)] for letter in ':;=@"'},
}
_CLOSING_BRACKET = 138

_BY_NAME = {
    **_pairs(
        "(parenleft )parenright [bracketleft ]bracketright {braceleft }braceright ⟨angbracketleft ⟩angbracketright "
        "⌊floorleft ⌋floorright ⌈ceilingleft ⌉ceilingright /slash \\backslash |vextendsingle ‖vextenddouble ‖bardbl "
        "∑summation ∏product ∐coproduct ∫integral ∮contintegral ⋃union ⋂intersection ⋀logicaland ⋁logicalor √radical "
        "⨁circleplus ⨂circlemultiply ⨀circledot ⨄unionmulti ⊔unionsq ⊓intersectionsq ˆhat ˜tilde \u20d7vector "
        "′prime ϵepsilon1 ϱrho1 ϖpi1 ΔDelta1 ΩOmega1 βbetatwo ℓlscript ⋆star ⊤latticetop ∋owner ℜRfractur ℑIfractur "
        "≪lessmuch ≫greatermuch ≲lessorsimilar ≳greaterorsimilar ⩽lessorequalslant ⩾greaterorequalslant ≃similarequal "
        "⪯precedesequal ⪰followsequal ≻follows ≍equivasymptotic ⊑subsetsqequal ⊒supersetsqequal ⊊subsetnoteql "
        "⊢turnstileleft ⊣turnstileright ⊨satisfies ⊩forces ∄notexistential ∡measuredangle ≜defines ⋄diamondmath "
        "△triangle ▽triangleinv ◃triangleleft ▹triangleright □square ■squaresolid ✓check ◯circlecopyrt ⊖circleminus "
        "⊘circledivide ↗arrownortheast ↘arrowsoutheast ↖arrownorthwest ↙arrowsouthwest ℏplanckover2pi1 ȷdotlessj"
    ),
    "negationslash": NEGATING_STROKE,
    "mapsto": MAPSTO_BAR,
    **{f"bracehtip{height}{side}": NOTHING for height in ("up", "down") for side in ("left", "right")},
    # Linotype's Mathematical Pi fonts number their glyphs.
    **_pairs(
        "+H11001 −H11002 ×H11003 ÷H11004 =H11005 ±H11006 ∓H11007 ≈H11015 ∼H11011 <H11021 >H11022 ′H11032 ″H11033 "
        "°H11034 ≤H11349 ≥H11350 ≠HS11005 (H20849 )H20850 [H20851 ]H20852 {H20853 }H20854 |H20841 ∑H20858 "
        "(H20873 )H20874 {H20877 }H20878 ΓH9003 ΔH9004 ΘH9008 ΛH9011 ΠH9016 ΣH9018 ΦH9021 ΨH9023 ΩH9024 "
        "τH9270 φH9272 χH9273 ψH9274 ωH9275 ϕH9278"
    ),
    **{f"H{number}": letter for number, letter in enumerate("αβγδεζηθικλμνξοπρσ", 9251)},
}
_SIZE = re.compile(r"(?:[bB]igg?|text|display|wide|wider|widest)$")
_PLACE = re.compile(r"C(\d{1,3})")

# Without a piece of the root sign and the euro, which the font did not always have.
SYMBOL_FONT = {PRIVATE_SYMBOLS + code: sign for code, sign in SYMBOL.items() if sign not in "‾€"}
# Adobe's glyph list has private codes for old-style figures, small capitals and the pieces of tall brackets.
ADOBE_PRIVATE = {
    **dict(enumerate("©®™", 0xF6D9)),
    **dict(enumerate("0123456789", 0xF730)),
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz", 0xF761)),
    **dict(enumerate("®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E8)),
}


@lru_cache(maxsize=1024)
def layout_of(font_name: str) -> str:
    """Which of TeX's layouts the font follows, if any."""
    return next((layout for family, layout in _LAYOUTS if family.match(font_name)), "")


@lru_cache(maxsize=1024)
def is_mathematical(font_name: str) -> bool:
    """Whether the font is of a family that keeps signs at the places of letters."""
    return bool(layout_of(font_name) or _OTHER_SYMBOL_FONT.search(font_name))


def at_place(layout: str, place: int) -> str:
    """The glyph at a place in a layout, or nothing."""
    if layout is TEX_SYMBOLS and place == _CLOSING_BRACKET:
        return "]"
    return layout[place : place + 1].strip()


def by_name(glyph_name: str, font_name: str) -> str:
    """The glyph that has the name, or nothing."""
    if place := _PLACE.fullmatch(glyph_name):
        if font_name.startswith("AdvPSSym"):
            return SYMBOL_FONT.get(PRIVATE_SYMBOLS + int(place[1]), "")
        return at_place(layout_of(font_name), int(place[1]))
    return _BY_NAME.get(glyph_name) or _BY_NAME.get(_SIZE.sub("", glyph_name), "")
