"""Reading a DOCX file's paragraphs, tables and notes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from litgit.convert.document import Heartbeat
from litgit.convert.structured.characters import in_font
from litgit.convert.structured.docx.styles import (
    Numbers,
    Properties,
    Styles,
    colour,
    is_on,
    look_of,
    outline_level,
    properties,
)
from litgit.convert.structured.formulas import MISSING_FORMULA
from litgit.convert.structured.model import Block, Cell, Colour, Look, Paragraph, Span, Table, has_text
from litgit.convert.structured.numbering import integer, numeral
from litgit.convert.structured.omml import read_omml
from litgit.convert.structured.pictures import TALLEST_SIGN, picture_span, settle_pictures
from litgit.convert.structured.tables import table_blocks
from litgit.convert.structured.word_styles import LONGEST_HEADING
from litgit.convert.structured.xml_parts import Element, attribute, child, children, local_name

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DELETED = ("del", "moveFrom")
_EMUS = 12_700  # to the point


@dataclass
class _Line:
    """A paragraph as it is being read."""

    run: Properties
    ground: Colour | None
    spans: list[Span] = field(default_factory=list)
    after: list[Block] = field(default_factory=list)  # its notes and text boxes


class BodyReader:
    """`notes` has each footnote and endnote under its kind and id. `missed` counts what the text does not have."""

    def __init__(
        self, styles: Styles, numbers: Numbers, notes: Mapping[tuple[str, str], Element], heartbeat: Heartbeat
    ) -> None:
        self.missed: Counter[str] = Counter()
        self._styles = styles
        self._numbers = numbers
        self._notes = dict(notes)
        self._heartbeat = heartbeat
        self._counts: Counter[str] = Counter()
        self._fields: list[bool] = []  # for each open field, whether its instruction is still going on
        self._pictures: list[Span] = []  # those that had a paragraph to themselves

    def read(self, container: Element, ground: Colour | None) -> list[Block]:
        blocks: list[Block] = []
        carried: list[Span] = []
        for element in self._parts(container, ("p", "tbl", "altChunk")):
            name = local_name(element)
            if name == "p":
                paragraph, after = self._paragraph(element, ground)
                paragraph.spans[:0], carried = carried, []
                if any(child(element, "pPr", "rPr", change) is not None for change in _DELETED):
                    # With its mark deleted, a paragraph runs on into the next.
                    carried = paragraph.spans
                else:
                    blocks.append(paragraph)
                blocks += after
            elif name == "tbl":
                blocks += self._table(element, ground)
            else:
                self.missed["attachment"] += 1
        return [*blocks, Paragraph(carried)] if carried else blocks

    def _parts(self, container: Element, names: tuple[str, ...]) -> Iterator[Element]:
        """The elements with these names, out of any content controls, links and insertions around them."""
        for element in container:
            name = local_name(element)
            if name in names:
                yield element
            elif name in _DELETED:
                self.missed["deletion"] += name == "del"
            elif name == "AlternateContent":
                # Each alternative holds the same text.
                for choice in element[:1]:
                    yield from self._parts(choice, names)
            elif not name.endswith("Pr"):
                yield from self._parts(element, names)

    def _paragraph(self, element: Element, ground: Colour | None) -> tuple[Paragraph, list[Block]]:
        self._counts["paragraph"] += 1
        if self._counts["paragraph"] % 200 == 0:
            self._heartbeat()
        own = properties(child(element, "pPr"))
        style_id = own.get("pStyle") or self._styles.default
        style = self._styles[style_id]
        settings = style.paragraph | own
        line = _Line(self._styles.run_defaults | style.run, colour(settings.get("shd")) or ground)
        self._add_runs(element, line)
        self._fields = [False] * len(self._fields)
        level = 1 if style.role == "title" else outline_level(own, style.level)
        line.spans, alone = settle_pictures(line.spans, is_heading=level > 0)
        self._pictures += alone
        paragraph = Paragraph(line.spans, style.role, level)
        if len(paragraph.seen) > LONGEST_HEADING:
            paragraph.level = 0
        if has_text(line.spans) or child(element, "pPr", "rPr", "del") is None:
            paragraph.label, paragraph.depth = self._numbers.next_label(settings, style_id)
        if paragraph.level and paragraph.label == "-":
            paragraph.label = ""
        if style.role == "prose" and child(element, "oMathPara") is not None and child(element, "r") is None:
            paragraph.role = "formula"
        return paragraph, line.after

    def _add_runs(self, container: Element, line: _Line) -> None:
        for element in self._parts(container, ("r", "oMath")):
            if local_name(element) == "r":
                self._add_run(element, line)
                continue
            hidden = any(look_of(line.run | properties(run), line.ground).hidden for run in element.iter("{*}rPr"))
            look = look_of(line.run, line.ground)
            parent = element.getparent()
            gap = "\n" if parent is not None and local_name(parent) == "oMathPara" else ""
            line.spans.append(Span(gap + read_omml(element) + gap, look._replace(hidden=hidden or look.hidden)))

    def _add_run(self, element: Element, line: _Line) -> None:
        own = properties(child(element, "rPr"))
        run = line.run | (self._styles[own["rStyle"]].run if "rStyle" in own else {}) | own
        look = look_of(run, line.ground)
        if "position" in run and not look.script:
            look = look._replace(script=_shift(element, run, look, line))
        for part in element:
            name = local_name(part)
            if name == "fldChar":
                self._follow_field(attribute(part, "fldCharType"))
            elif name == "rPr" or any(self._fields):
                continue
            elif name in ("footnoteReference", "endnoteReference"):
                self._add_note(part, line, look.hidden)
            elif name == "ruby":
                self.missed["ruby"] += 1
                for base in children(part, "rubyBase"):
                    self._add_runs(base, line)
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                formula = self._drawing(part, line, look.hidden)
                line.spans.append(Span(formula, look) if formula else _inline_picture(part, look))
            elif text := self._characters(name, part, run):
                line.spans.append(Span(text, look))

    def _follow_field(self, event: str) -> None:
        if event == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if event == "separate" else []

    def _characters(self, name: str, part: Element, run: Properties) -> str:
        if name == "t":
            return in_font((part.text or "").replace("\n", " "), run.get("rFonts", ""))
        if name == "sym":
            code = attribute(part, "char")
            is_code = len(code) == 4 and all(digit in "0123456789abcdefABCDEF" for digit in code)
            return in_font(chr(int(code, 16)), attribute(part, "font")) if is_code else ""
        self.missed["comment"] += name == "commentReference"
        return " " if name == "br" and attribute(part, "type") in ("page", "column") else _CHARACTERS.get(name, "")

    def _add_note(self, reference: Element, line: _Line, hidden: bool) -> None:
        kind = local_name(reference).removesuffix("Reference")
        note = self._notes.pop((kind, attribute(reference, "id")), None)
        if note is None:
            return
        mark = []
        if attribute(reference, "customMarkFollows") not in ("1", "true", "on"):
            self._counts[kind] += 1
            look = look_of(line.run, line.ground)._replace(script="^", hidden=hidden)
            mark = [Span(numeral(self._counts[kind], "1" if kind == "footnote" else "i"), look)]
        line.spans += mark
        blocks = self._apart(note, line.ground, hidden)
        for at, block in enumerate(block for block in blocks if isinstance(block, Paragraph)):
            block.spans[:0] = [] if at else [*mark, Span(" ")]
            block.role, block.level = "note", 0
        line.after += blocks

    def _drawing(self, drawing: Element, line: _Line, hidden: bool) -> str:
        """Set the words of any text boxes after the paragraph, and return what stands for the drawing in it."""
        shown = _first_alternative(drawing)
        for box in self._parts(shown, ("txbxContent",)):
            # A box may be filled, or lie over anything.
            line.after += self._apart(box, None, hidden)
        kinds = (attribute(graphic, "uri") for graphic in shown.iter("{*}graphicData"))
        self.missed["diagram"] += any(kind.endswith(("/diagram", "/chart")) for kind in kinds)
        programs = (attribute(embedded, "ProgID") for embedded in shown.iter("{*}OLEObject"))
        is_formula = any(program.startswith(("Equation", "MathType")) for program in programs)
        self.missed["formula"] += is_formula
        return MISSING_FORMULA if is_formula else ""

    def _apart(self, container: Element, ground: Colour | None, hidden: bool) -> list[Block]:
        fields, self._fields = self._fields, []
        blocks = self.read(container, ground)
        self._fields = fields
        for block in blocks if hidden else ():
            cells = [cell for row in block.rows for cell in row] if isinstance(block, Table) else []
            for spans in [block.spans] if isinstance(block, Paragraph) else cells:
                spans[:] = [Span(text, look._replace(hidden=True)) for text, look in spans]
        return blocks

    def _table(self, table: Element, ground: Colour | None) -> list[Block]:
        settings = properties(child(table, "tblPr"))
        ground = colour(settings.get("shd")) or (
            None if self._styles[settings.get("tblStyle", "")].is_shaded else ground
        )
        rows = []
        has_header = False
        for row in self._parts(table, ("tr",)):
            row_settings = properties(child(row, "trPr"))
            if "del" in row_settings:
                self.missed["deletion"] += 1
                continue
            has_header |= is_on(row_settings, "tblHeader")
            skipped = integer(row_settings.get("gridBefore", ""))
            cells = [Cell(columns=skipped)] if skipped > 0 else []
            for cell in self._parts(row, ("tc",)):
                own = properties(child(cell, "tcPr"))
                outer, self._pictures = self._pictures, []
                blocks = self.read(cell, colour(own.get("shd")) or ground)
                blocks = [block for block in blocks if not isinstance(block, Paragraph) or has_text(block.spans)]
                cells.append(Cell(blocks, max(integer(own.get("gridSpan", ""), 1), 1), pictures=self._pictures))
                self._pictures = outer
            rows.append(cells)
        return table_blocks(rows, has_header=has_header)


def _shift(element: Element, run: Properties, look: Look, line: _Line) -> str:
    """Whether a run that is raised or lowered by hand is a script: it is smaller, or short and moved far."""
    half_points = integer(run["position"]) - integer(line.run.get("position", ""))
    text = "".join(part.text or "" for part in children(element, "t"))
    if abs(half_points) < 2 or not (text or child(element, "sym") is not None):
        return ""
    before = next((span.look for span in reversed(line.spans[-9:]) if span.text and not span.look.script), None)
    size = (before or look_of(line.run, line.ground)).size
    is_far = before is not None and look.size == size and abs(half_points) >= size / 2 and len(text) <= 4
    return ("^" if half_points > 0 else "_") if look.size < size or is_far else ""


def _first_alternative(drawing: Element) -> Element:
    return drawing[0] if local_name(drawing) == "AlternateContent" and len(drawing) else drawing


def _inline_picture(drawing: Element, look: Look) -> Span:
    """What stands for a picture that is set in the line. One that floats is no part of a sentence."""
    shown = _first_alternative(drawing)
    if not look.hidden and next(shown.iter("{*}txbxContent"), None) is None:
        for inline in shown.iter("{*}inline"):
            names, height = child(inline, "docPr"), integer(attribute(child(inline, "extent"), "cy")) / _EMUS
            description = attribute(names, "descr") or attribute(names, "title")
            return picture_span(description, look, is_doubtful=height > TALLEST_SIGN)
        for shape in shown.iter("{*}shape"):
            style = attribute(shape, "style").replace(" ", "")
            if child(shape, "imagedata") is not None and "position:absolute" not in style:
                points = re.search(r"height:(\d{1,5})[\d.]*pt", style)
                is_large = points is not None and int(points[1]) > TALLEST_SIGN
                return picture_span(attribute(shape, "alt"), look, is_doubtful=is_large)
    return Span("", look)
