import json

import pytest
from harness import PROJECT

from litgit.bibliography.entry import BibliographyError
from litgit.bibliography.reading import read_bibliography
from litgit.bibliography.recognising import is_named_as_a_bibliography, recognise_bibliography
from litgit.corpus.settings import Limits

BIBTEX = "@article{roe,\n  title = {Møss},\n  year = 2019\n}\n"
RIS = "TY  - JOUR\nTI  - Møss\nER  - \n"
SAMPLES = {
    "bibtex": f"% Encoding: UTF-8\n{BIBTEX}",
    "ris": f"Provider: A Publisher\n\n{RIS}",
    "medline": "PMID- 1\nTI  - Møss\n",
    "wos": "FN Web of Science\nVR 1.0\nPT J\nTI Møss\nER\nEF\n",
    "wos-table": "PT\tAU\tTI\tPY\nJ\tRoe, A\tMøss\t2019\n",
    "csl-json": '[{"id": "roe", "type": "book", "title": "Møss"}]',
    "csv": "Title,Author,Year\nMøss,Roe A,2019\n",
}
REAL = PROJECT.parent / "shared" / "data" / "bibliographies"


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("name", ["saved.txt", "SAVED.BIB"])
@pytest.mark.parametrize("kind", SAMPLES)
def test_the_content_decides(tmp_path, kind, name, encoding):
    file = saved(tmp_path, name, SAMPLES[kind].replace("\n", "\r\n").encode(encoding))
    found = read_bibliography(*file, Limits())
    assert recognise_bibliography(*file) == kind
    assert [entry.fields["title"] for entry in found.entries] == ["Møss"]
    assert ["guess" in warning for warning in found.warnings] == [True] * (encoding == "latin-1")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("README.md", f"# Tool\n\n```bibtex\n{BIBTEX}```\n"),
        ("README.txt", f"Please cite:\n\n{BIBTEX}"),
        ("paper.md", f"{BIBTEX}\nThis paper is about moss.\n"),
        ("formats.txt", f"A record looks like this.\n\n{RIS}\nIt ends with its last tag.\n"),
        ("list.md", "| Title | Author | Year |\n| --- | --- | --- |\n"),
        ("letter.txt", "Give the title, author, year and place of each work that you cite.\n" * 3),
        ("package.json", '{"name": "x", "type": "module", "author": {"name": "Roe"}}'),
        ("depths.csv", "ID,year,depth\n1,2019,4.5\n"),
        ("paper.pdf", f"%PDF-1.4\n{BIBTEX}"),
        ("other.sqlite", "SQLite format 3\0"),
    ],
)
def test_what_is_no_bibliography(tmp_path, name, content):
    assert recognise_bibliography(*saved(tmp_path, name, content)) is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "ID;year;depth\n1;2019;4\n", 'no title column; its columns are "ID", "year", "depth"'),
        ("a.csv", "Title,Year\n", "no entries"),
        ("a.ris", "<!DOCTYPE html><html><body>Sign in", "web page"),
        ("a.ris", " \n", "is empty"),
        ("a.ris", "Your session has expired.", "no entry in a format"),
        ("a.ris", f"<<<<<<< ours\n{RIS}=======\n>>>>>>> theirs\n", "conflict markers at line 1"),
        ("a.bib", "% nothing yet\n", "no entries"),
        ("a.bib", '<?xml version="1.0"?><xml><records><record>', "EndNote XML"),
        ("a.enw", "%0 Journal Article\n%T Moss\n", "as RIS"),
        ("a.rdf", "<rdf:RDF>", "from Zotero"),
        ("a.xlsx", b"PK\3\4", "CSV UTF-8"),
        ("a.json", '{"name": "x"}', 'its fields are "name"'),
        ("a.json", "[]", "no entries"),
        ("a.json", '{"title": "Moss",\n}', "line 1"),
        ("a.nbib", bytes(range(256)), "not text"),
    ],
)
def test_a_named_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    assert is_named_as_a_bibliography(name)
    with pytest.raises(BibliographyError, match=cause):
        read_bibliography(*saved(tmp_path, name, content), Limits())


def test_a_file_that_is_too_large_or_absent(tmp_path):
    with pytest.raises(BibliographyError, match=r"limits\.file_bytes"):
        read_bibliography(*saved(tmp_path, "a.ris", RIS), Limits(file_bytes=10))
    with pytest.raises(BibliographyError, match="no such file"):
        read_bibliography(tmp_path / "b.ris", "b.ris", Limits())


@pytest.mark.skipif(not REAL.is_dir(), reason="needs the real exports in ../shared/data")
def test_real_exports_keep_their_counts():
    listed = [json.loads(line) for line in (REAL / "index.jsonl").read_text("utf-8").splitlines()]
    for export in (export for export in listed if export["format"] not in ("bibtex", "zotero-sqlite")):
        entries = read_bibliography(REAL / export["file"], export["file"], Limits()).entries
        assert [entry.fault for entry in entries] == [None] * export["entries"], export["file"]


def test_endnote_xml_is_not_taken_for_a_document(tmp_path):
    file = saved(tmp_path, "My Library.xml", '<?xml version="1.0"?><xml><records><record></record></records></xml>')
    assert recognise_bibliography(*file) == "endnote"
    with pytest.raises(BibliographyError, match="RefMan"):
        read_bibliography(*file, Limits())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", f"```json\n{SAMPLES['csl-json']}\n```\n"),
        ("a.json", f"// from the reading group\n{SAMPLES['csl-json']}"),
        ("a.csv", f"```\n{SAMPLES['csv']}```\n"),
        ("a.ris", RIS.replace("-", "–")),
        ("a.nbib", SAMPLES["medline"].replace(" ", "\xa0")),
    ],
)
def test_text_that_was_pasted(tmp_path, name, content):
    entries = read_bibliography(*saved(tmp_path, name, content), Limits()).entries
    assert [entry.fields.get("title") for entry in entries] == ["Møss"]
