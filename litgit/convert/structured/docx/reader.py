"""Reading a Word document, as it stands once its tracked changes are accepted."""

from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.structured.archives import Archive, open_archive, require_part, resolve
from litgit.convert.structured.composing import bounded_depth, compose_document, missed_warnings
from litgit.convert.structured.docx.body import BodyReader
from litgit.convert.structured.docx.styles import Numbers, Styles, colour
from litgit.convert.structured.headings import infer_headings
from litgit.convert.structured.listings import join_code
from litgit.convert.structured.model import WHITE
from litgit.convert.structured.xml_parts import Element, attribute, child, children, local_name, read_xml, text_of

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_USUAL_MAIN_PART = "word/document.xml"
_PROPERTIES = {"title": "title", "creator": "author", "keywords": "keywords", "identifier": "identifier"}


def read_docx(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    limits = options.limits
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            raise ConversionError(
                "is locked with a password or by DRM, or is in Word's old format; save it as an unlocked .docx"
            )
    with open_archive(path, limits) as archive, bounded_depth(limits):
        package = _related_parts(archive, "")
        main = package.get("officeDocument", _USUAL_MAIN_PART)
        root = read_xml(archive, main)
        body = child(root, "body")
        if body is None:
            raise ConversionError("is an Office file, but not a Word document")
        heartbeat()
        related = _related_parts(archive, main)
        styles, numbering, footnotes, endnotes = (
            _optional(archive, related.get(kind, f"word/{kind}.xml"))
            for kind in ("styles", "numbering", "footnotes", "endnotes")
        )
        notes = [*children(footnotes, "footnote"), *children(endnotes, "endnote")]
        by_id = {(local_name(note), attribute(note, "id")): note for note in notes}
        reader = BodyReader(Styles(styles), Numbers(numbering), by_id, heartbeat)
        blocks = join_code(reader.read(body, colour(attribute(child(root, "background"), "color")) or WHITE))
        metadata = _metadata(archive, package.get("core-properties", "docProps/core.xml"))
    infer_headings(blocks)
    return compose_document("docx", blocks, metadata, missed_warnings(reader.missed), limits, heartbeat)


def _related_parts(archive: Archive, owner: str) -> dict[str, str]:
    """The parts that belong to one, by the last word of their relationship's type."""
    folder, slash, name = owner.rpartition("/")
    related = {}
    for relationship in children(_optional(archive, f"{folder}{slash}_rels/{name}.rels"), "Relationship"):
        kind, target = attribute(relationship, "Type").rpartition("/")[2], attribute(relationship, "Target")
        if part := require_part(target, owner) if kind == "officeDocument" else resolve(target, owner):
            related[kind] = part
    return related


def _optional(archive: Archive, name: str) -> Element | None:
    return read_xml(archive, name) if name in archive else None


def _metadata(archive: Archive, name: str) -> dict[str, tuple[str, ...]]:
    root = read_xml(archive, name, forgiving=True) if name in archive else None
    values = {key: text_of(child(root, element)) for element, key in _PROPERTIES.items()}
    return {key: (value,) for key, value in values.items() if value}
