"""Folding, decoding, names, markers and tokens."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from litgit.text.cleaning import clean_text
from litgit.text.decoding import DecodingError, decode
from litgit.text.folding import fold
from litgit.text.markers import ANY_MARKER, CONFLICT_MARKER, defuse_markers
from litgit.text.names import author_string, looks_joined
from litgit.text.tokens import estimate_tokens


@pytest.mark.parametrize(
    ("one", "other"), [("がっこう", "かっこう"), ("किताब", "कताब"), ("하", "한"), ("α", "a"), ("x1", "x2")]
)
def test_folding_keeps_what_tells_words_apart(one, other):
    assert fold(one) not in fold(other)


@given(st.text())
def test_each_character_folds_on_its_own(text):
    assert fold(text) == "".join(map(fold, unicodedata.normalize("NFC", text)))


@given(
    st.text(st.characters(categories=("L", "N", "P", "Zs"))),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_unicode_text_survives_any_way_of_saving_it(line, encoding, line_end):
    assert decode(f"{line}{line_end}end{line_end}".encode(encoding)).text == f"{line}\nend\n"


def test_utf8_with_a_stray_older_byte_keeps_both():
    assert decode("Gödel and Erdős".encode() + b"\x92s").text == "Gödel and Erdős’s"


def test_a_stray_carriage_return_starts_no_line():
    assert clean_text(decode(b"one\rtwo\nthree\n").text) == "one two\nthree\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Приливы на севере", "cp1251"),
        ("潮汐现象的研究", "gbk"),
        ("Pływy są duże", "cp1250"),
        ("değişim ayın", "cp1254"),
        ("Παλίρροιες του βορρά", "cp1253"),
    ],
)
def test_another_legacy_encoding_is_refused_rather_than_garbled(text, encoding):
    with pytest.raises(DecodingError, match="save it as UTF-8"):
        decode(text.encode(encoding))


@pytest.mark.parametrize(
    "author",
    [
        *("García Márquez, Gabriel José", "Ní Dhálaigh, Mary Ann", "山田, 太郎"),
        *("Holm, Karin", "Karin Holm", "King, Jr., Martin", "King, Martin Luther, Jr.", "Martin King, Jr."),
        *("van der Berg, Jan Willem", "Pilaar Birch, Suzanne E.", "Anderson, Sandy", "Rand, Ayn", "王小明"),
        *("{Barnes and Noble}", "{García Márquez}, Gabriel José", "García Márquez, Gabriel", "Smith, J. R. R."),
    ],
)
def test_one_person(author):
    assert not looks_joined(author)


@pytest.mark.parametrize(
    "author",
    [
        *("Holm et al.", "张三，李四", "Maria Holm, Jo David"),
        *("Karin Holm, Bo Ek", "Holm, Karin, Ek, Bo", "Holm, K.; Ek, B.", "Holm, Karin and Ek, Bo", "Holm & Ek"),
        *("K. Holm, B. Ek", "Holm K, Ek B", "Holm, Ek, Lee", "Holm AND Ek", "王小明、李华", "{WHO} and {FAO}"),
    ],
)
def test_several_people(author):
    assert looks_joined(author)


def test_a_name_that_would_look_like_two_gets_braces():
    assert author_string("Vaughan Williams", "Ralph Wedgwood") == "{Vaughan Williams}, Ralph Wedgwood"
    assert author_string("King", "Martin", "Jr.") == "King, Jr., Martin"


@given(st.lists(st.sampled_from(["<!-- page 3 -->", "<!-- /hidden -->", "<", "<!--", " ", "\n", "<" * 7, ">" * 7])))
def test_no_document_can_forge_a_marker(pieces):
    text = defuse_markers("".join(pieces))
    assert not ANY_MARKER.search(text)
    assert not CONFLICT_MARKER.search(text)
    assert text.count("\n") == pieces.count("\n")


@pytest.mark.parametrize(("text", "tokens"), [("", 0), ("abcdefg", 1), ("潮汐现", 2), ("潮汐 tide", 2), ("é" * 8, 2)])
def test_tokens_follow_script_density(text, tokens):
    assert estimate_tokens(text) == tokens


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_cjk_in_utf16_needs_no_byte_order_mark(encoding):
    assert decode("潮汐现象的研究\n第一章\n".encode(encoding)).text == "潮汐现象的研究\n第一章\n"
