"""Finding where sentences start. In doubt there is no break: two sentences on a line beat half of one."""

import re

# A character of Chinese or Japanese, which put no space between words. Shared, as it takes milliseconds to compile.
UNSPACED = re.compile("[\u2e80-\u2fdf\u3001-\u312f\u31f0-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003134f]")

_CLOSERS = "\"'’”»›)\\]」』）】》〉"
_OPENERS = "\"'‘“„«‹([¿¡"
_BEFORE_WORD = _OPENERS + "⁰¹²³⁴⁵⁶⁷⁸⁹"
# A reference to a note or a citation, set after the full stop.
_NOTE_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾*∗†‡"
_NOTE = rf"(?:[{_NOTE_MARKS}]+|\^\{{[^{{}}]{{1,40}}\}})"
_SPACED_STOPS = ".!?…։؟۔।॥።፧။។\u037e"
_UNSPACED_STOPS = "。！？｡．"
_STOP = re.compile(f"[{_SPACED_STOPS}{_UNSPACED_STOPS}][!?！？]*+[{_CLOSERS}]*+{_NOTE}?+ *+")
_FINAL_STOP = re.compile(f"[{_SPACED_STOPS}{_UNSPACED_STOPS}][{_CLOSERS}]*{_NOTE}?$")
_STOPS = frozenset(_SPACED_STOPS + _UNSPACED_STOPS)
_MAY_FOLLOW_STOP = frozenset(_CLOSERS + _NOTE_MARKS + "}\n")
_QUOTED = re.compile("「[^「」]{1,200}」|『[^『』]{1,200}』|（[^（）]{1,200}）")


def word_set(words: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(words.split())


# Always followed by more of their sentence.
_LEADING = word_set(
    "mr mrs ms dr drs prof profs st mt sr sra dra mme mlle hr fr rev gen col lt sgt capt hon gov sen messrs "
    "cf vs viz approx ca resp incl esp ed eds trans dept univ inst vgl bzw ggf sog bspw evtl inkl hrsg "
    "fig figs eq eqs eqn eqns ref refs sect secs chap thm prop lem cor def tab suppl abb vol vols pp "
    "dz urz np tzw tj ul tzv např см рис табл напр проф им ул βλ σελ"
)
# Followed by more of their sentence if that is a number or a label.
_BEFORE_NUMBER = word_set(
    "al no nos nr n° p sec ch art par para ex exp app alg ver rel ser pt op bd kap s ff min max av ave etc inc ltd co "
    "jan feb mar apr jun jul aug sep sept oct nov dec tel ext cat est ibid str poz ust стр с т гл"
)
# As they stand, capitalised, in the names of journals and institutions.
_IN_TITLES = word_set(
    "Acad Adv Am Amer Anal Ann Annu Appl Arch Assoc Astron Astrophys Biochem Biol Biophys Br Bull Chem Clin Comm "
    "Commun Comp Comput Conf Corp Curr Dev Ecol Econ Electron Eng Environ Eur Evol Exp Gen Genet Geom Geophys Grav "
    "Immunol Inc Inf Int Intern Jr Lab Lett Ltd Mag Math Mech Med Microbiol Mod Mol Mon Nat Natl Neurosci Nucl Numer "
    "Opt Org Phil Philos Phys Physiol Proc Psychol Publ Quant Rep Res Sci Sec Ser Soc Stat Statist Struct Symp Syst "
    "Tech Technol Theor"
)
# After an initial or an abbreviation, one of these shows that the sentence did end.
_OPENING_WORD = re.compile(
    r"(?:The|This|These|Those|That|There|Then|Thus|Therefore|Hence|However|Moreover|Furthermore|We|It|Its|They|Our|In"
    r"|If|For|Since|Let|When|While|Although|But|As|By|Note|Here|Now|Suppose|Consider|Finally|Each|To|On|With)[ ,]"
)
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_NEVER_FINAL = frozenset(("e.g", "i.e", "z.b", "d.h", "p.ex", "т.е", "π.χ"))
_ITEM_NUMBER = re.compile(r"(?:[\dIVXivx]{1,4}|[A-Za-z])(?:\.\d{1,3})*")
_LABELLED_NUMBER = re.compile(r"[^\W\d_]+\.? [A-Z]?[\dIVX]{1,4}(?:\.\d{1,3})*[a-z]?")
_MONTH = re.compile(r"(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhunderts?|Auflage)\b")
_LONGEST_WORD = 40


def sentence_starts(paragraph: str) -> list[int]:
    """The offset of each sentence but the first. The paragraph is one line, with single spaces."""
    starts = []
    start = 0
    quoted = None
    for stop in _STOP.finditer(paragraph):
        at, end = stop.span()
        if end == len(paragraph):
            break
        if paragraph[at] in _UNSPACED_STOPS:
            if quoted is None:
                quoted = {index for match in _QUOTED.finditer(paragraph) for index in range(*match.span())}
            if end in quoted and end - 1 in quoted and paragraph[end - 1] not in "」』）":
                continue
            if not _ends_unspaced(paragraph, at, end):
                continue
        elif paragraph[end - 1] != " " or not _ends_spaced(paragraph, start, at, end):
            continue
        starts.append(end)
        start = end
    return starts


def split_sentences(paragraph: str) -> list[str]:
    """The paragraph's sentences. Only the spaces between them are lost."""
    starts = [0, *sentence_starts(paragraph)]
    pieces = (paragraph[start:end].rstrip(" ") for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [piece for piece in pieces if piece]


def ends_in_stop(text: str) -> bool:
    """Whether the text ends as a sentence does, closing quotes and note marks aside."""
    last = text[-1:]
    return last in _STOPS or (last in _MAY_FOLLOW_STOP and _FINAL_STOP.search(text[-48:]) is not None)


def _ends_unspaced(paragraph: str, at: int, end: int) -> bool:
    if paragraph[at] == "．":
        # The wide full stop is also a decimal point, and follows initials.
        before = paragraph[at - 1 : at]
        return not (before.isdigit() or before.isupper() or before.islower())
    # A Japanese quotation is carried on by a particle.
    return not (paragraph[end - 1] in "」』）" and paragraph[end] in "とっのをがはに、，。")


def _ends_spaced(paragraph: str, start: int, at: int, end: int) -> bool:
    if paragraph[at] not in ".!?…":
        return True
    following = paragraph[end]
    if following in _OPENERS:
        following = paragraph[end : end + 4].lstrip(_OPENERS)[:1]
    if not following.isalnum() and following not in "•¹²³":
        return False
    if following.islower() and not _is_name(paragraph[end : end + _LONGEST_WORD].partition(" ")[0]):
        return False
    if paragraph[at] != ".":
        return paragraph[at] != "…" or following.isupper()
    earliest = start if start > at - _LONGEST_WORD else at - _LONGEST_WORD
    word = paragraph[earliest:at].rpartition(" ")[2].lstrip(_BEFORE_WORD)
    if not word:
        return paragraph[max(0, at - 2) : at] != ". " and following.isupper()
    if at - start < 24 and _is_label(paragraph[start:at]):
        return False
    return not _is_abbreviation(word, paragraph, end)


def _is_name(word: str) -> bool:
    """Whether the word is one like `mRNA` or `p53`, which starts a sentence without a capital."""
    return word[:1].islower() and word[:3].isalnum() and word[1:2].isupper()


def _is_label(text: str) -> bool:
    """Whether the text is one like `2.1` or `Figure 3`, which belongs with the words after it."""
    return bool(_ITEM_NUMBER.fullmatch(text) or _LABELLED_NUMBER.fullmatch(text))


def _is_abbreviation(word: str, paragraph: str, end: int) -> bool:
    """Whether the full stop after the word leaves the sentence open, given what follows at `end`."""
    lower = word.lower()
    if lower in _NEVER_FINAL:
        return True
    if _OPENING_WORD.match(paragraph, end):
        return False
    if lower in _LEADING:
        # `ms` and `MS` are a unit and a method.
        return word not in ("ms", "MS", "Ca", "CA", "CF", "ED", "HR", "MR", "SR", "MT", "ST", "PP")
    if word.istitle() and len(word) < 10 and paragraph[end : end + 12].partition(".")[0] in _IN_TITLES:
        return True
    if word in _IN_TITLES or _DOTTED.fullmatch(word) or (len(word) == 1 and word.isupper()):
        return True
    if not paragraph[end].isalpha():
        return lower in _BEFORE_NUMBER or len(word) == 1 or (word.istitle() and len(word) <= 8)
    if word.isdigit():
        return _MONTH.match(paragraph, end) is not None
    return (len(word) == 1 and word.isalpha() and paragraph[end + 1 : end + 2] == ".") or word == "v"
