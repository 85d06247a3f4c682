"""An EPUB's package document: its metadata, its reading order and its table of contents."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from litgit.convert.document import ConversionError
from litgit.convert.refusals import protected_by_drm
from litgit.convert.structured.archives import Archive, DamagedPartError, require_part, resolve
from litgit.convert.structured.xml_parts import Element, attribute, child, children, local_name, read_xml, text_of

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")


class Entry(NamedTuple):
    """A line of the table of contents. `part` is None if it leads nowhere."""

    label: str
    level: int
    part: str | None
    fragment: str


class Package(NamedTuple):
    metadata: dict[str, tuple[str, ...]]
    spine: list[str]
    contents: list[Entry]
    warnings: list[str]


def read_package(archive: Archive) -> Package:
    name = _package_name(archive)
    root = read_xml(archive, name, forgiving=True)
    items = {attribute(item, "id"): item for item in root.iter("{*}item")}
    references = (items.get(attribute(reference, "idref")) for reference in root.iter("{*}itemref"))
    pages = [item for item in references if item is not None]
    warnings = []
    if unlisted := sum(1 for _ in root.iter("{*}itemref")) - len(pages):
        warnings.append(f"is damaged: {unlisted:,} of the parts in its reading order are not listed, and may be lost")
    # Notes are sometimes left out of the reading order, and only linked to.
    others = [item for item in items.values() if "html" in attribute(item, "media-type") and not _is_navigation(item)]
    spine = [
        require_part(attribute(item, "href"), name) for item in pages if attribute(item, "media-type") not in _PICTURES
    ]
    spine += [part for item in others if (part := resolve(attribute(item, "href"), name)) and part in archive]
    _require_no_drm(archive, spine)
    try:
        contents = _contents(archive, name, list(items.values()))
    except DamagedPartError:
        contents = []
        warnings.append("has a table of contents that cannot be read; its headings are those of the text")
    return Package(_metadata(next(root.iter("{*}metadata"), root)), list(dict.fromkeys(spine)), contents, warnings)


def _package_name(archive: Archive) -> str:
    if _CONTAINER in archive:
        for rootfile in read_xml(archive, _CONTAINER, forgiving=True).iter("{*}rootfile"):
            name = require_part(attribute(rootfile, "full-path"), "")
            if name in archive:
                return name
    for name in archive.names:
        if name.lower().endswith(".opf") and not name.startswith("__MACOSX"):
            return name
    raise ConversionError("is not a whole EPUB: it has no package document (.opf) to list its parts")


def _require_no_drm(archive: Archive, spine: list[str]) -> None:
    locked = "META-INF/sinf.xml" in archive  # Apple's, which does not always list what it has encrypted
    if _ENCRYPTION in archive:
        parts = {part.lower() for part in spine}
        for data in read_xml(archive, _ENCRYPTION, forgiving=True).iter("{*}EncryptedData"):
            if attribute(child(data, "EncryptionMethod"), "Algorithm") not in _FONT_OBFUSCATION:
                part = resolve(attribute(child(data, "CipherData", "CipherReference"), "URI"), "")
                locked |= (part or "").lower() in parts
    if locked:
        raise protected_by_drm()


def _is_navigation(item: Element) -> bool:
    return "nav" in attribute(item, "properties").split()


def _contents(archive: Archive, package: str, items: list[Element]) -> list[Entry]:
    """From EPUB 3's navigation document, or else EPUB 2's NCX."""
    tables = [item for item in items if _is_navigation(item)]
    tables += [
        item for item in items if "dtbncx" in attribute(item, "media-type") or attribute(item, "href").endswith(".ncx")
    ]
    for item in tables:
        name = resolve(attribute(item, "href"), package)
        if name is None or name not in archive:
            continue
        root = read_xml(archive, name, forgiving=True)
        navs = list(root.iter("{*}nav"))
        nav = next((nav for nav in navs if "toc" in attribute(nav, "type").split()), navs[0] if navs else None)
        lines = _nav_lines(nav, 1) if nav is not None else _ncx_lines(child(root, "navMap"), 1)
        entries = [
            Entry(label, level, resolve(target, name) if target else None, unquote(target.partition("#")[2]))
            for label, level, target in lines
            if label
        ]
        if entries:
            return entries
    return []


def _nav_lines(parent: Element, level: int) -> Iterator[tuple[str, int, str]]:
    for element in parent:
        if local_name(element) != "li":
            yield from _nav_lines(element, level)
            continue
        label = next((part for part in element if local_name(part) not in ("ol", "ul")), None)
        if label is not None:
            for gloss in list(label.iter("{*}rt", "{*}rp")):
                gloss.clear(keep_tail=True)
            yield text_of(label), level, attribute(next(label.iter("{*}a"), None), "href")
        yield from _nav_lines(element, level + 1)


def _ncx_lines(parent: Element | None, level: int) -> Iterator[tuple[str, int, str]]:
    for point in children(parent, "navPoint"):
        yield text_of(child(point, "navLabel")), level, attribute(child(point, "content"), "src")
        yield from _ncx_lines(point, level + 1)


def _metadata(metadata: Element) -> dict[str, tuple[str, ...]]:
    """Dublin Core by name, with what refines an element after a dot: `title.subtitle`, `creator.edt`."""
    refinements: dict[str, dict[str, str]] = {}
    for meta in metadata.iter("{*}meta"):
        refined = refinements.setdefault(attribute(meta, "refines").removeprefix("#"), {})
        name = attribute(meta, "property")
        if name not in refined or text_of(meta) == "aut":
            refined[name] = text_of(meta)
    found: dict[str, list[str]] = {}
    for element in metadata.iter():
        name, value = local_name(element).lower(), text_of(element)
        refined = refinements.get(attribute(element, "id") or "#", {})
        if name == "meta" and not attribute(element, "refines"):
            name = (attribute(element, "property") or attribute(element, "name")).lower().replace(":", ".")
            value = value or attribute(element, "content")
            name = name if name.startswith(("dcterms.", "prism.", "schema.")) else ""
        elif name in ("creator", "contributor"):
            role = (attribute(element, "role") or refined.get("role", "")).lower()
            name = "creator" if role in ("aut", "author") or (name == "creator" and not role) else f"{name}.{role}"
            if name == "creator" and value:
                found.setdefault("creator.file-as", []).append(
                    attribute(element, "file-as") or refined.get("file-as") or value
                )
        elif name in ("title", "date"):
            kind = (refined.get("title-type") or attribute(element, "event")).lower()
            name = f"{name}.{kind}" if kind else name
        elif name not in ("identifier", "subject", "description", "publisher", "type", "source", "rights"):
            continue
        if name and value:
            found.setdefault(name, []).append(value)
    return {name: tuple(values) for name, values in found.items()}
