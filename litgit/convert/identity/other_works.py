"""The words with which a comment, a correction, a review or a translation names the work that it is about."""

import re
from collections.abc import Iterable

from litgit.convert.identity.identifiers import DOI_START
from litgit.text.folding import fold

# A label reaches over its own paragraph, one with the citation and one with the DOI.
PARAGRAPHS_IN_REACH = 3

# The patterns are for text in lower case. They are compiled on first use, which many works never make.
_WORK = r"(?:article|paper|publication|work|book|title|study|text|letter|version|source|citation|reference|doi)s?"
_NOTICE = r"errat(?:um|a)|corrigend(?:um|a)|correction|addendum|retraction|withdrawal|expression of concern"
_ANSWER = r"(?:repl(?:y|ies)|response|rejoinder) to|comment(?:s|ary)? (?:on|to)"
_LABEL = (
    rf"(?:original|related|companion|linked|target|source|main|parent) (?:research )?{_WORK}(?: \w+){{0,2}} ?:"
    rf"|(?:retracted|corrected|reviewed|commented|discussed|translated) {_WORK}(?:\(s\))? ?(?::|$)"
    rf"|{_WORK} (?:being )?(?:reviewed|discussed|retracted|corrected|commented(?: on)?|translated"
    r"|under (?:review|discussion)|in question|concerned) ?(?::|$)"
    rf"|(?:the |this (?:\w+ )?is an? |an? |in )?(?:(?:{_NOTICE})(?: not\w+)? (?:to|of|for)|{_ANSWER}"
    r"|translat(?:ion of|ed from))\b"
    r"|(?:an? |book )?(?:review|critique|discussion) of ?(?:[:“\"‘]|$)"
    r"|this (?:\w+ )?(?:corrects|retracts|comments on|refers to|responds to)\b|refers to\b|arising from\b"
    r"|originally (?:published|appeared)\b|(?:re|regarding|concerning|original|original(?:artikel|beitrag|arbeit)) ?:"
)
_TITLE = (
    r"(?:(?:an?|the|authors?['’]?s?['’]?|publisher['’]?s?|editorial|invited|book|brief|in|notice of) ){0,2}"
    rf"(?:(?:{_NOTICE}|comment(?:s|ary)?|reply|response|rejoinder|review|translation|re)(?: not\w+)? ?(?:[:.“\"—–]|$)"
    rf"|(?:{_NOTICE})(?: not\w+)? (?:to|of|for)\b|(?:{_ANSWER}|(?:review|critique|translation) of)\b"
    r"|(?:discussion of|remarks? on|note on) [“\"‘]|letter to the editor|matters arising"
    r"|(?:kommentar|erwiderung|stellungnahme) zu|rezension|compte rendu|réponse à|reseña)"
    rf"|.*[:.?(—–] ?(?:an? )?(?:(?:{_NOTICE}|comment|reply|rejoinder)\)?$|(?:{_ANSWER})\b)"
)
_LABEL_WORDS = re.compile(
    r"origin|relat|compan|link|target|source|main|parent|retract|correct|review|comment|discuss|translat|question"
    r"|concern|errat|corrig|addend|withdraw|repl|respon|rejoin|critiq|refers|arising|regard|^re ?:"
)
_OWN_IMPRINT = re.compile(
    r"\W{0,3}(?:©|(?:copyright|received|accepted|abstract|key ?words|(?:how )?to cite|(?:please )?cite (?:this|as)"
    r"|(?:recommended |suggested )citation|doi (?:of|for) this)\b|citation ?:)"
)


def is_about_another(title: str) -> bool:
    return re.match(_TITLE, title[:400].lower()) is not None


def names_another(line: str) -> bool:
    """Whether the line opens with a label such as `Original article:`. One in lower case only continues a sentence."""
    line = line[:120].lstrip("*†‡[(•-|> ")
    lower = line.lower()
    return line[:1].isupper() and bool(_LABEL_WORDS.search(lower, 0, 40) and re.match(_LABEL, lower))


def returns_to_own(line: str) -> bool:
    """Whether the line opens with what a work says of itself, which ends the reach of a label."""
    return _OWN_IMPRINT.match(line[:40].lower()) is not None


def lines_about_another(paragraphs: Iterable[list[str]], title: str) -> set[str]:
    """The lines from each label up to the DOI that it introduces."""
    found: set[str] = set()
    reach, folded, past_title = 0, fold(title), False
    for lines in paragraphs:
        reach -= 1
        if not past_title and folded and fold(" ".join(lines)) == folded:
            reach, past_title = 0, True
            continue
        is_own = False
        for line in lines:
            if returns_to_own(line):
                reach, is_own = 0, "cit" in line[:30].lower()
            elif not is_own and names_another(line):
                reach = PARAGRAPHS_IN_REACH
            if reach > 0:
                found.add(line)
                reach = 0 if DOI_START.search(line) else reach
    return found
