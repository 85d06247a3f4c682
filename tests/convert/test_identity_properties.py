"""What holds of every identity, whatever the document."""

import pickle
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from litgit.convert.document import Document, Line, Page
from litgit.convert.identity import Identity, identify
from litgit.text.cleaning import clean_line
from litgit.text.markers import ANY_MARKER
from litgit.text.names import looks_joined

SOURCES = {
    "front-matter",
    "metadata",
    "first-page",
    "last-page",
    "heading",
    "text",
    "abstract",
    "word-counts",
    "file-name",
    "guess",
}
PIECES = [
    *"Ada|Holm|A.|van|Jr.|and|et al.|by|Dr.|PhD|University|Abstract|Keywords:|References|Author:|Title:|王|李冰".split(
        "|"
    ),
    *"©|2011|May|doi:|10.5555/|10.5555/a1|arXiv:1103.0204|<!-- page 2 -->|<!-- hidden -->|<!--|-->|---|```|# ".split(
        "|"
    ),
    *",;.-{}()[]*¹´\n\x00\u0301\u00ad\ud800",
    "\n\n",
]

words = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=9)
strings = st.builds(str.join, st.sampled_from([" ", " ", ""]), words)
places = st.sampled_from([0, 30, 120, 132, 144, 800]) | st.floats()
lines = st.builds(
    Line, strings, st.just(60), places, st.sampled_from([60, 400]), places, st.sampled_from([0, 10, 17]), st.booleans()
)
pages = st.builds(
    Page, st.integers(1, 3), st.just(595), st.sampled_from([842, 0]), st.lists(lines, max_size=6).map(tuple)
)
keys = st.sampled_from(["title", "author", "subject", "doi", "arxiv", "date", "keywords", "abstract", "type"])
documents = st.builds(
    Document,
    st.sampled_from(["pdf", "markdown", "text"]),
    st.lists(strings, max_size=5).map("\n".join),
    st.just("test"),
    metadata=st.dictionaries(keys, st.lists(strings, max_size=2).map(tuple), max_size=4),
    first_pages=st.lists(pages, max_size=2).map(tuple),
    last_page=st.none() | pages,
)


def check(found: Identity) -> None:
    assert found.title
    for text in (found.title, found.summary, found.doc_type, *found.authors, *found.keywords, *found.notes):
        assert text == clean_line(text)
        assert not ANY_MARKER.search(text)
    assert all(found.authors)
    assert all(found.keywords)
    assert not any(map(looks_joined, found.authors))
    assert found.doi is None or (re.fullmatch(r"10\.[0-9]{4,9}/[!-~]+", found.doi) and found.doi == found.doi.lower())
    assert found.arxiv is None or found.arxiv.isascii()
    filled = {name for name, value in vars(found).items() if value} - {"provenance", "notes"}
    assert set(found.provenance) == filled
    assert set(found.provenance.values()) <= SOURCES
    assert pickle.loads(pickle.dumps(found)) == found


@settings(derandomize=True, deadline=None, max_examples=150)
@given(documents, strings)
def test_any_document_gives_a_clean_record(document: Document, name: str) -> None:
    check(identify(document, name))


def test_a_long_text_is_only_sampled() -> None:
    found = identify(Document("text", "wedge " * 200_000 + "unread " * 40_000, "test"), "long.txt")
    check(found)
    assert found.keywords == ("wedge",)
