"""The order that each tool's table of contents declares."""

import json

import pytest
from book_folders import assembled, headings, order, pages, toctree, warned, write_files

from litgit.books.assembling import BookError, is_declared_book, is_git_url


def test_sphinx_follows_toctrees_in_both_markups_and_never_runs_its_settings(tmp_path):
    conf = f"open({str(tmp_path / 'ran')!r}, 'w')\nname = 'Tides'\nproject = name + ' at Work'\nmaster_doc = 'start'\n"
    files = {
        "docs/conf.py": conf + "author = 'Karin Holm and Per Lind'\ncopyright = f'2019-2021, {author}'\n",
        "docs/start.rst": toctree(
            "Start", ":hidden:", ":caption: Basics", "", "self", "Zed <z>", "guide/index", "genindex", "https://a.test/"
        ),
        "docs/guide/index.md": "# Guide\n\n```{toctree}\n:glob:\n:reversed:\n\nb\n*\n```\n\n:::{toctree}\n/last\n:::\n",
        **pages(
            "docs/z.rst", "docs/guide/a.rst", "docs/guide/b.md", "docs/guide/c.rst", "docs/last.rst", "docs/old.rst"
        ),
    }
    book = assembled(tmp_path, files)
    nested = [" docs/guide/c.rst", " docs/guide/a.rst", " docs/guide/b.md", " docs/last.rst"]
    assert order(book) == ["docs/start.rst", "docs/z.rst", "docs/guide/index.md", *nested]
    assert (book.kind, book.title, book.year) == ("sphinx", "Tides at Work", 2021)
    assert book.authors == ["Holm, Karin", "Lind, Per"]
    assert (book.order[1].title, book.order[1].part) == ("Zed", "Basics")
    assert book.unreached == ["docs/old.rst"]
    assert book.warnings == ["Links to other sites in the table of contents were not fetched: https://a.test/"]
    assert not (tmp_path / "ran").exists()


def test_an_example_of_a_toctree_lists_nothing(tmp_path):
    rst = toctree("Start", "", "a") + "\nWrite::\n\n   .. toctree::\n\n      b\n\n..\n   .. toctree::\n\n      b\n"
    files = {"index.rst": rst, "a.md": "# A\n\n````md\n```{toctree}\nb\n```\n````\n", **pages("b.rst")}
    book = assembled(tmp_path, files)
    assert (order(book), book.unreached) == (["index.rst", "a.md"], ["b.rst"])


def test_cycles_repeats_missing_pages_and_ways_out_are_reported_and_not_read(tmp_path):
    write_files(tmp_path, {"secret.rst": "Secret\n======\n", "far/x.rst": "Secret\n======\n"})
    root = toctree("Start", "", "a", "b", "gone", "../secret", "link", "far/x")
    folder = write_files(
        tmp_path / "book", {"index.rst": root, "a.rst": toctree("A", "", "index", "b")} | pages("b.rst")
    )
    (folder / "link.rst").symlink_to(tmp_path / "secret.rst")
    (folder / "far").symlink_to(tmp_path / "far")
    book = assembled(folder)
    assert order(book) == ["index.rst", "a.rst", " b.rst"]
    assert book.missing == ["gone", "../secret", "link.rst", "far/x"]
    assert warned(book, "a.rst lists index.rst", "a cycle")
    assert warned(book, "index.rst lists b.rst", "earlier")
    assert warned(book, "gone", "is missing")
    assert all(warned(book, name, "outside the book") for name in book.missing[1:])
    assert "Secret" not in book.text


def test_settings_that_cannot_be_read_are_said_to_be(tmp_path):
    book = assembled(tmp_path, {"conf.py": "root_doc = find_it()\n", **pages("index.rst")})
    assert warned(book, "computes root_doc")
    assert warned(assembled(tmp_path, {"conf.py": "print 'old'\n"}), "not valid Python")


@pytest.mark.parametrize(
    "contents",
    [
        "format: jb-book\nroot: intro\nparts:\n- caption: Basics\n  chapters:\n  - file: b\n    sections:\n"
        "    - glob: more/*\n  - url: https://a.test/\n  - file: a.md\n",
        "root: intro\nsubtrees:\n- caption: Basics\n  entries:\n  - file: b\n    entries:\n"
        "    - glob: more/*\n  - file: a",
        "- file: intro\n- part: Basics\n  chapters:\n  - file: b\n    sections:\n    - file: more/2\n"
        "    - file: more\\10\n  - file: a\n",
        "file: intro\nsections:\n- header: Basics\n- file: b\n  sections: [{glob: more/*}]\n- file: a\n",
        "project:\n  toc:\n  - file: intro.md\n  - title: Basics\n    children:\n    - file: b.md\n      children:\n"
        "      - pattern: more/*.md\n    - file: a.md\n",
    ],
)
def test_jupyter_book_in_each_format(tmp_path, contents):
    name = "myst.yml" if contents.startswith("project") else "_toc.yml"
    book = assembled(tmp_path, {name: contents, **pages("intro.md", "a.md", "b.md", "more/10.md", "more/2.md", "x.md")})
    assert order(book) == ["intro.md", "b.md", " more/2.md", " more/10.md", "a.md"]
    assert (book.kind, book.order[1].part, book.unreached) == ("jupyter-book", "Basics", ["x.md"])


def test_a_notebook_is_a_page(tmp_path):
    outputs = [{"text": ["4\n"]}, {"data": {"image/png": "AAAA", "text/plain": ["<Figure>"]}}]
    cells = [
        {"cell_type": "markdown", "source": ["# Sums\n", "Prose."]},
        {"cell_type": "code", "source": "# no heading\n2 + 2", "outputs": outputs},
        {"cell_type": "code", "source": "unseen", "metadata": {"tags": ["remove-cell"]}},
    ]
    files = {"_toc.yml": "root: sums\nchapters: [{file: bad}]", "_config.yml": "title: 1984\nauthor: Karin Holm\n"}
    book = assembled(tmp_path, files | {"sums.ipynb": json.dumps({"cells": cells}), "bad.ipynb": "{"})
    assert book.text == "# Sums\n\nProse.\n\n```\n# no heading\n2 + 2\n```\n\n```output\n4\n```\n"
    assert (book.title, book.authors, book.missing) == ("1984", ["Holm, Karin"], ["bad.ipynb"])


def test_mdbook(tmp_path):
    summary = (
        "# Summary\n\n[Preface](pre.md)\n\n# Basics\n\n- [One \\[1\\]](./one%20a.md)\n\t- [Inner](<in (2).md>)\n"
        "<!-- - [Old](old.md) -->\n- [Draft]()\n  - [Under](under.md)\n- [Later]()\n\n---\n\n[End](end.md)\n"
    )
    names = (f"text/{name}.md" for name in ("pre", "one a", "in (2)", "old", "under", "end"))
    settings = '[book]\ntitle = "Tides"\nauthors = ["Karin Holm <k@a.test>"]\nsrc = "text"\n'
    book = assembled(tmp_path, {"book.toml": settings, "text/SUMMARY.md": summary, **pages(*names)})
    assert order(book) == [
        "text/pre.md",
        "text/one a.md",
        " text/in (2).md",
        "[Draft]",
        " text/under.md",
        "text/end.md",
    ]
    assert (book.title, book.authors, book.unreached) == ("Tides", ["Holm, Karin"], ["text/old.md"])
    assert (book.order[1].title, book.order[1].part) == ("One [1]", "Basics")
    assert book.warnings == ["The table of contents has no page for 'Later'"]


def test_mkdocs_runs_no_tag_and_reads_no_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("NAME", "from the environment")
    settings = (
        f"site_name: !ENV [NAME, Tides]\ndocs_dir: text\nx: !!python/object/apply:os.mkdir ['{tmp_path}/ran']\n"
        "y: !!python/name:a.b\nINHERIT: base.yml\n"
    )
    nav = (
        "nav:\n- index.md\n- Guide:\n  - Two: b.md\n  - a.md\n- API:\n  - api/index.md\n  - api/c.md\n- Bugs: /bugs/\n"
    )
    names = (f"text/{name}.md" for name in ("index", "a", "b", "api/index", "api/c"))
    book = assembled(tmp_path, {"mkdocs.yml": settings, "base.yml": nav, **pages(*names)})
    assert order(book) == [
        "text/index.md",
        "[Guide]",
        " text/b.md",
        " text/a.md",
        "text/api/index.md",
        " text/api/c.md",
    ]
    assert (book.title, book.missing) == ("Tides", [])
    assert not (tmp_path / "ran").exists()


def test_mkdocs_without_nav_has_the_index_then_files_then_folders(tmp_path):
    names = (f"docs/{name}.md" for name in ("z", "index", "a/b", "drafts/x"))
    book = assembled(tmp_path, {"mkdocs.yml": "site_name: T\nexclude_docs: |\n  drafts/\n", **pages(*names)})
    assert (order(book), book.unreached) == (
        ["docs/index.md", "docs/z.md", "[A]", " docs/a/b.md"],
        ["docs/drafts/x.md"],
    )


def test_a_plain_folder_is_read_in_natural_order_as_a_guess(tmp_path):
    names = ("README.md", "LICENSE.md", "text/ch10.md", "text/Ch2.rst", "text/ch3/a.md", "text/ch3/index.md", ".x/y.md")
    book = assembled(tmp_path, pages(*names))
    assert order(book) == ["README.md", "text/Ch2.rst", "text/ch3/index.md", " text/ch3/a.md", "text/ch10.md"]
    assert (book.kind, book.declared_in, book.unreached) == ("folder", None, ["LICENSE.md"])
    assert warned(book, "a guess")
    assert not is_declared_book(tmp_path)


def test_a_shelf_that_holds_a_book_is_none(tmp_path):
    write_files(tmp_path, {"one/docs/mkdocs.yml": "site_name: T", **pages("one/docs/docs/index.md")})
    assert (is_declared_book(tmp_path), is_declared_book(tmp_path / "one")) == (False, True)
    assert assembled(tmp_path).kind == "mkdocs"
    assert assembled(tmp_path, pages("a.md", "b.md", "c.md")).kind == "folder"


def _laughs(first):
    levels = "".join(f"l{n}: &l{n} [{', '.join([f'{{s: *l{n - 1}}}'] * 9)}]\n" for n in range(1, 12))
    return f"l0: &l0 [{first}]\n{levels}nav: *l11\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"_toc.yml": "root: a\n\tchapters: ["}, "_toc.yml:2 is not valid YAML"),
        ({"_toc.yml": ""}, "is no table of contents"),
        ({"_toc.yml": "&a [{file: a, sections: *a}]"}, "not valid YAML"),
        ({"_toc.yml": "root: gone"}, "leads to no page"),
        ({"_toc.yml": "[" * 600}, "limits.nesting"),
        ({"book.toml": "[book"}, "not valid TOML"),
        ({"book.toml": '[book]\nsrc = ".."'}, "outside the book"),
        ({"mkdocs.yml": "docs_dir: .."}, "outside the book"),
        ({"mkdocs.yml": _laughs("''"), "docs/a.md": "A"}, "more than 100,000 files"),
        ({"SUMMARY.md": "".join(f"{'  ' * n}- [A](a.md)\n" for n in range(20))}, "limits.nesting"),
        ({f"{n or 'index'}.rst": toctree("Page", "", n + 1) for n in range(20)}, "limits.nesting"),
        ({"picture.png": "x"}, "no page that litgit reads"),
    ],
)
def test_a_broken_table_of_contents_names_its_cause(tmp_path, files, cause):
    with pytest.raises(BookError, match=cause):
        assembled(tmp_path, files, nesting=15)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    files = {"SUMMARY.md": "- [Été](été.md)\n", "été.md": "Été\n===\n\nLa marée.\n"}
    book = assembled(tmp_path, {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()})
    assert (book.text, headings(book)) == ("# Été\n\nLa marée.\n", ["# Été"])


def test_which_words_are_git_urls():
    yes = ["https://a.test/holm/tides", "git@a.test:holm/tides.git", "file:///srv/tides", "ssh://a.test/tides#v2"]
    no = ["tides", "https://a.test/tides.pdf", "--upload-pack=x", "ext::sh -c x", "C:\\tides", "holm_1998"]
    assert [word for word in yes + no if is_git_url(word)] == yes
