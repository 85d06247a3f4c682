"""Signs that are given as pictures or by position, and the sections after an abstract."""

import pytest
from structured_files import PROSE, docx, epub, headings, paragraph, read, run


@pytest.fixture
def page(tmp_path):
    def convert(markup):
        (tmp_path / "page").write_text(markup, encoding="utf-8")
        return read("html", tmp_path / "page")

    return convert


@pytest.fixture(params=["html", "epub", "docx", "rtf"])
def pictured(request, tmp_path, page):
    """Converts a paragraph, or a table's last cell, in which `@` is a picture."""

    def convert(text, description, *, points=10, in_cell=False):
        path, grid = tmp_path / "work", [("Site", "Salt"), ("Ems", text)]
        if request.param == "rtf":
            names = r"{\*\picprop{\sp{\sn wzDescription}{\sv " + description.replace("{", r"\{").replace("}", r"\}")
            picture = rf"{{\*\shppict{{\pict{names}}}}}}}\pichgoal{20 * points} 00ff}}}}{{\nonshppict{{\pict 00}}}}"
            table = "".join(rf"\trowd\cellx900\cellx1800\intbl {a}\cell {b}\cell\row " for a, b in grid)
            path.write_text(r"{\rtf1 " + (table if in_cell else text).replace("@", picture) + "}")
            return read("rtf", path)
        if request.param == "docx":
            inline = f'<inline><extent cy="{12700 * points}"/><docPr descr="{description}"/></inline>'
            cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells) for cells in grid)
            body = f"<w:tbl><w:tr>{'</w:tr><w:tr>'.join(cells)}</w:tr></w:tbl>" if in_cell else paragraph(text)
            return read("docx", docx(path, body.replace("@", f"</w:t><w:drawing>{inline}</w:drawing><w:t>")))
        table = "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in grid)
        body = f"<table>{table}</table>" if in_cell else f"<p>{text}</p>"
        body = body.replace("@", f'<img src="a.gif" alt="{description}" style="height:{points}pt"/>')
        return page(body) if request.param == "html" else read("epub", epub(path, {"a.xhtml": body}))

    return convert


@pytest.mark.parametrize(
    ("description", "written"),
    [
        ("minus", "−"),
        ("degrees", "°"),
        ("mu", "μ"),
        ("Delta", "Δ"),
        ("not equal", "≠"),
        ("{+/-}", "±"),
        ("less-than or equal to", "≤"),
        ("a crossed circle", "[a crossed circle]"),
        ("image3.png", "[picture]"),
        ("", "[picture]"),
    ],
)
def test_a_picture_in_a_sentence(pictured, description, written):
    document = pictured("It was @5 K.", description)
    assert document.text == f"It was {written}5 K.\n"
    assert any("1 picture" in warning for warning in document.warnings)


def test_a_picture_at_the_start_of_a_line(pictured):
    assert pictured("@5 K", "minus").text == "−5 K\n"
    assert pictured("@5 K", "").text == "[picture]5 K\n"


def test_a_picture_alone_in_a_cell(pictured):
    assert pictured("@", "yes", in_cell=True).text.endswith("| Ems | [yes] |\n")


def test_a_figure_is_left_out(pictured):
    assert pictured("@", "A map").text == ""
    document = pictured("@The coast.", "A map", points=200)
    assert (document.text, document.warnings) == ("The coast.\n", ())


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("position:relative;top:-0.5em;font-size:75%", "10³"),
        ("position:relative;bottom:1ex;font-size:80%", "10³"),
        ("position:relative;bottom:-0.25em;font-size:75%", "10₃"),
        ("vertical-align:top;font-size:70%", "10³"),
        ("position:relative;top:-1px;font-size:90%", "103"),
        ("top:-0.5em;font-size:75%", "103"),
    ],
)
def test_type_moved_by_a_style(page, style, text):
    assert page(f"<p>10<span style='{style}'>3</span>").text == f"{text}\n"


@pytest.mark.parametrize(
    ("position", "size", "text"), [(6, 14, "10³"), (-4, 14, "10₃"), (8, 20, "10³"), (2, 20, "103")]
)
def test_type_moved_in_word(tmp_path, position, size, text):
    body = paragraph(run("10") + run("3", f'<w:position w:val="{position}"/><w:sz w:val="{size}"/>'))
    assert read("docx", docx(tmp_path / "paper", body)).text == f"{text}\n"


def test_the_paper_is_no_part_of_its_abstract(page):
    markup = f"<h2>Abstract</h2><p>{PROSE}<h3>Methods</h3><p>{PROSE}<h4>Sites</h4><p>{PROSE}<h3>Results</h3><p>{PROSE}"
    assert headings(page(markup)) == ["## Abstract", "## Methods", "### Sites", "## Results"]


def test_a_structured_abstract_keeps_its_parts(page):
    parts = "".join(f"<h3>{name}</h3><p>{PROSE}" for name in ("Background", "Conclusions", "Introduction"))
    assert headings(page(f"<h2>Abstract</h2>{parts}"))[1:] == ["### Background", "### Conclusions", "## Introduction"]
