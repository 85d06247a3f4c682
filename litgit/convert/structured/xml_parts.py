"""Parsing XML without its DTD, which could read other files or expand without end."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from litgit.convert.document import ConversionError
from litgit.convert.refusals import too_deep
from litgit.convert.structured.archives import Archive, DamagedPartError
from litgit.convert.structured.encodings import decode_markup
from litgit.corpus.settings import Limits

Element = etree._Element

_MOST_ENTITY_GROWTH = 1 << 20
_PARSER_DEPTH = 2_048
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DOCTYPE = re.compile(
    r"""\A(?:\s|<\?[^>]*+>|<!--(?:[^-]|-(?!->))*+-->)*+(<!DOCTYPE(?:[^\[>"']|"[^"]*+"|'[^']*+')*+"""
    r"""(?:\[((?:<!--(?:[^-]|-(?!->))*+(?:-->)?+|[^\]"']|"[^"]*+"|'[^']*+')*+)\]\s*+)?>)""",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"""<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|(SYSTEM|PUBLIC))""")
_REFERENCE = re.compile(r"&([^\s&;#<]{1,60});")
_NUMBERED = re.compile(r"&#(?:x(?=[0-9a-fA-F])0*+([0-9a-fA-F]*+)|(?=[0-9])0*+([0-9]*+));")
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")


def read_xml(archive: Archive, name: str, *, forgiving: bool = False) -> Element:
    """The part's root. A `forgiving` reading mends bad markup and may lose some of it, so it is not for the text."""
    text = _DECLARATION.sub("", without_doctype(decode_markup(archive.read(name), is_xml=True).text))
    if forgiving:
        text = re.sub(r"&(?!#?\w+;)", "&amp;", _REFERENCE.sub(_as_character, text))
        text = _NUMBERED.sub(_if_a_character, text)
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        recover=forgiving,
    )
    damaged = DamagedPartError(name, "is not well-formed XML")
    try:
        root: Element | None = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise too_deep(archive.limits) if "depth" in str(error) else damaged from None
    if root is None:
        raise damaged
    _require_shallow(root, archive.limits)
    return root


def without_doctype(text: str) -> str:
    """The markup with the plain entities that it declares written out. Any other kind is refused."""
    doctype = _DOCTYPE.match(text)
    if doctype is None:
        return text
    entities: dict[str, str] = {}
    for name, double, single, external in _ENTITY.findall(doctype[2] or ""):
        if external:
            raise ConversionError("declares an XML entity that points outside the file, which litgit never follows")
        entities.setdefault(name, double or single)
    text = text[: doctype.start(1)] + text[doctype.end(1) :]
    if not entities:
        return text
    nested = any(name in entities for value in entities.values() for name in _REFERENCE.findall(value))
    if nested or sum(len(entities.get(name, "")) for name in _REFERENCE.findall(text)) > _MOST_ENTITY_GROWTH:
        raise ConversionError("declares XML entities whose expansion could exceed limits.text_bytes in litgit.json")
    return _REFERENCE.sub(lambda match: entities.get(match[1], match[0]), text)


def local_name(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format and is often wrong."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def attribute(element: Element | None, name: str) -> str:
    """The value of the attribute with this name in any namespace, or the empty string."""
    for key, value in element.items() if element is not None else ():
        if key == name or key.endswith((f"}}{name}", f":{name}")):
            return value
    return ""


def children(element: Element | None, name: str) -> Iterator[Element]:
    return element.iterchildren(f"{{*}}{name}") if element is not None else iter(())


def child(element: Element | None, *names: str) -> Element | None:
    """The first element down this path of names."""
    for name in names:
        element = next(children(element, name), None)
    return element


def text_of(element: Element | None) -> str:
    return " ".join("".join(element.itertext()).split()) if element is not None else ""


def _as_character(match: re.Match[str]) -> str:
    if match[1] in _PREDEFINED:
        return match[0]
    return "".join(f"&#{ord(character)};" for character in html5.get(f"{match[1]};", match[0]))


def _if_a_character(match: re.Match[str]) -> str:
    """A forgiving parser keeps a surrogate or a number beyond Unicode, and lxml then fails on reading it."""
    code = int(match[1], 16) if match[1] else int((match[2] or "0")[:9])
    return match[0] if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"


def _require_shallow(root: Element, limits: Limits) -> None:
    if root.xpath(f"boolean({'/*' * min(limits.nesting + 1, _PARSER_DEPTH)})"):
        raise too_deep(limits)
