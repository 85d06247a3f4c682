"""Reading a Rich Text file, as it stands once its tracked changes are accepted."""

import re
import sys
from collections import Counter
from copy import copy
from itertools import groupby
from pathlib import Path

from litgit.convert.document import ConversionError, Document, Heartbeat, ReadOptions
from litgit.convert.refusals import too_deep, too_much_text
from litgit.convert.structured.characters import in_font, is_monospaced
from litgit.convert.structured.composing import bounded_depth, compose_document, missed_warnings
from litgit.convert.structured.formulas import MISSING_FORMULA
from litgit.convert.structured.headings import infer_headings
from litgit.convert.structured.listings import join_code
from litgit.convert.structured.model import WHITE, Block, Colour, Look, Paragraph, Role, Span, has_text, is_illegible
from litgit.convert.structured.rtf.flow import Flow
from litgit.convert.structured.rtf.header import Font, Header
from litgit.convert.structured.rtf.math import Equation, whole_characters
from litgit.convert.structured.rtf.pictures import Picture
from litgit.convert.structured.rtf.state import (
    CHARACTER_SETS,
    CHARACTERS,
    GATHERED,
    INFO,
    READ_ANYWAY,
    SCRIPTS,
    SETTINGS,
    SKIPPED,
    TABLES,
    State,
)
from litgit.convert.structured.rtf.tokens import code_page_encoding, decoded, tokens, unescaped, with_utf8_escaped
from litgit.convert.structured.word_styles import LONGEST_HEADING, heading_level, style_role
from litgit.convert.symbol_font import PRIVATE_SYMBOLS
from litgit.corpus.settings import Limits

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,5}) .*?\\f "([^"]*)"')


def read_rtf(path: Path, options: ReadOptions, heartbeat: Heartbeat) -> Document:
    data = path.read_bytes()
    start = _START.match(data)
    if start is None:
        raise ConversionError("is not RTF: it does not begin with {\\rtf" if data else "is empty")
    reader = _Reader(options.limits)
    with bounded_depth(options.limits):
        blocks = join_code(reader.read(with_utf8_escaped(data[start.end() :]), heartbeat))
    infer_headings(blocks)
    warnings = [*reader.warnings, *missed_warnings(reader.missed)]
    return compose_document("rtf", blocks, reader.metadata, warnings, options.limits, heartbeat)


class _Reader:
    def __init__(self, limits: Limits) -> None:
        self.metadata: dict[str, tuple[str, ...]] = {}
        self.warnings: list[str] = []
        self.missed: Counter[str] = Counter()
        self._limits = limits
        self._header = Header()
        self._state = State()
        self._outer: list[State] = []
        self._flows = [Flow()]
        self._encoding = "cp1252"
        self._default_font = 0
        self._is_optional = False
        self._bytes = bytearray()  # a character's bytes may come in several tokens
        self._to_skip = 0
        self._notes = 0
        self._equation = Equation()
        self._characters = 0
        self._cell_ground: Colour | None = None
        self._symbol = ""  # from a field's instruction, for a field that stores no result
        self._picture: Picture | None = None

    def read(self, data: bytes, heartbeat: Heartbeat) -> list[Block]:
        for count, token in enumerate(tokens(data)):
            if count % 50_000 == 0:
                heartbeat()
            if token[0] == "text":
                self._take_bytes(token[1])
                continue
            if self._bytes:
                self._decode_bytes()
            if token[0] == "word":
                self._word(token[1], token[2])
            elif token[0] == "{":
                self._open_group()
            elif self._outer:
                self._close_group()
        self._decode_bytes()
        if self._outer:
            self.warnings.append("ends before its last closing brace, so it may be cut short; check the text's end")
        while self._outer:
            self._close_group()
        self._end_flow()
        return self._flows[0].blocks

    def _open_group(self) -> None:
        if len(self._outer) >= self._limits.nesting:
            raise too_deep(self._limits)
        self._outer.append(self._state)
        self._state = copy(self._state)
        self._to_skip = 0

    def _close_group(self) -> None:
        closed, outer = self._state, self._outer[-1]
        if closed.flow is not outer.flow or len(self._outer) == 1:
            self._end_flow()
        if closed.flow is not outer.flow:
            blocks = self._flows.pop().blocks
            for block in blocks if closed.destination == "footnote" else ():
                if isinstance(block, Paragraph):
                    block.role, block.level = "note", 0
            self._flows[-1].after += blocks
        self._state = self._outer.pop()
        self._to_skip, self._is_optional = 0, False
        if self._picture:
            self._end_picture_group(self._picture)
        if closed.gathered is not outer.gathered:
            self._use_gathered(closed.destination, whole_characters("".join(closed.gathered or ())))
        elif closed.math is not None and outer.math is None:
            look = self._look()._replace(hidden=self._equation.has_hidden)
            self._flows[-1].spans.append(Span(self._equation.written(), look))
        elif closed.destination == "field" != outer.destination:
            self._add(self._symbol)

    def _end_picture_group(self, picture: Picture) -> None:
        picture.end_group()
        if len(self._outer) >= picture.depth:
            return
        self._picture = None
        state, spans, look = self._state, self._flows[-1].spans, self._look()
        is_text = state.gathered is None and state.math is None and state.destination not in ("info", *TABLES)
        # An equation object is followed by its own picture.
        if is_text and not (state.deleted or look.hidden or (spans and spans[-1].text == MISSING_FORMULA)):
            spans.append(picture.span(look))

    def _use_gathered(self, destination: str, text: str) -> None:
        if destination in INFO and text.strip():
            self.metadata[destination] = (text.strip(),)
        elif destination in ("listtext", "pntext"):
            self._flows[-1].label = text[:60]
        elif destination == "fldinst" and (symbol := _SYMBOL_FIELD.match(text)):
            self._symbol = in_font(chr(int(symbol[1])), symbol[2])
        elif destination == "objclass" and text.startswith("Equation"):
            self.missed["formula"] += 1
            self._add(MISSING_FORMULA)

    def _word(self, word: str, number: int | None) -> None:
        state = self._state
        is_optional, self._is_optional = self._is_optional, word == "*"
        if self._picture:
            self._picture.add_word(word, number or 0)
        if state.destination == "skipped" or word == "*":
            return
        if self._to_skip and word != "u":
            self._to_skip -= 1
            if word in CHARACTERS:
                return
        if word in SKIPPED or (is_optional and word not in READ_ANYWAY):
            self.missed["comment"] += word == "annotation"
            self._picture = Picture(len(self._outer)) if word == "pict" else None
            state.destination = "skipped"
        elif word == "u":
            # Some programs write a character beyond U+FFFF whole.
            code = number if number is not None and 0 <= number <= sys.maxunicode else (number or 0) % 0x10000
            self._add(in_font(chr(code), self._font.name) if code >= PRIVATE_SYMBOLS else chr(code))
            self._to_skip = state.fallback_length
        elif (
            word.startswith("m")
            and self._outer
            and (state.math is not None or word in ("mmath", "moMath", "moMathPara"))
        ):
            self._math_word(word, number)
        elif state.destination in TABLES and word != "uc":
            self._header.add_word(state.destination, word, number or 0)
        elif word in SETTINGS:
            self.missed["deletion"] += word == "deleted" and number != 0
            setattr(state, SETTINGS[word], 1 if number is None else number)
        elif word in CHARACTERS:
            self._add(CHARACTERS[word])
        elif word in SCRIPTS:
            state.script = "" if number == 0 else SCRIPTS[word]
        else:
            self._enter(word)
            self._set(word, number or 0)
            self._shape_row(word, number or 0)
            self._end(word)

    def _math_word(self, word: str, number: int | None) -> None:
        state = self._state
        if state.math is None:
            self._equation = Equation()
            state.math = self._equation.root
        else:
            opens_group = state.math is self._outer[-1].math
            state.math = self._equation.add_word(word, number, state.math, opens_group=opens_group)

    def _enter(self, word: str) -> None:
        """Follow a word that says where the group's text goes."""
        state = self._state
        is_new_group = bool(self._outer) and state.flow is self._outer[-1].flow
        if word in TABLES or word in ("info", "field"):
            state.destination = word if word != "field" or state.destination == "text" else state.destination
        elif word in GATHERED:
            state.destination, state.gathered = word, []
        elif word == "upr":
            # Its first group repeats, in a code page, what its second has in Unicode.
            state.destination = "info"
        elif word == "ud":
            state.destination = "text"
        elif word in ("footnote", "shptxt", "dptxbxtext") and is_new_group:
            state.destination, state.flow, state.gathered = word, Flow(), self._outer[-1].gathered
            state.script, state.in_table = "", 0
            self._flows.append(state.flow)

    def _set(self, word: str, number: int) -> None:
        match word:
            case "plain":
                self._state.reset_characters()
            case "pard":
                self._state.reset_paragraph()
            case "ansicpg":
                self._encoding = code_page_encoding(number) or self._encoding
            case "mac" | "pc" | "pca":
                self._encoding = CHARACTER_SETS[word]
            case "deff":
                self._default_font = number
            case "dbch" | "loch" | "hich":
                self._state.is_double_byte = word == "dbch"
            case "chftn":
                self._add_note_number()

    def _shape_row(self, word: str, number: int) -> None:
        flow = self._flows[-1]
        match word:
            case "trowd":
                flow.edges, flow.grounds = [], []
            case "clcbpat":
                self._cell_ground = self._header.ground(number)
            case "cellx":
                flow.edges.append(number)
                flow.grounds.append(self._cell_ground)
                self._cell_ground = None

    def _add_note_number(self) -> None:
        state = self._state
        self._notes += state.destination != "footnote"
        before, state.script = state.script, "^"
        self._add(str(self._notes))
        state.script = before

    def _end(self, word: str) -> None:
        flow = self._flows[-1]
        if self._state.gathered is not None or self._state.destination == "info":
            return
        if word in ("par", "sect") and not self._state.deleted:
            flow.end_paragraph(self._paragraph(), in_table=self._state.in_table > 0)
        elif word == "cell":
            flow.end_paragraph(self._paragraph(), in_table=True)
            flow.end_cell()
        elif word == "row":
            flow.end_row()

    def _end_flow(self) -> None:
        flow = self._flows[-1]
        if has_text(flow.spans) or flow.after:
            flow.end_paragraph(self._paragraph(), in_table=False)
        flow.end_table()

    def _paragraph(self) -> Paragraph:
        """The open paragraph's form, from its style and the styles that this is based on."""
        state, flow = self._state, self._flows[-1]
        flow.spans = _joined(flow.spans)
        styles = self._header.lineage(state.style)
        role: Role = (style_role(styles[0].name) if styles else None) or "prose"
        outlines = [state.outline]
        for style in styles if role == "prose" else ():
            outlines.append(heading_level(style.name) - 1 if heading_level(style.name) else style.outline)
        outline = next((outline for outline in outlines if outline is not None), -1)
        level = 1 if role == "title" else outline + 1 if 0 <= outline < 9 else 0
        is_long = sum(len(span.text) for span in flow.spans) > LONGEST_HEADING
        return Paragraph([], role, 0 if is_long else level, depth=state.depth + 1)

    @property
    def _font(self) -> Font:
        if self._state.destination == "fonttbl":
            return Font(encoding=self._header.font.encoding)
        return self._header.fonts.get(self._default_font if self._state.font is None else self._state.font) or Font()

    def _take_bytes(self, text: bytes) -> None:
        if self._state.destination == "skipped":
            if self._picture:
                self._picture.add_bytes(text, self._encoding)
            return
        data = unescaped(text)
        skipped = min(self._to_skip, len(data))
        self._to_skip -= skipped
        self._bytes += data[skipped:]

    def _decode_bytes(self) -> None:
        font = self._font
        if self._state.destination in (*INFO, "stylesheet"):
            font = Font()
        encoding = font.encoding or self._encoding
        # Word keeps to a Western font's character set. Simpler programs give every font that one, and mean the file's.
        if font.is_western and self._encoding in self._header.encodings and not self._state.is_double_byte:
            encoding = "cp1252"
        text = decoded(bytes(self._bytes), encoding, font.name)
        self._bytes.clear()
        self.missed["character"] += text.count("\ufffd") if self._state.destination not in TABLES else 0
        self._add(text)

    def _add(self, text: str) -> None:
        state = self._state
        if state.destination in TABLES:
            self._header.add_text(state.destination, text)
        elif state.gathered is not None:
            state.gathered.append(text)
        elif state.math is not None:
            self._equation.add_text("" if state.deleted else text, state.math, hidden=self._look().hidden)
        elif text and state.destination not in ("info", "skipped") and not state.deleted:
            self._symbol = ""
            self._characters += len(text)
            if self._characters > self._limits.text_bytes:
                raise too_much_text(self._limits)
            self._flows[-1].spans.append(Span(text, self._look()))

    def _look(self) -> Look:
        state, header = self._state, self._header
        cell = self._flows[-1].cell_ground if state.in_table else None
        page = WHITE if state.destination not in ("shptxt", "dptxbxtext") else None
        ground = header.ground(state.marker) or header.ground(state.shading) or cell or page
        size = state.half_points / 2 or 12  # word processors ignore a size of nought
        hidden = bool(state.hidden) or is_illegible(size, header.colour(state.ink), ground)
        return Look(size, bool(state.bold), state.script, hidden, is_monospaced(self._font.name), bool(state.struck))


def _joined(spans: list[Span]) -> list[Span]:
    """One span for each stretch in one look."""
    return [
        Span(whole_characters("".join(s.text for s in run)), look) for look, run in groupby(spans, lambda s: s.look)
    ]
