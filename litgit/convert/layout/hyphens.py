"""Joining a line to the next: what stands between them, and whether a hyphen at the break is part of the word."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from litgit.convert.layout.model import Sheet
from litgit.text.sentences import UNSPACED, word_set

HYPHENS = "-\xad\u2010"
_HYPHEN = ord("-")  # bytes are searched several times faster for a number than for bytes

# Thai, Lao, Burmese and Khmer put spaces between phrases, but break lines between any two words.
_SOUTH_EAST_ASIAN = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_LAST_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])*$")
_FIRST_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])*")
_ADDRESS = re.compile(r"://|\bwww\.|\b10\.\d{4,}/|\bdoi:10\.|\bhttps?:$|\w@\w", re.IGNORECASE)
_REST_OF_ADDRESS = re.compile(
    r"(?![A-Z][a-z]+\b(?![./_-]\w)|\d{1,3}\.$)[\w/~%#?=&]\S*(?:[./_=-]\w|\d)|(?:com|org|edu|net|html?|pdf)\b"
)
_CONJUNCTIONS = word_set("and or to und oder bzw sowie et ou en och og и или")
# As the second half of a broken word, these are endings, though they may be words too.
_ENDINGS = word_set(
    "able ably age ages ally ant ants ate ful her hood ion ions ing less like man ment ness out one "
    "ship some ten tic ties ward wards wise"
)
_SUFFIX = re.compile("[aeiouy]|ment|ness|less|ship|full|hood|[st]i[aovc]|tur|lin|ward")
_PREFIXES = word_set("after counter extra inter intra micro other over some super there trans under where with")
_COMPOUNDING = word_set("self well cross half quasi")
_COMPOUNDED = word_set("based dependent specific related induced driven oriented dimensional free type")
_PUNCTUATION_TO_SPACE = bytes(
    code if code > 127 or chr(code).isalpha() or code == _HYPHEN else 32 for code in range(256)
)


class Joiner:
    """Joins lines as the document's own spelling suggests."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets

    @cached_property
    def _words(self) -> set[bytes]:
        """The words and hyphenated pairs that stand whole within a line."""
        words: set[bytes] = set()
        for sheet in self._sheets:
            lines = []
            broken = False
            for row in sheet.rows:
                text = row.text.partition(" ")[2] if broken else row.text
                broken = row.text[-1] in HYPHENS
                lines.append(text.rpartition(" ")[0] if broken else text)
            text = " ".join(lines).lower().replace("\u2010", "-")
            for mark in "’”“‘—–«»":
                text = text.replace(mark, " ")
            words.update(text.encode().translate(_PUNCTUATION_TO_SPACE).split())
        for compound in [word for word in words if _HYPHEN in word]:
            words.update(b"-".join(pair) for pair in pairwise(compound.split(b"-")))
        return words

    @cached_property
    def _compound_parts(self) -> tuple[Counter[bytes], Counter[bytes]]:
        """In how many hyphenated pairs each word comes first, and in how many second."""
        pairs = [word.split(b"-") for word in self._words if _HYPHEN in word and word.count(b"-") == 1]
        return Counter(first for first, second in pairs if second), Counter(second for first, second in pairs if first)

    def join(self, line: str, following: str) -> tuple[str, str]:
        """The line as it should end, and what goes between it and the following one."""
        last = line[-1]
        if last.isascii() and last.isalpha() and following[0] not in "./":
            return line, " "
        if last == "\xad":
            last, line = "-", line[:-1] + "-"  # many programs write every hyphen so
        token, next_token = line[-200:].rpartition(" ")[2], following.partition(" ")[0]
        if _ADDRESS.search(token):
            broken = last in "-_=" or token.endswith(("://", "www.")) or _REST_OF_ADDRESS.match(next_token.lstrip("."))
            return line, "" if broken and last not in ",;)" else " "
        if last in HYPHENS and len(token) > 1:
            return self._join_at_hyphen(line, token[:-1], next_token)
        if last in "\u2011–—/" and len(token) > 1:
            return line, ""
        script = UNSPACED if UNSPACED.match(last) else _SOUTH_EAST_ASIAN
        return line, "" if script.match(last) and (script.match(following) or not last.isalpha()) else " "

    def _join_at_hyphen(self, line: str, token: str, next_token: str) -> tuple[str, str]:
        first_match, second_match = _LAST_WORD.search(token[-40:]), _FIRST_WORD.match(next_token)
        first, second = first_match[0] if first_match else "", second_match[0] if second_match else ""
        if not first or not second:
            return line, ""
        if self._knows(first + second) and not self._knows(f"{first}-{second}"):
            return line[:-1], ""
        if (
            second == next_token
            and second in _CONJUNCTIONS
            and (second not in ("en", "et", "to", "or") or self._is_part(first))
        ):
            return line, " "  # as in "pre- and post-war"
        within_compound = token[: -len(first)].endswith("-") or next_token[len(second) :].startswith("-")
        return line if self._keeps_hyphen(first, second, within_compound) else line[:-1], ""

    def _knows(self, word: str) -> bool:
        return word.lower().encode() in self._words

    def _is_part(self, word: str) -> bool:
        return self._knows(word) or word.lower().encode() in self._compound_parts[0]

    def _keeps_hyphen(self, first: str, second: str, within_compound: bool) -> bool:
        if self._knows(f"{first}-{second}"):
            return True
        if len(first) == 1 or (second[0].isupper() and not first.isupper()) or (first.isupper() and second.islower()):
            return True
        first, second = first.lower(), second.lower()
        whole = first + second
        if second in _ENDINGS or any(map(self._knows, (whole + "s", whole[:-1], whole[:-2], whole + "d"))):
            return False
        if first in _COMPOUNDING or (second in _COMPOUNDED and len(first) > 3 and first not in _PREFIXES):
            return True
        # Two words side by side are a hyphenated pair in English, but one word in languages such as German.
        may_pair = first not in _PREFIXES and self._knows("the")
        if may_pair and min(len(first), len(second)) > 4 and self._knows(first) and not _SUFFIX.match(second):
            return True
        firsts, seconds = self._compound_parts
        leads, trails = firsts[first.encode()], seconds[second.encode()]
        if not (leads or self._knows(first)) or not (trails or self._knows(second)):
            return False
        if (
            within_compound
            or (leads and trails)
            or (leads > 1 and len(first) > 2 and len(second) > 3 and first not in _PREFIXES)
        ):
            return True
        return may_pair and min(len(first), len(second)) > 3
