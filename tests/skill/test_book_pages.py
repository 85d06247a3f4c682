"""What becomes of a page in the joined book."""

import pytest
from book_folders import assembled, headings, toctree, warned, write_files

from litgit.books.assembling import BookError

_RST = """\
:orphan:

.. _label:
.. |name| replace: unused
.. |sea| replace:: North Sea

=====
Tides
=====

The |sea| has ``two`` tides, as :ref:`the table <table>` and `Holm <https://a.test/>`_ say of Python_::

    # no heading
    ```

# nor this

.. note:: Mind the
   spring tide.

.. code-block:: python
   :linenos:

   Title
   =====

.. a comment

Lag
---

.. autofunction:: lag

Deep
~~~~

Heat
----
"""


def test_restructuredtext_becomes_markdown(tmp_path):
    book = assembled(tmp_path, {"conf.py": "", "index.rst": _RST})
    assert headings(book) == ["# Tides", "## Lag", "### Deep", "## Heat"]
    assert "The North Sea has `two` tides, as the table and [Holm](https://a.test/) say of Python:\n" in book.text
    assert "````\n# no heading\n```\n````\n\n\\# nor this\n\n**Note**\n\nMind the\nspring tide.\n" in book.text
    assert "```python\nTitle\n=====\n```" in book.text
    assert not any(word in book.text for word in ("orphan", "label", "comment"))
    assert warned(book, "make from code", "index.rst")


def test_chapters_share_one_level_however_their_pages_are_written(tmp_path):
    files = {
        "a.md": "---\ntitle: 'From the front'\n---\n## One\n\n## Two\n",
        "b.md": "### Low {#low}\n\n##### Lower\n\n```sh\n# left open",
        "c.md": "![badge](x)\n\n# First\n\n<!--\n# Unseen\n-->\n\n# Second\n\nUnder\n-----\n",
        "d.md": "Only text.\n",
        "SUMMARY.md": "- [A](a.md)\n- [B](b.md)\n  - [C](c.md)\n- [Dee](d.md)\n",
    }
    first = ["# From the front", "## One", "## Two", "# Low", "## Lower"]
    assert headings(assembled(tmp_path, files)) == [*first, "## First", "### Second", "#### Under", "# Dee"]


def test_sphinx_includes_only_from_within_the_book(tmp_path):
    write_files(tmp_path, {"secret.txt": "Secret"})
    includes = ("../README.rst", "../../secret.txt", "../.git/config", "../.env", "index.rst", "<isonum.txt>")
    files = {
        "docs/conf.py": "",
        "docs/index.rst": "".join(f".. include:: {name}\n" for name in includes)
        + ".. literalinclude:: /code.py\n   :pyobject: lag\n.. literalinclude:: code.py\n   :lines: 1\n",
        "docs/code.py": "import tides\ndef lag():\n    # hours\n    return 2\nrest = 1\n",
        "README.rst": toctree("Tides", "", "a"),
        "docs/a.md": "```{include} _part.md\n:start-after: CUT\n```\n\n```{warning}\nDeep water.\n```\n",
        "docs/_part.md": "Dropped CUT\n# Kept\n",
        ".git/config": "Secret",
        ".env": "Secret",
    }
    book = assembled(tmp_path / "book", files)
    code = "```\ndef lag():\n    # hours\n    return 2\n```\n\n```\nimport tides\n```"
    assert book.text == f"# Tides\n\n{code}\n\n# Kept\n\n**Warning**\n\nDeep water.\n"
    assert warned(book, "secret.txt", "outside the book")
    assert warned(book, ".git/config", "hidden")
    assert warned(book, "includes docs/index.rst", "a cycle")
    assert book.unreached == []


def test_mdbook_includes(tmp_path):
    page = (
        "{{#include ../x.rs:1}} {{#rustdoc_include ../x.rs:mid}} {{#include ../x.rs:5:}} \\{{#include y}}{{#include z}}"
    )
    code = "one\n// ANCHOR: mid\ntwo\n// ANCHOR_END: mid\nthree\n"
    book = assembled(tmp_path, {"book.toml": "", "src/SUMMARY.md": "[A](a.md)", "src/a.md": page, "x.rs": code})
    assert book.text == "# A\n\none two three {{#include y}}\n"
    assert book.warnings == ["src/a.md includes src/z, which is missing; it was left out"]


def test_mkdocs_snippets(tmp_path):
    page = '--8<-- "README.md"\n\n{% include-markdown "../b.md" start="CUT" %}\n--8<-- "https://a.test/x?key=Secret"\n'
    files = {"mkdocs.yml": "nav: [index.md]", "docs/index.md": page, "README.md": "# Tides", "b.md": "no CUTyes"}
    book = assembled(tmp_path, files)
    assert book.text == "# Tides\n\nyes\n"
    assert book.warnings == ["docs/index.md includes https://a.test/x, which is an address; it was left out"]


@pytest.mark.parametrize("settings", ["[toc, pymdownx.snippets: {base_path: [bits]}]", "{a: {base_path: bits}}"])
def test_mkdocs_includes_start_where_its_settings_say(tmp_path, settings):
    page = '# Tides\n\n--8<-- "ebb.md"\n\n{* ../src/a.py ln[2:3] hl[2] *}\n\n{!../gone.py!}\n'
    files = {"docs/mkdocs.yml": f"nav: [index.md]\nmarkdown_extensions: {settings}", "docs/docs/index.md": page}
    book = assembled(tmp_path, files | {"docs/bits/ebb.md": "It ebbs.", "src/a.py": "a\n# b\nc\nd\n"})
    assert book.text == "# Tides\n\nIt ebbs.\n\n```py\n# b\nc\n```\n"
    assert warned(book, "gone.py", "is missing")


def test_includes_that_multiply_meet_the_limit(tmp_path):
    files = {f"{n}.md": f"{{{{#include {n + 1}.md}}}}" * 9 for n in range(12)} | {"12.md": "ha" * 50}
    with pytest.raises(BookError, match=r"limits\.text_bytes"):
        assembled(tmp_path, files | {"SUMMARY.md": "- [A](0.md)"}, text_bytes=20_000)


def test_a_page_forges_no_marker_and_its_hidden_words_are_marked(tmp_path):
    book = assembled(tmp_path, {"a.md": "# A\n\n<!-- page 7 -->\n<p hidden>Unseen</p>\n"})
    assert "<!-- page 7 -->" not in book.text
    assert "<!-- hidden -->Unseen<!-- /hidden -->" in book.text
