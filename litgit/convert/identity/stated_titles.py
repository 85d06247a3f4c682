"""Telling a title from what programs leave in its place."""

import re

from litgit.convert.identity import labels

LONGEST_TITLE = 400

_JUNK = re.compile(
    r"\.(?:docx?|dvi|tex|pdf|e?ps|rtf|odt|indd|qx[dp]|pptx?|fm|p65|pmd|txt|xml|tiff?|jpe?g|png|wpd?|3d|vp|cdr|djvu)\b"
    r"|^(?:microsoft (?:word|powerpoint)|untitled|no job name|pii\b|doi\b|arxiv:|https?:|[a-z]:\\|/|10\.\d{4}"
    r"|scann?(?:ed)?\b)"
    r"|^(?:none|unknown|(?:no |paper |insert |your |the )?title(?: here| page)?|document|slide|layout|print"
    r"|powerpoint presentation"
    r"|full page (?:photo|fax print)|sans titre|unbenannt|sin título|新建.*+)[ \d]*$"
    r"|\btemplate\b|use style|instructions (?:for|to) authors|author guidelines|^preparation of papers|\d ?\.\. ?\d|\\"
)
_TRAILING_MARK = re.compile(
    r"(?:\s?(?:[∗⁎⋆★☆†‡§¶✩]|(?<!\b\w)\*|\^\{[*∗⋆†‡,]{1,6}\}),?){1,4}$|(?<=[^\W\d_]{4})[¹²³⁴]$|(?<=[?!.)])[¹²³⁴]$"
    r"|\s?\[v(?:ersion )?\d+;(?s:.*)"
)


def is_plausible_title(text: str) -> bool:
    """Whether a title in a file's metadata was written for readers, rather than left there by a program."""
    letters = sum(map(str.isalpha, text))
    if len(text) > LONGEST_TITLE or _JUNK.search(text.lower()) or letters < 0.6 * len(text.replace(" ", "")):
        return False
    if labels.CJK.search(text):
        return letters > 1
    return letters > 3 and text.count("_") < 2 and (" " in text or (text.isalpha() and text.istitle()))


def is_junk_title(text: str) -> bool:
    """For metadata that is mostly right, as an e-book's is: there `1984` and `She` are titles."""
    return _JUNK.match(text.lower()) is not None or re.search(r"\.[a-z]{3,4}$|_.*_|^[0-9a-f-]{20,}$", text) is not None


def without_note_mark(title: str) -> str:
    return _TRAILING_MARK.sub("", title).strip()
