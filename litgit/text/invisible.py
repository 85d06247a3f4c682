"""Characters that take no room on the page, and so can carry what a reader does not see."""

import re
import unicodedata

from litgit.text.markers import HIDDEN_END, HIDDEN_START, defuse_markers

_CONTROLS = "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff"
_FORMATTING = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb"
    "\U0001d173-\U0001d17a"
)
_JOINERS = "\u180e\u200c\u200d"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_TAGS = "\U000e0000-\U000e007f"
_TAG_OFFSET = 0xE0000

_ANY = f"[{_CONTROLS}{_FORMATTING}{_JOINERS}{_SELECTORS}{_TAGS}]"
INVISIBLE = re.compile(_ANY)
# A colour code goes whole, or its digits would stay behind as text.
_RUN = re.compile(rf"\x1b\[[0-9;]{{0,30}}[mK]|{_ANY}(?:(?!\x1b){_ANY})*+")
_NEEDED = re.compile(f"[{_SELECTORS}]?[{_JOINERS}]?")
_FLAG_BASE = "\N{WAVING BLACK FLAG}"
_FLAG = re.compile("\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f")  # England, Scotland, Wales
# Stand-ins that no text holds once its controls are gone.
_OPENS, _CLOSES = "\x01", "\x02"


def strip_invisible(text: str) -> str:
    """The text without them, apart from the joiners and selectors that its script needs."""
    return _RUN.sub(_what_is_needed, text) if INVISIBLE.search(text) else text


def reveal_invisible(text: str, *, already_hidden: bool = False) -> tuple[str, int]:
    """Like `strip_invisible`, with the number removed. A message in tag characters is decoded and marked as hidden.

    The text must hold no marker of litgit's: whatever looks like one afterwards is defused.
    """
    removed = 0

    def replace(run: re.Match[str]) -> str:
        nonlocal removed
        kept = _what_is_needed(run)
        tags = [] if kept == run[0] else [tag for tag in run[0] if "\U000e0020" <= tag <= "\U000e007e"]
        spelt = "".join(chr(ord(tag) - _TAG_OFFSET) for tag in tags)
        removed += len(run[0]) - len(kept) - len(spelt)
        return kept + (spelt if already_hidden or not spelt else f"{_OPENS}{spelt}{_CLOSES}")

    revealed = defuse_markers(_RUN.sub(replace, text))
    return revealed.replace(_OPENS, HIDDEN_START).replace(_CLOSES, HIDDEN_END), removed


def _what_is_needed(run: re.Match[str]) -> str:
    text, (start, end) = run.string, run.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if before == _FLAG_BASE and _FLAG.fullmatch(run[0]):
        return run[0]
    # One selector picks a glyph and one joiner shapes a word. More of them, or any in ASCII, only carry data.
    if not _NEEDED.fullmatch(run[0]):
        return ""
    if run[0][-1] in _JOINERS:
        return run[0] if _is_shaped(before) or _is_shaped(after) else ""
    return run[0] if not before.isascii() or after == "\N{COMBINING ENCLOSING KEYCAP}" else ""


def _is_shaped(character: str) -> bool:
    """Whether it is an emoji, or of a script whose letters join: Hebrew and Arabic, through India, to Mongolian."""
    is_joining = (
        "\u0590" <= character <= "\u109f" or "\u1780" <= character <= "\u1cff" or "\ua800" <= character <= "\uabff"
    )
    return is_joining or (character >= "\u2190" and unicodedata.category(character) in ("So", "Sk"))
