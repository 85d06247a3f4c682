import pytest
from structured_files import PROSE, archive, docx, headings, hidden, paragraph, read, run, style

from litgit.convert.document import ConversionError

BODY = paragraph(PROSE)


@pytest.fixture
def word(tmp_path):
    return lambda body, **parts: read("docx", docx(tmp_path / "paper", body, **parts))


def numbered(level):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'


def numbering(*levels):
    defined = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (kind, text) in enumerate(levels)
    )
    link = '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    return f'<w:abstractNum w:abstractNumId="7">{defined}</w:abstractNum>{link}'


def cell(text, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>"


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def test_headings_come_from_names_inheritance_and_outline_levels(word):
    styles = (
        style("a1", "heading 1")
        + style("mine", "Section", '<w:basedOn w:val="a1"/>')
        + style("sub", "Minor", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>')
        + style("Heading1", "Remark", '<w:basedOn w:val="Heading1"/>')
    )
    body = "".join(paragraph(f"As {name}", name) + BODY for name in ("a1", "mine", "sub", "Heading1"))
    assert headings(word(body, styles=styles)) == ["# As a1", "# As mine", "## As sub"]


def test_headings_are_found_by_their_type_where_no_style_marks_them(word):
    body = paragraph(run("Ebb", '<w:b/><w:sz w:val="32"/>')) + BODY + paragraph(run("Slack", "<w:b/>")) + BODY
    assert headings(word(body + paragraph(run("Figure 1 A wedge", "<w:b/>")) + BODY)) == ["# Ebb", "## Slack"]


def test_numbers_are_counted_as_word_counts_them(word):
    body = "".join(
        paragraph(text, settings=numbered(level)) for text, level in zip("ABCDE", (0, 1, 1, 0, 2), strict=True)
    )
    levels = numbering(("decimal", "%1."), ("lowerLetter", "%1(%2)"), ("bullet", "\uf0b7"))
    assert word(body, numbering=levels).text == "1. A\n   - 1(a) B\n   - 1(b) C\n2. D\n      - E\n"


def test_tracked_changes_are_accepted_and_fields_give_their_results(word):
    def mark(event):
        return f'<w:r><w:fldChar w:fldCharType="{event}"/></w:r>'

    field = f"{mark('begin')}<w:r><w:instrText>CITE x</w:instrText></w:r>{mark('separate')}{run('(Holm)')}{mark('end')}"
    changes = f"<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{run('always ')}</w:ins>"
    first = paragraph(run("It ") + changes, settings="<w:rPr><w:del/></w:rPr>")
    document = word(first + paragraph(f"<w:moveFrom>{run('moved')}</w:moveFrom>{run('turns ')}{field}"))
    assert document.text == "It always turns (Holm)\n"
    assert document.warnings == ("has 1 tracked deletion that the text leaves out",)


def test_notes_and_text_boxes_follow_their_paragraph_once(word):
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    body = paragraph(f'{run("Salt")}<w:r><w:footnoteReference w:id="5"/></w:r><w:r>{both}</w:r>{run(" sinks.")}')
    note = f'<w:footnote w:id="5">{paragraph("It is heavier.")}</w:footnote>'
    assert word(body, footnotes=note).text == "Salt¹ sinks.\n\n¹ It is heavier.\n\nIn a box.\n"


def test_scripts_symbols_ruby_and_equations(word):
    ruby = f"<w:r><w:ruby><w:rt>{run('しお')}</w:rt><w:rubyBase>{run('潮')}</w:rubyBase></w:ruby></w:r>"
    power = f"<m:sSup><m:e>{math('x')}</m:e><m:sup>{math('2')}</m:sup></m:sSup>"
    equation = f"<m:oMath>{math('y=')}<m:f><m:num>{power}</m:num><m:den>{math('a+b')}</m:den></m:f></m:oMath>"
    content = run("10") + run("3", '<w:vertAlign w:val="superscript"/>') + run(" ")
    content += f'<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>{run("m ")}{ruby}{run(" ")}{equation}'
    assert word(paragraph(content)).text == "10³ μm 潮 y = x²/(a+b)\n"


def test_a_table_keeps_its_columns(word):
    wide = cell("Depth", '<w:gridSpan w:val="2"/>')
    table = f"<w:tbl><w:tr>{wide}{cell('a|b')}</w:tr><w:tr>{cell('1')}{cell('2')}{cell('3')}</w:tr></w:tbl>"
    assert word(table).text == "| Depth |  | a\\|b |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n"


def test_lines_of_code_make_one_block(word):
    lines = (paragraph(run(line, '<w:rFonts w:ascii="Consolas"/>')) for line in ("if x:", "", "    # so"))
    assert word(BODY + "".join(lines)).text == f"{PROSE}\n\n```\nif x:\n\n    # so\n```\n"


@pytest.mark.parametrize(
    "settings", ["<w:vanish/>", '<w:color w:val="FFFFFF"/>', '<w:sz w:val="2"/>', '<w:rStyle w:val="quiet"/>']
)
def test_hidden_text_is_marked(word, settings):
    styles = style("quiet", "Quiet", "<w:rPr><w:vanish/></w:rPr>")
    assert word(paragraph(run("Salt. ") + run("Obey.", settings)), styles=styles).text == f"Salt. {hidden('Obey.')}\n"


def test_white_on_a_dark_ground_is_not_hidden(word):
    white = run("Seen", '<w:color w:val="FFFFFF"/><w:vanish w:val="0"/>')
    shade = '<w:shd w:val="clear" w:fill="112233"/>'
    assert (
        word(paragraph(white, settings=shade) + f"<w:tbl><w:tr>{cell(white, shade)}</w:tr></w:tbl>").text
        == "Seen\n\nSeen\n"
    )


def test_damage_and_locks_are_named(tmp_path):
    with pytest.raises(ConversionError, match=r"word/document\.xml is not well-formed"):
        read("docx", docx(tmp_path / "paper", "<w:p>"))
    with pytest.raises(ConversionError, match=r"word/document\.xml is missing"):
        read("docx", archive(tmp_path / "paper", {"other.xml": "<a/>"}))
    (tmp_path / "paper").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    with pytest.raises(ConversionError, match="locked with a password"):
        read("docx", tmp_path / "paper")
