"""The words with which publishers label the parts of a work. None belongs to a field of study."""

import re
from functools import cached_property

from litgit.text.abstract_labels import ABSTRACT_WORDS, KEYWORD_WORDS

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
KANA = "\u3041-\u30fa\u30fc"
HANGUL = "\uac00-\ud7a3"

_ASCII = bytes(range(128))
_FIRST_CJK = "\u3000"
_CJK_LEAD_BYTE = re.compile(rb"[\xe3-\xed]|\xef[\xa4-\xab]")  # in UTF-8


class CjkPattern:
    """A pattern that matches only where there is CJK. It is slow to compile, so that waits until there is some."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._pattern)

    def match(self, text: str) -> re.Match[str] | None:
        return self._compiled.match(text) if text >= _FIRST_CJK else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(text) if _may_have_cjk(text) else None

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text) if _may_have_cjk(text) else None

    def findall(self, text: str) -> list[str]:
        return self._compiled.findall(text) if _may_have_cjk(text) else []


def _may_have_cjk(text: str) -> bool:
    if text.isascii():
        return False
    return _CJK_LEAD_BYTE.search(text.encode(errors="replace").translate(None, _ASCII)) is not None


CJK = CjkPattern(f"[{HAN}{KANA}{HANGUL}]")

# For text in lower case.
MONTH = (
    r"(?:jan(?:uary|uar|vier|eiro)?|feb(?:ruary|ruar|rero|braio)?|mar(?:ch|s|zo|ço)?|apr(?:il|ile)?|ma[yi]o?"
    r"|jun[eiy]?o?|jul[yi]?o?|aug(?:ust)?|sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?"
    r"|nov(?:ember|embre|iembre|embro)?|de[cz](?:ember|embro)?|février|märz|avril|juin|juillet|août|décembre|enero"
    r"|abril|agosto|diciembre|gennaio|maggio|giugno|luglio|settembre|ottobre|dicembre|fevereiro|junho|julho"
    r"|setembro|outubro|spring|summer|autumn|fall|winter)"
)

YEAR = re.compile(r"(?<![\d/.–-])(?:1[6-9]\d\d|20[0-6]\d)(?!\d|s\b|[-–e]\d{3}|\.\d{3})")
DATE_ALONE = re.compile(rf"(?:\d\d?\.? )?{MONTH}\.?,? (?:\d\d?(?:st|nd|rd|th)?,? )?(\d{{4}})")

_REFERENCE_WORDS = (
    r"references(?: and (?:links|notes)| cited)?|bibliograph(?:y|ie)|(?:literature|works) cited"
    r"|literatur(?:verzeichnis)?"
    r"|références|referencias|referências|bibliograf[ií]a|(?:список )?литератур[аы]|参考文献|참고문헌"
)
_SECTION_WORDS = (
    r"introduction|einleitung|introducción|introdução|introduzione|введение|引言|はじめに|서론|background|overview"
    r"|(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|preface|foreword|vorwort|acknowledge?ments?"
    r"|(?:materials and )?methods|results(?: and discussion)?|discussion|conclusions?|appendix|index|highlights"
    r"|a ?r ?t ?i ?c ?l ?e ?i ?n ?f ?o|article history|graphical abstract"
)

REFERENCES_HEADING = re.compile(rf"[\dIVX. ]{{0,6}}(?:{_REFERENCE_WORDS})[:.]?", re.IGNORECASE)
OTHER_WORKS_HEADING = re.compile(
    r"(?:articles )?you (?:may|might) (?:also )?(?:be interested in|like)|(?:related|recommended) (?:content|articles)",
    re.IGNORECASE,
)
SECTION_HEADING = re.compile(
    rf"(?:[\dIVX]{{1,3}}[. ]{{1,2}})?(?:{_SECTION_WORDS}|{_REFERENCE_WORDS}|{ABSTRACT_WORDS}|{KEYWORD_WORDS})[:.]?",
    re.IGNORECASE,
)
RUN_IN_LABEL = re.compile(
    rf"[\[【]?(?:{ABSTRACT_WORDS}|{KEYWORD_WORDS})(?: ?[:.：—–\]】]| (?-i:[A-Z]\w* [a-z]|[^\x00-\u2fff]))",
    re.IGNORECASE,
)

# What a journal prints above a title to say which of its sections the work is in. Matched against folded text.
GENRE = re.compile(
    r"(?:original|research|review|regular|short|brief|rapid|full|length|invited|special|technical|case|open|access"
    r"|scientific|working|discussion|conference|white|feature|articles?|papers?|reports?|letters?|communications?"
    r"|notes?|editorial|commentary|perspectives?|preprint|draft|manuscript|accepted|author|inpress|crossmark"
    r"|checkforupdates|chapter|part|thesis|dissertation|nih|hhs|public|contribution|investigation|\d){1,8}"
)

# The patterns below are for text in lower case, which is several times faster to search than ignoring case.
COVER_SHEET = re.compile(
    r"to cite this (?:version|article)|stable url|see discussions, stats|terms (?:and|&) conditions of (?:use|access)"
    r"|(?:recommended|suggested) citation|citation for (?:the )?published|follow this and additional"
    r"|take[ -]?down policy|this article was downloaded|copy is furnished|please cite|citable link"
    r"|view table of contents"
)
JOURNAL = re.compile(
    r"\b(?:j?ournal (?:of|for|homepage)|journal$|proceedings of|transactions (?:on|of)|annals of|bulletin (?:of|de)"
    r"|zeitschrift|revista|revue d|rivista|acta |issn|isbn|vol(?:ume)?\.? ?\d|conference on|symposium on|workshop on"
    r"|lists available|available online)|学报|學報|論文誌|学会誌"
)
ADDRESS = re.compile(r"https?:|www\.|\w@\w|\}@|\bdoi\b|arxiv:|\be-?mail\b")
INSTITUTION = re.compile(
    r"\b(?:univ(?:ersi\w+|\b)|uniwersytet|[ií]n?stitu\w+|d[eé]p(?:art[ae]?ment\w*|t\b)|dipartimento"
    r"|fa[ck]ul(?:t|d)\w+|school|college"
    r"|laborato\w+|labs?\b|cent(?:er|re|ro)\b|zentrum|hospital|clinic\b|a[ck]adem\w+|division|[ée]cole|escuela"
    r"|hochschule"
    r"|politecnico|polytechni\w+|observator\w+|museum|ministry|corporation|company|inc\b|ltd\b|gmbh|llc\b|press\b"
    r"|verlag"
    r"|publish\w+|society|association|foundation|council|committee|commission|agency|authority|office|bureau"
    r"|organi[sz]ation"
    r"|consortium|technologies|collaboration|group\b|team\b|project\b|library|nations\b|bank\b|университет|институт"
    r"|πανεπιστήμιο)"
    r"|大学|大學|学院|研究所|研究院|实验室|株式会社|대학교"
)
LEGAL_NOTICE = re.compile(
    r"©|copyright|all rights reserved|creative ?commons|open[ -]access (?:article|archive)|licen[sc]ed? (?:under|to)"
    r"|permission to"
    r"|terms (?:and|&) conditions|terms of use|download(?:ed)? (?:from|by|on|at)|not-for-profit|to cite this"
    r"|all use subject"
    r"|correspond(?:ing author|ence)|archive ouverte|linked references"
    r"|this is (?:an?|the) (?:author|accepted|pdf file|pre-?print)"
)
