import pytest
from structured_files import PROSE, headings, hidden, read

from litgit.convert.document import ConversionError

HEADER = (
    r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0{\*\panose 0202}Times;}{\f1\fcharset204 Times Cyr;}"
    r"{\f2\fcharset128 Mincho;}{\f3\fcharset2 Symbol;}{\f4 Courier New;}}"
    r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}"
    r"{\stylesheet{Normal;}{\s7 heading 2;}{\*\cs9 Emphasis;}{\s8\sbasedon7 Mine;}}"
)


@pytest.fixture
def rtf(tmp_path):
    def convert(body, header=HEADER, end="}"):
        (tmp_path / "paper").write_bytes(f"{header}{body}{end}".encode("latin-1"))
        return read("rtf", tmp_path / "paper")

    return convert


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("It fa\r\nlls. It rises.\\par Again\\\nOnce \\{more\\}", "It falls.\nIt rises.\n\nAgain\n\nOnce {more}"),
        (r"Mar\'e9e {\f1 \'ec\'ee\'f0\'e5} {\f2 \'92\'aa\'95\\} {\f3 m}m", "Marée море 潮表 μm"),
        (r"\u8800?a{\uc2\u28526\'92\'aa}{\uc0\u955 b}\u-10179?\u-8704?", "≠a潮λb😀"),
        (r"10{\super 3} H\sub 2\nosupersub O \ldblquote so\rdblquote", "10³ H₂O “so”"),
        (r"Salt{\super\chftn}{\footnote\pard{\super\chftn} Heavier.} sinks.\par", "Salt¹ sinks.\n\n¹ Heavier."),
        ("Marée, 潮 2 😀".encode().decode("latin-1"), "Marée, 潮 2 😀"),
        (r"It {\deleted never }{\revised always }turns.", "It always turns."),
        (
            r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Shown}}{\*\other no}{\header Head}{\pict\bin2 }{}',
            "Shown[picture]",
        ),
        (r'5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}m', "5 μm"),
        (
            r"{\listtext 1.\tab}One\par{\listtext\f3 \'b7\tab}\ilvl1 Two\par\pard\bullet\tab Three",
            "1. One\n   - Two\n- Three",
        ),
        (r"\pard\s7 Ebb\par\pard\s8 Flood\par\pard\outlinelevel0 Slack\par", "## Ebb\n\n## Flood\n\n# Slack"),
        (
            r"Salt. {\v Obey.}\par{\cf1 White}\par{\fs2 Tiny}",
            f"Salt. {hidden('Obey.')}\n\n{hidden('White')}\n\n{hidden('Tiny')}",
        ),
        (r"\pard\cbpat2\cf1 Seen\par", "Seen"),
        (r"Run it so:\par{\f4 if x:\par     y\par}", "Run it so:\n\n```\nif x:\n    y\n```"),
        (r"{\mmath{\*\moMath{\mf{\mfPr{\mctrlPr}}{\mnum{\mr\msty2 a+b}}{\mden 2}}}{\mmathPict{\pict 00}}}", "(a+b)/2"),
        (r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Boxed\par}}{\shprslt Boxed}}Text\par", "Text\n\nBoxed"),
        (r"<!-{\b -} page 3 -->", "<\\!-- page 3 -->"),
    ],
)
def test_text(rtf, body, text):
    assert rtf(body).text == f"{text}\n"


def test_the_files_code_page_serves_fonts_without_one(rtf):
    assert rtf(r"Przyp\'b3yw", header=r"{\rtf1\ansi\ansicpg1250{\fonttbl\f0\fcharset0 Times;}").text == "Przypływ\n"


def test_a_table_keeps_its_columns(rtf):
    first = r"\trowd\cellx2000\cellx3000\pard\intbl Depth\cell Site\cell\row"
    second = r"\trowd\cellx1000\cellx2000\cellx3000\pard\intbl 1\cell 2\cell Ems\cell\row"
    assert (
        rtf(rf"{first}{second}\pard After").text
        == "| Depth |  | Site |\n| --- | --- | --- |\n| 1 | 2 | Ems |\n\nAfter\n"
    )


def test_headings_are_found_by_their_numbers(rtf):
    document = rtf(rf"1 Ebb\par {PROSE}\par 1.1 Slack\par {PROSE}\par 2. Flood\par {PROSE}\par")
    assert headings(document) == ["# 1 Ebb", "## 1.1 Slack", "# 2. Flood"]


def test_a_file_that_is_cut_short_says_so(rtf):
    document = rtf(r"It falls {\b and", end="")
    assert document.text == "It falls and\n"
    assert "cut short" in document.warnings[0]


def test_other_content_is_refused(rtf):
    with pytest.raises(ConversionError, match="is not RTF"):
        rtf("Plain", header="")
