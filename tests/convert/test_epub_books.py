import pytest
from structured_files import PROSE, archive, epub, headings, hidden, read, xhtml

from litgit.convert.document import ConversionError

BODY = f"<p>{PROSE}</p>"


def encryption(algorithm, part):
    return {
        "META-INF/encryption.xml": f'<encryption><EncryptedData><EncryptionMethod Algorithm="{algorithm}"/>'
        f'<CipherData><CipherReference URI="{part}"/></CipherData></EncryptedData></encryption>'
    }


def test_every_entry_of_the_contents_is_a_heading_once(tmp_path):
    chapters = {
        "a.xhtml": f"<h3>I</h3><p>The Flood</p>{BODY}<h4>Slack water</h4>{BODY}",
        "b.xhtml": f"<p>The Ebb</p>{BODY}<a id='neap'/>{BODY}<h1>Springs</h1><a id='spring'/>{BODY}",
    }
    contents = [
        ("Part One", "a.xhtml", ("I: The Flood", "a.xhtml"), ("The Ebb", "b.xhtml")),
        ("Neaps", "b.xhtml#neap"),
        ("Springs", "b.xhtml#spring"),
        ("Lost", "b.xhtml#nowhere"),
    ]
    document = read("epub", epub(tmp_path / "book", chapters, contents))
    assert headings(document) == [
        "# Part One",
        "## I: The Flood",
        "### Slack water",
        "## The Ebb",
        "# Neaps",
        "# Springs",
    ]
    assert document.text.count("The Ebb") == 1
    assert document.text.count(PROSE) == 5


def test_chapters_share_a_level(tmp_path):
    chapters = {f"{number}.xhtml": BODY for number in range(4)}
    contents = [("Chapter 1", "0.xhtml"), ("Part II", "1.xhtml", ("Chapter 2", "2.xhtml"), ("Chapter 3", "3.xhtml"))]
    found = headings(read("epub", epub(tmp_path / "book", chapters, contents)))
    assert found == ["## Chapter 1", "# Part II", "## Chapter 2", "## Chapter 3"]


def test_the_navigation_document_is_preferred_and_names_may_be_escaped(tmp_path):
    nav = xhtml("<nav epub:type='toc'><ol><li><a href='../mar%C3%A9e%201.xhtml'>High&nbsp;Water</a></li></ol></nav>")
    item = '<item id="nav" href="nav/nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
    path = epub(
        tmp_path / "book", {"marée 1.xhtml": BODY}, [("Old", "x")], parts={"OPS/nav/nav.xhtml": nav}, items=item
    )
    assert read("epub", path).text == f"# High Water\n\n{PROSE}\n"


def test_the_books_style_sheets_apply(tmp_path):
    page = xhtml(
        "<h1 class='off'>Tides</h1><p>10<span class='up'>3</span> <span epub:type='x'>Obey.</span></p>",
        "<link rel='stylesheet' href='css/a.css'/>",
    )
    sheets = {
        "OPS/css/a.css": "@import 'b.css'; .up {vertical-align: super} .off {position: absolute; left: -999em}",
        "OPS/css/b.css": "@import url(a.css); [epub|type~='x'] {display: none}",
    }
    assert read("epub", epub(tmp_path / "book", {"a.xhtml": page}, parts=sheets)).text == f"10³ {hidden('Obey.')}\n"


def test_page_numbers_and_notes_stay_out_of_sentences(tmp_path):
    body = (
        "<p>Salt<sup><a epub:type='noteref' href='#n'>1</a></sup> <span epub:type='pagebreak'>12</span>sinks.</p>"
        "<aside id='n' epub:type='footnote' hidden=''><p>It is heavier.</p></aside>"
    )
    assert read("epub", epub(tmp_path / "book", {"a.xhtml": body})).text == "Salt¹ sinks.\n\n¹ It is heavier.\n"


def test_a_missing_chapter_is_reported(tmp_path):
    document = read("epub", epub(tmp_path / "book", {"a.xhtml": BODY, "b.xhtml": None}))
    assert document.text == f"{PROSE}\n"
    assert "OPS/b.xhtml" in document.warnings[0]


def test_drm_is_refused_and_an_obfuscated_font_is_not(tmp_path):
    font = encryption("http://www.idpf.org/2008/embedding", "OPS/font.otf")
    assert read("epub", epub(tmp_path / "book", {"a.xhtml": BODY}, parts=font)).text
    locked = encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/a.xhtml")
    with pytest.raises(ConversionError, match="protected by DRM"):
        read("epub", epub(tmp_path / "book", {"a.xhtml": BODY}, parts=locked))


def test_damage_is_named(tmp_path):
    path = epub(tmp_path / "book", {"a.xhtml": BODY})
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(ConversionError, match="damaged or cut short"):
        read("epub", path)
    with pytest.raises(ConversionError, match="no package document"):
        read("epub", archive(path, {"mimetype": "application/epub+zip"}))
