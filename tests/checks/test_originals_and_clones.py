"""What must not be committed, and what only one machine has or lacks."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from harness import Place

from litgit.checks.next_commit import next_parents
from litgit.checks.targets import check_corpus
from litgit.corpus.corpus import Corpus

PDF = b"%PDF-1.7\n\0 a paper"
EPUB = b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/epub+zip"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12\n"


def found(corpus, **options):
    return [(problem.code, problem.path) for problem in check_corpus(Corpus(corpus.path), **options).problems]


def staged(corpus, files):
    for path, content in files.items():
        corpus.write(path, content)
    corpus.git("add", "--force", *files)
    return found(corpus, staged=True)


def test_an_original_is_refused_wherever_it_is_staged(corpus):
    files = {"holm.pdf": PDF, "inbox/download": PDF, "pdfs/holm.html": "<p>", "sources/holm/scan.DJVU": "?"}
    files |= {"index/book.zip": EPUB, "findings/paper.md.pdf": PDF}
    expected = [("files-original", path) for path in sorted(files)]
    assert (
        staged(corpus, files | {"pdfs/.gitkeep": "", "pdfs/b.pdf": POINTER, "c.pdf": POINTER, "a.txt": "%PDF"})
        == expected
    )
    assert found(corpus) == expected
    corpus.git("commit", "--no-verify", "-m", "Forced")
    assert found(corpus, at="HEAD") == expected
    settings = {"format_version": 1, "commit_originals": True, "budgets": {"original_bytes": len(PDF)}}
    assert staged(corpus, {"litgit.json": json.dumps(settings)}) == [("budget-bytes", "index/book.zip")]


def test_the_hook_sees_a_commit_that_touches_none_of_litgits_own_files(project):
    project.litgit("init", "lit")
    project.write("figure.pdf", PDF)
    project.git("add", project.write("lit/holm.pdf", PDF), "figure.pdf")
    said = project.refused()
    assert ("lit/holm.pdf:1: files-original" in said, "figure.pdf" in said) == (True, False)


def test_a_manuscript_keeps_its_figures(corpus):
    corpus.source("holm", original={"sha256": hashlib.sha256(PDF).hexdigest()})
    drawn = PDF + b" drawn"
    assert (
        staged(corpus, {"sources/holm/source.json": corpus.read("sources/holm/source.json"), "figures/a.pdf": drawn})
        == []
    )
    files = {"paper/main.tex": "\\includegraphics[width=3cm]{../out/b}", "out/b.pdf": drawn, "main.pdf": drawn}
    assert staged(corpus, files) == []
    assert staged(corpus, {"main.qmd": "Draft", "figures/holm.pdf": PDF}) == [("files-original", "figures/holm.pdf")]


def test_a_manuscript_excuses_nobody_elses_paper(corpus):
    page = b"<< /Type /Page >>"
    files = {"plan.md": "Read [this](papers/holm.pdf). ![A map](maps/north%20sea.pdf)", "reading/ek.md": "Notes"}
    files |= {"plan.pdf": PDF, "maps/north sea.pdf": PDF, "plot.pdf": PDF + page}
    refused = {"holm.pdf": PDF + 2 * page, "packed.pdf": PDF + page + b"/ObjStm", "papers/ek.pdf": PDF}
    refused["papers/holm.pdf"] = PDF
    assert staged(corpus, files | refused) == [("files-original", path) for path in refused]


def test_a_large_file_and_an_archive_of_originals_are_mentioned_once(corpus, inbox):
    def packed(kind, *names):
        for name in names:
            inbox.write(f"{kind}{len(names)}/{name}", PDF)
        return Path(shutil.make_archive(inbox / "packed", kind, inbox / f"{kind}{len(names)}")).read_bytes()

    files = {"a.zip": packed("zip", "a.pdf"), "b.tar.gz": packed("gztar", "a.pdf"), "big.bin": bytes(11 << 20)}
    files |= {
        "cut.zip": files["a.zip"][:40],
        "cut.tgz": files["b.tar.gz"][:40],
        "arxiv.zip": packed("zip", "a.pdf", "a.tex"),
    }
    expected = [("files-archive", "a.zip"), ("files-archive", "b.tar.gz"), ("budget-large", "big.bin")]
    assert staged(corpus, files) == expected
    corpus.commit_all()
    corpus.git("mv", "big.bin", "moved.bin")
    assert staged(corpus, {"index/a.zip": files["a.zip"]}) == [("files-archive", "index/a.zip")]


def test_what_a_repository_held_before_stops_neither_init_nor_a_later_commit(project):
    for path in ("pdfs/old.pdf", "talks/slides.pdf"):
        project.write(path, PDF + path.encode())
    (project / "paper.tex").unlink()
    project.commit_all()
    project.litgit("init")
    assert found(project) == [("files-original", "pdfs/old.pdf")]
    project.git("mv", "talks/slides.pdf", "slides.pdf")
    assert found(project, staged=True) == []


def test_the_ignored_folders_stay_out_of_git(corpus):
    (corpus / "pdfs").mkdir(exist_ok=True)
    (corpus / "pdfs/a.pdf").symlink_to("/nowhere/a.pdf")
    corpus.git("add", "--force", "pdfs")
    expected = [("files-ignored", path) for path in (".litgit/x.json", "local/holm.md", "pdfs/a.pdf")]
    assert staged(corpus, {"local/holm.md": "Text.\n", ".litgit/x.json": "{}"}) == expected
    assert found(corpus) == expected


def test_the_work_tree_is_not_blamed_for_what_git_would_never_take(corpus):
    corpus.write(".git/info/exclude", "*.djvu\n*.bak-*\n")
    corpus.write(".git/info/attributes", "*.epub filter=lfs\n")
    for path in ("download.pdf", "pdfs/a.pdf", "index/a.djvu", "index/a.epub", "index/a.md.bak-1", "index/a.pdf"):
        corpus.write(path, PDF)
    assert found(corpus) == [("files-original", "index/a.pdf")]


def test_a_broken_link_and_a_changed_local_text_are_warnings_on_this_machine(corpus, inbox):
    corpus.source("holm", fulltext="local", text_sha256=hashlib.sha256(b"Text.\n").hexdigest())
    assert found(corpus) == []
    (corpus / "pdfs").mkdir(exist_ok=True)
    (corpus / "pdfs/holm.pdf").symlink_to(inbox.write("holm.pdf", PDF))
    corpus.write("local/holm.md", "Text.\n")
    assert found(corpus) == []
    (inbox / "holm.pdf").unlink()
    corpus.write("local/holm.md", "Another text.\n")
    assert found(corpus) == [("files-unsearchable", "local/holm.md"), ("files-broken-link", "pdfs/holm.pdf")]
    corpus.git("add", "--all")
    assert found(corpus, staged=True) == []


@pytest.mark.parametrize(
    ("patterns", "partial"),
    [(["--no-cone", "/*", "!text.md"], False), (["index", "findings", "sources/ek"], False), (["sources/ek"], True)],
)
def test_what_a_sparse_checkout_lacks_is_unchecked(corpus, tmp_path, patterns, partial):
    corpus.source("holm", "The lag grows with depth.\n", bib_key="Holm1998")
    corpus.source("ek", parent_doc="holm", distinct_from=["Holm1998"])
    corpus.write("sources/ek/route.md", "Compare Holm1998:L1.\n")
    corpus.write("sources/ek/card.md", 'Unlike "The lag grows with depth." (Holm1998:L1)\n')
    corpus.commit_all("Start", "--no-verify")
    corpus.git("config", "uploadpack.allowFilter", "true")
    corpus.git("clone", "--sparse", *["--filter=blob:none"] * partial, corpus.path.as_uri(), tmp_path / "clone")
    clone = Place(tmp_path / "clone")
    clone.git("sparse-checkout", "set", *patterns)
    packs = set(clone.path.glob(".git/objects/pack/*"))
    assert sorted(code for code, _ in found(clone)) == ["files-unchecked", "quote-local"]
    assert set(clone.path.glob(".git/objects/pack/*")) == packs


def test_the_parents_of_a_merge_are_known_before_and_after_git_writes_them_down(project, monkeypatch):
    project.git("switch", "-c", "side")
    project.git("commit", "--allow-empty", "-m", "Side")
    project.git("switch", "main")
    parents, repository = project.git("rev-parse", "main", "side").split(), Corpus(project.path).repository
    project.write(".git/hooks/pre-merge-commit", "#!/bin/sh\nenv | grep ^GITHEAD_ > seen\nexit 1\n", executable=True)
    assert next_parents(repository) == parents[:1]
    project.git("merge", "--no-ff", "side", status=1)
    assert next_parents(repository) == parents
    project.git("merge", "--abort")
    monkeypatch.setenv(*project.read("seen").strip().split("="))
    assert next_parents(repository) == parents


@pytest.mark.parametrize("settings", ["{", '{"format_version": 2}'])
def test_a_commit_to_the_manuscript_does_not_wait_for_the_settings(corpus, settings):
    corpus.write("litgit.json", settings)
    corpus.commit_all("Forced", "--no-verify")
    assert staged(corpus, {"paper.tex": "Draft\n"}) == []
