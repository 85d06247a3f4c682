"""Front and back matter: the parts of a book that are not its chapters."""

import re
from collections.abc import Sequence

from litgit.text.markers import without_markers

_CONTENTS = (
    r"(?:(?:brief|detailed|short) )?(?:table of )?contents(?: at a glance| in detail)?|inhalt(?:sverzeichnis)?|sommaire"
    r"|table des matières|[ií]ndice(?: general)?|contenidos?|sum[aá]rio|sommario|inhoud(?:sopgave)?|obsah|spis treści"
    r"|innehåll|содержание|оглавление|目\s*[次录錄]|목차|차례|สารบัญ"
)
_WHOLE_TITLES = (
    r"cover|(?:half[ -]?)?title ?(?:page)?|imprint|(?:un)?copyright(?: page| notice)?|colophon|dedication|epigraphs?"
    r"|front ?matter|back ?matter|licen[cs]e|legal notices?|disclaimer|credits|contributors|errata|abstract|keywords"
    r"|(?:end|foot)? ?notes|(?:list of )?references(?: cited)?|works cited|(?:further|suggested|recommended) readings?"
    r"|(?:select(?:ed)? )?bibliogra\w+|glossa(?:ry|ire|rio|r)|(?:(?:general|subject|author|name|concept) )?index"
    r"|indices and tables|(?:list of )?(?:abbreviations|acronyms|illustrations)|change ?log|revision history|funding"
    r"|author details|authors?['’]?s? contributions|competing interests|conflicts? of interests?|declaration"
    r"|vorwort|geleitwort|danksagung|impressum|literatur|register|\w+verzeichnis|anmerkungen|bildquellen"
    r"|remerciements|avant-propos|résumé|références|agradecimi?entos|referencias|prefa[cz]ione?|prefácio|ringraziamenti"
    r"|voorwoord|předmluva|rejstřík|literatura|предисловие|(?:список )?литератур[аы]|указатель"
    r"|序文?|前言|まえがき|はしがき|あとがき|后记|謝辞|致谢|参考文献|索引|奥付|서문|참고 ?문헌|찾아보기|คำนำ|บรรณานุกรม"
)
_OPENINGS = (
    r"(?:(?:author|editor|translator)['’]?s?['’]? )?(?:pr[eé]face|foreword)|acknowledge?ments?|about the (?:\w+ )?"
    r"(?:authors?|editors?|reviewers?|publisher)|(?:advance )?praise for|also by|other books by|index of"
    r"|list of (?:figures|tables|symbols|contributors)|table des figures|liste des|gnu free documentation"
    r"|(?:the full )?project gutenberg|(?:solutions|answers) to|lösungen"
    r"|appendi(?:x|ces|ce)|apéndice|anhang|annexes?|anexos?|bijlage|приложение"
)
_IS_CONTENTS = re.compile(rf"[\W\d_]*(?:{_CONTENTS})[\W\d_]*", re.IGNORECASE)
_MATTER = re.compile(
    rf"[\W_]*(?:(?:{_CONTENTS}|{_WHOLE_TITLES})[\W\d_¹²³]*$|(?:{_OPENINGS})\b|付録|附[录錄]|부록|ภาคผนวก)",
    re.IGNORECASE,
)
_FRAME = re.compile(
    r"\W*(?:introdu[ck]\w+|prologue?|epilogue?|conclusi\w+|einleitung|einführung|schluss|введение|заключение)\b|[序終]章",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(?:\. ?\. ?\. ?|…|\t| {3})\s*(?:\d{1,4}|[ivxl]{1,6})[\s|]*$|(?:\. ?){6}\s*$")
_LEAST_ENTRIES = 5


def is_matter(title: str) -> bool:
    return bool(_MATTER.match(title))


def frames_the_chapters(title: str) -> bool:
    """An introduction or a conclusion, which books often leave unnumbered."""
    return bool(_FRAME.match(title))


def is_contents_entry(line: str) -> bool:
    """A text taken from a PDF may have the dots here, and the page's number on a later line."""
    return bool(_LEADER.search(line[-40:]))


def prints_contents(lines: Sequence[str]) -> bool:
    """By its heading, or by its rows of dots, in the book's first part."""
    opening = [without_markers(line) for line in lines[: max(400, len(lines) // 8)]]
    has_heading = any(len(line) < 60 and _IS_CONTENTS.fullmatch(line) for line in opening)
    return (
        has_heading
        or sum(".." in line.replace(" ", "") and is_contents_entry(line) for line in opening) >= _LEAST_ENTRIES
    )
