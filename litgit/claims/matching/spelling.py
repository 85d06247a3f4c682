"""The strict form in which a quote and its source are compared: only what typesetting decides is evened out."""

import re
from collections.abc import Iterator

# Stands where a marker or an unseen word stood, so that offsets still hold.
BLANK = "\0"
# A hyphen inside a word, an en dash between two, any other dash, a sign, and a hyphen that ends a line.
HYPHEN, LINK, DASH, MINUS, BREAK = "-", "–", "—", "−", "\x01"
OPERATOR = "˗"  # a true minus that is set off by a space
DASHES = HYPHEN + LINK + DASH + BREAK + OPERATOR
# Scripts that put no space between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U000323af"
IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
EMPHASIS = re.compile(r"(?<![\w*\\`])(\*{1,3}|_{1,3}|`)(?=[^\s*_`])([^*`]{1,240}?)(?<=[^\s\\])(\1)(?![\w*`])")

_HYPHENS = "-\u2010\u2011"
_RESPELT = {
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
    **dict(zip("æœĳÆŒĲ…µ", ("ae", "oe", "ij", "Ae", "Oe", "IJ", "...", "μ"), strict=True)),
    **dict.fromkeys("‘’‚‛‹›`´ʼ′", "'"),
    **dict.fromkeys("“”„‟«»「」『』＂″", '"'),
}
_VISIBLE = re.compile("(?:[^\0\x01\xad\u200b\u200e\u200f\u2060\ufeff]|\xad(?=[ \r]?\n))+")
_LETTER = r"[^\W\d_]"
_SPECIAL = re.compile(
    rf"(?P<broken>(?<={_LETTER})[{_HYPHENS}¬⸗\xad][^\S\n]*+\n\s*+(?={_LETTER}))"
    rf"|(?P<dash>\s*+[{_HYPHENS}‒–—―−]++\s*+)"
    r"|(?P<mark>[«‹]\s++|\s++[»›]|``|'')"
    r"|(?P<space>\s{2,}+|[^\S ]|"
    rf"(?<=[{UNSPACED}]) )"
    rf"|(?P<respelt>[{''.join(_RESPELT)}])"
)
_SINGLE = rf"(?![{UNSPACED}]){_LETTER}(?!\w)"
_LETTER_SPACED = re.compile(rf"(?<![\w'’]){_SINGLE}(?:\s{{1,4}}{_SINGLE}){{2,}}+(?: (?=[.,;:!?]))?")
_ONE_SPACE = re.compile(r"(?<!\s)\s(?!\s)")
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_BLOCK_QUOTE = re.compile(r"(?:^>[^\n]*+\n(?=>))++>", re.MULTILINE)
_QUOTE_PREFIX = re.compile(r"^> ?", re.MULTILINE)
_OPENING_MARK = re.compile(r"""(?<!\w)["']\w""")


class Spelling:
    """`offsets` lead from each character back to the text. A quote may do without the `optional` ones."""

    def __init__(self, text: str, base: int = 0, *, is_source: bool = True) -> None:
        self._written, self._base = text, base
        runs = list(_VISIBLE.finditer(text))
        seen = "".join(run[0] for run in runs)
        places = [place for run in runs for place in range(base + run.start(), base + run.end())]
        loose = {places[at] for at in _dispensable(seen)} if is_source else set()
        pieces: list[str] = []
        self.offsets: list[int] = []
        done = 0
        for found in _SPECIAL.finditer(seen):
            start, end = found.span()
            respelt = _respell(found, is_source)
            pieces += [seen[done:start], respelt]
            self.offsets += places[done:start]
            self.offsets += _places_of(found, respelt, places)
            if respelt == BREAK or (respelt == " " and _is_beside_unspaced(found)):
                loose.add(places[start])
            done = end
        self.text = "".join([*pieces, seen[done:]])
        self.offsets += places[done:]
        self.optional = {at for at, place in enumerate(self.offsets) if place in loose} if loose else set()

    def ends(self, start: int, quoted: str, *, other_case: int = -1) -> set[int]:
        """Where `quoted` can end if it starts there. Its letter at `other_case` may be in either case."""
        if self.text.startswith(quoted, start):
            return {start + len(quoted)}
        reached = {start}
        for index, character in enumerate(quoted):
            before = reached if character == BREAK else ()
            steps = [at for place in reached for at in self._onward(place)] if index else [start]
            reached = {at + 1 for at in steps if self._fits(at, character, index == other_case)}.union(before)
            if not reached:
                break
        return reached

    def written(self, at: int, before: int = 0) -> str:
        """This character as the text has it, after so many of those that precede it."""
        place = self.offsets[at] - self._base
        return self._written[max(0, place - before) : place + 1].replace(BLANK, "")

    def _onward(self, at: int) -> Iterator[int]:
        while at < len(self.text):
            yield at
            if at not in self.optional:
                return
            at += 1

    def _fits(self, at: int, quoted: str, any_case: bool) -> bool:
        own = self.text[at]
        if own == quoted or (any_case and own.lower() == quoted.lower()):
            return True
        if quoted in DASHES:  # but a dash with spaces would cut a hyphenated word in two
            return own in DASHES and (own, quoted) != (HYPHEN, DASH)
        return own in "'\"" and quoted in "'\"" and not self._is_a_unit(at)

    def _is_a_unit(self, at: int) -> bool:
        """5' is not 5"."""
        return self.text[at - 1 : at].isdigit() and not _OPENING_MARK.search(self.text, 0, at)


def spell_quote(words: str) -> str:
    return Spelling(words, is_source=False).text.strip()


def _dispensable(text: str) -> Iterator[int]:
    """The spaces of letter-spaced runs, and Markdown's marks, which are not the author's."""
    for run in _LETTER_SPACED.finditer(text):
        yield from (space.start() for space in _ONE_SPACE.finditer(text, *run.span()))
    for emphasis in EMPHASIS.finditer(text):
        yield from (*range(*emphasis.span(1)), *range(*emphasis.span(3)))
    yield from (escape.start() for escape in _ESCAPE.finditer(text))
    for block in _BLOCK_QUOTE.finditer(text):
        for prefix in _QUOTE_PREFIX.finditer(text, block.start(), block.end() + 1):
            yield from range(*prefix.span())


def _places_of(found: re.Match[str], respelt: str, places: list[int]) -> list[int]:
    """A dash or a mark stands on its own line, not on that of the spaces that it has swallowed."""
    own = places[found.start() + (len(found[0]) - len(found[0].lstrip())) % len(found[0])]
    return [places[found.start()] if character == " " else own for character in respelt]


def _neighbours(found: re.Match[str]) -> tuple[str, str]:
    return found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]


def _is_beside_unspaced(found: re.Match[str]) -> bool:
    return "\n" in found[0] and any(map(IS_UNSPACED, _neighbours(found)))


def _respell(found: re.Match[str], is_source: bool) -> str:
    match found.lastgroup:
        case "broken":
            return BREAK
        case "dash":
            return _dash(found, is_source)
        case "space":
            return "" if all(map(IS_UNSPACED, _neighbours(found))) else " "
        case "mark":
            return _spaced_mark(found)
    return _RESPELT[found[0]]


def _spaced_mark(found: re.Match[str]) -> str:
    """French sets a space inside its marks. German points them the other way, and that space is between words."""
    mark, (before, after) = _RESPELT.get(found[0].strip(), '"'), _neighbours(found)
    if found[0][0].isspace():
        return f" {mark}" if after.isalnum() else mark
    return f"{mark} " if found[0][-1].isspace() and before.strip() and before not in "([" else mark


def _dash(found: re.Match[str], is_source: bool) -> str:
    written, core, (before, after) = found[0], found[0].strip(), _neighbours(found)
    is_open_before, is_open_after = written[0].isspace(), written[-1].isspace()
    is_number = after.isdigit() or (after == "." and found.string[found.end() + 1 : found.end() + 2].isdigit())
    is_signed = is_number or (after.isalpha() and core in "-−")
    if len(core) == 1 and is_signed and not is_open_after and (is_open_before or before in "([{=<>≤≥≈~,;:/^"):
        return f" {MINUS}" if is_open_before else MINUS
    if is_open_after and core in _HYPHENS and not is_open_before and before.isalnum() and "\n" in written:
        return LINK if is_source else HYPHEN
    if is_open_before or is_open_after:
        return OPERATOR if is_source and core == MINUS else DASH
    if not is_source or core in _HYPHENS:
        return HYPHEN
    return LINK if core in "‒–−" else DASH
