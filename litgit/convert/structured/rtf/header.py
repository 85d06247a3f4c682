"""The tables at the head of an RTF file: its fonts, colours and styles."""

from dataclasses import dataclass, field

from litgit.convert.structured.model import Colour
from litgit.convert.structured.rtf.tokens import charset_encoding, code_page_encoding

_CHANNELS = ("red", "green", "blue")
_WESTERN = 0  # as a font's character set


@dataclass
class Font:
    name: str = ""
    encoding: str | None = None
    is_western: bool = False


@dataclass
class NamedStyle:
    name: str = ""
    based_on: int | None = None
    outline: int | None = None


@dataclass
class Header:
    """Each table is filled from the words and the text in its group. A semicolon ends an entry."""

    fonts: dict[int, Font] = field(default_factory=dict)
    colours: list[Colour | None] = field(default_factory=list)
    styles: dict[int, NamedStyle] = field(default_factory=dict)
    encodings: set[str | None] = field(default_factory=set)  # of all the fonts
    font: Font = field(default_factory=Font)  # the one being defined
    _channels: dict[str, int] = field(default_factory=dict)
    _style: NamedStyle = field(default_factory=NamedStyle)

    def add_word(self, table: str, word: str, number: int) -> None:
        match table, word:
            case "fonttbl", "f":
                self.font = self.fonts[number] = Font()
            case "fonttbl", "fcharset":
                self.font.encoding, self.font.is_western = charset_encoding(number), number == _WESTERN
                self.encodings.add(self.font.encoding)
            case "fonttbl", "cpg":
                self.font.encoding = code_page_encoding(number)
            case "colortbl", "red" | "green" | "blue":
                self._channels[word] = number
            case "stylesheet", "s":
                self._style = self.styles[number] = NamedStyle()
            case "stylesheet", "sbasedon":
                self._style.based_on = number
            case "stylesheet", "outlinelevel":
                self._style.outline = number

    def add_text(self, table: str, text: str) -> None:
        name, semicolon, _ = text.partition(";")
        if table == "fonttbl":
            self.font.name = (self.font.name + name).strip()[:100]
            self.font = Font() if semicolon else self.font
        elif table == "stylesheet":
            self._style.name = (self._style.name + name)[:100]
            self._style = NamedStyle() if semicolon else self._style
        else:
            for _ in range(text.count(";")):
                red, green, blue = (self._channels.get(channel, 0) for channel in _CHANNELS)
                self.colours.append((red, green, blue) if self._channels else None)
                self._channels = {}

    def colour(self, number: int) -> Colour | None:
        """None for the automatic colour."""
        return self.colours[number] if 0 <= number < len(self.colours) else None

    def ground(self, number: int) -> Colour | None:
        """None for no shading, which is what 0 means whatever the table has there."""
        return self.colour(number) if number else None

    def lineage(self, number: int) -> list[NamedStyle]:
        """The style, and those that it is based on."""
        chain: list[NamedStyle] = []
        style = self.styles.get(number)
        while style is not None and len(chain) < 20:
            chain.append(style)
            style = self.styles.get(style.based_on) if style.based_on is not None else None
        return chain
