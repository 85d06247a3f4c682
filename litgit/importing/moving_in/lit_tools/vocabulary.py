"""The glossary, the topic terms and the traps, each added to what the corpus has."""

import re

from litgit.checks.codes import SEVERITIES
from litgit.checks.files.reading import check_topic_terms
from litgit.corpus.layout import GLOSSARY, TOPIC_TERMS, TRAPS
from litgit.corpus.templates import INDEX_FILES
from litgit.importing.moving_in.lit_tools.state import Move
from litgit.knowledge.glossary import parse_glossary
from litgit.knowledge.phrases import words_of
from litgit.knowledge.topic_terms import parse_topic_terms, row_of


def move_vocabulary(move: Move) -> None:
    for target, additions in ((GLOSSARY, _glossary), (TOPIC_TERMS, _terms), (TRAPS, _traps)):
        path = move.old.path("index", target.removeprefix("index/"))
        if text := move.fresh(path):
            here = move.current(target)
            own = "" if here == INDEX_FILES[target] else here
            added = additions(move, path, text, own).strip("\n")
            gap = "\n" if target == TOPIC_TERMS else "\n\n"
            move.settle(path, text, target, f"{own.rstrip()}{gap}{added}\n".lstrip("\n") if added.strip() else here)


def _glossary(move: Move, path: str, text: str, own: str) -> str:
    """A second table may have other columns. Rows for one idea in two tables count as one."""
    faults = {f.line: f.message for f in parse_glossary(text).faults if SEVERITIES[f.code] == "error"}
    for line, message in faults.items():
        move.set_aside(path, text, f"line {line}", message)
    known = {idea.name: idea.terms for idea in parse_glossary(own).ideas}
    ideas = parse_glossary(text).ideas
    repeated = {idea.line for idea in ideas if known.get(idea.name) == idea.terms}
    lines = [line for at, line in enumerate(text.split("\n"), 1) if at not in faults and at not in repeated]
    if ideas and len(repeated) == len(ideas):
        lines = [line for line in lines if not line.lstrip().startswith("|")]
    return _new_paragraphs("\n".join(lines), own)


def _terms(move: Move, path: str, text: str, own: str) -> str:
    faults = {p.line: p.message for p in check_topic_terms(TOPIC_TERMS, text) if p.severity == "error"}
    known = {tuple(words_of(term)): weight for term, weight in parse_topic_terms(own).weights.items()}
    lines, own_lines = [], set(own.split("\n")) - {""}
    for at, line in enumerate(text.split("\n"), 1):
        row = row_of(line)
        weight = known.get(tuple(words_of(row["term"]))) if row else None
        if at in faults:
            move.set_aside(path, text, f"line {at}", faults[at])
        elif row and weight is not None and weight != int(row["weight"]):
            move.set_aside(path, text, f"the weight of {row['term']!r}", f"the corpus has {weight}, which stays")
        elif weight is None and line not in own_lines:
            # lit-tools skipped a line without a tab, and litgit would read it.
            is_dormant = row is None and parse_topic_terms(line)
            lines.append(f"# {line}" if is_dormant else line)
    return "\n".join(lines)


def _traps(move: Move, path: str, text: str, own: str) -> str:
    bullets = {item.strip() for item in re.split(r"\n(?=[-*+] |\n)", own)}
    items = re.split(r"\n(?=[-*+] |\n)", text)
    return _new_paragraphs("\n".join(item for item in items if not own or item.strip() not in bullets), own)


def _new_paragraphs(text: str, own: str) -> str:
    known = {paragraph.strip() for paragraph in own.split("\n\n")}
    return "\n\n".join(part for part in text.split("\n\n") if part.strip() not in known) if own else text
