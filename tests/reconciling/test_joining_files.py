"""What the merge driver makes of three versions of a file."""

import codecs
import json

import pytest

from litgit.corpus.record import fingerprint
from litgit.editing.merge.uniting import OF_THE_TEXT
from litgit.reconciling.driver import join_versions
from litgit.reconciling.pieces import OURS, THEIRS, Clash, Markers, UnjoinableError, reading, write_pieces
from litgit.reconciling.records import OF_THE_CONVERSION, OF_THE_ORIGINAL

RECORD, TSV, JSONL = "sources/holm/source.json", "index/SEEDS.tsv", "index/candidates.jsonl"
GLOSSARY, TERMS = "index/glossary.md", "index/topic-terms.txt"
STUB = {"id": "holm", "bib_key": "holm", "title": "Tides", "authors": ["A", "B", "C"], "year": 1998, "fulltext": "no"}
TEXT = {
    **STUB,
    "fulltext": "yes",
    "token_count": 10,
    "original": {"name": "a.pdf", "sha256": "a" * 64},
    "conversion": {"text_sha256": "b" * 64},
}


def joined(path, *versions):
    """Having made sure that it does not matter which side is ours."""
    base, ours, theirs = (version.encode() if isinstance(version, str) else version for version in versions)
    pieces, mirrored = join_versions(path, base, ours, theirs), join_versions(path, base, theirs, ours)
    assert [Clash(p.base, p.theirs, p.ours) if isinstance(p, Clash) else p for p in mirrored] == pieces
    return pieces


def text(path, *versions):
    return write_pieces(joined(path, *versions), Markers())


def records(base, ours, theirs, path=RECORD):
    sides = [{key: value for key, value in side.items() if value is not ...} for side in (ours, theirs)]
    return joined(path, json.dumps(base) if base else "", *map(json.dumps, sides))


def kept(pieces, side=OURS):
    return json.loads("\n".join(reading(pieces, side)))


def clashes(pieces):
    return [(piece.ours, piece.theirs) for piece in pieces if isinstance(piece, Clash)]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ({}, {"title": "New"}, {"year": 1999}, {"title": "New", "year": 1999}),
        ({}, {"mine": [1]}, {"yours": {"a": None}}, {"mine": [1], "yours": {"a": None}}),
        ({"flag": 1}, {"flag": True}, {"year": 1999}, {"flag": True, "year": 1999}),
        ({"keywords": ["a", "b"]}, {"keywords": ["b", "d"]}, {"keywords": ["a", "b", "c"]}, {"keywords": list("bcd")}),
        ({}, {"aliases": ["x"]}, {"aliases": ["y", "x"]}, {"aliases": ["y", "x"]}),
        ({"aliases": ["x"]}, {"aliases": ...}, {"aliases": ["x", "y"]}, {"aliases": ["y"]}),
        ({}, {"provenance": {"year": "a"}}, {"provenance": {"doi": "b"}}, {"provenance": {"doi": "b", "year": "a"}}),
        ({}, {"authors": ["Aa", "B", "C"]}, {"authors": ["A", "Bb", "C", "D"]}, {"authors": ["Aa", "Bb", "C", "D"]}),
    ],
)
def test_edits_to_different_parts_of_a_record_join(base, ours, theirs, result):
    base = STUB | base
    pieces = records(base, base | ours, base | theirs)
    assert clashes(pieces) == []
    assert json.dumps(kept(pieces), sort_keys=True) == json.dumps(base | result, sort_keys=True)


@pytest.mark.parametrize(("ours", "theirs"), [("ABCD", "ABCE"), ("BCA", "BC"), ("DABC", "ABCD"), ("BAC", "ACB")])
def test_no_order_of_authors_is_made_up(ours, theirs):
    pieces = records(STUB, STUB | {"authors": list(ours)}, STUB | {"authors": list(theirs)})
    assert ["".join(kept(pieces, side)["authors"]) for side in (OURS, THEIRS)] == [ours, theirs]


def test_a_clash_encloses_only_its_field():
    pieces = records(STUB, STUB | {"year": 1, "title": "New"}, STUB | {"year": 2, "doi": "10.5555/a"})
    assert clashes(pieces) == [(['  "year": 1,'], ['  "year": 2,'])]
    assert kept(pieces, THEIRS) == STUB | {"year": 2, "title": "New", "doi": "10.5555/a"}


def test_deleting_the_last_field_against_editing_it_leaves_no_stray_comma():
    pieces = records(STUB | {"z": 1}, STUB, STUB | {"z": 2})
    assert (kept(pieces), kept(pieces, THEIRS)) == (STUB, STUB | {"z": 2})


@pytest.mark.parametrize("theirs", [STUB | {"doi": "10.5555/a"}, {"id": "holm", "moved_to": "ek"}])
def test_a_tombstone_clashes_whole_with_any_other_change(theirs):
    grave = {"id": "holm", "bib_key": "holm", "removed": "off topic"}
    pieces = records(STUB, grave, theirs)
    assert (len(clashes(pieces)), kept(pieces), kept(pieces, THEIRS)) == (1, grave, theirs)


def test_the_fields_of_a_text_go_together():
    assert {*OF_THE_CONVERSION, *OF_THE_ORIGINAL} == set(OF_THE_TEXT)
    again = TEXT | {"conversion": {"text_sha256": "c" * 64}}
    pieces = records(TEXT, again, TEXT | {"token_count": 12, "year": 1})
    assert (len(clashes(pieces)), kept(pieces)) == (1, again | {"year": 1})
    assert kept(pieces, THEIRS) == TEXT | {"token_count": 12, "year": 1}
    preprint = TEXT | {"text_version": "preprint"}
    assert clashes(records(TEXT, again, preprint)) == []
    assert clashes(records(TEXT, again | {"original": {"sha256": "d" * 64}}, preprint)) != []


def test_one_paper_added_on_both_sides_keeps_the_edits_and_the_text():
    imported = TEXT | {"proposed": {"year": fingerprint(1998)}}
    ours = imported | {"year": 1999, "original": {"name": "b.pdf", "sha256": "a" * 64}, "doi": None}
    pieces = records(None, ours, imported | {"doi": "10.5555/a"})
    assert (clashes(pieces), kept(pieces)) == ([], imported | {"year": 1999, "doi": "10.5555/a"})
    pieces = records(None, STUB | {"token_count": 0, "journal": "J"}, TEXT)
    assert (clashes(pieces), kept(pieces)) == ([], TEXT | {"journal": "J"})


def test_one_entry_from_two_bibliographies_remembers_both():
    ours, theirs = (STUB | {"imported_from": {"name": f"{n}.bib"}, "imported": {"title": n}} for n in "ab")
    assert kept(records(None, ours, theirs)) == ours | {
        "also_imported": [{"name": "b.bib", "imported": {"title": "b"}}]
    }


def test_settings_join():
    base = {"format_version": 1, "traditions": {"t": ["a"]}}
    ours = base | {"traditions": {"t": ["a", "b"]}, "checks": {"drift": "off"}}
    theirs = base | {"traditions": {"t": ["a", "c"], "u": []}, "checks": {"budget": "warning"}}
    assert kept(records(base, ours, theirs, "litgit.json")) == base | {
        "traditions": {"t": ["a", "b", "c"], "u": []},
        "checks": {"drift": "off", "budget": "warning"},
    }


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ("id,n a,1", "id,n a,1 c,3", "id,n a,1 b,2", "id,n a,1 b,2 c,3"),
        ("id,n,m a,1,1", "id,n,m a,2,1", "id,n,m a,1,3", "id,n,m a,2,3"),
        ("id,n a,1", "id,mine,n a,x,1", "id,n a,2 b,3", "id,mine,n a,x,2 b,,3"),
        ("id,n a,1", "id,count a,1", "id,n a,2 b,3", "id,count a,2 b,3"),
        ("id,n,m a,1,2", "id,m a,2", "id,n,m a,1,3", "id,m a,3"),
        ("n,id 1,a 2,b", "n,id 3,a 2,b", "n,id 1,a 3,c", "n,id 3,a 3,c"),
        ("", "id,n a,1", "id,m b,2", "id,m,n a,,1 b,2,"),
        ("id,by a,x a,y", "id,by a,x a,y b,x", "id,by a,y b,y", "id,by a,y b,x b,y"),
        ("Title a,x,1 a,y,1", "Title a,y,1", "Title a,x,1 a,y,2", "Title a,y,2"),
        ("id,n a,1 b,2", "id,n b,2 a,1", "id,n a,5 b,2", "id,n b,2 a,5"),
    ],
)
def test_rows_columns_and_cells_of_a_table_join(base, ours, theirs, result):
    versions = [table.replace(",", "\t").replace(" ", "\n") for table in (base, ours, theirs, result)]
    assert text(TSV, *versions[:3]) == f"{versions[3]}\n"


def test_a_clash_in_a_table_encloses_only_its_row_and_keeps_the_other_cells():
    versions = ["id\tn\tm\na\t1\t1\nb\t1\n", "id\tn\tm\na\t2\t1\nb\t2\n", "id\tn\tm\na\t3\t4\nb\t1\n"]
    assert text(TSV, *versions) == "id\tn\tm\n<<<<<<< ours\na\t2\t4\n=======\na\t3\t4\n>>>>>>> theirs\nb\t2\n"


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("id\tn\n", "id\tn\na\t2\n"), ("id\na\n", "id\tn\na\t1\nb\t2\n"), ("id\tn\nb\t1\n", "id\tn\nc\t1\n")],
)
def test_what_one_side_wrote_is_never_dropped_for_the_others_deletion(ours, theirs):
    pieces = joined(TSV, "id\tn\na\t1\n", ours, theirs)
    assert [reading(pieces, side) for side in (OURS, THEIRS)] == [ours.splitlines(), theirs.splitlines()]


@pytest.mark.parametrize(
    ("ours", "why"), [("Report\t\nid\tn\n", "no column in common"), ("id;n\n", "no column"), ('id\n"a\nb"\n', "quoted")]
)
def test_a_table_that_is_no_longer_plain_is_left_to_git(ours, why):
    with pytest.raises(UnjoinableError, match=why):
        joined(TSV, "id\tn\n", ours, "id\tn\na\t1\n")


def test_json_lines_join_by_id_and_field():
    base = '{"id":"a","x":1,"y":1}\n{"id":"b", "x":1}\n'
    ours, theirs = base.replace('"x":1,', '"x":2,') + '{"id":"d"}\n', base.replace('"y":1', '"y":3') + '{"id":"c"}\n'
    assert text(JSONL, base, ours, theirs) == '{"id":"a","x":2,"y":3}\n{"id":"b", "x":1}\n{"id":"c"}\n{"id":"d"}\n'


def test_topic_terms_join_by_term():
    base = "# Terms\n3\ttide\n3\twave\n"
    ours, theirs = "# Terms\n5\ttide\n3\twave\n\n# Off\n-1\tsurf\n", "# Terms\n3\ttide\n2\tbasin\n"
    assert text(TERMS, base, ours, theirs) == "# Terms\n5\ttide\n\n# Off\n-1\tsurf\n2\tbasin\n"
    assert clashes(joined(TERMS, base, base + "1\tLag\n", base + "2\tlag\n")) == [(["1\tLag"], ["2\tlag"])]


def test_the_glossary_joins_columns_rows_and_prose():
    base = "# Glossary\n\nOne.\nTwo.\n\n| idea |\n| --- |\n"
    ours = "# Glossary\n\nOne!\nTwo.\n\n| idea | west |\n| --- | --- |\n| lag | a \\| b |\n"
    theirs = "# Glossary\n\nOne.\nTwo!\n\nidea | east\n--- | ---\nlag | delay\ntide | flood\n\nNotes.\n"
    table = "| idea | east | west |\n| --- | --- | --- |\n| lag | delay | a \\| b |\n| tide | flood |  |\n"
    assert text(GLOSSARY, base, ours, theirs) == f"# Glossary\n\nOne!\nTwo!\n\n{table}\nNotes.\n"


def test_traps_join_by_bullet_and_prose_still_clashes():
    base = "# Traps\n\nIntro.\n\n- a: old\n"
    assert (
        text("index/TRAPS.md", base, f"{base}- c: x\n  more\n", f"{base}- b: y\n") == f"{base}- b: y\n- c: x\n  more\n"
    )
    pieces = joined("index/TRAPS.md", base, *(base.replace("Intro", w).replace("old", w) for w in ("One", "Two")))
    assert clashes(pieces) == [(["One."], ["Two."]), (["- a: One"], ["- a: Two"])]


def test_a_hit_whose_lines_moved_keeps_the_other_sides_verdict():
    base = '| source | location | quote | verdict |\n| - | - | - | - |\n| h | h:L1 | "Q" | same |\n'
    both = base.replace("L1", "L9").replace("same", "weaker")
    assert text("notes.md", base, base.replace("L1", "L9"), base.replace("same", "weaker")) == both


@pytest.mark.parametrize(
    "save", [lambda t: codecs.BOM_UTF8 + t.encode(), lambda t: t.replace("\n", "\r\n"), lambda t: t.encode("utf-16")]
)
def test_a_table_as_a_spreadsheet_saves_it_joins_like_a_clean_one(save):
    assert text(TSV, "id\tn\n", save("id\tn\né\t1\n"), "id\tn\nb\t2\n") == "id\tn\nb\t2\né\t1\n"


@pytest.mark.parametrize(
    ("path", "ours"),
    [(RECORD, "{"), (RECORD, "[]"), (RECORD, ""), (JSONL, "{}\nx"), (GLOSSARY, "<<<<<<< x\n")],
)
def test_what_does_not_parse_is_left_to_git(path, ours):
    with pytest.raises(UnjoinableError):
        joined(path, "{}\n", ours, "{}\n")
