"""What RTF's control words mean, and the state that they set."""

from dataclasses import dataclass

from litgit.convert.structured.rtf.flow import Flow
from litgit.convert.structured.xml_parts import Element

TABLES = ("fonttbl", "colortbl", "stylesheet")
INFO = ("title", "author", "keywords")
GATHERED = (*INFO, "listtext", "pntext", "fldinst", "objclass")
SKIPPED = frozenset(
    "pict nonshppict header headerl headerr headerf footer footerl footerr footerf listtable listoverridetable "
    "revtbl filetbl xe tc txe rxe pn pntxta pntxtb sp shprslt nonesttables objdata annotation ftnsep ftnsepc ftncn "
    "mmathPict aftnsep aftnsepc aftncn template bkmkstart bkmkend".split()
)
# Groups that are marked as optional, and hold text.
READ_ANYWAY = frozenset("footnote shpinst shptxt do dptxbxtext ud fldinst objclass nesttableprops listtext".split())
READ_ANYWAY |= {"cs", "shppict", "moMath", "moMathPara"}
CHARACTERS = dict(zip("emdash endash bullet lquote rquote ldblquote rdblquote".split(), "—–•‘’“”", strict=True))
CHARACTERS |= {"line": "\n", "nestrow": "\n", "tab": "\t", "_": "-", "zwj": "\u200d", "zwnj": "\u200c"}
CHARACTERS |= dict.fromkeys("~ emspace enspace qmspace page column nestcell".split(), " ")
CHARACTER_SETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
# The words that set a number or a switch, and the field of `State` that holds it.
SETTINGS = {"f": "font", "fs": "half_points", "b": "bold", "v": "hidden", "deleted": "deleted", "cf": "ink"}
SETTINGS |= {"highlight": "marker", "chcbpat": "marker", "cb": "marker", "cbpat": "shading", "uc": "fallback_length"}
SETTINGS |= {"strike": "struck", "striked": "struck"}
SETTINGS |= {"s": "style", "outlinelevel": "outline", "ilvl": "depth", "intbl": "in_table", "itap": "in_table"}
SCRIPTS = {"super": "^", "up": "^", "sub": "_", "dn": "_", "nosupersub": ""}


@dataclass(slots=True)
class State:
    """What a group inherits from the one around it."""

    destination: str = "text"
    flow: Flow | None = None  # set in the group that opens a note or a text box
    gathered: list[str] | None = None
    math: Element | None = None
    is_double_byte: bool = False
    struck: int = 0
    fallback_length: int = 1
    font: int | None = None
    half_points: int = 24
    bold: int = 0
    hidden: int = 0
    deleted: int = 0
    script: str = ""
    ink: int = -1
    marker: int = -1
    shading: int = -1
    style: int = 0
    outline: int | None = None
    depth: int = 0
    in_table: int = 0

    def reset_characters(self) -> None:
        self.font, self.half_points, self.script = None, 24, ""
        self.bold = self.struck = self.hidden = self.deleted = 0
        self.ink = self.marker = -1

    def reset_paragraph(self) -> None:
        self.style = self.depth = self.in_table = 0
        self.outline, self.shading = None, -1
