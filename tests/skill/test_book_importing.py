"""Books from repositories and sites, and `import --as-book`."""

import pytest
from book_folders import assembled, headings, order, pages, warned, write_files
from harness import Place
from loopback import Response

from litgit.books.assembling import BookError, assemble_book, assemble_urls
from litgit.corpus.corpus import open_corpus
from litgit.corpus.settings import Limits
from litgit.git.cloning import parse_remote
from litgit.importing.joined_books import import_book

_BOOK = {
    "book.toml": '[book]\ntitle = "Tides"\nauthors = ["Karin Holm"]\n',
    "src/SUMMARY.md": "- [B](b.md)\n- [A](a.md)\n",
    **pages("src/a.md", "src/b.md", "src/old.md"),
}


def _repository(folder, files):
    place = Place(write_files(folder, files))
    place.git("init", "--quiet")
    place.git("add", ".")
    place.git("commit", "--quiet", "-m", "Write")
    return place


def test_a_clone_runs_no_hook_or_filter_of_the_users(tmp_path, monkeypatch):
    repository = _repository(tmp_path / "tides.git", _BOOK | {".gitattributes": "*.md filter=spy\n"})
    repository.git("tag", "v1")
    repository.write("src/SUMMARY.md", "- [A](a.md)\n")
    repository.git("commit", "--quiet", "-am", "Shorten")
    spy = f"touch {tmp_path}/ran"
    for name in ("post-checkout", "reference-transaction", "post-index-change"):
        Place(tmp_path).write(f"hooks/{name}", f"#!/bin/sh\n{spy}\n", executable=True)
    settings = f'[core]\nhooksPath = {tmp_path}/hooks\n[filter "spy"]\nsmudge = {spy}\n'
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Place(tmp_path).write("settings", settings)))
    book = assemble_book(repository.path.as_uri(), limits=Limits(), offline=True)
    assert (book.origin, order(book)) == ("tides", ["src/a.md"])
    assert order(assemble_book(f"{repository.path.as_uri()}#v1", limits=Limits())) == ["src/b.md", "src/a.md"]
    assert not (tmp_path / "ran").exists()
    for limit in ("download_bytes", "unpacked_bytes"):
        with pytest.raises(BookError, match=limit):
            assemble_book(repository.path.as_uri(), limits=Limits(**{limit: 20}))


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("--upload-pack=x", "is no folder or git URL"),
        ("ext::x", "is no folder or git URL"),
        ("other://a.test/x", "not an address that litgit clones"),
        ("ssh://-option/x", "not an address that litgit clones"),
        ("https://a.test/x#--option", "no valid name of a branch"),
        ("https://a.test/x", "offline"),
    ],
)
def test_what_is_not_cloned(place, cause):
    with pytest.raises(BookError, match=cause):
        assemble_book(place, limits=Limits(), offline=True)


def test_credentials_are_neither_kept_nor_shown(loopback):
    assert parse_remote("https://karin:hush@a.test/holm/tides.git?token=hush").public == "https://a.test/holm/tides"
    assert parse_remote("git@a.test:holm/tides.git").public == "ssh://a.test/holm/tides"
    address = loopback.route("/tides.git/info/refs", Response(b"", 401, {"WWW-Authenticate": "Basic"}))
    told = []
    place = address.removesuffix("/info/refs").replace("//", "//karin:hush@")
    with pytest.raises(BookError, match="could not be cloned") as failure:
        assemble_book(place, limits=Limits(), notify=told.append)
    assert "hush" not in f"{failure.value} {told}"


def test_pages_come_in_the_files_order_and_one_that_fails_is_reported(corpus, loopback, tmp_path):
    def page(title, more=""):
        return f"<html><title>Site</title><body><h1>{title}</h1><p>Of {title}.</p><h2>Inner</h2><p>Text.</p>{more}"

    one = loopback.route("/one", page("One", '<p style="display:none">Unseen words.</p>'))
    two, gone = loopback.route("/two", page("Two")), loopback.route("/gone", Response(b"", 404))
    file = Place(tmp_path).write(
        "pages.txt", f"# Tides\r\n{two}?key=hush\r\n\r\n{gone}\r\n- {one}\r\n{one}#x\r\nwords\r\n"
    )
    book = assemble_urls(file, limits=Limits())
    assert (order(book), headings(book)) == ([two, one], ["# Two", "## Inner", "# One", "## Inner"])
    assert book.missing == ["pages.txt:7", gone]
    assert warned(book, gone, "404")
    assert warned(book, "pages.txt:6 repeats")
    assert "<!-- hidden -->Unseen words.<!-- /hidden -->" in book.text
    assert "hush" not in repr(book)
    with pytest.raises(BookError, match="offline"):
        assemble_urls(file, limits=Limits(), offline=True)

    (added,) = import_book(open_corpus(corpus.path), book).items
    assert corpus.read(f"sources/{added.id}/text.md") == book.text
    assert corpus.record(added.id)["fetched"] == {"from": two}
    loopback.route("/one", Response(b"", 404))
    (again,) = import_book(open_corpus(corpus.path), assemble_urls(file, limits=Limits())).items
    assert (again.status, corpus.read(f"sources/{added.id}/text.md")) == ("failed", book.text)


def test_importing_a_book_and_then_its_next_version(corpus, tmp_path):
    folder = write_files(tmp_path / "tides", _BOOK)
    shown = corpus.litgit("import", "--as-book", folder, "--dry-run", "--show-unreached").stdout
    assert "   1  B  [src/b.md]\n   2  A  [src/a.md]\nNot reached, and left out: 1 file:\n      src/old.md\n" in shown
    assert not list((corpus / "sources").glob("*/text.md"))

    answer = corpus.ask("import", "--as-book", folder, "--title", "My Tides", "--year", "1998")
    source = answer["items"][0]["id"]
    record = corpus.record(source)
    assert (record["title"], record["authors"], record["doc_type"]) == ("My Tides", ["Holm, Karin"], "book")
    assert answer["book"]["unreached"] == ["src/old.md"]
    assert str(tmp_path) not in corpus.git("show", "HEAD")
    assert import_book(open_corpus(corpus.path), assembled(folder)).items[0].status == "unchanged"

    book = assembled(folder, {"src/SUMMARY.md": "- [Old](old.md)\n"})
    (item,) = import_book(open_corpus(corpus.path), book).items
    assert (item.status, item.id, item.title) == ("updated", source, "My Tides")
    assert corpus.read(f"sources/{source}/text.md") == corpus.read(f"pdfs/{source}.md") == book.text
    assert corpus.changes() == []


def test_another_book_in_a_folder_of_the_same_name_is_another_source(corpus, tmp_path):
    items = []
    for name in ("heat", "salt"):
        book = assembled(tmp_path / name / "docs", {"index.md": f"# Manual\n\n{f'All about {name}. ' * 9}"})
        items += import_book(open_corpus(corpus.path), book).items
    assert [item.status for item in items] == ["added", "added"]
