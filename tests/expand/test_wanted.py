"""The list of stubs, its export, and matching PDFs to them."""

import json
import os

import pytest
from offprints import offprint

from litgit.cli import main

TIDES, SEICHES = "Tidal Lag in Narrow Fjords of the North", "Seiches and Their Damping in Alpine Lakes"
SILLS = "Friction over Sills at Spring Tide"
CITING = f"""# Currents

Lakes slosh [1].

## References

[1] P. Alvarez, "{SEICHES}," Limnology, vol. 3, pp. 1-9, 2001.

[2] M. Tanaka, "Waves on a Shelving Beach in Winter," Coast, vol. 4, pp. 10-19, 2002.

[3] K. Holm, "Salt Wedges of Small Estuaries," Coast, vol. 5, pp. 20-29, 2003.
"""


@pytest.fixture
def wanted(corpus, capsys):
    def run(*words, status=0):
        assert main(["wanted", "--corpus", str(corpus.path), *map(str, words)]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return run


@pytest.fixture
def stubs(corpus):
    corpus.source("tides", title=TIDES, authors=["Holm, Karin"], year=2018, doi="10.5555/tides.1998", journal="Coast")
    corpus.source("seiches", title=SEICHES, authors=["Alvarez, Pedro"], year=2001)
    corpus.source("sills", title=SILLS, authors=["Tanaka, Mei"], year=2005)
    return corpus


def test_degrees_come_from_candidates_records_and_reference_lists(stubs, wanted):
    stubs.source("currents", CITING, title="Currents")
    stubs.source("eddies", "Eddies turn.\n", title="Eddies", aliases=["whirls"])
    tried = [{"step": "open-access", "url": "https://example.org/a.pdf", "result": "blocked", "reason": "it blocks"}]
    stubs.edit("seiches", fetched={"seeds": ["whirls", "eddies", "gone"], "tried": tried})
    row = {"id": "0123456789", "doi": "10.5555/tides.1998", "title": TIDES, "seeds_fwd": ["eddies"]}
    stubs.write("index/candidates.jsonl", json.dumps(row) + "\n")

    listed = wanted("--json")["stubs"]
    assert [(stub["id"], stub["degree"], stub["neighbours"]) for stub in listed] == [
        ("seiches", 2, ["currents", "eddies"]),
        ("tides", 1, ["eddies"]),
        ("sills", 0, []),
    ]
    assert [stub["links"] for stub in listed[:2]] == [[tried[0]["url"]], ["https://doi.org/10.5555/tides.1998"]]
    assert "tried open-access: it blocks" in wanted()
    stubs.write("sources/currents/text.md", "No list now.\n")
    assert wanted("--json")["stubs"][0]["neighbours"] == ["eddies"]


def test_what_could_not_be_read_is_said(stubs, wanted):
    stubs.write("index/candidates.jsonl", "{\n")
    stubs.write("sources/sills/source.json", "{")
    answer = wanted("--json")
    assert [stub["id"] for stub in answer["stubs"]] == ["seiches", "tides"]
    assert [warning.split(":")[0][:19] for warning in answer["warnings"]] == [
        "sills may be a stub",
        "Degrees may be too ",
    ]


def test_no_stub_is_status_1(wanted):
    assert wanted("--json", status=1)["stubs"] == []


def test_the_export_is_inert_and_replaces_only_an_export(stubs, wanted, inbox):
    stubs.edit("sills", title="A | <b>[x](http://example.org)", doi="10.5555/a(1)")
    wanted("--export")
    page = stubs.read("WANTED.md")
    assert "| deg | year | title | venue | doi |" in page
    assert f"| 0 | 2018 | {TIDES} | Coast | [10.5555/tides.1998](https://doi.org/10.5555/tides.1998) |" in page
    assert r"| A \| \<b\>\[x\](http\://example.org) | - | [10.5555/a(1)](https://doi.org/10.5555/a%281%29) |" in page
    assert page.endswith("```\n10.5555/a(1)\n10.5555/tides.1998\n```\n")
    assert len(stubs.subjects()) == 1

    stubs.write("WANTED.md", (page + "stale").replace("\n", "\r\n").encode("utf-16"))
    wanted("--export")
    assert stubs.read("WANTED.md") == page
    own = inbox.write("WANTED.md", "# My own list\n")
    assert "is not litgit's export" in wanted("--export", own, status=2)
    assert inbox.read("WANTED.md") == "# My own list\n"
    assert "corpus's own files" in wanted("--export", stubs / "index/WANTED.md", status=2)


def test_git_ignores_the_export_or_a_warning_says_how_to_make_it(stubs, wanted):
    before = wanted("--json")["warnings"]
    assert wanted("--export", "--json")["warnings"] == before
    assert "WANTED.md" not in stubs.git("status", "--porcelain")
    stubs.write(".gitignore", "/pdfs/\n")
    assert "`litgit init` adds the rule" in wanted("--export", "--json")["warnings"][-1]


def test_pdfs_are_matched_to_stubs_and_the_rest_is_left(stubs, wanted, inbox):
    twins = "Ice Cover and the Winter Tide Range"
    for name in ("twin_a", "twin_b"):
        stubs.source(name, title=twins, authors=["Holm, Karin"])
    stubs.commit_all()
    files = {
        "1-s2.0.pdf": offprint(TIDES, doi="10.5555/tides.1998"),
        "1-s2.0 (1).pdf": offprint(TIDES, doi="10.5555/tides.1998"),
        "draft.pdf": offprint(TIDES),
        "download": offprint(SEICHES, "Pedro Alvarez"),
        "cites.pdf": offprint("Wind Over Open Water", body=[f"See Holm, {TIDES}, doi:10.5555/tides.1998."]),
        "mmc1.pdf": offprint(SILLS, "Mei Tanaka", above=[("Supplementary Material", 14)]),
        "twin.pdf": offprint(twins),
        "cut.pdf": offprint(SILLS, "Mei Tanaka")[:-200],
        "login.pdf": b"<html>Sign in</html>",
        "photo.jpg": b"\xff\xd8",
    }
    paths = [inbox.write(name, content) for name, content in files.items()]
    before = [(path.read_bytes(), path.stat().st_mtime_ns) for path in paths]

    items = wanted("--promote-dir", inbox.path, "--json")["items"]
    told = {
        os.path.basename(i["input"]): (i["id"], i["by"]) if i["status"] == "promoted" else i["reason"] for i in items
    }
    assert told == {
        "1-s2.0.pdf": ("tides", "doi"),
        "1-s2.0 (1).pdf": "is the same file as 1-s2.0.pdf",
        "draft.pdf": "matches tides, but so does 1-s2.0.pdf",
        "download": ("seiches", "title"),
        "cites.pdf": "matches no stub",
        "mmc1.pdf": "is not sills: it is a supplement, not the work itself",
        "twin.pdf": "could be any of twin_a, twin_b",
        "cut.pdf": "the PDF is truncated: its end is missing",
        "login.pdf": "is named like a PDF, but is none",
        "photo.jpg": "is not a PDF",
    }
    assert [(path.read_bytes(), path.stat().st_mtime_ns) for path in paths] == before
    assert {path.split("/")[1] for path in stubs.committed_paths()} == {"tides", "seiches"}
    assert (stubs.record("tides")["fulltext"], stubs.record("tides")["text_version"]) == ("yes", "published")
    assert not (stubs / "pdfs/tides.pdf").is_symlink()
    assert "was imported already, as tides" in wanted("--promote-dir", inbox.path, status=1)


def test_two_files_with_one_title_match_nothing(stubs, wanted, inbox):
    for name in ("a", "b"):
        inbox.write(f"{name}.pdf", offprint(SILLS, "Mei Tanaka", body=[f"Version {name}."]))
    assert "a.pdf: matches sills, but so does b.pdf" in wanted("--promote-dir", inbox.path, status=1)
    assert "cannot be read" in wanted("--promote-dir", inbox / "absent", status=2)


def test_a_stub_without_a_title_is_named_beside_its_authors_pdf(corpus, wanted, inbox):
    printed = "K. Holm, Coast 7, 1 (2018)"
    known = {"authors": ["Holm, K."], "year": 2018, "fetched": {"printed": printed}, "provenance": {"title": "guess"}}
    corpus.source("holm", title=printed, **known)
    inbox.write("a.pdf", offprint(TIDES, doi="10.5555/tides.1998"))
    inbox.write("b.pdf", offprint(SEICHES, "Pedro Alvarez", doi="10.5555/seiches"))
    ours, other = wanted("--promote-dir", inbox.path, "--json", status=1)["items"]
    assert (ours["reason"][:12], other["reason"]) == ("may be holm,", "matches no stub")
