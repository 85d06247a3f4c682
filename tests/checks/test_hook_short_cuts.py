"""Each short cut that the hook takes gives what the long way does."""

import json
import random

import jsonschema_rs
import pytest
from random_corpora import IDS, changed, new_corpus

from litgit.checks.next_commit import NextCommit
from litgit.checks.related import related_entries
from litgit.checks.sources.relations import check_relations
from litgit.checks.targets import check_corpus
from litgit.corpus.catalog import Entry, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.plain_values import plainly_fits
from litgit.corpus.snapshot import StoredTree, part_before, part_of_commit
from litgit.git.entries import Blob, Entries
from litgit.resources import read_resource

# The slash sorts between the dot and the zero.
PARTS = ["a", "a.b", "a0", "a-", "B", "é", "\udcff", "t\tb", "x y"]


def listed(files):
    rows = (f"{blob.mode} blob {blob.id}\t{path}\0" for path, blob in files.items())
    return Entries.of_tree("".join(rows).encode(errors="surrogateescape"))


@pytest.mark.parametrize("digits", [40, 64])
def test_entries_answer_as_a_dictionary_would(digits):
    rng = random.Random(digits)

    def path():
        return "/".join(rng.choices(PARTS, k=rng.randint(1, 3)))

    def blob():
        return Blob(rng.choice(("100644", "100755", "120000")), rng.choice("01ab") * digits)

    for size in (0, 1, 30, 300):
        files = {path(): blob() for _ in range(size)}
        entries, asked = listed(files), [path() for _ in range(60)]
        assert [entries.find(name) for name in (*asked, "\ud800")] == [*map(files.get, asked), None]
        assert dict(entries) == files
        places = [*asked[:9], "a/", "a/a/", "é/"]
        inside = {name for name in files if name in places or name.startswith(("a/", "é/"))}
        assert sorted(entries.within(places)) == sorted(inside)
        assert sorted(entries.outside(places)) == sorted(files.keys() - inside)
        changes = {name: rng.choice((None, blob())) for name in asked}
        assert list(entries.having(changes).items()) == list(
            listed({p: b for p, b in (files | changes).items() if b}).items()
        )
        assert set(entries.holding(["a" * digits])) == {name for name, b in files.items() if b.id[0] == "a"}
        assert set(entries.unfolded()) >= {name for name in files if name != name.lower() or not name.isascii()}
        regular = {part: b for part in PARTS if (b := files.get(f"a/{part}/B")) and b.mode != "120000"}
        assert entries.ids_of("a", "B") == {part: b.id for part, b in regular.items()}


def test_an_unmerged_file_is_listed_once():
    rows = [f"100644 {str(stage) * 40} {stage}\t{path}\0" for path, stage in (("a", 0), ("b", 1), ("b", 3))]
    entries = Entries.of_index("".join(rows).encode())
    assert [(path, blob.id[0]) for path, blob in entries.items()] == [("a", "0"), ("b", "3")]


class HeldTree(StoredTree):
    def __init__(self, corpus, files):
        self._files = files
        super().__init__(corpus, listed({p: Blob("100644", f"{abs(hash(text)):040x}") for p, text in files.items()}))

    def read_each(self, paths):
        return (self._files[path].encode() for path in paths)


def test_related_sources_have_the_clashes_that_the_whole_catalog_gives_them(project):
    corpus, rng, narrowed = Corpus(project.path), random.Random(1), 0
    for _ in range(40):
        files = new_corpus(rng)
        for _ in range(8):
            files = changed(rng, files)
        tree = HeldTree(corpus, files)
        whole = load_catalog(tree)
        for source in IDS:
            related = related_entries(tree, [Entry(source)], 200, whole.copy)
            assert list(related.items()) == [item for item in whole.items() if item[0] in related]
            concerned = [c for c in check_relations(whole) if c.source in related or source in c.depends_on]
            assert list(check_relations(related)) == concerned
            assert (source in related) == (source in whole)
            narrowed += 1 < len(related) < len(whole)
    assert narrowed > 20


def test_the_marks_of_a_record_that_has_changed_since_are_not_believed(corpus):
    def staged():
        corpus.git("add", "--all")
        return [(problem.code, problem.path) for problem in check_corpus(Corpus(corpus.path), staged=True).problems]

    for number in range(20):
        corpus.source(f"work_{number}")
    corpus.commit_all("Start", "--no-verify")
    corpus.edit("work_0", doi="10.5555/a")
    assert staged() == []
    assert (corpus / ".litgit/related-blobs.json").exists()
    corpus.edit("work_1", doi="10.5555/b")
    corpus.commit_all("More", "--no-verify")
    corpus.edit("work_2", doi="10.5555/b")
    assert staged() == [("duplicate-doi", f"sources/work_{number}/source.json") for number in (1, 2)]


def test_undoing_the_staged_changes_gives_the_parent(corpus):
    for name in ("kept", "edited", "deleted", "folder", "announced"):
        corpus.write(f"index/{name}", name)
    corpus.commit_all("Start", "--no-verify")
    corpus.git("rm", "index/deleted", "index/folder")
    for name in ("edited", "new", "folder/inner"):
        corpus.write(f"index/{name}", "other")
    corpus.git("add", "--all")
    corpus.git("rm", "--cached", "index/announced")
    corpus.write("index/unknown", "other")
    corpus.git("add", "--intent-to-add", "index/announced", "index/unknown")
    opened = Corpus(corpus.path)
    commit = NextCommit(opened.repository)
    undone = part_before(commit.snapshot_of(opened), commit.parents[0], ["index"])
    parent = part_of_commit(opened, commit.parents[0], ["index"])
    assert [(p, undone.stamp(p)) for p in undone.paths()] == [(p, parent.stamp(p)) for p in parent.paths()]


SOUND = {
    "source": {
        "id": "holm_1998",
        "bib_key": "Holm1998",
        "title": "Marées",
        "authors": ["Holm, Karin"],
        "year": 1998,
        "doi": "10.5555/a",
        "fulltext": "yes",
        "original": {"name": "a.pdf", "sha256": "a" * 64, "bytes": 9},
    },
    "settings": {"format_version": 1, "name": "Tides", "traditions": {"ocean": ["lag"]}, "limits": {"pages": 9}},
}
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 1.0, 0.5, 10**4, 10**30, [], {}, [""], [1], ["a"], {"a": "b"}, {"": 1}),
    *("", " ", "\xa0", "\ufeff", "a\n", "a", "A", "con", "a/b", "local", "off", "1998-01", "١٩٩٨", "10.5555/A"),
]


@pytest.mark.parametrize("name", SOUND)
def test_no_value_fits_plainly_that_the_validator_refuses(name):
    schema = json.loads(read_resource("schemas", f"{name}.schema.json"))
    validator, sound = jsonschema_rs.Draft202012Validator(schema), SOUND[name]
    assert plainly_fits(schema, sound)
    values = [*ODD_VALUES, *({key: sound[key] for key in sound if key != gone} for gone in sound)]
    for key, node in schema["properties"].items():
        values += [{**sound, key: odd} for odd in ODD_VALUES]
        inner = node.get("properties", ()) if key in sound else ()
        values += [{**sound, key: {**sound[key], field: odd}} for field in inner for odd in ODD_VALUES]
    assert [value for value in values if not validator.is_valid(value) and plainly_fits(schema, value)] == []
