import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from zotero_library import COMMENT, INK, UNDERLINE, ZoteroLibrary

from litgit.bibliography.zotero.database import read_library
from litgit.bibliography.zotero.items import Annotation, Attachment, ChildNote
from litgit.bibliography.zotero.note_markdown import as_markdown
from litgit.bibliography.zotero.notes import notes_of


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ('<div class="zotero-note znv1"><h1>Lag</h1>\n<p>One\n two.</p><p>&nbsp;</p><p>A&amp;B</p></div>', None),
        ("<p><b>Bold </b>and <em>slanted</em><br>next</p>", "**Bold** and *slanted*\nnext"),
        ('<p><span style="text-decoration: line-through">not</span> so</p>', "~~not~~ so"),
        ("CO<sub>2</sub> at 10<sup>3</sup>", "CO₂ at 10³"),
        ("<p>A</p><ul><li><p>b</p><ol><li>c<li>d</ol></li><li>e</li></ul>f", "A\n\n- b\n  1. c\n  2. d\n- e\n\nf"),
        ("<p>A</p><blockquote><p>b</p><p>c</p></blockquote>", "A\n\n> b\n>\n> c"),
        ("<pre>if a*b:\n    ```</pre>", "````\nif a*b:\n    ```\n````"),
        ("use <code>a_*b</code>", "use `a_*b`"),
        ('<span class="math">$a_{i}*b$</span><pre class="math">$$x^2$$</pre>', "$a_{i}*b$\n\n$$x^2$$"),
        ("<table><tr><th>a<th><p>b|c</p><tr><td><td>2</table>", "| a | b\\|c |\n| --- | --- |\n|  | 2 |"),
        ('<a href="https://example.org/a (b)">site</a>', "[site](https://example.org/a%20%28b%29)"),
        ('<a href="file:///home/k/a.pdf">mine</a> <a href="javascript:x">y</a>', "mine y"),
        ('a<img src="data:image/png;base64,AAAA">b<style>p {}</style><!-- c --><![x]>', "a (picture) b"),
        ("<p># 1</p><p>2. *a* [b](c) &lt;b&gt; x_y</p>", "\\# 1\n\n2\\. \\*a\\* [b]\\(c) \\<b> x_y"),
        ("<b>unclosed<p>next", "**unclosed**\n\nnext"),
    ],
)
def test_a_notes_html_as_markdown(html, markdown):
    assert as_markdown(html) == (markdown or "#### Lag\n\nOne two.\n\nA&B")


def test_deep_nesting_and_unfinished_tags_lose_no_words():
    assert as_markdown('<a b="' * 50_000 + "end").endswith("end")
    assert as_markdown("<blockquote><b><ul><li>" * 3000 + "deep").endswith("deep")


def test_notes_then_annotations_in_reading_order(tmp_path):
    zotero = ZoteroLibrary(tmp_path)
    item = zotero.item("T")
    extra, paper = zotero.attachment(item, "storage:supplement.pdf"), zotero.attachment(item, "storage:paper.pdf")
    zotero.annotation(extra, "Table", kind=UNDERLINE, page=None, label="xi", author="Bo Ek")
    zotero.annotation(paper, None, "Why?\nAsk <Bo>.", kind=COMMENT, page=3, label="3", top=9, tags=["doubt"])
    first = zotero.annotation(paper, "The <i>lag</i> grows", "Key claim", page=3, label="343", top=2)
    zotero.annotation(paper, None, kind=INK)
    note = zotero.note(item, "<p>Read twice.</p>")
    zotero.note(item, "<div><p></p></div>")
    (entry,) = read_library(zotero.database).entries
    assert [key for key, _ in entry.notes[:2]] == [zotero.key(note), zotero.key(first)]
    assert [markdown for _, markdown in entry.notes] == [
        "### Note\n\nRead twice.",
        "### Highlight on page 3 (printed 343)\n\n> The *lag* grows\n\nKey claim",
        "### Comment on page 3\n\nWhy?\nAsk \\<Bo>.\n\nTags: doubt",
        "### Underline on printed page xi, in supplement.pdf, by Bo Ek\n\n> Table",
    ]


PIECES = (
    "<!-- /imported note -->|&lt;|<|!--|-->|\u200b|\x00|<b>|</b>|<pre>|<code>|<br>|\n|\r|<<<<<<< a|=======|>>>>>>> b"
)
MORE = ("&lt;" * 7, "&gt;" * 7, "|||||||", '<span class="math">', '<pre class="math">', "<tr>", "<td>", "<li>", "a")


@given(st.lists(st.sampled_from([*PIECES.split("|"), *MORE]), max_size=12).map("".join))
def test_no_note_can_forge_a_marker(text):
    annotation = Annotation("A", "highlight", text, text, 1, text, "", text, (text,))
    files = [Attachment("B"), Attachment("C", text, note=text, annotations=[annotation])]
    for _, markdown in notes_of([ChildNote("D", text)], files):
        assert "<!--" not in markdown
        assert not re.search(r"^(<{7}|>{7}|={7}|\|{7})", markdown, re.MULTILINE)
        assert markdown.replace("\n", "").isprintable()
