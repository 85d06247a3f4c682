"""Making a row's characters fit for a text, whichever engine read them."""

import re
import unicodedata

from litgit.text.sentences import UNSPACED

# Stands for a character that the file gives no Unicode for.
UNKNOWN = "\ufffd"
# Stands for a mere piece of an ornament, and is dropped with the other invisible characters.
NOTHING = "\u200b"
# PDFium's stand-in for a hyphen that ends a line. No line break follows it.
LINE_END_HYPHEN = "\ufffe"
# Encloses words that are struck through.
STRUCK = "~~"

# Ligatures, Arabic letter shapes and the radicals that some fonts give for Chinese characters.
_PRESENTATION_FORMS = re.compile("[\u2f00-\u2fd5\ufb00-\ufdef\ufe70-\ufefc]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]|\xad(?!$)"
)
# TeX draws these two signs as a letter in a circle.
_CIRCLED = re.compile(r"(?:\^\{◯\}|◯) ?[cCR]\b|\b[cCR] ?◯")
_UNUSUAL = re.compile("[^ -~\xa1-\xac\xae-\u03ff\u2010-\u2027\u2030-\u205e\u2070-\u22ff\u239b-\u23ad\u27e8\u27e9]")


def tidy(text: str) -> str:
    """NFC with single spaces and nothing invisible. A soft hyphen survives at the end, as a place to join."""
    if text[-1:] == LINE_END_HYPHEN:
        text = text[:-1] + "-"
    if not (text.isascii() and text.isprintable()):
        text = text.replace(NOTHING, "").replace("ﬁ", "fi").replace("‘‘", "“").replace("’’", "”")
        if _UNUSUAL.search(text):
            text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
            text = _PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
            if "◯" in text:
                text = _CIRCLED.sub(lambda match: "®" if "R" in match[0] else "©", text)
            text = " ".join(_INVISIBLE.sub("", text).split())
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split()) if "  " in text else text.strip()


def without_needless_spaces(text: str) -> str:
    """The text without the spaces between characters of a script that is written with none."""
    # The pattern is slow to compile, and most documents never need it.
    return re.sub(f" (?<={UNSPACED.pattern} )(?={UNSPACED.pattern})", "", text)
