"""Word's equations in RTF, which has a group for each element of OMML."""

import re

from lxml import etree

from litgit.convert.structured.omml import read_omml
from litgit.convert.structured.xml_parts import Element

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ALPHABETS = {1: "script", 2: "fraktur", 3: "double-struck"}


class Equation:
    """An equation as it is being read."""

    def __init__(self) -> None:
        self.root = etree.Element("oMath")
        self.has_hidden = False
        self._texts: dict[Element, list[str]] = {}

    def add_word(self, word: str, number: int | None, parent: Element, *, opens_group: bool) -> Element:
        """The element that what follows the control word belongs to."""
        if word == "mscr" and number in _ALPHABETS:
            etree.SubElement(etree.SubElement(parent, "rPr"), "scr", val=_ALPHABETS[number or 0])
        if len(word) > 1 and word[0] == "m" and opens_group and number is None:
            return etree.SubElement(parent, word[1:])
        return parent

    def add_text(self, text: str, element: Element, *, hidden: bool) -> None:
        self.has_hidden |= hidden and bool(text.strip())
        parent = element.getparent()
        is_setting = parent is not None and str(parent.tag).endswith("Pr")
        if not is_setting and element.tag != "r":
            # WordPad leaves out the runs.
            element = element[-1] if len(element) and element[-1].tag == "r" else etree.SubElement(element, "r")
        self._texts.setdefault(element, []).append(text)

    def written(self) -> str:
        for element, pieces in self._texts.items():
            text = _NOT_IN_XML.sub("", whole_characters("".join(pieces)))
            if element.tag == "r":
                etree.SubElement(element, "t").text = text
            else:
                element.set("val", text.strip())
        return read_omml(self.root)


def whole_characters(text: str) -> str:
    """RTF gives a character beyond U+FFFF in two halves."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
