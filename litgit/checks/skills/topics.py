"""The cross-book topic index, in the master or in a file of its own."""

import posixpath
import re
from collections.abc import Iterator

from litgit.checks.problem import Problem
from litgit.checks.skills.folders import topic_file
from litgit.checks.skills.subject import Subject
from litgit.libraries.budgets import MOST_INLINE_TOPICS
from litgit.libraries.markdown import Markdown
from litgit.libraries.master import LOADING_DEPTH, Master, Topic, topics_in
from litgit.text.wording import shorten

_LABEL = re.compile(r"(?i)\b(?:topics?|index)\b")
_FILE = re.compile(r"reference-([^\s/()\[\]`]+)\.md")
_REMARK = re.compile(r"\s\(.*")
_LINK = re.compile(r"\[[^\[\]]*\]\(([^()\s]*)[^()]*\)")
_ASIDE = re.compile(r"\s\([^()]*\)")
_BETWEEN_BOOKS = re.compile(r"[,;·，、；]|\s(?:and|vs\.?|versus|[&+/|])\s")


def inline_topics(master: Master) -> list[Topic]:
    """The core may have rules of the same form, as in `- **In doubt** → ask`, which are no entries."""
    labelled = [part for part in master.parts if part.level > 1 and _LABEL.search(part.title)]
    start = master.router.start if master.named(LOADING_DEPTH) and master.router else len(master.lines)
    spans = [(start, len(master.lines)), *((part.start, part.end) for part in labelled)]
    spans += [(master.router.start, master.router.end)] if master.router else []
    return [topic for topic in master.topics if any(first <= topic.line <= last for first, last in spans)]


def topics_by_file(subject: Subject) -> dict[str, list[Topic]]:
    found = {subject.master_path: inline_topics(subject.master)} if subject.master else {}
    if (text := subject.text(topic_file(subject))) is not None:
        found[topic_file(subject)] = topics_in(Markdown(text).prose)
    return found


def check_topics(subject: Subject, topics: dict[str, list[Topic]]) -> Iterator[Problem]:
    file, inline = topic_file(subject), topics.get(subject.master_path, [])
    if file in topics and subject.master:
        if posixpath.basename(file) not in subject.master.text:
            message = f"it never mentions {subject.from_root(file)}, so no agent loads it. Link it under Loading depth."
            yield Problem(subject.master_path, 1, "skill-topics", message)
        if len(inline) >= 2:
            message = f"there is a topic index here and another in {subject.from_root(file)}. Keep one."
            yield Problem(subject.master_path, inline[0].line, "skill-topics", message)
    if len(inline) > MOST_INLINE_TOPICS:
        message = f"the topic index has {len(inline)} entries. Past {MOST_INLINE_TOPICS}, move it to topic-index.md."
        yield Problem(subject.master_path, inline[0].line, "skill-budget", message)
    paths = (*subject.standard, *subject.adopted)
    known = {_slug(name) for path in paths for name in (subject.slug_of(path), posixpath.basename(path))}
    for path, entries in topics.items():
        for topic in entries:
            yield from _entry(path, topic, known)


def _entry(path: str, topic: Topic, known: set[str]) -> Iterator[Problem]:
    slugs, term = list(dict.fromkeys(map(_slug, _books_in(topic)))), f"“{shorten(topic.term, 60)}”"
    if len(slugs) < 2:
        message = f"{term} names fewer than two books. The index is for what books share: add one, or take it out."
        yield Problem(path, topic.line, "skill-topics", message)
    for slug in (slug for slug in slugs if slug not in known):
        message = f"{term} names “{shorten(slug, 60)}”, and there is no reference of that name. Correct the slug."
        yield Problem(path, topic.line, "skill-topic-slug", message)


def _books_in(topic: Topic) -> list[str]:
    """A comma in a link's text or in a remark parts no books, and other marks than commas do."""
    listed = _ASIDE.sub("", _LINK.sub(_linked, ", ".join(topic.slugs)))
    return [name for one in _BETWEEN_BOOKS.split(listed) if (name := one.strip(" `."))]


def _linked(link: re.Match[str]) -> str:
    return posixpath.basename(link[1].partition("#")[0]) or link[0]


def _slug(written: str) -> str:
    """People also write the file's name or a link, and add a remark in brackets."""
    file = _FILE.search(written)
    return (file[1] if file else _REMARK.sub("", written).strip("`*_ ").removesuffix(".md")).casefold()
