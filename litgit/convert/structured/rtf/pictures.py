"""What an RTF picture says of itself, among the data that is skipped."""

from dataclasses import dataclass

from litgit.convert.structured.model import Look, Span
from litgit.convert.structured.pictures import TALLEST_SIGN, picture_span
from litgit.convert.structured.rtf.tokens import unescaped

_LONGEST_VALUE = 2_000
_TWIPS = 20  # to the point


@dataclass
class Picture:
    depth: int  # of its group
    _height: int = 0
    _scale: int = 100
    _part: str = ""
    _name: str = ""
    _description: str = ""
    _to_skip: int = 0

    def add_word(self, word: str, number: int) -> None:
        if word == "pichgoal":
            self._height = number
        elif word == "picscaley":
            self._scale = number
        elif word in ("sn", "sv"):
            self._part = word
        elif word == "u":
            self._add(chr(number % 0x10000).encode(errors="ignore").decode())
            self._to_skip = 1

    def add_bytes(self, text: bytes, encoding: str) -> None:
        if self._part:
            self._add(unescaped(text[:_LONGEST_VALUE])[self._to_skip :].decode(encoding, "ignore"))
        self._to_skip = 0

    def end_group(self) -> None:
        self._part = ""

    def span(self, look: Look) -> Span:
        is_large = self._height * self._scale > 100 * _TWIPS * TALLEST_SIGN
        return picture_span(self._description, look, is_doubtful=is_large)

    def _add(self, text: str) -> None:
        if self._part == "sn":
            self._name = text.strip()
        elif self._part and self._name == "wzDescription" and len(self._description) < _LONGEST_VALUE:
            self._description += text
