"""The topic index: the terms that two or more books name. litgit finds them, so none is made up."""

from collections.abc import Sequence

from litgit.libraries.budgets import MOST_INLINE_TOPICS
from litgit.libraries.manifest import BookEntry
from litgit.libraries.markdown import Markdown
from litgit.libraries.master import Master, Topic, topics_in
from litgit.libraries.reference import Reference
from litgit.skill.markdown.fitting import TOPICS_HEADING
from litgit.text.folding import fold

References = Sequence[tuple[BookEntry, Reference]]


def shared_topics(references: References) -> list[Topic]:
    """The most widely shared first. The parts of one book count as one."""
    found: dict[str, tuple[str, dict[str, str]]] = {}
    for book, reference in references:
        for item in reference.items:
            if not item.is_nameless and not item.is_inline:
                _, slugs = found.setdefault(_key(item.name), (item.name, {}))
                slugs.setdefault(book.text_sha256 or book.slug, book.slug)
    topics = [Topic(term, tuple(slugs.values())) for term, slugs in found.values() if len(slugs) > 1]
    return sorted(topics, key=lambda topic: (-len(topic.slugs), topic.term.casefold()))


def with_topics(master: str, index: str | None, topics: Sequence[Topic]) -> tuple[str, str | None]:
    """The master and its separate index, with these entered. An entry that is there only gains books."""
    if index is not None:
        return master, _entered(Markdown(index), topics, len(Markdown(index).lines))
    document = Master(master)
    if document.topics or not topics:
        return _entered(document, topics, 0), None
    assert document.router
    count = (at for at in range(document.router.start, document.router.end) if document.lines[at].startswith("**Books"))
    at = next(count, len(document.lines))
    block = [
        *([""] if document.lines[at - 1].strip() else []),
        TOPICS_HEADING,
        "",
        *map(str, topics[:MOST_INLINE_TOPICS]),
    ]
    return "\n".join([*document.lines[:at], *block, "", *document.lines[at:]]).rstrip() + "\n", None


def _entered(document: Markdown, topics: Sequence[Topic], end: int) -> str:
    lines, there = list(document.lines), topics_in(document.prose)
    new = {_key(topic.term): topic for topic in topics}
    for topic in there:
        shared = new[_key(topic.term)].slugs if _key(topic.term) in new else ()
        if more := [slug for slug in shared if slug not in topic.slugs]:
            lines[topic.line - 1] = f"{lines[topic.line - 1].rstrip(' .')}, {', '.join(more)}"
    known, at = {_key(topic.term) for topic in there}, there[-1].line if there else end
    room = max(MOST_INLINE_TOPICS - len(there), 0)
    lines[at:at] = [str(topic) for key, topic in new.items() if key not in known][:room]
    return "\n".join(lines) + "\n"


def _key(term: str) -> str:
    return fold(term.casefold().removeprefix("the ")).removesuffix("s")
