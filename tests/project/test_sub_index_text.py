"""Changing a sub-index changes nothing but the entries meant."""

import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import PROJECT

from litgit.corpus.corpus import Corpus
from litgit.errors import LitgitError, NotFoundError
from litgit.project.changing import Addition, add_to_project, init_project, remove_from_project
from litgit.project.checking import check_project
from litgit.project.listing import list_project
from litgit.project.splicing import with_entries, without_entries
from litgit.project.subindex import SUB_INDEX, parse_sub_index

REAL = PROJECT.parent / "shared" / "data" / "predecessors" / "skill-literature"
OLD = {"updated": "2020", "entries": [{"reason": 'é "]},', "doc_id": "a", "audits": [{"entries": []}]}], "z": [1.0]}
NEW = {"reason": "≠ 😀", "doc_id": "b"}
STYLES = {
    "two spaces": lambda value: (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(),
    "tabs and escapes": lambda value: json.dumps(value, indent="\t").encode(),
    "one line": lambda value: json.dumps(value, ensure_ascii=False).encode(),
    "minified": lambda value: json.dumps(value, separators=(",", ":")).encode(),
    "notepad": lambda value: json.dumps(value, indent=4, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda value: json.dumps(value, indent=4, separators=(",", ":  ")).encode("utf-16"),
    "bare list": lambda value: json.dumps(value["entries"], indent=1).encode(),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_new_entry_is_written_as_the_files_own_program_would(tmp_path, style):
    write = STYLES[style]
    before = parse_sub_index(tmp_path, write(OLD))
    after = with_entries(before, [{"doc_id": "b", "reason": NEW["reason"]}])
    assert after.content == write({**OLD, "entries": [*OLD["entries"], NEW]})
    assert without_entries(after, [1]).content == before.content
    assert without_entries(after, [0]).content == write({**OLD, "entries": [NEW]})
    assert without_entries(after, [0, 1]).content == write({**OLD, "entries": []})


@pytest.mark.parametrize(
    "content", [b"{}", b"[]", b'{"project": "x"}', b'{"entries": ["a", {}, null]}', b'{"a":"\xe9"}']
)
def test_an_entry_can_be_added_to_any_sub_index(tmp_path, content):
    assert with_entries(parse_sub_index(tmp_path, content), [NEW]).entries[-1].written == NEW


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real sub-indexes in ../shared/data")
@pytest.mark.parametrize(("name", "key", "count"), [("cslib", "relevance", 20), ("BimodalLogic-excerpt", "reason", 7)])
def test_real_sub_indexes_are_read_whole_and_gain_only_the_entry(corpus, project, name, key, count):
    before, held = (REAL / name / SUB_INDEX).read_bytes(), Corpus(corpus.path)
    path = project.write(SUB_INDEX, before)
    corpus.source("holm", "Text.\n")
    assert len(list_project(held, project.path).entries) == count
    assert [problem.code for problem in check_project(held, project.path).problems] == ["dangling-entry"] * count
    add_to_project(held, [Addition("holm", "Lag — why")], project.path)
    entry = f',\n    {{\n      "doc_id": "holm",\n      "{key}": "Lag — why"\n    }}'.encode()
    assert path.read_bytes() == before.removesuffix(b"\n  ]\n}\n") + entry + b"\n  ]\n}\n"
    remove_from_project(held, ["holm"], project.path)
    assert path.read_bytes() == before


def test_adding_twice_is_harmless_and_a_bad_name_stops_all(corpus, project):
    held = Corpus(corpus.path)
    corpus.source("holm_1998", "Text.\n", aliases=["old"])
    corpus.source("berg")
    assert init_project(held, project.path).created
    assert json.loads(project.read(SUB_INDEX)) == {"project": "project", "literature_dir": "../corpus", "entries": []}
    (project / SUB_INDEX).chmod(0o640)
    add_to_project(held, [Addition("holm_", "Why"), Addition("old", "Why")], project / "specs")
    written = project.read(SUB_INDEX)
    entries = [{"doc_id": "holm_1998", "relevance": "Why"}]
    assert written == json.dumps({**json.loads(written), "entries": entries}, indent=2) + "\n"
    assert add_to_project(held, [Addition("old", "Other")], project.path).items[0].status == "unchanged"
    assert not init_project(held, project.path).created
    with pytest.raises(LitgitError, match="no source has"):
        add_to_project(held, [Addition("berg"), Addition("nobody")], project.path)
    with pytest.raises(NotFoundError, match="no entry names 'berg'"):
        remove_from_project(held, ["old", "berg"], project.path)
    assert (project.read(SUB_INDEX), project.changes()) == (written, [f"?? {SUB_INDEX}"])
    assert stat.S_IMODE((project / SUB_INDEX).stat().st_mode) == 0o640
    assert remove_from_project(held, ["old"], project.path).items[0].entry == entries[0]


@pytest.mark.parametrize("content", ["", '{"entries": [],}', '{"entries": {}}', '{"entries": [], "entries": []}', "3"])
def test_a_file_that_does_not_parse_is_not_rewritten(corpus, inbox, content):
    corpus.source("holm")
    inbox.write(SUB_INDEX, content)
    with pytest.raises(LitgitError, match=r"literature-index\.json:1 does not parse"):
        add_to_project(Corpus(corpus.path), [Addition("holm", "Why")], inbox.path)
    assert [problem.code for problem in check_project(Corpus(corpus.path), inbox.path).problems] == ["schema-syntax"]
    assert inbox.read(SUB_INDEX) == content


def test_a_link_out_of_the_project_is_not_written_through(corpus, project, inbox):
    (project / "specs").symlink_to(inbox.path)
    with pytest.raises(LitgitError, match="leads out of the project"):
        init_project(Corpus(corpus.path), project.path)
    assert list(inbox.path.iterdir()) == []


def test_additions_at_the_same_time_are_all_kept(corpus, project):
    names = [f"s{number}" for number in range(8)]
    for name in names:
        corpus.source(name)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: add_to_project(Corpus(corpus.path), [Addition(name)], project.path), names))
    assert sorted(entry["doc_id"] for entry in json.loads(project.read(SUB_INDEX))["entries"]) == names
