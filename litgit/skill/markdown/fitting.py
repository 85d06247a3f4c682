"""Bringing a master under its cap by the steps that take no judgement. None of them drops a link."""

import re
from collections.abc import Callable, Iterator

from litgit.libraries.budgets import MASTER_CAP, MOST_INLINE_TOPIC_TOKENS, MOST_INLINE_TOPICS
from litgit.libraries.layout import MASTER, TOPIC_INDEX
from litgit.libraries.markdown import is_unwritten
from litgit.libraries.master import Master, Topic, topics_in
from litgit.skill.markdown.linking import cells_of, files_in, links_in, row_of, table_rows
from litgit.text.tokens import estimate_tokens

TOPICS_HEADING = "### Cross-book topic index"
_INDEX_TITLE = "# Cross-book topic index"
_POINTER = f"For a term that several books treat, see the [topic index]({TOPIC_INDEX})."
_THIN_SECTION_TOKENS = 120
_FEWEST_CLAUSES = 2
_CLAUSE_END = re.compile(r"[,;.:](?=\s)|\s[—–]\s|[，；、。]")
_AFTER_LINK = re.compile(r"(.*(?:\.md\)|\.md`)).+")
_SUBTITLE_IN_LINK = re.compile(r"(\[[^\[\]:—]+?)(?::| —) [^\[\]]*(?=\]\()")


def fit_master(text: str, topic_index: str | None = None, *, keep_core: bool = False) -> dict[str, str]:
    """The master, and the topic index if there is one, by their paths from the skill's root.

    The index moves out; then, over the cap, thin sections merge and triggers shorten, no further than needed. If even
    all of that is too little, the core needs rewriting, and no word is given up for nothing: see `left_to_cut`.
    """
    master = Master(text)
    topics = _index_of(master)
    if topics and (topic_index is not None or _is_too_long(topics) or master.body_tokens > MASTER_CAP):
        text, topic_index = _moved(master, topics, topic_index)
    if not _fits(text):
        text = next(filter(_fits, _ever_shorter(text, keep_core)), text)
    return {MASTER: text} if topic_index is None else {MASTER: text, TOPIC_INDEX: topic_index}


def left_to_cut(text: str) -> str | None:
    """What a person or a model has to do about a master that is over the cap."""
    excess = Master(text).body_tokens - MASTER_CAP
    if excess <= 0:
        return None
    return (
        f"{MASTER} is {excess:,} tokens over its cap of {MASTER_CAP:,}, which is more than shorter triggers can save. "
        "Rewrite the core: join sections that overlap, and move detail into the references. Keep every link."
    )


def _fits(text: str) -> bool:
    return Master(text).body_tokens <= MASTER_CAP


def _index_of(master: Master) -> list[Topic]:
    """A bullet in the core may look like an entry, and stays where it is."""
    start = master.router.start if master.router else len(master.lines)
    parts = [part for part in master.parts if part.level > 1 and "topic index" in part.title.casefold()]
    return [t for t in master.topics if t.line > start or any(part.start < t.line <= part.end for part in parts)]


def _is_too_long(topics: list[Topic]) -> bool:
    return len(topics) > MOST_INLINE_TOPICS or estimate_tokens("\n".join(map(str, topics))) > MOST_INLINE_TOPIC_TOKENS


def _moved(master: Master, topics: list[Topic], index: str | None) -> tuple[str, str]:
    entries = (index or f"{_INDEX_TITLE}\n\n").removesuffix("\n").split("\n")
    for topic in topics:
        same = next((one for one in topics_in(entries) if one.term.casefold() == topic.term.casefold()), None)
        if same is None or links_in(topic.term):
            entries.append(master.lines[topic.line - 1].strip())
        elif further := [slug for slug in topic.slugs if slug not in same.slugs]:
            entries[same.line - 1] = ", ".join([entries[same.line - 1].rstrip(" ."), *further])
    numbers = {topic.line for topic in topics}
    lines = [line for number, line in enumerate(master.lines, 1) if number not in numbers]
    if TOPIC_INDEX not in files_in("\n".join(lines)):
        lines.insert(topics[0].line - 1, _POINTER)
    return "\n".join(lines) + "\n", "\n".join(entries) + "\n"


def _ever_shorter(text: str, keep_core: bool) -> Iterator[str]:
    while not keep_core and (merged := _with_thinnest_merged(Master(text))):
        text = merged
        yield text
    master = Master(text)
    if master.router is None:
        return
    lines = list(master.lines)
    rows = [at for table in table_rows(master, range(master.router.start, master.router.end)) for at in table[2:]]
    for cut in (_without_contribution, _without_subtitle, _without_last_clause):
        while shorter := {at: row for at in rows if (row := _cut_row(lines[at], cut))}:
            longest = max(shorter, key=lambda at: len(lines[at]))
            lines[longest] = shorter[longest]
            yield "\n".join(lines) + "\n"


def _with_thinnest_merged(master: Master) -> str | None:
    """Its prose runs on from the section before it, so only its heading goes."""
    sizes = {part: estimate_tokens(master.under(part)) for part in master.capabilities[1:] if not links_in(part.title)}
    thin = [
        part for part, size in sizes.items() if size < _THIN_SECTION_TOKENS and not is_unwritten(master.under(part))
    ]
    if not thin:
        return None
    at = min(thin, key=sizes.__getitem__).start - 1
    is_spaced = not master.lines[at - 1].strip() and not "".join(master.lines[at + 1 : at + 2]).strip()
    return "\n".join([*master.lines[:at], *([] if is_spaced else [""]), *master.lines[at + 1 + is_spaced :]]) + "\n"


def _cut_row(row: str, cut: Callable[[str], str]) -> str | None:
    cells = cells_of(row)
    for at, cell in enumerate(cells):
        shorter = cut(cell)
        if len(shorter) < len(cell) and links_in(shorter) == links_in(cell) and not is_unwritten(cell):
            return row_of([*cells[:at], shorter, *cells[at + 1 :]])
    return None


def _without_contribution(cell: str) -> str:
    found = _AFTER_LINK.fullmatch(cell)
    return found[1] if found and _is_whole(found[1]) else cell


def _without_subtitle(cell: str) -> str:
    return _SUBTITLE_IN_LINK.sub(r"\1", cell)


def _without_last_clause(cell: str) -> str:
    clauses = [cell[: end.start()] for end in _CLAUSE_END.finditer(cell) if cell[end.end() :].strip()]
    whole = [start for start in clauses if _is_whole(start)]
    return whole[-1] if len(whole) >= _FEWEST_CLAUSES else cell


def _is_whole(markdown: str) -> bool:
    """Whether it closes all that it opens."""
    count = markdown.count
    are_paired = count("(") == count(")") and count("[") == count("]")
    return are_paired and not (count("`") % 2 or count("**") % 2 or count("*") % 2 or markdown.endswith("\\"))
