"""Elements that are not read as they stand: formulas, pictures, notes and a page's controls."""

import re

from litgit.convert.structured.formulas import MISSING_FORMULA, from_tex
from litgit.convert.structured.html.looks import picture_height
from litgit.convert.structured.html.mathml import read_mathml
from litgit.convert.structured.html.tree import Node
from litgit.convert.structured.model import Look, Span
from litgit.convert.structured.pictures import TALLEST_SIGN, picture_span

_NOT_TEXT = frozenset(
    "head title style meta link rp rtc select datalist textarea input iframe noembed audio video canvas map desc "
    "metadata defs symbol xml".split()
)
_PAGE_BREAKS = frozenset({"pagebreak", "doc-pagebreak", "pagenum", "x-ebookmaker-pageno"})
_BACK_LINKS = frozenset({"backlink", "doc-backlink", "footnote-back", "headerlink", "mw-cite-backlink"})
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-?reader|element-invisible|show-for-sr|offscreen")
_NOTES = frozenset({"footnote", "doc-footnote", "sidenote", "marginnote", "ltx_note_outer"})
# These hold one formula in several forms: for the eye, for screen readers and as source.
_FORMULA_WRAPPERS = frozenset({"mwe-math-element", "katex", "inline-formula", "disp-formula", "alternatives"})
# MathJax 2 draws a formula beside the script that holds its source.
_DRAWN_FORMULAS = frozenset(
    "mathjax mathjax_preview mathjax_display mathjax_svg mathjax_svg_display mathjax_chtml mjxc-display".split()
)
_FORMULA_PICTURE = re.compile(r"math|(?<![a-z])(?:la)?tex(?![a-z])|formula|equation|(?<![a-z])(?:i?eqn?|ieq)(?![a-z])")
_TEX = re.compile(r"^\$.*\$$|\\[a-zA-Z]{2,}[{ _^]|[\^_]\{")
_PAGE_NUMBER = re.compile(r"[\W\d]*+(?:(?:pg|page|p)(?![a-z]))?[\W\divxlc]*+")
_LINK_SIGN = re.compile(r"\s*[#¶↩↑🔗]\W?\s*")
_MOST_WORDS_IN_A_COPY = 12


def is_furniture(node: Node) -> bool:
    """Whether the element is no part of the text, as a control, a ruby gloss or a printed page's number is not."""
    if node.tag in _NOT_TEXT or (node.tag == "script" and not node.get("type").startswith("math/")):
        return True
    if node.tag == "a" and len(node.children) == 1 and _LINK_SIGN.fullmatch(node.text):
        return "#" in node.get("href")
    if node.tag == "noscript":
        return len(node.text.strip()) < 300 and re.search("(?i)javascript|browser", node.text) is not None
    if not node.attributes or not (kinds := node.kinds):
        return False
    if not _DRAWN_FORMULAS.isdisjoint(kinds) and node.tag != "mjx-container":
        return node.get("id").startswith("MathJax-") or "mathjax_preview" in kinds
    if not _PAGE_BREAKS.isdisjoint(kinds):
        return _PAGE_NUMBER.fullmatch(node.opening(200).lower()) is not None
    if not _BACK_LINKS.isdisjoint(kinds):
        # One that holds a number is the note's own.
        return re.fullmatch(r"\W*|\s*\^[\sa-z]*", node.opening(200)) is not None
    return bool(_FOR_SCREEN_READERS.search(node.get("class"))) and len(node.text.split()) < 5 and not _has_math(node)


def is_note(node: Node) -> bool:
    """Whether the element holds a note's words, rather than the mark that refers to them."""
    return node.tag != "a" and not _NOTES.isdisjoint(node.kinds) and len(node.text.strip()) > 6


def formula_in(node: Node) -> str | None:
    """The formula that the element is, once; None if it is no formula."""
    if node.tag == "math":
        return read_mathml(node)
    if node.tag == "script":
        code = node.text
        return from_tex(code) if "tex" in node.get("type") else " ".join(re.sub(r"<[^<>]*>", " ", code).split())
    if node.tag not in ("mjx-container", "epub:switch") and _FORMULA_WRAPPERS.isdisjoint(node.kinds):
        return None
    copies = [inner for inner in node.walk() if inner.tag == "math"]
    if len(copies) != 1:
        return None
    formula = " ".join(
        [read_mathml(copies[0]), *(inner.text.strip() for inner in node.walk() if "label" in inner.kinds)]
    )
    beside = "".join(node.text.replace(copies[0].text, "", 1).split())
    is_drawn = "katex" in node.kinds or node.tag in ("mjx-container", "epub:switch")
    # Anything more than a formula and its copies is read as it stands, so that what is hidden in it is marked.
    is_bare = len(beside) <= 2 * len(formula) + 20 if is_drawn else beside in "".join(formula.split())
    return formula if is_bare and len(re.findall(r"[^\W\d_]{3} ", formula)) <= _MOST_WORDS_IN_A_COPY else None


def picture_text(picture: Node, *, in_heading: bool) -> str:
    """The text that a picture stands for: a formula, a letter or a heading."""
    text = " ".join(picture.get("alt").split())
    name = picture.get("src")[-200:].rpartition("/")[2] if not picture.get("src").startswith("data:") else ""
    if _TEX.search(text):
        return from_tex(text)
    if _FORMULA_PICTURE.search(f"{picture.get('class')} {name}".lower()):
        says_nothing = not text or re.fullmatch(r"(?i)(?:inline |math\w* )?(?:formula|equation|image|math)\W*\d*", text)
        return MISSING_FORMULA if says_nothing else text
    return text if len(text) == 1 or "gaiji" in picture.kinds or (in_heading and len(text) < 200) else ""


def inline_picture(picture: Node, look: Look, *, in_link: bool) -> Span | None:
    """What stands for any other picture, unless it is a spacer or floats beside the text."""
    height = picture_height(picture)
    description = picture.get("alt") or picture.get("aria-label") or picture.get("title")
    is_spacer = not description.strip() and (picture.get("width") in ("0", "1") or (height is not None and height < 1))
    is_apart = picture.get("align").lower() in ("left", "right") or picture.style.get("display") == "block"
    if is_spacer or is_apart or look.hidden:
        return None
    is_ornament = "alt" in picture.attributes and not description.strip() and "icon" in picture.get("class")
    return picture_span(description, look, is_doubtful=in_link or is_ornament or (height or 0) > TALLEST_SIGN)


def _has_math(node: Node) -> bool:
    return any(inner.tag == "math" for inner in node.walk())
