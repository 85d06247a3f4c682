"""Which lines of a text are clutter, and which must be spared. Places are in the list of lines, counted from 0."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from litgit.text.headings import Heading

_FENCE = re.compile(r"[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,}(?!~*\s*$)|~~~(?=\s*$)|\$\$(?=\s*$))")
_COLON_FENCE = re.compile(r"\s*(:{3,})\s*\{(?:code|literal|math|\w*-?table)")
_TILDES = re.compile(r"\s*(~{4,})\s*")
_DIRECTIVE = re.compile(r"\s*\.\. (?:\|[^|]+\| )?([\w:-]+?)::(?:\s|$)")
_CODE_DIRECTIVES = frozenset(
    "code code-block sourcecode doctest testcode testoutput math parsed-literal ipython".split()
)
_TABLE_DIRECTIVES = frozenset("table list-table csv-table".split())
_EMPTY_DIRECTIVES = frozenset(
    "toctree index image contents highlight meta sectnum tabularcolumns currentmodule default-role role".split()
)
_WRAPPERS = frozenset("figure container only rst-class cssclass".split())
_TARGET = re.compile(r"\s*\.\. _[^:]+:(?:\s+\S+)?\s*")
_OPTION = re.compile(
    r"\s+:(?:align|width|height|scale|class|figclass|figwidth|name|target|linenos|emphasize-lines|no-?index):(?:\s.*)?"
)
_UNDERLINE = re.compile(r"""([=\-~^"'*+#`_])\1{2,}\s*""")
_TABLE_RULE = re.compile(r"\s*(?:\+[-=+]+\+|=+(?: +=+)+|-{2,}(?: +-{2,})+|:?-+:?(?: *\| *:?-+:?)+)\s*")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*(?: \"[^\"]*\")?\)")
_IMAGE = re.compile("!" + _LINK.pattern)
_ADDRESS = re.compile(r"<?https?://\S+")
_NAVIGATION = re.compile(
    r"(?:next|previous|prev|back)(?: (?:page|chapter|section|topic|lesson))?|up|home|(?:table of )?contents|index"
    r"|(?:back|return|go) to (?:the )?(?:top|contents|table of contents|index)|skip to (?:main )?(?:content|navigation)"
    r"|edit (?:this page(?: on \w+)?|on git\w+)|(?:view|show) (?:page )?source|on this page|print this page"
    r"|toggle (?:navigation|sidebar|menu)|was this (?:page )?helpful\??|this page (?:is )?intentionally left blank\.?",
    re.IGNORECASE,
)
_WAY = r"(?:Next|Previous|Prev|Up): "
# As Texinfo has it, or one way with a link. "Next: boil it" is a step.
_SIGNPOST = re.compile(rf"{_WAY}.*, +{_WAY}.*|\W*{_WAY}\W*{_LINK.pattern}(?:\W*{_LINK.pattern})*\W*")
_ORNAMENTS = " \t«»‹›<>←→↑[]*_\\"
_LIST_ITEM = re.compile(r"\s*(?:[-*+•>]|\(?\w{1,3}[.)])\s")
_QUIZ = re.compile(
    r"(?:(?:chapter|section) )?[\d.: ]*(?:(?:chapter|review|practice|self[- ]\w+|study|discussion) (?:quiz|questions)"
    r"|(?:(?:pre|post)-\w+ |pop |quick )?quiz(?:zes)?|(?:review |practice |(?:end[- ]of[- ])?chapter )?exercises"
    r"|practice problems|self[- ](?:check|test)|knowledge check"
    r"|(?:test|check) your(?:self| understanding| knowledge)|questions for (?:review|discussion)"
    r"|übungen|übungsaufgaben|exercices|ejercicios|习题|練習問題|练习题)[\d.: ]*",
    re.IGNORECASE,
)
_QUIZ_PART = re.compile(r"(?:question|exercise|problem|q) ?\d.*|answers?|solutions?|hints?|[\d. ]+", re.IGNORECASE)
_QUESTION = re.compile(
    r"[\s#*]*(?:\(?(?:\d[\d.]*|[a-h])[.)、]|\d+\.\d+ |(?:question|exercise|q) ?\d|\{\{#quiz )|.*[?？]\W*$", re.I
)
_CHAPTER = re.compile(r"\W*(?:(?:chapter|part|appendix|kapitel|chapitre|capítulo) \w+\b|第\w{1,4}章)", re.IGNORECASE)
# Code, speech, a label that leads into what follows, or a row of figures.
_STRUCTURED = re.compile(r"^(?:[#“«„\"]|\$ |:::|<|\.\. |\*\*.*\*\*$|[\W\d]*$)|\t| = |\w\(|[;{}:\\][*_]*$")
_LONGEST_LABEL, _LONGEST_RUNNING_HEAD = 100, 60
_FEWEST_DESCRIBING_WORDS = 6
_SHORTEST_REPEAT, _FEWEST_REPEATS = 12, 4


def code_in(lines: Sequence[str]) -> set[int]:
    """Fenced code, displayed formulas, doctests, and the blocks that reStructuredText sets as they are."""
    found: set[int] = set()
    at = 0
    while at < len(lines):
        line, stop = lines[at], at
        # A long row of tildes under a title is its underline.
        tildes = _TILDES.fullmatch(line) if not at or not lines[at - 1].strip() else None
        if fence := _FENCE.match(line) or _COLON_FENCE.match(line) or tildes:
            stop = _after_fence(lines, at, fence[1])
        elif _opens_literal_block(line):
            stop = _after_block(lines, at)
        elif line.lstrip().startswith(">>> "):
            stop = next((end for end in range(at, len(lines)) if not lines[end].strip()), len(lines))
        found.update(range(at, stop))
        at = max(stop, at + 1)
    return found


def indented_in(lines: Sequence[str]) -> set[int]:
    """What may be code without a fence, with the blank lines inside it."""
    found: set[int] = set()
    last = None
    for at, line in enumerate(lines):
        if line.strip():
            is_indented = line.startswith(("    ", "\t"))
            found.update(range(at if last is None else last, at + 1) if is_indented else ())
            last = at if is_indented else None
    return found


def tables_in(lines: Sequence[str], code: Set[int]) -> Iterator[list[int]]:
    for is_worded, group in groupby(range(len(lines)), lambda at: at not in code and bool(lines[at].strip())):
        block = list(group)
        if is_worded and any(_TABLE_RULE.fullmatch(lines[at]) for at in block):
            yield block
        elif is_worded and (rows := [at for at in block if lines[at].lstrip().startswith("|")]):
            yield rows


def is_link_or_image(line: str) -> bool:
    """An image that is described in a sentence says something."""
    if any(len(image[1].split()) >= _FEWEST_DESCRIBING_WORDS for image in _IMAGE.finditer(line)):
        return False
    rest = _IMAGE.sub("", line).strip()
    return bool(line.strip()) and bool(not rest or _LINK.fullmatch(rest) or _ADDRESS.fullmatch(rest))


def has_directives(lines: Sequence[str], code: Set[int]) -> bool:
    starts = (line for at, line in enumerate(lines) if line.startswith(".. ") and not {at, at - 1} <= code)
    return any(_DIRECTIVE.match(line) or _TARGET.fullmatch(line) for line in starts)


def directives_in(lines: Sequence[str], spared: Set[int], indented: Set[int]) -> Iterator[int]:
    """Those that say nothing. `.. warning::` and `.. code-block::` say what their blocks are, and stay."""
    for at, line in enumerate(lines):
        if at in spared or at in indented:
            continue
        directive = _DIRECTIVE.match(line)
        if directive and directive[1] in _EMPTY_DIRECTIVES:
            yield from range(at, _after_block(lines, at))
        elif directive:
            if directive[1] in _WRAPPERS:
                yield at
            option = at + 1
            while option < len(lines) and lines[option].lstrip().startswith(":"):
                if _OPTION.fullmatch(lines[option]):
                    yield option
                option += 1
        elif _TARGET.fullmatch(line) or _UNDERLINE.fullmatch(line):
            yield at


def is_navigation(line: str, stands_alone: bool) -> bool:
    """One bare word, such as "home", may be the end of a wrapped sentence."""
    if len(line) > 4 * _LONGEST_LABEL:
        return False
    if _SIGNPOST.fullmatch(line.strip()):
        return True
    if "](" in line or line.rstrip().endswith("|"):
        line = re.sub(r"^\s*[-*+•] +", "", line)
    labels = [part.strip(_ORNAMENTS) for part in re.split(r"[|·•]|\s{2,}", _LINK.sub(r"\1  ", line))]
    labels = list(filter(None, labels))
    is_set_apart = stands_alone or len(labels) > 1 or "](" in line
    return bool(labels) and is_set_apart and not _LIST_ITEM.match(line) and all(map(_NAVIGATION.fullmatch, labels))


def quizzes_in(lines: Sequence[str], headings: Sequence[Heading], code: Set[int]) -> Iterator[range]:
    """Each ends at the next heading that is not its own, whatever its level: converters often get levels wrong."""
    titles = {heading.line - 1: heading.title for heading in headings}
    stop = 0
    for at, line in enumerate(lines):
        if (
            at < stop
            or at in code
            or len(titles.get(at, line)) > _LONGEST_LABEL
            or not _QUIZ.fullmatch(_bare_title(titles[at]) if at in titles else line.strip(" *#"))
        ):
            continue
        if at not in titles and at and lines[at - 1].strip():
            continue
        stop = next((end for end in range(at + 1, len(lines)) if _ends_quiz(lines, end, titles, code)), len(lines))
        stop = _after_questions(lines, at, stop, code, is_headed=at in titles)
        if stop > at:
            yield range(at, stop)


def repeats_in(lines: Sequence[str], spared: Set[int]) -> Iterator[int]:
    """Running heads and boilerplate; not an item, a label or a row, which means something wherever it stands."""
    places = [at for at, line in enumerate(lines) if at not in spared and len(line.strip()) >= _SHORTEST_REPEAT]
    counts = Counter(lines[at].strip() for at in places)
    for at in places:
        line = lines[at].strip()
        if counts[line] < _FEWEST_REPEATS or _STRUCTURED.search(line) or _LIST_ITEM.match(line):
            continue
        is_whole = not "".join([*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]]).strip()
        is_short = len(line) <= _LONGEST_RUNNING_HEAD
        # A short sentence, such as a theorem's premise, is needed each time.
        if is_short and line[-1] in ".?!,。":
            continue
        # One line of a wrapped paragraph begins or ends in the middle of a sentence.
        is_title = line[0].isalnum() and not line[0].islower() and not line.split()[-1].islower()
        if is_whole or (is_short and is_title):
            yield at


def _opens_literal_block(line: str) -> bool:
    if directive := _DIRECTIVE.match(line):
        return directive[1] in _CODE_DIRECTIVES or directive[1] in _TABLE_DIRECTIVES
    return line.rstrip().endswith("::")


def _bare_title(title: str) -> str:
    """Without its link, its anchor and its pictures."""
    return " ".join(re.sub(r"\{[^{}]*\}|[^\w\s.:-]|_", " ", _LINK.sub(r"\1", title)).split())


def _after_fence(lines: Sequence[str], start: int, fence: str) -> int:
    for at in range(start + 1, len(lines)):
        mark = lines[at].strip().lstrip("> ")
        if mark.startswith(fence) and not mark.strip(fence[0]):
            return at + 1
    return start + 1 if fence == "$$" else len(lines)


def _after_block(lines: Sequence[str], start: int) -> int:
    """Past the last line that is indented further than this one."""
    margin, stop = len(lines[start]) - len(lines[start].lstrip()), start + 1
    for at in range(start + 1, len(lines)):
        if lines[at].strip():
            if len(lines[at]) - len(lines[at].lstrip()) <= margin:
                break
            stop = at + 1
    return stop


def _ends_quiz(lines: Sequence[str], at: int, titles: dict[int, str], code: Set[int]) -> bool:
    if at in titles:
        # In plain text, a numbered question passes for a numbered heading.
        return not (_QUIZ_PART.fullmatch(titles[at]) or re.fullmatch(r"\d+\. .*\?", lines[at]))
    return at not in code and len(lines[at]) <= _LONGEST_LABEL and bool(_CHAPTER.match(lines[at]))


def _after_questions(lines: Sequence[str], start: int, stop: int, code: Set[int], *, is_headed: bool) -> int:
    """Questions follow one another closely. Prose that goes on after them is a section whose heading was lost."""
    end, has_lead, is_in_question = start, not is_headed, False
    for at in range(start + 1, stop):
        line = lines[at]
        if not line.strip() or _UNDERLINE.fullmatch(line):
            is_in_question = False
        elif _QUESTION.match(line) or (end > start and _goes_on(line, at in code, is_in_question)):
            end, is_in_question = at + 1, True
        elif end > start or has_lead:
            break
        else:
            has_lead = True  # as in "Try these."
    return end


def _goes_on(line: str, is_code: bool, is_in_question: bool) -> bool:
    return is_code or is_in_question or line[0] in " \t|" or bool(_LIST_ITEM.match(line))
