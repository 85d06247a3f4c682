"""`index/topic-terms.txt`: the words that mark a work as on the corpus's topic, or off it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from litgit.corpus.layout import TOPIC_TERMS
from litgit.corpus.snapshot import Snapshot
from litgit.knowledge.files import Fault, read_writing
from litgit.knowledge.phrases import Phrases, Words, words_of
from litgit.text.cleaning import clean_line
from litgit.text.wording import shorten

LOWEST, HIGHEST = -8, 14

_WEIGHT = re.compile(r"[+-]?[0-9]{1,9}")
_WITHOUT_TAB = re.compile(r'"?([-+−–]?[0-9]+(?:\.0+)?)"?[\s,;]+(\S.*)')
_REMARK = re.compile(r"\s#.*")


@dataclass
class TopicTerms:
    weights: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.weights)

    def found_in(self, text: str) -> list[str]:
        """Each term that the text holds as whole words, once."""
        matches = self._phrases.everywhere(words_of(text))
        return list(dict.fromkeys(term for found in matches for term in found.values))

    def score(self, text: str) -> int:
        """The sum of the weights of the terms in the text, kept within -8 and 14."""
        return max(LOWEST, min(HIGHEST, sum(self.weights[term] for term in self.found_in(text))))

    @cached_property
    def _phrases(self) -> Phrases[str]:
        return Phrases((term, term) for term in self.weights)


def load_topic_terms(snapshot: Snapshot) -> TopicTerms:
    """Empty if there are none."""
    return parse_topic_terms(read_writing(snapshot, TOPIC_TERMS))


def parse_topic_terms(text: str) -> TopicTerms:
    """Of a repeated term, the first weight holds."""
    terms = TopicTerms()
    first_lines: dict[Words, int] = {}
    unweighted = []
    for number, line in enumerate(text.split("\n"), 1):
        row = row_of(line)
        if row is None and (spaced := _WITHOUT_TAB.fullmatch(line.strip())):
            row = row_of("\t".join(spaced.groups()))
            message = "litgit reads this line, but other tools will skip it. Put a tab between the weight and the term."
            terms.faults.append(Fault(number, "schema-topic-term", message))
        elif row is None and words_of(line) and not line.lstrip('" \t').startswith("#"):
            message = "this line has no weight, so it is skipped. Start it with a whole number and a tab, or with `#`."
            unweighted.append((Fault(number, "schema-topic-term", message), line.rstrip()[-1].isdigit()))
        if row and _WEIGHT.fullmatch(row["weight"]) and (words := tuple(words_of(row["term"]))):
            if (first := first_lines.setdefault(words, number)) == number:
                terms.weights[row["term"]] = int(row["weight"])
            else:
                message = f"{shorten(row['term'], 60)!r} is also on line {first}, whose weight holds. Keep one."
                terms.faults.append(Fault(number, "duplicate-term", message))
    # Among terms, a line with no number is a heading or a remark.
    terms.faults += [fault for fault, ends_in_number in unweighted if ends_in_number or not terms]
    return terms


def row_of(line: str) -> dict[str, str] | None:
    """The `weight` and `term` as written. None for a comment, a header, or a line with no tab between two cells."""
    # Spreadsheets put cells in quotes, and may write a true minus sign or `3.0`.
    cells = [cell for written in line.split("\t") if (cell := written.strip().strip('"').strip())]
    if "\t" not in line or not cells or cells[0].startswith("#") or cells[0].lower() == "weight":
        return None
    weight = re.sub(r"[.,]0+$", "", cells[0].replace("−", "-").replace("–", "-"))
    if len(cells) == 1 and not _WEIGHT.fullmatch(weight):
        return {"weight": "", "term": cells[0]} if line.lstrip(' "').startswith("\t") else None
    return {"weight": weight, "term": clean_line(_REMARK.sub("", "".join(cells[1:2])))}
