import json

from harness import Place

from litgit.corpus.corpus import open_corpus
from litgit.importing.any_input import import_any
from litgit.importing.options import ImportOptions
from litgit.search.phrases.finder import Finder
from litgit.search.ranked.ranker import Ranker

_ALL_IN_PARTS = {"note": "its text is in 2 other sources"}


def gaps(corpus, among=None):
    """Whether each source that is named was searched in part. Both kinds of search must agree."""
    opened = open_corpus(corpus.path)
    found = Finder(opened, among=among).find(["tide"]).unsearched
    assert Ranker(opened).search("tide", sources=among).unsearched == found
    return {gap.id: gap.partly for gap in found}


def test_a_work_that_moved_in_as_its_chapters_was_searched(corpus, tmp_path):
    old = Place(tmp_path / "old")
    entries = [{"id": "seas", "path": "seas/", "title": "Seas"}]
    for name in ("one", "two"):
        old.write(f"seas/{name}.md", f"The tide, chapter {name}.\n")
        entries.append({"id": name, "path": f"seas/{name}.md", "title": name, "parent_doc": "seas"})
    old.write("index.json", json.dumps({"entries": entries}))
    import_any(open_corpus(corpus.path), [str(old.path)], ImportOptions(commit=False))
    assert gaps(corpus) == {}
    assert gaps(corpus, {"seas", "one"}) == {"seas": True}
    assert gaps(corpus, {"seas"}) == {"seas": False}


def test_only_what_is_known_to_be_all_in_its_parts_goes_unnamed(corpus):
    corpus.source("series", quality=_ALL_IN_PARTS)
    corpus.source("volume", parent_doc="series", quality=_ALL_IN_PARTS)
    corpus.source("chapter", "The tide.\n", parent_doc="volume")
    corpus.source("lost_chapter", parent_doc="volume")
    corpus.source("handbook")
    corpus.source("offprint", "A tide.\n", parent_doc="handbook")
    corpus.source("circle", parent_doc="circle", quality=_ALL_IN_PARTS)
    assert gaps(corpus) == {"circle": False, "handbook": True, "lost_chapter": False}
