"""Reading an EPUB book."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.refusals import too_much_text
from litgit.convert.structured.archives import Archive, open_archive, resolve, shown
from litgit.convert.structured.composing import bounded_depth, compose_document, missed_warnings
from litgit.convert.structured.encodings import decode_markup
from litgit.convert.structured.epub.contents import anchor_name, with_contents
from litgit.convert.structured.epub.package import read_package
from litgit.convert.structured.html.blocks import PageReader
from litgit.convert.structured.html.css import StyleSheet, parse_sheet
from litgit.convert.structured.html.tree import Node, parse_page
from litgit.convert.structured.model import Anchor, Block, Paragraph
from litgit.corpus.settings import Limits
from litgit.text.decoding import looks_like_text
from litgit.text.folding import fold
from litgit.text.wording import some_of

_NAVIGATION = frozenset({"toc", "landmarks", "page-list", "doc-toc", "doc-pagelist", "loi", "lot"})
_MOST_RULES = 50_000
_LONGEST_ECHO = 80


class Book(NamedTuple):
    blocks: list[Block]
    metadata: dict[str, tuple[str, ...]]
    warnings: list[str]


def read_epub(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    return compose_document("epub", *read_book(path, options.limits, heartbeat), options.limits, heartbeat)


def read_book(path: Path, limits: Limits, heartbeat: Heartbeat, *, made_up_label: str | None = None) -> Book:
    """`made_up_label` is what a converter writes as the only entry of a table of contents that the book lacks."""
    with open_archive(path, limits) as archive, bounded_depth(limits):
        package = read_package(archive)
        entries = [] if [entry.label for entry in package.contents] == [made_up_label] else package.contents
        targets: dict[str, set[str]] = {}
        for entry in entries:
            targets.setdefault((entry.part or "").lower(), set()).add(entry.fragment)
        missing = [part for part in package.spine if part not in archive]
        if len(missing) == len(package.spine):
            raise ConversionError("is damaged: none of the parts in its reading order is there")
        chapters = _Chapters(archive, heartbeat)
        for part in package.spine:
            if part in archive:
                chapters.read(part, targets.get(part.lower(), set()))
    warnings = [*package.warnings, *chapters.warnings, *missed_warnings(chapters.missed)]
    if missing:
        warnings.append(f"is damaged: the text lacks its missing parts {some_of([shown(part) for part in missing])}")
    known = [entry.label for entry in entries]
    known += (
        value for key, values in package.metadata.items() if key.startswith(("title", "creator")) for value in values
    )
    return Book(with_contents(_without_echoes(chapters.blocks, known), entries), package.metadata, warnings)


def _without_echoes(blocks: list[Block], known: list[str]) -> list[Block]:
    """Beside a picture of a title or a heading, a book hides the same few words for screen readers."""
    echoes = {fold(text) for text in known if len(text) < _LONGEST_ECHO}

    def is_echo(block: Block) -> bool:
        if not isinstance(block, Paragraph) or not block.spans[-1].look.hidden or block.seen:
            return False
        words = fold("".join(span.text for span in block.spans))
        return bool(words) and (words in echoes or words.removeprefix("by") in echoes)

    return [block for block in blocks if not is_echo(block)]


class _Chapters:
    def __init__(self, archive: Archive, heartbeat: Heartbeat) -> None:
        self.blocks: list[Block] = []
        self.warnings: list[str] = []
        self.missed: Counter[str] = Counter()
        self._archive = archive
        self._heartbeat = heartbeat
        self._sheets: dict[str, StyleSheet] = {}
        self._characters = 0

    def read(self, part: str, fragments: set[str]) -> None:
        limits = self._archive.limits
        data = self._archive.read(part)
        if not looks_like_text(data[:8192]):
            raise ConversionError(f"is damaged or protected by DRM: its part {shown(part)} is not text")
        markup, doubt = decode_markup(data, is_xml=True)
        self.warnings.append(doubt)
        root = parse_page(markup, limits, self._heartbeat, is_xml=True, find_sheet=lambda to: self._sheet(to, part))
        if "<nav" in markup:
            _remove_navigation(root)
        reader = PageReader(self._heartbeat, fragments)
        blocks = reader.read(root)
        self.missed += reader.missed
        self.blocks.append(Anchor(anchor_name(part)))
        self.blocks += (Anchor(anchor_name(part, b.name)) if isinstance(b, Anchor) else b for b in blocks)
        self._characters += sum(len(span.text.strip()) for b in blocks if isinstance(b, Paragraph) for span in b.spans)
        if self._characters > limits.text_bytes:
            raise too_much_text(limits)

    def _sheet(self, reference: str, base: str) -> StyleSheet:
        name = resolve(reference, base)
        if name is None or name == base or name not in self._archive:
            return []
        if name not in self._sheets:
            self._sheets[name] = []  # for a sheet that imports itself
            css = self._archive.read(name).decode("utf-8-sig", "replace")
            self._sheets[name] = parse_sheet(css, lambda to: self._sheet(to, name))[:_MOST_RULES]
        return self._sheets[name]


def _remove_navigation(root: Node) -> None:
    """Lists of links that a reading system shows in its menus. Text that stands among the links is kept."""
    for nav in [node for node in root.walk() if node.tag == "nav" and not _NAVIGATION.isdisjoint(node.kinds)]:
        for node in nav.walk():
            if node.tag in ("a", "h1", "h2") and len(node.text) < 300:
                node.children = []
