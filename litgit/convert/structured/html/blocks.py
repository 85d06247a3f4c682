"""Walking a page's tree to gather its paragraphs, lists and tables."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace

from litgit.convert.document import Heartbeat
from litgit.convert.structured.characters import in_font
from litgit.convert.structured.formulas import MISSING_FORMULA
from litgit.convert.structured.html.inline import formula_in, inline_picture, is_furniture, is_note, picture_text
from litgit.convert.structured.html.looks import Setting, setting_of
from litgit.convert.structured.html.tree import Node
from litgit.convert.structured.model import Anchor, Block, Cell, Paragraph, Role, Span, has_text
from litgit.convert.structured.numbering import integer, item_label, numeral
from litgit.convert.structured.pictures import is_worded, settle_pictures
from litgit.convert.structured.tables import table_blocks
from litgit.text.sentences import UNSPACED, ends_in_stop

_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol p plaintext pre section "
    "summary table tbody td tfoot th thead tr ul xmp mbp:pagebreak".split()
)
_ROLES: dict[str, Role] = {"caption": "caption", "figcaption": "caption"}
_ROLES |= dict.fromkeys(("pre", "listing", "xmp", "plaintext"), "code")
_LONGEST_HEADING = 200
_CLASS_ROLES: dict[str, Role] = {"msotitle": "title", "msosubtitle": "subtitle", "msocaption": "caption"}
_NUMBERING = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_NUMBERING |= {"lower-roman": "i", "upper-roman": "I"}
_MARKUP_LINE_END = re.compile(r"(?<![ \t])[ \t]*+[\r\n][ \t\r\n]*+")
# It stands for a line end of the markup until the characters on both sides are known. The parser leaves none.
_SOFT_BREAK = "\r"


@dataclass
class _Numbering:
    system: str | None  # None for bullets
    next: int = 1
    step: int = 1


@dataclass(frozen=True)
class _Context:
    setting: Setting = field(default_factory=Setting)
    role: Role = "prose"
    level: int = 0
    depth: int = 0
    numbering: _Numbering | None = None
    is_pictured: bool = False  # in a heading that is nothing but a picture
    in_link: bool = False


@dataclass
class _Flow:
    """Where text is going: the page, a cell or a note."""

    blocks: list[Block] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    context: _Context = field(default_factory=_Context)  # that of the open paragraph
    label: str = ""
    mark: str = ""  # of a note that does not print its own
    notes: list[Block] = field(default_factory=list)  # they wait for the end of the open paragraph
    pictures: list[Span] = field(default_factory=list)  # those that had a paragraph to themselves


# Each step hands back the elements to visit next, so that the depth of a page is not that of Python's stack.
_Steps = Iterator[tuple[Node, _Context]]


class PageReader:
    """`anchors` are the ids to mark with an `Anchor`. `missed` counts what had no text to give."""

    def __init__(self, heartbeat: Heartbeat, anchors: Container[str] = ()) -> None:
        self.missed: Counter[str] = Counter()
        self._heartbeat = heartbeat
        self._anchors = anchors
        self._flow = _Flow()
        self._marks: dict[str, str] = {}

    def read(self, root: Node) -> list[Block]:
        stack = [self._element(root, _Context())]
        count = 0
        while stack:
            step = next(stack[-1], None)
            if step is None:
                stack.pop()
                continue
            stack.append(self._element(*step))
            count += 1
            if count % 5_000 == 0:
                self._heartbeat()
        self._end_paragraph()
        return self._flow.blocks

    def _element(self, node: Node, outer: _Context) -> _Steps:
        is_block = _is_block(node) and not (outer.level and node.tag != "p" and _is_short(node))
        if is_block and outer.role != "code" and not self._interrupts(node):
            self._end_paragraph()
        self._mark_anchor(node)
        if node.tag == "rt":
            self.missed["ruby"] += 1
        if node.tag == "rt" or is_furniture(node):
            return
        mark = self._note_mark(node)
        setting = setting_of(node, outer.setting)
        context = outer if setting is outer.setting else replace(outer, setting=setting)
        if self._add_leaf(node, outer, context):
            return
        if (is_note(node) and is_worded(self._flow.spans)) or (is_block and self._interrupts(node)):
            note = replace(context, role="note", level=0, setting=_on_the_line(setting))
            yield from self._apart(node, note, _Flow(self._flow.notes))
        elif not is_block:
            gap = " " if _is_block(node) or node.tag == "text" else ""
            self._add(gap, context)
            is_button = node.tag in ("a", "button") and any(isinstance(child, Node) for child in node.children)
            yield from self._contents(node, replace(context, in_link=True) if is_button else context)
            self._add(gap, context)
        elif outer.role == "code":
            yield from self._code_line(node, context)
        elif node.tag == "table":
            yield from self._table(node, context)
        else:
            self._flow.mark = mark or self._flow.mark
            yield from self._contents(node, self._block_context(node, context))
            self._end_paragraph()
            if node.tag == "li":
                self._flow.label = ""

    def _note_mark(self, node: Node) -> str:
        """The mark that refers to this element, if it is one of an e-book's pop-up notes."""
        if node.tag == "a" and not {"noteref", "doc-noteref"}.isdisjoint(node.kinds):
            self._marks[node.get("href").partition("#")[2]] = node.text.strip()[:10]
        if node.tag != "aside" or not node.get("id") or node.get("id") not in self._marks:
            return ""
        # A reading system shows it on request, so it is not hidden from the reader.
        node.style.pop("display", None)
        node.attributes.pop("hidden", None)
        mark = self._marks[node.get("id")]
        return "" if mark.strip("[]()") in node.text.strip()[:12] else mark

    def _interrupts(self, node: Node) -> bool:
        """Whether this is a figure or an aside that stands in the middle of a sentence."""
        if node.tag not in ("figure", "aside") and not is_note(node):
            return False
        text = "".join(span.text for span in self._flow.spans[-20:] if not span.look.picture).strip()
        return bool(text) and not ends_in_stop(text)

    def _contents(self, node: Node, context: _Context) -> _Steps:
        for child in node.children:
            if isinstance(child, str):
                self._add_written_text(child.strip(" \t\n") if node.tag == "ruby" else child, context)
            else:
                yield child, context
        if node.tag == "q" and self._flow.spans:
            self._add("”", context)

    def _apart(self, node: Node, context: _Context, flow: _Flow) -> _Steps:
        """Read the element's contents into `flow`, leaving the open paragraph open."""
        outer, self._flow = self._flow, flow
        yield from self._contents(node, context)
        self._end_paragraph()
        self._flow = outer

    def _add_leaf(self, node: Node, outer: _Context, context: _Context) -> bool:
        """Add the element if it is read as a whole, and say whether it is."""
        if node.tag == "br":
            self._break_line(context)
        elif node.style.get("mso-list") == "ignore":
            font = next((inner.style["font-family"] for inner in node.walk() if "font-family" in inner.style), "")
            self._flow.label = item_label(in_font(node.opening(40), font))
        elif node.tag == "img":
            self._add_stand_in(node, picture_text(node, in_heading=outer.is_pictured), context)
        elif (formula := formula_in(node)) is not None:
            self._add_stand_in(node, formula, context)
        else:
            if node.tag == "q":
                self._add("“", context)
            return False
        return True

    def _add_stand_in(self, node: Node, text: str, context: _Context) -> None:
        """Add the text that stands for a picture or a formula."""
        self.missed["formula"] += text == MISSING_FORMULA
        gap = " " if node.get("display") == "block" or _is_block(node) else ""
        setting = context.setting
        if node.tag == "math" and any(setting_of(part, setting).look.hidden for part in node.walk()):
            context = replace(context, setting=setting._replace(look=setting.look._replace(hidden=True)))
        self._add(f"{gap}{text}{gap}", context)
        if node.tag == "img" and not text:
            self._add_picture(node, context)

    def _add_picture(self, node: Node, context: _Context) -> None:
        if span := inline_picture(node, context.setting.look, in_link=context.in_link):
            self._add(span.text, context)
            self._flow.spans[-1] = span

    def _block_context(self, node: Node, context: _Context) -> _Context:
        tag = node.tag
        if len(tag) == 2 and tag[0] == "h" and tag[1].isdigit():
            return replace(context, level=int(tag[1]), is_pictured=node.is_blank)
        if node.get("role") == "heading":
            return replace(context, level=min(max(integer(node.get("aria-level"), 2), 1), 6))
        if tag in ("ul", "ol", "menu", "dir"):
            return replace(context, level=0, depth=context.depth + 1, numbering=_numbering(node))
        if tag == "li":
            self._flow.label = _item_label(node, context.numbering)
        role = _ROLES.get(tag) or _CLASS_ROLES.get(node.get("class").lower())
        if context.setting.keeps_lines and context.setting.look.monospaced:
            role = "code"
        if role:
            return replace(context, role=role, level=int(role == "title"))
        # A paragraph inside a heading shows that the heading was never closed.
        return replace(context, level=0) if context.level and not _is_short(node) else context

    def _code_line(self, node: Node, context: _Context) -> _Steps:
        if self._flow.spans and not self._flow.spans[-1].text.endswith("\n") and node.tag not in ("td", "th"):
            self._add("\n", context)
        yield from self._contents(node, context)

    def _table(self, table: Node, context: _Context) -> _Steps:
        rows: list[list[Cell]] = []
        has_header = False
        context = replace(context, depth=0, level=0)
        for row, inside in _table_parts(table, context):
            if row.tag != "tr":
                yield row, inside
                continue
            self._mark_anchor(row)
            rows.append([])
            for node in (child for child in row.children if isinstance(child, Node) and not is_furniture(child)):
                self._mark_anchor(node)
                cell = Cell([], max(integer(node.get("colspan"), 1), 1), max(integer(node.get("rowspan"), 1), 1))
                flow = _Flow(cell.blocks, pictures=cell.pictures)
                yield from self._apart(node, replace(inside, setting=setting_of(node, inside.setting)), flow)
                has_header |= node.tag == "th"
                rows[-1].append(cell)
        is_layout = table.get("role") in ("presentation", "none")
        self._flow.blocks += table_blocks(rows, has_header=has_header, is_layout=is_layout)

    def _mark_anchor(self, node: Node) -> None:
        for name in {node.get("id"), node.get("name")}:
            if name and name in self._anchors:
                if "".join(span.text for span in self._flow.spans[-3:]).rstrip(" \r").endswith("\n"):
                    self._end_paragraph()
                self._flow.blocks.append(Anchor(name))

    def _add_written_text(self, text: str, context: _Context) -> None:
        if not context.setting.keeps_lines and context.role != "code" and ("\n" in text or "\r" in text):
            text = _MARKUP_LINE_END.sub(_SOFT_BREAK, text)
        self._add(in_font(text, context.setting.font.strip("\"' ")), context)

    def _add(self, text: str, context: _Context) -> None:
        flow = self._flow
        if not text or (not flow.spans and text.isspace() and context.role != "code"):
            return
        if not flow.spans:
            flow.context = context
            if flow.mark:
                flow.spans += [
                    Span(flow.mark, context.setting.look._replace(script="^")),
                    Span(" ", context.setting.look),
                ]
                flow.mark = ""
        flow.spans.append(Span(text, context.setting.look))

    def _break_line(self, context: _Context) -> None:
        last = next((span.text for span in reversed(self._flow.spans[-9:]) if span.text.strip(" \r\xa0")), "")
        if last == "\n" and context.role != "code" and not context.level:
            self._end_paragraph()
        else:
            self._add("\n", context)

    def _end_paragraph(self) -> None:
        flow, context = self._flow, self._flow.context
        flow.spans, alone = settle_pictures(flow.spans, is_heading=context.level > 0)
        flow.pictures += alone
        if has_text(flow.spans):
            level = context.level if sum(len(span.text) for span in flow.spans) < 3 * _LONGEST_HEADING else 0
            label = "" if level and flow.label == "-" else flow.label
            flow.blocks.append(Paragraph(_without_soft_breaks(flow.spans), context.role, level, label, context.depth))
            flow.label = ""
        flow.blocks += flow.notes
        flow.spans, flow.notes = [], []


def _is_block(node: Node) -> bool:
    display = node.style.get("display", "")
    if display.startswith("inline") and node.tag in ("div", "p"):
        return False
    is_set_apart = display == "block" and node.tag in ("span", "code", "cite")
    return node.tag in _BLOCKS or (is_set_apart and len(node.opening(3)) > 2)


def _is_short(node: Node) -> bool:
    return len(node.opening(_LONGEST_HEADING)) < _LONGEST_HEADING


def _on_the_line(setting: Setting) -> Setting:
    return setting._replace(look=setting.look._replace(script=""))


def _without_soft_breaks(spans: list[Span]) -> list[Span]:
    """A line end of the markup is a space, except between two characters of Chinese or Japanese."""
    whole = "".join(span.text for span in spans)
    if _SOFT_BREAK not in whole:
        return spans
    closed: set[int] = set()
    for run in re.finditer(f"{_SOFT_BREAK}+", whole) if not whole.isascii() else ():
        if run.start() and UNSPACED.match(whole, run.start() - 1) and UNSPACED.match(whole, run.end()):
            closed.update(range(*run.span()))
    joined, start = [], 0
    for text, look in spans:
        kept = "".join(c for at, c in enumerate(text, start) if at not in closed) if closed else text
        joined.append(Span(kept.replace(_SOFT_BREAK, " "), look))
        start += len(text)
    return joined


def _numbering(node: Node) -> _Numbering:
    style = node.style.get("list-style-type", "")
    if node.tag != "ol" or "none" in style:
        return _Numbering(None)
    system = _NUMBERING.get(style) or node.get("type")
    if "reversed" in node.attributes:
        items = sum(isinstance(child, Node) and child.tag == "li" for child in node.children)
        return _Numbering(system, integer(node.get("start"), items), -1)
    return _Numbering(system, integer(node.get("start"), 1))


def _item_label(item: Node, numbering: _Numbering | None) -> str:
    if numbering is None or numbering.system is None or "none" in item.style.get("list-style-type", ""):
        return "-"
    number = integer(item.get("value"), numbering.next)
    numbering.next = number + numbering.step
    return f"{numeral(number, numbering.system)}."


def _table_parts(table: Node, context: _Context) -> Iterator[tuple[Node, _Context]]:
    """The rows, and whatever else stands among them. A foot comes last wherever it is written."""
    parts = [child for child in table.children if isinstance(child, Node)]
    for part in sorted(parts, key=lambda part: part.tag == "tfoot"):
        if part.tag not in ("thead", "tbody", "tfoot"):
            yield part, context
            continue
        group = setting_of(part, context.setting)
        for row in (child for child in part.children if isinstance(child, Node)):
            yield row, replace(context, setting=setting_of(row, group) if row.tag == "tr" else group)
