"""The closer look that similar titles need where no identifier, and no page of their own, ties two records."""

import re

from litgit.duplicates.spellings import americanised, may_be_two_words, without_umlauts
from litgit.duplicates.title_words import ARTICLES, Title, parse_title
from litgit.duplicates.titles import CUT_BY_A_DATABASE, SMALL_WORDS, changes, is_initial

# Scopus and PsycINFO add the title in its own language.
_ORIGINAL = re.compile(r"(?<=\S) \[[^\[\] ]+(?: [^\[\] ]+){3,}\]\.?$")
_COMPANION = re.compile(
    r"\b(?:protocol|design|rationale|follow-?up|sub-?(?:group|study|analysis)|secondary|post.hoc|interim|extension"
    r"|economic|cost|baseline|pilot|update|summary)\b"
)


def are_worded_alike(one: Title, other: Title) -> bool:
    """Whether nothing differs that could change the meaning."""
    if one.signs != other.signs:
        return False
    if one.key == other.key or _is_cut(one, other) or _is_cut(other, one):
        return True
    if _ORIGINAL.search(one.text) and _ORIGINAL.search(other.text):
        return _have_the_same_words(one, other)
    ours, theirs = (parse_title(_ORIGINAL.sub("", title.text)) for title in (one, other))
    return _have_the_same_words(ours, theirs) or _have_the_same_words(
        parse_title(without_umlauts(ours.text)), parse_title(without_umlauts(theirs.text))
    )


def slight_difference(one: Title, other: Title) -> str | None:
    """What the eye passes over, and may yet make another title."""
    if words := _replaced_word(one, other):
        return f"one title has “{words[0]}” where the other has “{words[1]}”"
    is_lost = "?" in one.text[:-1] + other.text[:-1]
    return "the titles have different signs" if one.signs != other.signs and not is_lost else None


def _replaced_word(one: Title, other: Title) -> tuple[str, str] | None:
    """Where each has a word of its own that may be no slip for the other's."""
    if one.key == other.key or are_worded_alike(one, other):
        return None
    short, long = sorted((one, other), key=lambda title: (len(title.words), title.words))
    end = len(short.words)
    for change in changes(short.words, long.words[:end] if end in long.breaks else long.words):
        left, right = ([word for word in words if word not in SMALL_WORDS] for words in change)
        pairs = zip(left, right, strict=True) if len(left) == len(right) else [("".join(left), "".join(right))]
        for ours, theirs in pairs:
            if ours and theirs and not is_initial(ours, theirs) and may_be_two_words(ours, theirs):
                return ours, theirs
    return None


def names_a_companion(one: Title, other: Title) -> bool:
    """Whether only one says that it is a protocol, a follow-up or another of a study's many reports."""
    return set(_COMPANION.findall(one.text)) != set(_COMPANION.findall(other.text))


def _have_the_same_words(one: Title, other: Title) -> bool:
    return all(
        "".join(left) == "".join(right) or (len(left) == len(right) == 1 and is_initial(left[0], right[0]))
        for left, right in changes(_telling_words(one), _telling_words(other))
    )


def _telling_words(title: Title) -> tuple[str, ...]:
    """The A of "vitamin A" is no article."""
    starts = (0, *title.breaks)
    return tuple(
        americanised(word)
        for at, word in enumerate(title.words)
        if word != "the" and not (word in ARTICLES and at in starts and at + 1 < len(title.words))
    )


def _is_cut(short: Title, long: Title) -> bool:
    """Visibly so: by dots, or in the middle of a word."""
    if len(short.words) <= 3 or not long.key.startswith(short.key):
        return False
    is_in_a_word = long.words[: len(short.words)] != short.words and len(long.words) > len(short.words)
    return short.text.endswith("...") or (len(short.key) >= CUT_BY_A_DATABASE and is_in_a_word)
