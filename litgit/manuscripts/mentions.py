"""Works that prose names by author and year, without a key."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from litgit.text.names import PARTICLES, is_initials
from litgit.text.sentences import word_set

_BRACKETED = re.compile(r"[(\[]([^()\[\]]{4,1500})[)\]]")
_YEAR = re.compile(
    r"(?<![\w./–-])(?:1[4-9]\d\d/)?(?P<year>1[5-9]\d\d|20\d\d)(?P<letter>[a-z](?:, ?[a-z]\b(?!\.))*)?"
    r"(?:(?:, ?(?=(?:pp?|S)\.|pages? |\d{1,3}\b)|: ?)(?P<locator>(?:pp?\.|S\.|pages?)? ?[\divx]+(?: ?[-–] ?\d+)?f*))?"
    r"(?=$|[,;:.]| (?:and|&|for) )(?!\.\d)"
)
_ENDING = re.compile(
    r"(?P<others>,? (?:et\.? al\.?|u\. ?a\.|and (?:colleagues|others|co-?workers)))?(?P<owns>['’]s?)?(?P<comma>,)? ?$"
)
_NAME = re.compile(r"(?:(?:[dl]['’]|[ae]l-)?)([^\W\d_])(?:[^\W\d_]|[-'’](?=[^\W\d_]))*")
_JOINERS = word_set("and & und et och")
_IN_ORGANISATIONS = word_set("of for on")
_DETERMINERS = word_set("the a an this that these those our its their his her each every")
_ORGANISATIONS = word_set(
    "organization organisation association institute institution commission committee council agency bank society "
    "consortium collaboration team group office department ministry bureau foundation nations centre center panel"
)
_NO_AUTHORS = word_set(
    "january february march april may june july august september october november december jan feb mar apr jun jul "
    "aug sep sept oct nov dec spring summer autumn fall winter christmas easter figure figures fig table tables "
    "section chapter equation eq appendix theorem lemma volume vol version edition model study experiment wave survey "
    "census treaty act law war revolution convention protocol agreement accord declaration directive regulation "
    "constitution conference workshop symposium congress proceedings meeting summit games olympics prize award cup "
    "press university journal review letters report copyright year in since from until by before after during the "
    "circa born died accessed retrieved published updated revised est ad ce bc bce grant no inc ltd data dataset "
    "challenge task election crisis london paris berlin oxford cambridge york usa uk us eu europe china germany "
    "januar februar märz mai juni juli okt oktober dez dezember"
)
_SENTENCE_OPENERS = word_set(
    "and but as in see also both like unlike following per thus however moreover furthermore recently later here for "
    "finally similarly indeed while although when whereas yet then first second notably"
)
_MOST_WORDS, _FARTHEST = 16, 200


class Mention(NamedTuple):
    start: int
    end: int
    names: tuple[str, ...]  # the first few may be words of the sentence, as in `Off Norway, Holm and Ek`
    joiners: tuple[str, ...]  # what stands before each name but the first: a comma, or a word such as `and`
    year: int
    written: str
    locator: str
    has_others: bool  # `et al.`
    is_narrative: bool
    is_likely: bool  # if not, it counts only where the corpus has such a work


def find_mentions(text: str) -> Iterator[Mention]:
    for bracket in _BRACKETED.finditer(text):
        last, after = None, bracket.start(1)
        for year in _YEAR.finditer(text, *bracket.span(1)):
            if last and text[after : year.start()].strip() in (",", ";", "and", "&"):
                written = f"{last.written.rpartition('(')[0]}({year['year']}{year['letter'] or ''})"
                last = last._replace(year=int(year["year"]), locator=year["locator"] or "", written=written)
            else:
                last = _mention(text, bracket, year)
            after = year.end()
            if last:
                yield last


def _mention(text: str, bracket: re.Match[str], year: re.Match[str]) -> Mention | None:
    is_narrative = year.start() == bracket.start(1)
    stop = bracket.start() if is_narrative else year.start()
    before = text[max(stop - _FARTHEST, 0 if is_narrative else bracket.start(1)) : stop]
    ending = _ENDING.search(before, max(len(before) - 24, 0))
    if ending is None:
        return None
    words = before[: ending.start()].replace(",", " ,").replace("(", "( ").split()
    run = _run_of_names(words)
    if not run:
        return None
    names, joiners = _divided(run)
    preceding = words[-len(run) - 1] if len(words) > len(run) else ""
    shown = " ".join(run).replace(" ,", ",") + (ending["others"] or "")
    is_cited_so = bool(ending["others"]) or "&" in joiners
    is_imprint = not is_narrative and joiners[-1:] == (",",)  # as in `(North-Holland, Amsterdam, 1990)`
    reads_as_author = not is_imprint and _reads_as_author(names[-1], preceding, is_narrative, ending, year)
    return Mention(
        start=max(stop - len(shown) - 1, 0) if is_narrative else bracket.start(),
        end=bracket.end(),
        names=names,
        joiners=joiners,
        year=int(year["year"]),
        written=f"{shown} ({year['year']}{year['letter'] or ''})",
        locator=year["locator"] or "",
        has_others=bool(ending["others"]),
        is_narrative=is_narrative,
        is_likely=is_cited_so or reads_as_author,
    )


def _run_of_names(words: list[str]) -> list[str]:
    """The words at the end that could all belong to a list of authors."""
    if not words or not _is_name(words[-1]):
        return []
    run: list[str] = []
    for word in reversed(words[-_MOST_WORDS:]):
        is_link = word in _JOINERS or word in _IN_ORGANISATIONS or word == "," or word in PARTICLES
        if not (is_link or _is_name(word) or (word.endswith(".") and is_initials(word))):
            break
        run.insert(0, word)
    while len(run) > 1 and not _may_start_names(run[0]):
        del run[0]
    return run


def _may_start_names(word: str) -> bool:
    return word.lower() not in _SENTENCE_OPENERS and (word[0].isupper() or _is_name(word) or word in PARTICLES)


def _is_name(word: str) -> bool:
    found = _NAME.fullmatch(word)
    return found is not None and found[1].isupper() and len(word) > 1


def _divided(run: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    names: list[list[str]] = [[]]
    joiners: list[str] = []
    for word in run:
        if word != "," and word not in _JOINERS:
            names[-1].append(word)
        elif names[-1]:
            names.append([])
            joiners.append(word)
        else:
            joiners[-1] = word
    return tuple(map(" ".join, names)), tuple(joiners)


def _reads_as_author(name: str, preceding: str, is_narrative: bool, ending: re.Match[str], year: re.Match[str]) -> bool:
    words = name.lower().split()
    if _ORGANISATIONS.intersection(words) and len(words) > 1 and words[-1] not in _NO_AUTHORS:
        return True
    if ending["owns"] or year["locator"] or year["letter"] not in (None, "s"):
        return True
    if words[-1] in _NO_AUTHORS or year["letter"] or preceding.lower() in _DETERMINERS or words[0] in _DETERMINERS:
        return False
    if name.split()[-1].isupper() or sum(map(str.isupper, name.split()[-1])) > 2:
        return bool(ending["comma"]) and not is_narrative  # `(WHO, 2019)`, but not `(ICML 2019)`
    # Three capitals in a row are more often a title than a person.
    return len([word for word in words if word not in PARTICLES and not word.endswith(".")]) < 3 or (
        words[-2] in _IN_ORGANISATIONS and words[-3] not in _NO_AUTHORS
    )
