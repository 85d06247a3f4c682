"""Tesseract's language packs: which fit a page, and how to get one that is missing."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable

from litgit.convert.document import ConversionError, MissingProgramError
from litgit.text.wording import printable, shorten

ENGLISH = "eng"
LATIN = "Latin"

_PACK = r"(?:script/)?[A-Za-z][A-Za-z0-9_-]{0,40}"
_NOT_LANGUAGES = ("osd", "equ", "snum")

# The packs for each script that tesseract can detect, the most widely needed first.
_SCRIPTS = {
    "Arabic": "ara fas urd",
    "Armenian": "hye",
    "Bengali": "ben asm",
    "Cyrillic": "rus ukr bul srp bel mkd kaz",
    "Devanagari": "hin san mar nep",
    "Ethiopic": "amh tir",
    "Fraktur": "frk deu_latf deu_frak deu",
    "Georgian": "kat",
    "Greek": "ell grc",
    "Gujarati": "guj",
    "Gurmukhi": "pan",
    "Han": "chi_sim chi_tra jpn",
    "Hangul": "kor",
    "Hebrew": "heb yid",
    "Hiragana": "jpn",
    "Japanese": "jpn chi_sim chi_tra",
    "Kannada": "kan",
    "Katakana": "jpn",
    "Khmer": "khm",
    "Korean": "kor",
    "Malayalam": "mal",
    "Myanmar": "mya",
    "Tamil": "tam",
    "Telugu": "tel",
    "Thai": "tha",
    "Tibetan": "bod",
}

# Any pack for the Latin alphabet reads these words right, while it confidently drops the accents of others.
_COMMONEST_WORDS = {
    "eng": "the of and that with which is are this from",
    "deu": "der die und das nicht von mit ist sich den",
    "fra": "le les des et est une dans qui pour du",
    "spa": "el los las del que por una con es y",
    "ita": "il di che della per non sono gli delle nel",
    "por": "os do da que uma em dos com ao das",
    "nld": "het een van dat niet zijn voor met op wordt",
    "lat": "et est non ad cum quod ut sed quae enim",
    "pol": "nie jest na przez oraz dla od jak tego w",
    "ces": "se na je pro jako ale jsou nebo aby v",
    "swe": "och att som det av inte till med ett har",
    "dan": "og at af det ikke til som med blev har",
    "nor": "og av det ikke til som med ble har ved",
    "fin": "ja on ei oli ovat joka mutta kuin kun tai",
    "hun": "az hogy nem egy meg volt csak vagy mint ez",
    "ron": "cu din pe care este pentru mai sau nu sunt",
    "tur": "bir ve bu ile olarak olan daha gibi veya kadar",
}
_LEAST_COMMON_SHARE = 0.05
_FEWEST_COMMON_WORDS = 4


def check_languages(languages: str, installed: Collection[str]) -> None:
    """Refuse what is not a list of installed packs."""
    if not re.fullmatch(rf"{_PACK}(?:\+{_PACK})*", languages):
        raise ConversionError(
            f"--lang takes tesseract's names of languages, as in deu+eng, not '{shorten(printable(languages), 40)}'"
        )
    for pack in languages.split("+"):
        if pack not in installed:
            raise MissingProgramError(
                f"needs tesseract's language pack {pack}, which is not installed"
                f" (it has {shorten(', '.join(readable_packs(installed)), 80) or 'none'}): {install_command(pack)}"
            )


def readable_packs(installed: Iterable[str]) -> list[str]:
    return sorted(pack for pack in installed if pack not in _NOT_LANGUAGES)


def install_command(pack: str) -> str:
    if sys.platform == "darwin":
        return "brew install tesseract-lang"
    if sys.platform == "win32":
        return f"put {pack}.traineddata into tesseract's tessdata folder"
    if pack.startswith("script/") or pack[0].isupper():
        return "apt search tesseract-ocr-script"
    return f"sudo apt install tesseract-ocr-{pack.replace('_', '-')}"


def packs_for(script: str) -> list[str]:
    """The packs for a script other than Latin, whether or not they are installed."""
    return [*_SCRIPTS[script].split(), script, f"script/{script}"] if script in _SCRIPTS else []


def latin_pack(installed: Collection[str]) -> str | None:
    """The pack with which to take a first look at a page in the Latin alphabet."""
    return next((pack for pack in (*_COMMONEST_WORDS, LATIN, f"script/{LATIN}") if pack in installed), None)


def language_of(words: Iterable[str]) -> str | None:
    """The pack for the language that these words in the Latin alphabet are in, if they show it."""
    counts = Counter(word.lower().strip(".,;:") for word in words)
    found = {pack: [counts[word] for word in common.split()] for pack, common in _COMMONEST_WORDS.items()}
    # The variables of a formula repeat one or two of a list; prose has many of them.
    totals = {pack: sum(uses) for pack, uses in found.items() if sum(map(bool, uses)) >= _FEWEST_COMMON_WORDS}
    best = max(totals, key=totals.__getitem__, default=None)
    return best if best and totals[best] >= _LEAST_COMMON_SHARE * counts.total() else None
