import json

import pytest
from harness import Place

from litgit.api import check_corpus, open_corpus

RECORD, TEXT = "sources/holm/source.json", "sources/holm/text.md"
CONFLICT = "<<<<<<< HEAD\nmine\n=======\ntheirs\n>>>>>>> side\n"


def found(corpus):
    """The problems in the work tree. The index and a commit with the same files must have the same."""
    opened = open_corpus(corpus.path)
    problems = check_corpus(opened).problems
    corpus.git("add", "--all")
    assert check_corpus(opened, staged=True).problems == problems
    corpus.git("commit", "--no-verify", "-m", "Forced")
    assert check_corpus(opened, at="HEAD").problems == problems
    return [(problem.code, problem.path, problem.line) for problem in problems]


def test_a_problem_prints_with_its_place_and_remedy(corpus):
    corpus.source("holm", year="1998")
    remedy = "Make it a year of up to four digits, without quotes, or null."
    assert corpus.litgit("check", status=1).stdout == f'{RECORD}:9: schema-invalid year is "1998". {remedy}\n'
    assert Place(corpus / "sources").litgit("check", status=1).stdout.startswith("holm/source.json:9: ")


@pytest.mark.parametrize(
    ("fields", "code", "line"),
    [
        ({"authors": "Holm, Karin"}, "authors-shape", 5),
        ({"authors": None}, "authors-shape", 5),
        ({"authors": ["Holm, Karin", {"family": "Ek"}]}, "authors-shape", 7),
        ({"authors": [" "]}, "authors-shape", 6),
        ({"authors": ...}, "authors-shape", 1),
        ({"authors": ["Ek, Bo", "Karin Holm, Ann Lee"]}, "authors-joined", 7),
        ({"title": ...}, "schema-invalid", 1),
        ({"title": "Two\nlines"}, "schema-invalid", 4),
        ({"year": True}, "schema-invalid", 9),
        ({"doi": "https://doi.org/10.5555/x"}, "schema-invalid", 9),
        ({"doi": "10.5555/ABC"}, "schema-invalid", 9),
        ({"doi": "10.5555/abc\n"}, "schema-invalid", 9),
        ({"arxiv": "1706.03762v5"}, "schema-invalid", 9),
        ({"fulltext": True}, "schema-invalid", 8),
        ({"fulltext": "local"}, "schema-invalid", 1),
        ({"original": {"name": "papers/a.pdf"}}, "schema-invalid", 10),
        ({"provenance": {"title": 1}}, "schema-invalid", 10),
        ({"id": "other"}, "dangling-id", 2),
        ({"fulltext": "yes"}, "dangling-text", 8),
        ({"parent_doc": "nowhere"}, "dangling-parent", 9),
        ({"parent_doc": "holm"}, "dangling-parent", 9),
        ({"moved_to": "nowhere"}, "dangling-moved", 9),
        ({"moved_to": "holm"}, "dangling-moved", 9),
    ],
)
def test_a_faulty_field(corpus, fields, code, line):
    corpus.source("holm", **fields)
    assert found(corpus) == [(code, RECORD, line)]


def test_what_is_allowed(corpus):
    authors = ["Holm, Karin", "King, Jr., Martin", "{Food and Agriculture Organization}", "Plato"]
    corpus.source("holm", "Text.\n", authors=authors, year=None, doi=None, my_field={"any": ["thing"]})
    corpus.source("chapter", parent_doc="old_holm", authors=[], bib_key="DBLP:journals/x/Y09")
    corpus.write("sources/old_holm/source.json", '{"id": "old_holm", "bib_key": "holm", "moved_to": "holm"}')
    corpus.write("sources/holm/notes.md", "Title\n=======\n")
    corpus.write("sources/unrelated/main.c", "<<<<<<< not litgit's")
    corpus.write("index/topic-terms.txt", '# a\tcomment\n3\ttidal lag\n-2\ttide pool\n"3.0"\t"quoted"\nno tab\n\t\n')
    assert found(corpus) == []


@pytest.mark.parametrize(
    ("content", "code", "line", "words"),
    [
        ("", "schema-syntax", 1, "empty"),
        ('{\n"id": "holm",\n}', "schema-syntax", 2, "a comma stands after the last item"),
        ('{\n"id": “holm”}', "schema-syntax", 2, "straight double quotes"),
        ('{\n"id": "holm"\n', "schema-syntax", 2, "ends before"),
        ('{"year": NaN}', "schema-syntax", 1, "NaN"),
        ('{"year": 1e999}', "schema-syntax", 1, "infinite"),
        ('{"title": "\\ud800"}', "schema-syntax", 1, "half a character"),
        ("[" * 5000, "schema-syntax", 1, "limits.nesting"),
        ("[]", "schema-invalid", 1, "one JSON object"),
        ('{"a": {"id": 1},\n"id": "x",\n"id": "y"}', "duplicate-field", 3, '"id" is given twice'),
        ("{\n" + CONFLICT + "}", "files-conflict", 2, "merge conflict"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_record_that_does_not_parse(corpus, content, code, line, words):
    corpus.write(RECORD, content)
    assert words in check_corpus(open_corpus(corpus.path)).problems[0].message
    assert found(corpus) == [(code, RECORD, line)]


@pytest.mark.parametrize(
    ("encoding", "codes"), [("utf-8-sig", []), ("utf-16", ["files-encoding"]), ("cp1252", ["files-encoding"])]
)
def test_a_record_saved_by_a_windows_editor_reads_like_a_clean_one(corpus, encoding, codes):
    corpus.source("holm", title="Marées")
    corpus.write(RECORD, corpus.read(RECORD).replace("\n", "\r\n").encode(encoding))
    assert corpus.ask("list")["sources"][0]["title"] == "Marées"
    assert [code for code, *_ in found(corpus)] == codes


@pytest.mark.parametrize(
    ("path", "content", "code", "line"),
    [
        ("sources/lost/text.md", "Text.\n", "dangling-record", 1),
        ("sources/lost/notes.md", "Notes.\n", "dangling-record", 1),
        (TEXT, "One.\n" + CONFLICT, "files-conflict", 2),
        ("index/glossary.md", CONFLICT.replace("\n", "\r\n"), "files-conflict", 1),
        ("README.md", "a\nb\n>>>>>>> side\n", "files-conflict", 3),
        ("index/topic-terms.txt", "3\ttide\nhigh\twave\n", "schema-invalid", 2),
        ("sources/holm/extra.json", "{,}", "schema-syntax", 1),
    ],
)
def test_a_faulty_file(corpus, path, content, code, line):
    corpus.source("holm", "Text.\n")
    corpus.write(path, content)
    assert found(corpus) == [(code, path, line)]


@pytest.mark.parametrize(
    ("text", "fields", "code"),
    [
        (" <!-- page 1 -->\n", {}, "dangling-text"),
        ("Text.\n", {"fulltext": "no"}, "dangling-record"),
        ("Text.\n", {"removed": "x"}, "dangling-record"),
    ],
)
def test_a_record_at_odds_with_its_text(corpus, text, fields, code):
    corpus.source("holm", text, **fields)
    assert [(code, path) for code, path, _ in found(corpus)] == [(code, RECORD)]


@pytest.mark.parametrize(("stated", "drifts"), [(79, True), (80, False), (120, False), (121, True)])
def test_token_count_may_drift_by_a_fifth(corpus, stated, drifts):
    corpus.source("holm", "x" * 399 + "\n", token_count=stated)
    assert found(corpus) == [("drift-tokens", RECORD, 9)] * drifts


def test_a_removed_parent_and_a_circle_of_parents(corpus):
    corpus.source("gone", removed="retracted")
    for child, parent in (("a", "gone"), ("b", "c"), ("c", "b"), ("d", "b")):
        corpus.source(child, parent_doc=parent)
    assert found(corpus) == [("dangling-parent", f"sources/{child}/source.json", 9) for child in "abc"]


@pytest.mark.parametrize(
    ("fields", "code", "status"),
    [
        ({"bib_key": "Holm98"}, "duplicate-key", 1),
        ({"aliases": ["Holm98"]}, "duplicate-key", 1),
        ({"bib_key": "holm98"}, "duplicate-key-case", 0),
        ({"doi": "10.5555/x"}, "duplicate-doi", 0),
    ],
)
def test_duplicates(corpus, fields, code, status):
    corpus.source("holm", bib_key="Holm98", doi="10.5555/x")
    corpus.commit_all()
    corpus.source("other", **fields)
    assert [code for code, *_ in corpus.problems(status=status)] == [code, code]
    corpus.problems("--strict", status=1)
    corpus.git("add", "--all")
    assert code in corpus.run("git", "commit", "-m", "Second", status=status).stderr


@pytest.mark.parametrize(
    ("one", "other", "warned"),
    [
        ({"parent_doc": "book"}, {"parent_doc": "old_book"}, []),
        ({"parent_doc": "book"}, {"parent_doc": "one", "title": "Tides"}, []),
        ({"distinct_from": ["Other01", "old_book"]}, {"distinct_from": ["book"]}, []),
        ({"parent_doc": "book"}, {"parent_doc": "book", "title": "TIDES."}, ["one", "other"]),
        ({"parent_doc": "book"}, {"distinct_from": ["one"]}, ["book", "other"]),
    ],
)
def test_different_works_may_share_a_doi(corpus, one, other, warned):
    corpus.source("book", title="The Sea", doi="10.5555/x")
    corpus.source("old_book", moved_to="book")
    corpus.source("one", title="Tides", doi="10.5555/x", **one)
    corpus.source("other", **{"title": "Waves", "bib_key": "Other01", "doi": "10.5555/x"} | other)
    problems = check_corpus(open_corpus(corpus.path)).problems
    assert [problem.path.split("/")[1] for problem in problems] == warned
    assert all("parent_doc" in problem.message and "distinct_from" in problem.message for problem in problems)


@pytest.mark.parametrize(("into", "merged"), [("main", "side"), ("side", "main")])
def test_notes_that_a_merge_leaves_with_a_tombstone(corpus, into, merged):
    corpus.source("old")
    corpus.commit_all()
    corpus.git("switch", "-c", "side")
    corpus.litgit("rename", "old", "waves", "--id")
    corpus.git("switch", "main")
    corpus.write("sources/old/notes.md", "Read twice.\n")
    corpus.commit_all()
    corpus.git("switch", into)
    said = corpus.refused("merge", merged)
    assert "sources/old/notes.md:1: dangling-notes" in said
    assert "Move it to sources/waves/notes.md." in said
    corpus.git("commit", "--no-verify", "-m", "Forced")
    corpus.edit("waves", year=2003)
    corpus.commit_all()
    assert corpus.problems() == [("dangling-notes", "sources/old/notes.md", 1)]
    corpus.git("mv", "sources/old/notes.md", "sources/waves/")
    corpus.commit_all()


def test_stranded_writing_is_told_where_to_go(corpus):
    corpus.source("holm")
    corpus.source("moved", moved_to="holm")
    corpus.source("removed", removed="retracted")
    for path in ("holm/card.md", "moved/card.md", "removed/route.md"):
        corpus.write(f"sources/{path}", "Words.\n")
    card, route = check_corpus(open_corpus(corpus.path)).problems
    assert ("Add its text to sources/holm/card.md" in card.message, "was removed" in route.message) == (True, True)


@pytest.mark.parametrize("link", ["sources/holm/text.md", "sources/linked"])
def test_links_are_reported_and_never_followed(corpus, inbox, link):
    corpus.source("holm")
    secret = inbox.write("text.md", "A secret.\n")
    inbox.write("source.json", '{"id": "a secret"}')
    (corpus / link).symlink_to(secret if link.endswith(".md") else inbox.path)
    assert corpus.ask("find", "secret", status=1)["hits"] == []
    assert found(corpus) == [("files-link", link, 1)]


def test_an_unmerged_file_is_a_conflict(corpus):
    corpus.source("holm")
    corpus.commit_all()
    for branch in ("a", "b"):
        corpus.git("switch", "-c", branch, "main")
        corpus.edit("holm", title=branch)
        corpus.commit_all()
    corpus.git("merge", "a", status=1)
    assert corpus.problems("--staged") == [("files-conflict", RECORD, 1)]
    assert corpus.problems() == [("files-conflict", RECORD, 4)]


def test_paths_and_only_narrow_the_answer(corpus):
    corpus.source("holm", year="x", parent_doc="y")
    corpus.source("other", year="x")
    assert {path for _, path, _ in corpus.problems("sources/holm/")} == {RECORD}
    assert corpus.problems("--only", "dangling") == [("dangling-parent", RECORD, 10)]
    assert corpus.problems("index", status=0) == []
    assert "no check's code" in corpus.litgit("check", "--only", "danglng", status=2).stderr
    assert "not one of the files" in corpus.litgit("check", "sources/typo", status=2).stderr


def test_broken_settings_are_a_problem_for_check_and_stop_other_commands(corpus):
    corpus.write("litgit.json", '{\n"format_version": 1,\n"limits": {"pages": "many"}}')
    assert corpus.problems() == [("schema-invalid", "litgit.json", 3)]
    assert 'litgit.json:3: limits.pages is "many"' in corpus.litgit("list", status=2).stderr


def test_a_newer_format_is_refused_by_every_command(corpus, inbox):
    corpus.write("litgit.json", json.dumps({"format_version": 2}))
    corpus.git("add", "--all")
    commands = [["init"], ["import", inbox.paper()], ["commit"], ["check"], ["check", "--staged"], ["find", "x"]]
    for words in [*commands, ["status"], ["scan"], ["list"], ["show", "x"], ["hooks", "install"]]:
        assert "format version 2" in corpus.ask(*words, status=2)["error"]
    assert "format version 2" in corpus.refused()
    assert corpus.changes() == ["M  litgit.json"]


def test_the_catalog_cache_never_hides_a_change(corpus):
    for number in range(40):
        corpus.source(f"s{number:02}")
    corpus.commit_all()
    assert corpus.problems(status=0) == []
    assert {"related-blobs.json", "catalog-files.json"} <= {path.name for path in corpus.path.glob(".litgit/*")}
    corpus.edit("s01", bib_key="s02")
    assert [code for code, *_ in corpus.problems()] == ["duplicate-key"] * 2
    assert "duplicate-key" in corpus.refused("commit", "-am", "Clash")
    for cache in corpus.path.glob(".litgit/*.json"):
        cache.write_bytes(cache.read_bytes()[:200])
    assert "duplicate-key" in corpus.refused("commit", "-am", "Clash")


def test_a_key_that_is_another_sources_id(corpus):
    corpus.source("holm", bib_key="Holm98")
    corpus.source("other", bib_key="holm")
    assert found(corpus) == [("duplicate-key-id", "sources/other/source.json", 3)]
