"""Small PDFs written byte by byte, so that a test can put any character anywhere, in any order."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import standardFonts, stringWidth

from litgit.convert.document import Document
from litgit.convert.pdf import read_pdf
from litgit.text.markers import PAGE_MARKER

WIDTH, HEIGHT = 612, 792
LEADING = 12
BOLD = "Helvetica-Bold"
PICTURE = b"q 400 0 0 500 100 150 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n"
# A blank page as a scanner gives it, fine enough to hold print.
SCAN = b"q 612 0 0 792 0 0 cm BI /W 8 /H 800 /BPC 1 /CS /G ID " + b"\xff" * 800 + b" EI Q\n"

_WORDS = "tide basin depth current shelf water season record model coast signal phase wind channel sample".split()


def width(text: str, size: float = 10, font: str = "Helvetica") -> float:
    def thousandths(character: str) -> float:
        if " " <= character <= "~":
            return stringWidth(character, font if font in standardFonts else "Helvetica", 1000)
        if unicodedata.combining(character):
            return 0
        return 1000 if unicodedata.east_asian_width(character) in "WF" else 556

    return sum(map(thousandths, text)) * size / 1000


def prose(seed: int, sentences: int = 3) -> str:
    """Sentences that differ from those of any other seed."""
    return " ".join(
        f"The {' '.join(_WORDS[(seed * 7 + number * 3 + step * step) % len(_WORDS)] for step in range(9))} "
        f"was run{chr(97 + seed % 26)}{chr(97 + number % 26)} again."
        for number in range(sentences)
    )


class Page:
    """Positions are in points from the top left corner; `y` is a baseline."""

    def __init__(self, pdf: "Pdf", entries: str) -> None:
        self._pdf = pdf
        self.entries = entries
        self.content = b""

    def put(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 10,
        font: str = "Helvetica",
        *,
        turn: str = "1 0 0 1",
        state: str = "",
    ) -> float:
        """Draw the text in one operation. The result is where it ends."""
        name, codes = self._pdf.encode(text, font)
        self.content += (
            f"q BT {state} /{name} {size} Tf {turn} {x:.2f} {HEIGHT - y:.2f} Tm <{codes.hex()}> Tj ET Q\n".encode()
        )
        return x + width(text, size, font)

    def box(self, x: float, y: float, wide: float, high: float, colour: str) -> None:
        """Fill a rectangle whose top left corner is given."""
        self.content += f"q {colour} {x} {HEIGHT - y - high} {wide} {high} re f Q\n".encode()

    def lines(self, lines: Iterable[str], x: float, y: float, size: float = 10, font: str = "Helvetica") -> float:
        """Draw each line under the last. The result is the next baseline."""
        for line in lines:
            self.put(line, x, y, size, font)
            y += LEADING * size / 10
        return y

    def paragraph(self, text: str, x: float = 72, y: float = 100, measure: float = 460, size: float = 10) -> float:
        return self.lines(wrap(text, measure, size), x, y, size)


def wrap(text: str, measure: float = 460, size: float = 10) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", size) <= measure:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Pdf:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pages: list[Page] = []
        self.catalog = ""
        self.info = ""
        self.outline: list[tuple[str, int]] = []
        # Fonts that have only codes: their glyphs bear meaningless names, and there is no Unicode map.
        self.unmapped: set[str] = set()
        # Fonts that name their glyphs, from code 1 on, and have no Unicode map.
        self.glyph_names: dict[str, str] = {}
        # For bitmap fonts, which have no name: the box of ink at each code, in thousandths of the size.
        self.inks: dict[str, dict[str, tuple[int, int, int, int]]] = {}
        # Glyphs that the Unicode map gives as other text, as it does a ligature or a font's own superscript.
        self.spellings: dict[str, str] = {}
        self._extra: dict[str, list[str]] = {}

    def page(self, entries: str = "") -> Page:
        self.pages.append(Page(self, entries))
        return self.pages[-1]

    def encode(self, text: str, font: str) -> tuple[str, bytes]:
        extra = self._extra.setdefault(font, [])
        extra += sorted({character for character in text if character > "~"} - set(extra))
        codes = bytes(128 + extra.index(character) if character > "~" else ord(character) for character in text)
        return f"F{list(self._extra).index(font)}", codes

    def to_bytes(self) -> bytes:
        objects: list[bytes] = [b"", b""]

        def add(body: str | bytes) -> str:
            objects.append(body.encode() if isinstance(body, str) else body)
            return f"{len(objects)} 0 R"

        def stream(data: bytes) -> str:
            return add(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(data), data))

        fonts = []
        for index, (font, extra) in enumerate(self._extra.items()):
            characters = dict(enumerate([*map(chr, range(128)), *extra]))
            widths = " ".join(f"{width(character, 1000, font):.0f}" for character in characters.values())
            spelt = {code: self.spellings.get(character, character) for code, character in characters.items()}
            if font in self.inks:
                inks = self.inks[font]
                drawings = " ".join(f"/z{ord(code)}z {stream(_blot(*ink))}" for code, ink in inks.items())
                names = " ".join(f"{ord(code)} /z{ord(code)}z" for code in inks)
                encoding = (
                    f"/Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0] /FontBBox [0 -300 800 800]"
                    f" /CharProcs << {drawings} >> /Encoding << /Differences [{names}] >>"
                )
                encoding += f" /ToUnicode {stream(_cmap(spelt))}" if font.startswith("Adv") or self.spellings else ""
            elif font in self.glyph_names:
                encoding = f"/Subtype /Type1 /Encoding << /Differences [1 {self.glyph_names[font]}] >>"
            elif font in self.unmapped:
                blot = stream(b"500 0 0 0 500 700 d1 0 0 500 700 re f")
                encoding = (
                    f"/Subtype /Type3 /FontMatrix [.001 0 0 .001 0 0] /FontBBox [0 0 500 700]"
                    f" /CharProcs << /zz {blot} >> /Encoding << /Differences [0 {'/zz' * len(characters)}] >>"
                )
            else:
                to_unicode = stream(_cmap(spelt))
                encoding = (
                    f"/Subtype /Type1 /Encoding << /Differences [128 {'/o' * len(extra)}] >> /ToUnicode {to_unicode}"
                )
            name = f"/BaseFont /{font}" if not font.startswith("bitmap") else ""
            body = f"{name} /FirstChar 0 /LastChar {len(characters) - 1} /Widths [{widths}] {encoding}"
            fonts.append(f"/F{index} {add(f'<< /Type /Font {body} >>')}")
        resources = f"/Font << {' '.join(fonts)} >> /ExtGState << /Clear << /ca 0 >> >>"
        common = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Resources << {resources} >>"
        kids = [add(f"<< {common} {page.entries} /Contents {stream(page.content)} >>") for page in self.pages]
        first_bookmark = len(objects) + 1
        for index, (title, number) in enumerate(self.outline):
            # The last entry leads back to the first, as in some damaged files.
            following = first_bookmark + (index + 1) % len(self.outline)
            add(f"<< /Title ({title}) /Dest [{kids[number - 1]} /Fit] /Next {following} 0 R >>")
        outline = f"/Outlines << /First {first_bookmark} 0 R >>" if self.outline else ""
        objects[0] = f"<< /Type /Catalog /Pages 2 0 R {outline} {self.catalog} >>".encode()
        objects[1] = f"<< /Type /Pages /Count {len(kids)} /Kids [{' '.join(kids)}] >>".encode()
        return _file(objects, add(f"<< {self.info} >>"))

    def read(self) -> Document:
        self.path.write_bytes(self.to_bytes())
        return read_pdf(self.path)

    def text_lines(self) -> list[str]:
        """The converted text's lines, without blank ones and those that are only a marker."""
        return [line for line in self.read().text.split("\n") if line and not PAGE_MARKER.fullmatch(line)]


def page_of(text: str, phrase: str) -> int:
    """The page on which the phrase starts, going by the markers."""
    return int(PAGE_MARKER.findall(text[: text.index(phrase)])[-1][0])


def _blot(left: int, bottom: int, right: int, top: int) -> bytes:
    return f"556 0 {left} {bottom} {right} {top} d1 {left} {bottom} {right - left} {top - bottom} re f".encode()


def _cmap(characters: Mapping[int, str]) -> bytes:
    pairs = "".join(
        f"1 beginbfchar <{code:02x}> <{character.encode('utf-16-be').hex()}> endbfchar\n"
        for code, character in characters.items()
        if code >= 32
    )
    return f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}endcmap".encode()


def _file(objects: Sequence[bytes], info: str) -> bytes:
    data = bytearray(b"%PDF-1.4\n")
    table = "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R /Info {info} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{table}{trailer}".encode()
