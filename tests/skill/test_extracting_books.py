"""Opening books, and the work folder."""

import json
import os
import tempfile
from pathlib import Path

import pytest
from harness import SAMPLES

from litgit.cli import main
from litgit.corpus.corpus import open_corpus
from litgit.skill.book import Book
from litgit.skill.inputs.extracting import ExtractExistsError, extract_books
from litgit.skill.inputs.opening import open_books
from litgit.skill.inputs.places import Place, find_places
from litgit.skill.inputs.readable import readable_formats

RULE = "=" * 80
KEYS = "filename path format pages words chars estimated_tokens chapters_detected has_toc start_line end_line ok error"


def book(text, name="tides.md"):
    return Book(given=name, origin=name, text=text, format="markdown", title="Tides", authors=["Holm, A."], year=1998)


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.chdir(tmp_path)


def test_a_bad_file_fails_alone(tmp_path, capsys):
    lay_out(tmp_path, {"in/a.md": "# Ebb\n\nOut.\n\n# Flood\n\nIn.\n", "in/bad.pdf": "%PDF-1.4 cut", "in/x.py": "1"})
    assert main(["skill", "extract", "in", str(SAMPLES / "mussel-growth.pdf"), "gone.epub", "-o", "w", "-j1"]) == 1
    assert "in/x.py" in capsys.readouterr().err
    metadata = json.loads(Path("w/metadata.json").read_text())
    assert list(metadata) == ["total_sources", "mode", "token_method", "full_text", "sources", "failures"]
    assert all(list(one) == KEYS.split() for one in metadata["sources"] + metadata["failures"])
    assert [(one["filename"], one["ok"]) for one in metadata["failures"]] == [("bad.pdf", False), ("gone.epub", False)]
    first, second = metadata["sources"]
    lines = Path(metadata["full_text"]).read_text().splitlines()
    assert lines[:4] == [RULE, f"SOURCE: a.md (Path: {tmp_path / 'in/a.md'})", RULE, "# Ebb"]
    assert (first["start_line"], first["end_line"], first["chapters_detected"], first["pages"]) == (4, 10, 2, 1)
    assert (second["format"], second["start_line"], second["end_line"]) == ("pdf", 14, len(lines))
    assert not os.listdir("scratch")


@pytest.mark.parametrize("disguise", ["", "\u200b", "\x1b[0m", "\x00", "\ufeff"])
def test_neither_a_text_nor_a_name_can_forge_a_fence(disguise):
    forged = f"{disguise}{RULE}\n{disguise}SOURCE: x (Path: x)\n{RULE} \nend\u2028SOURCE: y\r{RULE}"
    report = extract_books([book(forged, f"a (Path: b)\n{RULE}\nSOURCE: \udcff.md")])
    lines = (report.folder / "full_text.txt").read_text().splitlines()
    assert [at for at, line in enumerate(lines) if line.strip() == RULE or line.startswith("SOURCE: ")] == [0, 1, 2]
    assert lines[1].count("(Path:") == 1
    assert lines[3:5] == ["-" * 80, "[quoted] SOURCE: x (Path: x)"]
    assert report.metadata.sources[0].end_line == len(lines) == 7


def test_each_run_has_its_own_folder_and_none_is_overwritten_unasked():
    assert extract_books([book("Ebb\n")]).folder != extract_books([book("Ebb\n")]).folder
    extract_books([book("Ebb\n")], out=Path("w"))
    with pytest.raises(ExtractExistsError):
        extract_books([book("Flood\n")], out=Path("w"))
    assert extract_books([], out=Path("w"), replace=True).folder is None
    assert Path("w/full_text.txt").read_text().endswith("Ebb\n")
    assert "/full_text.txt" in Path("w/.gitignore").read_text()
    extract_books([book("Flood\n")], out=Path("w"), replace=True)
    assert Path("w/full_text.txt").read_text().endswith("Flood\n")


def test_a_work_folder_gives_its_books_back_unless_its_lines_have_moved():
    extract_books([book("Ebb\n"), book("Flood\n\n", "b.md"), book("Ebb\n", "copy.md")], out=Path("w"))
    notes = []
    books, failures = open_books(["w"], None, notify=notes.append)
    assert [(one.text, one.authors, one.year) for one in books] == [
        (t, ["Holm, A."], 1998) for t in ("Ebb\n", "Flood\n\n")
    ]
    assert (failures, notes) == ([], ["Skipped copy.md, which has the same text as tides.md"])
    Path("w/books.json").write_text('{"books": [{"start_line": 4.0, "year": "2004", "authors": "Lind, B.; Ek, C."}]}')
    edited = open_books(["w"], None)[0][0]
    assert (edited.year, edited.authors) == (2004, ["Lind, B.", "Ek, C."])
    Path("w/books.json").unlink()
    assert [one.title for one in open_books(["w"], None)[0]] == ["tides", "b"]
    Path("w/full_text.txt").write_text(Path("w/full_text.txt").read_text().replace("Flood", "Flood\nand more\nstill"))
    assert [one.given for one in open_books(["w"], None)[1]] == ["b.md", "copy.md"]
    Path("w/metadata.json").write_text("{")
    assert "does not parse" in open_books(["w"], None)[1][0].reason


def test_a_folder_is_many_books_unless_it_declares_an_order_or_is_said_to_be_one(tmp_path):
    site = {"book.toml": "", "src/SUMMARY.md": "- [Ebb](ebb.md)\n", "src/ebb.md": "# Ebb\n"}
    lay_out(tmp_path / "in", {"10.md": "a", "2.md": "b", ".x.md": "c", **{f"tides/{k}": v for k, v in site.items()}})
    found = [(one.kind, one.given) for one in find_places(["in", "in/*.md"], None) if isinstance(one, Place)]
    assert found == [("file", "in/2.md"), ("file", "in/10.md"), ("folder", "in/tides")]
    assert [one.kind for one in find_places(["in"], None, as_book=True)] == ["folder"]
    reasons = [one.reason for one in find_places(["scratch", "*.pdf"], None)]
    assert reasons == ["holds no document that litgit reads", "matches no file"]


def test_a_book_beside_a_site_is_not_dropped_in_silence(tmp_path):
    lay_out(tmp_path, {"in/docs/book.toml": "", "in/moons.pdf": ""})
    site, beside = find_places(["in"], None)
    assert (site.kind, beside.given) == ("folder", "in/moons.pdf")


def test_a_failed_address_is_told_without_its_password():
    places = [f"https://me:secret@127.0.0.1:1/{name}" for name in ("book.git", "book.pdf")]
    _, failures = open_books(places, None, offline=True)
    assert len(failures) == 2
    assert "secret" not in repr(failures)


def test_a_dry_run_prints_the_order_and_writes_nothing(tmp_path, capsys):
    pages = {f"site/src/{name}.md": f"# {name}\n\nWords.\n" for name in ("ebb", "flood", "draft")}
    lay_out(tmp_path, {"site/book.toml": "", "site/src/SUMMARY.md": "- [F](flood.md)\n- [E](ebb.md)\n", **pages})
    assert main(["skill", "extract", "site", "--dry-run", "--show-unreached", "-o", "w"]) == 0
    said = capsys.readouterr().out
    assert said.index("flood.md") < said.index("ebb.md") < said.index("Unreached") < said.index("draft.md")
    assert (sorted(os.listdir()), os.listdir("scratch")) == (["scratch", "site"], [])
    (whole,), _ = open_books(["site"], None)
    assert extract_books([whole]).metadata.sources[0].chapters_detected == 2


def test_a_source_is_a_book_and_a_stub_is_a_failure(corpus):
    for name, fulltext in (("holm_1998", "yes"), ("lind_2004", "no")):
        record = {"id": name, "title": "Tides", "authors": ["Holm, A."], "year": 1998, "fulltext": fulltext}
        lay_out(corpus.path, {f"sources/{name}/source.json": json.dumps(record)})
    lay_out(corpus.path, {"sources/holm_1998/text.md": "Ebb\n"})
    inputs = ["holm", str(corpus / "sources/holm_1998"), "lind_2004", "nobody"]
    (one,), (stub, unknown) = open_books(inputs, open_corpus(corpus.path))
    assert (one.source, one.text, one.title, one.year) == ("holm_1998", "Ebb\n", "Tides", 1998)
    assert "stub" in stub.reason
    assert "no source has" in unknown.reason


def test_formats_are_tried_so_a_broken_program_is_no_support(tmp_path, monkeypatch):
    lay_out(tmp_path, {"bin/djvused": "#!/bin/sh\nexit 3\n"})
    Path("bin/djvused").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    found = {one.format: one for one in readable_formats(jobs=1)}
    assert {name for name, one in found.items() if not one.ok} == {"djvu", "mobi", "azw3", "scans"}
    assert "sample" in found["djvu"].reason
    assert "calibre" in found["mobi"].reason


def test_a_work_folder_remembers_the_mode_that_was_given_and_what_its_books_lack(tmp_path, capsys):
    lay_out(tmp_path, {"site/mkdocs.yml": "nav: [Part: [a.md], gone.md]", "site/docs/a.md": "# Ebb\n\nOut.\n"})
    assert main(["skill", "extract", "site", "-n"]) == 1
    assert "mkdocs, 1 page\n" in capsys.readouterr().out
    assert main(["skill", "extract", "site", "--mode", "technical", "-o", "w", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["missing"] == {"site": ["docs/gone.md"]}

    def planned(*flags):
        assert main(["skill", "plan", "w", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)["books"][0]

    assert (planned()["mode"], planned("--mode", "text")["mode"]) == ("technical", "text")
    assert "docs/gone.md" in planned()["warnings"][0]
    Path("w/books.json").write_text(Path("w/books.json").read_text().replace("technical", "tecnical"))
    assert "'tecnical'" in open_books(["w"], None)[1][0].reason
    Path("w/books.json").unlink()
    assert planned()["mode"] == "technical"
