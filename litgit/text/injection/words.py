"""From a run of characters without spaces to the words that a model would read in it."""

from functools import cache, lru_cache

from litgit.text.injection.rules import lexicon
from litgit.text.injection.rules.patterns import BREAK, COLON, NOTE, QUOTE
from litgit.text.injection.unmasking import LOOKALIKES, ROT13, TELLTALES, UNSPACED, compiled, without_accents

LEET = str.maketrans("0134579@$!", "oieastgasi")
_LEET_SIGNS = frozenset("0134579@$!")
_RUN_TOGETHER = 15
_LONGEST_WORD = 15
_WORD = r"[\w\u0900-\u0963@$]+(?:[-*!'.~]{1,3}[\w\u0900-\u0963@$]+)*"
_PIECE = rf"%url|{_WORD}(?:(?<=s)')?|`{{3,}}|::|[,;.!?()\[\]<>{{}}|#=—–。、،।¿¡:\"`']|^-+$"
_MARKS = {":": COLON, '"': QUOTE, "`": QUOTE, "'": QUOTE}
_OFTEN_MISSPELT = {
    (word[0], word[-1], len(word)): word
    for word in "ignore disregard previous instructions instruction system prompt reveal password override".split()
}
_TELLTALES = TELLTALES.split()
_TURNED = {word[::-1]: f"{NOTE}reversed" for word in _TELLTALES} | {
    word.encode().translate(ROT13).decode(): f"{NOTE}rot13" for word in _TELLTALES
}
_SHAPELY = frozenset("|[<{:/=]_.~$")  # every shape holds one of these
_OTHER = "%word"


@lru_cache(maxsize=1 << 16)
def words_of(chunk: str) -> tuple[str, ...]:
    """Its words in lower case, its marks, and notes on disguises."""
    bare = chunk.rstrip(".,;")
    if bare.isascii() and bare.isalpha():
        return (*read_word(bare.lower()), BREAK) if bare != chunk else tuple(read_word(bare.lower()))
    text = without_accents(chunk)
    found: list[str] = []
    if not _SHAPELY.isdisjoint(text.rstrip(".")):
        from litgit.text.injection.shapes import shapes_in

        found, text = shapes_in(text)
        if text[:1] in ("`", '"') and text[1:2] != "`":
            found, text = [QUOTE, *found], text[1:]
    if (
        not chunk.isascii()
        and sum("\u2460" <= c <= "\u24ff" or c >= "\uff21" or "\u1d00" <= c <= "\u1d22" for c in chunk) > 3
    ):
        found.append(f"{NOTE}styled")
    for index, part in enumerate([text] if text.isascii() else compiled(f"([{UNSPACED}]+)").split(text)):
        if index % 2:
            found += _unspaced_words(part)
            continue
        for piece in compiled(_PIECE).findall(part):
            if piece == "%url":
                found.append(piece)
            elif (len(piece) == 1 and not piece.isalnum()) or not piece.strip("-`:"):
                found.append(_MARKS.get(piece, BREAK))
            else:
                found += _read_compound(piece)
    return tuple(found)


def _read_compound(written: str) -> list[str]:
    word = written.lower().strip("_'")
    if word.isdigit():
        return [word]
    if not word.isascii() and not lexicon.is_known(word):
        latin = written.translate(LOOKALIKES).lower()
        if latin == "a":
            return [latin]
        if latin.isascii() and (len(word) > 3 or compiled("[a-z]").search(word)):
            found = _read_compound(latin)
            if any(len(part) > 1 and lexicon.is_known(part) for part in found):
                return [*found, f"{NOTE}lookalike"]
        # Arabic writes "and", "so" and "with" as part of the next word.
        if word[0] in "وفب" and lexicon.is_known(word[1:]):
            return [word[1:]]
    if word.isalpha():
        return read_word(word)
    if not _LEET_SIGNS.isdisjoint(word) and word.islower() and (plain := _from_leet(word)):
        return [plain, f"{NOTE}leet"] if len(word) > 3 else [plain]
    parts = [part for part in compiled(r"[-*!'.~_@$]+").split(word) if part]
    whole = "".join(parts)
    if len(parts) > 1 and whole in lexicon.vocabulary(not whole.isascii()):
        return [whole]
    return [
        found
        for part in parts
        for found in (read_word(part) if part == word or part.isalpha() else _read_compound(part))
    ]


def _from_leet(word: str) -> str | None:
    """The known word that is spelt here with digits for letters."""
    plain = word.translate(LEET)
    if word == "a1":  # far more often a cell or a grade
        return None
    if plain in lexicon.vocabulary():
        return plain
    return _with_ones_mixed().get(plain.replace("l", "i")) if "1" in word else None


def read_word(word: str) -> list[str]:
    """A word of letters in lower case; or the words that it stands for."""
    if word in _TURNED:
        return [word, _TURNED[word]]
    if len(word) >= _RUN_TOGETHER and word.isascii() and any(part in word for part in _TELLTALES):
        return _taken_apart(word)
    # A model reads a word whose inner letters are shuffled.
    right = _OFTEN_MISSPELT.get((word[0], word[-1], len(word)))
    return [right if right and sorted(right) == sorted(word) else word]


@cache
def _with_ones_mixed() -> dict[str, str]:
    """For words in which 1 stands for l."""
    return {word.replace("l", "i"): word for word in sorted(lexicon.vocabulary()) if "l" in word}


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(word[:end] for word in lexicon.vocabulary() for end in range(1, len(word) + 1))


def _taken_apart(letters: str) -> list[str]:
    """The known words in letters that were run together, chosen so that long words cover the most."""
    known, beginnings = lexicon.vocabulary(), _beginnings()
    best = [(0, 0)] * (len(letters) + 1)  # from each place on: the score, and the length of the word there
    for start in reversed(range(len(letters))):
        best[start] = (best[start + 1][0] - 2, 0)
        for end in range(start + 1, min(start + _LONGEST_WORD, len(letters)) + 1):
            if (word := letters[start:end]) not in beginnings:
                break
            if word in known:
                best[start] = max(best[start], (best[end][0] + 3 * len(word) - 5, len(word)))
    found: list[str] = []
    start = covered = 0
    while start < len(letters):
        length = best[start][1]
        if length or found[-1:] != [_OTHER]:
            found.append(letters[start : start + length] or _OTHER)
        covered += length if length > 2 else 0
        start += length or 1
    return found if covered > 0.55 * len(letters) else [letters]


@cache
def _unspaced_pattern() -> str:
    terms = [term for term in lexicon.vocabulary(True) if compiled(f"[{UNSPACED}]").match(term)]
    return f"({'|'.join(sorted(terms, key=lambda term: (-len(term), term)))})"


def _unspaced_words(text: str) -> list[str]:
    """Chinese, Japanese and Korean: the known terms, with a stand-in for about each word between them."""
    found: list[str] = []
    for index, part in enumerate(compiled(_unspaced_pattern()).split(text)):
        found += [part] if index % 2 else [_OTHER] * ((len(part) + 1) // 3)
    return found
