"""Mending single characters: unknown glyphs, ligatures, and accents or strokes that are drawn on their own.

The functions edit a list that holds one string for each character of a line, so that indices stay valid.
"""

import re
import unicodedata
from collections.abc import Iterator

from litgit.convert.pdf.layer import LINE_END_HYPHEN, TextLayer

UNKNOWN = "\ufffd"
SOFT_HYPHEN = "\xad"

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯ˉ˘˙¨˚˝ˇ¸˛^~⃗",
        "\u0300\u0301\u0302\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303\u20d7",
        strict=True,
    )
)
_RELATIONS = "=<>∈∋⊂⊃⊆⊇≡≤≥∼≃≈≅≺≻⪯⪰⊢⊨⊑→⇒⇔↔∃|∥"
# TeX's negating stroke and the bar of its ↦ have the codes of `6` and `7`, and no Unicode of their own.
_OVERLAY = f"[67/](?=\\s{{0,2}}[{_RELATIONS}])|/(?<=[=∈]/)|/(?<=[=∈] /)|6(?<=[=∈]6)(?= )"
_UNKNOWN_CODES = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff"
_MARKS = "".join(_ACCENTS) + "\u0300-\u036f"
_SUSPECT = re.compile(f"[{_UNKNOWN_CODES}{_MARKS}]|\r(?!\n)|\n(?<!\r\n)|{_OVERLAY}")
_MAY_BE_SUSPECT = re.compile(f"[{_UNKNOWN_CODES}{_MARKS}\r\n{_RELATIONS}]")
_MATHEMATICS = re.compile("[=α-ω\u2190-\u22ff]")
_OVERLAID = re.compile(f"[{_MARKS}67/]")

# TeX's three text encodings put their ligatures at different codes, so one table serves them all.
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_BARE_CODES = {
    0x02: "fi",
    0x03: "fl",
    **dict(enumerate(_LIGATURES, 0x0B)),
    **dict(enumerate(_LIGATURES, 0x1B)),
    **dict(enumerate("‘’“”•–—", 0x91)),
}

# TeX's fonts of symbols and of large operators, whose glyph names PDFium does not all know.
_TEX_SYMBOL_FONT = re.compile(r"(?:CMB?SY|MTB?SY|[tp]xsy$|LMMathSymbols|EUSY)", re.IGNORECASE)
_TEX_SYMBOLS = dict(zip("!()/,0123459:;>?8[\\^_`bcdefghijknpr", "→⇐⇒∝⇔′∞∈∋△▽∃¬∅⊤⊥∀∪∩∧∨⊢⌊⌋⌈⌉{}⟨⟩|‖∖√∇", strict=True))
_TEX_OPERATOR_FONT = re.compile(r"(?:CMEX|MTEX|[tp]xex$|LMMathExtension)", re.IGNORECASE)
_TEX_OPERATORS = dict(zip("HIPXQYRZS[T\\LMNOV^W_pqrs", "∮∮∑∑∏∏∫∫⋃⋃⋂⋂⨁⨁⨂⨂⋀⋀⋁⋁√√√√", strict=True))

# The Symbol font's encoding, which word processors move to the private use area.
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0xF020)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0xF061)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xF0A1)),
    **dict(enumerate("◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪", 0xF0E0)),
    **dict(enumerate("⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF0F1)),
}
# Adobe's glyph list has private codes for old-style figures, small capitals and the pieces of tall brackets.
_ADOBE_PRIVATE = {
    **dict(enumerate("©®™", 0xF6D9)),
    **dict(enumerate("0123456789", 0xF730)),
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz", 0xF761)),
    **dict(enumerate("®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E8)),
}

# Ligatures, Arabic letter shapes and the radicals that some fonts give for Chinese characters.
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fd5\ufb00-\ufdef\ufe70-\ufefc]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]|\xad(?!$)"
)
_UNUSUAL = re.compile("[^ -~\xa1-\xac\xae-\u03ff\u2010-\u2027\u2030-\u205e\u2070-\u22ff]")


def needs_mending(text: str) -> bool:
    """Whether `mend_glyphs` may have anything to do."""
    return _MAY_BE_SUSPECT.search(text) is not None and _SUSPECT.search(text) is not None


def mend_glyphs(layer: TextLayer, start: int, glyphs: list[str], xs: list[float], size: float, direction: int) -> None:
    """Name what can be named, mark what cannot, and put accents and strokes on what they are drawn over."""
    for match in _SUSPECT.finditer(layer.text, start, start + len(glyphs)):
        index = match.start() - start
        if _OVERLAID.match(match[0]):
            _overlay(layer, start, index, glyphs, xs, size, direction)
        else:
            glyphs[index] = _name_glyph(layer, start, index, size, direction)


def looks_mathematical(text: str) -> bool:
    """Whether the line is a scrap of a formula, or has a sign or a Greek letter."""
    return len(text) < 8 or _MATHEMATICS.search(text) is not None


def name_tex_symbols(
    layer: TextLayer, start: int, glyphs: list[str], xs: list[float], size: float, direction: int
) -> None:
    """Replace the bare codes that would pass for letters and digits, such as `0` for a prime and `Z` for ∫."""
    unmapped = layer.unmapped(start, start + len(glyphs))
    for index in unmapped if 2 * len(unmapped) <= len(glyphs) + 8 else ():
        code = glyphs[index - start]
        if " " < code <= "~":
            name = layer.font(index).name
            if _TEX_OPERATOR_FONT.match(name):
                glyphs[index - start] = _TEX_OPERATORS.get(code, UNKNOWN)
            elif _TEX_SYMBOL_FONT.match(name) and not code.isupper():
                if code in "67":
                    _overlay(layer, start, index - start, glyphs, xs, size, direction)
                if glyphs[index - start] == code:
                    glyphs[index - start] = _TEX_SYMBOLS.get(code, UNKNOWN)


def _name_glyph(layer: TextLayer, start: int, index: int, size: float, direction: int) -> str:
    at = start + index
    code, font = ord(layer.text[at]), layer.font(at)
    if code >= 0xE000:
        if code in _SYMBOL and "symbol" in font.name.lower():
            return _SYMBOL[code]
        return _ADOBE_PRIVATE.get(code, "•" if index == 0 and "dings" in font.name.lower() else UNKNOWN)
    if code == 0x0D and not font.name and not layer.is_unmapped(at):
        # Some versions of Ghostscript give every bitmap font a Unicode map in which `c` is a carriage return.
        return "c"
    name = _BARE_CODES.get(code, UNKNOWN)
    left, _, right, _ = layer.box(at, direction)
    if name == UNKNOWN or (name in _LIGATURES and right - left < 0.21 * size * len(name)):
        return UNKNOWN  # another encoding has accents at the ligatures' codes
    # A font that names no character but has its letters in their usual places follows a known encoding.
    for beside in range(max(at - 1, 0), min(at + 2, len(layer.text))):
        character = layer.text[beside]
        is_text = "a" <= character <= "z" or (code > 0x7F and " " < character <= "~")
        if is_text and layer.font(beside) == font and layer.is_unmapped(beside):
            return name
    return UNKNOWN


def _overlay(
    layer: TextLayer, start: int, index: int, glyphs: list[str], xs: list[float], size: float, direction: int
) -> None:
    character = glyphs[index][:1]
    if not character:
        return
    is_stroke = character in "67/\u0338"
    left, _, right, _ = layer.ink_box(start + index, direction)
    # These strokes have no width, and reach over the sign that starts where they do.
    centre = xs[index] + 0.3 * size if character in "67" else (left + right) / 2
    for base in _starting_before(centre, index, xs, size):
        under = glyphs[base][:1]
        if (
            base == index
            or not under
            or under in _ACCENTS
            or not (under in _RELATIONS if is_stroke else under.isalpha())
        ):
            continue
        if layer.box(start + base, direction)[2] < centre or (
            character in "67" and abs(xs[base] - xs[index]) > 0.1 * size
        ):
            continue
        if character == "7":
            if under != "→":
                return
            glyphs[base] = "↦"
        else:
            dotted = {"ı": "i", "ȷ": "j"}.get(glyphs[base], glyphs[base])
            glyphs[base] = dotted + ("\u0338" if is_stroke else _ACCENTS.get(character, character))
        glyphs[index] = ""
        _close_up(layer, start, index, glyphs, xs, size, direction)
        return
    if character == "\u0338" and index + 1 < len(glyphs) and glyphs[index + 1][:1] in tuple(_RELATIONS):
        glyphs[index : index + 2] = "", glyphs[index + 1] + character


def _starting_before(centre: float, index: int, xs: list[float], size: float) -> Iterator[int]:
    """The characters that may lie under a mark, the likeliest first. PDFium may have moved it some way from them."""
    farthest = centre - 1.2 * size
    if index + 1 < len(xs) and farthest < xs[index + 1] <= centre:
        yield index + 1
    near = [at for at in range(max(0, index - 100), min(len(xs), index + 100)) if farthest < xs[at] <= centre]
    yield from sorted(near, key=xs.__getitem__, reverse=True)


def _close_up(
    layer: TextLayer, start: int, index: int, glyphs: list[str], xs: list[float], size: float, direction: int
) -> None:
    """Keep a space where a mark was taken out only if its neighbours stand apart."""
    before, after = index - 1, index + 1
    while before >= 0 and not glyphs[before].strip():
        before -= 1
    while after < len(glyphs) and not glyphs[after].strip():
        after += 1
    if before >= 0 and after < len(glyphs):
        apart = xs[after] - layer.box(start + before, direction)[2] > 0.15 * size
        glyphs[before + 1 : after] = [""] * (after - before - 2) + [" " if apart else ""]


def tidy(text: str) -> str:
    """NFC with single spaces and nothing invisible. A soft hyphen survives at the end, as a place to join."""
    if text.endswith(LINE_END_HYPHEN):
        text = text[:-1] + "-"
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    if _UNUSUAL.search(text):
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))
