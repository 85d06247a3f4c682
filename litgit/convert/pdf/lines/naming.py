"""Naming the glyphs that a PDF gives no Unicode for, or the wrong one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, compress, count, repeat

from litgit.convert.layout.directions import RIGHTWARDS
from litgit.convert.layout.tidying import NOTHING, UNKNOWN
from litgit.convert.pdf.lines import symbols
from litgit.convert.pdf.lines.accents import TEX_ACCENTS, accented_letters
from litgit.convert.pdf.lines.symbols import TEX_ITALIC, TEX_SYMBOLS
from litgit.convert.pdf.page.fonts import Font
from litgit.convert.pdf.page.layer import TextLayer
from litgit.text.rare_characters import rare_characters

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff]")
# Old drawing programs shade an area with rows of one glyph.
_HATCHING = re.compile(r"(?<![^\n])([\x00-\x08])\1{2,}(?![^\r])")
_LINE = re.compile("[^\r\n]+")

# TeX's three text encodings put their ligatures at different codes, so one table serves them all.
_LIGATURES = "ﬀﬁﬂﬃﬄ"
_BARE_CODES = {
    0x02: "ﬁ",
    0x03: "ﬂ",
    **dict(enumerate(_LIGATURES, 0x0B)),
    **dict(enumerate(_LIGATURES, 0x1B)),
    **dict(enumerate("‘’“”•–—", 0x91)),
}

# Given the ink's width, and how high above the baseline its bottom and its top are, as shares of its height.
_ShapeTest = Callable[[float, float, float], bool]
# A bitmap font has no name, but no other font has a glyph of such a shape at such a code.
_WITNESSES: dict[str, tuple[str, _ShapeTest]] = {
    "\x00": (TEX_SYMBOLS, lambda wide, low, high: wide > 6 and low > 2),  # −
    "\x14": (TEX_SYMBOLS, lambda wide, low, high: 0.65 < wide < 0.9 and -0.25 < low < -0.12),  # ≤
    "\x15": (TEX_SYMBOLS, lambda wide, low, high: 0.65 < wide < 0.9 and -0.25 < low < -0.12),  # ≥
    "!": (TEX_SYMBOLS, lambda wide, low, high: wide > 1.4),  # →
    ")": (TEX_SYMBOLS, lambda wide, low, high: wide > 1.4),  # ⇒
    "j": (TEX_SYMBOLS, lambda wide, low, high: wide < 0.1 and low < -0.15),  # |
    "\x0b": (TEX_ITALIC, lambda wide, low, high: 1.1 < wide < 1.5 and -0.1 < low < 0.05),  # α
    ";": (TEX_ITALIC, lambda wide, low, high: 0.3 < high < 0.48),  # ,
    ":": (TEX_ITALIC, lambda wide, low, high: 0.8 < wide < 1.25 and low < 0.3),  # .
    "=": (TEX_ITALIC, lambda wide, low, high: wide < 0.5 and low < -0.15),  # /
}
# Fonts of odd signs call each by the key that typed it. The ink shows that these are not the letters they claim to be.
_PI_FONT = re.compile(r"Adv[A-Z]|.*(?:MathPi|Mathematical|Universal|Greek)")
_WIDEST_SIGN = 16  # points
_SMALL_CAPITALS = re.compile(r"SC\b|SmallCaps|CSC\d|Expert")
_IMPOSTORS: dict[str, tuple[str, _ShapeTest]] = {
    "1": ("+", lambda wide, low, high: 0.9 < wide < 1.1),
    "2": ("−", lambda wide, low, high: wide > 6),
    "3": ("×", lambda wide, low, high: 0.9 < wide < 1.1),
    "5": ("=", lambda wide, low, high: wide > 1.5 and low > 0.2),
    "6": ("±", lambda wide, low, high: 0.9 < wide < 1.15),
    "8": ("°", lambda wide, low, high: 0.9 < wide < 1.1 and low > 0.7),
    "d": ("—", lambda wide, low, high: wide > 6),
    "e": ("–", lambda wide, low, high: wide > 6),
    "l": ("μ", lambda wide, low, high: wide > 0.55 and low < -0.2),
    "m": ("μ", lambda wide, low, high: low < -0.2),
    "¼": ("=", lambda wide, low, high: wide > 1.5 and low > 0.2),
    "þ": ("+", lambda wide, low, high: 0.9 < wide < 1.1),
}
_WITNESS = re.compile(f"[{''.join(_WITNESSES)}]")


def name_glyphs(layer: TextLayer) -> str:
    """The page's text, with one character for each that it has now. What cannot be named is marked as unknown."""
    namer = _Namer(layer)
    rare = rare_characters(layer.text)
    named = {at: namer.name(at) for at in _not_text(layer.text, rare)}
    if UNKNOWN in named.values():
        for hatching in _HATCHING.finditer(layer.text):
            if named.get(hatching.start()) == UNKNOWN and not layer.font(hatching.start()).name:
                named.update(dict.fromkeys(range(*hatching.span()), NOTHING))
    named.update(namer.misnamed())
    if any(accent in rare for accent in TEX_ACCENTS):
        named.update(accented_letters(layer))
    pieces: list[str] = []
    start = 0
    for at in sorted(named):
        pieces += layer.text[start:at], named[at]
        start = at + 1
    return "".join(pieces) + layer.text[start:]


@lru_cache(maxsize=1024)
def _may_be_odd(font_name: str) -> bool:
    return bool(_PI_FONT.match(font_name) or _is_small_capitals(font_name))


@lru_cache(maxsize=1024)
def _is_small_capitals(font_name: str) -> bool:
    return _SMALL_CAPITALS.search(font_name) is not None


def _not_text(text: str, rare: str) -> Iterator[int]:
    """Where the text has a code that is no character. PDFium's own line breaks come in pairs."""
    codes = set(_NOT_TEXT.findall(rare))
    if text.count("\r") + text.count("\n") > 2 * text.count("\r\n"):
        text = text.replace("\r\n", "  ")
        codes.update("\r\n")
    for code in codes:
        at = -1
        while (at := text.find(code, at + 1)) >= 0:
            yield at


class _Namer:
    def __init__(self, layer: TextLayer) -> None:
        self._layer = layer
        self._text = layer.text
        self._names: dict[int, Mapping[int, str] | None] = {}
        self._bitmap_layouts = self._find_bitmap_layouts()

    def _find_bitmap_layouts(self) -> dict[int, str]:
        """Which of the page's nameless fonts, by address, are TeX's mathematical ones."""
        layer = self._layer
        layouts: dict[int, str] = {}
        if all(font.name for font in layer.fonts.values()):
            return layouts
        asked = set()
        places = [match.start() for match in _WITNESS.finditer(self._text)]
        for at, text in zip(places, layer.text_numbers(places), strict=True):
            if layer.fonts_by_text[text].name:
                continue
            address, character = layer.font_addresses[text], self._text[at]
            if (address, character) in asked or not layer.is_unmapped(at):
                continue
            asked.add((address, character))
            layout, test = _WITNESSES[character]
            if self._has_shape(at, test):
                layouts[address] = layout
        return layouts

    def _has_shape(self, at: int, test: _ShapeTest) -> bool:
        layer = self._layer
        left, top, right, bottom = layer.ink_box(at, RIGHTWARDS)
        baseline, height = layer.origin(at, RIGHTWARDS)[1], bottom - top
        return (
            height > 0
            and test((right - left) / height, (baseline - bottom) / height, (baseline - top) / height)
            and layer.size_and_direction(at)[1] == RIGHTWARDS
        )

    def misnamed(self) -> Iterator[tuple[int, str]]:
        """The signs that would pass for a letter or a digit, as `0` does for a prime and `¼` for `=`."""
        text, layer = self._text, self._layer
        known: dict[tuple[int, str, bool], str] = {}
        found = self._in_sign_fonts()
        for (at, font), is_unmapped in zip(found.items(), layer.are_unmapped(found), strict=True):
            character = text[at]
            if "!" <= character <= "þ":
                # A bare code may equal another glyph's Unicode.
                glyph = font, character, is_unmapped
                if not (name := known.get(glyph)):
                    name = self.name(at)
                    if not _is_small_capitals(layer.fonts[font].name):
                        known[glyph] = name
                if name != character:
                    yield at, name

    def _in_sign_fonts(self) -> dict[int, int]:
        """The characters in fonts that may hold signs, each with its font's address."""
        layer, drawing = self._layer, self._layer.drawing
        signs = {address for address, font in layer.fonts.items() if symbols.is_mathematical(font.name)}
        if odd := {address for address, font in layer.fonts.items() if _may_be_odd(font.name)}:
            signs |= odd.difference(compress(drawing.fonts, map(float(_WIDEST_SIGN).__lt__, drawing.widths)))
        signs.update(self._bitmap_layouts)
        if not signs:
            return {}
        texts = list(compress(count(), map(signs.__contains__, drawing.fonts)))
        fonts = {drawing.addresses[text]: drawing.fonts[text] for text in texts}
        lines = self._lines_with(texts)
        found = list(map(fonts.get, layer.text_addresses(chain.from_iterable(lines)), repeat(0)))
        return dict(compress(zip(chain.from_iterable(lines), found, strict=True), found))

    def _lines_with(self, texts: list[int]) -> list[range]:
        """The lines that some of these texts may be drawn in."""
        layer, text = self._layer, self._text
        spans = [line.span() for line in _LINE.finditer(text)]
        firsts = layer.text_numbers([start for start, _ in spans])
        lasts = layer.text_numbers([end - 1 - (text[end - 1] == " ") for _, end in spans])
        lines = []
        for span, first, last in zip(spans, firsts, lasts, strict=True):
            if first > last:
                first, last = last, first
            if first < 0 or bisect_left(texts, first) < bisect_right(texts, last):
                lines.append(range(*span))
        return lines

    def _renamed(self, at: int, font: Font) -> str:
        """What a character is that the file does name."""
        character = self._text[at]
        if layout := symbols.layout_of(font.name):
            return symbols.MISNAMED.get(layout, {}).get(character, character)
        if _is_small_capitals(font.name):
            # One small capital among other type is a symbol, as in mM, and no lower-case letter.
            beside = (self._layer.font(near) for near in (at - 1, at + 1) if self._text[near : near + 1].isalpha())
            return character.upper() if "a" <= character <= "z" and font not in beside else character
        sign, test = _IMPOSTORS.get(character, (character, None))
        return sign if test and self._has_shape(at, test) else character

    def name(self, at: int) -> str:
        layer = self._layer
        text = layer.text_number(at)
        character, font, address = self._text[at], layer.fonts_by_text[text], layer.font_addresses[text]
        code = ord(character)
        if code >= 0xE000:
            return self._private(at, code, font)
        is_text = "!" <= character <= "~" or code > 0x9F
        # PDFium does not count the code 0 as unmapped.
        if code and not layer.is_unmapped(at):
            if is_text:
                return self._renamed(at, font)
            # Some versions of Ghostscript give every bitmap font a Unicode map in which `c` is a carriage return.
            return "c" if code == 0x0D and not font.name else self._bare_code(at, font)
        if address in self._bitmap_layouts:
            return symbols.at_place(self._bitmap_layouts[address], code) or UNKNOWN
        if not font.name:
            return self._bare_code(at, font)
        if not symbols.is_mathematical(font.name):
            if is_text:
                return self._renamed(at, font)
            if (bare := self._bare_code(at, font)) != UNKNOWN:
                return bare
        if address not in self._names:
            self._names[address] = layer.encodings.names(address)
        names = self._names[address]
        if names and (named := symbols.by_name(names.get(code, ""), font.name)):
            return named
        # A font that is renumbered starts from the lowest codes.
        in_place = is_text or (names is not None and code not in names)
        if in_place and (layout := symbols.layout_of(font.name)):
            return symbols.at_place(layout, code) or UNKNOWN
        return character if character.isalpha() else UNKNOWN

    def _private(self, at: int, code: int, font: Font) -> str:
        if code in symbols.SYMBOL_FONT and "symbol" in font.name.lower():
            return symbols.SYMBOL_FONT[code]
        is_bullet = "dings" in font.name.lower() and self._text[max(0, at - 1) : at] in ("", "\n")
        return symbols.ADOBE_PRIVATE.get(code, "•" if is_bullet else UNKNOWN)

    def _bare_code(self, at: int, font: Font) -> str:
        """A font that names no character but has its letters in their usual places follows a known encoding."""
        layer, code = self._layer, ord(self._text[at])
        name = _BARE_CODES.get(code, UNKNOWN)
        if name == UNKNOWN:
            return UNKNOWN
        for beside in range(max(at - 1, 0), min(at + 2, len(self._text))):
            character = self._text[beside]
            is_text = "a" <= character <= "z" or (code > 0x7F and " " < character <= "~")
            if is_text and layer.font(beside) == font and layer.is_unmapped(beside):
                return name if name not in _LIGATURES or self._stands_on_line(at) else UNKNOWN
        return UNKNOWN

    def _stands_on_line(self, at: int) -> bool:
        """Whether the glyph may be a ligature. Another encoding has accents at the ligatures' codes."""
        layer = self._layer
        direction = layer.size_and_direction(at)[1]
        _, top, _, bottom = layer.ink_box(at, direction)
        return layer.origin(at, direction)[1] - bottom < 0.3 * (bottom - top)
